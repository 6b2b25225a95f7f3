"""The exceptions that people read: refusals for a player, and a start-up error for the host."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from bot.i18n import Domain, Text

_ = Domain("messages")


class Refusal(Exception):
    """The request cannot be met and nothing has changed. Its text, shown privately, names the cause and the fix."""

    def __init__(self, text: Text) -> None:
        super().__init__(text.message)
        self.text = text

    def __str__(self) -> str:
        return str(self.text)

    def reworded(self, text: Text) -> Self:
        """The same refusal with other words, to raise again. It keeps any buttons."""
        self.text = text
        return self


class Correction(NamedTuple):
    label: str | Text
    """Shown on a button, as it is."""
    value: str
    """What to type instead."""


class Correctable(Refusal):
    """A refusal with a button for each correction, which sends the same command or form again.

    The correction takes the place of `typed`, in whichever option holds it. Name an `option` instead to set the whole
    of it, even if it was left out. A `question` finds no fault: it asks which reading was meant.
    """

    def __init__(
        self,
        text: Text,
        corrections: Iterable[Correction],
        *,
        typed: str = "",
        option: str = "",
        question: bool = False,
    ) -> None:
        super().__init__(text)
        self.corrections, self.typed, self.option, self.question = tuple(corrections), typed, option, question


class AgainstTheRules(Refusal):
    """A step breaks a rule that the players may have a special rule for. It is answered with **Do it anyway**."""

    def __init__(self, objections: Iterable[Text]) -> None:
        super().__init__(_.lazy("Nothing has changed. If a special rule allows it, go ahead: your opponent is told."))
        self.objections = tuple(objections)


class UnknownControl(Refusal):
    """A control has lapsed: its action, arguments or draft are unknown. The router adds the channel's current card."""

    def __init__(self) -> None:
        super().__init__(_.lazy("I don't recognise that button: it has lapsed, or is someone else's."))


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
