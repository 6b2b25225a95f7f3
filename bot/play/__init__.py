"""A channel's game: applies an action, records it, undoes it."""
