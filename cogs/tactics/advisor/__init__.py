"""The commands and controls of a solo game on the player's own table."""
