"""A player's turn, step by step, as the bot referees it."""
