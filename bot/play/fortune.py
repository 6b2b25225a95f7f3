"""Each player's dice and results in a log, set against what fair dice would give."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from bot.play import rolls
from bot.play.orders import Order
from bot.rules import luck
from bot.rules.dice.notation import parse
from bot.rules.skirmish.checks import check
from bot.rules.skirmish.odds import odds
from bot.store.records import Event

CHARTED_SIDES = (6, 10)
"""The games' own dice. Others mostly draw cards or choose among equals, where no face is better than another."""
MOST_PLAYERS = 4


@dataclass(frozen=True, slots=True)
class Faces:
    counts: Sequence[int]
    typed: bool
    total_chance: float
    evenness_chance: float | None

    @property
    def sample(self) -> int:
        return sum(self.counts)

    @property
    def average(self) -> float:
        return sum(face * count for face, count in enumerate(self.counts, 1)) / self.sample

    @property
    def fair_average(self) -> float:
        return (len(self.counts) + 1) / 2

    @property
    def chances(self) -> tuple[float, ...]:
        return (self.total_chance,) if self.evenness_chance is None else (self.total_chance, self.evenness_chance)


@dataclass(frozen=True, slots=True)
class Results:
    sample: int
    won: int
    expected: float
    typed: bool
    chance: float

    @property
    def chances(self) -> tuple[float, ...]:
        return (self.chance,)


@dataclass(frozen=True, slots=True)
class PlayerLuck:
    user_id: int
    name: str
    measures: Sequence[Faces | Results]


@dataclass(frozen=True, slots=True)
class Luck:
    players: Sequence[PlayerLuck]
    left_out: int

    def verdict(self, measure: Faces | Results) -> luck.Verdict:
        comparisons = sum(len(each.chances) for player in self.players for each in player.measures)
        return luck.judge(min(measure.chances), measure.sample, comparisons)


def _typed_dice(event: Event) -> list[tuple[int, int]]:
    """(sides, face) of the dice that a player rolled on a real table."""
    data = event.data
    if not data.get("typed"):
        return []
    try:
        if event.action == "roll.dice":
            sides = [pool.sides for pool in parse(data["expression"]).pools for _die in range(pool.count)]
            return list(zip(sides, map(int, data["faces"]), strict=True))
        if event.action.startswith("solo."):
            return [(10, int(face)) for face in data.get("faces") or [data["die"]]]
    except rolls.UNREADABLE:
        return []
    return [(6, face) for face in rolls.typed_faces(event)]


def _charted(event: Event, typed: bool) -> list[tuple[int, int]]:
    dice = _typed_dice(event) if typed else event.dice
    return [(sides, face) for sides, face in dice if sides in CHARTED_SIDES and 1 <= face <= sides]


def _faces(counts: Counter[int], sides: int, typed: bool) -> Faces:
    by_face = [counts[face] for face in range(1, sides + 1)]
    return Faces(by_face, typed, luck.total_chance(by_face), luck.evenness_chance(by_face))


def _tests(event: Event) -> list[tuple[Fraction, bool]]:
    """Each test's chance of going well, and whether it did."""
    if event.action != "squad.morale":
        return [(each.chance, each.favourable) for each in rolls.fortunes(event)]
    try:
        requests = [Order.from_json(test).request for test in event.data["tests"]]
        for request in requests:
            check(request)
        passed = [test["outcome"] == "passed" for test in event.data["tests"]]
        return list(zip((odds(request).get("passed", Fraction(0)) for request in requests), passed, strict=True))
    except rolls.UNREADABLE:
        return []


def _results(events: Iterable[Event], typed: bool) -> Results | None:
    tests = [test for event in events for test in _tests(event) if 0 < test[0] < 1]
    chances, won = [float(chance) for chance, _passed in tests], sum(passed for _chance, passed in tests)
    return Results(len(tests), won, sum(chances), typed, luck.results_chance(chances, won)) if tests else None


def _measures(events: Sequence[Event]) -> list[Faces | Results]:
    measures: list[Faces | Results | None] = []
    for typed in (False, True):
        dice: defaultdict[int, Counter[int]] = defaultdict(Counter)
        for event in events:
            for sides, face in _charted(event, typed):
                dice[sides][face] += 1
        measures += [_faces(dice[sides], sides, typed) for sides in CHARTED_SIDES if dice[sides]]
        measures.append(_results((event for event in events if rolls.was_typed(event) == typed), typed))
    return [measure for measure in measures if measure]


def tally(events: Sequence[Event], first: Sequence[int]) -> Luck:
    """Of the users in `first` and then the busiest. Undone rolls count: leaving them out would bend the figures.

    Slow: call it in a thread.
    """
    names = {event.user_id: event.user_name for event in events}
    rolled: defaultdict[int, list[Event]] = defaultdict(list)
    for event in events:
        if _charted(event, False) or _charted(event, True):
            rolled[rolls.roller(event)].append(event)
    users = sorted(rolled, key=lambda user: (user not in first, -len(rolled[user])))
    players = [PlayerLuck(user, names.get(user, ""), _measures(rolled[user])) for user in users[:MOST_PLAYERS]]
    return Luck([player for player in players if player.measures], len(users[MOST_PLAYERS:]))
