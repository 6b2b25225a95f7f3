"""What the map adds to the skirmish's cards."""
