"""`/mission score`, at a table or without one."""

from functools import partial
from typing import Annotated

from bot.errors import UnknownControl
from bot.games.missions.play.kind import MissionEntry
from bot.games.missions.play.score import SCORE, agreed_step, score_step, table_to_score, work_out
from bot.games.missions.present.table import loose, results
from bot.games.missions.present.table.cards import stand_in_question
from bot.games.missions.present.table.controls import OWN
from bot.games.missions.rules.mission import Mission
from bot.games.missions.rules.table.claims import Doubt, size_matters
from bot.games.missions.rules.table.prompt import FIGHTING, prompt
from bot.games.missions.rules.table.scoring import Claim
from bot.play.game import ConsentRequest
from bot.play.seating import NotTheirs
from bot.store.documents import DraftGroup
from bot.ui.arguments import within
from bot.ui.context import Context
from bot.ui.controls import action
from bot.ui.requests import on_yes
from cogs.missions.table.loose import show_apart
from cogs.missions.table.moves import NamedSeat, announce, ask_result, own_table, show_status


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
        done = await ctx.record(lambda game, dice: score_step(game, ctx.actor, claim, seat, dice))
    except NotTheirs as theirs:
        seats, args = theirs.seats, (await _keep(ctx, claim),)
        await ctx.whisper(lambda: stand_in_question(table, seats, "mission.settle", args, results.claim_name(claim)))
    except Doubt as doubt:
        draft = await _keep(ctx, *doubt.readings)
        await ctx.update(partial(results.doubt_card, table, doubt, draft, OWN if seat is None else seat), private=True)
    else:
        await announce(ctx, done, fresh=True)


@action("mission.settle")
async def settle_for_player(ctx: Context, draft: str, seat: NamedSeat, place: Annotated[int, within(0)] = 0) -> None:
    """An organiser confirms that they enter the score for a player, or a question about it is answered."""
    claims = await ctx.recall(draft, list[Claim])
    if place >= len(claims):
        raise UnknownControl
    await _settle(ctx, claims[place], seat)


@on_yes(SCORE)
async def accept_result(ctx: Context, request: ConsentRequest) -> None:
    await announce(ctx, await ctx.record(lambda game, _dice: agreed_step(game, ctx.actor, request)))


async def _work_out(ctx: Context, mission: Mission | None, claim: Claim) -> None:
    worked = work_out(mission, claim)
    entry = MissionEntry((worked,), mission.key if mission else "")
    sides_known = claim.winner is not None or not any(worked.losses)
    unsized = [lost for lost, platoons in zip(claim.lost, claim.platoons, strict=True) if platoons is None]
    small = any(worked.losses) and any(size_matters(lost, mission.procedure if mission else None) for lost in unsized)
    await show_apart(ctx, lambda: loose.score_card(entry, worked, sides_known=sides_known, small=small))
