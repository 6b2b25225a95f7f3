"""The commands that start and join a skirmish."""

from typing import Annotated, cast

import discord
from discord.app_commands import Group

from bot.bots import Level
from bot.errors import Refusal
from bot.games.skirmish.play.bot_steps import USUAL_LEVEL
from bot.games.skirmish.play.kind import SKIRMISH, begin, join
from bot.games.skirmish.present.squads.status import started_card
from bot.games.skirmish.rules.turn.scenarios import SCENARIOS
from bot.games.skirmish.rules.turn.state import ScenarioKey
from bot.i18n import Domain
from bot.ui.arguments import within
from bot.ui.commands import Opt, command
from bot.ui.context import Context
from bot.ui.controls import action
from cogs.skirmish.turn import the_bot
from cogs.skirmish.turn.agreeing import start_scenario

_ = Domain("seats")


async def _start(ctx: Context, opponent: int, *, confirmed: bool) -> None:
    confirm = None if confirmed else ("skirmish.over", (opponent,))
    done = await ctx.start(SKIRMISH, lambda _dice: begin(ctx.actor.user_id, opponent or None), confirm=confirm)
    await ctx.show(lambda: started_card(done.game, ctx.actor.user_id))


@action("skirmish.over")
async def start_over(ctx: Context, opponent: Annotated[int, within(0)]) -> None:
    """`opponent` is 0 if anyone may join."""
    await _start(ctx, opponent, confirmed=True)


@action("skirmish.join", bound_to="game")
async def take_the_seat(ctx: Context) -> None:
    done = await ctx.record(lambda game, _dice: join(game.state_of(SKIRMISH), ctx.actor.user_id))
    await ctx.show(lambda: started_card(done.game, ctx.actor.user_id))


@action("skirmish.both", bound_to="game")
async def take_both_seats(ctx: Context) -> None:
    done = await ctx.record(lambda game, _dice: join(game.state_of(SKIRMISH), ctx.actor.user_id, both=True))
    await ctx.show(lambda: started_card(done.game, ctx.actor.user_id))


class TurnCommands(Group):
    """The skirmish's subcommands of `/game`. The group only holds them, and is not itself registered."""

    @command(
        _.slash("new"),
        _.lazy("Start an Operation Squad skirmish in this channel"),
        Opt(_.slash("opponent"), _.lazy("Leave it out to let anyone join, or name yourself to play both sides")),
        Opt(
            _.slash("scenario"),
            _.lazy("Ready squads, a map and an objective"),
            {key: each.name for key, each in SCENARIOS.items()},
        ),
        Opt(
            _.slash("ai"),
            _.lazy("The bot takes the other side, at this level"),
            {"easy": _.lazy("Easy"), "normal": _.lazy("Normal"), "hard": _.lazy("Hard")},
        ),
    )
    async def new_skirmish(
        self, ctx: Context, opponent: discord.User | None = None, scenario: str | None = None, ai: str | None = None
    ) -> None:
        if opponent and opponent == ctx.bot.user:
            opponent, ai = None, ai or USUAL_LEVEL
        if opponent and ai:
            raise Refusal(_.lazy("Give `opponent` to play a person, or `ai` to play the bot, but not both."))
        if opponent and opponent.bot:
            raise Refusal(_.lazy("That bot can't play a skirmish. Name a person, or give `ai` to play against me."))
        if ai:
            level = cast(Level, ai)
            await (the_bot.start(ctx, level, scenario) if scenario else the_bot.start_any(ctx, level))
        elif scenario:
            await start_scenario(ctx, cast(ScenarioKey, scenario), opponent.id if opponent else 0, confirmed=False)
        else:
            await _start(ctx, opponent.id if opponent else 0, confirmed=False)

    @command(_.slash("join"), _.lazy("Take the free side of this channel's skirmish"))
    async def join_skirmish(self, ctx: Context) -> None:
        await take_the_seat(ctx)
