"""What must be on the map before a card of the set-up is done."""

from bot.engine.rules import SEATS
from bot.errors import Refusal
from bot.games.missions.rules.map import deployment, objectives, timing
from bot.games.missions.rules.map.choices import choices
from bot.games.missions.rules.map.ground import Ground
from bot.games.missions.rules.procedure import OnMap, Side
from bot.games.missions.rules.table.platoons import Platoon, Post, Role, held, piece_id
from bot.games.missions.rules.table.state import MissionTable
from bot.i18n import Domain, Listed
from bot.tabletop.rules.spots import Limits

_ = Domain("forces")


def objectives_owed(table: MissionTable) -> list[objectives.Objective]:
    if not timing.now(table, None, objectives.places_objectives):
        return []
    return [each for each in objectives.in_hand(table) if not table.placed(each.id)]


def _deploying(table: MissionTable, seat: int) -> bool:
    return timing.now(table, seat, lambda step: deployment.deploys(step) and step.on_map is not OnMap.LIFT_PATROL)


def platoons_owed(table: MissionTable, seat: int) -> list[Platoon]:
    """Those that this card puts on the table, and that still have a team off it."""
    force, owed = table.forces[seat], list[Platoon]()
    on_table = [each for each in force.roster if each.post is Post.TABLE]
    # A force that was counted before it was named has yet to say which platoons those numbers are.
    unnamed = force.reserves + force.ambush > len(held(force.roster, Post.RESERVE) + held(force.roster, Post.AMBUSH))
    if _deploying(table, seat) and not unnamed:
        owed += [each for each in on_table if each.role is Role.PLATOON]
    if timing.now(table, seat, deployment.adds_independents):
        owed += [each for each in on_table if each.role is not Role.PLATOON]
    if timing.now(table, seat, deployment.places_ambush):
        owed += [each for each in force.roster if Post.AMBUSH in (each.post, each.came_from)]
    return [each for each in owed if not all(table.placed(piece_id(seat, team)) for team in each.alive)]


def _leaves_a_zone_empty(table: MissionTable, seat: int) -> bool:
    assert table.tabletop is not None
    ground, shown = Ground.of(table), table.tabletop
    zones = [Limits([ground.zone(each.area)]) for each in ground.own_zones(table.side_of(seat)) if each.manned]
    if not _deploying(table, seat) or len(held(table.forces[seat].roster, Post.TABLE)) < len(zones):
        return False
    return not all(any(zone.allow(shown, each.at) for each in shown.pieces if each.seat == seat) for zone in zones)


def check_placed(table: MissionTable) -> None:
    """Refuse to leave this card with its pieces off the map. It names no platoon, since a force may be secret."""
    if table.tabletop is None or table.attacker is None:
        return
    if owed := objectives_owed(table):
        names = Listed(objectives.objective_name(each.number) for each in owed)
        raise Refusal(_.lazy("Still to go on the map: {names}. Press **Place**, or use `/map place`.", names=names))
    if objectives.removable(table)[1] and timing.now(table, None, objectives.removes_objective):
        raise Refusal(_.lazy("First pick the objective to take away, with its button."))
    if (
        any(each.report.what == "entry" and each.step >= table.step for each in choices(table))
        and not table.bearings.entry
    ):
        raise Refusal(_.lazy("First pick the edge for the reserves, with its button."))
    for seat in SEATS:
        if platoons_owed(table, seat):
            raise Refusal(
                _.lazy("The attacker still has teams to deploy. **Place** lists them for their player.")
                if table.side_of(seat) is Side.ATTACKER
                else _.lazy("The defender still has teams to deploy. **Place** lists them for their player.")
            )
        if _leaves_a_zone_empty(table, seat):
            raise Refusal(_.lazy("Each of your deployment zones needs at least one platoon."))
