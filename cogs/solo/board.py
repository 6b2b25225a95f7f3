"""The solo commands for a battle on a board in chat."""


class BoardCommands:
    """The solo commands for a battle on a board in chat."""
