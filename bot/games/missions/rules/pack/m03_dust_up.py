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
from bot.i18n import Domain, Text

_ = Domain("missions")

GAP, FROM_EDGES, REACH = Inches(8), Inches(8), Inches(16)


def _parts(gap: Inches, from_edges: Inches, reach: Inches) -> tuple[Area, Area, Text]:
    zone = Area(right=MID_X - gap, bottom=MID_Y)
    objectives = Area(from_edges, from_edges, zone.right, zone.bottom)
    entry = _.lazy(
        "Reserves come on within {reach} of the corner of the empty quarter at the enemy's end of the table.",
        reach=reach,
    )
    return zone, objectives, entry


ZONE, OBJECTIVES, ENTRY = _parts(GAP, FROM_EDGES, REACH)


def build(gap: Inches = GAP, from_edges: Inches = FROM_EDGES, reach: Inches = REACH) -> Mission:
    zone, objectives, entry = _parts(gap, from_edges, reach)
    return Mission(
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
                        gap=gap,
                    ),
                ),
                Instruction(
                    Stage.OBJECTIVES,
                    Who.BOTH,
                    _.lazy(
                        "Attacker first, each player puts one objective in their own zone, then one in the enemy's. "
                        "All four go at least {edges} from the table edges.",
                        edges=from_edges,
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
            reserves=tuple(Reserves(side, Arrival.DELAYED, entry=entry) for side in Side),
            reminders=(steps.MEETING_ENGAGEMENT,),
        ),
        winner=steps.RAIDER_WINS,
        layout=Layout(
            _.lazy(
                "The attacker deploys in the top left quarter and the defender in the bottom right, {gap} from "
                "the centre line between them. Each zone holds two objectives, {edges} from the edges. The "
                "attacker's reserves arrive within {reach} of the top right corner, and the defender's of the "
                "bottom left.",
                gap=gap,
                edges=from_edges,
                reach=reach,
            ),
            (
                Zone(A, zone, (8.3, 4)),
                Zone(D, zone.turned(), (63.7, 44)),
                Objectives(objectives, (A, D)),
                Objectives(objectives.turned(), (A, D)),
                *maps.QUARTERS,
                *corner(A, "top", "right", reach, None),
                *corner(D, "bottom", "left", reach, None),
                along(16, 0, from_edges),
                along(16, zone.right, MID_X),
                across(22, 0, from_edges),
                along(32, MID_X, MID_X + gap),
                along(32, LENGTH - from_edges, LENGTH),
                across(50, WIDTH - from_edges, WIDTH),
                along(4, LENGTH - reach, LENGTH),
                along(44, 0, reach),
                maps.no_mans_land((54, 15)),
                maps.no_mans_land((18, 33)),
            ),
        ),
        rulings=(_.lazy("The pack's steps do not say which centre line: we use the one that joins the long edges."),),
    )


MISSION = build()
