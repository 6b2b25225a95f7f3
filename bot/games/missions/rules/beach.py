"""What the two beach landings share: the table, most of the set-up, and the end."""

from bot.games.missions.rules import steps
from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.layout import (
    LENGTH,
    WIDTH,
    Area,
    EntryEdge,
    Layout,
    Note,
    Objectives,
    Terrain,
    Zone,
    across,
    along,
)
from bot.games.missions.rules.maps import A, D
from bot.games.missions.rules.procedure import Arrival, Ending, Goal, Instruction, Reserves, Stage, Who
from bot.i18n import Domain

_ = Domain("missions")

SEA, SURF, SAND = Inches(4), Inches(8), Inches(4)
SHORE = SEA + SURF + SAND
FROM_BEACH, FROM_BACK, FROM_SIDES = Inches(12), Inches(20), Inches(8)
LAST_TURN = 12

ATTACKER_ORDERS = _.lazy("You are the first wave. Get off the sand, whatever it costs, and take both objectives fast.")
DEFENDER_ORDERS = _.lazy("Stop them at the water's edge. While you hold both objectives, they have no beachhead.")

FORCES = (
    steps.DEFENDER_DELAYS,
    Instruction(
        Stage.PLATOONS, Who.DEFENDER, _.lazy("The defender's other platoons and independent teams deploy inland.")
    ),
    steps.reserves(Who.ATTACKER, _.lazy("The attacker keeps at least half their platoons in the floating reserve.")),
    Instruction(Stage.PLATOONS, Who.ATTACKER, _.lazy("The first wave boards its landing craft in the sea zone.")),
)
OPENING = (
    steps.reminder(Who.BOTH, _.lazy("The defender gets no opening recce moves.")),
    steps.reminder(Who.BOTH, _.lazy("Plan for Interdiction: the defender's reserves need a 6.")),
    steps.first_turn(Who.ATTACKER, _.lazy("The attacker goes first, and may not choose a Night Attack.")),
)
RESERVES = (
    Reserves(A, Arrival.FLOATING, entry=_.lazy("Later waves come in with the landing craft, from the sea zone.")),
    Reserves(
        D, Arrival.DELAYED, entry=_.lazy("The defender's reserves come on along the back edge."), interdicted=True
    ),
)
ENDINGS = (
    Ending(A, A, _.lazy("The attacker starts a turn holding both objectives."), goal=Goal.EVERY_OBJECTIVE),
    Ending(
        A,
        None,
        _.lazy("The attacker finishes the Starting Step of turn {turn}.", turn=LAST_TURN),
        LAST_TURN,
        final=True,
    ),
)
WINNER = _.lazy(
    "Losses count for nothing here. The attacker wins if they hold the objective that the defender placed; "
    "if not, the defender does."
)
TABLE_RULING = _.lazy(
    "The pack's text does not lay out the shore. We put the sea along a short edge, the only way that the objectives "
    "fit, with {sea} of sea, {surf} of surf and {sand} of beach, and bring reserves on at the back.",
    sea=SEA,
    surf=SURF,
    sand=SAND,
)


def parts(from_beach: Inches, from_back: Inches, from_sides: Inches) -> tuple[Instruction, Layout]:
    """The step that places the objectives, and the map."""
    objectives = Instruction(
        Stage.OBJECTIVES,
        Who.BOTH,
        _.lazy(
            "Defender first, each player places one objective, more than {beach} from the beach, "
            "{back} from the back edge and {sides} from the side edges.",
            beach=from_beach,
            back=from_back,
            sides=from_sides,
        ),
        first=D,
    )
    layout = Layout(
        _.lazy(
            "From the left short edge: {sea} of sea, where the attacker starts, {surf} of surf and {sand} of beach. "
            "The defender deploys inland, with reserves from the right edge. Two objectives lie more than {beach} from "
            "the beach, {back} from the right edge and {sides} from the long edges.",
            sea=SEA,
            surf=SURF,
            sand=SAND,
            beach=from_beach,
            back=from_back,
            sides=from_sides,
        ),
        (
            Terrain("sea", Area(right=SEA)),
            Terrain("surf", Area(SEA, right=SEA + SURF)),
            Terrain("beach", Area(SEA + SURF, right=SHORE)),
            Zone(A, Area(right=SEA), (SEA / 2, 34), upright=True),
            Zone(D, Area(left=SHORE), (40, WIDTH - from_sides / 2)),
            Objectives(Area(SHORE + from_beach, from_sides, LENGTH - from_back, WIDTH - from_sides), (D, A)),
            EntryEdge(D, "right"),
            Note(_.lazy("Sea {depth}", depth=SEA), (SEA / 2, 11), upright=True),
            Note(_.lazy("Surf {depth}", depth=SURF), (SEA + SURF / 2, 11), upright=True),
            Note(_.lazy("Beach {depth}", depth=SAND), (SHORE - SAND / 2, 11), upright=True),
            Note(_.lazy("Inland"), (62, 34), 18),
            along(24, SHORE, SHORE + from_beach),
            along(24, LENGTH - from_back, LENGTH),
            across(40, 0, from_sides),
        ),
    )
    return objectives, layout


OBJECTIVES, LAYOUT = parts(FROM_BEACH, FROM_BACK, FROM_SIDES)
