"""The solo rolls that need no game: attitude, wounded units and equal options."""

from collections.abc import Sequence

from bot.errors import Refusal
from bot.games.tactics.play.advisor import ADVISOR, logged_roll
from bot.games.tactics.rules.attitude import Ai, AttitudeRoll, Situation
from bot.i18n import Domain
from bot.play.game import Game
from bot.play.loose import LooseRoll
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
