"""Profiles: their words, the cards that show and edit them, and saved forces."""
