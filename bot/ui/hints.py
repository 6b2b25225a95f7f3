"""Gives each player each of a card's hints once, and one at a time."""

from dataclasses import replace

from bot.i18n import Domain
from bot.present.card import Card, Field
from bot.store import Store
from bot.store.database import Unavailable

_ = Domain("lobby")

_GIVEN = "hints"


async def with_hint(store: Store, card: Card, user_id: int) -> Card:
    """Call it in the card's language. A failing database costs the reply only its hint."""
    if not card.hints:
        return card
    try:
        (settings,) = await store.preferences.of(("user", user_id))
        given = settings.get(_GIVEN, [])
        if (hint := next((each for each in card.hints if each.key not in given), None)) is None:
            return card
        await store.preferences.set(("user", user_id), _GIVEN, [*given, hint.key])
    except Unavailable:
        return card
    return replace(card, fields=[*card.fields, Field("🎓 " + _("Hint"), hint.text)])
