"""**Open games**: a server's free seats, and taking one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

import discord

from bot.errors import Refusal
from bot.i18n import Domain, Listed
from bot.play.declarations import load_games
from bot.play.game import Game, Stamp, Step
from bot.play.lobby import Contest
from bot.present import rivals as cards
from bot.present.card import Location
from bot.present.rivals import SEATS_A_PAGE, FreeSeat
from bot.rules.dice.source import Dice
from bot.store import waiting
from bot.store.records import Row
from bot.ui import rights
from bot.ui.arguments import within
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.places import Place
from bot.ui.post import find_channel, post
from bot.ui.tables import add_player
from cogs.play.finding import joined_server, visible_location
from cogs.play.opening import message_for

_ = Domain("lobby")

MAX_LOOKED_AT = 200
"""Of a server's games with one person in them, the latest."""


def _contest_with_a_seat(game: Game) -> Contest | None:
    contests = load_games().contests.values()
    return next((each for each in contests if each.kind.key == game.kind and each.has_free_seat(game)), None)


def _with_a_seat(rows: Sequence[Row]) -> list[tuple[Game, Contest]]:
    return [(game, contest) for game in map(Game.from_row, rows) if (contest := _contest_with_a_seat(game))]


async def _candidates(ctx: Context) -> list[tuple[Game, Contest]]:
    """Where the bot is only a user's app it cannot tell who sees what, so it has only this channel's."""
    if (guild := joined_server(ctx, ctx.actor.guild_id)) is None:
        game = await ctx.game()
        return [(game, contest)] if (contest := _contest_with_a_seat(game)) else []
    kinds = [each.kind.key for each in load_games().contests.values()]
    async with ctx.heavy():
        return await ctx.compute(_with_a_seat, await waiting.with_one_player(ctx.store, guild.id, kinds, MAX_LOOKED_AT))


@action("play.seats", bound_to="none")
async def list_seats(ctx: Context, page: Annotated[int, within(0, MAX_LOOKED_AT)] = 0) -> None:
    seats: list[FreeSeat] = []
    for game, contest in await _candidates(ctx):
        if len(seats) > (page + 1) * SEATS_A_PAGE:
            break
        if location := await visible_location(ctx, game.guild_id, game.channel_id):
            seats.append(FreeSeat(game, contest, location))
    await ctx.update(lambda: cards.seats_card(seats, ctx.actor.user_id, page), private=True)


def _gone() -> Refusal:
    return Refusal(_.lazy("That seat is no longer free. Press **Open games** in `/play` for those that are."))


async def _table_elsewhere(ctx: Context, game: Game) -> tuple[Place, Location]:
    """Another channel of this server, in which the user and the bot can both write."""
    member, guild = ctx.interaction.user, joined_server(ctx, ctx.actor.guild_id)
    if not (guild and game.guild_id == guild.id and isinstance(member, discord.Member)):
        raise _gone()
    if (location := await visible_location(ctx, guild.id, game.channel_id)) is None:
        raise _gone()
    channel = await find_channel(ctx.bot, game.channel_id)
    go_there = Refusal(_.lazy("Take that seat with the **Join** button in {channel}.", channel=channel.mention))
    if not isinstance(channel, Place):
        raise go_there
    writing = "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"
    if lacking := rights.missing_permissions(member, channel, [writing]):
        raise Refusal(
            _.lazy(
                "To play in {channel} you need: {permissions}. Ask an admin, or pick another game.",
                channel=channel.mention,
                permissions=Listed(lacking),
            )
        )
    if rights.missing_permissions(guild.me, channel, [writing, "embed_links", "attach_files"]):
        raise go_there
    return channel, location


@action("play.join", bound_to="none")
async def take_seat(ctx: Context, channel_id: int, game_id: str) -> None:
    game = await ctx.play.channels.current(channel_id)
    if game and game.id == game_id and ctx.actor.user_id in game.players:  # A second tap.
        await ctx.update(lambda: cards.joined_card(Location(game.guild_id, channel_id)), private=True)
        return
    if game is None or (contest := _contest_with_a_seat(game)) is None:
        raise _gone()
    elsewhere = None if channel_id == ctx.actor.channel_id else await _table_elsewhere(ctx, game)
    actor = replace(ctx.actor, channel_id=channel_id)
    join = await contest.joining(ctx.store, game, actor)

    def while_free(now: Game, _dice: Dice) -> Step[object]:
        if not (now.matches(Stamp(game_id)) and contest.has_free_seat(now)):
            raise _gone()
        return join(now)

    if elsewhere is None:
        seated = (await ctx.record(while_free)).game
        await ctx.show(lambda: cards.seated_card(seated, actor.user_id), retire=True)
        return
    channel, location = elsewhere
    seated = (await ctx.play.record(actor, while_free)).game
    await ctx.update(lambda: cards.joined_card(location), private=True)
    if isinstance(channel, discord.Thread):
        await add_player(channel, actor.user_id)
    assert not isinstance(channel, discord.ForumChannel)
    await post(
        ctx.bot, channel, await message_for(ctx, channel, seated, lambda: cards.seated_card(seated, actor.user_id))
    )
