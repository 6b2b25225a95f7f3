"""The next round: pairing it from the standings, swapping players, and publishing it."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from bot.errors import Refusal
from bot.i18n import Domain
from bot.league.rules.pairing import Contender, Pair, round_robin, swapped, swiss
from bot.league.rules.season import MAX_ROUNDS, Match, Plan, Round, Season, System
from bot.league.rules.standings import standings
from bot.matching import fold
from bot.rules.dice.source import VerifiableDice

_ = Domain("league")

MAX_SWAPS = 50


def field_of(season: Season) -> list[Contender]:
    """Those who are still in, in the order of their entry."""
    met = defaultdict[int, list[int]](list)
    for _round, match in season.matches():
        one, other = match.entrants
        met[one].append(other)
        met[other].append(one)
    byes = Counter(round_.bye for round_ in season.rounds)
    lines = {line.entrant.id: line for line in standings(season)}
    field = []
    for each in season.active:
        first, second, _third = lines[each.id].measures(season.order)
        club = "" if season.rounds else fold(each.club)
        field.append(Contender(each.id, lines[each.id].rank, (first, second), tuple(met[each.id]), byes[each.id], club))
    return field


def basis_of(season: Season) -> str:
    return hashlib.sha256(repr((len(season.rounds), field_of(season))).encode()).hexdigest()[:16]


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


def draw(season: Season, seed: bytes, plan: Plan, by: int) -> Round:
    """The next round, as yet without a serial. Slow for a large field: call it off the event loop.

    The dice depend only on the seed and the round's number, so asking again cannot give a better draw.
    """
    require_another_round(season)
    number = len(season.rounds) + 1
    dice = VerifiableDice(seed, 0, number)
    pairs = (swiss if season.system is System.SWISS else round_robin)(field_of(season), dice)
    return _seated(Round(number, 0, by, plan, basis=basis_of(season), dice=tuple(dice.rolled)), pairs)


def _seated(round_: Round, pairs: Sequence[Pair]) -> Round:
    tables = [(one, other) for one, other in pairs if other is not None]
    bye = next((one for one, other in pairs if other is None), None)
    return replace(round_, matches=tuple(Match(table, pair) for table, pair in enumerate(tables, 1)), bye=bye)


def paired(round_: Round) -> list[int]:
    return [*(each for match in round_.matches for each in match.entrants), *filter(None, [round_.bye])]


def swap(round_: Round, one: int, other: int) -> Round:
    """Swapping the same two again takes the swap back."""
    if one == other or not {one, other} <= set(paired(round_)):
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


def is_current(season: Season, round_: Round) -> bool:
    """Whether no entry, drop-out or result has changed the field since the round was paired."""
    return round_.basis == basis_of(season)


def is_rematch(season: Season, match: Match) -> bool:
    return any(set(earlier.entrants) == set(match.entrants) for _round, earlier in season.matches())


def with_draft(season: Season, round_: Round) -> Season:
    season, serial = season.numbered()
    return replace(season, draft=replace(round_, serial=serial))


def published(season: Season, round_: Round, now: int) -> Season:
    assert is_current(season, round_)
    require_another_round(season)
    return replace(season, rounds=(*season.rounds, replace(round_, published_at=now)), draft=None, scheduled=None)
