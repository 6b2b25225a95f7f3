"""A whole battle against the solo AI, on stand-in base rules of our own."""
