"""A mission table as a channel's game."""
