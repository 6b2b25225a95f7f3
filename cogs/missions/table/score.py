"""`/mission score`, at a table or without one."""

from functools import partial

from pydantic import TypeAdapter

from bot.errors import Refusal
from bot.games.missions.play.kind import MISSION, MissionEntry
from bot.games.missions.play.moves import Move
from bot.games.missions.play.seating import NotTheirs
from bot.games.missions.present.table import loose
from bot.games.missions.present.table.cards import stand_in_question
from bot.games.missions.present.table.controls import OWN
from bot.games.missions.rules.mission import Mission
from bot.games.missions.rules.table import battle
from bot.games.missions.rules.table.bounds import SEATS
from bot.games.missions.rules.table.prompt import FIGHTING, Ask, prompt
from bot.games.missions.rules.table.scoring import Claim
from bot.i18n import Domain
from bot.ui.context import Context
from bot.ui.controls import action
from cogs.missions.table.loose import show_apart
from cogs.missions.table.moves import apply, ask_result, own_table, show_status

_ = Domain("battle")

_CLAIM = TypeAdapter(Claim)


async def score(ctx: Context, mission: Mission | None, claim: Claim) -> None:
    """A battle that is being fought here takes the score. Otherwise, or for another mission, it is only worked out."""
    game = await ctx.game()
    table = game.state_of(MISSION) if game.kind == MISSION.key else None
    onlooker = table and table.score and not (ctx.actor.organiser or ctx.actor.user_id in game.players)
    if table and table.battle and not onlooker and (mission is None or mission.key == table.mission):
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


async def _settle(ctx: Context, claim: Claim, seat: int = OWN) -> None:
    move = Move([*FIGHTING, Ask.LOSSES, Ask.OVER], lambda a: battle.settle(a.table, claim), lambda _table: SEATS)
    try:
        await apply(ctx, "score", move, seat=seat)
    except NotTheirs as theirs:
        draft = await ctx.draft(_CLAIM.dump_python(claim, mode="json"))
        await ctx.whisper(partial(stand_in_question, await own_table(ctx), theirs.seats, "mission.settle", (draft,)))


@action("mission.settle")
async def settle_for_player(ctx: Context, draft: str, seat: int) -> None:
    """An organiser's yes to entering a score at a table that is not theirs."""
    await _settle(ctx, _CLAIM.validate_python(await ctx.recall(draft)), seat)


async def _work_out(ctx: Context, mission: Mission | None, claim: Claim) -> None:
    worked = claim.score(mission.procedure if mission else None)
    if worked is None:
        raise Refusal(_.lazy("Give the platoons that the winner lost or, if nobody won, those that each side lost."))
    entry, sides_known = (
        MissionEntry((worked,), mission.key if mission else ""),
        claim.winner is not None or not any(worked.losses),
    )
    await show_apart(ctx, lambda: loose.score_card(entry, worked, sides_known=sides_known))
