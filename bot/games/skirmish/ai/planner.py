"""A side's orders for a turn, from what its seat can see. The same view always gives the same orders.

`plan(view, seat, level)` reads no orders, dice or clock: its misjudgements are seeded from where the units stand.
`tests/games/skirmish/ai/test_fair_play.py` holds it to that. `decide` is the same planner as a headless player.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from bot.bots import Level
from bot.games.skirmish.ai.field import Choice, Field
from bot.games.skirmish.ai.reasons import Reason
from bot.games.skirmish.ai.skill import SKILLS
from bot.games.skirmish.ai.styles import Style, scripted, stay
from bot.games.skirmish.rules.referee import Decision, Position, RerollAnswer, Word, turn_to_order
from bot.games.skirmish.rules.rolling import LEAVE
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.allowed import exposed, hindrance
from bot.games.skirmish.rules.turn.needs import What, need_of, ready, with_round
from bot.games.skirmish.rules.turn.options import options_of
from bot.games.skirmish.rules.turn.orders import Orders, Watch
from bot.games.skirmish.rules.turn.state import Action

__all__ = ["Level", "Plan", "decide", "plan"]

_ANSWERS: Mapping[What, Word] = {"first": "first", "act": "pass", "react": "let-go", "morale": "morale"}


@dataclass(frozen=True, slots=True)
class Plan:
    orders: Orders
    """They never stop for their player."""
    reasons: Mapping[int, Reason]
    """By the id of each unit that has yet to act."""


def plan(view: Position, seat: int, level: Level | Style) -> Plan:
    """For the turn in progress, or the first. A style in place of a level plays that script alone."""
    skirmish = with_round(view.skirmish, declared=())
    if not (skirmish.tabletop and exposed(skirmish, 1 - seat)):
        return _written(skirmish, [_off_the_map(skirmish, unit) for unit in ready(skirmish, seat)])
    field = Field(skirmish, seat)
    if level in SKILLS:
        from bot.games.skirmish.ai.search import Search  # It loads numpy, which a bot that only rolls never needs.

        random = Random(repr((seat, field.now.number, sorted(field.at.items()))))
        return _written(skirmish, Search(field, SKILLS[level], random).choices())
    choices = [_possible(skirmish, scripted(field, unit, level)) or stay(field, unit) for unit in field.ready]
    return _written(skirmish, sorted(choices, key=lambda each: not each.action.enemy))


def decide(view: Position, seat: int, level: Level | Style) -> Decision:
    """A headless player: it sends its orders once a turn, and has an answer for anything that they leave open."""
    need, sent = need_of(view.skirmish), view.orders.get(seat)
    if need.what == "go":
        return "go"
    if not sent or sent.turn != turn_to_order(view.skirmish) or sent.asks:
        return plan(view, seat, level).orders
    return RerollAnswer(LEAVE) if need.what == "reroll" else _ANSWERS.get(need.what, "go")


def _possible(skirmish: Skirmish, choices: Iterable[Choice]) -> Choice | None:
    return next((each for each in choices if not hindrance(skirmish, each.action)), None)


def _off_the_map(skirmish: Skirmish, unit: Unit) -> Choice:
    """With nothing to measure, it rallies or fires, and the squad's fire is shared out among the enemy."""
    if unit.shaken:
        return Choice(Action(unit.id, "rally"), Reason("rally"))
    if not (shots := options_of(skirmish, unit).shots):
        return Choice(Action(unit.id, "wait"), Reason("wait"))
    enemy, _chance = shots[unit.id % len(shots)]
    return Choice(Action(unit.id, "shoot", enemy=enemy.id), Reason("fire", enemy.id))


def _written(skirmish: Skirmish, choices: Sequence[Choice]) -> Plan:
    actions = tuple(each.action for each in choices)
    watches = tuple(Watch(each.action.unit, each.trigger) for each in choices if each.trigger)
    orders = Orders(turn_to_order(skirmish), actions, watches, asks=())
    return Plan(orders, {each.action.unit: each.reason for each in choices})
