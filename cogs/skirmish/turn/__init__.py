"""A skirmish's turn as the bot keeps it: actions, reactions, orders and scenarios."""
