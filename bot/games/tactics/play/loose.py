"""The solo rolls that need no game (attitude, wounded units and equal options), and what a player types for them."""

from collections.abc import Sequence

from bot.errors import Refusal
from bot.games.tactics.play.advisor import ADVISOR, logged_roll
from bot.games.tactics.rules.attitude import Ai, AttitudeRoll, Situation
from bot.games.tactics.rules.names import parts
from bot.i18n import Domain
from bot.integers import whole_number
from bot.markup import clip, quote, tidy
from bot.play.game import Game
from bot.play.loose import LooseRoll
from bot.rules.dice.faces import FacesError, WrongCount, count_d10s, read_faces
from bot.rules.dice.source import Dice

_ = Domain("solo")


def usual_ai(game: Game) -> Ai:
    """The AI to roll for when the player names none."""
    return game.state_of(ADVISOR).setup.ai if game.kind == ADVISOR.key else Ai.VARIABLE


def attitude(situation: Situation, broken: bool, ai: Ai, die: int, dice: Dice) -> LooseRoll[AttitudeRoll]:
    """`die` is the typed face, or 0 for the bot to roll."""
    rolled = AttitudeRoll(die or dice.roll(10), situation, broken, ai)
    return LooseRoll("solo.attitude", rolled, logged_roll(rolled, bool(die)), typed=bool(die))


def wounded(count: int | None, typed: list[int], dice: Dice) -> LooseRoll[list[int]]:
    if typed and count not in (None, len(typed)):
        raise Refusal(_.lazy("Type one die for each wounded unit, or leave out how many there are."))
    faces = typed or dice.many(count or 1, 10)
    return LooseRoll("solo.wounded", faces, {"faces": faces, "typed": bool(typed)}, typed=bool(typed))


def choose(sides: int, options: Sequence[str], dice: Dice) -> LooseRoll[int]:
    """`options` is empty if they have no names."""
    face = dice.roll(sides)
    return LooseRoll("solo.choose", face, {"face": face, "sides": sides, "text": options[face - 1] if options else ""})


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
