"""Mission 2: Encounter."""

from bot.games.missions.rules import maps, special, steps
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.layout import Layout
from bot.games.missions.rules.maps import A, D
from bot.games.missions.rules.mission import Mission, MissionType
from bot.games.missions.rules.procedure import (
    Arrival,
    FirstRoll,
    Instruction,
    Procedure,
    Reserves,
    Roles,
    Scatter,
    Side,
    Stage,
    Who,
)
from bot.i18n import Domain

_ = Domain("missions")

GAP, FROM_CENTRE, FROM_ENDS = Inches(12), Inches(16), Inches(8)


def build(gap: Inches = GAP, from_centre: Inches = FROM_CENTRE, from_ends: Inches = FROM_ENDS) -> Mission:
    return Mission(
        number=2,
        key="encounter",
        name=_.lazy("Encounter"),
        kind=MissionType.FAIR_FIGHT,
        story=_.lazy("Two patrols collide on an open flank. Both radio for help, and a scuffle grows into a battle."),
        attacker_orders=_.lazy(
            "Their help is on its way, and so is yours. Strike while they are few, and take an objective first."
        ),
        defender_orders=_.lazy(
            "You are all that plugs this gap. Keep them busy until help comes, then take an objective first."
        ),
        rules=(special.DELAYED_RESERVES, special.MEETING_ENGAGEMENT, special.SCATTERED_RESERVES),
        procedure=Procedure(
            roles=Roles.DIE,
            setup=(
                steps.ROLL_FOR_ATTACKER,
                steps.facing_zones(gap),
                Instruction(
                    Stage.OBJECTIVES,
                    Who.BOTH,
                    _.lazy(
                        "Attacker first, each player puts one objective in their own half, then one in the enemy's. "
                        "All four go at least {centre} from the centre line and {ends} from the short edges.",
                        centre=from_centre,
                        ends=from_ends,
                    ),
                    first=Side.ATTACKER,
                    rounds=2,
                ),
                steps.reserves(
                    Who.BOTH,
                    _.lazy(
                        "Attacker first, each player names at least half their platoons as Delayed and Scattered "
                        "Reserves."
                    ),
                    first=Side.ATTACKER,
                ),
                steps.TAKE_TURNS,
                steps.INDEPENDENTS_ATTACKER_FIRST,
            ),
            start=steps.FAIR_START,
            first_turn=FirstRoll.FINISHED_FIRST,
            endings=steps.RAIDS,
            otherwise=None,
            reserves=tuple(
                Reserves(side, Arrival.DELAYED, entry=steps.BY_SCATTERING, scatter=Scatter.SCATTERED) for side in Side
            ),
            reminders=(steps.MEETING_ENGAGEMENT,),
        ),
        winner=steps.RAIDER_WINS,
        layout=Layout(
            _.lazy(
                "The sides deploy along opposite long edges, {gap} from the centre line. Each zone holds one "
                "objective from each player, {centre} from the centre line and {ends} from the short edges. "
                "Reserves arrive by their own long edge or its corners.",
                gap=gap,
                centre=from_centre,
                ends=from_ends,
            ),
            (*maps.facing(gap, from_centre, from_ends, (A, D)), *maps.scattered(A), *maps.scattered(D)),
        ),
        rulings=(steps.SCATTER_RULING,),
    )


MISSION = build()
