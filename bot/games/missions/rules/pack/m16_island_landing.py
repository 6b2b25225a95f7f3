"""Mission 16: Island Landing."""

from bot.games.missions.rules import beach, special, steps
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.maps import A
from bot.games.missions.rules.mission import Mission, MissionType
from bot.games.missions.rules.procedure import Instruction, Landing, Procedure, Roles, Scoring, Stage, Task, Who
from bot.i18n import Domain

_ = Domain("missions")

PAGES = special.page(special.GUNG_HO, "16–20")


def build(
    from_beach: Inches = beach.FROM_BEACH, from_back: Inches = beach.FROM_BACK, from_sides: Inches = beach.FROM_SIDES
) -> Mission:
    objectives, layout = beach.parts(from_beach, from_back, from_sides)
    return Mission(
        number=16,
        key="island-landing",
        name=_.lazy("Island Landing"),
        aliases=("Desembarco",),
        kind=MissionType.DEFENSIVE,
        story=_.lazy("Deep water and open beaches let the invaders of a Pacific island sail right up to the guns."),
        attacker_orders=beach.ATTACKER_ORDERS,
        defender_orders=beach.DEFENDER_ORDERS,
        rules=(
            special.AMPHIBIOUS_ASSAULT,
            special.DELAYED_RESERVES,
            special.INTERDICTION,
            special.OVERWHELMING_FORCE,
            special.NO_RETREAT_NO_SURRENDER,
            special.PREPARED_POSITIONS,
            special.TOTAL_AIR_SUPERIORITY,
        ),
        procedure=Procedure(
            roles=Roles.AGREED,
            setup=(
                Instruction(
                    Stage.ROLES,
                    Who.BOTH,
                    _.lazy("Agree who attacks before you seal the lists: the attacker's is 25% larger."),
                    Task.ROLES,
                ),
                objectives,
                Instruction(
                    Stage.FORTIFICATIONS,
                    Who.DEFENDER,
                    _.lazy("The defender's fortifications go inland. No bunker may block a road."),
                ),
                *beach.FORCES,
                Instruction(
                    Stage.PLATOONS,
                    Who.ATTACKER,
                    _.lazy("Amphibious tanks, and platoons in amphibious transports, join it in the sea zone."),
                ),
            ),
            start=(
                steps.DEFENDER_DUG_IN,
                steps.reminder(Who.BOTH, _.lazy("Every defending platoon starts pinned down or bailed out.")),
                Instruction(Stage.MOVES, Who.ATTACKER, _.lazy("The amphibious tanks come ashore.")),
                *beach.OPENING,
            ),
            first_turn=A,
            endings=beach.ENDINGS,
            otherwise=None,
            reserves=beach.RESERVES,
            landing=Landing(PAGES, PAGES),
            scoring=Scoring.BEACH_BORROWED,
        ),
        winner=beach.WINNER,
        layout=layout,
        rulings=(_.lazy("The pack does not say who lands: the players name the attacker."), beach.TABLE_RULING),
        end_ruling=_.lazy("This mission's score table (Gung-Ho, p. 20) is not in the pack: we use Hit the Beach's."),
    )


MISSION = build()
