"""`/mission attacker` and `/mission reserves`, which need no table and change none."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal

from bot.games.missions.play import loose as rolls
from bot.games.missions.play.kind import MISSION
from bot.games.missions.present.table import loose
from bot.games.missions.rules.catalogue import MISSIONS
from bot.games.missions.rules.mission import Mission
from bot.games.missions.rules.procedure import Arrival, Reserves, Roles, Scatter, Side
from bot.games.missions.rules.table.bounds import MAX_PLATOONS, MAX_TURNS
from bot.games.missions.rules.table.loose import AttackerBy, after_choice, attacker_by
from bot.games.missions.rules.table.reports import Note, Report
from bot.games.missions.rules.table.reserves import Arrivals
from bot.games.missions.rules.table.roles import COMPANIES, Company, Decision, by_companies, by_die, open_right
from bot.games.missions.rules.table.setup import NO_MANS_LAND
from bot.i18n import Domain
from bot.present.card import Args, Card
from bot.present.views import with_notice
from bot.rules.dice.source import Dice
from bot.ui.arguments import one_of, within
from bot.ui.context import Context, Render
from bot.ui.controls import action
from bot.ui.loose import once_per_message, roll_loose

_ = Domain("battle")

MissionOrNone = Annotated[str, one_of(MISSIONS, [""])]
CompanyOrNone = Annotated[Company | None, {**COMPANIES, "": None}.__getitem__]
Answer = Literal["roll", "keep", "give0", "give1", "use0", "use1", "waive0", "waive1"]


async def show_apart(ctx: Context, render: Render) -> None:
    """Where there is a table, say that this answer is no part of it."""
    at_table = (await ctx.game()).kind == MISSION.key

    def noted() -> Card:
        return with_notice(render(), _("This changes nothing at this channel's table.")) if at_table else render()

    await ctx.show(noted, retire=True)


async def _decide(ctx: Context, mission: str, decide: Callable[[Dice], Decision], *notes: Report) -> None:
    once = once_per_message(ctx, rolls.ATTACKER)
    done = await roll_loose(ctx, lambda dice: rolls.attacker(mission, decide(dice), *notes), once)
    await show_apart(ctx, lambda: loose.decision_card(done.result))


async def find_attacker(ctx: Context, mission: Mission | None, given: Sequence[Company | None], *notes: Report) -> None:
    first, second = given
    companies = (first, second) if first and second else None
    key, roles = (mission.key, mission.procedure.roles) if mission else ("", Roles.COMPANIES)
    by = attacker_by(key, roles, companies)
    if by is AttackerBy.NAME:
        await show_apart(ctx, lambda: loose.named_card(key, roles))
    elif by is AttackerBy.DIE:
        await _decide(ctx, key, by_die, *notes)
    elif companies is None:
        await ctx.update(lambda: loose.company_question(key, given), private=True)
    elif by is AttackerBy.FORTIFICATIONS:
        await show_apart(ctx, lambda: loose.fortified_question(key, companies))
    elif (seat := open_right(companies)) is not None:
        await show_apart(ctx, lambda: loose.right_question(key, companies, seat))
    else:
        await _decide(ctx, key, lambda dice: by_companies(companies, dice), *notes)


@action("mission.companies", bound_to="none")
async def pick_company(
    ctx: Context,
    key: MissionOrNone,
    first: CompanyOrNone,
    second: CompanyOrNone,
    *,
    picked: Annotated[Company, COMPANIES.__getitem__],
) -> None:
    """The pick is the first of the two that is empty."""
    await find_attacker(ctx, MISSIONS.get(key), (first, picked) if first else (picked, second))


@action("mission.attacker", bound_to="none")
async def answer_on_attacker(
    ctx: Context, key: MissionOrNone, first: CompanyOrNone, second: CompanyOrNone, answer: Answer
) -> None:
    if answer == "roll":
        await _decide(ctx, key, by_die)
    elif answer == "keep":
        await _decide(ctx, NO_MANS_LAND, by_die, Note("no-mans-land"))
    elif first and second:
        companies, notes = after_choice((first, second), answer[:-1], int(answer[-1]))
        await find_attacker(ctx, MISSIONS.get(key), companies, *notes)
    else:
        await find_attacker(ctx, MISSIONS.get(key), (first, second))


async def roll_reserves(ctx: Context, key: str, reserves: Reserves, turn: int, waiting: int | None) -> None:
    once = once_per_message(ctx, rolls.RESERVES)
    entry = (await roll_loose(ctx, lambda dice: rolls.arrivals(key, reserves, turn, waiting, dice), once)).result
    (arrivals,) = entry.reports
    assert isinstance(arrivals, Arrivals)
    again: Args | None = None
    if arrivals.left != 0 and turn < MAX_TURNS:
        rule = (list(Side).index(reserves.side), reserves.arrival, reserves.scatter, int(reserves.interdicted))
        again = (MISSIONS[key].number if key else 0, *rule, turn + 1, arrivals.left or 0)
    await show_apart(ctx, lambda: loose.arrivals_card(entry, arrivals, again))


@action("mission.reserves", bound_to="none")
async def roll_next_turn(
    ctx: Context,
    number: int,
    seat: Literal[0, 1],
    arrival: Arrival,
    scatter: Scatter,
    interdicted: bool,
    turn: Annotated[int, within(1, MAX_TURNS)],
    waiting: Annotated[int, within(0, MAX_PLATOONS)],
) -> None:
    """`number` is 0 if no mission was named, and `waiting` is 0 if the platoons were not counted."""
    key = next((mission.key for mission in MISSIONS.values() if mission.number == number), "")
    reserves = Reserves(list(Side)[seat], arrival, scatter=scatter, interdicted=interdicted)
    await roll_reserves(ctx, key, reserves, turn, waiting or None)
