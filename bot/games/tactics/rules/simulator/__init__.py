"""The simulator: a whole battle against the solo AI on a board in chat, with stand-in base rules of our own."""
