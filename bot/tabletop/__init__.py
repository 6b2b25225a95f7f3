"""The shared map: a measured table with terrain and pieces, which any game can carry in its state."""
