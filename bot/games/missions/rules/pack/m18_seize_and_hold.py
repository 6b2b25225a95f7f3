"""Mission 18: Seize and Hold."""

from bot.games.missions.rules import maps, special, steps
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.layout import (
    LENGTH,
    MID_X,
    MID_Y,
    WIDTH,
    Area,
    EntryEdge,
    Layout,
    Objectives,
    Zone,
    across,
    along,
)
from bot.games.missions.rules.maps import A, D
from bot.games.missions.rules.mission import Mission, MissionType
from bot.games.missions.rules.procedure import (
    Airborne,
    Arrival,
    Instruction,
    Light,
    Procedure,
    Reserves,
    Roles,
    Scatter,
    Side,
    Stage,
    Task,
    Who,
)
from bot.i18n import Domain

_ = Domain("missions")

FROM_EDGES = Inches(16)
ENTRY = _.lazy("All reserves roll for where they come on (Airborne Scattered Reserves).")


def build(from_edges: Inches = FROM_EDGES) -> Mission:
    return Mission(
        number=18,
        key="seize-and-hold",
        name=_.lazy("Seize and Hold"),
        kind=MissionType.DEFENSIVE,
        story=_.lazy("Hours before the landings, paratroops and gliders come down in the dark behind the coast."),
        attacker_orders=_.lazy(
            "The troops from the beaches will need this ground. Take an objective, and keep it until they reach you."
        ),
        defender_orders=_.lazy(
            "The invasion has come to you, from above. Wake your men, keep both objectives, and drive the raiders off."
        ),
        rules=(
            special.AIRBORNE_ASSAULT,
            special.DAWN,
            special.NIGHT_TRAINING,
            special.SURPRISE,
            special.RESERVES,
            special.AIRBORNE_RESERVES,
            special.UNLOAD_GLIDERS,
            special.AIRBORNE_SCATTERED_RESERVES,
            special.PREPARED_POSITIONS,
        ),
        procedure=Procedure(
            roles=Roles.AIRBORNE,
            setup=(
                Instruction(
                    Stage.ROLES,
                    Who.BOTH,
                    _.lazy(
                        "The Allied airborne force attacks. If both are one, roll off: the higher die is the attacker."
                    ),
                    Task.ROLES,
                ),
                Instruction(
                    Stage.OBJECTIVES,
                    Who.DEFENDER,
                    _.lazy(
                        "The defender places one objective, at least {edges} from every table edge.", edges=from_edges
                    ),
                ),
                Instruction(
                    Stage.OBJECTIVES,
                    Who.ATTACKER,
                    _.lazy("The attacker adds two, also at least {edges} from every edge.", edges=from_edges),
                ),
                Instruction(
                    Stage.ATTACHMENTS,
                    Who.BOTH,
                    _.lazy(
                        "The attacker must attach the HQ's support weapons, every warrior and every independent team "
                        "to platoons. Both players note any other combat attachments (p. 260)."
                    ),
                    Task.ASIDE,
                ),
                steps.DEFENDER_RESERVES,
                Instruction(
                    Stage.PLATOONS, Who.DEFENDER, _.lazy("The defender's other platoons deploy anywhere on the table.")
                ),
                steps.reserves(
                    Who.ATTACKER,
                    _.lazy(
                        "Leaving aside any coup-de-main, the attacker holds at least half their platoons in Reserves. "
                        "The others stay off the table too, until the first move."
                    ),
                ),
                steps.ATTACKER_WITHDRAWS_OBJECTIVE,
                Instruction(
                    Stage.FORTIFICATIONS,
                    Who.DEFENDER,
                    _.lazy("The defender may place up to three markers of Rommel's Asparagus, anywhere."),
                ),
                Instruction(Stage.ZONES, Who.ATTACKER, _.lazy("The attacker picks a table edge as their own.")),
                Instruction(Stage.ZONES, Who.ATTACKER, _.lazy("The attacker rolls for the wind."), Task.WIND),
                Instruction(
                    Stage.ZONES, Who.ATTACKER, _.lazy("The attacker puts the Pathfinder marker on any edge or corner.")
                ),
            ),
            start=(
                steps.reminder(Who.BOTH, _.lazy("Neither side gets opening recce moves.")),
                steps.first_turn(
                    Who.ATTACKER, _.lazy("The attacker goes first, and already rolls for reserves in that turn.")
                ),
                steps.DEFENDER_DUG_IN,
                steps.reminder(
                    Who.ATTACKER, _.lazy("Any coup-de-main gliders land as the first Movement Step begins.")
                ),
                steps.reminder(
                    Who.ATTACKER,
                    _.lazy(
                        "In that step, the attacking platoons that are not in reserve come on as Airborne Scattered "
                        "Reserves."
                    ),
                ),
            ),
            first_turn=A,
            endings=(steps.OBJECTIVE_TAKEN_LATE, steps.OBJECTIVES_CLEARED),
            otherwise=D,
            reserves=tuple(Reserves(side, Arrival.NORMAL, entry=ENTRY, scatter=Scatter.AIRBORNE) for side in Side),
            armour_limit=True,
            reminders=(
                steps.reminder(
                    Who.BOTH,
                    _.lazy(
                        "Surprise: the defenders start pinned down or bailed out, and none aboard their transports."
                    ),
                ),
            ),
            light=Light.DAWN,
            airborne=Airborne(special.page(special.AIRBORNE, "12–17"), special.page(special.AIRBORNE, "18")),
        ),
        winner=steps.ATTACKER_MUST_HOLD,
        layout=Layout(
            _.lazy(
                "The defender deploys anywhere. Three objectives, of which one is removed, lie at least {edges} "
                "from every edge. The attacker may arrive by any edge or corner, most often at the Pathfinder "
                "marker.",
                edges=from_edges,
            ),
            (
                Zone(D, Area(), (MID_X, 42)),
                Objectives(Area(from_edges, from_edges, LENGTH - from_edges, WIDTH - from_edges), (D, A, A)),
                maps.one_removed((MID_X, 35), 60),
                EntryEdge(A, "top", label=_.lazy("Pathfinders: any edge or corner")),
                EntryEdge(A, "left", label=""),
                EntryEdge(A, "right", label=""),
                EntryEdge(A, "bottom", label=_.lazy("2–5: the attacker arrives at the Pathfinders")),
                along(MID_Y, 0, from_edges),
                along(MID_Y, LENGTH - from_edges, LENGTH),
                across(MID_X, 0, from_edges),
            ),
        ),
        end_ruling=_.lazy(
            "The defender must leave no attacking team within {near} of the objectives (the pack misprints “beyond”).",
            near=steps.CLEAR,
        ),
    )


MISSION = build()
