"""Mission 12: Counterattack."""

from bot.games.missions.rules import maps, special, steps
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.layout import LENGTH, MID_X, MID_Y, WIDTH, Area, Layout, Objectives, Zone, along, corner
from bot.games.missions.rules.maps import A, D
from bot.games.missions.rules.mission import Mission, MissionType
from bot.games.missions.rules.procedure import (
    Ambush,
    Arrival,
    Instruction,
    Procedure,
    Reserves,
    Roles,
    Share,
    Stage,
    Who,
)
from bot.i18n import Domain

_ = Domain("missions")

MARGIN, REACH = Inches(8), Inches(16)


def build(margin: Inches = MARGIN, reach: Inches = REACH) -> Mission:
    return Mission(
        number=12,
        key="counterattack",
        name=_.lazy("Counterattack"),
        kind=MissionType.MOBILE,
        story=_.lazy("A ring is closing round a trapped force, and a relief column is racing for the last gap."),
        attacker_orders=_.lazy(
            "Shut the gap before the relief gets through. One objective in your hands seals the ring."
        ),
        defender_orders=_.lazy("Relief is nearly here. Reach out to meet it, and keep the enemy off both objectives."),
        rules=(special.AMBUSH, special.MOBILE_RESERVES, special.PREPARED_POSITIONS, special.RESERVES),
        procedure=Procedure(
            roles=Roles.COMPANIES,
            setup=(
                Instruction(
                    Stage.ZONES,
                    Who.DEFENDER,
                    _.lazy(
                        "Mark the table's quarters. The defender picks one to deploy in; the one diagonally opposite "
                        "is for their reserves."
                    ),
                ),
                steps.attackers_quarter(margin),
                Instruction(
                    Stage.OBJECTIVES,
                    Who.DEFENDER,
                    _.lazy(
                        "The defender puts one objective in their own quarter, at least {margin} from both centre "
                        "lines and from the table edges.",
                        margin=margin,
                    ),
                ),
                Instruction(
                    Stage.OBJECTIVES,
                    Who.ATTACKER,
                    _.lazy(
                        "The attacker puts one in the quarter diagonally opposite their own, at least {margin} from "
                        "both centre lines and from the table edges.",
                        margin=margin,
                    ),
                ),
                steps.MOBILE_RESERVES,
                steps.MAY_AMBUSH,
                steps.DEFENDER_DEPLOYS,
                steps.ATTACKER_DEPLOYS,
                steps.INDEPENDENTS_DEFENDER_FIRST,
            ),
            start=steps.ASSAULT_START,
            first_turn=A,
            endings=(steps.OBJECTIVE_TAKEN_LATE, steps.OBJECTIVES_CLEARED),
            otherwise=D,
            reserves=(
                Reserves(
                    D,
                    Arrival.NORMAL,
                    Share.MOBILE,
                    _.lazy(
                        "The defender's reserves come on within {reach} of the corner diagonally opposite their zone.",
                        reach=reach,
                    ),
                ),
            ),
            ambush=Ambush(),
            armour_limit=True,
        ),
        winner=steps.ATTACKER_MUST_HOLD,
        layout=Layout(
            _.lazy(
                "The defender holds the bottom left quarter and one objective, with reserves from within {reach} "
                "of the top right corner. The attacker deploys top left, {margin} from the centre lines. The "
                "second objective lies bottom right. Both are {margin} from the centre lines and the edges.",
                reach=reach,
                margin=margin,
            ),
            (
                Zone(D, Area(top=MID_Y, right=MID_X), (18, 44)),
                Objectives(Area(margin, MID_Y + margin, MID_X - margin, WIDTH - margin), (D,)),
                Objectives(maps.inside_far_quarter(margin), (A,)),
                *maps.far_quarter(margin),
                *corner(D, "top", "right", reach, None),
                along(4, LENGTH - reach, LENGTH),
                along(36, 0, margin),
                maps.no_mans_land((54, 15)),
            ),
        ),
    )


MISSION = build()
