"""Mission 9: Hasty Attack."""

from bot.games.missions.rules import maps, special, steps
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.layout import (
    LENGTH,
    LONG_CENTRE,
    MID_X,
    MID_Y,
    Area,
    EntryEdge,
    Layout,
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
    Scatter,
    Stage,
    Who,
)
from bot.i18n import Domain

_ = Domain("missions")

DEFENDER_GAP, ATTACKER_GAP, FROM_ENDS = Inches(8), Inches(12), Inches(8)
IN_ATTACKERS_ZONE, IN_DEFENDERS_ZONE = Inches(16), Inches(12)


def build(
    defender_gap: Inches = DEFENDER_GAP,
    attacker_gap: Inches = ATTACKER_GAP,
    from_ends: Inches = FROM_ENDS,
    in_attackers_zone: Inches = IN_ATTACKERS_ZONE,
    in_defenders_zone: Inches = IN_DEFENDERS_ZONE,
) -> Mission:
    return Mission(
        number=9,
        key="hasty-attack",
        name=_.lazy("Hasty Attack"),
        kind=MissionType.MOBILE,
        story=_.lazy("There is no time to gather the company. The attack goes in with whoever has turned up."),
        attacker_orders=_.lazy(
            "Find the thin part of their line and take an objective before they sort themselves out."
        ),
        defender_orders=_.lazy(
            "Ride out the first rush. When help comes, clear your half or go for the objective behind them."
        ),
        rules=(
            special.DELAYED_RESERVES,
            special.IMMEDIATE_AMBUSH,
            special.RESERVES,
            special.SCATTERED_RESERVES,
            special.PREPARED_POSITIONS,
        ),
        procedure=Procedure(
            roles=Roles.COMPANIES,
            setup=(
                Instruction(
                    Stage.ZONES,
                    Who.DEFENDER,
                    _.lazy(
                        "The defender picks a long edge and deploys in that half, {defender} or more from the centre "
                        "line. The attacker gets the other half, {attacker} or more from it.",
                        defender=defender_gap,
                        attacker=attacker_gap,
                    ),
                ),
                Instruction(
                    Stage.OBJECTIVES,
                    Who.DEFENDER,
                    _.lazy(
                        "The defender puts one objective in the attacker's zone, at least {far} from the centre line, "
                        "and one in their own, at least {near} from it. Both go {ends} or more from the short edges.",
                        far=in_attackers_zone,
                        near=in_defenders_zone,
                        ends=from_ends,
                    ),
                ),
                Instruction(
                    Stage.OBJECTIVES,
                    Who.ATTACKER,
                    _.lazy(
                        "The attacker adds two in the defender's zone, at least {centre} from the centre line and "
                        "{ends} from the short edges.",
                        centre=in_defenders_zone,
                        ends=from_ends,
                    ),
                ),
                steps.ATTACKER_RESERVES,
                steps.reserves(
                    Who.DEFENDER,
                    _.lazy("The defender holds at least half their platoons in Delayed and Scattered Reserves."),
                ),
                steps.MAY_AMBUSH_AT_ONCE,
                steps.DEFENDER_DEPLOYS,
                steps.ATTACKER_WITHDRAWS_OBJECTIVE,
                steps.ATTACKER_DEPLOYS_REST,
                steps.INDEPENDENTS_DEFENDER_FIRST,
            ),
            start=(steps.SPRING_AMBUSH, *steps.ASSAULT_START),
            first_turn=A,
            endings=(*steps.RAIDS, steps.HALF_CLEARED),
            otherwise=D,
            reserves=(
                Reserves(A, Arrival.NORMAL, entry=_.lazy("The attacker's reserves come on along their own long edge.")),
                Reserves(D, Arrival.DELAYED, entry=steps.BY_SCATTERING, scatter=Scatter.SCATTERED),
            ),
            ambush=Ambush(),
            armour_limit=True,
        ),
        winner=_.lazy("Whoever took an objective in the enemy's zone wins. If nobody did, the defender wins."),
        layout=Layout(
            _.lazy(
                "The attacker deploys along the top edge, {attacker} from the centre line, with one objective. "
                "The defender deploys along the bottom edge, {defender} from it, with three, of which one is "
                "removed. Reserves arrive by their own long edge, or for the defender by its corners too.",
                attacker=attacker_gap,
                defender=defender_gap,
            ),
            (
                Zone(A, Area(bottom=MID_Y - attacker_gap), (MID_X, 10)),
                Zone(D, Area(top=MID_Y + defender_gap), (MID_X, 34)),
                Objectives(Area(from_ends, 0, LENGTH - from_ends, MID_Y - in_attackers_zone), (D,)),
                Objectives(Area(from_ends, MID_Y + in_defenders_zone, LENGTH - from_ends), (D, A, A), (MID_X, 40)),
                maps.one_removed((MID_X, 45), 50),
                LONG_CENTRE,
                EntryEdge(A, "top"),
                *maps.scattered(D),
                maps.no_mans_land((MID_X + 8, 18)),
                across(6.5, MID_Y - attacker_gap, MID_Y),
                across(19, MID_Y - in_attackers_zone, MID_Y),
                along(4, LENGTH - from_ends, LENGTH),
                across(LENGTH - 6.5, MID_Y, MID_Y + defender_gap),
                across(LENGTH - 19, MID_Y, MID_Y + in_defenders_zone, (LENGTH - 19, 28)),
                along(42, 0, from_ends),
            ),
        ),
        rulings=(
            _.lazy(
                "The objectives' margin, which the pack measures from the “sides” and the “corners”, is from the "
                "short edges."
            ),
            steps.SCATTER_RULING,
        ),
    )


MISSION = build()
