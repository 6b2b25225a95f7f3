"""Sitrep: an unofficial Discord bot for WW2 tabletop wargames."""
