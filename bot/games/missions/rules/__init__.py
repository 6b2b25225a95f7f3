"""The rules of Flames of War missions: the pack, each mission's map and procedure, and the game at a table."""
