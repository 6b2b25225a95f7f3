"""Mission 1: Free-for-All."""

from bot.games.missions.rules import maps, special, steps
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.layout import MID_X, MID_Y, Layout, Note
from bot.games.missions.rules.maps import D
from bot.games.missions.rules.mission import Mission, MissionType
from bot.games.missions.rules.procedure import FirstRoll, Instruction, Procedure, Roles, Side, Stage, Who
from bot.i18n import Domain

_ = Domain("missions")

GAP, FROM_CENTRE, FROM_ENDS, APART = Inches(12), Inches(16), Inches(8), Inches(48)


def build(
    gap: Inches = GAP, from_centre: Inches = FROM_CENTRE, from_ends: Inches = FROM_ENDS, furthest: Inches = APART
) -> Mission:
    return Mission(
        number=1,
        key="free-for-all",
        name=_.lazy("Free-for-All"),
        kind=MissionType.FAIR_FIGHT,
        story=_.lazy("Two columns on the move run straight into each other, and nobody has a plan."),
        attacker_orders=_.lazy(
            "You are through their front. Give them no time to dig in: take an objective before they do."
        ),
        defender_orders=_.lazy(
            "They are loose behind your front. Guard your ground, and beat them to an objective on theirs."
        ),
        rules=(special.MEETING_ENGAGEMENT,),
        procedure=Procedure(
            roles=Roles.DIE,
            setup=(
                steps.ROLL_FOR_ATTACKER,
                steps.facing_zones(gap),
                Instruction(
                    Stage.OBJECTIVES,
                    Who.BOTH,
                    _.lazy(
                        "Attacker first, each player puts two objectives in the enemy's zone, at least {centre} from "
                        "the centre line and {ends} from the short edges, and no more than {apart} apart.",
                        centre=from_centre,
                        ends=from_ends,
                        apart=furthest,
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
            reminders=(steps.MEETING_ENGAGEMENT,),
        ),
        winner=steps.RAIDER_WINS,
        layout=Layout(
            _.lazy(
                "The sides deploy along opposite long edges, {gap} from the centre line. Each zone holds two "
                "objectives placed by the enemy, {centre} from the centre line, {ends} from the short edges and at "
                "most {apart} apart.",
                apart=furthest,
                gap=gap,
                centre=from_centre,
                ends=from_ends,
            ),
            (
                *maps.facing(gap, from_centre, from_ends, (D, D), furthest),
                Note(
                    _.lazy("Each pair of objectives: at most {apart} apart", apart=furthest),
                    (MID_X - 10, MID_Y + 6),
                    32,
                ),
            ),
        ),
    )


MISSION = build()
