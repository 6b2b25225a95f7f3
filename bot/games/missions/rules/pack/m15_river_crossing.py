"""Mission 15: River Crossing."""

from bot.games.missions.rules import maps, special, steps
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.layout import (
    LENGTH,
    MID_X,
    WIDTH,
    Area,
    EntryEdge,
    Layout,
    Note,
    Objectives,
    Terrain,
    Zone,
    across,
    along,
)
from bot.games.missions.rules.maps import A, D
from bot.games.missions.rules.mission import Mission, MissionType
from bot.games.missions.rules.procedure import (
    Arrival,
    Ending,
    Goal,
    Instruction,
    Procedure,
    Reserves,
    Roles,
    Scoring,
    Stage,
    Who,
)
from bot.i18n import Domain

_ = Domain("missions")

NARROWEST, WIDEST, FROM_RIVER, FROM_EDGES = Inches(4), Inches(8), Inches(12), Inches(8)
OUTPOSTS, STAND_OFF = Inches(8), Inches(12)
SHORTEST, LONGEST, CROSSINGS_APART = Inches(24), Inches(36), Inches(12)
RIVER = Area(MID_X - 3, right=MID_X + 3)


def build(
    from_river: Inches = FROM_RIVER,
    from_edges: Inches = FROM_EDGES,
    outposts: Inches = OUTPOSTS,
    stand_off: Inches = STAND_OFF,
) -> Mission:
    return Mission(
        number=15,
        key="river-crossing",
        name=_.lazy("River Crossing"),
        kind=MissionType.DEFENSIVE,
        story=_.lazy("A river, a few places to cross it, and a barrage to open the argument."),
        attacker_orders=_.lazy(
            "Follow the shells over the water, and take an objective on the far bank as your bridgehead."
        ),
        defender_orders=_.lazy(
            "The river is your wall. Hold it until the reserves come, and leave no attacker on your bank."
        ),
        rules=(
            special.DEFENSIVE_BATTLE,
            special.INTENSE_BATTLE,
            special.NIGHT_ATTACK,
            special.PRELIMINARY_BOMBARDMENT,
            special.PREPARED_POSITIONS,
            special.RESERVES,
            special.RIVER_ASSAULT,
        ),
        procedure=Procedure(
            roles=Roles.COMPANIES,
            setup=(
                Instruction(
                    Stage.TERRAIN,
                    Who.BOTH,
                    _.lazy(
                        "Lay a river {narrowest} to {widest} wide across the middle, from one long edge to the other. "
                        "Give it a bridge or ford for every {shortest} to {longest} of the table's width, at least "
                        "{apart} apart.",
                        narrowest=NARROWEST,
                        widest=WIDEST,
                        shortest=SHORTEST,
                        longest=LONGEST,
                        apart=CROSSINGS_APART,
                    ),
                ),
                Instruction(
                    Stage.ZONES,
                    Who.DEFENDER,
                    _.lazy(
                        "The defender picks a short edge. Their zone runs from it to {outposts} past the attacker's "
                        "bank of the river.",
                        outposts=outposts,
                    ),
                ),
                Instruction(
                    Stage.OBJECTIVES,
                    Who.ATTACKER,
                    _.lazy(
                        "The attacker puts three objectives in the defender's zone, at least {river} from the river "
                        "and {edges} from every table edge.",
                        river=from_river,
                        edges=from_edges,
                    ),
                ),
                steps.DEFENDER_RESERVES,
                steps.DEFENDER_DEPLOYS,
                steps.ATTACKER_WITHDRAWS_OBJECTIVE,
                Instruction(
                    Stage.PLATOONS,
                    Who.ATTACKER,
                    _.lazy(
                        "The attacker deploys on their own side of the river, {gap} or more from every defending "
                        "platoon.",
                        gap=stand_off,
                    ),
                ),
                steps.NIGHT_ATTACK,
            ),
            start=(
                steps.DUG_IN,
                steps.BOMBARDMENT,
                Instruction(
                    Stage.MOVES,
                    Who.ATTACKER,
                    _.lazy(
                        "The attacker's recce teams make their opening moves, but may not enter or cross the river."
                    ),
                ),
                steps.ATTACKER_FIRST,
                steps.reminder(Who.ATTACKER, _.lazy("Infantry and man-packed teams cross the water by River Assault.")),
            ),
            first_turn=A,
            endings=(
                steps.OBJECTIVE_TAKEN,
                Ending(
                    D,
                    D,
                    _.lazy(
                        "From turn {turn}, the defender starts a turn with no attacking team on the defender's side of "
                        "the river.",
                        turn=steps.LATE,
                    ),
                    steps.LATE,
                    goal=Goal.BANK_CLEAR,
                ),
            ),
            otherwise=D,
            reserves=(Reserves(D, Arrival.NORMAL, entry=steps.BY_OWN_SHORT_EDGE),),
            armour_limit=True,
            scoring=Scoring.INTENSE,
        ),
        winner=steps.ATTACKER_MUST_TAKE,
        layout=Layout(
            _.lazy(
                "A river with two crossings splits the table between the long edges. The attacker deploys on the "
                "left. The defender holds the right and {outposts} of the left bank, with reserves from the right "
                "edge. Three objectives, of which one is removed, lie {river} beyond the river and {edges} from "
                "the edges.",
                outposts=outposts,
                river=from_river,
                edges=from_edges,
            ),
            (
                Zone(A, Area(right=RIVER.left), (12.5, 18), stand_off=stand_off),
                Zone(D, Area(left=RIVER.left - outposts), (55.5, 44)),
                Terrain("river", RIVER),
                *(Terrain("bridge", Area(RIVER.left - 1, y - 1.5, RIVER.right + 1, y + 1.5)) for y in (8, 40)),
                Objectives(
                    Area(RIVER.right + from_river, from_edges, LENGTH - from_edges, WIDTH - from_edges),
                    (A, A, A),
                    (57.5, 25),
                ),
                EntryEdge(D, "right"),
                Note(
                    _.lazy("River: {narrowest} to {widest}", narrowest=NARROWEST, widest=WIDEST),
                    (MID_X, 24),
                    36,
                    upright=True,
                ),
                Note(
                    _.lazy(
                        "A crossing every {shortest} to {longest}, at least {apart} apart",
                        shortest=SHORTEST,
                        longest=LONGEST,
                        apart=CROSSINGS_APART,
                    ),
                    (15, 41),
                    27,
                ),
                maps.one_removed((57.5, 34), 22),
                Note(_.lazy("{gap} or more from any defender", gap=stand_off), (12.5, 28), 21, A),
                along(16, RIVER.left - outposts, RIVER.left),
                along(16, RIVER.right, RIVER.right + from_river),
                along(16, LENGTH - from_edges, LENGTH),
                across(57.5, 0, from_edges),
            ),
        ),
        rulings=(_.lazy("The pack's text gives no edge for the defender's reserves: we use their short edge."),),
    )


MISSION = build()
