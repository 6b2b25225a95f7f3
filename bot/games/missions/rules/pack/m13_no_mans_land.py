"""Mission 13: No Man's Land."""

from bot.games.missions.rules import maps, special, steps
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.layout import (
    LENGTH,
    MID_X,
    MID_Y,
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
FLANK = Area(MARGIN, MID_Y, MID_X - MARGIN)
PLACE_OBJECTIVE = Instruction(
    Stage.OBJECTIVES,
    Who.WINNER,
    _.lazy(
        "The winner picks a flank and puts their objective there, in the enemy's half, at least {margin} from the "
        "dividing line and from the short edge.",
        margin=MARGIN,
    ),
    on_map=OnMap.FLANK,
)
OBSTACLES = _.lazy("Obstacles: from this line on")
GROUND = (
    Zone(A, Area(bottom=MID_Y - GAP), (18, 6)),
    Zone(D, Area(top=MID_Y + GAP), (54, 42)),
    *maps.QUARTERS,
    EntryEdge(A, "top"),
    EntryEdge(D, "bottom"),
    Line((0, MID_Y - PATROL), (FLANK.right, MID_Y - PATROL), A),
    Line((LENGTH - FLANK.right, MID_Y + PATROL), (LENGTH, MID_Y + PATROL), D),
    Line((0, MID_Y + WIRE), (LENGTH, MID_Y + WIRE), A, barbed=True),
    Line((0, MID_Y - WIRE), (LENGTH, MID_Y - WIRE), D, barbed=True),
    Note(_.lazy("Patrol"), (21, MID_Y - PATROL + 2.5), side=A),
    Note(_.lazy("Patrol"), (51, MID_Y + PATROL - 2.5), side=D),
    Note(OBSTACLES, (54, MID_Y + WIRE + 2.2), 36, A),
    Note(OBSTACLES, (18, MID_Y - WIRE - 2.2), 36, D),
    across(2, MID_Y - PATROL, MID_Y, (7.5, 21)),
    across(LENGTH - 2, MID_Y, MID_Y + PATROL, (LENGTH - 7.5, 27)),
    along(42, 0, MARGIN),
    along(42, FLANK.right, MID_X),
    across(38, MID_Y - GAP, MID_Y, (38, 20)),
    across(33, MID_Y, MID_Y + WIRE),
)
"""The map without its objectives."""


MISSION = Mission(
    number=13,
    key="no-mans-land",
    name=_.lazy("No Man's Land"),
    kind=MissionType.TRENCH,
    story=_.lazy("A quiet night between two trench lines, until two patrols find each other in the dark."),
    attacker_orders=_.lazy("Your patrol has run into theirs. Send it help, and take the objective that they placed."),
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
            steps.facing_zones(GAP),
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
                Stage.PLATOONS, Who.BOTH, _.lazy("Defender first, the fortified platoons deploy."), first=Side.DEFENDER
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
                    "Split the table into a left and a right flank, with a line from one long edge to the other. Roll "
                    "off."
                ),
                Task.ROLL_OFF,
            ),
            PLACE_OBJECTIVE,
            Instruction(Stage.OBJECTIVES, Who.LOSER, _.lazy("The loser does the same on the other flank.")),
            Instruction(
                Stage.PLATOONS,
                Who.WINNER,
                _.lazy(
                    "The winner's patrol goes in their own half, on the same flank as their objective, {patrol} from "
                    "the centre line and at least {margin} from the dividing line.",
                    patrol=PATROL,
                    margin=MARGIN,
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
            "The trenches run along opposite long edges, {gap} from the centre line, with reserves behind "
            "them. Obstacles go in the enemy's half, {wire} or more from the centre line. On one flank each, a player "
            "has an objective in the enemy's half, {margin} from the dividing line and the short edge, and a patrol "
            "in their own, {patrol} from the centre line.",
            gap=GAP,
            wire=WIRE,
            margin=MARGIN,
            patrol=PATROL,
        ),
        (*GROUND, Objectives(FLANK, (A,), (18, 40)), Objectives(FLANK.turned(), (D,), (54, 8))),
    ),
    rulings=(
        _.lazy(
            "We read the pack's “opposite side” as the enemy's half, and put each patrol in its player's half. The "
            "map shows one way that the flanks can fall."
        ),
    ),
)
