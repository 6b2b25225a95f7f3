"""Checks an exported game's log and dice. It needs neither Discord nor the database."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from bot.i18n import Domain, Text
from bot.play.archive import Archive, Stretch
from bot.play.declarations import for_action, load_games
from bot.play.game import chained
from bot.rules.dice.source import VerifiableDice, fingerprint
from bot.store.history import with_previous
from bot.store.records import Event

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
        elif event.counter != counter:
            yield _.lazy("Entry {n} does not start at the next die: a roll is missing, added or moved.", n=event.seq)
        seq, counter = event.seq + 1, event.counter + len(event.dice)
    if len(archive.events) != archive.own.last:
        yield _.lazy("The log should have {n} entries, and has {found}.", n=archive.own.last, found=len(archive.events))
    if archive.head.closed_at and not (archive.events and archive.events[-1].action == "game.end"):
        yield _.lazy("The game is closed, but its log does not end with its closing.")
    digest, origin = "", None
    for stretch, first, events in _split(archive):
        if origin and not (events and events[0].action == IMPORT and events[0].data == import_data(origin)):
            yield _.lazy("Entry {n} should record the import that changed the seed.", n=first)
        for event in events:
            digest = chained(digest, event)
        if digest != stretch.digest:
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


def _outcome_faults(events: Sequence[Event]) -> Iterator[Text]:
    for event, previous in with_previous(events):
        if (replays := for_action(load_games().replays, event.action)) and not replays(event, previous):
            yield _.lazy("Entry {n}: its outcome does not follow from its dice.", n=event.seq)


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
    return Proof(
        [*faults, *_outcome_faults(archive.events), *log_faults(archive)], checked, bool(archive.head.closed_at)
    )
