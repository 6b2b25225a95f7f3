"""The solo game as text and pictures."""
