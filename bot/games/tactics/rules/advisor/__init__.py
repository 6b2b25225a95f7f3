"""The advisor: it gives the AI's orders for a real table, which the bot cannot see."""
