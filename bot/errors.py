"""The exceptions that people read: refusals for a player, and a start-up error for the host."""

from bot.i18n import Domain, Text

_ = Domain("messages")


class Refusal(Exception):
    """The request cannot be met and nothing has changed. Its text, shown privately, names the cause and the fix."""

    def __init__(self, text: Text) -> None:
        super().__init__(text.message)
        self.text = text

    def __str__(self) -> str:
        return str(self.text)


class UnknownControl(Refusal):
    """A control names something that the bot never offered: its id is damaged, forged or from another channel."""

    def __init__(self) -> None:
        super().__init__(_.lazy("I don't recognise that button. Run the command again."))


PERMANENT = 78
"""Exit code: starting again will not help until someone acts (EX_CONFIG)."""
TEMPORARY = 75
"""Exit code: starting again later may work (EX_TEMPFAIL)."""


class StartupError(Exception):
    """The program cannot start or go on. Its text is one line that names the cause and the fix, with no secret."""

    def __init__(self, text: str, exit_code: int = PERMANENT) -> None:
        super().__init__(" ".join(text.split()))
        self.exit_code = exit_code


UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, OverflowError, Refusal)
"""What reading an event raises if it came from a damaged or doctored file."""
