"""Which language a public card is in when its players read different ones, and the button that translates it."""

from collections.abc import Collection
from dataclasses import replace

from bot.i18n import LANGUAGE_NAMES, Language, language
from bot.play.game import Game
from bot.play.settings import Settings, languages_of
from bot.present.card import Button, Card, Menu
from bot.present.paging import fitting_rows
from bot.store import Store
from bot.store.database import Unavailable

MAX_CALLED = 2
"""A card that pings more people is an announcement, and stays in its sender's language."""


async def _read_by(store: Store, users: Collection[int], place: Settings) -> set[Language]:
    """A failing database costs the reply only its translation."""
    try:
        return await languages_of(store.preferences, users, place) if users else set()
    except Unavailable:
        return set()


async def language_for_calling(store: Store, called: Collection[int], place: Settings) -> Language | None:
    """That of the players whom a card pings, if they share one and the channel has set none."""
    if place.here("language") or len(called) > MAX_CALLED:
        return None
    read = await _read_by(store, called, place)
    return read.pop() if len(read) == 1 else None


async def with_translation(store: Store, card: Card, game: Game, entry: int, place: Settings) -> Card:
    """The card with a button that shows the log from this entry, if its sender or a player reads another language."""
    if len(game.players) < 2:
        return card
    others = {place.language(private=True), *await _read_by(store, game.players, place)} - {language()}
    if not others:
        return card
    label = " · ".join(name for code, name in LANGUAGE_NAMES.items() if code in others)
    button = Button(label, "game.log.from", (game.id, entry), emoji="🌐")
    *rows, last = card.rows or [[]]
    rows += [last, [button]] if isinstance(last, Menu) else [[*last, button]]
    return replace(card, rows=rows) if fitting_rows(rows) == rows else card
