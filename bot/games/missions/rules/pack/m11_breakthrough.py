"""Mission 11: Breakthrough."""

from bot.games.missions.rules import maps, special, steps
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.layout import LENGTH, MID_X, MID_Y, Area, EntryEdge, Layout, Objectives, Zone, along
from bot.games.missions.rules.maps import A, D
from bot.games.missions.rules.mission import Mission, MissionType
from bot.games.missions.rules.procedure import Arrival, Instruction, Procedure, Reserves, Roles, Share, Stage, Who
from bot.i18n import Domain

_ = Domain("missions")

MARGIN, DEFENDER_REACH, FLANK_REACH = Inches(8), Inches(16), Inches(24)


def build(
    margin: Inches = MARGIN, defender_reach: Inches = DEFENDER_REACH, flank_reach: Inches = FLANK_REACH
) -> Mission:
    return Mission(
        number=11,
        key="breakthrough",
        name=_.lazy("Breakthrough"),
        kind=MissionType.MOBILE,
        story=_.lazy(
            "The line is just a string of strongpoints, and a flanking column is already slipping between them."
        ),
        attacker_orders=_.lazy(
            "They cannot be everywhere. Take an objective, head on or with the force that you sent round the side."
        ),
        defender_orders=_.lazy(
            "The attack in front of you is only half of it. Get troops on to the objectives, and drive both halves off."
        ),
        rules=(special.DELAYED_RESERVES, special.MOBILE_RESERVES, special.RESERVES, special.PREPARED_POSITIONS),
        procedure=Procedure(
            roles=Roles.COMPANIES,
            setup=(
                Instruction(
                    Stage.ZONES,
                    Who.DEFENDER,
                    _.lazy(
                        "Mark the table's quarters. The defender picks two that are diagonally opposite, and deploys "
                        "in both."
                    ),
                ),
                steps.attackers_quarter(margin),
                Instruction(
                    Stage.OBJECTIVES,
                    Who.ATTACKER,
                    _.lazy(
                        "The attacker puts two objectives in the quarter diagonally opposite their own, at least "
                        "{margin} from both centre lines and from the table edges.",
                        margin=margin,
                    ),
                ),
                steps.MOBILE_RESERVES,
                steps.DEFENDER_DEPLOYS,
                steps.reserves(
                    Who.ATTACKER,
                    _.lazy(
                        "The attacker sends at least one platoon, and up to half of them, round the flank as Delayed "
                        "Reserves."
                    ),
                ),
                steps.ATTACKER_DEPLOYS_REST,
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
                        "The defender's reserves come on by the long edge of either of their quarters, within {reach} "
                        "of its corner.",
                        reach=defender_reach,
                    ),
                ),
                Reserves(
                    A,
                    Arrival.DELAYED,
                    Share.UP_TO_HALF,
                    _.lazy(
                        "The flanking force comes on by the long edge of the objectives' quarter, within {reach} of "
                        "its corner.",
                        reach=flank_reach,
                    ),
                ),
            ),
            armour_limit=True,
        ),
        winner=steps.ATTACKER_MUST_HOLD,
        layout=Layout(
            _.lazy(
                "The defender holds the top right and bottom left quarters, with reserves from their long edges, "
                "within {defender} of the corners. The attacker deploys top left, {margin} from the centre lines. "
                "Two objectives lie bottom right, where the flanking force arrives by the long edge, within "
                "{flank} of the corner.",
                defender=defender_reach,
                margin=margin,
                flank=flank_reach,
            ),
            (
                Zone(D, Area(left=MID_X, bottom=MID_Y), (54, 14)),
                Zone(D, Area(top=MID_Y, right=MID_X), (18, 34)),
                Objectives(maps.inside_far_quarter(margin), (A, A)),
                *maps.far_quarter(margin),
                EntryEdge(D, "top", LENGTH - defender_reach),
                EntryEdge(D, "bottom", end=defender_reach),
                EntryEdge(A, "bottom", LENGTH - flank_reach),
                along(4, LENGTH - defender_reach, LENGTH),
                along(44, 0, defender_reach),
                along(45, LENGTH - flank_reach, LENGTH),
            ),
        ),
        rulings=(
            _.lazy(
                "The pack's step on the flanking force is garbled: we read it as at least one platoon off the table."
            ),
            _.lazy("The pack's list of rules leaves out Reserves, which its set-up gives to the defender."),
        ),
    )


MISSION = build()
