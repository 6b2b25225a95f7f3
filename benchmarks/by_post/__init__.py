"""How often a game by post must wait for the other person, with scripted players on the simulated server."""
