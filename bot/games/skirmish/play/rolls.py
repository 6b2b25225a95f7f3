"""Reading a test back from the log. An event holds what was asked, the dice, every choice and the outcome."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from bot.errors import UNREADABLE
from bot.games.skirmish.play.orders import Order
from bot.games.skirmish.rules.catalogue import TESTS, outcomes_of
from bot.games.skirmish.rules.checks import check
from bot.games.skirmish.rules.odds import Odds, odds
from bot.games.skirmish.rules.result import Result
from bot.games.skirmish.rules.rolling import roll
from bot.games.skirmish.rules.typed import layout
from bot.rules.dice.source import ScriptedDice
from bot.store.records import Event, Json

FINISHED, PENDING, CALL = "roll.test", "roll.pending", "roll.call"


@dataclass(frozen=True, slots=True)
class Rolled:
    order: Order
    result: Result
    roller: int
    applied: Json | None = None
    """What it did to the squads."""
    timed_out: bool = False
    """The bot made the last choices, because nobody else did."""

    @property
    def owner(self) -> int:
        """The user whose dice, choices and result the first side's are."""
        return self.order.owner or self.roller

    @property
    def players(self) -> tuple[int, ...]:
        """The users on the two sides of an opposed test, if they are two and both are known."""
        opponent = self.order.opponent
        if opponent is None or opponent == self.owner or not TESTS[self.order.request.test].opposed:
            return ()
        return self.owner, opponent

    @property
    def chooser(self) -> int | None:
        """The user whose choice is awaited. None is an unnamed opponent, or the owner of a further model."""
        seat = self.result.waiting.seat if self.result.waiting else 0
        return {0: self.owner, 1: self.order.opponent}.get(seat)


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
    data, order = event.data, Order.from_json(event.data)
    check(order.request)
    faces = {face for group in order.typed for face in group}
    if order.typed and (list(map(len, order.typed)) != layout(order.request) or not faces <= {1, 2, 3, 4, 5, 6}):
        raise ValueError("the typed dice do not fit the test")
    result = roll(order.request, dice, order.typed, data.get("answers"))
    return Rolled(order, result, roller(event), data.get("applied"), bool(data.get("timed_out")))


def replays(event: Event, previous: Event | None = None) -> bool:
    """Whether a logged outcome follows from the logged request, choices and dice.

    `previous` is the event that this one `follows`, if any. Events that are not tests pass.
    """
    if event.action not in (FINISHED, PENDING):
        return True
    try:
        dice = ScriptedDice(faces_so_far(event))
        rolled = _replay(event, dice)
        return (
            all(event.data[key] == value for key, value in said(rolled.result).items())
            and (event.action == PENDING) == bool(rolled.result.waiting)
            # Applying a result to a squad may roll more dice, to find who was hit.
            and (not dice.left or rolled.applied is not None)
            and _continues(event, previous)
        )
    except UNREADABLE:
        return False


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
        request = replay(event).order.request
        chances, outcomes = odds(request), outcomes_of(request)
        good = {key for key in chances if key in outcomes and outcomes[key].good}
        chance = sum((chances[key] for key in good), Fraction(0))
        rolled = [key for key in event.data["outcomes"][: request.repeats] if key in chances]
    except UNREADABLE:
        return []
    return [Fortune(request.test, key, chances, key in good, chance) for key in rolled] if 0 < chance < 1 else []
