"""What a skirmish does with its map."""
