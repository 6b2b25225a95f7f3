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
    Instruction,
    Light,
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
FLANK = Area(MARGIN, MID_Y - GAP, MID_X - MARGIN, MID_Y + GAP)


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
            ),
            Instruction(
                Stage.FORTIFICATIONS,
                Who.BOTH,
                _.lazy(
                    "Defender first, place your obstacles in the enemy's half, {wire} or more from the centre line "
                    "(Over the Wire).",
                    wire=WIRE,
                ),
            ),
            steps.reserves(Who.BOTH, _.lazy("Every platoon that is not fortified goes into Delayed Reserves.")),
            Instruction(Stage.PLATOONS, Who.BOTH, _.lazy("Defender first, the fortified platoons deploy.")),
            Instruction(
                Stage.PLATOONS,
                Who.BOTH,
                _.lazy("Attacker first, each player lifts one platoon off the table to be their patrol."),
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
            Instruction(
                Stage.OBJECTIVES,
                Who.WINNER,
                _.lazy(
                    "The winner picks a flank and puts their objective there, in no man's land, at least {margin} from "
                    "the dividing line and from the short edge.",
                    margin=MARGIN,
                ),
            ),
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
            ),
            Instruction(
                Stage.PLATOONS, Who.LOSER, _.lazy("The loser's patrol goes on the other flank, at the same distances.")
            ),
            Instruction(
                Stage.INDEPENDENTS,
                Who.BOTH,
                _.lazy(
                    "Defender first, place independent teams and any warriors outside platoons in the trenches of "
                    "your own zone."
                ),
            ),
        ),
        start=(
            steps.reminder(Who.BOTH, _.lazy("Darkness lasts for the whole battle.")),
            steps.first_turn(Who.BOTH, _.lazy("Roll off for the first turn, with +1 for the defender.")),
        ),
        first_turn=FirstRoll.DEFENDER,
        endings=(
            Ending(A, A, _.lazy("The attacker starts a turn holding the objective that the defender placed.")),
            Ending(D, D, _.lazy("The defender starts a turn holding the objective that the attacker placed.")),
        ),
        otherwise=None,
        reserves=tuple(Reserves(side, Arrival.DELAYED, Share.UNFORTIFIED, steps.BY_OWN_LONG_EDGE) for side in Side),
        light=Light.DARKNESS,
    ),
    winner=_.lazy("Whoever took the enemy's objective wins. If nobody did, score it as a Fair Fight."),
    layout=Layout(
        _.lazy(
            "The trenches run along opposite long edges, {gap} from the centre line, with reserves behind "
            "them. Between them each flank has one player's objective, {margin} from the dividing line and "
            "the short edge, and their patrol, {patrol} from the centre line.",
            gap=GAP,
            margin=MARGIN,
            patrol=PATROL,
        ),
        (
            Zone(A, Area(bottom=MID_Y - GAP), (18, 6)),
            Zone(D, Area(top=MID_Y + GAP), (54, 42)),
            Objectives(FLANK, (A,), (18, 30)),
            Objectives(FLANK.turned(), (D,), (54, 18)),
            *maps.QUARTERS,
            EntryEdge(A, "top"),
            EntryEdge(D, "bottom"),
            Line((0, MID_Y - PATROL), (FLANK.right, MID_Y - PATROL), A),
            Line((LENGTH - FLANK.right, MID_Y + PATROL), (LENGTH, MID_Y + PATROL), D),
            Note(_.lazy("Patrol"), (18, MID_Y - PATROL - 2.5), side=A),
            Note(_.lazy("Patrol"), (54, MID_Y + PATROL + 2.5), side=D),
            across(2, MID_Y - PATROL, MID_Y, (7.5, 21)),
            across(LENGTH - 2, MID_Y, MID_Y + PATROL, (LENGTH - 7.5, 27)),
            along(30, 0, MARGIN),
            along(30, FLANK.right, MID_X),
            across(32, MID_Y - GAP, MID_Y, (38, 18)),
        ),
    ),
    rulings=(
        _.lazy(
            "The pack is unclear on where the objectives go. We put each in no man's land, on its player's "
            "flank, with the patrol in that player's half. The map shows one way that the flanks can fall."
        ),
    ),
)
