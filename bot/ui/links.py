"""Turns a command named in a text into a link: one tap on a phone, and in the client's own language."""

import re
from typing import TYPE_CHECKING, Any

from discord import app_commands

from bot.present.card import FIELD_SIZE
from bot.ui.message import CONTENT, DESCRIPTION, EMBED_TOTAL, Message, Payload, size

if TYPE_CHECKING:
    from bot.client import Sitrep

_NAMED = re.compile(r"(?<![\\`])`/([a-z-]+(?: [a-z-]+){0,2})`")


def _link(bot: "Sitrep", named: re.Match[str]) -> str:
    root, *path = named[1].split()
    found: Any = bot.tree.get_command(root)
    for word in path:
        found = found.get_command(word) if isinstance(found, app_commands.Group) else None
    if isinstance(found, app_commands.Command) and root in bot.command_ids:
        return f"</{named[1]}:{bot.command_ids[root]}>"
    return named[0]


def with_links(bot: "Sitrep", message: Message) -> Message:
    """A link is longer than a name, so a text that would then be over its limit keeps its names."""

    def linked(text: str, limit: int, embed: Payload) -> str:
        if "`/" not in text:
            return text
        longer = _NAMED.sub(lambda named: _link(bot, named), text)
        return longer if len(longer) <= min(limit, len(text) + EMBED_TOTAL - size(embed)) else text

    message.content = linked(message.content, CONTENT, {})
    for embed in message.embeds:
        if "description" in embed:
            embed["description"] = linked(embed["description"], DESCRIPTION, embed)
        for field in embed.get("fields", ()):
            field["value"] = linked(field["value"], FIELD_SIZE, embed)
    return message
