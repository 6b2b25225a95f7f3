"""The commands that start a skirmish and pass its turns."""


class TurnCommands:
    """The commands that start a skirmish and pass its turns."""
