"""The interface that every game's rules offer, and playing a game through it with no bot."""
