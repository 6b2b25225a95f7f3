"""Checks the channel permissions of an organiser, a player and the bot, for posting and for opening threads."""

from collections.abc import Sequence

import discord

from bot.errors import Refusal
from bot.i18n import Domain, Listed, Text
from bot.markup import plain
from bot.ui.places import Home, Place, home_of

_ = Domain("messages")

_NAMES = {
    "view_channel": _.lazy("View Channel"),
    "send_messages": _.lazy("Send Messages"),
    "send_messages_in_threads": _.lazy("Send Messages in Threads"),
    "create_public_threads": _.lazy("Create Public Threads"),
    "manage_threads": _.lazy("Manage Threads"),
    "embed_links": _.lazy("Embed Links"),
    "attach_files": _.lazy("Attach Files"),
}


def _to_post(place: Place) -> list[str]:
    if not isinstance(place, discord.Thread):
        return ["view_channel", "send_messages"]
    return ["view_channel", "send_messages_in_threads", *(["manage_threads"] if place.locked else [])]


def _to_host_tables(home: Home) -> list[str]:
    opening = "send_messages" if isinstance(home, discord.ForumChannel) else "create_public_threads"
    return ["view_channel", opening, "send_messages_in_threads", "embed_links", "attach_files"]


def missing_permissions(member: discord.Member, place: Place, needed: Sequence[str]) -> list[Text]:
    # A text channel's or thread's own `permissions_for` also clears whatever depends on Send Messages. The base
    # class gives them as they were set, so the refusal names only what an admin has to allow.
    held = discord.abc.GuildChannel.permissions_for(home_of(place), member)
    return [_NAMES[name] for name in dict.fromkeys(needed) if not getattr(held, name)]


async def _shut_out(member: discord.Member, place: Place) -> bool:
    """Whether it is a private thread that they cannot see."""
    if not (isinstance(place, discord.Thread) and place.is_private()) or place.permissions_for(member).manage_threads:
        return False
    try:
        await place.fetch_member(member.id)
    except (discord.NotFound, discord.Forbidden):
        return True
    return False


async def may_see(member: discord.Member, place: Place) -> bool:
    return not missing_permissions(member, place, ["view_channel"]) and not await _shut_out(member, place)


async def require_organiser_may_post(organiser: discord.Member, place: Place) -> None:
    lacking = missing_permissions(organiser, place, _to_post(place))
    if lacking or await _shut_out(organiser, place):
        raise Refusal(
            _.lazy(
                "I post only where the organiser could, and in {channel} they lack: {permissions}.",
                channel=place.mention,
                permissions=Listed(lacking or [_NAMES["view_channel"]]),
            )
        )


def require_bot_may(place: Place, *, post: bool) -> None:
    """Refuse unless the bot can start tables from this place and, with `post`, write in it."""
    needed = [*(_to_post(place) if post else []), *_to_host_tables(home_of(place))]
    if lacking := missing_permissions(place.guild.me, place, needed):
        raise Refusal(
            _.lazy(
                "In {channel} I lack: {permissions}. Ask an admin to allow me that.",
                channel=place.mention,
                permissions=Listed(lacking),
            )
        )


def require_player_may_play(player: discord.Member, home: Home, start_command: str) -> None:
    """`start_command` starts the same game without a thread, such as `/mission setup`."""
    if lacking := missing_permissions(player, home, ["view_channel", "send_messages_in_threads"]):
        raise Refusal(
            _.lazy(
                "To play in a thread of {channel} you need: {permissions}. Ask an admin, or use {command} "
                "in another channel.",
                command=f"`{start_command}`",
                channel=home.mention,
                permissions=Listed(lacking),
            )
        )


def ping_refusal(organiser: discord.Member, place: Place, role: discord.Role) -> Refusal | None:
    """Why this role cannot be pinged there, if it cannot."""
    if role.is_default():
        return Refusal(_.lazy("I don't ping the whole server. Choose a role, or leave `role` out."))
    if role.mentionable:
        return None
    if not place.permissions_for(organiser).mention_everyone:
        return Refusal(
            _.lazy(
                "You may not ping {role} in {channel}, so I won't for you. Choose another role, or leave `role` out.",
                role=plain(role.name),
                channel=place.mention,
            )
        )
    if not place.permissions_for(place.guild.me).mention_everyone:
        return Refusal(
            _.lazy(
                "I can't ping {role}. Let anyone mention that role, or allow me to mention all roles in {channel}.",
                role=plain(role.name),
                channel=place.mention,
            )
        )
    return None


async def fetch_organiser(place: Place, user_id: int) -> discord.Member:
    """The member who scheduled a post, if they are still an organiser when it falls due."""
    try:
        organiser = await place.guild.fetch_member(user_id)
    except discord.NotFound:
        raise Refusal(_.lazy("Its organiser has left the server.")) from None
    held = organiser.guild_permissions | place.permissions_for(organiser)
    if not (held.manage_guild or held.manage_events):
        raise Refusal(_.lazy("Its organiser no longer has Manage Events or Manage Server."))
    return organiser
