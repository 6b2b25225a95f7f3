"""The steps of a turn that the bot keeps, its secret orders and its entries in the log."""
