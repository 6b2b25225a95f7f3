"""A server's own missions. It keeps each version, since rounds and buttons name the one that they were made for."""

import asyncio
import base64
import hashlib
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import datetime
from itertools import count
from weakref import WeakValueDictionary

from bot.errors import Refusal
from bot.games.missions.rules.catalogue import find_mission, is_taken
from bot.games.missions.rules.club.building import built
from bot.games.missions.rules.club.design import CLUB_MISSION, FIRST_NUMBER, ClubMission, Design, is_reference
from bot.games.missions.rules.mission import Mission
from bot.games.missions.rules.revisions import referenced
from bot.i18n import Domain
from bot.markup import quote
from bot.play.quotas import keep_for_server
from bot.store import Store
from bot.store.photos import SERVER_PICTURE

_ = Domain("club")

MAX_MISSIONS = 50

_CURRENT, _VERSION = "club-mission", "club-mission-version"
"""Kinds of document: the first by a mission's number, the second by its reference."""
_EDITING: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


def deleted() -> Refusal:
    return Refusal(_.lazy("This server no longer has that club mission. `/mission list` shows those that it has."))


async def missions_of(store: Store, guild_id: int | None) -> list[Mission]:
    stored = await store.documents.every(guild_id, _CURRENT) if guild_id else {}
    return sorted((built(CLUB_MISSION.validate_python(each)) for each in stored.values()), key=lambda each: each.number)


async def by_reference(store: Store, guild_id: int | None, reference: str) -> Mission:
    """Any mission by its `Mission.reference`."""
    if not is_reference(reference):
        return referenced(reference)
    if not (guild_id and (stored := await store.documents.get(guild_id, _VERSION, reference))):
        raise deleted()
    return built(CLUB_MISSION.validate_python(stored))


async def find(store: Store, guild_id: int | None, typed: str) -> Mission:
    """One of the pack's or of this server's, as someone typed it."""
    if is_reference(typed):
        return await by_reference(store, guild_id, typed)
    return find_mission(typed, await missions_of(store, guild_id))


@asynccontextmanager
async def editing(store: Store, guild_id: int) -> AsyncIterator[list[Mission]]:
    """The server's missions, which nobody else changes meanwhile."""
    async with _EDITING.setdefault(guild_id, asyncio.Lock()):
        yield await missions_of(store, guild_id)


def numbered(missions: Sequence[Mission], number: int) -> ClubMission:
    if club := next((each.club for each in missions if each.number == number), None):
        return club
    raise deleted()


def free_number(missions: Sequence[Mission]) -> int:
    if len(missions) >= MAX_MISSIONS:
        raise Refusal(
            _.lazy(
                "A server can have {most} missions of its own. Remove one with `/mission delete`.", most=MAX_MISSIONS
            )
        )
    return next(number for number in count(FIRST_NUMBER) if all(each.number != number for each in missions))


def with_picture(design: Design, picture: bytes | None) -> Design:
    return replace(design, picture=hashlib.sha256(picture).hexdigest() if picture else "")


async def save(
    store: Store, club: ClubMission, others: Sequence[Mission], picture: bytes | None, now: datetime
) -> Mission:
    """Inside `editing`. `picture` is needed only if it is new."""
    mission, guild_id = built(club), club.server
    if is_taken(club.design.name, [each for each in others if each.number != club.number]):
        raise Refusal(
            _.lazy("“{name}” already names another mission. Choose another name.", name=quote(club.design.name))
        )
    if picture:
        await keep_for_server(
            store, guild_id, SERVER_PICTURE, club.design.picture, base64.b64encode(picture).decode(), now
        )
    data = CLUB_MISSION.dump_python(club, mode="json")
    await keep_for_server(store, guild_id, _VERSION, club.reference, data, now)
    await keep_for_server(store, guild_id, _CURRENT, str(club.number), data, now)
    return mission


async def delete(store: Store, club: ClubMission) -> None:
    """Inside `editing`. It takes every version, and the pictures that no other mission has used."""
    guild_id, used = club.server, set()
    await store.documents.remove(guild_id, _CURRENT, str(club.number))
    for reference, stored in (await store.documents.every(guild_id, _VERSION)).items():
        if stored["number"] == club.number:
            await store.documents.remove(guild_id, _VERSION, reference)
        else:
            used.add(stored["design"]["picture"])
    for key in set(await store.documents.names(guild_id, SERVER_PICTURE)) - used:
        await store.documents.remove(guild_id, SERVER_PICTURE, key)
