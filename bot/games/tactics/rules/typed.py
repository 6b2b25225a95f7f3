"""What a player types for a solo roll: faces from a real table, or the options for a die to choose from."""

from bot.errors import Refusal
from bot.games.tactics.rules.lookup import parts
from bot.i18n import Domain
from bot.integers import whole_number
from bot.markup import clip, quote, tidy
from bot.rules.dice.faces import FacesError, WrongCount, count_d10s, read_faces

_ = Domain("solo")

MAX_WOUNDED = 10
MAX_OPTIONS = 20


def typed_d10s(typed: str, most: int) -> list[int]:
    """Up to `most` faces. Empty if nothing was typed."""
    if not typed.strip():
        return []
    try:
        return read_faces(typed, [10] * min(count_d10s(typed) or 1, most)).faces
    except FacesError as error:
        if isinstance(error, WrongCount) and error.count > most:
            raise Refusal(_.lazy_ngettext("Type just {n} die here.", "Type at most {n} dice here.", most)) from None
        raise Refusal(
            _.lazy("“{typed}” is not a d10 roll. Type a number from 1 to 10, or 0 for 10.", typed=quote(typed))
        ) from None


def read_options(typed: str) -> tuple[int, list[str]]:
    """How many options there are, and their names unless only the number was typed."""
    options = [clip(option, 80) for part in parts(typed) if (option := tidy(part))]
    sides = len(options)
    if sides == 1 and (number := whole_number(options[0])) is not None:
        options, sides = [], number
    if not 2 <= sides <= MAX_OPTIONS:
        raise Refusal(
            _.lazy("Give 2 to {most} options separated by commas, or just how many there are.", most=MAX_OPTIONS)
        )
    return sides, options
