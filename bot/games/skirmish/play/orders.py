"""A test as a player asked for it: the request, and who and what it is about."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator, TypeAdapter

from bot.games.skirmish.rules.checks import check_stored
from bot.games.skirmish.rules.map.measured import Measured
from bot.games.skirmish.rules.reading import looks_like_bonus, read_request
from bot.games.skirmish.rules.request import FIRST_RULING, Request
from bot.markup import tidy
from bot.store.records import Json

_MEASURED = TypeAdapter(Measured)


@dataclass(frozen=True, slots=True)
class Named:
    """A model from a squad list."""

    ref: str
    """What was typed or, once the squad has been read, a key that finds the model again and holds no player's text."""
    label: str = ""
    """Its name, tidied."""


@dataclass(frozen=True, slots=True)
class Order:
    request: Request
    label: str = ""
    unit: Named | None = None
    enemy: Named | None = None
    opponent: int | None = None
    """The user who plays the other side, if known."""
    weapon_name: str = ""
    """A weapon of the unit, by name, until the squad has been read."""
    typed: tuple[tuple[int, ...], ...] = ()
    """Faces rolled on a real table, in the groups of `typed.layout`."""
    owner: int | None = None
    """The user whose models roll, if the squads say. It need not be the user who gave the order."""
    measured: Measured | None = None

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {"request": self.request.to_json(), "ruling": self.request.ruling}
        if self.label:
            data["label"] = self.label
        for key, named in (("unit", self.unit), ("enemy", self.enemy)):
            if named:
                data[key] = {"ref": named.ref, "label": named.label}
        if self.weapon_name:
            data["weapon"] = {"label": self.weapon_name}
        if self.opponent:
            data["opponent_user"] = self.opponent
        if self.owner:
            data["owner_user"] = self.owner
        if self.typed:
            data["typed"] = [list(group) for group in self.typed]
        if self.measured:
            data["measured"] = _MEASURED.dump_python(self.measured, mode="json", exclude_defaults=True)
        return data

    @classmethod
    def from_json(cls, data: Json) -> "Order":
        unit, enemy = (
            Named(str(named["ref"]), str(named.get("label", ""))) if (named := data.get(key)) else None
            for key in ("unit", "enemy")
        )
        typed = tuple(tuple(map(int, group)) for group in data.get("typed", ()))
        request = Request.from_json({**data["request"], "ruling": data.get("ruling", FIRST_RULING)})
        check_stored(request)
        opponent, owner = (int(data[key]) if key in data else None for key in ("opponent_user", "owner_user"))
        weapon = str(data.get("weapon", {}).get("label", ""))
        measured = _MEASURED.validate_python(data["measured"]) if "measured" in data else None
        return cls(request, str(data.get("label", "")), unit, enemy, opponent, weapon, typed, owner, measured)


DraftedOrder = Annotated[Order, PlainValidator(Order.from_json), PlainSerializer(Order.to_json)]
"""An order in a draft has the form that it has in the log, and is checked as a logged one is."""


def read_order(test: str, options: Mapping[str, Any], opponent: int | None) -> Order:
    """The order in a command's options. With a `unit`, the `weapon` may be the name of one of its weapons."""
    values = dict(options)
    label, unit = tidy(values.pop("label", "")), values.pop("unit", "")
    enemy = values.pop("enemy", "") or values.pop("patient", "")
    by_name = unit and not looks_like_bonus(values.get("weapon", ""))
    weapon_name = tidy(values.pop("weapon"))[:100] if by_name else ""
    own, other = (Named(tidy(name)) if name else None for name in (unit, enemy))
    return Order(read_request(test, values), label, own, other, opponent, weapon_name)


@dataclass(frozen=True, slots=True)
class Applied:
    """What a result did to the squads."""

    state: Any = None
    """The game's new state, or None if it is unchanged."""
    data: Json = field(default_factory=dict)
    """Stored in the roll's event as `applied`. The card's and the log's extra lines are drawn from it alone."""
