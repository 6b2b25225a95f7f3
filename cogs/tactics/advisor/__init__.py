"""The advisor's controls: a solo game on the player's own table."""
