"""Mission 13: No Man's Land."""

from bot.games.missions.rules import maps, special, steps
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.layout import (
    LENGTH,
    MID_X,
    MID_Y,
    Area,
    EntryEdge,
    Feature,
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
    Arrival,
    Ending,
    FirstRoll,
    Goal,
    Instruction,
    Light,
    OnMap,
    Procedure,
    Reserves,
    Roles,
    Share,
    Side,
    Stage,
    Task,
    Who,
)
from bot.i18n import Domain

_ = Domain("missions")

GAP, WIRE, MARGIN, PATROL = Inches(12), Inches(8), Inches(8), Inches(6)
OBSTACLES = _.lazy("Obstacles: from this line on")
"""The map without its objectives."""


def _parts(gap: Inches, margin: Inches, patrol: Inches) -> tuple[Area, Instruction, tuple[Feature, ...]]:
    flank = Area(margin, MID_Y, MID_X - margin)
    place_objective = Instruction(
        Stage.OBJECTIVES,
        Who.WINNER,
        _.lazy(
            "The winner picks a flank and puts their objective there, in the enemy's half, at least {margin} from the "
            "dividing line and from the short edge.",
            margin=margin,
        ),
        on_map=OnMap.FLANK,
    )
    ground = (
        Zone(A, Area(bottom=MID_Y - gap), (18, 6)),
        Zone(D, Area(top=MID_Y + gap), (54, 42)),
        *maps.QUARTERS,
        EntryEdge(A, "top"),
        EntryEdge(D, "bottom"),
        Line((0, MID_Y - patrol), (flank.right, MID_Y - patrol), A),
        Line((LENGTH - flank.right, MID_Y + patrol), (LENGTH, MID_Y + patrol), D),
        Line((0, MID_Y + WIRE), (LENGTH, MID_Y + WIRE), A, barbed=True),
        Line((0, MID_Y - WIRE), (LENGTH, MID_Y - WIRE), D, barbed=True),
        Note(_.lazy("Patrol"), (21, MID_Y - patrol + 2.5), side=A),
        Note(_.lazy("Patrol"), (51, MID_Y + patrol - 2.5), side=D),
        Note(OBSTACLES, (54, MID_Y + WIRE + 2.2), 36, A),
        Note(OBSTACLES, (18, MID_Y - WIRE - 2.2), 36, D),
        across(2, MID_Y - patrol, MID_Y, (7.5, 21)),
        across(LENGTH - 2, MID_Y, MID_Y + patrol, (LENGTH - 7.5, 27)),
        along(42, 0, margin),
        along(42, flank.right, MID_X),
        across(38, MID_Y - gap, MID_Y, (38, 20)),
        across(33, MID_Y, MID_Y + WIRE),
    )
    return flank, place_objective, ground


FLANK, PLACE_OBJECTIVE, GROUND = _parts(GAP, MARGIN, PATROL)


def build(gap: Inches = GAP, margin: Inches = MARGIN, patrol: Inches = PATROL) -> Mission:
    flank, place_objective, ground = _parts(gap, margin, patrol)
    return Mission(
        number=13,
        key="no-mans-land",
        name=_.lazy("No Man's Land"),
        kind=MissionType.TRENCH,
        story=_.lazy("A quiet night between two trench lines, until two patrols find each other in the dark."),
        attacker_orders=_.lazy(
            "Your patrol has run into theirs. Send it help, and take the objective that they placed."
        ),
        defender_orders=_.lazy(
            "The ground between the trenches must be yours. Chase them off it, and take the objective that they placed."
        ),
        rules=(special.DARKNESS, special.DELAYED_RESERVES, special.NO_MANS_LAND, special.OVER_THE_WIRE),
        procedure=Procedure(
            roles=Roles.DIE,
            setup=(
                Instruction(
                    Stage.ROLES,
                    Who.BOTH,
                    _.lazy("Both companies must be fortified. Roll off: the higher die is the attacker."),
                    Task.ROLES,
                ),
                steps.facing_zones(gap),
                Instruction(
                    Stage.FORTIFICATIONS,
                    Who.BOTH,
                    _.lazy("Defender first, place all your fortifications except obstacles."),
                    first=Side.DEFENDER,
                ),
                Instruction(
                    Stage.FORTIFICATIONS,
                    Who.BOTH,
                    _.lazy(
                        "Defender first, place your obstacles in the enemy's half, {wire} or more from the centre line "
                        "(Over the Wire).",
                        wire=WIRE,
                    ),
                    first=Side.DEFENDER,
                ),
                steps.reserves(Who.BOTH, _.lazy("Every platoon that is not fortified goes into Delayed Reserves.")),
                Instruction(
                    Stage.PLATOONS,
                    Who.BOTH,
                    _.lazy("Defender first, the fortified platoons deploy."),
                    first=Side.DEFENDER,
                ),
                Instruction(
                    Stage.PLATOONS,
                    Who.BOTH,
                    _.lazy(
                        "Attacker first, each player lifts the infantry of one fortified platoon, at least five teams, "
                        "off the table to be their patrol."
                    ),
                    on_map=OnMap.LIFT_PATROL,
                    first=Side.ATTACKER,
                ),
                Instruction(
                    Stage.OBJECTIVES,
                    Who.BOTH,
                    _.lazy(
                        "Split the table into a left and a right flank, with a line from one long edge to the other. "
                        "Roll off."
                    ),
                    Task.ROLL_OFF,
                ),
                place_objective,
                Instruction(Stage.OBJECTIVES, Who.LOSER, _.lazy("The loser does the same on the other flank.")),
                Instruction(
                    Stage.PLATOONS,
                    Who.WINNER,
                    _.lazy(
                        "The winner's patrol goes in their own half, on the same flank as their objective, {patrol} "
                        "from the centre line and at least {margin} from the dividing line.",
                        patrol=patrol,
                        margin=margin,
                    ),
                    on_map=OnMap.PATROL,
                ),
                Instruction(
                    Stage.PLATOONS,
                    Who.LOSER,
                    _.lazy("The loser's patrol goes on the other flank, at the same distances."),
                    on_map=OnMap.PATROL,
                ),
                Instruction(
                    Stage.INDEPENDENTS,
                    Who.BOTH,
                    _.lazy(
                        "Defender first, place independent teams and any warriors outside platoons in the trenches of "
                        "your own zone."
                    ),
                    first=Side.DEFENDER,
                ),
            ),
            start=(
                steps.reminder(Who.BOTH, _.lazy("Darkness lasts for the whole battle.")),
                steps.first_turn(Who.BOTH, _.lazy("Roll off for the first turn, with +1 for the defender.")),
            ),
            first_turn=FirstRoll.DEFENDER,
            endings=(
                Ending(
                    A,
                    A,
                    _.lazy("The attacker starts a turn holding the objective that the defender placed."),
                    goal=Goal.ENEMYS_OBJECTIVE,
                ),
                Ending(
                    D,
                    D,
                    _.lazy("The defender starts a turn holding the objective that the attacker placed."),
                    goal=Goal.ENEMYS_OBJECTIVE,
                ),
            ),
            otherwise=None,
            reserves=tuple(Reserves(side, Arrival.DELAYED, Share.UNFORTIFIED, steps.BY_OWN_LONG_EDGE) for side in Side),
            light=Light.DARKNESS,
        ),
        winner=_.lazy("Whoever took the enemy's objective wins. If nobody did, score it as a Fair Fight."),
        layout=Layout(
            _.lazy(
                "The trenches run along opposite long edges, {gap} from the centre line, with reserves behind them. "
                "Obstacles go in the enemy's half, {wire} or more from the centre line. On one flank each, a player "
                "has an objective in the enemy's half, {margin} from the dividing line and the short edge, and a "
                "patrol in their own, {patrol} from the centre line.",
                gap=gap,
                wire=WIRE,
                margin=margin,
                patrol=patrol,
            ),
            (*ground, Objectives(flank, (A,), (18, 40)), Objectives(flank.turned(), (D,), (54, 8))),
        ),
        rulings=(
            _.lazy(
                "We read the pack's “opposite side” as the enemy's half, and put each patrol in its player's half. The "
                "map shows one way that the flanks can fall."
            ),
        ),
    )


MISSION = build()
