"""How a game carries a map, and the steps that change one."""
