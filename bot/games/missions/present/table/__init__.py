"""The cards of a mission table."""
