"""One thin cog per command group. The client loads every module or package here that has a `setup`."""
