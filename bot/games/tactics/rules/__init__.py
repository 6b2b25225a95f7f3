"""The 2GM Tactics solo AI: its cards and its decisions, for the table and the board alike."""
