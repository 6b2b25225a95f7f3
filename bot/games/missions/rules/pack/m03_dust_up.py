"""Mission 3: Dust Up."""

from bot.games.missions.rules import maps, special, steps
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.layout import (
    LENGTH,
    MID_X,
    MID_Y,
    WIDTH,
    Area,
    Layout,
    Objectives,
    Zone,
    across,
    along,
    corner,
)
from bot.games.missions.rules.maps import A, D
from bot.games.missions.rules.mission import Mission, MissionType
from bot.games.missions.rules.procedure import (
    Arrival,
    FirstRoll,
    Instruction,
    Procedure,
    Reserves,
    Roles,
    Side,
    Stage,
    Who,
)
from bot.i18n import Domain

_ = Domain("missions")

GAP, FROM_EDGES, REACH = Inches(8), Inches(8), Inches(16)
ZONE = Area(right=MID_X - GAP, bottom=MID_Y)
OBJECTIVES = Area(FROM_EDGES, FROM_EDGES, ZONE.right, ZONE.bottom)
ENTRY = _.lazy(
    "Reserves come on within {reach} of the corner of the empty quarter at the enemy's end of the table.", reach=REACH
)


MISSION = Mission(
    number=3,
    key="dust-up",
    name=_.lazy("Dust Up"),
    kind=MissionType.FAIR_FIGHT,
    story=_.lazy("Two advances cross paths, and each side's reserves turn up on the other's flank."),
    attacker_orders=_.lazy(
        "Whoever waits, loses. Drive at their position and take an objective before they take one of yours."
    ),
    defender_orders=_.lazy("Blunt their rush, pick your moment, and swing round to take an objective behind them."),
    rules=(special.DELAYED_RESERVES, special.MEETING_ENGAGEMENT),
    procedure=Procedure(
        roles=Roles.DIE,
        setup=(
            steps.ROLL_FOR_ATTACKER,
            Instruction(
                Stage.ZONES,
                Who.ATTACKER,
                _.lazy(
                    "Mark the table's quarters. The attacker picks one, the defender takes the one diagonally "
                    "opposite, and the other two stay empty. Each deploys in their quarter, {gap} or more from the "
                    "centre line that joins the long edges.",
                    gap=GAP,
                ),
            ),
            Instruction(
                Stage.OBJECTIVES,
                Who.BOTH,
                _.lazy(
                    "Attacker first, each player puts one objective in their own zone, then one in the enemy's. All "
                    "four go at least {edges} from the table edges.",
                    edges=FROM_EDGES,
                ),
                first=Side.ATTACKER,
                rounds=2,
            ),
            steps.reserves(
                Who.BOTH,
                _.lazy("Attacker first, each player names at least half their platoons as Delayed Reserves."),
                first=Side.ATTACKER,
            ),
            steps.TAKE_TURNS,
            steps.INDEPENDENTS_ATTACKER_FIRST,
        ),
        start=steps.FAIR_START,
        first_turn=FirstRoll.FINISHED_FIRST,
        endings=steps.RAIDS,
        otherwise=None,
        reserves=tuple(Reserves(side, Arrival.DELAYED, entry=ENTRY) for side in Side),
        reminders=(steps.MEETING_ENGAGEMENT,),
    ),
    winner=steps.RAIDER_WINS,
    layout=Layout(
        _.lazy(
            "The attacker deploys in the top left quarter and the defender in the bottom right, {gap} from "
            "the centre line between them. Each zone holds two objectives, {edges} from the edges. The "
            "attacker's reserves arrive within {reach} of the top right corner, and the defender's of the "
            "bottom left.",
            gap=GAP,
            edges=FROM_EDGES,
            reach=REACH,
        ),
        (
            Zone(A, ZONE, (8.3, 4)),
            Zone(D, ZONE.turned(), (63.7, 44)),
            Objectives(OBJECTIVES, (A, D)),
            Objectives(OBJECTIVES.turned(), (A, D)),
            *maps.QUARTERS,
            *corner(A, "top", "right", REACH, None),
            *corner(D, "bottom", "left", REACH, None),
            along(16, 0, FROM_EDGES),
            along(16, ZONE.right, MID_X),
            across(22, 0, FROM_EDGES),
            along(32, MID_X, MID_X + GAP),
            along(32, LENGTH - FROM_EDGES, LENGTH),
            across(50, WIDTH - FROM_EDGES, WIDTH),
            along(4, LENGTH - REACH, LENGTH),
            along(44, 0, REACH),
            maps.no_mans_land((54, 15)),
            maps.no_mans_land((18, 33)),
        ),
    ),
    rulings=(_.lazy("The pack's steps do not say which centre line: we use the one that joins the long edges."),),
)
