"""A game's battle report, worked out from its log and a few of its undo snapshots.

The log is read in linear time. Snapshots are slow to decode, so bisection finds those at which the turn changes.
"""

import asyncio
import zlib
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import dropwhile, pairwise
from typing import Any

from bot.engine.rules import SEATS
from bot.errors import UNREADABLE
from bot.play.changes import IN_REPLY
from bot.play.consent import CONCEDE
from bot.play.declarations import load_games
from bot.play.game import END, PINNED_RESULT, UNDO, Game
from bot.play.kinds import KINDS
from bot.play.loose import FREE_DICE, dice_asked_in
from bot.play.reporter import Deed, InTurn, Loss, Remark, Reporter, Roll, Words
from bot.play.transfer import not_stored
from bot.rules.dice.chances import Chances, chances
from bot.rules.dice.notation import parse_logged
from bot.store import Store, history
from bot.store.records import Event

ONLOOKER = 0
"""Nobody's id."""
MAX_DECODED = 400
"""Snapshots. A loss that the log does not date, and that these cannot, is told without a turn."""
MAX_FACES = 400
"""Dice times sides. The odds of a larger loose roll are too slow to work out for a whole log."""
_MAX_TURN = 10**6
_AT_ONCE, _SNAPSHOT_ROOM = 16, 2**30

_Key = tuple[int, Hashable]


@dataclass(frozen=True, slots=True)
class Turn:
    number: int
    """0 is before the first."""
    losses: Sequence[Loss]
    remarks: Sequence[Words]

    def harm(self, seat: int) -> int:
        return sum(each.count for each in self.losses if each.seat == seat)


@dataclass(frozen=True, slots=True)
class Report:
    game: Game
    """As an onlooker sees it."""
    names: Mapping[int, str]
    """Of those who played or acted, where known."""
    length: int
    """In turns."""
    turns: Sequence[Turn]
    """Those with something to tell, in order."""
    undated: Sequence[Loss]
    unlikeliest: tuple[int, Roll] | None
    """With its turn."""
    conceded: bool

    @property
    def reporter(self) -> Reporter[Any]:
        return reporter_of(self.game.kind)

    @property
    def winner(self) -> int | None:
        return result.winner if (result := self.game.result) else None

    def lost(self, seat: int) -> int:
        every = [*self.undated, *(each for turn in self.turns for each in turn.losses)]
        return sum(each.count for each in every if each.seat == seat and not each.damage)

    @property
    def swing(self) -> Turn | None:
        """The first turn in which the losses most favoured the winner or, with none, either side."""
        winner = self.winner

        def gain(turn: Turn) -> int:
            lead = turn.harm(1) - turn.harm(0)
            return abs(lead) if winner is None else -lead if winner else lead

        return max((turn for turn in self.turns if turn.number and gain(turn) > 0), key=gain, default=None)


def reporter_of(kind: str) -> Reporter[Any]:
    """A game that declares none still has its sides, its result and its loose dice."""
    return load_games().reporters.get(KINDS[kind]) or Reporter(KINDS[kind].name)


def public(game: Game, snapshot: bytes | None = None) -> Any:
    """The game's state, or an earlier one, without anybody's secrets. Closing a game opens none."""
    kind = KINDS[game.kind]
    return kind.seen_by(kind.decode(zlib.decompress(snapshot)) if snapshot else game.state, ONLOOKER)


@dataclass(frozen=True, slots=True)
class _Mark:
    """How things stood before one entry."""

    seq: int
    since: int
    """The first entry after the change before it."""
    turn: int | None
    losses: Sequence[Loss]


async def read_report(store: Store, game: Game, events: Sequence[Event] | None = None) -> Report:
    """Of a game that has been started. Call it in a turn at heavy work. `events` is its log, if that is at hand."""
    events = events or await history.events_between(store.database, game.id, 1, game.seq)
    undone = await asyncio.to_thread(undone_in, events)
    changes = [
        seq for seq, _user in await history.standing_changes(store.database, game.id, game.seq) if seq not in undone
    ]
    marks = await _marks(store, game, changes)
    return await asyncio.to_thread(_report, replace(game, state=public(game)), events, undone, marks)


def report_from(game: Game, events: Sequence[Event]) -> Report:
    """The same from a short log that holds its snapshots, with no store."""
    undone = undone_in(events)
    snapshots = {each.seq: each.before for each in events if each.before and each.seq not in undone}
    seqs = [*snapshots, game.seq + 1]
    marks = [_mark(game, seqs, place, snapshots.get(seq)) for place, seq in enumerate(seqs)]
    return _report(replace(game, state=public(game)), events, undone, marks)


def undone_in(events: Sequence[Event]) -> dict[int, int]:
    """Each entry that was taken back, with the undo that did it. One undo takes back every entry of an action."""
    actions: dict[int, list[int]] = {}
    undone: dict[int, int] = {}
    last, goes_back_to, adjacent = 0, None, False
    for event in events:
        if event.action == UNDO:
            if isinstance(seq := event.data.get("seq"), int):
                undone |= dict.fromkeys(actions.pop(seq, [seq]), event.seq)
            last, goes_back_to = 0, None
        elif event.undo_prev is not None:
            # Two that undo to nothing may also be the two sides of a change that cannot be undone.
            linked = event.undo_prev or adjacent or IN_REPLY in event.data or event.data.get("follows") == last
            actions[event.seq] = actions.pop(last, []) if linked and event.undo_prev == goes_back_to else []
            actions[event.seq].append(event.seq)
            last, goes_back_to = event.seq, event.undo_prev
        adjacent = event.seq == last
    return undone


def _mark(game: Game, changes: Sequence[int], place: int, snapshot: bytes | None) -> _Mark:
    reporter, state = reporter_of(game.kind), public(game, snapshot)
    since = changes[place - 1] + 1 if place else 1
    return _Mark(changes[place], since, reporter.turn(state), [*reporter.losses(state)])


async def _marks(store: Store, game: Game, changes: Sequence[int]) -> list[_Mark]:
    """The first snapshot, the final state, and the snapshots on either side of each change of turn."""
    seqs = [*changes, game.seq + 1]

    def decoded(snapshots: Mapping[int, bytes | None]) -> dict[int, _Mark]:
        return {place: _mark(game, seqs, place, packed) for place, packed in snapshots.items()}

    known = await asyncio.to_thread(decoded, {len(changes): None})
    wanted = [0] if changes and known[len(changes)].turn is not None else []
    while wanted and len(known) < MAX_DECODED:
        places = wanted[:_AT_ONCE]
        found, _all = await history.snapshots(store.database, game.id, [seqs[at] for at in places], _SNAPSHOT_ROOM)
        if len(found) < len(places):
            raise not_stored()
        known |= await asyncio.to_thread(decoded, {at: found[seqs[at]] for at in places})
        gaps = pairwise(sorted(known))
        wanted = [(low + high) // 2 for low, high in gaps if high - low > 1 and known[low].turn != known[high].turn]
    return [known[place] for place in sorted(known)]


@dataclass(slots=True)
class _Ledger:
    """Losses by turn. None stands for no known turn."""

    counts: defaultdict[int | None, Counter[_Key]] = field(default_factory=lambda: defaultdict(Counter))
    latest: dict[_Key, Loss] = field(default_factory=dict)

    def add(self, turn: int | None, loss: Loss, sign: int = 1) -> None:
        self.counts[turn][loss.seat, loss.key] += sign * loss.count
        self.latest[loss.seat, loss.key] = loss

    def settled(self) -> dict[int | None, list[Loss]]:
        """A loss that was corrected away comes off the latest turn that has it."""
        owed = Counter({key: -count for key, count in self.counts[None].items() if count < 0})
        found: dict[int | None, list[Loss]] = {}
        for turn in [*sorted((each for each in self.counts if each is not None), reverse=True), None]:
            for key, count in self.counts[turn].items():
                left = (max(count, 0) if turn is None else count) - owed[key]
                owed[key] = max(-left, 0)
                if left > 0:
                    found.setdefault(turn, []).append(replace(self.latest[key], count=left))
        return found


def _turn_before(earlier: _Mark | None, mark: _Mark) -> int | None:
    """The turn of whatever was lost between two marks, if there is only one that it can be."""
    if mark.turn is None:
        return None
    if earlier is None:
        return mark.turn if mark.turn <= 1 else None
    adjacent = mark.since == earlier.seq + 1
    return earlier.turn if mark.turn - (earlier.turn or 0) <= adjacent else None


def _dated(game: Game, events: Iterator[Event], marks: Sequence[_Mark]) -> Iterator[tuple[int, int, Deed]]:
    """Each deed, after its entry's number and its turn."""
    reporter, starts = reporter_of(game.kind), [mark.since for mark in marks]
    if (marks[0].turn or 0) > 1:  # The earlier snapshots are lost, as in an import.
        starts[0] = marks[0].seq
    turn = int(marks[-1].turn is None)
    for event in events:
        if place := bisect_right(starts, event.seq):
            turn = max(turn, marks[place - 1].turn or 0)
        deeds: list[Deed] = []
        with suppress(*UNREADABLE):
            deeds = [*(_loose_roll(game, event) if event.action == FREE_DICE else reporter.deeds(event, game.state))]
        for deed in deeds:
            if isinstance(deed, InTurn):
                turn = min(max(turn + 1 if deed.number is None else deed.number, 0), _MAX_TURN)
            yield event.seq, turn, deed


def _report(game: Game, events: Sequence[Event], undone: Collection[int], marks: Sequence[_Mark]) -> Report:
    names: dict[int, str] = {}
    decided_by = ""

    def standing() -> Iterator[Event]:
        nonlocal decided_by
        for event in events:
            names[event.user_id] = event.user_name
            if event.seq not in undone and event.action != UNDO:
                decided_by = event.action if PINNED_RESULT in event.data and event.action != END else decided_by
                yield event

    ledger, seqs, length = _Ledger(), [mark.seq for mark in marks], int(marks[-1].turn is None)
    between = [_turn_before(*pair) for pair in _with_earlier(marks)]
    remarks: defaultdict[int, dict[Hashable, Words]] = defaultdict(dict)
    unlikeliest: tuple[int, Roll] | None = None
    counted_twice = reporter_of(game.kind).state_has_all_losses
    # A log begins with whatever was rolled in the channel before the game.
    for seq, turn, deed in _dated(game, dropwhile(lambda each: each.action.startswith("roll."), standing()), marks):
        length = max(length, turn)
        if isinstance(deed, Loss) and deed.seat in SEATS:
            ledger.add(turn, deed)
            if counted_twice:
                ledger.add(between[bisect_right(seqs, seq)], deed, -1)
        elif isinstance(deed, Remark):
            remarks[turn][deed.key] = deed.text
        elif isinstance(deed, Roll) and turn and 0 < deed.chance < (unlikeliest[1].chance if unlikeliest else 0.5):
            unlikeliest = turn, deed
    for (earlier, mark), when in zip(_with_earlier(marks), between, strict=True):
        for loss in earlier.losses if earlier else ():
            ledger.add(when, loss, -1)
        for loss in mark.losses:
            ledger.add(when, loss)
    losses = ledger.settled()
    numbers = sorted({*remarks, *(each for each in losses if each is not None)})
    turns = [Turn(each, losses.get(each, ()), [*filter(None, remarks[each].values())]) for each in numbers]
    length = max(length, *(mark.turn or 0 for mark in marks))
    return Report(game, names, length, turns, losses.get(None, ()), unlikeliest, decided_by == CONCEDE)


def _with_earlier(marks: Sequence[_Mark]) -> Iterator[tuple[_Mark | None, _Mark]]:
    return zip([None, *marks], marks, strict=False)


@lru_cache(maxsize=64)
def _chances_of(expression: str) -> Chances | None:
    parsed = parse_logged(expression)
    return chances(parsed) if sum(pool.count * pool.sides for pool in parsed.pools) <= MAX_FACES else None


def _loose_roll(game: Game, event: Event) -> Iterator[Roll]:
    """A player's `/roll dice`."""
    if event.user_id not in game.players or not (odds := _chances_of(str(event.data["expression"]))):
        return
    (expression, label), total = dice_asked_in(event), int(event.data["total"])
    below = odds.of(each for each in odds.ways if each < total)
    above = odds.of(each for each in odds.ways if each > total)
    what = " · ".join(filter(None, [label, f"{expression} = {total}"]))
    if total in odds.ways:
        yield Roll.of_total(what, below, above, game.seat_of(event.user_id))
