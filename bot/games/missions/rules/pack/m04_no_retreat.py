"""Mission 4: No Retreat."""

from bot.games.missions.rules import maps, special, steps
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.maps import A, D
from bot.games.missions.rules.mission import Mission, MissionType
from bot.games.missions.rules.procedure import Ambush, Arrival, Procedure, Reserves, Roles
from bot.i18n import Domain

_ = Domain("missions")

GAP, FROM_CENTRE, FROM_EDGES = Inches(16), Inches(8), Inches(8)


def build(gap: Inches = GAP, from_centre: Inches = FROM_CENTRE, from_edges: Inches = FROM_EDGES) -> Mission:
    return Mission(
        number=4,
        key="no-retreat",
        name=_.lazy("No Retreat"),
        kind=MissionType.DEFENSIVE,
        story=_.lazy("One company digs in at a bottleneck, with a whole offensive coming its way."),
        attacker_orders=_.lazy(
            "This position is all that blocks the road. Storm it before help arrives, and take an objective."
        ),
        defender_orders=_.lazy(
            "There is nowhere to fall back to. Hold both objectives until the reserves come, then push them out."
        ),
        rules=(special.AMBUSH, special.RESERVES, special.PREPARED_POSITIONS),
        procedure=Procedure(
            roles=Roles.COMPANIES,
            setup=(
                steps.end_to_end_zones(gap),
                steps.one_objective_each(from_centre, from_edges),
                steps.DEFENDER_RESERVES,
                steps.MAY_AMBUSH,
                steps.DEFENDER_DEPLOYS,
                steps.ATTACKER_DEPLOYS,
                steps.INDEPENDENTS_DEFENDER_FIRST,
            ),
            start=steps.ASSAULT_START,
            first_turn=A,
            endings=(steps.OBJECTIVE_TAKEN, steps.HALF_CLEARED),
            otherwise=D,
            reserves=(Reserves(D, Arrival.NORMAL, entry=steps.BY_OWN_SHORT_EDGE),),
            ambush=Ambush(),
            armour_limit=True,
        ),
        winner=steps.ATTACKER_MUST_TAKE,
        layout=maps.held_end(gap, from_centre, from_edges),
    )


MISSION = build()
