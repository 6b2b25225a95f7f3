"""Turns a card into a message, and a form into a modal, within Discord's limits."""

import contextlib
import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import discord

from bot.i18n import Language, language
from bot.markup import clip, for_title, is_person, mention
from bot.play.game import Game
from bot.present.card import (
    FIELD_SIZE,
    MENU_SIZE,
    Button,
    Card,
    File,
    Form,
    Input,
    Link,
    Menu,
    OnPhoto,
    Option,
    Picture,
)
from bot.present.drawing.output import painted
from bot.store import Store, photos
from bot.store.database import Unavailable
from bot.ui import ids
from bot.ui.heavy import QUEUE, THE_BOT
from bot.ui.internals import Upload

log = logging.getLogger(__name__)

Payload = dict[str, Any]
"""An embed in the form that `discord.Embed.from_dict` reads."""
Rewrite = Callable[[str], str]

CONTENT, DESCRIPTION, EMBED_TOTAL = 2000, 4096, 6000
ALT_TEXT, INPUT_TEXT = 1024, 4000
MAX_ROWS, MAX_BUTTONS_IN_ROW = 5, 5
SHORT_MENU = 6
"""A form lays out a menu of up to this many options. More would push its other fields off a phone's screen."""


@dataclass(slots=True)
class Message:
    content: str
    embeds: list[Payload]
    view: discord.ui.View | None
    files: Sequence[File]
    users: Sequence[int]
    roles: Sequence[int]
    """`users` and `roles` are the only ones that the message may ping."""
    language: Language = "en"

    def contains(self, part: str) -> bool:
        """Whether any of its Markdown texts does."""
        for embed in self.embeds:
            if part in embed.get("description", "") or any(part in each["value"] for each in embed.get("fields", ())):
                return True
        return part in self.content

    def rewrite_content(self, *rewrites: Rewrite) -> None:
        self.content = _first_fitting(self.content, CONTENT, rewrites)

    def rewrite_embeds(self, *rewrites: Rewrite) -> None:
        """Give each Markdown text the first of these rewrites that keeps it within Discord's limits."""
        for embed in self.embeds:
            texts = [(embed, "description", DESCRIPTION)] if "description" in embed else []
            texts += [(field, "value", FIELD_SIZE) for field in embed.get("fields", ())]
            for part, key, limit in texts:
                part[key] = _first_fitting(part[key], min(limit, len(part[key]) + EMBED_TOTAL - size(embed)), rewrites)

    def sign(self, name: str) -> None:
        """End its last embed with a user's name, if there is room and it is not already headed by it."""
        for embed in self.embeds[-1:]:
            if embed.get("author", {}).get("name") != name and size(embed) + len(f" · {name}") <= EMBED_TOTAL:
                embed["footer"] = {"text": " · ".join(filter(None, [embed.get("footer", {}).get("text"), name]))}

    def pings_others(self, user_id: int) -> bool:
        """Whether it must notify anyone but this user, which only a new message does."""
        return bool(self.roles) or any(each != user_id for each in self.users)

    def to_send(self) -> dict[str, Any]:
        """Arguments for any `send`. Sending uses up the files, so each try needs its own call."""
        users, roles = ([discord.Object(each) for each in group] for group in (self.users, self.roles))
        arguments: dict[str, Any] = {
            "content": self.content or None,
            "embeds": [discord.Embed.from_dict(embed) for embed in self.embeds],
            "allowed_mentions": discord.AllowedMentions(everyone=False, users=users, roles=roles, replied_user=False),
        }
        if self.view:
            arguments["view"] = self.view
        if self.files:
            arguments["files"] = [
                Upload(file.data, file.name, fit(file.alt or "", ALT_TEXT) or None) for file in self.files
            ]
        return arguments

    def to_edit(self) -> dict[str, Any]:
        arguments = self.to_send()
        return {"attachments": arguments.pop("files", []), "view": None, **arguments}


async def build_message(card: Card, game: Game | None, store: Store | None = None) -> Message:
    """The message for a card, whose controls name this game. Call it in the card's language.

    Its picture is drawn in the caller's turn at heavy work or, if the caller has none, in the bot's own. A map
    needs the `store`, for its photo.
    """
    files = list(card.files)
    embeds = [_embed(card, files)] if card.title or card.text or card.fields or card.picture else []
    if card.picture:
        async with QUEUE.turn(THE_BOT, owed=True, brief=True):
            files.insert(0, File(card.picture.name, await _drawn(card.picture, game, store), card.picture.alt))
        embeds[0]["image"] = {
            "url": f"attachment://{card.picture.name}",
            "description": fit(card.picture.alt, ALT_TEXT),
        }
    content, users = card.content, []
    if card.ping or card.ping_roles:
        users = [user for user in dict.fromkeys(card.ping) if is_person(user)]
        tags = [*(f"<@&{role}>" for role in card.ping_roles), *map(mention, users)]
        content = " ".join([*(tag for tag in tags if tag not in content), content]).strip()
    return Message(fit(content, CONTENT), embeds, _view(card, game), files, users, card.ping_roles, language())


async def _drawn(picture: Picture, game: Game | None, store: Store | None) -> bytes:
    if (wanted := picture.on_photo) and store:
        with contextlib.suppress(Unavailable):  # A move that was stored must still be answered.
            if photo := await _photo(wanted, game, store):
                return await painted(partial(wanted.draw, photo))
    return await painted(picture.draw)


async def _photo(wanted: OnPhoto, game: Game | None, store: Store) -> bytes | None:
    if wanted.server:
        return await photos.of_server(store.documents, wanted.server, wanted.key)
    return await photos.in_channel(store.database, game.channel_id, wanted.key) if game else None


def _first_fitting(text: str, limit: int, rewrites: Sequence[Rewrite]) -> str:
    return next((new for rewrite in rewrites if len(new := rewrite(text)) <= limit), text)


def fit(text: str, limit: int) -> str:
    """Cut a text to a limit, with a warning that fails tests: presenters should clip or page it themselves."""
    if len(text) <= limit:
        return text
    log.warning("A text of %d characters was cut to Discord's limit of %d: %.30r", len(text), limit, text)
    return clip(text, limit)


def size(embed: Payload) -> int:
    """The characters that count towards an embed's total."""
    texts = [embed.get("title", ""), embed.get("description", "")]
    texts += [embed.get("author", {}).get("name", ""), embed.get("footer", {}).get("text", "")]
    return sum(map(len, texts)) + sum(len(each["name"]) + len(each["value"]) for each in embed.get("fields", ()))


def _embed(card: Card, files: list[File]) -> Payload:
    """An embed with as much of the card as fits. If that is not all, the whole text joins `files`."""
    embed: Payload = {"color": card.tone.value}
    if card.title:
        embed["title"] = fit(for_title(card.title), 256)
    if card.url:
        embed["url"] = card.url
    if card.text:
        embed["description"] = fit(card.text, DESCRIPTION)
    if card.author:
        embed["author"] = {"name": fit(card.author, 256)}
    if card.footer:
        embed["footer"] = {"text": fit(card.footer, 1024)}
    whole = len(card.text) <= DESCRIPTION
    if card.fields:
        fields = embed["fields"] = [
            {"name": fit(for_title(field.name), 256), "value": fit(field.text, FIELD_SIZE), "inline": field.inline}
            for field in card.fields
        ]
        while len(fields) > 25 or size(embed) > EMBED_TOTAL:
            log.warning("A field was cut from a card to fit Discord's limits: %.30r", fields.pop()["name"])
        whole = whole and [field["value"] for field in fields] == [field.text for field in card.fields]
    if not whole:
        parts = [card.title, card.text, *(f"{field.name}\n{field.text}" for field in card.fields)]
        files.append(File("sitrep.txt", "\n\n".join(parts).encode()))
    return embed


def _view(card: Card, game: Game | None) -> discord.ui.View | None:
    if not (rows := list(_rows(card, game))):
        return None
    if len(rows) > MAX_ROWS:
        raise ValueError(f"a card has {len(rows)} rows of controls")
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        for item in row:
            item.row = number
            view.add_item(item)
    view.stop()  # So that discord.py does not track it: clicks arrive through the dynamic item.
    return view


def _rows(card: Card, game: Game | None) -> Iterator[list[discord.ui.Item[Any]]]:
    for row in card.rows:
        if not isinstance(row, Menu):
            for start in range(0, len(row), MAX_BUTTONS_IN_ROW):
                yield [_button(button, game) for button in row[start : start + MAX_BUTTONS_IN_ROW]]
        elif row.options:
            yield [menu(ids.encode(row.action, row.args, game), row.placeholder, row.options, row.fewest, row.most)]


def _button(button: Button, game: Game | None) -> discord.ui.Button[Any]:
    if isinstance(button, Link):
        return discord.ui.Button(label=fit(button.label, 80), url=button.url, emoji=button.emoji or None)
    return discord.ui.Button(
        style=discord.ButtonStyle[button.style],
        label=fit(button.label, 80),
        custom_id=ids.encode(button.action, button.args, game),
        emoji=button.emoji or None,
        disabled=button.disabled,
    )


def menu(custom_id: str, hint: str, options: Sequence[Option], fewest: int, most: int) -> discord.ui.Select[Any]:
    if len(options) > MENU_SIZE:
        log.warning("A menu of %d options was cut to Discord's limit: %s", len(options), custom_id)
    listed = [_option(option) for option in options[:MENU_SIZE]]
    return discord.ui.Select(
        custom_id=custom_id,
        placeholder=fit(hint, 150) or None,
        options=listed,
        min_values=fewest,
        max_values=min(most, len(listed)),
        required=fewest > 0,
    )


def _option(option: Option) -> discord.SelectOption:
    return discord.SelectOption(
        label=fit(option.label, 100),
        value=option.value,
        description=fit(option.description, 100) if option.description else None,
        emoji=option.emoji or None,
        default=option.selected,
    )


def build_modal(form: Form, game: Game | None) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=fit(form.title, 45), custom_id=ids.encode(form.action, form.args, game))
    for field in form.inputs:
        description = fit(field.description, 100) or None
        modal.add_item(discord.ui.Label(text=fit(field.label, 45), description=description, component=_input(field)))
    modal.stop()  # Not tracked in memory: the router finds its action by the id.
    return modal


def _choices(field: Input) -> discord.ui.Item[Any]:
    group: discord.ui.RadioGroup[Any] | discord.ui.CheckboxGroup[Any]
    # A radio cannot be cleared, so a menu that may stay empty becomes checkboxes.
    if field.required and field.most == 1 < len(field.options):
        group = discord.ui.RadioGroup(custom_id=field.key, required=field.required)
    else:
        fewest, most = int(field.required), min(field.most, len(field.options))
        group = discord.ui.CheckboxGroup(
            custom_id=field.key, required=field.required, min_values=fewest, max_values=most
        )
    for each in map(_option, field.options):
        group.add_option(label=each.label, value=each.value, description=each.description, default=each.default)
    return group


def _input(field: Input) -> discord.ui.Item[Any]:
    if field.kind == "file":
        return discord.ui.FileUpload(custom_id=field.key, required=field.required, min_values=int(field.required))
    if field.kind == "menu" and (field.placeholder or len(field.options) > SHORT_MENU):
        return menu(field.key, field.placeholder, field.options, int(field.required), field.most)
    if field.kind == "menu":
        return _choices(field)
    if field.kind == "member":
        return discord.ui.UserSelect(custom_id=field.key, required=field.required, min_values=int(field.required))
    # Discord refuses a form that opens with more than its limit. The handler's own check names the limit.
    value = fit(field.value, INPUT_TEXT)
    return discord.ui.TextInput(
        custom_id=field.key,
        style=discord.TextStyle.paragraph if field.kind == "paragraph" else discord.TextStyle.short,
        required=field.required,
        default=value or None,
        placeholder=fit(field.placeholder, 100) or None,
        max_length=field.max_length and max(field.max_length, len(value)),
    )
