"""One package a game. None imports another, and shared code imports none."""
