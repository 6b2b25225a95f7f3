"""The choices that are neither a move nor a plain shot."""

from collections.abc import Iterator, Mapping

from bot.games.skirmish.ai.aims import Aims
from bot.games.skirmish.ai.field import Choice, Field
from bot.games.skirmish.ai.fire import Effect
from bot.games.skirmish.ai.reasons import Reason
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.state import Action

Special = tuple[Choice, Mapping[int, Effect], float]
"""A choice, what it does to each enemy, and what else it is worth."""


def upkeep(field: Field, aims: Aims, unit: Unit) -> Iterator[Special]:
    """Getting back into the fight."""
    worth = aims.worth[unit.id] * (0.4 if aims.turns_left else 0.01)
    if unit.shaken and not unit.vehicle:
        yield Choice(Action(unit.id, "rally"), Reason("rally"), False), {}, worth
    elif unit.empty:
        yield Choice(Action(unit.id, "reload", arm=unit.empty[0]), Reason("reload"), False), {}, worth
    elif unit.prone:
        yield Choice(Action(unit.id, "stand"), Reason("stand"), False), {}, worth / 2


def lobbed(field: Field, aims: Aims, unit: Unit, *, thrown: bool) -> Iterator[Special]:
    yield from ()


def close_work(field: Field, aims: Aims, unit: Unit) -> Iterator[Special]:
    yield from ()
