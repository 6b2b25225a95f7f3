"""Players' text, made safe to show: it cannot ping, link or format."""

import re
import unicodedata

from bot.bots import BOT_LEVELS, BOT_NAMES
from bot.i18n import Domain

_ = Domain("messages")

STAND_INS = range(9_000, 10_000)
"""The ids that take the place of erased users. No Discord id is this small."""

_MARKUP = re.compile(r"([\\*_~`|>\[\]<#])")
_LIST_START = re.compile(r"^(\d*)([-+.])(?= )")
_ESCAPED = re.compile(r"\\([^\w\s]|_)")
_PAIRED = "*_~`|"
_ADDRESS = re.compile(r"""(?<!\S)(https?://[^\s<>]*[^\s<>.,;:!?'")])""")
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


def plain_with_links(text: str) -> str:
    """Like `plain_lines`, but a web address can be tapped. It always shows as itself. For organisers' text only."""

    def linked(line: str) -> str:
        shown = plain(line)
        for address in sorted(set(_ADDRESS.findall(tidy(line))), key=len, reverse=True):
            shown = re.sub(rf"(?<!\S){re.escape(plain(address))}", f"<{address}>".replace("\\", "%5C"), shown)
        return shown

    return "\n".join(map(linked, text.strip().splitlines()))


def for_title(markdown: str) -> str:
    """A title or field name without the backslashes that it would show. Only marks in pairs can format it."""

    def bare(escaped: re.Match[str]) -> str:
        needed = escaped[1] == "\\" or (escaped[1] in _PAIRED and markdown.count(escaped[1]) > 1)
        return escaped[0] if needed else escaped[1]

    return _ESCAPED.sub(bare, markdown).replace("<#", f"<{_BREAK}#").replace("<t:", f"<{_BREAK}t:")


def quote(text: object) -> str:
    """What a player typed, short and safe, to name it in a refusal."""
    return plain(clip(tidy(str(text)[:200]), 60))


def mention(user_id: int) -> str:
    """Shows a user's name. It pings only where the reply lists that user in `ping`."""
    if level := BOT_LEVELS.get(user_id):
        return f"🤖 {BOT_NAMES[level]}"
    return _("a former player") if user_id in STAND_INS else f"<@{user_id}>"


def is_person(user_id: int) -> bool:
    """Whether there is somebody to ping: it is neither the bot's seat nor an erased user."""
    return user_id not in STAND_INS and user_id not in BOT_LEVELS
