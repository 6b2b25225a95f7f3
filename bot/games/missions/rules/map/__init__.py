"""A mission on the shared map: its ground, where pieces may go, and how the battle looks."""
