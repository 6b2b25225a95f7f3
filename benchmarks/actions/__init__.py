"""Every command and the controls that it leads to, timed through the real cogs on the simulated server."""
