"""Pairings and standings, as pure functions."""
