"""The controls that move a table on."""

from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

from bot.games.missions.play.kind import MISSION, Progress
from bot.games.missions.play.moves import MOVES, Move, make, seat_for
from bot.games.missions.play.seals import lost_lists, revealed_list
from bot.games.missions.play.seating import NotTheirs
from bot.games.missions.present.table import forms
from bot.games.missions.present.table.cards import result_question, stand_in_question, table_card
from bot.games.missions.present.table.controls import OWN, action_of
from bot.games.missions.present.table.lists import list_card, lost_card
from bot.games.missions.rules.table import setup
from bot.games.missions.rules.table.prompt import FIGHTING, Ask, prompt
from bot.games.missions.rules.table.state import MissionTable
from bot.i18n import Domain
from bot.play.channels import Stale
from bot.play.game import Done
from bot.present.views import with_notice
from bot.ui.context import Answered, Context
from bot.ui.controls import action, unknown_control

_ = Domain("battle")


def named(seat: int) -> int | None:
    return None if seat == OWN else seat


async def own_table(ctx: Context) -> MissionTable:
    """The channel's table, for one of its players or an organiser."""
    return await ctx.own_state(MISSION, organisers=True)


async def announce(ctx: Context, done: Done[Progress], *, fresh: bool = False) -> None:
    """Show the table after a move. An edit pings nobody, so a new step gets a new message."""
    game, retire = done.game, True
    for seat in done.result.revealed:
        sealed = await revealed_list(ctx.store, game, seat)
        await ctx.show(partial(list_card, game.state_of(MISSION), seat, sealed), retire=retire)
        retire = False
    if fresh or done.result.calls or done.result.revealed:
        await ctx.show(lambda: table_card(game), retire=retire)
    else:
        await ctx.update(lambda: table_card(game), private=False)


@asynccontextmanager
async def _standing_in(ctx: Context, action_name: str, args: Sequence[str] = ()) -> AsyncIterator[None]:
    """Ask an organiser before they take another player's step. Their yes comes back to this action."""
    try:
        yield
    except NotTheirs as theirs:
        table = await own_table(ctx)
        await ctx.whisper(partial(stand_in_question, table, theirs.seats, action_name, args))
        raise Answered from None


async def apply(
    ctx: Context, name: str, move: Move, value: str = "", seat: int = OWN, lost: Collection[str] = ()
) -> None:
    done = await ctx.act(
        MISSION, lambda table, dice: make(name, move, table, ctx.actor, dice, value, named(seat), lost), organisers=True
    )
    await announce(ctx, done)


async def _lost_lists(ctx: Context, name: str, value: str, seat: int) -> set[str]:
    """The lists that are gone. An owner who would reveal one is first asked what to do about it."""
    table, move = await own_table(ctx), MOVES[name]
    owner = table.forces[seat_for(table, ctx.actor, move, named(seat))].user
    lost = await lost_lists(ctx.store, await ctx.game())
    for each in move.seats(table):
        if value != "lost" and table.forces[each].user == owner and table.forces[each].seal in lost:
            await ctx.whisper(partial(lost_card, each, may_go_on=name == "reveal"))
            raise Answered
    return lost


async def play(ctx: Context, name: str, value: str = "", seat: int = OWN) -> None:
    async with _standing_in(ctx, action_of(name), (name, value)):
        lost = await _lost_lists(ctx, name, value, seat) if name in ("reveal", "show-list") else ()
        await apply(ctx, name, MOVES[name], value, seat, lost)


@action("mission.step")
async def step(ctx: Context, name: str, value: str, seat: int) -> None:
    if name not in MOVES:
        raise unknown_control()
    await play(ctx, name, value + ctx.value, seat)


@action("mission.answer", bound_to="game")
async def answer(ctx: Context, name: str, value: str, seat: int) -> None:
    """A step that both players take at once: the move itself checks that it is still being asked."""
    if name in MOVES and not MOVES[name].at_once:
        raise unknown_control()
    await step(ctx, name, value, seat)


def _counting(ctx: Context) -> Move:
    return Move([Ask.COUNT], lambda a: setup.muster(a.table, a.seat, forms.read_muster(ctx.answers), a.dice))


def _bombarding(ctx: Context) -> Move:
    return Move([Ask.TEAMS], lambda a: setup.bombard(a.table, forms.read_number(ctx.answers.get("teams", "")), a.dice))


@action("mission.count", bound_to="game")
async def ask_count(ctx: Context, seat: int) -> None:
    async with _standing_in(ctx, "mission.count"):
        table = await own_table(ctx)
        acting = seat_for(table, ctx.actor, _counting(ctx), named(seat))
        await ctx.ask(lambda: forms.count_form(table, acting))


@action("mission.counted", bound_to="game")
async def counted(ctx: Context, seat: int) -> None:
    await apply(ctx, "count", _counting(ctx), seat=max(seat, 0))


@action("mission.bombard", bound_to="game")
async def ask_teams(ctx: Context, seat: int) -> None:
    async with _standing_in(ctx, "mission.bombard"):
        acting = seat_for(await own_table(ctx), ctx.actor, _bombarding(ctx), named(seat))
        await ctx.ask(lambda: forms.bombardment_form(acting))


@action("mission.bombarded", bound_to="game")
async def bombarded(ctx: Context, seat: int) -> None:
    await apply(ctx, "bombard", _bombarding(ctx), seat=max(seat, 0))


@action("mission.score", bound_to="game")
async def ask_result(ctx: Context) -> None:
    table = await own_table(ctx)
    if prompt(table).ask not in FIGHTING:
        raise Stale
    await ctx.whisper(lambda: result_question(table))


async def end_turn(ctx: Context) -> None:
    game = await ctx.game()
    if prompt(await own_table(ctx)).ask is Ask.TURN:
        await play(ctx, "turn")
    else:
        notice = _("There is no turn to end right now. This is what the table is waiting for:")
        await ctx.whisper(lambda: with_notice(table_card(game), notice))


async def show_status(ctx: Context) -> None:
    game = await ctx.game()
    game.state_of(MISSION)
    await ctx.show(lambda: replace(table_card(game), ping=()))
