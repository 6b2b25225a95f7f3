"""Squads: their lists, what a test takes from them, and what its result does to them."""
