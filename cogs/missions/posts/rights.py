"""Who may post where: the organiser, on whose behalf it goes out, and the bot itself."""

from collections.abc import Sequence

import discord

from bot.errors import Refusal
from bot.i18n import Domain, Listed, Text
from bot.markup import plain, quote
from bot.matching import fold

_ = Domain("missions")

Place = discord.TextChannel | discord.ForumChannel | discord.Thread
Home = discord.TextChannel | discord.ForumChannel
"""Where threads are made."""

MAX_TAGS = 5

_NAMES = {
    "view_channel": _.lazy("View Channel"),
    "send_messages": _.lazy("Send Messages"),
    "send_messages_in_threads": _.lazy("Send Messages in Threads"),
    "create_public_threads": _.lazy("Create Public Threads"),
    "manage_threads": _.lazy("Manage Threads"),
    "embed_links": _.lazy("Embed Links"),
    "attach_files": _.lazy("Attach Files"),
}


def home_of(place: object) -> Home:
    home = place.parent if isinstance(place, discord.Thread) else place
    if not isinstance(home, Home):
        raise Refusal(_.lazy("Tables need threads, so choose a text channel, a thread or a forum with `channel`."))
    return home


def _to_post(place: Place) -> list[str]:
    if not isinstance(place, discord.Thread):
        return ["view_channel", "send_messages"]
    return ["view_channel", "send_messages_in_threads", *(["manage_threads"] if place.locked else [])]


def _to_host_tables(home: Home) -> list[str]:
    opening = "send_messages" if isinstance(home, discord.ForumChannel) else "create_public_threads"
    return ["view_channel", opening, "send_messages_in_threads", "embed_links", "attach_files"]


def _lacking(member: discord.Member, place: Place, needed: Sequence[str]) -> list[Text]:
    # A channel takes the other permissions away with Send Messages, and a thread with its own. Naming only
    # what is really missing needs them as they were set.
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
    return not _lacking(member, place, ["view_channel"]) and not await _shut_out(member, place)


async def require_organiser_may_post(organiser: discord.Member, place: Place) -> None:
    lacking = _lacking(organiser, place, _to_post(place))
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
    if lacking := _lacking(place.guild.me, place, needed):
        raise Refusal(
            _.lazy(
                "In {channel} I lack: {permissions}. Ask an admin to allow me that.",
                channel=place.mention,
                permissions=Listed(lacking),
            )
        )


def require_player_may_play(player: discord.Member, home: Home) -> None:
    if lacking := _lacking(player, home, ["view_channel", "send_messages_in_threads"]):
        raise Refusal(
            _.lazy(
                "To play in a thread of {channel} you need: {permissions}. Ask an admin, or use `/mission setup` "
                "in another channel.",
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


def named_tags(place: Place, typed: str) -> list[int]:
    """A forum's tags from their names, with commas between them."""
    if not typed.strip():
        return []
    if not (isinstance(place, discord.ForumChannel) and place.available_tags):
        raise Refusal(_.lazy("{channel} has no tags. Leave `tags` out.", channel=place.mention))
    known = {fold(tag.name) or tag.name: tag.id for tag in place.available_tags}
    known |= {tag.name: tag.id for tag in place.available_tags}
    names = [typed] if fold(typed) in known else [name.strip() for name in typed.split(",") if name.strip()]
    for name in names:
        if name not in known and fold(name) not in known:
            raise Refusal(
                _.lazy("That forum has no tag “{typed}”. It has {tags}.", typed=quote(name), tags=_tag_names(place))
            )
    chosen = list(dict.fromkeys(known.get(name) or known[fold(name)] for name in names))
    if len(chosen) > MAX_TAGS:
        raise Refusal(_.lazy("A forum post takes {most} tags at most.", most=MAX_TAGS))
    return chosen


def usable_tags(organiser: discord.Member, place: Place, chosen: Sequence[int]) -> list[discord.ForumTag]:
    """The chosen tags that still exist, if they are enough for the forum and the post may carry them."""
    if not isinstance(place, discord.ForumChannel):
        return []
    tags = [tag for tag in map(place.get_tag, chosen) if tag]
    if place.flags.require_tag and not tags:
        raise Refusal(
            _.lazy(
                "Posts in {channel} need a tag. Add `tags`: it has {tags}.",
                channel=place.mention,
                tags=_tag_names(place),
            )
        )
    for tag in tags:
        if tag.moderated and any(_lacking(each, place, ["manage_threads"]) for each in (organiser, place.guild.me)):
            raise Refusal(
                _.lazy("The tag {tag} is for moderators: we both need Manage Threads to use it.", tag=plain(tag.name))
            )
    return tags


def _tag_names(forum: discord.ForumChannel) -> Listed:
    return Listed(plain(tag.name) for tag in forum.available_tags)
