"""What Discord would send, for the loopback gateway."""

from itertools import count
from typing import Any

import discord

Payload = dict[str, Any]

APPLICATION = 900_000_000_000_000_001
GUILD = 800_000_000_000_000_000
USER = 700_000_000_000_000_001
EVERY_PERMISSION = str(discord.Permissions.all().value)
MEMBER_PERMISSIONS = "309237763072"

_serial = count()


def snowflake() -> int:
    return discord.utils.time_snowflake(discord.utils.utcnow()) + next(_serial) % (1 << 22)


def user(user_id: int) -> Payload:
    name = "sitrep" if user_id == APPLICATION else f"player{user_id % 10_000}"
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None, "bot": user_id == APPLICATION}


def member(user_id: int) -> Payload:
    return {"user": user(user_id), "roles": [], "joined_at": "2016-01-01T00:00:00+00:00", "flags": 0}


def application(*, user_install: bool = False) -> Payload:
    """A new application can be installed in servers only."""
    installs: Payload = {"0": {}, "1": {}} if user_install else {"0": {}}
    flags = {
        "integration_types_config": installs,
        "bot_public": True,
        "bot_require_code_grant": False,
        "verify_key": "",
        "flags": 0,
    }
    return {"id": str(APPLICATION), "name": "Sitrep", "description": "", "icon": None, "owner": user(USER), **flags}


def channel(channel_id: int, guild_id: int) -> Payload:
    place = {"guild_id": str(guild_id), "position": 0, "permission_overwrites": []}
    return {"id": str(channel_id), "type": 0, "name": f"table-{channel_id % 10_000}", **place}


def thread(thread_id: int, parent_id: int, guild_id: int) -> Payload:
    state = {"archived": False, "auto_archive_duration": 10080, "archive_timestamp": "2026-01-01T00:00:00+00:00"}
    own = {"parent_id": str(parent_id), "owner_id": str(APPLICATION), "message_count": 0, "member_count": 1}
    return {**channel(thread_id, guild_id), **own, "type": 11, "thread_metadata": state}


def guild(guild_id: int) -> Payload:
    everyone = {"id": str(guild_id), "name": "@everyone", "permissions": MEMBER_PERMISSIONS, "position": 0}
    return {
        "id": str(guild_id),
        "name": "Wargames club",
        "owner_id": str(USER),
        "unavailable": False,
        "member_count": 2,
        "members": [member(APPLICATION)],
        "roles": [{**everyone, "colors": {"primary_color": 0}}],
        "channels": [],
    }


def message(channel_id: int, body: Payload, message_id: int | None = None) -> Payload:
    return {
        "id": str(message_id or snowflake()),
        "channel_id": str(channel_id),
        "author": user(APPLICATION),
        "type": 0,
        "content": body.get("content") or "",
        "embeds": body.get("embeds") or [],
        "components": body.get("components") or [],
        "flags": body.get("flags") or 0,
        "timestamp": "2026-01-01T00:00:00+00:00",
        "edited_timestamp": None,
        **{empty: [] for empty in ("attachments", "mentions", "mention_roles")},
        **dict.fromkeys(("tts", "pinned", "mention_everyone"), False),
    }


def _interaction(kind: int, data: Payload, channel_id: int, user_id: int, guild_id: int) -> Payload:
    identity = snowflake()
    return {
        "id": str(identity),
        "application_id": str(APPLICATION),
        "type": kind,
        "token": f"secret-token-{identity}",
        "version": 1,
        "data": data,
        "guild_id": str(guild_id),
        "channel_id": str(channel_id),
        "channel": channel(channel_id, guild_id),
        "member": {**member(user_id), "permissions": EVERY_PERMISSION if user_id == USER else MEMBER_PERMISSIONS},
        "locale": "en-US",
        "guild_locale": "en-US",
        "app_permissions": MEMBER_PERMISSIONS,
        "entitlements": [],
        "authorizing_integration_owners": {"0": str(guild_id)},
        "context": 0,
        "attachment_size_limit": 10 * 2**20,
    }


def slash(name: str, channel_id: int, user_id: int = USER, guild_id: int = GUILD, **values: Any) -> Payload:
    """A slash command. An option's type follows its value's, unless the value is a pair of (type, value).

    A dictionary is an attachment, from `Gateway.upload`.
    """
    files = {key: value for key, value in values.items() if isinstance(value, dict)}
    values.update({key: (11, file["id"]) for key, file in files.items()})
    types = {str: 3, int: 4, bool: 5}
    typed = {key: value if isinstance(value, tuple) else (types[type(value)], value) for key, value in values.items()}
    options: list[Payload] = [{"name": key, "type": kind, "value": value} for key, (kind, value) in typed.items()]
    root, *path = name.split()
    for depth, word in enumerate(reversed(path)):
        options = [{"name": word, "type": 1 + depth, "options": options}]
    data = {"id": "1", "name": root, "type": 1, "options": options}
    if files:
        data["resolved"] = {"attachments": {file["id"]: file for file in files.values()}}
    return _interaction(2, data, channel_id, user_id, guild_id)


def click(on: Payload, label: str, user_id: int = USER, guild_id: int = GUILD) -> Payload:
    """A click on the button of a message."""
    button = next(item for row in on["components"] for item in row["components"] if item.get("label") == label)
    data = {"custom_id": button["custom_id"], "component_type": 2}
    return {**_interaction(3, data, int(on["channel_id"]), user_id, guild_id), "message": on}


def as_users_app(interaction: Payload, *, group_chat: bool = False) -> Payload:
    """The interaction as it comes where the bot is only its user's app: another server, or a group chat."""
    sender = interaction["member"]["user"]
    changed = {**interaction, "authorizing_integration_owners": {"1": sender["id"]}}
    if group_chat:
        del changed["guild_id"], changed["member"]
        chat = {"id": changed["channel_id"], "type": 3, "name": "friends", "owner_id": sender["id"], "icon": None}
        changed.update(context=2, user=sender, channel=chat)
    return changed
