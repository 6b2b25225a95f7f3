"""What a `terrain` option names, and the layouts that a user has saved."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from pydantic import TypeAdapter

from bot.errors import Refusal
from bot.i18n import Domain, Text
from bot.markup import quote
from bot.matching import Names, could_be, fold
from bot.play import quotas
from bot.play.game import Actor, Game
from bot.rules.dice.source import Dice
from bot.store import Store
from bot.store.records import Json
from bot.tabletop.play.kind import FREE_TABLE_KEY, MappedKind
from bot.tabletop.play.map_user import shown_table
from bot.tabletop.play.moves import read_name
from bot.tabletop.rules.layouts import LAYOUTS, fitted, random_layout, ready_layout
from bot.tabletop.rules.limits import require_room_for_terrain
from bot.tabletop.rules.model import Feature, Tabletop

_ = Domain("map")

S = TypeVar("S")

MAX_SAVED = 15
"""For one user. With ours they fill a menu."""
NONE, RANDOM = "none", "random"
OURS: dict[str, Text] = {
    RANDOM: _.lazy("Random terrain"),
    **{key: layout.name for key, layout in LAYOUTS.items()},
    NONE: _.lazy("No terrain"),
}
_ALIASES = {RANDOM: [_.lazy("Random")], NONE: [_.lazy("None")]}
_DOCUMENT = "layout"


@dataclass(frozen=True, slots=True)
class Terrain:
    """A choice of terrain. It holds a copy of a saved layout, so it lasts if that is changed or deleted."""

    key: str
    """One of `OURS`, or the saved layout's name."""
    saved: Tabletop | None = None

    @classmethod
    def read(cls, stored: Json) -> "Terrain":
        return _TERRAIN.validate_python(stored)

    def stored(self) -> Json:
        dumped: Json = _TERRAIN.dump_python(self, mode="json", exclude_defaults=True)
        return dumped

    @property
    def title(self) -> str:
        """In the current language, and not as Markdown."""
        return self.key if self.saved else str(OURS[self.key])

    def features(self, table: Tabletop, dice: Dice, author: int | None = None) -> tuple[Feature, ...]:
        """For this table. Saved names stay only with an `author`: the seat under which erasure will find them."""
        if self.saved:
            return tuple(
                replace(each, author=author, name="" if author is None else each.name) if each.name else each
                for each in fitted(self.saved, table)
            )
        if self.key == RANDOM:
            return random_layout(table, dice)
        return () if self.key == NONE else ready_layout(self.key, table)

    def usual_table(self, kind: MappedKind[Any]) -> Tabletop:
        """The bare table for when no size is given: a saved layout's own, unless a game measures in other units."""
        if (
            self.saved
            and not kind.fixed_size
            and (kind.key == FREE_TABLE_KEY or self.saved.units == kind.usual_table.units)
        ):
            return replace(self.saved, features=())
        return kind.usual_table

    def laid_in(self, kind: MappedKind[S], state: S, dice: Dice) -> S:
        """A new game's state with a map of its usual size, which has this terrain."""
        return kind.laid(state, replace(kind.usual_table, features=self.features(kind.usual_table, dice)))


_TERRAIN = TypeAdapter(Terrain)


class NameTaken(Exception):
    """The user has a layout of this name, which saving would replace."""


def _names(saved: Sequence[str]) -> Names[str]:
    ours: dict[str, list[str | Text]] = {key: [name, key, *_ALIASES.get(key, ())] for key, name in OURS.items()}
    return Names({**{name: [name] for name in saved}, **ours})


async def saved_names(store: Store, user_id: int) -> list[str]:
    """The latest first."""
    return await store.documents.names(user_id, _DOCUMENT)


async def terrain_choices(store: Store, user_id: int, typed: str) -> list[tuple[str, str]]:
    """The label and the value of each that fits the text."""
    names = _names(await saved_names(store, user_id))
    return [(str(names.title(key)), key) for key in names.search(typed)]


async def choose_terrain(store: Store, user_id: int, typed: str) -> Terrain | None:
    """One of ours, by its name in any language, or one of this user's. None if nothing was typed."""
    if not typed.strip():
        return None
    names = _names(await saved_names(store, user_id))

    def title(key: str) -> str | Text:
        return OURS.get(key) or quote(key)

    key = names.read(
        typed,
        lambda near: _.lazy(
            "I have no layout called “{typed}”. Did you mean {near}?", typed=quote(typed), near=title(near)
        ),
        lambda keys: could_be(typed, [*map(title, keys)]),
    )
    return await terrain_called(store, user_id, key)


async def terrain_called(store: Store, user_id: int, key: str) -> Terrain:
    """By its exact key, as a control holds it."""
    if key in OURS:
        return Terrain(key)
    if (stored := await store.documents.get(user_id, _DOCUMENT, key)) is None:
        raise Refusal(_.lazy("That layout is no longer saved. `/map layouts` lists yours."))
    return Terrain.read(stored)


def layout_of(game: Game, user_id: int, name: str) -> Terrain:
    """The terrain of the game's map, without the names that other people typed: their erasure could not reach those."""
    kind, table = shown_table(game)
    if not table.features:
        raise Refusal(_.lazy("This map has no terrain to save. Add some with `/map terrain`."))
    require_room_for_terrain(table)
    if _names(()).find(name := read_name(name)):
        raise Refusal(_.lazy("“{typed}” is the name of one of my own layouts. Choose another.", typed=quote(name)))

    def own(feature: Feature) -> bool:
        return feature.author is not None and kind.runs(game.state, feature.author) == user_id

    features = tuple(replace(each, name=each.name if own(each) else "", author=None) for each in table.features)
    return Terrain(name, Tabletop(table.width, table.height, table.units, features))


async def save_layout(store: Store, actor: Actor, layout: Terrain, *, over: bool) -> None:
    """Raises `NameTaken` unless the user has agreed to save it `over` one of the same name."""
    user_id, stored = actor.user_id, layout.stored()
    async with quotas.room(store, user_id, None, await quotas.growth(store, user_id, _DOCUMENT, layout.key, stored)):
        saved = await saved_names(store, user_id)
        old = next((name for name in saved if fold(name) == fold(layout.key)), None)
        if old and not over:
            raise NameTaken
        if not old and len(saved) >= MAX_SAVED:
            raise Refusal(_.lazy("You can keep {most} layouts. Delete one in `/map layouts`.", most=MAX_SAVED))
        await store.documents.put(user_id, _DOCUMENT, layout.key, stored, actor.at)
        if old and old != layout.key:
            await delete_layout(store, user_id, old)


async def delete_layout(store: Store, user_id: int, name: str) -> None:
    await store.documents.remove(user_id, _DOCUMENT, name)
