"""Our rulings, as against the printed rules: how a card marks one, and how it reads once a game has been given it.

A presenter declares a ruling at import, with `ruling`, and writes it wherever it belongs in a card. The reply path
takes out those that the game has had, and leaves a **Details** button for them.
"""

import hashlib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import cache

from bot.i18n import Domain, Language, Text, language
from bot.present.card import Button, Card, Tone
from bot.present.paging import chunks, with_button

_ = Domain("messages")

MARK = "⚖️"
_KEY_SIZE = 5
_KEYS_ON_A_BUTTON = 10
_ROOM = 4000
_DECLARED: list[Text] = []


def marked(text: Text) -> Text:
    """As a card writes a ruling. One that was never declared is written every time."""
    return Text(text.domain, MARK + " {ruling}", values={"ruling": text})


def ruling(text: Text) -> Text:
    """Declare a ruling of one line. Call it at import, so that its button works after a restart."""
    _DECLARED.append(marked(text))
    _written.cache_clear()
    return _DECLARED[-1]


@cache
def _written(code: Language) -> Mapping[str, str]:
    """By key. A key comes from the English, so a ruling that is reworded is given anew."""
    return {
        hashlib.sha256(each.said_in("en").encode()).hexdigest()[:_KEY_SIZE]: each.said_in(code) for each in _DECLARED
    }


def rulings_on(card: Card) -> list[str]:
    """The keys of those that the card may leave out. Call it in the card's language."""
    said = "\n".join([card.content, card.text, *(field.text for field in card.fields), card.footer])
    if card.in_full or MARK not in said:
        return []
    written = _written(language())
    return sorted((key for key in written if written[key] in said), key=lambda key: said.index(written[key]))


def _cut(text: str, rulings: Iterable[str], to_give: set[str]) -> str:
    """The text without these rulings, but for the first mention of those `to_give`, which it then strikes off."""
    kept = []
    for line in text.split("\n"):
        rest = line
        for each in rulings:
            if each in line and each not in to_give:
                rest = rest.replace(each, "").strip(" ·")
            elif each in line:
                to_give.remove(each)
        if rest == line or rest.strip("*>-# "):
            kept.append(rest)
    return "\n".join(kept).strip("\n")


def without_rulings(card: Card, keys: Collection[str], given: Collection[str]) -> Card:
    """The card with each of its rulings once, or behind **Details** if it has been `given`."""
    written = _written(language())
    hidden = [key for key in keys if key in given][:_KEYS_ON_A_BUTTON]
    rulings, to_give = [written[key] for key in keys], {written[key] for key in keys if key not in hidden}
    card = replace(
        card,
        content=_cut(card.content, rulings, to_give),
        text=_cut(card.text, rulings, to_give),
        fields=[replace(field, text=text) for field in card.fields if (text := _cut(field.text, rulings, to_give))],
        footer=_cut(card.footer, rulings, to_give),
    )
    if not hidden:
        return card
    if offered := with_button(card, Button(_("Details"), "rulings", (".".join(hidden),), emoji=MARK)):
        return offered
    pointer = f"-# {MARK} " + _("Our rulings: `/settings show`")
    return replace(card, text=f"{card.text}\n{pointer}".strip())


def all_rulings_button() -> Button:
    return Button(_("Our rulings"), "rulings", ("",), emoji=MARK)


def rulings_card(keys: Iterable[str]) -> Card:
    """It leaves out any that this release no longer has."""
    written = _written(language())
    lines = [f"- {written[key].removeprefix(MARK).strip()}" for key in keys if key in written]
    first, *_rest = chunks(lines, _ROOM) or [[_("None has come up in this game yet.")]]
    return Card(
        f"{MARK} " + _("Our rulings"),
        "\n".join(first),
        Tone.INFO,
        footer=_("These are not printed rules. I give each once a game; after that, ⚖️ marks a card that rests on one."),
        in_full=True,
    )
