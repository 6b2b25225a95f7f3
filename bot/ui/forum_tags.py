"""Reads, checks and suggests the tags of a forum post."""

from collections.abc import Sequence

import discord

from bot.errors import Refusal
from bot.i18n import Domain, Listed
from bot.markup import plain, quote
from bot.matching import fold
from bot.ui.context import Context
from bot.ui.places import Place
from bot.ui.rights import may_see, missing_permissions

_ = Domain("messages")

MAX_TAGS = 5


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
        if tag.moderated and any(
            missing_permissions(each, place, ["manage_threads"]) for each in (organiser, place.guild.me)
        ):
            raise Refusal(
                _.lazy("The tag {tag} is for moderators: we both need Manage Threads to use it.", tag=plain(tag.name))
            )
    return tags


def _tag_names(forum: discord.ForumChannel) -> Listed:
    return Listed(plain(tag.name) for tag in forum.available_tags)


def inherited_tags(forum: discord.ForumChannel, post: Place) -> list[discord.ForumTag]:
    """The post's unmoderated tags or, if the forum requires one, its first usable tag."""
    own = post.applied_tags if isinstance(post, discord.Thread) else []
    free = [tag for tag in own if not tag.moderated]
    if free or not forum.flags.require_tag:
        return free
    return ([tag for tag in forum.available_tags if not tag.moderated] or own)[:1]


async def suggest_tags(ctx: Context, typed: str) -> list[tuple[str, str]]:
    """Completes the last tag typed, for the forum in the command's `channel` option."""
    chosen = getattr(ctx.interaction.namespace, "channel", None)
    forum, user = ctx.bot.get_channel(chosen.id if chosen else 0), ctx.interaction.user
    if not (isinstance(forum, discord.ForumChannel) and isinstance(user, discord.Member)):
        return []
    if forum.guild.id != ctx.actor.guild_id or not await may_see(user, forum):
        return []
    *earlier, last = [name.strip() for name in typed.split(",")]
    fitting = [tag.name for tag in forum.available_tags if fold(last) in fold(tag.name) and tag.name not in earlier]
    return [(", ".join([*earlier, name]),) * 2 for name in fitting]
