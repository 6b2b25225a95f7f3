"""Erasing a user or a server, under each channel's lock so that no cached game writes erased data back."""

import asyncio
import json
import zlib
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from bot.markup import STAND_INS
from bot.play.actions import Play
from bot.play.changes import advance, reminder_key, stage, stage_closing
from bot.play.consent import opponents
from bot.play.game import Actor, Game, Step
from bot.play.kinds import FREE, KINDS
from bot.play.personal import scrubbed, strings_in
from bot.store import erasure
from bot.store.games import Change
from bot.store.records import Row, to_json

ERASE = "game.erase"


async def erase_user(play: Play, actor: Actor) -> None:
    """Erase the user from every game and table. If it is interrupted, it is safe to run again."""
    database = play.store.database
    games = await erasure.games_naming(database, actor.user_id)
    for row in games:
        there = replace(actor, channel_id=row["channel_id"], guild_id=row["guild_id"], seen=None)
        await play.channels.hold(there, partial(_erase_from, play, there, row["id"]))
    private = {row["channel_id"] for row in games if row["guild_id"] is None}
    private |= set() if actor.guild_id else {actor.channel_id}
    for channel_id in private:
        there = replace(actor, channel_id=channel_id, seen=None)
        await play.channels.hold(there, partial(_delete_if_blank, play))
    await erasure.delete_user_data(database, actor.user_id, private)
    play.store.preferences.forget()
    await erasure.flush(database)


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
    if all(each == user_id or each in STAND_INS for each in everyone):
        await _delete(play, game.channel_id, [game.id])
        return
    stand_in = erasure.free_stand_in(everyone)
    rows = await erasure.event_rows(database, game.id, game.seq, user_id if game.kind == FREE else None)
    state, rewritten = await asyncio.to_thread(_without, game, rows, user_id, stand_in)
    await erasure.rewrite_events(database, game.id, rewritten)
    if game.closed_at:
        change = Change()
        stage(change, game, replace(game, state=state, version=game.version + 1))
        await play.store.games.commit(change)
    else:
        await _store_open_game(play, game, state, replace(actor, user_id=stand_in, name=""))


async def _store_open_game(play: Play, game: Game, state: Any, nobody: Actor) -> None:
    """Store an open game's cleaned state and log the erasure, which also makes other processes reload the game."""
    change = Change()
    step = Step(ERASE, None, state=None if state == game.state else state, undoable=False)
    after, event = advance(game, nobody, step)
    change.events.append(event.row(game.id, None))
    after = replace(after, undo_seq=game.undo_seq)
    if after.players and not opponents(after, nobody.user_id):
        # Nobody is left who could play it or end it.
        stage_closing(change, after, nobody, None)
        play.channels.forget(game.channel_id)
        await play.store.games.commit(change)
    else:
        await play.channels.save(change, stage(change, game, after))


def _without(game: Game, rows: Sequence[Row], user_id: int, stand_in: int) -> tuple[Any, list[dict[str, Any]]]:
    """The state without the user, and the events that differ without them."""
    words: set[str] = set()

    def cleaned(encoded: str) -> str:
        kind = KINDS[game.kind]
        clean = kind.encode(kind.without(kind.decode(encoded), user_id, stand_in))
        if clean != encoded:
            words.update(strings_in(json.loads(encoded)) - strings_in(json.loads(clean)))
        return clean

    encoded = game.encoded_state()
    state = KINDS[game.kind].decode(cleaned(encoded)) if encoded else None
    befores = [
        row["before"] and zlib.compress(cleaned(zlib.decompress(row["before"]).decode()).encode(), 1) for row in rows
    ]
    changed = []
    for row, before in zip(rows, befores, strict=True):
        theirs = row["user_id"] == user_id
        columns = {
            "user_id": stand_in if theirs else row["user_id"],
            "user_name": "" if theirs else row["user_name"],
            "once": None if str(user_id) in (row["once"] or "") else row["once"],
            "data": to_json(scrubbed(json.loads(row["data"]), user_id, stand_in, words, theirs=theirs)),
            "before": before,
        }
        if any(row[name] != value for name, value in columns.items()):
            changed.append({"number": row["seq"], **columns})
    return state, changed


async def erase_server(play: Play, system: Actor) -> None:
    """Delete the games, settings and timers of the server `system.guild_id`."""
    assert system.guild_id is not None
    database = play.store.database
    games = await play.store.games.ids_by_channel(system.guild_id)

    async def delete_all(game: Game) -> None:
        await _delete(play, game.channel_id, [game.id, *games[game.channel_id]])

    for channel_id in games:
        await play.channels.hold(replace(system, channel_id=channel_id), delete_all)
    await erasure.delete_server_settings(database, system.guild_id)
    play.store.preferences.forget()
    await erasure.flush(database)
