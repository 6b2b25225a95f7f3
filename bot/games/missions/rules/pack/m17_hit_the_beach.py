"""Mission 17: Hit the Beach."""

from bot.games.missions.rules import beach, special, steps
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.maps import A
from bot.games.missions.rules.mission import Mission, MissionType
from bot.games.missions.rules.procedure import Instruction, Landing, Procedure, Roles, Scoring, Stage, Who
from bot.i18n import Domain

_ = Domain("missions")


def build(
    from_beach: Inches = beach.FROM_BEACH, from_back: Inches = beach.FROM_BACK, from_sides: Inches = beach.FROM_SIDES
) -> Mission:
    objectives, layout = beach.parts(from_beach, from_back, from_sides)
    return Mission(
        number=17,
        key="hit-the-beach",
        name=_.lazy("Hit the Beach"),
        kind=MissionType.DEFENSIVE,
        story=_.lazy("D-Day: the ramps drop in front of the Atlantic Wall."),
        attacker_orders=beach.ATTACKER_ORDERS,
        defender_orders=beach.DEFENDER_ORDERS,
        rules=(
            special.AMPHIBIOUS_ASSAULT,
            special.DELAYED_RESERVES,
            special.INTERDICTION,
            special.OVERWHELMING_FORCE,
            special.NO_RETREAT_NO_SURRENDER,
            special.PRELIMINARY_BOMBARDMENT,
            special.PREPARED_POSITIONS,
            special.TOTAL_AIR_SUPERIORITY,
        ),
        procedure=Procedure(
            roles=Roles.ALLIED,
            setup=(
                objectives,
                Instruction(
                    Stage.FORTIFICATIONS,
                    Who.DEFENDER,
                    _.lazy("The defender's fortifications go inland. No bunker may block a road or a beach exit."),
                ),
                *beach.FORCES,
                Instruction(
                    Stage.PLATOONS,
                    Who.ATTACKER,
                    _.lazy("DD tanks that will swim in, and artillery aboard DUKWs, join it in the sea zone."),
                ),
            ),
            start=(
                steps.DEFENDER_DUG_IN,
                steps.BOMBARDMENT,
                Instruction(Stage.MOVES, Who.ATTACKER, _.lazy("The DD tanks come ashore.")),
                *beach.OPENING,
            ),
            first_turn=A,
            endings=beach.ENDINGS,
            otherwise=None,
            reserves=beach.RESERVES,
            landing=Landing(special.page(special.AMPHIBIOUS, "21"), special.page(special.AMPHIBIOUS, "22")),
            scoring=Scoring.BEACH,
        ),
        winner=beach.WINNER,
        layout=layout,
        rulings=(beach.TABLE_RULING,),
        end_ruling=_.lazy("The pack calls the 3–4 score an Allied victory: it is a minor one for the Axis."),
    )


MISSION = build()
