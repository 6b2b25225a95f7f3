"""What takes up a user's and a server's room, and deleting the imports that nobody needs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.errors import Refusal
from bot.i18n import Domain
from bot.play.actions import Play
from bot.play.game import Actor, Game
from bot.store import Store, erasure, imports
from bot.store.records import Row
from bot.store.usage import Quotas, Use

_ = Domain("record")


@dataclass(frozen=True, slots=True)
class Holdings:
    """One user's or one server's."""

    used: Counter[Use]
    closed_imports: int
    channels: Sequence[int]
    """Those whose open game takes up room."""


@dataclass(frozen=True, slots=True)
class Storage:
    quotas: Quotas
    mine: Holdings
    server: Holdings | None
    """Only for an organiser."""


@dataclass(frozen=True, slots=True)
class Cleared:
    deleted: int
    kept: int
    freed: int
    """In bytes."""


def _holdings(used: Counter[Use], imported: Sequence[Row], sealed_in: Sequence[int] = ()) -> Holdings:
    running = [row["open_in"] for row in imported if row["open_in"]]
    return Holdings(used, len(imported) - len(running), list(dict.fromkeys([*running, *sealed_in])))


async def survey(store: Store, actor: Actor) -> Storage:
    usage, user_id, server = store.usage, actor.user_id, None
    imported, sealed_in = await imports.by_user(store.database, user_id), await usage.channels_with_secrets(user_id)
    if actor.guild_id and actor.organiser:
        server = _holdings(
            await usage.of_server(actor.guild_id),
            await imports.in_server(store.database, actor.guild_id),
            await usage.channels_with_secrets(actor.guild_id, server=True),
        )
    return Storage(usage.quotas, _holdings(await usage.of_user(user_id), imported, sealed_in), server)


async def _delete_unless_shared(play: Play, row: Row, _open: Game) -> bool:
    """Delete a closed import in which nobody but its importer has played since."""
    database = play.store.database
    stored = await play.store.games.by_id(row["game_id"])
    if stored is None or stored["open_in"]:
        return False
    if await imports.authors_since(database, row["game_id"], row["entries"]) - {row["user_id"]}:
        return False
    await erasure.delete_games(database, [row["game_id"]])
    return True


async def delete_imports(play: Play, actor: Actor, *, server: bool) -> Cleared:
    """Delete the user's closed imports, or the server's. One that others have played on is their record, and stays.

    It then stops counting for the user who asked, who has no other way to be rid of it.
    """
    database = play.store.database
    if not server:
        rows = await imports.by_user(database, actor.user_id)
    elif actor.guild_id and actor.organiser:
        rows = await imports.in_server(database, actor.guild_id)
    else:
        raise Refusal(_.lazy("Only an organiser can delete this server's imports."))
    deleted = kept = freed = 0
    for row in (row for row in rows if not row["open_in"]):
        there = replace(actor, channel_id=row["channel_id"], guild_id=row["guild_id"], seen=None)
        if await play.channels.hold(there, partial(_delete_unless_shared, play, row)):
            deleted, freed = deleted + 1, freed + row["size"]
            continue
        kept += 1
        if not server and row["guild_id"]:
            await imports.leave_to_server(database, row["game_id"])
            freed += row["size"]
    return Cleared(deleted, kept, freed)
