"""Declaring slash commands and their autocomplete: translated, and run through the router."""

import functools
import keyword
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import discord
from discord import app_commands

from bot.errors import Refusal
from bot.i18n import Text, language_of, speaking
from bot.markup import clip
from bot.present.card import MENU_SIZE
from bot.store.database import Unavailable
from bot.ui.context import Context
from bot.ui.internals import declared_string
from bot.ui.reply import PUBLIC

Command = app_commands.Command[Any, ..., None]

Suggester = Callable[[Context, str], Awaitable[Iterable[tuple[str, str]]]]
"""From what is typed so far to (label, value) pairs. Other options are in `ctx.interaction.namespace`.

A label must be offered when nothing is typed, or when the label itself is.
"""
Suggesters = Mapping[str, Suggester]
"""A command's, by option name."""

MAX_CHOICE = 100
"""Characters in a choice's label or value."""


def localised(text: Text) -> app_commands.locale_str:
    return app_commands.locale_str(text.said_in("en"), text=text)


def text_of(declared: Any, part: Literal["name", "description"]) -> Text:
    """The translatable name or description of a command or group."""
    text: Text = declared_string(declared, part).extras["text"]
    return text


def leaves(tree: app_commands.CommandTree[Any]) -> list[Command]:
    """Every command that can be run."""
    return [each for each in tree.walk_commands() if isinstance(each, app_commands.Command)]


class Translator(app_commands.Translator):
    """Gives Spanish clients Spanish commands. Catalan is not a Discord locale."""

    async def translate(self, string: app_commands.locale_str, locale: discord.Locale, context: Any) -> str | None:
        text: Text | None = string.extras.get("text")
        return text.said_in("es") if text and language_of(locale.value) == "es" else None


@dataclass(frozen=True, slots=True)
class Opt:
    """A command's option. The handler's parameter of that name gives its type and default.

    The parameter has `_` for `-`, and after a Python keyword: `from_`.
    """

    name: Text
    description: Text
    choices: Mapping[Any, Text | str] | None = None
    suggest: Suggester | None = None


def command(
    name: Text, description: Text, *options: Opt, public: bool = False
) -> Callable[[Callable[..., Awaitable[None]]], Command]:
    """Make a slash command of a cog's method `(self, ctx, ...)` or a function `(ctx, ...)`.

    A slow one waits in private, unless it is `public`: it answers the channel, and no option of it is ever a secret.
    """

    suggesters = {option.name.message: option.suggest for option in options if option.suggest}

    def declare(handler: Callable[..., Awaitable[None]]) -> Command:
        async def run(ctx: Context, /, *cog: Any, **values: Any) -> None:
            """Also called, through the command's `extras`, by a button that corrects an option."""
            read = await read_labels(ctx, suggesters, {name: values.get(_parameter(name)) for name in suggesters})
            await handler(*cog, ctx, **values | {_parameter(name): value for name, value in read.items()})

        @functools.wraps(handler)
        async def callback(*positional: Any, **values: Any) -> None:
            *cog, interaction = positional
            await interaction.client.router.handle(interaction, lambda ctx: run(ctx, *cog, **values))

        for option in options:
            _describe(callback, option, suggesters)
        extras = {"run": run, PUBLIC: public}
        return app_commands.Command(
            name=localised(name), description=localised(description), callback=callback, extras=extras
        )

    return declare


def _parameter(option: str) -> str:
    return option.replace("-", "_") + "_" * keyword.iskeyword(option)


def _describe(callback: Any, option: Opt, suggesters: Suggesters) -> None:
    parameter = _parameter(option.name.message)
    app_commands.rename(**{parameter: localised(option.name)})(callback)
    app_commands.describe(**{parameter: localised(option.description)})(callback)
    if option.choices:
        choices = [
            app_commands.Choice(name=localised(label) if isinstance(label, Text) else label, value=value)
            for value, label in option.choices.items()
        ]
        app_commands.choices(**{parameter: choices})(callback)
    if option.suggest:
        app_commands.autocomplete(**{parameter: autocomplete(option.name.message, suggesters)})(callback)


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
