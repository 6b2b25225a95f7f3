"""Whose each die and result in a log is. One command often rolls for both sides."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from bot.games.missions.play.kind import MissionEntry
from bot.games.missions.rules.table.reports import GliderLanding, Roll
from bot.games.missions.rules.table.reserves import Arrivals
from bot.games.missions.rules.table.roles import Decision, RollOff
from bot.games.skirmish.play import rolls
from bot.games.skirmish.play.orders import Order
from bot.games.skirmish.rules.checks import check
from bot.games.skirmish.rules.odds import odds
from bot.games.skirmish.rules.outcomes import outcomes_of
from bot.games.tactics.play.simulator import REPORTS
from bot.games.tactics.rules.simulator.state import Seat
from bot.rules.dice.notation import parse
from bot.store.records import Event

AI, UNNAMED = -1, -2
"""Owners that are not users. `UNNAMED` is an enemy model whose player the roll did not name."""

_ATTACKERS_ROLLS = ("first-wave", "quadrants", "drift", "craft", "crash")


@dataclass(frozen=True, slots=True)
class Shares:
    """What one event adds to its owners' luck."""

    dice: list[tuple[int, int, int]] = field(default_factory=list)
    """(owner, sides, face)."""
    results: list[tuple[int, Fraction, bool]] = field(default_factory=list)
    """(owner, the chance of going well for them, whether it did)."""
    typed: bool = False


def shares_of(event: Event, previous: Event | None) -> Shares:
    """`previous` is the event that this one `follows`. An event that cannot be read adds nothing."""
    try:
        if event.action in (rolls.FINISHED, rolls.PENDING):
            return _test(event, previous)
        return _READERS.get(event.action.partition(".")[0], _plain)(event)
    except rolls.UNREADABLE:
        return Shares()


def _divided(event: Event, user: int, claims: list[tuple[int, int]]) -> list[tuple[int, int, int]]:
    """The event's dice: the d6 that are claimed as (owner, face), and the rest as the user's."""
    left, dice = Counter(event.dice), []
    for owner, face in claims:
        if left[6, face]:
            left[6, face] -= 1
            dice.append((owner, 6, face))
    return dice + [(user, sides, face) for sides, face in left.elements()]


def _plain(event: Event) -> Shares:
    data = event.data
    if event.action == "roll.dice" and data.get("typed"):
        sides = [pool.sides for pool in parse(data["expression"]).pools for _die in range(pool.count)]
        return Shares([(event.user_id, *die) for die in zip(sides, map(int, data["faces"]), strict=True)], typed=True)
    shares = Shares(_divided(event, event.user_id, []))
    for test in data["tests"] if event.action == "squad.morale" else ():
        check(request := Order.from_json(test).request)
        shares.results.append((event.user_id, odds(request).get("passed", Fraction(0)), test["outcome"] == "passed"))
    return shares


def _thrown(rolled: rolls.Rolled) -> Counter[tuple[int, int]]:
    """(owner, face) of all that a test's sides have thrown so far, re-rolled faces included."""
    result, owners = rolled.result, {0: rolled.roller, 1: rolled.order.opponent or UNNAMED}
    return Counter(
        (owners.get(seat, UNNAMED), face)
        for roll in (*result.rolls, *([result.waiting.standing] if result.waiting else []))
        for scores in (*roll.ties, roll.scores)
        for seat, score in enumerate(scores)
        for thrown in score.thrown
        for die in thrown.dice
        for face in die
    )


def _test(event: Event, previous: Event | None) -> Shares:
    rolled = rolls.replay(event)
    thrown = list((_thrown(rolled) - (_thrown(rolls.replay(previous)) if previous else Counter())).elements())
    typed, request = bool(rolled.order.typed), rolled.order.request
    dice = [(owner, 6, face) for owner, face in thrown] if typed else _divided(event, rolled.roller, thrown)
    shares = Shares(dice, typed=typed)
    for each in rolls.fortunes(event):
        shares.results.append((rolled.roller, each.chance, each.favourable))
        if rolled.players and not request.more:
            lost = {key for key, outcome in outcomes_of(request).items() if outcome.good is False}
            chance = sum((each.chances[key] for key in lost), Fraction(0))
            shares.results.append((rolled.players[1], chance, each.outcome in lost))
    return shares


def _solo(event: Event) -> Shares:
    """Only the d10 that the log shows. The other dice of a solo game draw cards or choose among equals."""
    data = event.data
    faces = data["faces"] if event.action == "solo.wounded" else [data["die"]] if "die" in data else []
    shares = Shares([(AI, 10, int(face)) for face in faces], typed=bool(data.get("typed")))
    for report in REPORTS.validate_python(data.get("reports", ())):
        own, other = (AI, event.user_id) if report.seat is Seat.AI else (event.user_id, AI)
        shares.dice.extend((owner, 10, face) for owner, face in ((own, report.die), (other, report.flak)) if face)
        if report.die and report.need:
            shares.results.append((own, Fraction(11 - report.need, 10), report.die >= report.need))
    return shares


def _mission(event: Event) -> Shares:
    if not event.dice or event.action == "mission.random":
        return Shares()
    return Shares(_divided(event, event.user_id, list(_mission_claims(MissionEntry.read(event.data), event.user_id))))


def _mission_claims(entry: MissionEntry, asker: int) -> Iterator[tuple[int, int]]:
    def player(seat: int | None) -> int:
        return asker if seat is None else entry.users[seat] or asker

    for each in entry.reports:
        match each.roll if isinstance(each, Decision) else each:
            case RollOff(rounds=rounds):
                for first, second in rounds:
                    yield from ((player(0), first), (entry.users[1] or UNNAMED, second))
            case Arrivals() as arrivals:
                yield from ((player(arrivals.seat), face) for face in (*arrivals.faces, *arrivals.entries))
            case GliderLanding(search=search, runs=runs):
                yield from ((player(entry.attacker), face) for face in (search, *runs))
            case Roll(purpose=purpose, faces=faces) if purpose in _ATTACKERS_ROLLS:
                yield from ((player(entry.attacker), face) for face in faces)


_READERS = {"solo": _solo, "board": _solo, "mission": _mission}
