"""2GM Tactics against the solo AI. The advisor serves a real table; the simulator plays on a board in chat."""
