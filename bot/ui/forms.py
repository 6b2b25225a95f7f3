"""Turns a form into a modal within Discord's limits."""

from typing import Any

import discord

from bot.play.game import Game
from bot.present.card import Form, Input
from bot.ui import ids
from bot.ui.message import fit, menu


def build_modal(form: Form, game: Game | None) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=fit(form.title, 45), custom_id=ids.encode(form.action, form.args, game))
    for field in form.inputs:
        description = fit(field.description, 100) or None
        modal.add_item(discord.ui.Label(text=fit(field.label, 45), description=description, component=_input(field)))
    modal.stop()  # Not tracked in memory: the router finds its action by the id.
    return modal


def _input(field: Input) -> discord.ui.Item[Any]:
    if field.kind == "file":
        return discord.ui.FileUpload(custom_id=field.key, required=field.required, min_values=int(field.required))
    if field.kind == "menu":
        return menu(field.key, field.placeholder, field.options, int(field.required), field.most)
    return discord.ui.TextInput(
        custom_id=field.key,
        style=discord.TextStyle.paragraph if field.kind == "paragraph" else discord.TextStyle.short,
        required=field.required,
        default=field.value or None,
        placeholder=fit(field.placeholder, 100) or None,
        max_length=field.max_length,
    )
