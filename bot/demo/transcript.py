"""Messages and forms as a reader sees them."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from simcord import Env
from simcord.backend.models import Message

from bot.demo import internals

BUTTON, MENU, MEMBER, FILE_UPLOAD, RADIO = 2, 3, 5, 19, 21

_COMMAND_LINK = re.compile(r"(?<!\\)</([-\w ]+):\d+>")
_TAG = re.compile(r"(?<!\\)<(@[!&]?|#|t:)(\d+)(?::\w)?>")


@dataclass(frozen=True)
class Seen:
    body: str
    """Everything readable except the menus."""
    private: bool
    buttons: list[str] = field(default_factory=list)
    menus: dict[str, dict[str, str]] = field(default_factory=dict)
    """Each menu's placeholder, and its options' labels by value."""
    files: dict[str, bytes] = field(default_factory=dict)
    pings: list[str] = field(default_factory=list)
    channel: str = ""
    edited: bool = False
    links: dict[str, str] = field(default_factory=dict)
    """The addresses of its link buttons, by their labels."""
    source: Message | None = field(default=None, repr=False)

    @property
    def text(self) -> str:
        menus = [
            f"▾ {hint}: " + " | ".join(f"{label} ({value})" for value, label in options.items())
            for hint, options in self.menus.items()
        ]
        return "\n".join([self.body, *menus, *(f"↗ {label}" for label in self.links)]).strip()


def _components(message: Message) -> Iterator[dict[str, Any]]:
    return (item for row in message.components for item in row.get("components", ()) if not item.get("disabled"))


def controls(message: Message, kind: int) -> Iterator[dict[str, Any]]:
    """A message's buttons or menus that can be used, and reach the bot."""
    return (item for item in _components(message) if item["type"] == kind and not item.get("url"))


def links(message: Message) -> dict[str, str]:
    return {item.get("label", ""): item["url"] for item in _components(message) if item.get("url")}


def _options(menu: dict[str, Any]) -> dict[str, str]:
    return {option["value"]: ("✓ " if option.get("default") else "") + option["label"] for option in menu["options"]}


def read_message(env: Env, message: Message, *, edited: bool = False) -> Seen:
    def name(snowflake: int) -> str:
        return internals.name_of(env, snowflake) or str(snowflake)

    def spell(tag: re.Match[str]) -> str:
        if tag[1] == "t:":
            return f"{datetime.fromtimestamp(int(tag[2]), UTC):%Y-%m-%d %H:%M} UTC"
        return tag[1][0] + name(int(tag[2]))

    # Discord notifies of a new public message only, and filling a deferred reply is an edit.
    silent = edited or message.edited_timestamp or message.is_ephemeral
    lines: list[str | None] = [message.content]
    for embed in message.embeds:
        lines += [embed.get("author", {}).get("name"), embed.get("title"), embed.get("description")]
        lines += [part for each in embed.get("fields", ()) for part in (each["name"], each["value"])]
        lines.append(embed.get("footer", {}).get("text"))
    lines += [f"🖼 {each['description']}" for each in message.attachments if each.get("description")]
    return Seen(
        body=_TAG.sub(spell, _COMMAND_LINK.sub(r"`/\1`", "\n".join(filter(None, lines)))),
        private=message.is_ephemeral,
        buttons=[button.get("label", "") for button in controls(message, BUTTON)],
        menus={menu.get("placeholder", ""): _options(menu) for menu in controls(message, MENU)},
        files={each["filename"]: internals.attachment(env, each["url"]) for each in message.attachments},
        pings=[] if silent else [name(each) for each in (*message.ping_user_ids, *message.ping_role_ids)],
        channel=internals.name_of(env, message.channel_id) or "dm",
        edited=edited,
        links=links(message),
        source=message,
    )


def read_form(modal: dict[str, Any]) -> Seen:
    lines, menus = [modal["title"]], {}
    for label in modal["components"]:
        inner = label["component"]
        hints = filter(None, (label.get("description"), inner.get("placeholder"), inner.get("value")))
        lines.append(" · ".join([f"{inner['custom_id']}= {label['label']}", *hints]))
        if "options" in inner:
            menus[inner["custom_id"]] = _options(inner)
    return Seen("\n".join(lines), private=True, menus=menus)


class Watcher:
    """Reports the messages that were created or edited since it last looked."""

    def __init__(self, env: Env) -> None:
        self._env = env
        self._known: dict[int, object] = {}

    def news(self) -> list[Seen]:
        found = []
        for message in internals.all_messages(self._env):
            now = (message.content, message.embeds, message.components, message.attachments)
            if self._known.get(message.id) != now:
                found.append(read_message(self._env, message, edited=message.id in self._known))
                self._known[message.id] = deepcopy(now)
        return found
