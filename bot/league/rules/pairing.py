"""The next round: who plays whom, by Swiss or round-robin pairing, swapping players, and publishing it."""

import dataclasses
import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from bot.errors import Refusal
from bot.i18n import Domain
from bot.league.rules.entries import drop
from bot.league.rules.season import MAX_ROUNDS, LeagueRound, Match, RoundPlan, Season, System
from bot.league.rules.sides import placed
from bot.league.rules.standings import standings
from bot.matching import fold
from bot.rules.caching import cached_by_identity
from bot.rules.dice.source import Dice, VerifiableDice

_ = Domain("league")

Pair = tuple[int, int | None]
"""Two entrants' ids. The second is None for a bye."""


@dataclass(frozen=True, slots=True)
class Contender:
    """An entrant as the pairing sees them."""

    id: int
    rank: int = 1
    """Their place in the standings. Entrants who are level share one."""
    scores: tuple[int, int] = (0, 0)
    """Their first two measures in the standings, as whole numbers. The second only tells apart equal firsts."""
    met: tuple[int, ...] = ()
    """Their earlier opponents, once for each meeting."""
    byes: int = 0
    club: str = ""
    """Entrants with the same club are kept apart. Leave it empty after round 1."""
    unplayed: int = dataclasses.field(default=0, repr=False)
    """Rounds that they missed, or in which either player forfeited. It stays out of `basis_of`, which is stored."""
    side: int | None = dataclasses.field(default=None, repr=False)
    """None in a league without sides."""


Table = tuple[Contender, Contender | None]
Cost = tuple[int, int, int, int, int, int, int, int]


def _same_side(one: Contender, other: Contender | None) -> bool:
    return other is not None and one.side is not None and one.side == other.side


def cost_of(one: Contender, other: Contender | None, last_rank: int) -> Cost:
    """What is wrong with a table, the worst fault first. A pairing's cost is the sum, compared in this order.

    The faults are earlier byes, earlier meetings, a bye's unplayed rounds, a shared side, a bye's height above the
    bottom, the squared gap in each of the two scores, and a shared club.
    """
    if other is None:
        return one.byes, 0, one.unplayed, 0, last_rank - one.rank, 0, 0, 0
    first, second = ((mine - theirs) ** 2 for mine, theirs in zip(one.scores, other.scores, strict=True))
    same_club = bool(one.club) and one.club == other.club
    return 0, one.met.count(other.id), 0, _same_side(one, other), 0, first, second, same_club


def swiss(field: Sequence[Contender], dice: Dice) -> list[Pair]:
    """The pairing of least cost, top table first. The dice shuffle the field, which settles every remaining tie."""
    import rustworkx  # It brings numpy, which a bot that only rolls never needs.

    left = list(field)
    order = [left.pop(dice.roll(count) - 1 if count > 1 else 0) for count in range(len(left), 0, -1)]
    seats: list[Contender | None] = [*order, *[None] * (len(order) % 2)]
    last_rank = max((each.rank for each in order), default=1)
    costs = {(a, b): cost_of(order[a], seats[b], last_rank) for a, b in combinations(range(len(seats)), 2)}
    graph: rustworkx.PyGraph[Contender | None, int] = rustworkx.PyGraph()
    graph.add_nodes_from(seats)
    weights = _weights(list(costs.values()), len(seats) // 2)
    graph.add_edges_from([(a, b, weight) for (a, b), weight in zip(costs, weights, strict=True)])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return _in_table_order([(order[min(pair)], seats[max(pair)]) for pair in sorted(map(sorted, matching))])


def _weights(costs: Sequence[Cost], tables: int) -> list[int]:
    """Each cost as one positive weight, such that a point of one fault outweighs all lesser faults on all tables."""
    totals = [0] * len(costs)
    for fault in zip(*costs, strict=True):
        base = max(fault) * tables + 1
        totals = [total * base + each for total, each in zip(totals, fault, strict=True)]
    ceiling = max(totals, default=0) + 1
    return [ceiling - total for total in totals]


def round_robin(field: Sequence[Contender], dice: Dice, *, last: bool = False) -> list[Pair]:
    """The next round in which everyone meets someone new. Give the field in the same order in every round.

    A late entry, a drop-out or a swap can leave no round of the schedule whole. It is then paired as a Swiss round
    without scores, which still avoids every rematch that it can. With sides, so is a round that has no schedule left to
    protect, because it is the `last` or the schedule is broken: that opposes the most players.
    """
    fewest_byes = min((each.byes for each in field), default=0)

    def is_new(table: Table) -> bool:
        one, other = table
        return other.id not in one.met if other else one.byes == fewest_byes

    def faults(tables: Sequence[Table]) -> tuple[int, int]:
        return sum(one.unplayed for one, other in tables if not other), sum(_same_side(*table) for table in tables)

    has_sides = any(each.side is not None for each in field)
    schedule = list(_two_halves(field) if has_sides else _circle(field))
    if has_sides and (last or any(len({*map(is_new, tables)}) > 1 for tables in schedule)):
        schedule = []
    if whole := [tables for tables in schedule if all(map(is_new, tables))]:
        return _in_table_order(min(whole, key=faults))
    return swiss([replace(each, rank=1, scores=(0, 0)) for each in field], dice)


def _two_halves(field: Sequence[Contender]) -> Iterator[list[Table]]:
    """A whole round-robin: one half, all of the larger side, plays the other, and then each plays within itself.

    Halves of an odd size leave one player each over in the later rounds. These two meet, in place of one round across.
    """
    sizes = Counter(each.side for each in field)
    seats = sorted(field, key=lambda each: (-sizes[each.side], each.side))
    size = (len(seats) + 1) // 2
    first, second = seats[:size], [*seats[size:], _EMPTY_SEAT][:size]
    for shift in range(size % 2, size):
        yield [_table(one, second[(place + shift) % size]) for place, one in enumerate(first)]
    for ours, theirs in zip(_circle(first), _circle(second), strict=True):
        tables = [(ours[0][0], theirs[0][0]), *ours[1:], *theirs[1:]] if size % 2 else [*ours, *theirs]
        yield [_table(*each) for each in tables]


_EMPTY_SEAT = Contender(-1)


def _table(one: Contender, other: Contender | None) -> Table:
    """Whoever faces the empty seat has the bye."""
    if other and one is _EMPTY_SEAT:
        return other, None
    return one, None if other is _EMPTY_SEAT else other


def _circle(field: Sequence[Contender]) -> Iterator[list[Table]]:
    """Berger's circle: each in turn meets the fixed last entrant, or has the bye, and the rest pair across them."""
    turning, fixed = (field, None) if len(field) % 2 else (field[:-1], field[-1] if field else None)
    count = len(turning)
    for start in range(count):
        across = [(turning[(start + step) % count], turning[start - step]) for step in range(1, count // 2 + 1)]
        yield [(turning[start], fixed), *across]


def _in_table_order(tables: Sequence[Table]) -> list[Pair]:
    """The best-placed entrant's table first and the bye last. At each table the better placed is named first."""
    played = [sorted((one, other), key=lambda each: each.rank) for one, other in tables if other]
    played.sort(key=lambda table: (table[0].rank, table[1].rank))
    return [*((one.id, other.id) for one, other in played), *((one.id, None) for one, other in tables if not other)]


def swapped(pairs: Sequence[Pair], one: int, other: int) -> list[Pair]:
    """The pairing with two entrants in each other's places."""
    places = {one: other, other: one}
    return [(places.get(a, a), b if b is None else places.get(b, b)) for a, b in pairs]


MAX_SWAPS = 50


def field_of(season: Season) -> list[Contender]:
    """Those who are still in, in the order of their entry."""
    met, played = defaultdict[int, list[int]](list), Counter[int]()
    for _round, match in season.matches():
        one, other = match.entrants
        met[one].append(other)
        met[other].append(one)
        if not (match.score and match.score.absent):
            played.update(match.entrants)
    byes = Counter(round_.bye for round_ in season.rounds)
    lines = {line.entrant.id: line for line in standings(season)}
    field = []
    for each in placed(season).active:
        first, second, _third = lines[each.id].measures(season.order)
        club = "" if season.rounds else fold(each.club)
        rank, unplayed = lines[each.id].rank, len(season.rounds) - played[each.id] - byes[each.id]
        history = tuple(met[each.id]), byes[each.id]
        field.append(Contender(each.id, rank, (first, second), *history, club, unplayed, each.side))
    return field


@cached_by_identity(2)
def basis_of(season: Season) -> str:
    field = field_of(season)
    sides = [each.side for each in field if each.side is not None]
    return hashlib.sha256(repr((len(season.rounds), field, *sides)).encode()).hexdigest()[:16]


def require_another_round(season: Season) -> None:
    if len(season.rounds) >= MAX_ROUNDS:
        raise Refusal(_.lazy("A league has {most} rounds at most. Finish it with `/league end`.", most=MAX_ROUNDS))
    if len(season.active) < 2:
        raise Refusal(_.lazy("A round needs two players. They enter with “Join”, or you add them with `/league add`."))
    if len(season.rounds) >= season.planned and (season.length or season.system is System.ROUND_ROBIN):
        raise Refusal(
            _.lazy(
                "Round {n} was the last. Finish with `/league end`, or add rounds with `/league settings`.",
                n=len(season.rounds),
            )
        )


def next_round(season: Season, seed: bytes, plan: RoundPlan, by: int) -> LeagueRound:
    """The next round, as yet without a serial. Slow for a large field: call it off the event loop.

    The dice depend only on the seed and the round's number, so asking again cannot give a better draw.
    """
    require_another_round(season)
    number = len(season.rounds) + 1
    dice = VerifiableDice(seed, 0, number)
    if season.system is System.SWISS:
        pairs = swiss(field_of(season), dice)
    else:
        pairs = round_robin(field_of(season), dice, last=number >= season.planned)
    return _seated(LeagueRound(number, 0, by, plan, basis=basis_of(season), dice=tuple(dice.rolled)), pairs)


def _seated(round_: LeagueRound, pairs: Sequence[Pair]) -> LeagueRound:
    tables = [(one, other) for one, other in pairs if other is not None]
    bye = next((one for one, other in pairs if other is None), None)
    return replace(round_, matches=tuple(Match(table, pair) for table, pair in enumerate(tables, 1)), bye=bye)


def entrants_in(round_: LeagueRound) -> list[int]:
    return [*(each for match in round_.matches for each in match.entrants), *filter(None, [round_.bye])]


def swap(round_: LeagueRound, one: int, other: int) -> LeagueRound:
    """Swapping the same two again takes the swap back."""
    if one == other or not {one, other} <= set(entrants_in(round_)):
        raise Refusal(_.lazy("Name two different players who are in these pairings."))
    swaps = (*round_.swaps, (one, other))
    if round_.swaps and set(round_.swaps[-1]) == {one, other}:
        swaps = round_.swaps[:-1]
    if len(swaps) > MAX_SWAPS:
        raise Refusal(_.lazy("A round takes {most} swaps at most. `/league round` starts it afresh.", most=MAX_SWAPS))
    pairs: list[Pair] = [match.entrants for match in round_.matches]
    if round_.bye:
        pairs.append((round_.bye, None))
    return _seated(replace(round_, swaps=swaps), swapped(pairs, one, other))


def is_current(season: Season, round_: LeagueRound) -> bool:
    """Whether no entry, drop-out or result has changed the field since the round was paired."""
    return round_.basis == basis_of(season)


def rematches(season: Season, round_: LeagueRound) -> list[Match]:
    met = {frozenset(earlier.entrants) for _round, earlier in season.matches()}
    return [match for match in round_.matches if frozenset(match.entrants) in met]


def with_draft(season: Season, round_: LeagueRound) -> Season:
    season, serial = season.numbered()
    return replace(season, draft=replace(round_, serial=serial))


def with_published(season: Season, round_: LeagueRound, now: int) -> Season:
    assert is_current(season, round_)
    require_another_round(season)
    season = placed(season)
    for each in season.entrants:
        if each.dropped:
            season = drop(season, each.id)
    return replace(season, rounds=(*season.rounds, replace(round_, published_at=now)), draft=None, scheduled=None)
