"""Mission 6: Pincer."""

from bot.games.missions.rules import maps, special, steps
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.layout import MID_X, EntryEdge, Layout
from bot.games.missions.rules.maps import A, D
from bot.games.missions.rules.mission import Mission, MissionType
from bot.games.missions.rules.procedure import (
    Ambush,
    Arrival,
    Instruction,
    OnMap,
    Procedure,
    Reserves,
    Roles,
    Side,
    Stage,
    Who,
)
from bot.i18n import Domain

_ = Domain("missions")

GAP, FROM_CENTRE, FROM_SIDES = Inches(16), Inches(8), Inches(8)


def build(gap: Inches = GAP, from_centre: Inches = FROM_CENTRE, from_sides: Inches = FROM_SIDES) -> Mission:
    return Mission(
        number=6,
        key="pincer",
        name=_.lazy("Pincer"),
        kind=MissionType.DEFENSIVE,
        story=_.lazy("The front gives a little, the attack pours in, and the reserves hit it from the side."),
        attacker_orders=_.lazy(
            "Here is the soft spot. Punch through it and take an objective, so that the main body can follow."
        ),
        defender_orders=_.lazy(
            "You cannot stop them at the wire. Hold the objectives, and cut them off from the flank."
        ),
        rules=(special.AMBUSH, special.DELAYED_RESERVES, special.PREPARED_POSITIONS),
        procedure=Procedure(
            roles=Roles.COMPANIES,
            setup=(
                steps.end_to_end_zones(gap),
                Instruction(
                    Stage.OBJECTIVES,
                    Who.BOTH,
                    _.lazy(
                        "Defender first, each player puts one objective in the defender's half, at least {centre} from "
                        "the centre line and {sides} from the long edges.",
                        centre=from_centre,
                        sides=from_sides,
                    ),
                    first=Side.DEFENDER,
                ),
                steps.DEFENDER_DELAYS,
                steps.MAY_AMBUSH,
                steps.DEFENDER_DEPLOYS,
                steps.ATTACKER_DEPLOYS,
                steps.INDEPENDENTS_DEFENDER_FIRST,
                Instruction(
                    Stage.RESERVES,
                    Who.DEFENDER,
                    _.lazy("With everything deployed, the defender picks the long edge that their reserves will use."),
                    on_map=OnMap.ENTRY,
                ),
            ),
            start=steps.ASSAULT_START,
            first_turn=A,
            endings=(steps.OBJECTIVE_TAKEN, steps.HALF_CLEARED),
            otherwise=D,
            reserves=(
                Reserves(
                    D,
                    Arrival.DELAYED,
                    entry=_.lazy(
                        "The defender's reserves come on in their own half, by the one long edge that they picked."
                    ),
                    planned_entry=_.lazy(
                        "They will come on in the defender's half, by one long edge picked after deployment."
                    ),
                ),
            ),
            ambush=Ambush(),
        ),
        winner=steps.ATTACKER_MUST_TAKE,
        layout=Layout(
            _.lazy(
                "The defender holds the right half, and the attacker deploys on the left, {gap} from the centre "
                "line. Two objectives lie in the defender's half, {centre} from the centre line and {sides} from "
                "the long edges. The defender's reserves use one long edge of that half.",
                gap=gap,
                centre=from_centre,
                sides=from_sides,
            ),
            (
                *maps.end_to_end(gap, from_centre, from_sides, 0),
                EntryEdge(D, "top", MID_X, label=_.lazy("Reserves: this edge…")),
                EntryEdge(D, "bottom", MID_X, label=_.lazy("…or this one")),
            ),
        ),
    )


MISSION = build()
