"""The commands and controls of a mission table."""
