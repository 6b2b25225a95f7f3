"""A stored game to an archive, and an archive to a new game."""

import asyncio
import json
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import islice, takewhile
from typing import Any

from bot.errors import Refusal
from bot.i18n import Domain, Listed, Text
from bot.markup import mention
from bot.play import quotas
from bot.play.actions import Play, require_replaceable
from bot.play.archive import MAX_EVENTS, Archive, Head, Stretch, damaged, too_new
from bot.play.changes import advance, stage, stage_closing
from bot.play.consent import opponents
from bot.play.game import Actor, Done, Game, Step
from bot.play.kinds import FREE, KINDS, Kind
from bot.play.proof import IMPORT, compare_result, import_data, log_faults
from bot.play.seating import standing
from bot.store import Store, erasure, history, photos
from bot.store.games import Change, Rows
from bot.store.history import EventView, PackedLog
from bot.store.records import Event, Photo, to_json

_ = Domain("record")

MAX_IMPORTS = 99
MAX_STATE = 2**20
UNDO_ROOM = 6 * 2**20
"""For the compressed snapshots in an export. Those past it, the oldest, are left out."""
_MAX_UNPACKED_STATES = 256 * 2**20
_MAX_PACKED_STATES = 24 * 2**20
"""Well over `UNDO_ROOM`, since a snapshot grows by the fields that are newer than its file."""
_ROW_OVERHEAD = 200


def not_stored() -> Refusal:
    return Refusal(_.lazy("That game is not stored for this channel. `/game status` shows the one that is."))


def require_reader(game: Game, actor: Actor) -> None:
    others = opponents(game, actor.user_id)
    if others and actor.user_id not in game.players and not standing(game.seats, actor).referee:
        raise Refusal(
            _.lazy(
                "This game belongs to {players}. Only its players or an organiser can export or import it.",
                players=Listed(map(mention, others)),
            )
        )


def _undo_chain(head: int, events: Sequence[Event]) -> Iterator[int]:
    """The events that undo can still reach, the latest first."""
    while head:
        if not 0 < head <= len(events) or (previous := events[head - 1].undo_prev) is None or previous >= head:
            raise damaged("undo_prev")
        yield head
        head = previous


async def _stretches(store: Store, game: Game) -> tuple[Stretch, ...]:
    """The game's stretches, with each seed that is public: a game that it was imported from may have closed since."""
    earlier = [Stretch.model_validate(each) for each in game.earlier]
    rows = await store.games.closed_among([each.game for each in earlier])
    closed = [*map(Game.from_row, rows), *([game] if game.closed_at else [])]
    public = {each.fingerprint: each.seed.hex() for each in closed}
    own = Stretch(game=game.id, last=game.seq, fingerprint=game.fingerprint, digest=game.digest, seed=None)
    return tuple(
        each.model_copy(update={"seed": each.seed or public.get(each.fingerprint)}) for each in (*earlier, own)
    )


async def collect(store: Store, game: Game, viewer: int | None = None) -> tuple[Archive, bool]:
    """A game's archive as the `viewer` may see it, or all of it, and whether it holds the whole undo history."""
    if game.seq > MAX_EVENTS:
        raise Refusal(
            _.lazy(
                "This log has more than {most} entries, too many for one file. `/game log` still reads it all. "
                "Use `/game end` now and then to keep logs shorter.",
                most=MAX_EVENTS,
            )
        )
    events = await history.events_between(store.database, game.id, 1, game.seq)
    if len(events) != game.seq:
        raise not_stored()
    chain = await asyncio.to_thread(list, _undo_chain(game.undo_seq, events))
    pictures = await photos.of_game(store.database, game.id)
    room = UNDO_ROOM - sum(len(each.data) for each in pictures)
    snapshots, whole = await history.snapshots(store.database, game.id, chain, room)
    seen = game
    if viewer is not None and game.kind != FREE and KINDS[game.kind].filters_by_viewer:
        seen, visible = game.seen_by(viewer), await asyncio.to_thread(_since_last_secret, game, snapshots, viewer)
        snapshots, whole = visible, whole and len(visible) == len(snapshots)
    events, stretches = _with_snapshots(events, snapshots, whole), await _stretches(store, game)
    partial = seen.state != game.state
    if withheld := partial and KINDS[game.kind].secret_dice:
        events = _without_dice(events)
        stretches = tuple(each.model_copy(update={"digest": "", "seed": None}) for each in stretches)
    head = Head(
        kind=game.kind,
        created_at=game.created_at,
        closed_at=game.closed_at,
        undo_seq=game.undo_seq if whole or snapshots else 0,
        stretches=stretches,
        partial=partial,
        dice_withheld=withheld,
    )
    return Archive(head, json.loads(seen.encoded_state() or "null"), events, pictures), whole


def _without_dice(events: Sequence[Event]) -> Sequence[Event]:
    return EventView(lambda position: replace(events[position], dice=()), range(len(events)))


def _since_last_secret(game: Game, snapshots: Mapping[int, bytes], viewer: int) -> dict[int, bytes]:
    """The snapshots later than the last one that holds something which the viewer may not see."""

    def is_open(seq: int) -> bool:
        then = replace(game, state=KINDS[game.kind].decode(zlib.decompress(snapshots[seq])))
        return bool(then.seen_by(viewer).state == then.state)

    return {seq: snapshots[seq] for seq in takewhile(is_open, sorted(snapshots, reverse=True))}


def _with_snapshots(events: Sequence[Event], snapshots: Mapping[int, bytes], whole: bool) -> Sequence[Event]:
    oldest = 0 if whole else min(snapshots, default=0)

    def completed(position: int) -> Event:
        if (event := events[position]).seq not in snapshots:
            return event
        return replace(event, before=snapshots[event.seq], undo_prev=0 if event.seq == oldest else event.undo_prev)

    return EventView(completed, range(len(events)))


@dataclass(frozen=True, slots=True)
class Restored:
    """A checked archive as a game that is not stored yet."""

    game: Game
    origin: Stretch
    events: Sequence[Event]
    size: int
    """About what it will take up in the database, in bytes."""
    photos: Sequence[Photo] = ()


def _edited(fault: Text) -> Refusal:
    return Refusal(_.lazy("That file is damaged or was edited. {fault}", fault=fault))


def restore(
    archive: Archive, actor: Actor, show: Callable[[Game], object], tell: Callable[[Event], object]
) -> Restored:
    """Check all of an archive. `show` and `tell` raise if they cannot present a state or an event. Call in a thread."""
    head, events = archive.head, archive.events
    if head.kind != FREE and head.kind not in KINDS:
        raise too_new()
    if head.partial:
        raise Refusal(
            _.lazy(
                "That file leaves out a secret, so it cannot be imported. For a solo battle, use the player's own "
                "`/game export`. For any other game, export it again once its secrets have been revealed."
            )
        )
    if len(head.stretches) > MAX_IMPORTS:
        raise Refusal(_.lazy("That game has been imported {most} times, which is the limit.", most=MAX_IMPORTS))
    if not events:
        raise damaged("events")
    if fault := next(log_faults(archive), None):
        raise _edited(fault)
    game = replace(
        Game.fresh(actor),
        kind=head.kind,
        seq=len(events),
        counter=events[-1].counter + len(events[-1].dice),
        digest=archive.own.digest,
        earlier=tuple(each.model_dump() for each in _marked_loose(head)),
        undo_seq=head.undo_seq,
    )
    if head.kind != FREE:
        game = _in_state(game, to_json(archive.state).encode(), show, "state")
    if fault := compare_result(archive)[0]:
        raise _edited(fault)
    require_reader(game, actor)
    log, size = PackedLog(), len((game.encoded_state() or "").encode())
    for event in _checked_events(game, events, show, tell):
        log.append(event)
        size += _size_of(event.row(game.id, None))
    return Restored(
        game, archive.own, log.events, size + sum(len(each.data) for each in archive.photos), archive.photos
    )


def _marked_loose(head: Head) -> list[Stretch]:
    """The file has no say on its own stretch, or it could pass its game off as one that was started here."""
    *earlier, own = head.stretches
    loose = head.kind == FREE
    return [
        *(each.model_copy(update={"loose": each.loose or loose}) for each in earlier),
        own.model_copy(update={"loose": loose}),
    ]


def _in_state(game: Game, encoded: bytes, show: Callable[[Game], object], where: str) -> Game:
    try:
        if len(encoded) > MAX_STATE:
            raise ValueError("too large")
        game = replace(game, state=KINDS[game.kind].decode(encoded))
        if not (set(game.awaited) <= set(game.players) and all(0 < user < 2**63 for user in game.players)):
            raise ValueError("not users")
        show(game)
    except Exception as error:  # Any failure here would recur whenever the imported game was shown.
        raise damaged(where) from error
    KINDS[game.kind].check_import(game.state)
    return game


def _checked_events(
    game: Game, events: Sequence[Event], show: Callable[[Game], object], tell: Callable[[Event], object]
) -> Iterator[Event]:
    reachable, room, packed_room = set(_undo_chain(game.undo_seq, events)), _MAX_UNPACKED_STATES, _MAX_PACKED_STATES
    for position, event in enumerate(events):
        try:
            tell(event)
        except Exception as error:
            raise damaged(f"events.{position}.data") from error
        before: Any = None
        if event.before and event.seq in reachable:
            where = f"events.{position}.before"
            try:
                encoded = zlib.decompressobj().decompress(event.before, MAX_STATE + 1)
            except zlib.error:
                raise damaged(where) from None
            if (room := room - len(encoded)) < 0:
                raise damaged(where)
            # Encoded anew, so that nothing is stored that the state's own fields do not hold.
            before = zlib.compress((_in_state(game, encoded, show, where).encoded_state() or "").encode(), 1)
            if (packed_room := packed_room - len(before)) < 0:
                raise damaged(where)
        yield replace(event, before=before, revealing=event.revealing or bool(event.dice))


class Fidelity(Enum):
    """How a file's position and undo history compare with the original game's at the same entry."""

    SAME = auto()
    EDITED = auto()
    UNSURE = auto()
    """The original no longer holds that position, or part of it is secret from the importer."""
    NO_ORIGINAL = auto()


@dataclass(frozen=True, slots=True)
class Drift:
    """How a file differs from the game that it was exported from."""

    fidelity: Fidelity
    missing: int = 0
    """Entries that came after the export."""
    players: tuple[int, ...] = ()
    """The original's."""


async def _drift(store: Store, restored: Restored, user_id: int) -> Drift:
    origin, game = restored.origin, restored.game
    row = await store.games.by_id(origin.game)
    if row is None or (source := Game.from_row(row)).fingerprint != origin.fingerprint:
        return Drift(Fidelity.NO_ORIGINAL)
    drift = Drift(Fidelity.SAME, max(source.seq - bool(source.closed_at) - origin.last, 0), source.players)
    if game.kind == FREE:
        return drift
    if game.kind != source.kind:
        return replace(drift, fidelity=Fidelity.EDITED)
    then, exact = await history.state_after(store.database, source.id, origin.last)
    undoable = await asyncio.to_thread(list, _undo_chain(game.undo_seq, restored.events))
    snapshots, whole = await history.snapshots(store.database, source.id, undoable, UNDO_ROOM)
    kind = KINDS[game.kind]

    def unpacked(snapshot: bytes) -> Any:
        return kind.decode(zlib.decompress(snapshot))

    def compared() -> Iterator[Fidelity]:
        position = _compare(kind, unpacked(then) if then else source.state, game.state, user_id)
        yield position if exact or position is Fidelity.SAME else Fidelity.UNSURE
        for seq in undoable:
            if (stored := snapshots.get(seq)) and (given := restored.events[seq - 1].before):
                yield _compare(kind, unpacked(stored), unpacked(given), user_id)
            elif stored or restored.events[seq - 1].before:
                yield Fidelity.EDITED if stored or whole else Fidelity.UNSURE

    found = await asyncio.to_thread(set, compared())
    return replace(
        drift, fidelity=next((each for each in (Fidelity.EDITED, Fidelity.UNSURE) if each in found), Fidelity.SAME)
    )


def _compare(kind: Kind[Any], stored: Any, given: Any, user_id: int) -> Fidelity:
    """Only by what this user may see, or the warning would tell them whether they had guessed a secret."""
    if (seen := kind.seen_by(stored, user_id)) != stored:
        return Fidelity.UNSURE if seen == kind.seen_by(given, user_id) else Fidelity.EDITED
    return Fidelity.SAME if stored == given else Fidelity.EDITED


def _size_of(row: Mapping[str, Any]) -> int:
    return _ROW_OVERHEAD + len(row["data"].encode()) + len(row["dice"]) + len(row["before"] or b"")


def _next_piece(rows: Iterator[dict[str, Any]]) -> Rows:
    piece, size = [], 0
    for row in islice(rows, history.PIECE):
        piece.append(row)
        if (size := size + _size_of(row)) >= history.PIECE_BYTES:
            break
    return piece


async def _store_log(store: Store, restored: Restored, user_id: int) -> Game:
    """Store the log in pieces, so that other channels can write in between. Its game is neither open nor closed yet."""
    blank = replace(restored.game, kind=FREE, state=None, stored=True)
    imported = {"game_id": blank.id, "user_id": user_id, "entries": blank.seq, "size": restored.size}
    pictures = [each.row(blank.id) for each in restored.photos]
    await store.games.commit(Change(created=[{**blank.row(), "open_in": None}], imported=[imported], photos=pictures))
    rows = (event.row(blank.id, None) for event in restored.events)
    while piece := await asyncio.to_thread(_next_piece, rows):
        await store.games.commit(Change(events=piece))
    return blank


async def require_no_league(store: Store, channel_id: int) -> None:
    if (league := await store.leagues.of_thread(channel_id)) and league["open_in"]:
        raise Refusal(
            _.lazy(
                "This is a league's table, so no file can take the place of its game. "
                "Import it in another channel or thread, where it will not count for the league."
            )
        )


async def install(play: Play, actor: Actor, restored: Restored, *, over: bool) -> Done[Drift]:
    """Make it the channel's game, in place of what is there. A running game raises `Unfinished` unless `over`."""

    async def work(current: Game) -> Done[Drift]:
        await require_replaceable(play.store, current, actor, over=over)
        await erasure.delete_incomplete_games(play.store.database, actor.channel_id)
        drift = await _drift(play.store, restored, actor.user_id)
        blank = await _store_log(play.store, restored, actor.user_id)
        change, closed = Change(), None
        if current.stored:
            closed, _event = stage_closing(change, current, actor, None)
        step = Step(IMPORT, None, import_data(restored.origin), undoable=False)
        game, event = advance(restored.game, actor, step)
        game = stage(change, blank, replace(game, version=blank.version + 1))
        change.events.append(event.row(game.id, str(actor.interaction_id)))
        await play.channels.save(change, game)
        return Done(game, event, drift, closed if current.seq else None)

    async with quotas.room(play.store, actor.user_id, actor.guild_id, restored.size):
        return await play.channels.hold(actor, work)
