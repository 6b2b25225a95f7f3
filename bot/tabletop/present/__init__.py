"""The picture, cards and log lines of the map."""
