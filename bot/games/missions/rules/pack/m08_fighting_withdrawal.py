"""Mission 8: Fighting Withdrawal."""

from bot.games.missions.rules import maps, special, steps
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.layout import (
    LENGTH,
    LONG_CENTRE,
    MID_X,
    MID_Y,
    WIDTH,
    Area,
    Layout,
    Note,
    Objectives,
    Zone,
    across,
    along,
)
from bot.games.missions.rules.maps import A, D
from bot.games.missions.rules.mission import Mission, MissionType
from bot.games.missions.rules.procedure import Ambush, Ending, Instruction, Procedure, Roles, Stage, Who
from bot.i18n import Domain

_ = Domain("missions")

GAP, FROM_CENTRE, FROM_EDGES = Inches(16), Inches(8), Inches(8)
CLOSEST, FURTHEST = Inches(8), Inches(48)
LAST_TURN = 8


def build(
    gap: Inches = GAP,
    from_centre: Inches = FROM_CENTRE,
    from_edges: Inches = FROM_EDGES,
    closest: Inches = CLOSEST,
    furthest: Inches = FURTHEST,
) -> Mission:
    return Mission(
        number=8,
        key="fighting-withdrawal",
        name=_.lazy("Fighting Withdrawal"),
        aliases=("Lluitant en Retirada",),
        kind=MissionType.DEFENSIVE,
        story=_.lazy("The army is pulling back, and a shrinking rearguard must buy it time."),
        attacker_orders=_.lazy(
            "They are slipping away. Break the rearguard and take an objective while there is still one to take."
        ),
        defender_orders=_.lazy(
            "Send your platoons back one by one, and keep the objectives with what is left until time runs out."
        ),
        rules=(special.AMBUSH, special.PREPARED_POSITIONS, special.STRATEGIC_WITHDRAWAL),
        procedure=Procedure(
            roles=Roles.COMPANIES,
            setup=(
                Instruction(
                    Stage.ZONES,
                    Who.DEFENDER,
                    _.lazy(
                        "The defender picks a long edge and holds that whole half. The attacker gets the other half, "
                        "{gap} or more from the centre line.",
                        gap=gap,
                    ),
                ),
                Instruction(
                    Stage.OBJECTIVES,
                    Who.DEFENDER,
                    _.lazy(
                        "The defender puts one objective in their own half, at least {centre} from the centre line and "
                        "{edges} from every table edge.",
                        centre=from_centre,
                        edges=from_edges,
                    ),
                ),
                Instruction(
                    Stage.OBJECTIVES,
                    Who.ATTACKER,
                    _.lazy(
                        "The attacker adds two in the same area, more than {closest} and less than {furthest} apart.",
                        closest=closest,
                        furthest=furthest,
                    ),
                ),
                steps.ambush(_.lazy("One defending platoon may wait in Ambush.")),
                steps.DEFENDER_DEPLOYS,
                steps.ATTACKER_DEPLOYS,
                steps.INDEPENDENTS_DEFENDER_FIRST,
            ),
            start=steps.ASSAULT_START,
            first_turn=A,
            endings=(
                steps.OBJECTIVE_TAKEN,
                Ending(
                    D,
                    D,
                    _.lazy(
                        "The defender starts turn {turn}, and passes any company morale check that is due.",
                        turn=LAST_TURN,
                    ),
                    LAST_TURN,
                    final=True,
                ),
            ),
            otherwise=D,
            ambush=Ambush(),
            withdrawal=True,
        ),
        winner=_.lazy(
            "The attacker wins by taking an objective. The defender wins by lasting until their turn {turn}.",
            turn=LAST_TURN,
        ),
        layout=Layout(
            _.lazy(
                "The defender holds the bottom half, and the attacker deploys along the top edge, {gap} from the "
                "centre line. Three objectives lie in the defender's half, {centre} from the centre line and {edges} "
                "from the edges. The attacker's two are more than {closest} and less than {furthest} apart, and are "
                "removed in turns 6 and 7.",
                closest=closest,
                furthest=furthest,
                gap=gap,
                centre=from_centre,
                edges=from_edges,
            ),
            (
                Zone(A, Area(bottom=MID_Y - gap)),
                Zone(D, Area(top=MID_Y), (MID_X, MID_Y + from_centre / 2)),
                Objectives(
                    Area(from_edges, MID_Y + from_centre, LENGTH - from_edges, WIDTH - from_edges),
                    (D, A, A),
                    closest=closest,
                    furthest=furthest,
                ),
                LONG_CENTRE,
                maps.no_mans_land((MID_X, 16)),
                Note(
                    _.lazy(
                        "The attacker's two: {closest} to {furthest} apart, removed in turns 6 and 7",
                        closest=closest,
                        furthest=furthest,
                    ),
                    (MID_X + 9, 44),
                    48,
                    A,
                ),
                across(14, MID_Y - gap, MID_Y),
                across(14, MID_Y, MID_Y + from_centre),
                across(14, WIDTH - from_edges, WIDTH),
                along(36, 0, from_edges),
                along(36, LENGTH - from_edges, LENGTH),
            ),
        ),
    )


MISSION = build()
