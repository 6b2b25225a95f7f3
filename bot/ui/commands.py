"""Declaring slash commands: translated, and run through the router."""

import functools
import keyword
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import discord
from discord import app_commands

from bot.i18n import Text, language_of
from bot.ui.context import Context
from bot.ui.internals import declared_string
from bot.ui.suggestions import Suggester as Suggester
from bot.ui.suggestions import Suggesters, autocomplete, read_labels

Command = app_commands.Command[Any, ..., None]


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


def command(name: Text, description: Text, *options: Opt) -> Callable[[Callable[..., Awaitable[None]]], Command]:
    """Make a slash command of a cog's method `(self, ctx, ...)` or a function `(ctx, ...)`."""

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
        return app_commands.Command(
            name=localised(name), description=localised(description), callback=callback, extras={"run": run}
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
