"""The squad lists that a user keeps between games. They are stored as rows of cells, in English."""

from collections.abc import Iterable

from bot.errors import Refusal
from bot.games.skirmish.play.list_steps import Cells, Enlistment
from bot.games.skirmish.rules.squads.finding import key_of
from bot.games.skirmish.rules.squads.lists import ListedUnit, Typed, cells_of, read_listed_unit
from bot.games.skirmish.rules.squads.state import Squad
from bot.i18n import Domain, speaking
from bot.markup import plain, quote
from bot.matching import Names
from bot.play import quotas
from bot.play.game import Actor
from bot.store import Store

_ = Domain("lists")

SAVED = "squad"
"""The kind of document that holds a saved list."""
MAX_SAVED = 25


def to_rows(entries: Iterable[ListedUnit]) -> list[Cells]:
    with speaking("en"):
        return [{**cells_of(entry.unit), "count": entry.copies} for entry in entries]


def from_rows(rows: Iterable[Cells]) -> list[ListedUnit]:
    return [read_listed_unit(Typed(cells)) for cells in rows]


async def names(store: Store, user_id: int) -> list[str]:
    return await store.documents.names(user_id, SAVED)


async def save(store: Store, actor: Actor, name: str, squad: Squad) -> str | None:
    """Returns the name of the earlier list that it replaces, if any, whose spelling is kept."""
    user_id = actor.user_id
    document = {"units": to_rows(map(ListedUnit, squad.units)), "break_point": squad.agreed_break_point}
    replaced = _spelt_like(name, await names(store, user_id)) or name
    async with quotas.room(store, user_id, None, await quotas.growth(store, user_id, SAVED, replaced, document)):
        saved = await names(store, user_id)
        earlier = _spelt_like(name, saved)
        if not earlier and len(saved) >= MAX_SAVED:
            raise Refusal(
                _.lazy("You already have {limit} saved lists. Delete one with `/squad remove`.", limit=MAX_SAVED)
            )
        await store.documents.put(user_id, SAVED, earlier or name, document, actor.at)
    return earlier


async def load(store: Store, user_id: int, typed: str, *, other: bool) -> Enlistment:
    name = await _find(store, user_id, typed)
    document = await store.documents.get(user_id, SAVED, name)
    return Enlistment(from_rows(document["units"]), other, name=name, break_point=document.get("break_point"))


async def delete(store: Store, user_id: int, typed: str) -> str:
    """Returns the list's name as it was saved."""
    name = await _find(store, user_id, typed)
    await store.documents.remove(user_id, SAVED, name)
    return name


def _spelt_like(typed: str, saved: Iterable[str]) -> str | None:
    return next((name for name in saved if key_of(name) == key_of(typed)), None)


async def _find(store: Store, user_id: int, typed: str) -> str:
    if not (saved := await names(store, user_id)):
        raise Refusal(_.lazy("You have no saved lists. Save one with `/squad save`."))
    if found := _spelt_like(typed, saved):
        return found
    raise Names({name: [name] for name in saved}).unknown(
        typed,
        lambda nearest: _.lazy(
            "You have no list called “{typed}”. Did you mean {nearest}?", typed=quote(typed), nearest=plain(nearest)
        ),
    )
