"""The simulator's AI. It is handed a `Board` and its own cards, so it cannot see the player's hand."""
