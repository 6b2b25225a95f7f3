"""Placing objectives and platoons as the bot proposes, and firing an Ambuscade once it is placed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal

from bot.errors import Refusal
from bot.games.missions.play.kind import MISSION
from bot.games.missions.play.seating import acting_seat, own_seats
from bot.games.missions.play.turn_log import turn_step
from bot.games.missions.present.table.cards import table_card
from bot.games.missions.present.turn import deploying
from bot.games.missions.present.turn.deploying import Adjustment
from bot.games.missions.present.turn.record import record_card
from bot.games.missions.present.turn.sentences import describe_step
from bot.games.missions.rules.procedure import Side
from bot.games.missions.rules.table.bounds import MAX_PLATOONS
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn import deploy
from bot.games.missions.rules.turn.ambuscade import FireAmbuscade
from bot.games.missions.rules.turn.beats import Beat
from bot.i18n import Domain
from bot.play.channels import Stale
from bot.play.game import Step
from bot.present.card import Card
from bot.rules.dice.source import Dice
from bot.ui.arguments import within
from bot.ui.context import Context
from bot.ui.controls import action
from cogs.missions.turn.playing import play_step, show_privately

_ = Domain("battle")

Bits = Annotated[int, within(0, 2**MAX_PLATOONS)]


async def _placing(ctx: Context, seat: int | None = None) -> tuple[MissionTable, int]:
    """The table as this player sees it, and a seat of theirs that has something to place."""
    table = await ctx.own_state(MISSION)
    seats = [each for each in own_seats(table, ctx.actor) if seat in (None, each) and deploy.has_any_due(table, each)]
    if not (seats or any(table.forces[each].roster for each in own_seats(table, ctx.actor))):
        raise Refusal(_.lazy("I can only place platoons that I know. Name your force under **Platoons** first."))
    if not seats:
        raise Refusal(_.lazy("You have nothing to place now. `/mission status` shows whose step it is."))
    return MISSION.seen_by(table, ctx.actor.user_id), seats[0]


async def _show(ctx: Context, table: MissionTable, seat: int, asked: Adjustment) -> None:
    await show_privately(ctx, lambda: deploying.panel(table, seat, asked))


@action("mission.deploy", bound_to="game")
async def open_proposal(ctx: Context) -> None:
    await _show(ctx, *await _placing(ctx), Adjustment())


@action("mission.deploy-which", bound_to="game")
async def pick_platoons(ctx: Context, seat: Literal[0, 1], platoons: Bits, where: str, *, picked: list[str]) -> None:
    table, own = await _placing(ctx, seat)
    await _show(ctx, table, own, Adjustment(platoons, where).picking(table, own, picked))


@action("mission.deploy-where", bound_to="game")
async def pick_place(ctx: Context, seat: Literal[0, 1], platoons: Bits, _where: str, *, picked: str) -> None:
    await _show(ctx, *await _placing(ctx, seat), Adjustment(platoons, picked))


@action("mission.deployed")
async def place(ctx: Context, seat: Literal[0, 1], platoons: Bits, where: str) -> None:
    seen, own = await _placing(ctx, seat)
    move = await ctx.compute(deploying.proposal, seen, own, Adjustment(platoons, where))
    if seen.battle:
        await play_step(ctx, move, panel=bool(seen.battle.played))
        if not seen.battle.played:
            await ctx.update(lambda: deploying.before_the_start(seen), private=True)
        return
    done = await ctx.act(MISSION, lambda table, dice: turn_step(table, own, move, dice), threaded=True)
    await ctx.update(lambda: Card(text=describe_step(done.event)), private=True)
    others = [user for user in done.game.awaited if done.game.state_of(MISSION).passed_to == 1 - own]
    await ctx.show(lambda: replace(table_card(done.game), ping=others))


@action("mission.ambuscade")
async def open_fire(ctx: Context, target: int) -> None:
    def fire(table: MissionTable, dice: Dice) -> Step[Sequence[Beat]]:
        if table.attacker is None:
            raise Stale
        seat = acting_seat(table, ctx.actor, [table.seat_of(Side.DEFENDER)], None)
        return replace(turn_step(table, seat, FireAmbuscade(target), dice), aside=False)

    done = await ctx.act(MISSION, fire, threaded=True)
    await ctx.show(lambda: record_card([done.event]), retire=True)
    await ctx.show(lambda: replace(table_card(done.game), ping=()))
