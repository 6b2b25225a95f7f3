"""Operation Squad: its tests, its squads and the skirmish between them."""
