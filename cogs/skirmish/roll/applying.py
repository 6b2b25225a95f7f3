"""Applying a result that named no model."""

from bot.games.skirmish.play import naming
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.rolls import FINISHED
from bot.games.skirmish.present.panel import posted_card
from bot.games.skirmish.present.squads.changes import applied_card, victims_card
from bot.play.actions import require_player
from bot.play.game import Game, Step
from bot.rules.dice.source import Dice
from bot.ui.context import Context
from bot.ui.controls import action, named_entry


@action("roll.apply", bound_to="game")
async def ask_which_model(ctx: Context, seq: int) -> None:
    skirmish = await ctx.own_state(SKIRMISH)
    game, event = await named_entry(ctx, None, seq, FINISHED)
    units = naming.victims(game, event)
    await ctx.whisper(lambda: victims_card(skirmish, units, seq))


@action("roll.victim", bound_to="game")
async def apply_to_model(ctx: Context, seq: int, *, picked: str) -> None:
    _game, event = await named_entry(ctx, None, seq, FINISHED)

    def do(game: Game, dice: Dice) -> Step[None]:
        require_player(game, ctx.actor)
        return naming.apply_to(game, dice, ctx.actor.user_id, event, picked)

    done = await ctx.record(do)
    await ctx.update(posted_card, private=True)
    await ctx.show(lambda: applied_card(done.event, ctx.actor.name))
