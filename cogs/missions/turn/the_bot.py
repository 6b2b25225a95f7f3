"""The scripted player takes a turn for somebody who runs both sides."""

from bot.games.missions.ai.player import can_play, next_move
from bot.games.missions.play.kind import MISSION
from bot.games.missions.rules.table.game import RULES, card_of
from bot.games.missions.rules.table.moves import Answer
from bot.games.missions.rules.turn.phases import TurnMove
from bot.play.channels import Stale
from bot.ui.context import Context
from bot.ui.controls import action
from cogs.missions.moves import play
from cogs.missions.turn.playing import play_step

MOST_MOVES = 16
"""Far more than a turn takes."""


@action("mission.bot-turn")
async def play_the_turn(ctx: Context) -> None:
    """From wherever the turn has got to. Each step is stored, and can be undone, as the player's own."""
    table = await ctx.own_state(MISSION)
    if not (table.battle and can_play(table)):
        raise Stale
    seat, turn = table.battle.active, card_of(table)
    for _move in range(MOST_MOVES):
        match await ctx.compute(next_move, RULES.view(table, [seat]), seat):
            case TurnMove() as move:
                await play_step(ctx, move, panel=False)
            case Answer(name, value):
                await play(ctx, name, value, seat)
        if card_of(table := await ctx.own_state(MISSION)) != turn:
            return
