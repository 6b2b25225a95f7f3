"""Flames of War, 3rd edition: the missions, their briefs, and the table at which one is played."""
