"""Opening a table, and filling its seats."""

from dataclasses import replace
from typing import Annotated, Any, Literal

import discord

from bot.errors import Refusal
from bot.games.missions.play.kind import MISSION
from bot.games.missions.play.opening import join_step, opponent_for, replace_step, setup_step
from bot.games.missions.present.table.cards import table_card
from bot.games.missions.rules.mission import Mission
from bot.i18n import Domain
from bot.play.channels import Stale
from bot.play.game import Game, Step
from bot.present.views import with_notice
from bot.rules.dice.source import Dice
from bot.tabletop.play.edits import lay_step
from bot.tabletop.play.map_user import Changed
from bot.tabletop.rules.layouts import random_layout
from bot.ui.arguments import within
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.message import Message
from bot.ui.post import post, prepare, settings_in
from cogs.missions.options import MissionReference, named_mission
from cogs.missions.table.moves import announce

_ = Domain("battle")


def player_id(user: discord.User | discord.Member | None) -> int | None:
    if user and user.bot:
        raise Refusal(_.lazy("A bot cannot take a seat. Name a person."))
    return user.id if user else None


async def start(ctx: Context, mission: Mission, opponent: int | None, *, confirmed: bool = False) -> None:
    if not ctx.interaction.context.private_channel:  # A group chat has no server, but others can see it.
        opponent = opponent_for(ctx.actor, opponent)
    confirm = None if confirmed else ("mission.restart", (mission.reference, opponent or 0))
    done = await ctx.start(MISSION, lambda _dice: setup_step(mission, ctx.actor.user_id, opponent), confirm=confirm)
    await ctx.show(lambda: table_card(done.game))


@action("mission.restart", bound_to="game")
async def start_over(ctx: Context, mission: MissionReference, opponent: Annotated[int, within(0)]) -> None:
    await start(ctx, await named_mission(ctx, mission), opponent or None, confirmed=True)


async def table_message(ctx: Context, channel: Any, game: Game) -> Message:
    """The table's card, in the language of a channel that need not be the interaction's."""
    settings = await settings_in(ctx.bot, channel, ctx.actor.user_id, ctx.settings.client_language)
    async with ctx.heavy(owed=True, brief=True):
        return await prepare(lambda: table_card(game), settings.language(private=False), game, ctx.store)


async def post_table(ctx: Context, channel: Any, game: Game) -> None:
    """Send the table's card as a message of its own, which answers no interaction."""
    await post(ctx.bot, channel, await table_message(ctx, channel, game))


@action("mission.map", bound_to="game")
async def add_map(ctx: Context) -> None:
    """The mission's own ground, with a fair random layout of terrain."""

    def lay(game: Game, dice: Dice) -> Step[Changed]:
        if game.state_of(MISSION).tabletop:
            raise Stale
        bare = MISSION.usual_table
        return lay_step(game, ctx.actor, replace(bare, features=tuple(random_layout(bare, dice))))

    done = await ctx.record(lay)
    await ctx.show(
        lambda: with_notice(table_card(done.game), _("For other terrain, use `/map new` or `/map terrain`.")),
        retire=True,
    )


@action("mission.join", bound_to="game")
async def take_seat(ctx: Context, how: Literal["seat", "both"]) -> None:
    done = await ctx.record(lambda game, _dice: join_step(game, ctx.actor, both=how == "both"))
    await announce(ctx, done, fresh=True)


async def change_player(ctx: Context, leaving: int | None, coming: int | None) -> None:
    await announce(ctx, await ctx.record(lambda game, _dice: replace_step(game, ctx.actor, leaving, coming)))
