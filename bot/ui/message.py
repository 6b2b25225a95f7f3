"""Turns a card or a form into what discord.py sends, within Discord's limits."""

import asyncio
import io
import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self, cast

import discord

from bot.markup import STAND_INS, clip, mention
from bot.play.game import Game
from bot.present.card import Button, Card, File, Form, Input, Menu, Option
from bot.ui import ids

if TYPE_CHECKING:
    from bot.client import Sitrep

log = logging.getLogger(__name__)

CONTENT, DESCRIPTION, FIELD, EMBED_TOTAL = 2000, 4096, 1024, 6000
_NO_MENTIONS = discord.AllowedMentions.none()


class Control(discord.ui.DynamicItem[discord.ui.Item[Any]], template=ids.PATTERN):
    """Every button and menu. All that it needs is in its id, so it outlives restarts."""

    @classmethod
    async def from_custom_id(cls, _interaction: Any, item: discord.ui.Item[Any], _match: re.Match[str], /) -> Self:
        return cls(item)

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        await cast("Sitrep", interaction.client).router.use_control(interaction)


@dataclass(frozen=True, slots=True)
class Message:
    content: str | None
    embeds: list[discord.Embed]
    view: discord.ui.View | None
    files: Sequence[File]
    mentions: discord.AllowedMentions

    def to_send(self) -> dict[str, Any]:
        """Arguments for any `send`. Sending uses up the files, so each try needs its own call."""
        arguments: dict[str, Any] = {"content": self.content, "embeds": self.embeds, "allowed_mentions": self.mentions}
        if self.view is not None:
            arguments["view"] = self.view
        if self.files:
            arguments["files"] = [
                discord.File(io.BytesIO(file.data), file.name, description=_fit(file.alt or "", 1024) or None)
                for file in self.files
            ]
        return arguments

    def to_edit(self) -> dict[str, Any]:
        arguments = self.to_send()
        return {"attachments": arguments.pop("files", []), "view": None, **arguments}


async def build_message(card: Card, game: Game | None) -> Message:
    """The message for a card, whose controls name this game. Call it in the card's language."""
    files = list(card.files)
    embed = _embed(card, files)
    if card.picture:
        files.insert(0, File(card.picture.name, await asyncio.to_thread(card.picture.draw), card.picture.alt))
        embed.set_image(url=f"attachment://{card.picture.name}")
    content, mentions = card.content, _NO_MENTIONS
    if card.ping or card.ping_roles:
        present = [user for user in dict.fromkeys(card.ping) if user not in STAND_INS]
        tags = [*(f"<@&{role}>" for role in card.ping_roles), *map(mention, present)]
        content = " ".join([*(tag for tag in tags if tag not in content), content]).strip()
        users, roles = ([discord.Object(each) for each in set(group)] for group in (present, card.ping_roles))
        mentions = discord.AllowedMentions(everyone=False, users=users, roles=roles, replied_user=False)
    embeds = [embed] if card.title or card.text or card.fields or card.picture else []
    return Message(_fit(content, CONTENT) or None, embeds, _view(card, game), files, mentions)


def _fit(text: str, limit: int) -> str:
    """The last resort. Tests fail on this warning, so presenters clip players' text and page long lists themselves."""
    if len(text) > limit:
        log.warning("A text of %d characters was cut to Discord's limit of %d: %.30r", len(text), limit, text)
    return clip(text, limit)


def _embed(card: Card, files: list[File]) -> discord.Embed:
    """An embed with as much of the card as fits. If that is not all, the whole text joins `files`."""
    embed = discord.Embed(title=_fit(card.title, 256) or None, colour=card.tone.value)
    if card.author:
        embed.set_author(name=_fit(card.author, 256))
    if card.footer:
        embed.set_footer(text=_fit(card.footer, 1024))
    embed.description = _fit(card.text, DESCRIPTION) or None
    room, whole = EMBED_TOTAL - len(embed), len(card.text) <= DESCRIPTION
    for position, field in enumerate(card.fields):
        name, text = _fit(field.name, 256), _fit(field.text, FIELD)
        room -= len(name) + len(text)
        if room < 0 or position == 25:
            log.warning("A card's fields were cut to Discord's limits: %.30r", card.title)
            whole = False
            break
        whole = whole and text == field.text
        embed.add_field(name=name, value=text, inline=field.inline)
    if not whole:
        parts = [card.title, card.text, *(f"{field.name}\n{field.text}" for field in card.fields)]
        files.append(File("sitrep.txt", "\n\n".join(parts).encode()))
    return embed


def _view(card: Card, game: Game | None) -> discord.ui.View | None:
    rows = list(_rows(card, game))
    if not rows:
        return None
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        for item in row:
            view.add_item(Control(item, row=number))
    # A live view that later stops would unregister Control for the whole bot. A stopped one is not tracked.
    view.stop()
    return view


def _rows(card: Card, game: Game | None) -> Iterator[list[discord.ui.Item[Any]]]:
    for row in card.rows:
        if not isinstance(row, Menu):
            for start in range(0, len(row), 5):
                yield [_button(button, game) for button in row[start : start + 5]]
        elif row.options:
            custom_id = ids.encode(row.action, row.args, game)
            yield [_select(custom_id, row.placeholder, row.options, row.fewest, row.most)]


def _button(button: Button, game: Game | None) -> discord.ui.Button[Any]:
    return discord.ui.Button(
        label=_fit(button.label, 80),
        custom_id=ids.encode(button.action, button.args, game),
        style=discord.ButtonStyle[button.style],
        emoji=button.emoji,
        disabled=button.disabled,
    )


def _select(custom_id: str, hint: str, options: Sequence[Option], fewest: int, most: int) -> discord.ui.Select[Any]:
    if len(options) > 25:
        log.warning("A menu of %d options was cut to Discord's limit: %s", len(options), custom_id)
    listed = [
        discord.SelectOption(
            label=_fit(option.label, 100),
            value=option.value,
            description=_fit(option.description or "", 100) or None,
            default=option.selected,
            emoji=option.emoji,
        )
        for option in options[:25]
    ]
    return discord.ui.Select(
        custom_id=custom_id,
        placeholder=_fit(hint, 150) or None,
        options=listed,
        min_values=fewest,
        max_values=min(most, len(listed)),
        required=fewest > 0,
    )


def build_modal(form: Form, game: Game | None) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=_fit(form.title, 45), custom_id=ids.encode(form.action, form.args, game))
    for field in form.inputs:
        description = _fit(field.description, 100) or None
        modal.add_item(discord.ui.Label(text=_fit(field.label, 45), description=description, component=_input(field)))
    modal.stop()  # Not tracked in memory: the router finds its action by the id.
    return modal


def _input(field: Input) -> discord.ui.Item[Any]:
    if field.kind == "file":
        return discord.ui.FileUpload(custom_id=field.key, required=field.required, min_values=int(field.required))
    if field.kind == "menu":
        return _select(field.key, field.placeholder, field.options, int(field.required), field.most)
    return discord.ui.TextInput(
        custom_id=field.key,
        style=discord.TextStyle.paragraph if field.kind == "paragraph" else discord.TextStyle.short,
        required=field.required,
        default=field.value or None,
        placeholder=_fit(field.placeholder, 100) or None,
        max_length=field.max_length,
    )
