"""Checks an exported game's log, dice and result. It needs neither Discord nor the database."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.engine.rules import GameResult
from bot.errors import UNREADABLE
from bot.i18n import Domain, Text
from bot.play.archive import Archive, Stretch
from bot.play.consent import CONCEDE
from bot.play.declarations import for_action, load_games
from bot.play.game import PINNED_RESULT, RESULT, UNDO, Game, chained
from bot.play.kinds import FREE, KINDS
from bot.play.results import ending_in
from bot.rules.dice.source import VerifiableDice, fingerprint
from bot.store.history import with_previous
from bot.store.records import Event, Json, to_json

_ = Domain("record")

IMPORT = "game.import"


@dataclass(frozen=True, slots=True)
class Checked:
    stretch: Stretch
    first: int
    dice: int
    recomputed: bool
    """False if its seed is not known."""


@dataclass(frozen=True, slots=True)
class Proof:
    faults: Sequence[Text]
    stretches: Sequence[Checked]
    closed: bool
    result_checked: bool = True
    """False if the file has a result of which its log says nothing, or is of a game that is not installed."""
    dice_withheld: bool = False


def import_data(origin: Stretch) -> dict[str, str]:
    """The data of an import's entry. It makes the new game's digest cover the earlier seed's fingerprint."""
    return {"game": origin.game, "fingerprint": origin.fingerprint}


def _split(archive: Archive) -> Iterator[tuple[Stretch, int, Sequence[Event]]]:
    start = 0
    for stretch in archive.head.stretches:
        yield stretch, start + 1, archive.events[start : stretch.last]
        start = max(start, stretch.last)


def log_faults(archive: Archive) -> Iterator[Text]:
    """What is wrong with the log itself: its numbering, the count of its dice and its digests. It takes no seed."""
    seq, counter = 1, 0
    for event in archive.events:
        if event.seq != seq:
            yield _.lazy(
                "Entry {found} stands where entry {n} should: one is missing or moved.", found=event.seq, n=seq
            )
        elif event.counter != counter and not archive.head.dice_withheld:
            yield _.lazy("Entry {n} does not start at the next die: a roll is missing, added or moved.", n=event.seq)
        seq, counter = event.seq + 1, event.counter + len(event.dice)
    if len(archive.events) != archive.own.last:
        yield _.lazy("The log should have {n} entries, and has {found}.", n=archive.own.last, found=len(archive.events))
    if archive.head.closed_at and not (archive.events and archive.events[-1].action == "game.end"):
        yield _.lazy("The game is closed, but its log does not end with its closing.")
    if archive.head.dice_withheld and (archive.head.closed_at or not archive.head.partial):
        yield _.lazy("The dice are left out, but the file keeps no secret.")
    digest, origin = "", None
    for stretch, first, events in _split(archive):
        if origin and not (events and events[0].action == IMPORT and events[0].data == import_data(origin)):
            yield _.lazy("Entry {n} should record the import that changed the seed.", n=first)
        for event in events:
            digest = chained(digest, event)
        if digest != stretch.digest and not archive.head.dice_withheld:
            yield _.lazy(
                "The log up to entry {n} does not match its digest: an entry was changed, dropped, added or moved.",
                n=stretch.last,
            )
        origin = stretch


def _dice_faults(events: Iterable[Event], seed: bytes) -> Iterator[Text]:
    for event in events:
        dice = VerifiableDice(seed, event.counter, event.interaction_id)
        for position, (sides, face) in enumerate(event.dice, 1):
            if (real := dice.roll(sides)) != face:
                yield _.lazy(
                    "Entry {n}, die {position}: the file says {face}, but the seed gives {real}.",
                    n=event.seq,
                    position=position,
                    face=face,
                    real=real,
                )


def follows_from_dice(event: Event, previous: Event | None = None) -> bool:
    """Whether an entry's outcome does, where its game can tell. One that cannot be read does not."""
    replays = for_action(load_games().replays, event.action)
    try:
        return replays is None or replays(event, previous)
    except UNREADABLE:
        return False


def _outcome_faults(events: Sequence[Event]) -> Iterator[Text]:
    for event, previous in with_previous(events):
        if not follows_from_dice(event, previous):
            yield _.lazy("Entry {n}: its outcome does not follow from its dice.", n=event.seq)


@dataclass(frozen=True, slots=True)
class _Told:
    """What an entry says of the result, in the form of `Game.pinned_result`."""

    seq: int
    result: Any


def _announced(kind: str, event: Event) -> Json | None:
    result: GameResult | None = None
    if event.action in (CONCEDE, RESULT):
        ending = ending_in(event.data)
        result = GameResult(ending.winner, ending.points)
    elif kind in KINDS:
        result = KINDS[kind].result_told(event)
    return {"winner": result.winner, "points": result.points and list(result.points)} if result else None


def _last_told(archive: Archive) -> _Told | None:
    """The last word on the result that has not been undone. Entries from before results were pinned announce them."""
    told: list[_Told] = []
    pinning = False
    for event in archive.events:
        if event.action == UNDO:
            while told and told[-1].seq >= event.data["seq"]:
                told.pop()
        elif PINNED_RESULT in event.data:
            told.append(_Told(event.seq, event.data[PINNED_RESULT]))
            pinning = True
        elif not pinning and (result := _announced(archive.head.kind, event)):
            told.append(_Told(event.seq, result))
    return told[-1] if told else _Told(0, None) if pinning else None


def _game_in(archive: Archive) -> Game:
    head = archive.head
    game = Game(archive.own.game, 0, None, head.created_at, head.created_at, b"", head.kind)
    return game if head.kind == FREE else replace(game, state=KINDS[head.kind].decode(to_json(archive.state)))


def compare_result(archive: Archive) -> tuple[Text | None, bool]:
    """What is wrong with the result that the file's position gives, and whether its log could tell."""
    try:
        told = _last_told(archive)
        if archive.head.kind != FREE and archive.head.kind not in KINDS:
            return None, told is None or told.result is None
        game = _game_in(archive)
        result = game.pinned_result
    except (*UNREADABLE, AssertionError):
        return _.lazy("Its position or its log's result cannot be read."), True
    if told is None:
        # Only a result that the rules reached could go unannounced.
        if result and not (game.ending and game.ending.why in ("conceded", "recorded")):
            return None, False
        told = _Told(0, None)
    if result and isinstance(told.result, dict) and "users" not in told.result:
        result = {key: value for key, value in result.items() if key != "users"}
    if result == told.result:
        return None, True
    if told.result is None:
        return _.lazy("Its position has a result, but its log has none."), True
    return _.lazy("Its result is not the one that its log gives, in entry {n}.", n=told.seq), True


def check(
    archive: Archive, *, published_fingerprint: str = "", published_digest: str = "", seeds: Iterable[bytes] = ()
) -> Proof:
    """`seeds` are for stretches whose seed was revealed after this file was exported."""
    faults: list[Text] = []
    fingerprints = {stretch.fingerprint for stretch in archive.head.stretches}
    if published_fingerprint and published_fingerprint not in fingerprints:
        faults.append(_.lazy("The file's fingerprint is not the published one."))
    if published_digest not in ("", archive.own.digest):
        faults.append(_.lazy("The file's digest is not the published one."))
    given = {fingerprint(seed): seed for seed in seeds}
    if given.keys() - fingerprints:
        faults.append(_.lazy("A seed that you gave matches no fingerprint in the file."))
    if archive.head.closed_at and not archive.own.seed:
        faults.append(_.lazy("The game is closed, but its seed is missing."))
    if archive.own.seed and not archive.head.closed_at:
        faults.append(_.lazy("The seed is public, so the game was closed, but the log stops before its closing."))
    checked = []
    for stretch, first, events in _split(archive):
        seed = bytes.fromhex(stretch.seed) if stretch.seed else given.get(stretch.fingerprint)
        if seed and fingerprint(seed) != stretch.fingerprint:
            faults.append(_.lazy("The seed does not match the fingerprint {hash}.", hash=stretch.fingerprint))
        elif seed:
            faults += _dice_faults(events, seed)
        checked.append(Checked(stretch, first, sum(len(event.dice) for event in events), seed is not None))
    head, (wrong_result, result_checked) = archive.head, compare_result(archive)
    faults += [*(() if head.dice_withheld else _outcome_faults(archive.events)), *log_faults(archive)]
    faults += filter(None, [wrong_result])
    return Proof(faults, checked, bool(head.closed_at), result_checked, head.dice_withheld)
