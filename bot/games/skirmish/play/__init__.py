"""The skirmish as a channel's game, and its tests in any channel's log."""
