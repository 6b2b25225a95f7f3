"""`/mission score`, at a table or without one."""

from functools import partial

from pydantic import TypeAdapter

from bot.games.missions.play.kind import MissionEntry
from bot.games.missions.play.moves import scoring
from bot.games.missions.play.score import table_to_score, work_out
from bot.games.missions.present.table import loose
from bot.games.missions.present.table.cards import stand_in_question
from bot.games.missions.rules.mission import Mission
from bot.games.missions.rules.table.prompt import FIGHTING, prompt
from bot.games.missions.rules.table.scoring import Claim
from bot.play.seating import NotTheirs
from bot.ui.context import Context
from bot.ui.controls import action
from cogs.missions.table.loose import show_apart
from cogs.missions.table.moves import NamedSeat, apply, ask_result, own_table, show_status

_CLAIM = TypeAdapter(Claim)


async def score(ctx: Context, mission: Mission | None, claim: Claim) -> None:
    if table := table_to_score(await ctx.game(), ctx.actor, mission):
        if claim != Claim():
            await _settle(ctx, claim)
        elif prompt(table).ask in FIGHTING:
            await ask_result(ctx)
        else:
            await show_status(ctx)
    elif claim == Claim():
        await ctx.whisper(loose.scoring_tables)
    else:
        await _work_out(ctx, mission, claim)


async def _settle(ctx: Context, claim: Claim, seat: int | None = None) -> None:
    try:
        await apply(ctx, "score", scoring(claim), seat=seat)
    except NotTheirs as theirs:
        draft = await ctx.draft(_CLAIM.dump_python(claim, mode="json"))
        await ctx.whisper(partial(stand_in_question, await own_table(ctx), theirs.seats, "mission.settle", (draft,)))


@action("mission.settle")
async def settle_for_player(ctx: Context, draft: str, seat: NamedSeat) -> None:
    """An organiser confirms that they enter the score for a player."""
    await _settle(ctx, _CLAIM.validate_python(await ctx.recall(draft)), seat)


async def _work_out(ctx: Context, mission: Mission | None, claim: Claim) -> None:
    worked = work_out(mission, claim)
    entry = MissionEntry((worked,), mission.key if mission else "")
    sides_known = claim.winner is not None or not any(worked.losses)
    await show_apart(ctx, lambda: loose.score_card(entry, worked, sides_known=sides_known))
