"""Turns a card into a message within Discord's limits.

A message is kept as Discord's own JSON: building discord.py's embeds and views for every reply costs more than rolling,
storing and wording it.
"""

import io
import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import discord

from bot.markup import STAND_INS, clip, mention
from bot.play.game import Game
from bot.present.card import FIELD_SIZE, MENU_SIZE, Button, Card, File, Menu, Option
from bot.present.drawing.output import painted
from bot.ui import ids

log = logging.getLogger(__name__)

Payload = dict[str, Any]

CONTENT, DESCRIPTION, EMBED_TOTAL = 2000, 4096, 6000
_STYLES = {"primary": 1, "secondary": 2, "success": 3, "danger": 4}
_ROW, _BUTTON, _MENU = 1, 2, 3


class _Rows(discord.ui.View):
    def __init__(self, rows: list[Payload]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()  # So that discord.py does not track it: clicks arrive through the dynamic item.

    def to_components(self) -> list[Payload]:
        return self._rows


@dataclass(slots=True)
class Message:
    content: str
    embeds: list[Payload]
    rows: list[Payload]
    files: Sequence[File]
    users: Sequence[int]
    roles: Sequence[int]
    """With `users`, all that it may ping."""

    def payload(self) -> Payload:
        """The message without its files."""
        mentions = {"parse": [], "users": list(map(str, self.users)), "roles": list(map(str, self.roles))}
        return {"content": self.content, "embeds": self.embeds, "components": self.rows, "allowed_mentions": mentions}

    def to_send(self) -> dict[str, Any]:
        """Arguments for any `send`. Sending uses up the files, so each try needs its own call."""
        users, roles = ([discord.Object(each) for each in group] for group in (self.users, self.roles))
        arguments: dict[str, Any] = {
            "content": self.content or None,
            "embeds": [discord.Embed.from_dict(embed) for embed in self.embeds],
            "allowed_mentions": discord.AllowedMentions(everyone=False, users=users, roles=roles, replied_user=False),
        }
        if self.rows:
            arguments["view"] = _Rows(self.rows)
        if self.files:
            arguments["files"] = [
                discord.File(io.BytesIO(file.data), file.name, description=fit(file.alt or "", 1024) or None)
                for file in self.files
            ]
        return arguments

    def to_edit(self) -> dict[str, Any]:
        arguments = self.to_send()
        return {"attachments": arguments.pop("files", []), "view": None, **arguments}


async def build_message(card: Card, game: Game | None) -> Message:
    """The message for a card, whose controls name this game. Call it in the card's language."""
    files = list(card.files)
    embeds = [_embed(card, files)] if card.title or card.text or card.fields or card.picture else []
    if card.picture:
        files.insert(0, File(card.picture.name, await painted(card.picture.draw), card.picture.alt))
        embeds[0]["image"] = {"url": f"attachment://{card.picture.name}"}
    content, users = card.content, []
    if card.ping or card.ping_roles:
        users = [user for user in dict.fromkeys(card.ping) if user not in STAND_INS]
        tags = [*(f"<@&{role}>" for role in card.ping_roles), *map(mention, users)]
        content = " ".join([*(tag for tag in tags if tag not in content), content]).strip()
    rows = [{"type": _ROW, "components": row} for row in _rows(card, game)]
    if len(rows) > 5:
        raise ValueError(f"a card has {len(rows)} rows of controls")
    return Message(fit(content, CONTENT), embeds, rows, files, users, card.ping_roles)


def fit(text: str, limit: int) -> str:
    """The last resort. Tests fail on this warning, so presenters clip players' text and page long lists themselves."""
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
        embed["title"] = fit(card.title, 256)
    if card.text:
        embed["description"] = fit(card.text, DESCRIPTION)
    if card.author:
        embed["author"] = {"name": fit(card.author, 256)}
    if card.footer:
        embed["footer"] = {"text": fit(card.footer, 1024)}
    whole = len(card.text) <= DESCRIPTION
    if card.fields:
        fields = embed["fields"] = [
            {"name": fit(field.name, 256), "value": fit(field.text, FIELD_SIZE), "inline": field.inline}
            for field in card.fields
        ]
        while len(fields) > 25 or size(embed) > EMBED_TOTAL:
            log.warning("A field was cut from a card to fit Discord's limits: %.30r", fields.pop()["name"])
        whole = whole and [field["value"] for field in fields] == [field.text for field in card.fields]
    if not whole:
        parts = [card.title, card.text, *(f"{field.name}\n{field.text}" for field in card.fields)]
        files.append(File("sitrep.txt", "\n\n".join(parts).encode()))
    return embed


def _rows(card: Card, game: Game | None) -> Iterator[list[Payload]]:
    for row in card.rows:
        if not isinstance(row, Menu):
            for start in range(0, len(row), 5):
                yield [_button(button, game) for button in row[start : start + 5]]
        elif row.options:
            yield [menu(ids.encode(row.action, row.args, game), row.placeholder, row.options, row.fewest, row.most)]


def _button(button: Button, game: Game | None) -> Payload:
    custom_id = ids.encode(button.action, button.args, game)
    made = {"type": _BUTTON, "style": _STYLES[button.style], "label": fit(button.label, 80), "custom_id": custom_id}
    if button.emoji:
        made["emoji"] = {"name": button.emoji}
    if button.disabled:
        made["disabled"] = True
    return made


def menu(custom_id: str, hint: str, options: Sequence[Option], fewest: int, most: int) -> Payload:
    if len(options) > MENU_SIZE:
        log.warning("A menu of %d options was cut to Discord's limit: %s", len(options), custom_id)
    listed = [_option(option) for option in options[:MENU_SIZE]]
    made = {"type": _MENU, "custom_id": custom_id, "options": listed, "min_values": fewest}
    return made | {"max_values": min(most, len(listed))} | ({"placeholder": fit(hint, 150)} if hint else {})


def _option(option: Option) -> Payload:
    made: Payload = {"label": fit(option.label, 100), "value": option.value, "default": option.selected}
    if option.description:
        made["description"] = fit(option.description, 100)
    if option.emoji:
        made["emoji"] = {"name": option.emoji}
    return made
