"""Autocomplete. After a paste or an edit a client may send a choice's label, which is read back as its value."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import Any

import discord
from discord import app_commands

from bot.errors import Refusal
from bot.i18n import speaking
from bot.markup import clip
from bot.present.card import MENU_SIZE
from bot.store.database import Unavailable
from bot.ui.context import Context

Suggester = Callable[[Context, str], Awaitable[Iterable[tuple[str, str]]]]
"""From what is typed so far to (label, value) pairs. Other options are in `ctx.interaction.namespace`.

A label must be offered when nothing is typed, or when the label itself is.
"""
Suggesters = Mapping[str, Suggester]
"""A command's, by option name."""

MAX_CHOICE = 100
"""Characters in a choice's label or value."""


async def _choices(ctx: Context, suggest: Suggester, typed: str) -> dict[str, str]:
    """Values by label. A label that several values share gets its value added, so that it names only one."""
    try:
        offered = [(label, value) for label, value in await suggest(ctx, typed) if 0 < len(value) <= MAX_CHOICE]
    except Refusal:
        return {}
    pairs = dict.fromkeys((clip(label.strip(), MAX_CHOICE), value) for label, value in offered)
    uses = Counter(label for label, _value in pairs)
    return {label if uses[label] == 1 else _with_value(label, value): value for label, value in pairs}


def _with_value(label: str, value: str) -> str:
    room = MAX_CHOICE - len(f" ({value})")
    return f"{clip(label, room)} ({value})" if room > 1 else value


async def _value_of(ctx: Context, suggest: Suggester, sent: str) -> str:
    for typed in (sent, ""):
        choices = await _choices(ctx, suggest, typed)
        if sent in choices.values():
            break
        if sent in choices:
            return choices[sent]
    return sent


async def read_labels(ctx: Context, suggesters: Suggesters, sent: Mapping[str, Any]) -> dict[str, str]:
    """The texts sent for these options, with values in place of labels. The interaction's namespace gets them too."""
    namespace = vars(ctx.interaction.namespace)
    unread = {name: sent[name] for name in suggesters if isinstance(sent.get(name), str) and sent[name]}
    values = dict(unread)
    namespace.update(values)
    # One option's choices may depend on another's value, so go round until no more labels turn up.
    while unread:
        before = len(unread)
        for name, text in list(unread.items()):
            values[name] = namespace[name] = await _value_of(ctx, suggesters[name], text)
            if values[name] != text:
                del unread[name]
        if len(unread) == before:
            break
    return values


def autocomplete(option: str, suggesters: Suggesters) -> Any:
    """The library's callback for one of a command's options."""

    async def complete(interaction: discord.Interaction[Any], typed: str) -> list[app_commands.Choice[str]]:
        ctx = Context(interaction)
        try:
            await ctx.load_settings()
            with speaking(ctx.settings.language(private=True)):
                await read_labels(
                    ctx, suggesters, {name: text for name, text in interaction.namespace if name != option}
                )
                choices = await _choices(ctx, suggesters[option], typed)
        except Unavailable:
            return []
        return [app_commands.Choice(name=label, value=value) for label, value in choices.items()][:MENU_SIZE]

    return complete
