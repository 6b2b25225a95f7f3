"""The steps, endings and sentences that several missions share."""

from bot.games.missions.rules.distance import Inches
from bot.games.missions.rules.procedure import Ending, Goal, Instruction, OnMap, Side, Stage, Task, Who
from bot.i18n import Domain, Text

_ = Domain("missions")

ROLL_FOR_ATTACKER = Instruction(Stage.ROLES, Who.BOTH, _.lazy("Roll off: the higher die is the attacker."), Task.ROLES)


def facing_zones(gap: Inches) -> Instruction:
    text = _.lazy(
        "The attacker picks a long edge and the defender takes the other. "
        "Each deploys in their own half, {gap} or more from the centre line.",
        gap=gap,
    )
    return Instruction(Stage.ZONES, Who.ATTACKER, text)


def end_to_end_zones(gap: Inches) -> Instruction:
    text = _.lazy(
        "The defender picks a short edge and holds that whole half. "
        "The attacker gets the other half, {gap} or more from the centre line.",
        gap=gap,
    )
    return Instruction(Stage.ZONES, Who.DEFENDER, text)


def one_objective_each(centre: Inches, edges: Inches) -> Instruction:
    text = _.lazy(
        "Defender first, each player puts one objective in the defender's half, "
        "at least {centre} from the centre line and {edges} from every table edge.",
        centre=centre,
        edges=edges,
    )
    return Instruction(Stage.OBJECTIVES, Who.BOTH, text, first=Side.DEFENDER)


def attackers_quarter(margin: Inches) -> Instruction:
    text = _.lazy(
        "The attacker picks one of the other two quarters, and deploys {margin} or more from both centre lines.",
        margin=margin,
    )
    return Instruction(Stage.ZONES, Who.ATTACKER, text, on_map=OnMap.QUARTER)


def reserves(by: Who, text: Text, first: Side | None = None) -> Instruction:
    return Instruction(Stage.RESERVES, by, text, Task.RESERVES, first=first)


def ambush(text: Text) -> Instruction:
    return Instruction(Stage.RESERVES, Who.DEFENDER, text, Task.AMBUSH)


def reminder(by: Who, text: Text) -> Instruction:
    return Instruction(Stage.START, by, text, Task.REMIND)


def first_turn(by: Who, text: Text) -> Instruction:
    return Instruction(Stage.START, by, text, Task.FIRST_TURN)


DEFENDER_RESERVES = reserves(Who.DEFENDER, _.lazy("The defender holds at least half their platoons in Reserves."))
DEFENDER_DELAYS = reserves(Who.DEFENDER, _.lazy("The defender holds at least half their platoons in Delayed Reserves."))
ATTACKER_RESERVES = reserves(Who.ATTACKER, _.lazy("The attacker holds at least half their platoons in Reserves."))
MOBILE_RESERVES = reserves(
    Who.DEFENDER,
    _.lazy(
        "The defender chooses which platoons start on the table, with at most one that has vehicles "
        "(Mobile Reserves). The others are Reserves."
    ),
)
MAY_AMBUSH = ambush(_.lazy("One defending platoon that is not in reserve may wait in Ambush."))
MAY_AMBUSH_AT_ONCE = ambush(_.lazy("One defending platoon that is not in reserve may wait in Immediate Ambush."))
DEFENDER_DEPLOYS = Instruction(Stage.PLATOONS, Who.DEFENDER, _.lazy("The defender's other platoons deploy."))
ATTACKER_DEPLOYS = Instruction(Stage.PLATOONS, Who.ATTACKER, _.lazy("Every attacking platoon deploys."))
ATTACKER_DEPLOYS_REST = Instruction(Stage.PLATOONS, Who.ATTACKER, _.lazy("The attacker's other platoons deploy."))
TAKE_TURNS = Instruction(
    Stage.PLATOONS, Who.BOTH, _.lazy("Attacker first, take turns to deploy one platoon each."), Task.ALTERNATE
)
ATTACKER_WITHDRAWS_OBJECTIVE = Instruction(
    Stage.OBJECTIVES,
    Who.ATTACKER,
    _.lazy("The attacker takes away one of the objectives that they placed themselves."),
    on_map=OnMap.REMOVE_OBJECTIVE,
)
INDEPENDENTS_ATTACKER_FIRST = Instruction(
    Stage.INDEPENDENTS,
    Who.BOTH,
    _.lazy("Attacker first, place independent teams and any warriors outside platoons."),
    first=Side.ATTACKER,
)
INDEPENDENTS_DEFENDER_FIRST = Instruction(
    Stage.INDEPENDENTS,
    Who.BOTH,
    _.lazy("Defender first, place independent teams and any warriors outside platoons."),
    first=Side.DEFENDER,
)

SPRING_AMBUSH = Instruction(
    Stage.MOVES, Who.DEFENDER, _.lazy("The platoon in Immediate Ambush goes on the table."), Task.PLACE_AMBUSH
)
RECCE = Instruction(
    Stage.MOVES,
    Who.BOTH,
    _.lazy("Defender first, recce teams on the table make their opening moves."),
    first=Side.DEFENDER,
)
NIGHT_ATTACK = Instruction(
    Stage.PLATOONS, Who.ATTACKER, _.lazy("The attacker decides whether to make it a Night Attack."), Task.NIGHT_ATTACK
)
BOMBARDMENT = Instruction(
    Stage.MOVES, Who.ATTACKER, _.lazy("The attacker's Preliminary Bombardment falls."), Task.BOMBARDMENT
)
ATTACKER_FIRST = first_turn(Who.ATTACKER, _.lazy("The attacker goes first."))
DUG_IN = reminder(Who.BOTH, _.lazy("Prepared Positions: both sides start dug in and gone to ground."))
DEFENDER_DUG_IN = reminder(Who.BOTH, _.lazy("Prepared Positions: the defenders start dug in and gone to ground."))
ASSAULT_START = (RECCE, ATTACKER_FIRST, DUG_IN)
FAIR_START = (
    RECCE,
    first_turn(
        Who.BOTH,
        _.lazy("Roll off for the first turn, with +1 for whoever finished deploying platoons first. Re-roll a tie."),
    ),
)
MEETING_ENGAGEMENT = reminder(
    Who.FIRST,
    _.lazy("Meeting Engagement: this turn your teams shoot as if they had moved, with no bombardments or air strikes."),
)

BY_OWN_LONG_EDGE = _.lazy("Reserves come on anywhere along their own long edge.")
BY_OWN_SHORT_EDGE = _.lazy("The defender's reserves come on along their own short edge.")
BY_SCATTERING = _.lazy("Scattered Reserves come on by their own long edge or one of its corners, as a die decides.")
SCATTER_RULING = _.lazy("The die's faces for Scattered Reserves, as the map shows them, are not in the pack's text.")

LATE = 6
"""The turn from which most missions can be won by holding out."""
CLEAR = Inches(16)
"""How far from the objectives the enemy must be driven."""

RAIDS = (
    Ending(
        Side.ATTACKER,
        Side.ATTACKER,
        _.lazy("The attacker starts a turn holding an objective in the defender's deployment zone."),
        goal=Goal.RAID,
    ),
    Ending(
        Side.DEFENDER,
        Side.DEFENDER,
        _.lazy("The defender starts a turn holding an objective in the attacker's deployment zone."),
        goal=Goal.RAID,
    ),
)
OBJECTIVE_TAKEN = Ending(
    Side.ATTACKER, Side.ATTACKER, _.lazy("The attacker starts a turn holding an objective."), goal=Goal.OBJECTIVE
)
OBJECTIVE_TAKEN_LATE = Ending(
    Side.ATTACKER,
    Side.ATTACKER,
    _.lazy("From turn {turn}, the attacker starts a turn holding an objective.", turn=LATE),
    LATE,
    goal=Goal.OBJECTIVE,
)
HALF_CLEARED = Ending(
    Side.DEFENDER,
    Side.DEFENDER,
    _.lazy("From turn {turn}, the defender starts a turn with no attacking team in the defender's half.", turn=LATE),
    LATE,
    goal=Goal.HALF_CLEAR,
)
OBJECTIVES_CLEARED = Ending(
    Side.DEFENDER,
    Side.DEFENDER,
    _.lazy(
        "From turn {turn}, the defender starts a turn with no attacking team within {near} of either objective.",
        turn=LATE,
        near=CLEAR,
    ),
    LATE,
    goal=Goal.OBJECTIVES_CLEAR,
    near=CLEAR,
)

RAIDER_WINS = _.lazy("Whoever took an objective in the enemy's zone wins. If nobody did, score it as a Fair Fight.")
ATTACKER_MUST_TAKE = _.lazy("The attacker wins by taking an objective, and the defender by preventing it.")
ATTACKER_MUST_HOLD = _.lazy(
    "The attacker wins by holding an objective in turn {turn} or later, and the defender by preventing it.", turn=LATE
)
BROKEN_COMPANY = _.lazy("A company that breaks loses, whoever holds the objectives.")
BROKEN_COMPANY_RULING = _.lazy("The pack does not say what a broken company means: it loses.")
