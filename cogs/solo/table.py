"""The solo commands for a game on the player's own table."""


class TableCommands:
    """The solo commands for a game on the player's own table."""
