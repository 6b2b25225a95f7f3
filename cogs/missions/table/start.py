"""Opening a table, and filling its seats."""

from dataclasses import replace
from typing import Any

import discord

from bot.errors import Refusal
from bot.games.missions.play.kind import MISSION, Progress, to_step
from bot.games.missions.play.seating import join, replace_player
from bot.games.missions.present.table.cards import table_card
from bot.games.missions.rules.mission import Mission
from bot.games.missions.rules.table.opening import new_table
from bot.i18n import Domain
from bot.play.actions import require_player
from bot.play.game import Done, Game, Step
from bot.rules.dice.source import Dice
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.post import post, prepare, settings_in
from cogs.missions.options import mission_of
from cogs.missions.table.moves import announce

_ = Domain("battle")


def player_id(user: discord.User | discord.Member | None) -> int | None:
    if user and user.bot:
        raise Refusal(_.lazy("A bot cannot take a seat. Name a person."))
    return user.id if user else None


def _opening(mission: Mission, host: int, opponent: int | None) -> Step[Progress]:
    return to_step("setup", None, new_table(mission.key, host, opponent))


async def start(ctx: Context, mission: Mission, opponent: int | None, *, confirmed: bool = False) -> None:
    if ctx.actor.guild_id is None:
        if opponent not in (None, ctx.actor.user_id):
            raise Refusal(_.lazy("Nobody else can see this chat. Start in a server's channel, or run both sides here."))
        opponent = ctx.actor.user_id
    confirm = None if confirmed else ("mission.restart", (mission.key, opponent or 0))
    done = await ctx.start(MISSION, lambda _dice: _opening(mission, ctx.actor.user_id, opponent), confirm=confirm)
    await ctx.show(lambda: table_card(done.game))


@action("mission.restart", bound_to="game")
async def start_over(ctx: Context, key: str, opponent: int) -> None:
    await start(ctx, mission_of(key), opponent if opponent > 0 else None, confirmed=True)


async def post_table(ctx: Context, channel: Any, game: Game) -> None:
    """Send the table's card as a message of its own, which answers no interaction."""
    settings = await settings_in(ctx.bot, channel, ctx.actor.user_id, ctx.settings.client_language)
    await post(ctx.bot, channel, await prepare(lambda: table_card(game), settings.language(private=False), game))


async def open_table(ctx: Context, mission: Mission, thread: discord.Thread) -> Done[Progress]:
    """Start a set-up in a new thread, with this user seated and the other seat open. The caller answers the user."""
    actor = replace(ctx.actor, channel_id=thread.id, seen=None)
    done = await ctx.play.start(actor, MISSION, lambda _dice: _opening(mission, actor.user_id, None))
    await post_table(ctx, thread, done.game)
    return done


@action("mission.join", bound_to="game")
async def take_seat(ctx: Context, how: str) -> None:
    def do(game: Game, _dice: Dice) -> Step[Progress]:
        table = game.state_of(MISSION)
        return to_step("join", table, join(table, ctx.actor, both=how == "both"))

    await announce(ctx, await ctx.record(do), fresh=True)


async def change_player(ctx: Context, leaving: int | None, coming: int | None) -> None:
    def do(game: Game, _dice: Dice) -> Step[Progress]:
        table = game.state_of(MISSION)
        require_player(game, ctx.actor, organisers=True)
        # Every earlier state names the old player, so undo must stop here.
        return replace(to_step("replace", table, replace_player(table, ctx.actor, leaving, coming)), undoable=False)

    await announce(ctx, await ctx.record(do))
