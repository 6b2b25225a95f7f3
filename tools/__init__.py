"""Maintenance scripts, run as `python -m tools.NAME`."""
