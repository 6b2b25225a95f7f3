"""The commands that every kind of game shares."""


class RecordCommands:
    """The commands that every kind of game shares."""
