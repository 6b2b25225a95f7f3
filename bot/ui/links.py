"""Shows a command that a text names as its reader can use it: as a link, and under its name in a Spanish picker."""

import re
from functools import partial
from typing import Any

from discord import app_commands

from bot.i18n import Language, Text
from bot.ui.base import BaseBot
from bot.ui.internals import declared_string
from bot.ui.message import Message

_NAMED = re.compile(r"(?<![\\`])`/([a-z-]+(?: [a-z-]+){0,2})( [a-z_-]+:[^`\n]*)?`")
_OPTION = re.compile(r"(?<= )[a-z_-]+(?=:)")


def _path(bot: BaseBot, name: str) -> list[Any]:
    """The groups and the command that an English name goes through. Empty if there is no such command or group."""
    found: list[Any] = []
    for word in name.split():
        parent = found[-1] if found else bot.tree
        if isinstance(parent, app_commands.Command) or (child := parent.get_command(word)) is None:
            return []
        found.append(child)
    return found


def _spanish(declared: app_commands.locale_str | None, english: str) -> str:
    text: Text | None = declared.extras.get("text") if declared else None
    return text.said_in("es") if text else english


def _in_spanish(bot: BaseBot, named: re.Match[str]) -> str:
    if not (path := _path(bot, named[1])):
        return named[0]
    name = " ".join(_spanish(declared_string(each, "name"), each.name) for each in path)
    options = {
        each.display_name: _spanish(each.locale_name, each.display_name) for each in getattr(path[-1], "parameters", ())
    }
    return f"`/{name}{_OPTION.sub(lambda option: options.get(option[0], option[0]), named[2] or '')}`"


def _linked(bot: BaseBot, named: re.Match[str], *, spanish: bool) -> str:
    """A link works and shows only in English, so it goes beside a Spanish name. It cannot carry options."""
    shown, path = _in_spanish(bot, named) if spanish else named[0], _path(bot, named[1])
    if named[2] or not (path and isinstance(path[-1], app_commands.Command) and path[0].name in bot.command_ids):
        return shown
    link = f"</{named[1]}:{bot.command_ids[path[0].name]}>"
    return link if shown == named[0] else f"{shown} ({link})"


def with_links(bot: BaseBot, message: Message, client_language: Language = "en") -> Message:
    """A text that its links would take over its limit has names only. Discord has no Catalan, so the client decides."""
    if not message.contains("`/"):
        return message
    spanish = (client_language if message.language == "ca" else message.language) == "es"
    rewrites = [partial(_NAMED.sub, partial(_linked, bot, spanish=spanish))]
    if spanish:
        rewrites.append(partial(_NAMED.sub, partial(_in_spanish, bot)))
    message.rewrite_content(*rewrites)
    message.rewrite_embeds(*rewrites)
    return message
