"""The scripted player takes a turn for somebody who runs both sides."""

from typing import Any

from bot.games.missions.ai.player import can_play, next_move
from bot.games.missions.play.kind import MISSION
from bot.games.missions.play.moves import answer_step
from bot.games.missions.play.turn_log import is_turn_step, turn_step
from bot.games.missions.present.table.cards import table_card
from bot.games.missions.rules.table.game import RULES, card_of
from bot.games.missions.rules.turn.phases import TurnMove
from bot.play.channels import Stale
from bot.play.game import Game, Step
from bot.rules.dice.source import Dice
from bot.ui.context import Context
from bot.ui.controls import action
from cogs.missions.turn.playing import publish

MOST_MOVES = 16
"""Far more than a turn takes."""


@action("mission.bot-turn")
async def play_the_turn(ctx: Context) -> None:
    """From wherever the turn has got to. Each step is stored, and can be undone, as the player's own."""
    first = await ctx.own_state(MISSION)
    if not (first.battle and can_play(first)):
        raise Stale
    seat = first.battle.active

    def play(game: Game, dice: Dice) -> Step[Any]:
        table = game.state_of(MISSION)
        if card_of(table) != card_of(first) or not can_play(table):
            raise Stale
        if isinstance(move := next_move(RULES.view(table, [seat]), seat), TurnMove):
            return turn_step(table, seat, move, dice)
        return answer_step(game, ctx.actor, move, dice, seat)

    await ctx.replier.defer(private=True)
    for number in range(MOST_MOVES):
        done = await ctx.record(play, f"{ctx.actor.interaction_id}:bot{number}", threaded=True)
        if is_turn_step(done.event):
            await publish(ctx, done)
        if card_of(done.game.state_of(MISSION)) != card_of(first):
            break
    await ctx.show(lambda: table_card(done.game), retire=True)
