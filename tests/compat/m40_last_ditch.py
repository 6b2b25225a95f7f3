"""A club's own mission, written against release 1 from its manual. Its imports must stay as they are."""

from bot.i18n import Domain
from bot.rules.missions import maps, special, steps
from bot.rules.missions.distance import Inches
from bot.rules.missions.maps import A, D
from bot.rules.missions.mission import Mission, MissionType
from bot.rules.missions.procedure import Ambush, Arrival, Procedure, Reserves, Roles

_ = Domain("missions")

GAP, FROM_CENTRE, FROM_EDGES = Inches(16), Inches(8), Inches(8)


MISSION = Mission(
    number=40,
    key="last-ditch",
    name=_.lazy("Last Ditch"),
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
            steps.end_to_end_zones(GAP),
            steps.one_objective_each(FROM_CENTRE, FROM_EDGES),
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
    layout=maps.held_end(GAP, FROM_CENTRE, FROM_EDGES),
)
