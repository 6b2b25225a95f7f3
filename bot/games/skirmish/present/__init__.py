"""Cards for the skirmish tests: results, odds, the panel and the sheet's tables."""
