"""Players' text, made safe to show: it cannot ping, link or format."""

import re
import unicodedata

from bot.i18n import Domain

_ = Domain("messages")

STAND_INS = range(9_000, 10_000)
"""The ids that take the place of erased users. No Discord id is this small."""

_MARKUP = re.compile(r"([\\*_~`|>\[\]<#])")
_LIST_START = re.compile(r"^(\d*)([-+.])(?= )")
_BREAK = "\N{ZERO WIDTH SPACE}"
_JOINER = "\N{ZERO WIDTH JOINER}"


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def tidy(text: str) -> str:
    """One line, without control or direction characters: the form in which a name or label is stored."""
    if not text.isprintable():
        text = "".join(c for c in text if c.isspace() or c == _JOINER or unicodedata.category(c)[0] != "C")
    return " ".join(text.split())


def plain(text: str) -> str:
    """A player's text on one line, for a place that Discord renders as Markdown: content, title, body, field.

    Button labels, menu options, an embed's author and footer, and pictures show text as it is: use `tidy` there.
    """
    escaped = _LIST_START.sub(r"\1\\\2", _MARKUP.sub(r"\\\1", tidy(text)))
    return escaped.replace("@", "@" + _BREAK).replace("://", ":" + _BREAK + "//")


def plain_lines(text: str) -> str:
    """Like `plain`, but line breaks stay."""
    return "\n".join(plain(line) for line in text.strip().splitlines())


def quote(text: object) -> str:
    """What a player typed, short and safe, to name it in a refusal."""
    return plain(clip(tidy(str(text)[:200]), 60))


def mention(user_id: int) -> str:
    """Shows a user's name. It pings only where the reply lists that user in `ping`."""
    return _("a former player") if user_id in STAND_INS else f"<@{user_id}>"
