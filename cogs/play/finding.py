"""Which channels a user may be shown, and who the other members are."""

import discord

from bot.present.card import Location
from bot.ui.context import Context
from bot.ui.places import Place
from bot.ui.post import find_channel
from bot.ui.rights import may_see


async def find_member(ctx: Context, guild: discord.Guild, user_id: int) -> discord.Member | None:
    user = ctx.interaction.user
    if isinstance(user, discord.Member) and (user.guild.id, user.id) == (guild.id, user_id):
        return user
    try:
        return await guild.fetch_member(user_id)
    except discord.NotFound:
        return None


def joined_server(ctx: Context, guild_id: int | None) -> discord.Guild | None:
    """None outside a server, and in one where the bot is only somebody's app."""
    return ctx.bot.get_guild(guild_id) if guild_id else None


async def sees(member: discord.Member, channel: Place | discord.abc.GuildChannel) -> bool:
    if isinstance(channel, discord.Thread):
        return channel.parent is not None and await may_see(member, channel)
    return channel.permissions_for(member).view_channel


async def visible_location(ctx: Context, guild_id: int | None, channel_id: int) -> Location | None:
    """None if the channel is gone, locked or hidden from the user. Where the bot cannot look, it has no name."""
    if (guild := joined_server(ctx, guild_id)) is None:
        return Location(guild_id, channel_id)
    try:
        channel = await find_channel(ctx.bot, channel_id)
    except (discord.NotFound, discord.Forbidden):
        return Location(guild_id, channel_id) if channel_id == ctx.actor.channel_id else None
    member = await find_member(ctx, guild, ctx.actor.user_id)
    if member is None or getattr(channel, "locked", False) or not await sees(member, channel):
        return None
    return Location(guild_id, channel_id, channel.name)
