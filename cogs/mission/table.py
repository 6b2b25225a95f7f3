"""The commands that set up and play a mission."""


class TableCommands:
    """The commands that set up and play a mission."""
