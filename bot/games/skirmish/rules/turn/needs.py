"""Whom a turn is waiting for, and for what."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from bot.engine.rules import SEATS
from bot.games.skirmish.rules.map.pieces import placed
from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.squads import known
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.state import EDITION, DueTest, Edition, Round, Sent

What = Literal["reroll", "morale", "react", "first", "act", "deploy", "go"]
"""`go` is a turn that needs no decision, because it has not begun or a change by hand has settled its question.
`deploy` is a side that is not beaten and has nobody on the table."""


@dataclass(frozen=True, slots=True)
class Need:
    what: What
    side: int


def round_of(skirmish: Skirmish) -> Round:
    return skirmish.round or Round()


def with_round(skirmish: Skirmish, **changes: Any) -> Skirmish:
    if skirmish.round and not changes:
        return skirmish
    return replace(skirmish, round=replace(round_of(skirmish), **changes))


def is_kept(skirmish: Skirmish) -> bool:
    """Whether the bot keeps the turn."""
    return bool(round_of(skirmish).number)


def edition_of(skirmish: Skirmish) -> Edition:
    """The rulings that its turn is kept under, or would be if the bot began to keep it now."""
    now = skirmish.round
    return now.edition if now and (now.number or now.scenario) else EDITION


def due(skirmish: Skirmish, request: Request, unit: Unit, enemy: Unit | None = None) -> DueTest:
    """The test with what the lists know."""
    units = (unit.id, enemy.id) if enemy else (unit.id,)
    return DueTest(known.fill(skirmish, request, known.Cast(unit, enemy)), units)


def with_tests_next(skirmish: Skirmish, *tests: DueTest) -> Skirmish:
    """With these to be rolled before any that are already due."""
    return with_round(skirmish, tests=(*tests, *round_of(skirmish).tests))


def awaits_a_player(skirmish: Skirmish, side: int) -> bool:
    """Whether it is a scenario's free seat. Nobody runs that until it is taken."""
    return bool(round_of(skirmish).scenario) and skirmish.squads[side].user is None


def with_sent(skirmish: Skirmish, side: int, sent: Sent) -> Skirmish:
    if (both := round_of(skirmish).sent)[side] == sent:
        return skirmish
    return with_round(skirmish, sent=(both[0], sent) if side else (sent, both[1]))


def present(skirmish: Skirmish, side: int) -> list[Unit]:
    """The units in action, less any that are not on the game's map."""
    return list(placed(skirmish, side)) if skirmish.tabletop else skirmish.squads[side].active


def ready(skirmish: Skirmish, side: int) -> list[Unit]:
    """The units that still have their action."""
    acted = round_of(skirmish).acted
    return [unit for unit in present(skirmish, side) if unit.id not in acted]


def can_act(skirmish: Skirmish, side: int) -> bool:
    return side not in round_of(skirmish).passed and bool(ready(skirmish, side))


def need_of(skirmish: Skirmish) -> Need:
    now = round_of(skirmish)
    going_on = Need("go", now.side or 0)
    if now.number and not skirmish.finished and (absent := [side for side in SEATS if not present(skirmish, side)]):
        return Need("deploy", absent[0])
    if now.tests:
        return going_on if (chooser := now.tests[0].chooser) is None else Need("reroll", chooser)
    if now.resolving:
        return going_on
    if now.declared:
        return Need("react", 1 - going_on.side)
    if due := [side for side in SEATS if skirmish.squads[side].morale_due]:
        return Need("morale", due[0])
    if now.initiative is None:
        return going_on
    if now.side is None:
        return Need("first", now.initiative)
    return Need("act", now.side) if can_act(skirmish, now.side) else going_on
