"""The controls that take a table's next step, and `/mission score` at a table or without one."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from typing import Annotated, Literal

from bot.errors import UnknownControl
from bot.games.missions.play.kind import MISSION, MissionEntry, Progress
from bot.games.missions.play.moves import (
    answer_step,
    score_step,
    seat_for,
    seat_with_lost_list,
    table_to_score,
    work_out,
)
from bot.games.missions.play.seals import check_may_open, check_own_reveal, lost_lists, revealed_list
from bot.games.missions.play.seating import own_seats
from bot.games.missions.present.table import forms, loose, results
from bot.games.missions.present.table.cards import result_question, stand_in_question, table_card
from bot.games.missions.present.table.controls import OWN, action_of
from bot.games.missions.present.table.forces import early_question, list_card, lost_card
from bot.games.missions.rules.mission import Mission
from bot.games.missions.rules.table.answers import QUESTIONS, REVEALING
from bot.games.missions.rules.table.claims import AmbiguousClaim, size_matters
from bot.games.missions.rules.table.moves import Answer, Bombard, CountForce, Move
from bot.games.missions.rules.table.prompt import FIGHTING, Ask, prompt
from bot.games.missions.rules.table.scoring import Claim
from bot.games.missions.rules.table.state import MissionTable, is_hidden
from bot.i18n import Domain
from bot.league.play.leagues import league_players
from bot.play.channels import Stale
from bot.play.game import Done
from bot.play.seating import NotTheirs
from bot.present.views import with_notice
from bot.store.documents import DraftGroup
from bot.ui.arguments import one_of, within
from bot.ui.context import Answered, Context
from bot.ui.controls import action
from bot.ui.forms import Retry, ask_as_refused, offering_retry
from cogs.missions.loose import show_apart

_ = Domain("battle")


def named(seat: int) -> int | None:
    return None if seat == OWN else seat


NamedSeat = Annotated[int | None, lambda text: named(within(OWN, 1)(text))]
"""The seat in a control's id, or None for the seat of whoever presses it."""
MoveName = Annotated[str, one_of(QUESTIONS)]
SimultaneousMoveName = Annotated[str, one_of([name for name, each in QUESTIONS.items() if each.at_once])]


async def own_table(ctx: Context) -> MissionTable:
    """The channel's table, for one of its players or an organiser."""
    return await ctx.own_state(MISSION, organisers=True)


async def plays_in_league(ctx: Context) -> bool:
    """Whether this is a league's table, and the user is in that league."""
    return ctx.actor.user_id in await league_players(ctx.store, ctx.actor.channel_id)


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
        await ctx.update(lambda: replace(table_card(game), ping=()), private=False)


@asynccontextmanager
async def _standing_in(ctx: Context, action_name: str, args: Sequence[str] = ()) -> AsyncIterator[None]:
    """Ask an organiser before they take another player's step. Their yes comes back to this action."""
    try:
        yield
    except NotTheirs as theirs:
        table = await own_table(ctx)
        await ctx.whisper(partial(stand_in_question, table, theirs.seats, action_name, args))
        raise Answered from None


@asynccontextmanager
async def _asking_which(ctx: Context, seat: int | None) -> AsyncIterator[None]:
    """Ask in private for what a result leaves open. The answer goes to `mission.settle`."""
    try:
        yield
    except AmbiguousClaim as ambiguous:
        table, draft = await own_table(ctx), await _keep(ctx, *ambiguous.readings)
        await ctx.update(
            partial(results.readings_card, table, ambiguous, draft, OWN if seat is None else seat), private=True
        )
        raise Answered from None


async def _make(ctx: Context, move: Move, seat: int | None) -> None:
    async with _asking_which(ctx, seat):
        done = await ctx.record(lambda game, dice: answer_step(game, ctx.actor, move, dice, seat))
    await announce(ctx, done)


async def _lost_lists(ctx: Context, name: str, value: str, seat: int | None) -> set[str]:
    """The fingerprints of lists that are no longer stored. If one is this player's, first ask what to do about it."""
    table = await own_table(ctx)
    lost = await lost_lists(ctx.store, await ctx.game())
    missing = seat_with_lost_list(table, ctx.actor, name, seat, lost)
    if missing is not None and value != "lost":
        await ctx.whisper(lambda: lost_card(missing, may_go_on=name == "reveal"))
        raise Answered
    return lost


async def play(ctx: Context, name: str, value: str = "", seat: int | None = None) -> None:
    async with _standing_in(ctx, action_of(name), (name, value)):
        if name == "show-list":
            check_own_reveal(await own_table(ctx), ctx.actor)
        elif name == "reveal" and seat is not None:
            check_may_open(await own_table(ctx), ctx.actor, seat, in_league=await plays_in_league(ctx))
        lost = await _lost_lists(ctx, name, value, seat) if name in REVEALING else ()
        if name == "show-list" and seat is None:
            own = seat_for(await own_table(ctx), ctx.actor, name, None)
            await ctx.whisper(lambda: early_question(own))
            return
        await _make(ctx, Answer(name, "" if name in REVEALING else value, lost=lost), seat)


@action("mission.step")
async def step(ctx: Context, name: MoveName, value: str, seat: NamedSeat, *, picked: str = "") -> None:
    await play(ctx, name, value + picked, seat)


@action("mission.answer", bound_to="game")
async def answer(ctx: Context, name: SimultaneousMoveName, value: str, seat: NamedSeat, *, picked: str = "") -> None:
    """A step that both players take at once: the move itself checks that it is still being asked."""
    await play(ctx, name, value + picked, seat)


def retry_of(opening: str, seat: int) -> Retry:
    """The way back to the form that this action opens for a seat."""
    return Retry(_.lazy("Correct it"), opening, (seat,), shared=True)


@action("mission.count", bound_to="game")
async def ask_count(ctx: Context, seat: NamedSeat) -> None:
    async with _standing_in(ctx, "mission.count"):
        table = await own_table(ctx)
        acting = seat_for(table, ctx.actor, CountForce.name, seat)
        if not own_seats(table, ctx.actor, [acting]) and is_hidden(table, acting):
            table = table.with_force(acting, roster=())  # Whoever stands in is asked for numbers.
        await ask_as_refused(ctx, lambda: forms.count_form(table, acting), retry_of("mission.count", acting))


@action("mission.counted", bound_to="game")
async def counted(ctx: Context, seat: Literal[0, 1]) -> None:
    seat_for(await own_table(ctx), ctx.actor, CountForce.name, seat)
    async with offering_retry(ctx, retry_of("mission.count", seat)):
        await _make(ctx, CountForce(forms.read_force_numbers(ctx.answers), forms.read_picks(ctx.answers)), seat)


@action("mission.bombard", bound_to="game")
async def ask_teams(ctx: Context, seat: NamedSeat) -> None:
    async with _standing_in(ctx, "mission.bombard"):
        table = await own_table(ctx)
        acting = seat_for(table, ctx.actor, Bombard.name, seat)
        await ask_as_refused(ctx, lambda: forms.bombardment_form(acting, table), retry_of("mission.bombard", acting))


@action("mission.bombarded", bound_to="game")
async def bombarded(ctx: Context, seat: Literal[0, 1]) -> None:
    seat_for(await own_table(ctx), ctx.actor, Bombard.name, seat)
    async with offering_retry(ctx, retry_of("mission.bombard", seat)):
        await _make(ctx, Bombard(forms.read_number(ctx.answers.get("teams", ""))), seat)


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


@action("mission.pass")
async def pass_on(ctx: Context) -> None:
    """The button under a change to the map."""
    if prompt(await own_table(ctx)).ask is Ask.DONE:
        await play(ctx, "done")
    else:
        await end_turn(ctx)


async def show_status(ctx: Context) -> None:
    game = await ctx.game()
    game.state_of(MISSION)
    await ctx.show(lambda: replace(table_card(game), ping=()))


async def score(ctx: Context, mission: Mission | None, claim: Claim) -> None:
    if table := table_to_score(await ctx.game(), ctx.actor, mission):
        if claim != Claim() or not (table.battle or table.verdict):
            await _settle(ctx, claim)
        elif prompt(table).ask in FIGHTING:
            await ask_result(ctx)
        else:
            await show_status(ctx)
    elif claim == Claim():
        await ctx.whisper(loose.scoring_tables)
    else:
        await _work_out(ctx, mission, claim)


async def _keep(ctx: Context, *claims: Claim) -> str:
    return await ctx.draft(claims, DraftGroup.ASKED)


async def _settle(ctx: Context, claim: Claim, seat: int | None = None) -> None:
    table = await own_table(ctx)
    try:
        async with _asking_which(ctx, seat):
            done = await ctx.record(lambda game, dice: score_step(game, ctx.actor, claim, seat, dice))
    except NotTheirs as theirs:
        seats, args = theirs.seats, (await _keep(ctx, claim),)
        await ctx.whisper(lambda: stand_in_question(table, seats, "mission.settle", args, results.claim_name(claim)))
    else:
        await announce(ctx, done, fresh=True)


@action("mission.settle")
async def settle_for_player(ctx: Context, draft: str, seat: NamedSeat, place: Annotated[int, within(0)] = 0) -> None:
    """An organiser confirms that they enter the score for a player, or a question about it is answered."""
    claims = await ctx.recall(draft, list[Claim])
    if place >= len(claims):
        raise UnknownControl
    await _settle(ctx, claims[place], seat)


async def _work_out(ctx: Context, mission: Mission | None, claim: Claim) -> None:
    worked = work_out(mission, claim)
    entry = MissionEntry((worked,), mission.key if mission else "")
    sides_known = claim.winner is not None or not any(worked.losses)
    unsized = [lost for lost, platoons in zip(claim.lost, claim.platoons, strict=True) if platoons is None]
    small = any(worked.losses) and any(size_matters(lost, mission.procedure if mission else None) for lost in unsized)
    await show_apart(ctx, lambda: loose.score_card(entry, worked, sides_known=sides_known, small=small))
