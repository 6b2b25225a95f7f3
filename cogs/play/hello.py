"""The one message that a server gets unasked, when it adds the bot."""

import logging
from datetime import timedelta

import discord

from bot.i18n import Language, language_of
from bot.present.lobby import hello_card, own_language_notice
from bot.store.database import Unavailable
from bot.ui.base import BaseBot
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.post import post, prepare, settings_in
from bot.ui.reply import SEND_ERRORS, explain
from cogs.play.home import show_home

log = logging.getLogger(__name__)

_GREETED = "greeted"
_NEW_FOR = timedelta(days=7)

_under_way: set[int] = set()


def _channel_for_hello(guild: discord.Guild) -> discord.TextChannel | None:
    """The system channel, or the first in which everyone may write. A channel for announcements or rules gets none."""

    def fits(channel: discord.TextChannel) -> bool:
        own = channel.permissions_for(guild.me)
        return own.send_messages and own.embed_links and not channel.is_news() and channel != guild.rules_channel

    def is_common(channel: discord.TextChannel) -> bool:
        return channel.permissions_for(guild.default_role).send_messages

    channels = [*filter(None, [guild.system_channel]), *filter(is_common, guild.text_channels)]
    return next(filter(fits, channels), None)


def is_newcomer(guild: discord.Guild) -> bool:
    """By Discord's own date, so that a new database does not greet the servers that have long had the bot."""
    joined = guild.me.joined_at if guild.me else None
    return joined is not None and discord.utils.utcnow() - joined < _NEW_FOR


async def say_hello(bot: BaseBot, guild: discord.Guild) -> None:
    """It is recorded before it is sent: no hello is better than two."""
    if guild.id in _under_way or (channel := _channel_for_hello(guild)) is None:
        return
    _under_way.add(guild.id)
    try:
        settings = await settings_in(bot, channel, fallback=language_of(guild.preferred_locale.value))
        if not settings.here(_GREETED):
            await bot.store.preferences.set(("server", guild.id), _GREETED, True, guild.id)
            await post(bot, channel, await prepare(hello_card, settings.language(private=False)))
    except (Unavailable, *SEND_ERRORS) as error:
        log.info("No hello in server %d: %s", guild.id, explain(error))
    finally:
        _under_way.discard(guild.id)


@action("play.language", bound_to="none")
async def choose_language(ctx: Context, code: Language) -> None:
    """The server's for whoever may manage it, and otherwise the user's own."""
    actor, preferences = ctx.actor, ctx.store.preferences
    if actor.guild_id and ctx.manages_server:
        await preferences.set(("server", actor.guild_id), "language", code, actor.guild_id)
        await ctx.load_settings()
        await ctx.update(hello_card, private=False)
    else:
        await preferences.set(("user", actor.user_id), "language", code)
        await ctx.load_settings()
        await show_home(ctx, own_language_notice)
