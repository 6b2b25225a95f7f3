"""Mission 5: Hold the Line."""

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
        number=5,
        key="hold-the-line",
        name=_.lazy("Hold the Line"),
        kind=MissionType.DEFENSIVE,
        story=_.lazy(
            "Outnumbered and far from help, the defenders have one thing left: the enemy does not know where they are."
        ),
        attacker_orders=_.lazy(
            "The line ahead looks almost empty. Go in now, and take an objective before anyone fills it."
        ),
        defender_orders=_.lazy(
            "Look weak, and let them walk into your ambushes. Keep the objectives until you can throw them back."
        ),
        rules=(special.AMBUSH, special.DELAYED_RESERVES, special.PREPARED_POSITIONS),
        procedure=Procedure(
            roles=Roles.COMPANIES,
            setup=(
                steps.end_to_end_zones(gap),
                steps.one_objective_each(from_centre, from_edges),
                steps.DEFENDER_DELAYS,
                steps.ambush(
                    _.lazy(
                        "Up to two defending platoons that are not in reserve may wait in Ambush, even if that leaves "
                        "none in sight."
                    )
                ),
                steps.DEFENDER_DEPLOYS,
                steps.ATTACKER_DEPLOYS,
                steps.INDEPENDENTS_DEFENDER_FIRST,
            ),
            start=steps.ASSAULT_START,
            first_turn=A,
            endings=(steps.OBJECTIVE_TAKEN, steps.HALF_CLEARED),
            otherwise=D,
            reserves=(Reserves(D, Arrival.DELAYED, entry=steps.BY_OWN_SHORT_EDGE),),
            ambush=Ambush(2),
        ),
        winner=steps.ATTACKER_MUST_TAKE,
        layout=maps.held_end(gap, from_centre, from_edges),
    )


MISSION = build()
