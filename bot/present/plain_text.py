"""A card's Markdown as plain text, for a file: no markup, tags or pictograms, and words where those had a meaning."""

import re
import unicodedata
from collections.abc import Container, Mapping, Sequence
from datetime import UTC, datetime

from bot.i18n import Domain

_ = Domain("report")

_MARKUP = re.compile(
    r"\\(?P<literal>[^\w\s]|_)|`+(?P<code>[^`]*)`+|~~(?P<struck>(?:\\.|[^\\\n])+?)~~|<@!?(?P<user>\d+)>|<(?P<tag>#|@&)\d+>"
    r"|<t:(?P<time>\d{1,10})(?::\w)?>|<(?P<address>https?://[^\s>]+)>|\*+|__|\|\||`|^(?:-#|#{1,3}|>) |\u200b",
    re.M,
)
_PICTOGRAM = re.compile(r"[\u2190-\u2bff\U0001f000-\U0001faff]\ufe0f?")
_SIGNS = frozenset("→←−≤≥≈≠∞")
_LOOSE_ENDS = re.compile(r" (?=[,.:;)\]](?!\w))|(?<=\() +| ?\(\)|^· | ·$|· (?=· )")

_SEAT_MARKS = "🔵🟧"
_WORDS = {
    "✓": _.lazy("(hit)"),
    "✔": _.lazy("(has acted)"),
    "⭐": _.lazy("(leader)"),
    "↳": "-",
    "╰": "-",
}
_WORDS_ALONE = {"🔒": _.lazy("(secret)"), "🎲": _.lazy("rolled"), "⚑": _.lazy("objective"), "★": _.lazy("HQ")}
"""These only decorate the start of a line."""


def in_utc(at: datetime) -> str:
    return f"{at:%Y-%m-%d %H:%M} UTC"


def plain_text(markdown: str, names: Mapping[int, str], sides: Sequence[str] = (), typed: Container[str] = "") -> str:
    """`sides` take the place of the seats' colours. A pictogram that is in `typed` is a player's own, and stays."""

    def worded(found: re.Match[str]) -> str:
        sign, text = found[0][0], found.string
        if sign in _SIGNS or sign in typed or unicodedata.category(sign)[0] == "L":
            return found[0]
        if sides and sign in _SEAT_MARKS:
            return f"[{sides[_SEAT_MARKS.index(sign)]}]"
        leads = text[found.start() - 1 : found.start()] in ("", "\n") and text[found.end() :][:2] not in (
            " ·",
            "",
            ": ",
        )
        word = _WORDS.get(sign) or (None if leads else _WORDS_ALONE.get(sign))
        return f" {word} " if word else ""

    def spelt(found: re.Match[str]) -> str:
        if struck := found["struck"]:
            inner = _MARKUP.sub(spelt, struck)
            return _("{die} (discarded)", die=inner) if inner.isdecimal() else _("{what} (struck out)", what=inner)
        if found["user"]:
            return names.get(int(found["user"])) or _("a player")
        if found["tag"]:
            return _("a channel") if found["tag"] == "#" else _("a role")
        if found["time"]:
            return in_utc(datetime.fromtimestamp(int(found["time"]), UTC))
        return found["literal"] or found["code"] or found["address"] or ""

    text = _MARKUP.sub(spelt, _PICTOGRAM.sub(worded, markdown))
    return "\n".join(_LOOSE_ENDS.sub("", " ".join(line.split())) for line in text.splitlines())
