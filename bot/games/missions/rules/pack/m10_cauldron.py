"""Mission 10: Cauldron."""

from bot.games.missions.rules import special, steps
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.layout import (
    LENGTH,
    LONG_CENTRE,
    MID_X,
    MID_Y,
    WIDTH,
    Area,
    EntryEdge,
    Layout,
    Line,
    Note,
    Objectives,
    Zone,
    across,
    along,
)
from bot.games.missions.rules.maps import A, D
from bot.games.missions.rules.mission import Mission, MissionType
from bot.games.missions.rules.procedure import (
    Ambush,
    Arrival,
    Instruction,
    Procedure,
    Reserves,
    Roles,
    Stage,
    Task,
    Who,
)
from bot.i18n import Domain

_ = Domain("missions")

ZONE_FROM_ENDS = Inches(20)
FROM_CENTRE, FROM_BACK, FROM_ENDS = Inches(4), Inches(8), Inches(24)
STAND_OFF = {"sighted": special.FROM_SIGHTED, "unseen": special.FROM_UNSEEN}


def build(
    zone_from_ends: Inches = ZONE_FROM_ENDS,
    from_centre: Inches = FROM_CENTRE,
    from_back: Inches = FROM_BACK,
    from_ends: Inches = FROM_ENDS,
) -> Mission:
    return Mission(
        number=10,
        key="cauldron",
        name=_.lazy("Cauldron"),
        kind=MissionType.MOBILE,
        story=_.lazy("Dawn finds one force dug in on the other's ground, and the two thoroughly mixed up."),
        attacker_orders=_.lazy("They crept in among you overnight. Gather whoever is near and take an objective back."),
        defender_orders=_.lazy(
            "You hold ground that they cannot do without. Expect them from every side, and keep them off it."
        ),
        rules=(
            special.IMMEDIATE_AMBUSH,
            special.PREPARED_POSITIONS,
            special.RESERVES,
            special.DELAYED_RESERVES,
            special.RANDOM_DEPLOYMENT,
        ),
        procedure=Procedure(
            roles=Roles.COMPANIES,
            setup=(
                Instruction(
                    Stage.ZONES,
                    Who.DEFENDER,
                    _.lazy(
                        "The defender picks a long edge and deploys in that half, {ends} or more from both short "
                        "edges.",
                        ends=zone_from_ends,
                    ),
                ),
                Instruction(
                    Stage.OBJECTIVES,
                    Who.ATTACKER,
                    _.lazy(
                        "The attacker puts two objectives in the defender's zone, at least {centre} from the centre "
                        "line, {back} from the long edge and {ends} from the short edges.",
                        centre=from_centre,
                        back=from_back,
                        ends=from_ends,
                    ),
                ),
                steps.DEFENDER_DELAYS,
                steps.MAY_AMBUSH_AT_ONCE,
                steps.DEFENDER_DEPLOYS,
                steps.ATTACKER_RESERVES,
                Instruction(
                    Stage.PLATOONS,
                    Who.ATTACKER,
                    _.lazy(
                        "The attacker's other platoons each roll for a table quarter (Random Deployment), and deploy "
                        "more than {sighted} from enemies who can see them and {unseen} from the rest.",
                        **STAND_OFF,
                    ),
                    Task.RANDOM_DEPLOYMENT,
                ),
                steps.INDEPENDENTS_DEFENDER_FIRST,
            ),
            start=(
                steps.SPRING_AMBUSH,
                steps.RECCE,
                steps.first_turn(Who.DEFENDER, _.lazy("The defender goes first.")),
                steps.DUG_IN,
            ),
            first_turn=D,
            endings=(steps.OBJECTIVE_TAKEN_LATE, steps.OBJECTIVES_CLEARED),
            otherwise=D,
            reserves=(
                Reserves(
                    A,
                    Arrival.NORMAL,
                    entry=_.lazy("The attacker's reserves come on by either short edge, chosen platoon by platoon."),
                ),
                Reserves(
                    D,
                    Arrival.DELAYED,
                    entry=_.lazy("The defender's reserves come on along the far long edge, opposite their zone."),
                ),
            ),
            ambush=Ambush(),
            armour_limit=True,
        ),
        winner=steps.ATTACKER_MUST_HOLD,
        layout=Layout(
            _.lazy(
                "The defender deploys in the middle of the bottom half, {ends} from the short edges, around two "
                "objectives, with reserves from the top edge. The attacker rolls for quarters: 1 top left, 2 top "
                "right, 3 bottom left, 4 bottom right, more than {sighted} from enemies in sight and {unseen} from the "
                "rest. The attacker's reserves use both short edges.",
                **STAND_OFF,
                ends=zone_from_ends,
            ),
            (
                Zone(D, Area(zone_from_ends, MID_Y, LENGTH - zone_from_ends), (MID_X - 3, 44)),
                Objectives(Area(from_ends, MID_Y + from_centre, LENGTH - from_ends, WIDTH - from_back), (A, A)),
                LONG_CENTRE,
                Line((MID_X, 0), (MID_X, MID_Y)),
                EntryEdge(D, "top"),
                EntryEdge(A, "left"),
                EntryEdge(A, "right"),
                *(
                    Note(face, at, side=A)
                    for face, at in zip("1234", [(10, 12), (62, 12), (10, 30), (62, 30)], strict=True)
                ),
                Note(_.lazy("The attacker rolls for each platoon's quarter. On 5–6, any."), (MID_X, 6), 40, A),
                Note(
                    _.lazy("More than {sighted} from enemies in sight, {unseen} from the rest", **STAND_OFF),
                    (MID_X, 14),
                    40,
                    A,
                ),
                along(44, 0, zone_from_ends),
                along(37, 0, from_ends, (10, 37)),
                across(44, MID_Y, MID_Y + from_centre, (44, 21.5)),
                across(47, WIDTH - from_back, WIDTH, (53, 44)),
            ),
            quarters=tuple(Area(x, y, x + MID_X, y + MID_Y) for y in (0, MID_Y) for x in (0, MID_X)),
        ),
        rulings=(_.lazy("The pack's text does not number the quarters: the numbers on the map are ours."),),
    )


MISSION = build()
