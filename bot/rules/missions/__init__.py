"""Flames of War missions."""
