"""Erasing a user or a server, under each channel's lock so that no cached game writes erased data back."""

import asyncio
import json
import zlib
from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from cachetools import LRUCache

from bot.markup import STAND_INS
from bot.play.actions import Play
from bot.play.changes import advance, reminder_key, stage, stage_closing
from bot.play.consent import opponents
from bot.play.declarations import load_games
from bot.play.game import TEXT_KEYS, USER_ENDINGS, Actor, Game, Step
from bot.play.kinds import FREE, KINDS
from bot.store import erasure, history, imports
from bot.store.database import Database
from bot.store.games import Change
from bot.store.records import Row, Timer, to_json

ERASE = "game.erase"
ERASURE = "erasure"
"""The kind of an unfinished erasure's timer, and of its document for each game that it has begun."""
RETRY = timedelta(minutes=10)


async def erase_user(play: Play, actor: Actor) -> None:
    """Erase the user from every game and table. If it is interrupted, its timer finishes it."""
    user_id, asked = actor.user_id, {"interaction": actor.interaction_id}
    timer = Timer(f"{ERASURE}:{user_id}", ERASURE, actor.at + RETRY, actor.guild_id, actor.channel_id, user_id, asked)
    async with play.store.usage.lock(user_id):
        await play.store.timers.set(timer)
        await _erase(play, actor)


async def resume_erasure(play: Play, timer: Timer, now: datetime) -> None:
    assert timer.user_id and timer.channel_id
    async with play.store.usage.lock(timer.user_id):
        if await play.store.timers.get(timer.key):  # Or else it was only slow, and has ended meanwhile.
            await _erase(
                play, Actor(timer.user_id, "", timer.channel_id, timer.guild_id, timer.data["interaction"], now)
            )


async def _erase(play: Play, actor: Actor) -> None:
    """The user's documents and timers go last and together, and with them the record of this erasure."""
    database, documents = play.store.database, play.store.documents
    games = {
        row["id"]: (row["channel_id"], row["guild_id"]) for row in await erasure.games_naming(database, actor.user_id)
    }
    for game_id in await documents.names(actor.user_id, ERASURE):
        begun = await documents.get(actor.user_id, ERASURE, game_id)
        games[game_id] = begun["channel"], begun["guild"]
    for game_id, (channel_id, guild_id) in games.items():
        there = replace(actor, channel_id=channel_id, guild_id=guild_id, seen=None)
        await play.channels.hold(there, partial(_erase_from, play, there, game_id))
    private = {channel_id for channel_id, guild_id in games.values() if guild_id is None}
    private |= set() if actor.guild_id else {actor.channel_id}
    for channel_id in private:
        there = replace(actor, channel_id=channel_id, seen=None)
        await play.channels.hold(there, partial(_delete_if_blank, play))
    for keeper in load_games().keepers.values():
        await keeper.erase_user(play.store, actor.user_id, actor.at)
    await erasure.delete_user_data(database, actor.user_id, private)
    play.store.preferences.forget()
    await erasure.flush(database)


async def _stand_in(play: Play, actor: Actor, game: Game, taken: set[int]) -> int:
    """Chosen once and stored, since a half-rewritten log shows it as taken, and may no longer name the user."""
    mine = actor.user_id, ERASURE, game.id
    if (begun := await play.store.documents.get(*mine)) is None:
        begun = {"channel": game.channel_id, "guild": game.guild_id, "stand_in": erasure.free_stand_in(taken)}
        await play.store.documents.put(*mine, begun, actor.at)
    return int(begun["stand_in"])


async def _own_private_import(play: Play, game: Game, user_id: int) -> bool:
    """Whether they imported it outside any server and nobody else has played in it. Kept, it would count for nobody."""
    database = play.store.database
    for row in () if game.guild_id else await imports.by_user(database, user_id):
        if row["game_id"] == game.id:
            return await imports.authors_since(database, game.id, row["entries"]) <= {user_id}
    return False


async def _is_logged(play: Play, game: Game, stand_in: int) -> bool:
    """Whether the erasure's own entry is there, which is the last thing done to an open game."""
    last = await play.store.games.event(game.id, await history.last_by(play.store.database, game.id, stand_in))
    return last is not None and last.action == ERASE


async def _delete(play: Play, channel_id: int, game_ids: Sequence[str]) -> None:
    play.channels.forget(channel_id)
    await erasure.delete_games(play.store.database, game_ids, [*map(reminder_key, game_ids)])


async def _delete_if_blank(play: Play, game: Game) -> None:
    if game.stored and not game.seq:
        await _delete(play, game.channel_id, [game.id])


async def _erase_from(play: Play, actor: Actor, game_id: str, _open: Game) -> None:
    database, user_id = play.store.database, actor.user_id
    await erasure.delete_incomplete_games(database, actor.channel_id)
    if (game := await play.find(actor.channel_id, game_id)) is None:
        return
    everyone = await erasure.authors(database, game.id) | set(game.players)
    stand_in = await _stand_in(play, actor, game, everyone)
    if all(each == user_id or each in STAND_INS for each in everyone) or await _own_private_import(play, game, user_id):
        await _delete(play, game.channel_id, [game.id])
        return
    state = await _scrub_log(database, game, user_id, stand_in)
    if game.closed_at:
        change = Change()
        stage(change, game, replace(game, state=state, version=game.version + 1))
        await play.store.games.commit(change)
    elif state != game.state or not await _is_logged(play, game, stand_in):
        await _store_open_game(play, game, state, replace(actor, user_id=stand_in, name=""))


async def _store_open_game(play: Play, game: Game, state: Any, nobody: Actor) -> None:
    """Store an open game's cleaned state and log the erasure, which also makes other processes reload the game."""
    change = Change()
    step = Step(ERASE, None, state=None if state == game.state else state, undoable=False)
    after, event = advance(game, nobody, step)
    change.events.append(event.row(game.id, None))
    after = replace(after, undo_seq=game.undo_seq, request=None, claim=None)
    if after.players and not opponents(after, nobody.user_id):
        # Nobody is left who could play it or end it.
        stage_closing(change, after, nobody, None)
        play.channels.forget(game.channel_id)
        await play.store.games.commit(change)
    else:
        await play.channels.save(change, stage(change, game, after))


async def erase_server(play: Play, system: Actor) -> None:
    """Delete the games, settings, timers and posts of the server `system.guild_id`."""
    assert system.guild_id is not None
    database = play.store.database
    games = await play.store.games.ids_by_channel(system.guild_id)

    async def delete_all(game: Game) -> None:
        await _delete(play, game.channel_id, [game.id, *games[game.channel_id]])

    for channel_id in games:
        await play.channels.hold(replace(system, channel_id=channel_id), delete_all)
    for keeper in load_games().keepers.values():
        await keeper.erase_server(play.store, system.guild_id)
    await erasure.delete_server_settings(database, system.guild_id)
    play.store.preferences.forget()
    await erasure.flush(database)


class _Scrubber:
    def __init__(self, game: Game, user_id: int, stand_in: int) -> None:
        self._game, self._user_id, self._stand_in = game, user_id, stand_in
        self._words: set[str] = set()
        """What was theirs in the states seen so far, such as the names of their models."""
        self._snapshots: LRUCache[int, bytes] = LRUCache(history.PIECE_BYTES, len)
        """Cleaned, by their event's number. Each is read first for its words, and later to be rewritten."""

    def _cleaned(self, encoded: str) -> str:
        kind = KINDS[self._game.kind]
        clean = kind.encode(kind.without(kind.decode(encoded), self._user_id, self._stand_in))
        if clean != encoded:
            self._words.update(_strings_in(encoded) - _strings_in(clean))
        return clean

    def state(self) -> Any:
        encoded = self._game.encoded_state()
        return KINDS[self._game.kind].decode(self._cleaned(encoded)) if encoded else None

    def snapshot(self, row: Row) -> dict[str, Any]:
        if (clean := self._snapshots.get(row["seq"])) is None:
            clean = zlib.compress(self._cleaned(zlib.decompress(row["before"]).decode()).encode(), 1)
            if len(clean) <= self._snapshots.maxsize:
                self._snapshots[row["seq"]] = clean
        return {"before": clean}

    def entry(self, row: Row) -> dict[str, Any]:
        user_id, stand_in = self._user_id, self._stand_in
        theirs = row["user_id"] == user_id
        return {
            "user_id": stand_in if theirs else row["user_id"],
            "user_name": "" if theirs else row["user_name"],
            "once": None if str(user_id) in (row["once"] or "") else row["once"],
            "data": to_json(_scrubbed(json.loads(row["data"]), user_id, stand_in, self._words, theirs=theirs)),
        }


def _changes(rows: Sequence[Row], clean: Callable[[Row], dict[str, Any]]) -> list[dict[str, Any]]:
    return [
        {"number": row["seq"], **columns}
        for row, columns in zip(rows, map(clean, rows), strict=True)
        if any(row[name] != value for name, value in columns.items())
    ]


async def _scrub_log(database: Database, game: Game, user_id: int, stand_in: int) -> Any:
    """Rewrite the log without the user, and return the state without them, for the caller to store.

    Only the snapshots and the state tell which words were theirs. So those are read first and changed last, and a run
    that was cut short can be repeated.
    """
    scrubber = _Scrubber(game, user_id, stand_in)
    state = await asyncio.to_thread(scrubber.state)
    async for rows in erasure.snapshot_pieces(database, game.id):
        await asyncio.to_thread(_changes, rows, scrubber.snapshot)
    async for rows in erasure.entry_pieces(database, game.id, user_id if game.kind == FREE else None):
        await erasure.rewrite_events(database, game.id, await asyncio.to_thread(_changes, rows, scrubber.entry))
    async for rows in erasure.snapshot_pieces(database, game.id):
        await erasure.rewrite_events(database, game.id, await asyncio.to_thread(_changes, rows, scrubber.snapshot))
    return state


def _scrubbed(value: Any, user_id: int, stand_in: int, words: Container[str], *, theirs: bool) -> Any:
    """Stored data without a user's id and text.

    All text goes from what is `theirs`: their own event, or an object whose `user` they are. Elsewhere only the `words`
    known to be theirs go, such as the names of their models in an opponent's roll.
    """
    if isinstance(value, list):
        return [_scrubbed(item, user_id, stand_in, words, theirs=theirs) for item in value]
    if not isinstance(value, dict):
        return value
    theirs = theirs or value.get("user") == user_id
    clean = {}
    for key, item in value.items():
        if key in TEXT_KEYS:
            clean[key] = _blanked(item, None if theirs else words)
        elif key.endswith(USER_ENDINGS):
            clean[key] = _replaced(item, user_id, stand_in)
        else:
            clean[key] = _scrubbed(item, user_id, stand_in, words, theirs=theirs)
    return clean


def _blanked(value: Any, only: Container[str] | None) -> Any:
    if isinstance(value, list):
        return [_blanked(item, only) for item in value]
    if isinstance(value, dict):
        return {key: _blanked(item, only) for key, item in value.items()}
    return "" if isinstance(value, str) and (only is None or value in only) else value


def _replaced(value: Any, user_id: int, stand_in: int) -> Any:
    if isinstance(value, list):
        return [_replaced(item, user_id, stand_in) for item in value]
    return stand_in if value in (user_id, str(user_id)) else value


def _strings_in(encoded: str) -> set[str]:
    """Of a JSON text, without its keys."""
    values = [json.loads(encoded)]
    for value in values:
        if type(value) is dict:
            values += value.values()
        elif type(value) is list:
            values += value
    return {value for value in values if type(value) is str}
