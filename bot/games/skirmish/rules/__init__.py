"""Operation Squad's tests: what can be asked, how it is rolled, and its exact odds."""
