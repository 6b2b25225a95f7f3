"""The real bot on a simulated server, in the browser or the terminal."""
