"""Mission 7: Surrounded."""

from bot.games.missions.rules import maps, special, steps
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.layout import LENGTH, MID_X, WIDTH, Area, Layout, Note, Objectives, Zone, across, along
from bot.games.missions.rules.maps import A, D
from bot.games.missions.rules.mission import Mission, MissionType
from bot.games.missions.rules.procedure import Ambush, Instruction, Procedure, Roles, Stage, Who
from bot.i18n import Domain

_ = Domain("missions")

STRIP, FROM_ENDS, INSET, FROM_SIDES = Inches(8), Inches(24), Inches(4), Inches(8)


def build(
    strip: Inches = STRIP, zone_from_ends: Inches = FROM_ENDS, inset: Inches = INSET, from_sides: Inches = FROM_SIDES
) -> Mission:
    return Mission(
        number=7,
        key="surrounded",
        name=_.lazy("Surrounded"),
        kind=MissionType.DEFENSIVE,
        story=_.lazy("A pocket hangs on by one narrow corridor, and the enemy is pressing on both its walls."),
        attacker_orders=_.lazy("Close in from both ends. Take one objective and the corridor is cut."),
        defender_orders=_.lazy(
            "Everything the pocket needs passes through you. Face both ways, and give up neither objective."
        ),
        rules=(special.IMMEDIATE_AMBUSH, special.PREPARED_POSITIONS),
        procedure=Procedure(
            roles=Roles.COMPANIES,
            setup=(
                Instruction(
                    Stage.ZONES,
                    Who.DEFENDER,
                    _.lazy(
                        "Mark the zones: the attacker has a strip {strip} deep along each short edge, and the defender "
                        "has the middle, {ends} or more from both.",
                        strip=strip,
                        ends=zone_from_ends,
                    ),
                ),
                Instruction(
                    Stage.OBJECTIVES,
                    Who.ATTACKER,
                    _.lazy(
                        "The attacker puts two objectives in the defender's zone, at least {inset} inside it and "
                        "{sides} from the long edges.",
                        inset=inset,
                        sides=from_sides,
                    ),
                ),
                steps.ambush(_.lazy("One defending platoon waits in Immediate Ambush.")),
                steps.DEFENDER_DEPLOYS,
                Instruction(
                    Stage.PLATOONS,
                    Who.ATTACKER,
                    _.lazy("Every attacking platoon deploys, with at least one at each end of the table."),
                ),
                steps.INDEPENDENTS_DEFENDER_FIRST,
            ),
            start=(steps.SPRING_AMBUSH, *steps.ASSAULT_START),
            first_turn=A,
            endings=(steps.OBJECTIVE_TAKEN, steps.OBJECTIVES_CLEARED),
            otherwise=D,
            ambush=Ambush(1, 1),
        ),
        winner=steps.ATTACKER_MUST_TAKE,
        layout=Layout(
            _.lazy(
                "The attacker deploys within {strip} of both short edges, and the defender in the middle, {ends} "
                "from them. Two objectives lie {inset} inside the defender's zone and {sides} from the long "
                "edges.",
                strip=strip,
                ends=zone_from_ends,
                inset=inset,
                sides=from_sides,
            ),
            (
                Zone(A, Area(right=strip), (strip / 2, 28), upright=True, manned=True),
                Zone(A, Area(left=LENGTH - strip), (LENGTH - strip / 2, 28), upright=True, manned=True),
                Zone(D, Area(zone_from_ends, right=LENGTH - zone_from_ends), (MID_X, WIDTH - from_sides / 2)),
                Objectives(
                    Area(zone_from_ends + inset, from_sides, LENGTH - zone_from_ends - inset, WIDTH - from_sides),
                    (A, A),
                ),
                maps.no_mans_land((16, 28), width=14),
                maps.no_mans_land((56, 28), width=14),
                *(Note(_.lazy("At least one platoon"), (x, 41), 14, A) for x in (9, LENGTH - 9)),
                along(4, 0, zone_from_ends, (16, 4)),
                along(11, 0, strip),
                along(4, LENGTH - zone_from_ends, LENGTH, (56, 4)),
                along(11, LENGTH - strip, LENGTH),
                along(16, zone_from_ends, zone_from_ends + inset, (19, 16)),
                across(MID_X, 0, from_sides),
            ),
        ),
    )


MISSION = build()
