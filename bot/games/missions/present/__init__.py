"""Missions as cards and maps."""
