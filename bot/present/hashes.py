"""Fingerprints, seeds and digests: published in the link of a card's title, and spelt out by a button.

Discord keeps the link with the message, so a player can read it with the bot gone, and need not trust the button.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import urlencode

from bot.i18n import Domain
from bot.play.game import Game
from bot.present.card import Button, Card, Field, Location, Tone
from bot.present.paging import with_button

_ = Domain("messages")

_NAMES = {
    "fingerprint": _.lazy("Dice fingerprint"),
    "seed": _.lazy("Seed"),
    "digest": _.lazy("Digest of the log"),
    "next": _.lazy("Fingerprint of this channel's new dice"),
    "list1": _.lazy("Fingerprint of the first seat's sealed list"),
    "list2": _.lazy("Fingerprint of the second seat's sealed list"),
}
_IN_A_LINK = re.compile(rf"[#&]({'|'.join(_NAMES)})=([0-9a-f]{{64}})\b")


def hashes_in(link: str | None) -> dict[str, str]:
    return dict(_IN_A_LINK.findall(link or ""))


def _fields(hashes: Mapping[str, str]) -> list[Field]:
    return [Field(str(_NAMES[name]), f"`{value}`") for name, value in hashes.items()]


def with_hashes(card: Card, place: Location, **hashes: str) -> Card:
    """The card publishing these, named as in `_NAMES`. With no title, or no room for a button, it prints them."""
    hashes = {name: value for name, value in hashes.items() if value}
    if not hashes:
        return card
    if card.url:
        return replace(card, url=f"{place.url}#{urlencode(hashes | hashes_in(card.url))}")
    button = Button(_("Proof") if "seed" in hashes else _("Fingerprint"), "hashes", emoji="🔒")
    if card.title and (offered := with_button(card, button)):
        return replace(offered, url=f"{place.url}#{urlencode(hashes)}")
    return replace(card, fields=[*card.fields, *_fields(hashes)])


def place_of(game: Game) -> Location:
    return Location(game.guild_id, game.channel_id)


def with_fingerprint(card: Card, game: Game) -> Card:
    return with_hashes(card, place_of(game), fingerprint=game.fingerprint)


def hashes_card(hashes: Mapping[str, str]) -> Card:
    if "seed" in hashes:
        title, text = (
            _("Proof"),
            _("The seed is now public. Its SHA-256 is the fingerprint that was posted before play."),
        )
    elif "fingerprint" not in hashes:
        title, text = _("Fingerprint"), _("Keep a copy. When the list is revealed, it must have this fingerprint.")
    else:
        title = _("Fingerprint")
        text = _("The dice come from a secret seed, which this pins down. Keep a copy, to check them at the end.")
    where = _("You need not take my word for it: the title of that card is a link, and its address holds the same.")
    return Card(f"🔒 {title}", text, Tone.INFO, _fields(hashes), footer=where)
