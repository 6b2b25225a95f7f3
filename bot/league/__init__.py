"""A club's league: seasons over the results of any game for two."""
