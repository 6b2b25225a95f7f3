"""The subcommands of `/squad` that play a turn."""

from typing import cast

from discord.app_commands import Range
from discord.ext import commands

from bot.errors import Refusal
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.list_steps import side_named
from bot.games.skirmish.present.turn.digest import rules_card
from bot.games.skirmish.rules.request import MAX_COVER
from bot.games.skirmish.rules.turn.state import MAX_PLACE, Verb
from bot.games.skirmish.rules.turn.verbs import NUMBERS, VERBS
from bot.i18n import Domain
from bot.ui.commands import Opt, command
from bot.ui.context import Context
from cogs.skirmish.squad import suggest
from cogs.skirmish.turn import acting, agreeing, playing

_ = Domain("orders")


class ActionCommands(commands.Cog):
    @command(
        _.slash("act"),
        _.lazy("Declare a unit's action or reaction. The bot keeps the turn"),
        Opt(_.slash("unit"), _.lazy("One that has yet to act"), suggest=suggest.suggest_ready),
        Opt(_.slash("action"), _.lazy("What it does"), {key: each.name for key, each in VERBS.items()}),
        Opt(_.slash("to"), _.lazy("Where it goes, like H5 or 15 NE"), suggest=suggest.suggest_place),
        Opt(_.slash("enemy"), _.lazy("Its target, or a medic's patient"), suggest=suggest.suggest_target),
        Opt(_.slash("weapon"), _.lazy("Its first unless you say"), suggest=suggest.suggest_weapon),
        Opt(_.slash("cover"), _.lazy("The target's cover dice, if no map says")),
    )
    async def act(
        self,
        ctx: Context,
        unit: str = "",
        action: str | None = None,
        to: Range[str, 1, MAX_PLACE] = "",
        enemy: str = "",
        weapon: str = "",
        cover: Range[int, 0, MAX_COVER] | None = None,
    ) -> None:
        await acting.act(ctx, unit, cast(Verb | None, action), to, enemy, weapon, cover)

    @command(
        _.slash("orders"),
        _.lazy("Queue this turn's actions and reactions in private"),
        Opt(_.slash("side"), _.lazy("If you play both"), {"mine": _.lazy("Mine"), "other": _.lazy("Other side")}),
    )
    async def orders(self, ctx: Context, side: str | None = None) -> None:
        if side is None:
            await playing.open_own(ctx)
        else:
            await playing.show(ctx, side_named(await ctx.own_state(SKIRMISH), ctx.actor.user_id, other=side == "other"))

    @command(
        _.slash("rules"),
        _.lazy("See or change our numbers for moves, shots and reactions"),
        Opt(_.slash("number"), _.lazy("Which to change"), {key: name for key, (name, _limits) in NUMBERS.items()}),
        Opt(_.slash("value"), _.lazy("Its new value")),
    )
    async def rules(self, ctx: Context, number: str | None = None, value: int | None = None) -> None:
        if number is not None and value is not None:
            await agreeing.renumber(ctx, number, value)
        elif number is None and value is None:
            game = await ctx.game()
            await ctx.whisper(lambda: rules_card(game.state if game.kind == SKIRMISH.key else None))
        else:
            raise Refusal(_.lazy("To change a number, give both `number` and `value`."))
