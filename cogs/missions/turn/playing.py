"""Playing a step of a turn: it is stored, added to the turn's public record, and followed by the next panel."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from bot.engine.rules import WrongSeat
from bot.errors import UnknownControl
from bot.games.missions.play.kind import MISSION
from bot.games.missions.play.turn_log import is_turn_step, playing_seat, turn_step
from bot.games.missions.present.table.cards import table_card
from bot.games.missions.present.turn import record
from bot.games.missions.present.turn.panels import PANELS, next_panel
from bot.games.missions.rules.table.platoons import Phase
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn import start
from bot.games.missions.rules.turn.phases import TurnMove
from bot.i18n import Domain, speaking
from bot.markup import mention
from bot.play.channels import Stale
from bot.play.game import Done
from bot.present.card import Card
from bot.store import history
from bot.store.documents import DraftGroup
from bot.store.records import Event
from bot.ui.arguments import one_of, within
from bot.ui.context import Context
from bot.ui.controls import action
from cogs.missions.moves import end_turn

_ = Domain("phases")

MAX_SPAN = 200
"""Entries of the log from a record's first step to its last."""


@dataclass(frozen=True, slots=True)
class _Posted:
    """The message that holds a player's record of this turn, and the first entry that it tells of."""

    message: int
    first: int


async def own_battle(ctx: Context) -> tuple[MissionTable, int]:
    """A running battle as this player may see it, and the seat that they play."""
    table = await ctx.own_state(MISSION)
    if table.battle is None or table.verdict:
        raise Stale
    return MISSION.seen_by(table, ctx.actor.user_id), playing_seat(table, ctx.actor)


async def _steps(ctx: Context, game_id: str, first: int, last: int) -> list[Event]:
    """Those of one player's steps between these entries that have not been undone."""
    steps = [
        each for each in await history.events_between(ctx.store.database, game_id, first, last) if is_turn_step(each)
    ]
    undone = await history.undone(ctx.store.database, game_id, [each.seq for each in steps])
    return [each for each in steps if each.seq not in undone and each.user_id == steps[-1].user_id]


async def _add_to_record(ctx: Context, done: Done[Any], name: str) -> bool:
    try:
        posted = await ctx.recall(name, _Posted)
    except UnknownControl:
        return False
    if done.objections or done.event.seq - posted.first > MAX_SPAN:
        return False
    steps = await _steps(ctx, done.game.id, posted.first, done.event.seq)
    with speaking(ctx.settings.language(private=False)):
        fits = record.fits(steps)
    return fits and await ctx.revise(posted.message, partial(record.record_card, steps), since=posted.first)


async def publish(ctx: Context, done: Done[Any]) -> None:
    """A step that was warned of gets its own message: an edit pings nobody, and a later one would hide the warning."""
    name = DraftGroup.USUAL.name_for(f"record:{done.game.id}:{done.event.data['turn']}:{done.event.data['seat']}")
    if await _add_to_record(ctx, done, name):
        return
    await ctx.show(partial(record.record_card, [done.event]))
    message = None if done.objections else ctx.replier.last_sent
    await ctx.draft(_Posted(message, done.event.seq) if message else {}, name=name)


async def show_privately(ctx: Context, render: Callable[[], Card]) -> None:
    """For a panel, which is made off the loop."""
    with speaking(ctx.settings.language(private=True)):
        card = await ctx.compute(render)
    await ctx.update(lambda: card, private=True)


async def show_panel(ctx: Context, phase: Phase | None = None) -> None:
    """The fresh panel of a step, or else of the one that the turn has reached."""
    table, seat = await own_battle(ctx)
    await show_privately(ctx, lambda: PANELS[phase](table, seat) if phase else next_panel(table, seat))


async def play_step(ctx: Context, move: TurnMove, *, panel: bool = True) -> None:
    """A step made out of turn, or without `panel`, is followed by none."""
    done = await ctx.act(
        MISSION, lambda table, dice: turn_step(table, playing_seat(table, ctx.actor), move, dice), threaded=True
    )
    table = done.game.state_of(MISSION)
    if ctx.interaction.message:
        await ctx.replier.defer(private=True)  # Or the record would be the answer, and the panel out of reach.
    await publish(ctx, done)
    if table.verdict:
        await ctx.show(lambda: table_card(done.game), retire=True)
    elif panel and table.battle and table.battle.active == playing_seat(table, ctx.actor):
        await show_panel(ctx)


async def _own_turn(ctx: Context) -> tuple[MissionTable, int]:
    table, seat = await own_battle(ctx)
    assert table.battle is not None
    if table.battle.active != seat:
        rival = mention(table.forces[1 - seat].user or 0)
        raise WrongSeat([1 - seat]).reworded(_.lazy("It is the turn of {player}.", player=rival))
    return table, seat


@action("phase.start", bound_to="game")
async def start_turn(ctx: Context, elapsed: Annotated[int, within(0)]) -> None:
    """Pressed again, it only opens the panel."""
    table, seat = await _own_turn(ctx)
    if table.battle and table.battle.elapsed != elapsed:
        raise Stale
    if start.suggestions(table, seat):
        await play_step(ctx, start.StartTurn())
    else:
        await show_panel(ctx)


@action("phase.panel", bound_to="game")
async def open_panel(ctx: Context, phase: Annotated[Phase, one_of(PANELS)]) -> None:
    await _own_turn(ctx)
    await show_panel(ctx, phase)


@action("phase.end")
async def finish_turn(ctx: Context) -> None:
    await end_turn(ctx)


@action("phase.details", bound_to="none")
async def show_details(
    ctx: Context, first: Annotated[int, within(1)], last: Annotated[int, within(1)], page: Annotated[int, within(0)]
) -> None:
    game = await ctx.play.find(ctx.actor.channel_id, ctx.made_for.game_id) if ctx.made_for else None
    if game is None or not (steps := await _steps(ctx, game.id, first, min(last, first + MAX_SPAN))):
        raise UnknownControl
    ctx.shown = game
    await ctx.update(partial(record.details_card, steps, page), private=True)
