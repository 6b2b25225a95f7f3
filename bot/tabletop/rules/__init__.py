"""The table as data, its geometry, and the ways of writing a point."""
