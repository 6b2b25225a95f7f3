"""`/mission attacker` and `/mission reserves`, which need no table and change none."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.errors import Refusal
from bot.games.missions.play.kind import MISSION, MissionEntry
from bot.games.missions.present.table import loose
from bot.games.missions.rules.catalogue import MISSIONS
from bot.games.missions.rules.mission import Mission
from bot.games.missions.rules.procedure import Arrival, Reserves, Roles, Scatter, Side
from bot.games.missions.rules.table.bounds import MAX_PLATOONS, MAX_TURNS
from bot.games.missions.rules.table.opening import NO_MANS_LAND
from bot.games.missions.rules.table.reports import Note, Report
from bot.games.missions.rules.table.reserves import Arrivals, bring_on
from bot.games.missions.rules.table.roles import (
    COMPANIES,
    Company,
    Decision,
    both_fortified,
    by_companies,
    by_die,
    open_right,
)
from bot.i18n import Domain
from bot.play.game import Game, Step
from bot.present.card import Args, Card
from bot.present.views import with_notice
from bot.rules.dice.source import Dice
from bot.ui.context import Context, Render
from bot.ui.controls import action, unknown_control
from cogs.missions.options import mission_of

_ = Domain("battle")


async def show_apart(ctx: Context, render: Render) -> None:
    """Where there is a table, say that this answer is no part of it."""
    at_table = (await ctx.game()).kind == MISSION.key

    def noted() -> Card:
        return with_notice(render(), _("This changes nothing at this channel's table.")) if at_table else render()

    await ctx.show(noted, retire=True)


async def _log(ctx: Context, name: str, make: Callable[[Dice], MissionEntry]) -> MissionEntry:
    """Roll with the channel's dice. The buttons of one message work once between them."""

    def do(game: Game, dice: Dice) -> Step[MissionEntry]:
        entry = make(dice)
        # An onlooker's dice must not come between the players and their undo.
        return Step(name, entry, entry.data(), undoable=game.open_to(ctx.actor.user_id))

    message = ctx.interaction.message
    return (await ctx.record(do, f"{name}:{message.id}" if message else None)).result


async def _decide(ctx: Context, mission: str, decide: Callable[[Dice], Decision], *notes: Report) -> None:
    entry = await _log(ctx, "mission.attacker", lambda dice: MissionEntry((*notes, decide(dice)), mission))
    await show_apart(ctx, lambda: loose.decision_card(entry))


async def find_attacker(ctx: Context, mission: Mission | None, given: Sequence[Company | None], *notes: Report) -> None:
    first, second = given
    companies = (first, second) if first and second else None
    key, roles = (mission.key, mission.procedure.roles) if mission else ("", Roles.COMPANIES)
    if roles in (Roles.ALLIED, Roles.AIRBORNE):
        await show_apart(ctx, lambda: loose.named_card(key, roles))
    elif companies and both_fortified(companies) and key != NO_MANS_LAND:
        await show_apart(ctx, lambda: loose.fortified_question(key, companies))
    elif roles is Roles.DIE:
        await _decide(ctx, key, by_die, *notes)
    elif companies is None:
        await ctx.update(lambda: loose.company_question(key, given), private=True)
    elif (seat := open_right(companies)) is not None:
        await show_apart(ctx, lambda: loose.right_question(key, companies, seat))
    else:
        await _decide(ctx, key, lambda dice: by_companies(companies, dice), *notes)


@action("mission.companies", bound_to="none")
async def pick_company(ctx: Context, key: str, first: str, second: str) -> None:
    """The pick is the first of the two that is empty."""
    picked = ctx.value
    if picked not in COMPANIES:
        raise unknown_control()
    codes = (first, picked) if first else (picked, second)
    await find_attacker(ctx, mission_of(key) if key else None, [COMPANIES.get(code) for code in codes])


@action("mission.attacker", bound_to="none")
async def answer_on_attacker(ctx: Context, key: str, first: str, second: str, answer: str) -> None:
    mission = mission_of(key) if key else None
    if answer == "roll":
        await _decide(ctx, key, by_die)
        return
    if answer == "keep":
        await _decide(ctx, NO_MANS_LAND, by_die, Note("no-mans-land"))
        return
    verb, seat = answer[:-1], answer[-1:]
    if not ({first, second} <= COMPANIES.keys() and verb in ("give", "use", "waive") and seat in ("0", "1")):
        raise unknown_control()
    companies = [COMPANIES[first], COMPANIES[second]]
    own = companies[int(seat)]
    companies[int(seat)] = own.unfortified() if verb == "give" else own.choosing(verb == "use")
    notes = [Note("gave-up-fortifications", int(seat))] if verb == "give" else []
    await find_attacker(ctx, mission, companies, *notes)


def reserves_in(mission: Mission, side: Side | None) -> Reserves:
    rolled = [each for each in mission.procedure.reserves if each.arrival is not Arrival.FLOATING]
    fitting = [each for each in rolled if side in (None, each.side)]
    if not fitting:
        raise Refusal(_.lazy("That side has no reserves to roll for in {mission}.", mission=mission.name))
    if len({replace(each, side=Side.ATTACKER) for each in fitting}) > 1 or (
        side is None and mission.procedure.airborne
    ):
        raise Refusal(_.lazy("The two sides' reserves differ in {mission}. Name the side.", mission=mission.name))
    return fitting[0]


async def roll_reserves(ctx: Context, key: str, reserves: Reserves, turn: int, waiting: int | None) -> None:
    if reserves.arrival is Arrival.RESCUE and waiting is None:
        raise Refusal(_.lazy("Racing to the Rescue depends on how many platoons are waiting. Give that number."))
    seat = list(Side).index(reserves.side)
    entry = await _log(
        ctx,
        "mission.reserves",
        lambda dice: MissionEntry((bring_on(reserves, turn, waiting, dice, seat),), key, attacker=0),
    )
    (arrivals,) = entry.reports
    assert isinstance(arrivals, Arrivals)
    again: Args | None = None
    if arrivals.left != 0 and turn < MAX_TURNS:
        rule = (reserves.arrival, reserves.scatter, int(reserves.interdicted))
        again = (MISSIONS[key].number if key else 0, seat, *rule, turn + 1, arrivals.left or 0)
    await show_apart(ctx, lambda: loose.arrivals_card(entry, arrivals, again))


@action("mission.reserves", bound_to="none")
async def roll_next_turn(
    ctx: Context, number: int, seat: int, arrival: str, scatter: str, interdicted: int, turn: int, waiting: int
) -> None:
    """Mission 0 is none, and so is 0 waiting."""
    known = arrival in list(Arrival) and scatter in list(Scatter) and seat in (0, 1)
    if not (known and 1 <= turn <= MAX_TURNS and 0 <= waiting <= MAX_PLATOONS):
        raise unknown_control()
    key = next((mission.key for mission in MISSIONS.values() if mission.number == number), "")
    reserves = Reserves(list(Side)[seat], Arrival(arrival), scatter=Scatter(scatter), interdicted=bool(interdicted))
    await roll_reserves(ctx, key, reserves, turn, waiting or None)
