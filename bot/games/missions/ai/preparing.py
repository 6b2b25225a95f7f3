"""The scripted player's set-up: the plainest answers, a sound choice of reserves, and the proposed deployment."""

from collections.abc import Sequence

from bot.games.missions.rules.map import deployment, objectives
from bot.games.missions.rules.procedure import Share, Side
from bot.games.missions.rules.table.answers import open_answers
from bot.games.missions.rules.table.moves import Answer, Bombard, CountForce, Move, Pass
from bot.games.missions.rules.table.platoons import VEHICLES, Location, Platoon, TeamKind, held
from bot.games.missions.rules.table.prompt import Ask, on_card, prompt
from bot.games.missions.rules.table.reserves import ARMOUR_LIMITS, ForceNumbers, allowed_in_reserve
from bot.games.missions.rules.table.roles import Company, CompanyType
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn import ambuscade, deploy, preliminary

_PLAINEST: dict[Ask, Move] = {
    Ask.LISTS: Answer("no-list"),
    Ask.DIE: Answer("die"),
    Ask.NAMED: Answer("name", "me"),
    Ask.FORTIFICATIONS: Answer("keep", "yes"),
    Ask.RIGHT: Answer("right", "no"),
    Ask.DONE: Answer("done"),
    Ask.NIGHT: Answer("night", "no"),
    Ask.REVEAL: Answer("reveal"),
}
_FIRST_ON_THE_TABLE = {
    Side.ATTACKER: (TeamKind.TANK, TeamKind.INFANTRY, TeamKind.TANK, TeamKind.INFANTRY, TeamKind.GUN),
    Side.DEFENDER: (TeamKind.INFANTRY, TeamKind.INFANTRY, TeamKind.GUN, TeamKind.TANK, TeamKind.GUN),
}


def _tank_killing(platoon: Platoon) -> int:
    ratings = (weapon.anti_tank for each in platoon.profiles for weapon in each.weapons)
    return 0 if platoon.is_battery else max(ratings, default=0)


def _by_need(platoons: Sequence[Platoon], side: Side) -> list[Platoon]:
    left, first = sorted(platoons, key=_tank_killing, reverse=True), []
    for kind in _FIRST_ON_THE_TABLE[side]:
        if found := next((each for each in left if each.teams[0].kind is kind), None):
            left.remove(found)
            first.append(found)
    return first + left


def _in_reserve(table: MissionTable, seat: int, platoons: Sequence[Platoon]) -> list[Platoon]:
    """As few as the mission allows, and those that are needed least."""
    side, company = table.side_of(seat), table.forces[seat].company
    if (reserves := table.procedure.reserves_of(side)) is None:
        return []
    if reserves.share is Share.UNFORTIFIED:
        return [each for each in platoons[1:] if each.has(*VEHICLES)]
    limited = side is Side.DEFENDER and table.procedure.armour_limit and company
    most = ARMOUR_LIMITS.get(company.type, len(platoons)) if company and limited else len(platoons)
    mounted = [each for each in platoons if each.has(*VEHICLES)]
    over = mounted[min(most, 1) if reserves.share is Share.MOBILE else most :]
    allowed = allowed_in_reserve(reserves.share, ForceNumbers(len(platoons)))
    count = min(max(allowed[0], len(over), reserves.share is Share.UP_TO_HALF), allowed[-1])
    return [*over, *(each for each in reversed(platoons) if each not in over)][:count]


def _count(table: MissionTable, seat: int) -> CountForce:
    side = table.side_of(seat)
    platoons = _by_need([each for each in table.forces[seat].roster if each.counts], side)
    reserve = _in_reserve(table, seat, platoons)
    present = [each for each in platoons if each not in reserve]
    limits = table.procedure.ambush if side is Side.DEFENDER else None
    hiding = max(limits.fewest, min(limits.most, len(present) > 2)) if limits else 0
    ambush = sorted(present, key=lambda each: each.teams[0].kind is TeamKind.INFANTRY)[:hiding]
    picked = {Location.RESERVE: [each.id for each in reserve], Location.AMBUSH: [each.id for each in ambush]}
    return CountForce(ForceNumbers(0), picked)


def _company(table: MissionTable, seat: int) -> Company:
    roster = table.forces[seat].roster
    tanks, infantry = (
        sum(each.counts and each.has(kind) for each in roster) for kind in (TeamKind.TANK, TeamKind.INFANTRY)
    )
    return Company(CompanyType.TANK if tanks > infantry else CompanyType.INFANTRY)


def _alternate(table: MissionTable, seat: int) -> Move:
    """A platoon each, the attacker first."""
    sizes = [len(held(force.roster, Location.TABLE)) for force in table.forces]
    down = [
        sum(each.counts and table.on_map(owner, each) for each in force.roster)
        for owner, force in enumerate(table.forces)
    ]
    waits = bool(table.tabletop and deployment.platoons_owed(table, 1 - seat))
    ahead = down[seat] + (seat != table.attacker) > down[1 - seat]
    if not (waits and ahead) and (moves := deploy.suggestions(table, seat)):
        return moves[0]
    attacker = table.seat_of(Side.ATTACKER)
    return (
        Pass()
        if waits
        else Answer("finished", Side.ATTACKER if sizes[attacker] <= sizes[1 - attacker] else Side.DEFENDER)
    )


def set_up_move(table: MissionTable, seat: int) -> Move:
    ask, answers = prompt(table).ask, open_answers(table, seat)
    if ask is Ask.COMPANY:
        return Answer("company", _company(table, seat).code)
    if ask is Ask.COUNT:
        return _count(table, seat)
    if ask is Ask.TEAMS:
        return Bombard(sum(len(each.alive) for each in preliminary.exposed(table)))
    if ask is Ask.FINISHED_FIRST:
        return _alternate(table, seat)
    edges = [key for key, each in answers.get("ground", {}).items() if each.report.what == "entry"]
    if edges and not table.bearings.entry:
        return Answer("ground", edges[0])
    if "objective" in answers and on_card(table, seat, objectives.removes_objective):
        return Answer("objective", list(answers["objective"])[-1])
    if (
        moves := deploy.suggestions(table, seat)
        or preliminary.suggestions(table, seat)
        or ambuscade.suggestions(table, seat)
    ):
        return moves[0]
    return _PLAINEST[ask]
