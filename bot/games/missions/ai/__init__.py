"""A scripted player for the missions, and a table that is ready for its first turn."""
