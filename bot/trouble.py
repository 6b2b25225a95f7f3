"""What keeps the program from starting, told to its host in one line."""

PERMANENT = 78
"""Exit code: starting again will not help until someone acts (EX_CONFIG)."""
TEMPORARY = 75
"""Exit code: starting again later may work (EX_TEMPFAIL)."""


class StartupError(Exception):
    """Its text names the cause and the fix, and holds no secret."""

    def __init__(self, text: str, exit_code: int = PERMANENT) -> None:
        super().__init__(" ".join(text.split()))
        self.exit_code = exit_code
