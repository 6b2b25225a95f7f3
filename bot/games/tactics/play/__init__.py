"""The two solo games as a channel's game, and the players' card lists."""
