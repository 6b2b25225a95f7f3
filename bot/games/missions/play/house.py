"""Changing a table's house rules. It takes the opponent's yes, so it is worked out again when that comes."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from pydantic import TypeAdapter

from bot.errors import Refusal
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn.house import HouseRules
from bot.i18n import Domain
from bot.play.corrections import AGREED_BY
from bot.play.game import Step

_ = Domain("artillery")

HOUSE = "mission.house"
"""Its entry's action, and its request's matter."""

_RULES = TypeAdapter(HouseRules)


def differences(before: HouseRules, after: HouseRules) -> dict[str, Any]:
    """The values of `after` that are not those of `before`, as JSON."""
    was, now = (_RULES.dump_python(each, mode="json") for each in (before, after))
    return {key: value for key, value in now.items() if value != was[key]}


def with_values(rules: HouseRules, values: Mapping[str, Any]) -> HouseRules:
    """Raises one of `UNREADABLE`."""
    return _RULES.validate_python({**asdict(rules), **values}, extra="forbid")


def house_step(table: MissionTable, values: Mapping[str, Any], asker: int, agreed: int | None = None) -> Step[None]:
    """`agreed` is whoever said yes, and taking it back then needs a yes too."""
    if table.verdict:
        raise Refusal(_.lazy("The battle is over, so its house rules stay as they were."))
    rules = with_values(table.house, values)
    if not (now := differences(table.house, rules)):
        raise Refusal(_.lazy("That is how this table already plays. Nothing has changed."))
    data = {"was": differences(rules, table.house), "now": now, "by_user": asker}
    data |= {AGREED_BY: agreed} if agreed else {}
    return Step(HOUSE, None, data, replace(table, house=rules), revealing=bool(agreed), move=True)
