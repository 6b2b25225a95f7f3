"""The advisor's cards and log lines."""
