"""The commands that show and post missions."""


class BriefCommands:
    """The commands that show and post missions."""
