"""A test as a player asked for it and as the log holds it: the request, the dice, every choice and the outcome."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator, TypeAdapter

from bot.errors import UNREADABLE
from bot.games.skirmish.rules.catalogue import TESTS, outcomes_of
from bot.games.skirmish.rules.hands import check, check_stored
from bot.games.skirmish.rules.map.shots import Measured
from bot.games.skirmish.rules.odds import Odds, odds
from bot.games.skirmish.rules.reading import layout, looks_like_bonus, read_request
from bot.games.skirmish.rules.request import FIRST_RULING, Request
from bot.games.skirmish.rules.result import Result
from bot.games.skirmish.rules.rolling import roll
from bot.markup import tidy
from bot.rules.dice.source import ScriptedDice
from bot.store.records import Event, Json

_MEASURED = TypeAdapter(Measured)


@dataclass(frozen=True, slots=True)
class Named:
    """A model from a squad list."""

    ref: str
    """What was typed or, once the squad has been read, a key that finds the model again and holds no player's text."""
    label: str = ""
    """Its name, tidied."""


@dataclass(frozen=True, slots=True)
class AskedTest:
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
    """The user whose models roll, if the squads say. It need not be the user who asked for it."""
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
    def from_json(cls, data: Json) -> "AskedTest":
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


DraftedOrder = Annotated[AskedTest, PlainValidator(AskedTest.from_json), PlainSerializer(AskedTest.to_json)]
"""An asked test in a draft has the form that it has in the log, and is checked as a logged one is."""


def read_asked_test(test: str, options: Mapping[str, Any], opponent: int | None) -> AskedTest:
    """The asked test in a command's options. With a `unit`, the `weapon` may be the name of one of its weapons."""
    values = dict(options)
    label, unit = tidy(values.pop("label", "")), values.pop("unit", "")
    enemy = values.pop("enemy", "") or values.pop("patient", "")
    by_name = unit and not looks_like_bonus(values.get("weapon", ""))
    weapon_name = tidy(values.pop("weapon"))[:100] if by_name else ""
    own, other = (Named(tidy(name)) if name else None for name in (unit, enemy))
    return AskedTest(read_request(test, values), label, own, other, opponent, weapon_name)


@dataclass(frozen=True, slots=True)
class Applied:
    """What a result did to the squads."""

    state: Any = None
    """The game's new state, or None if it is unchanged."""
    data: Json = field(default_factory=dict)
    """Stored in the roll's event as `applied`. The card's and the log's extra lines are drawn from it alone."""


FINISHED, PENDING, CALL = "roll.test", "roll.pending", "roll.call"


@dataclass(frozen=True, slots=True)
class Rolled:
    asked_test: AskedTest
    result: Result
    roller: int
    applied: Json | None = None
    """What it did to the squads."""
    timed_out: bool = False
    """The bot made the last choices, because nobody else did."""

    @property
    def owner(self) -> int:
        """The user whose dice, choices and result the first side's are."""
        return self.asked_test.owner or self.roller

    @property
    def players(self) -> tuple[int, ...]:
        """The users on the two sides of an opposed test, if they are two and both are known."""
        opponent = self.asked_test.opponent
        if opponent is None or opponent == self.owner or not TESTS[self.asked_test.request.test].opposed:
            return ()
        return self.owner, opponent

    @property
    def chooser(self) -> int | None:
        """The user whose choice is awaited. None is an unnamed opponent, or the owner of a further model."""
        seat = self.result.waiting.seat if self.result.waiting else 0
        return {0: self.owner, 1: self.asked_test.opponent}.get(seat)


@dataclass(frozen=True, slots=True)
class Fortune:
    """One roll's outcome beside its odds, for the luck report."""

    test: str
    outcome: str
    chances: Odds
    favourable: bool
    chance: Fraction
    """Of a favourable outcome."""


def roller(event: Event) -> int:
    """The user who ordered the roll. The event's own user may be the opponent, who made the last choice."""
    user = event.data.get("user")
    return user if isinstance(user, int) else event.user_id


def faces_so_far(event: Event) -> list[int]:
    return [*event.data.get("earlier", ()), *(face for _sides, face in event.dice)]


def said(result: Result) -> Json:
    """The outcomes and totals, as an event stores them."""
    return {"outcomes": [one.outcome for one in result.rolls], "totals": [one.total for one in result.rolls]}


def replay(event: Event) -> Rolled:
    """The roll that a finished or pending event made. Raises one of `UNREADABLE`."""
    return _replay(event, ScriptedDice(faces_so_far(event)))


def _replay(event: Event, dice: ScriptedDice) -> Rolled:
    data, asked_test = event.data, AskedTest.from_json(event.data)
    check(asked_test.request)
    faces = {face for group in asked_test.typed for face in group}
    if asked_test.typed and (
        list(map(len, asked_test.typed)) != layout(asked_test.request) or not faces <= {1, 2, 3, 4, 5, 6}
    ):
        raise ValueError("the typed dice do not fit the test")
    result = roll(asked_test.request, dice, asked_test.typed, data.get("answers"))
    return Rolled(asked_test, result, roller(event), data.get("applied"), bool(data.get("timed_out")))


def replays(event: Event, previous: Event | None = None) -> bool:
    """Whether a logged outcome follows from the logged request, choices and dice.

    `previous` is the event that this one `follows`, if any. Events that are not tests pass.
    """
    if event.action not in (FINISHED, PENDING):
        return True
    dice = ScriptedDice(faces_so_far(event))
    rolled = _replay(event, dice)
    return (
        all(event.data[key] == value for key, value in said(rolled.result).items())
        and (event.action == PENDING) == bool(rolled.result.waiting)
        # Applying a result to a squad may roll more dice, to find who was hit.
        and (not dice.left or rolled.applied is not None)
        and _continues(event, previous)
    )


def _continues(event: Event, previous: Event | None) -> bool:
    if previous is None or "follows" not in event.data:
        return "follows" not in event.data and not event.data.get("earlier")
    answers = previous.data["answers"]
    return bool(
        previous.action == PENDING
        and event.data["request"] == previous.data["request"]
        and event.data.get("ruling") == previous.data.get("ruling")
        and event.data["earlier"] == faces_so_far(previous)
        and event.data["answers"][: len(answers)] == answers
    )


def still_waiting(events: Sequence[Event]) -> list[Event]:
    """The choices that nobody has made, among the last events of a log."""
    waiting: dict[int, Event] = {}
    for event in events:
        if event.action in (FINISHED, PENDING) and isinstance(follows := event.data.get("follows"), int):
            waiting.pop(follows, None)
        if event.action == "game.undo" and isinstance(undone := event.data.get("seq"), int):
            waiting.pop(undone, None)
        if event.action == PENDING:
            waiting[event.seq] = event
    return list(waiting.values())


def fortunes(event: Event) -> Sequence[Fortune]:
    """How each roll of a finished test fell against its odds. A test that could only go one way has none."""
    if event.action != FINISHED:
        return []
    try:
        request = replay(event).asked_test.request
        chances, outcomes = odds(request), outcomes_of(request)
        good = {key for key in chances if key in outcomes and outcomes[key].good}
        chance = sum((chances[key] for key in good), Fraction(0))
        rolled = [key for key in event.data["outcomes"][: request.repeats] if key in chances]
    except UNREADABLE:
        return []
    return [Fortune(request.test, key, chances, key in good, chance) for key in rolled] if 0 < chance < 1 else []
