"""Squads and the skirmish, as cards."""
