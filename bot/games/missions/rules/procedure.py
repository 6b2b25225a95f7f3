"""The part of a mission that the guided game runs on: its steps, reserves, first turn, endings and scoring.

Each step and ending carries its own words, so a brief and a table's cards say the same thing.
"""

from dataclasses import dataclass
from enum import Enum, IntEnum, StrEnum, auto

from bot.i18n import Text


class Side(StrEnum):
    ATTACKER = "attacker"
    DEFENDER = "defender"

    @property
    def other(self) -> "Side":
        return Side.DEFENDER if self is Side.ATTACKER else Side.ATTACKER


class Who(Enum):
    ATTACKER = auto()
    DEFENDER = auto()
    BOTH = auto()
    """Both players act. The step's text says who starts."""
    WINNER = auto()
    """The winner of the last `Task.ROLL_OFF`."""
    LOSER = auto()
    FIRST = auto()
    """Whoever has the first turn. For reminders only."""

    @property
    def sides(self) -> tuple[Side, ...]:
        """The sides that this can turn out to be."""
        return {Who.ATTACKER: (Side.ATTACKER,), Who.DEFENDER: (Side.DEFENDER,)}.get(self, tuple(Side))


class Stage(IntEnum):
    """The steps of the deployment protocol. Where a mission orders them differently, the mission prevails."""

    LISTS = 1
    TERRAIN = 2
    ROLES = 3
    ZONES = 4
    FORTIFICATIONS = 5
    OBJECTIVES = 6
    ATTACHMENTS = 7
    RESERVES = 8
    PLATOONS = 9
    INDEPENDENTS = 10
    MOVES = 11
    REVIEW = 12
    START = 13
    END = 14


class Task(Enum):
    """What the bot does about a step."""

    DO = auto()
    """Shows it, and waits until the players have done it."""
    ROLES = auto()
    """The mission's own words on who attacks. `Procedure.roles` decides; what the winner then chooses is a `DO`."""
    ROLL_OFF = auto()
    """A die each, again on a tie. It names `Who.WINNER` and `Who.LOSER` for the steps after it."""
    RESERVES = auto()
    """Counts the platoons of `by` against their `Reserves`."""
    AMBUSH = auto()
    """Counts the defender's platoons against `Procedure.ambush`."""
    PLACE_AMBUSH = auto()
    """Places an immediate ambush or an ambuscade. Skipped if none was held."""
    ALTERNATE = auto()
    """Platoons deploy in turn. Asks who finished first, for `FirstRoll.FINISHED_FIRST`."""
    RANDOM_DEPLOYMENT = auto()
    """A die for each of the attacker's platoons that is not in reserve."""
    NIGHT_ATTACK = auto()
    """The attacker may choose to start at night, with `Light.DAWN`."""
    BOMBARDMENT = auto()
    """A die for each defending team."""
    WIND = auto()
    """A die, to be read in `Airborne.wind`."""
    FIRST_TURN = auto()
    """The mission's words on who starts. `Procedure.first_turn` decides."""
    REMIND = auto()
    """Nothing to do before the battle: it is recalled in the first turn of `by`, or once at the start for `BOTH`."""
    ASIDE = auto()
    """Shown on the card of the step before or after it. Nobody has to confirm it."""

    # The protocol's own tasks, which no mission declares.
    LISTS = auto()
    FORTIFY = auto()
    CURRENT = auto()
    REVEAL = auto()


class OnMap(Enum):
    """What a step means on a shared map, where its stage does not say."""

    QUARTER = auto()
    """The attacker takes either of the two quarters that the defender has left."""
    FLANK = auto()
    """The player picks the flank for their objective."""
    ENTRY = auto()
    """The player picks one of their edges for all their reserves."""
    REMOVE_OBJECTIVE = auto()
    LIFT_PATROL = auto()
    PATROL = auto()


@dataclass(frozen=True, slots=True)
class Instruction:
    """One step of a set-up. A printed step with two actors in turn, or two tasks, is written as two."""

    stage: Stage
    by: Who
    text: Text
    task: Task = Task.DO
    on_map: OnMap | None = None
    first: Side | None = None
    """For a step by both that they take in turn: who starts."""
    rounds: int = 1
    """How many goes each then has."""


class Roles(Enum):
    """How the attacker is found."""

    DIE = auto()
    COMPANIES = auto()
    ALLIED = auto()
    AIRBORNE = auto()
    """The Allied airborne force, or a die if both are."""
    AGREED = auto()
    """The players name the attacker, before the lists are sealed."""


class Arrival(StrEnum):
    NORMAL = "normal"
    """One die in the first turn, and one more each turn."""
    DELAYED = "delayed"
    """One die in the third turn, and one more each turn."""
    RESCUE = "rescue"
    """Racing to the Rescue: no dice."""
    FLOATING = "floating"
    """Comes in with the landing craft."""


class Share(Enum):
    """How much of a force starts off the table."""

    AT_LEAST_HALF = auto()
    UP_TO_HALF = auto()
    MOBILE = auto()
    """Any number, but only one platoon with vehicles may deploy."""
    UNFORTIFIED = auto()
    """All but the fortified platoons."""
    CONVOY = auto()
    """All but the ambushed platoon and its escort: one platoon, or two in a force of seven or more."""


class Scatter(StrEnum):
    NONE = "none"
    SCATTERED = "scattered"
    AIRBORNE = "airborne"


@dataclass(frozen=True, slots=True)
class Reserves:
    side: Side
    arrival: Arrival
    share: Share = Share.AT_LEAST_HALF
    entry: Text | None = None
    """A whole sentence on where they come on, shown when some arrive."""
    scatter: Scatter = Scatter.NONE
    interdicted: bool = False
    planned_entry: Text | None = None
    """What the set-up says in place of `entry`, where that depends on a later step."""


@dataclass(frozen=True, slots=True)
class Ambush:
    """How many of the defender's platoons wait in ambush. With a `PLACE_AMBUSH` step, they are placed before turn 1."""

    most: int = 1
    fewest: int = 0


class FirstRoll(Enum):
    """The first turn is rolled for, with +1 for this player."""

    FINISHED_FIRST = auto()
    DEFENDER = auto()


class Light(StrEnum):
    DAY = "day"
    DARKNESS = "darkness"
    """Night from start to end."""
    DAWN = "dawn"
    """Night until the dice bring the day."""


class Goal(Enum):
    """An ending's condition, as a map can check it for the side whose turn starts."""

    OBJECTIVE = auto()
    RAID = auto()
    """It holds an objective in the enemy's deployment zone."""
    ENEMYS_OBJECTIVE = auto()
    """It holds one that the enemy placed."""
    EVERY_OBJECTIVE = auto()
    HALF_CLEAR = auto()
    """No enemy team is in its half."""
    BANK_CLEAR = auto()
    """No enemy team is on its side of the river."""
    OBJECTIVES_CLEAR = auto()
    """No enemy team is within `Ending.near` of an objective."""


@dataclass(frozen=True, slots=True)
class Ending:
    """A way for the battle to end, checked as the side `on` starts a turn. If both sides can, declare one for each."""

    on: Side
    winner: Side | None
    """None where the score table decides."""
    text: Text
    """A whole sentence that states the condition: "The attacker starts a turn holding an objective."."""
    from_turn: int = 1
    final: bool = False
    """The time limit: the battle ends in `from_turn`, whatever the table looks like."""
    goal: Goal | None = None
    """With none, only the players can tell."""
    near: int = 0
    """In inches."""


class Scoring(Enum):
    LOSSES = auto()
    INTENSE = auto()
    """By losses, ignoring the first."""
    BEACH = auto()
    """Hit the Beach's table."""
    BEACH_BORROWED = auto()
    """Hit the Beach's table, standing in for one that is not in the pack."""


@dataclass(frozen=True, slots=True)
class Landing:
    """An amphibious assault. Each text is a page reference, such as "Amphibious Assaults, p. 21"."""

    current: Text
    drift: Text


@dataclass(frozen=True, slots=True)
class Airborne:
    """An airborne assault, with its gliders. Each text is a page reference."""

    wind: Text
    entry: Text


@dataclass(frozen=True, slots=True, kw_only=True)
class Procedure:
    roles: Roles
    setup: tuple[Instruction, ...]
    """The mission's own steps, in its order. The protocol's other steps are added at the table."""
    start: tuple[Instruction, ...]
    first_turn: Side | FirstRoll
    endings: tuple[Ending, ...]
    otherwise: Side | None
    """Who wins if the players stop before an ending. None in a fair fight, and where the score table decides."""
    reserves: tuple[Reserves, ...] = ()
    ambush: Ambush | None = None
    armour_limit: bool = False
    """The defender's armoured platoons on the table are capped by company type."""
    reminders: tuple[Instruction, ...] = ()
    """First-turn restrictions that come from a special rule and are not among the mission's printed steps."""
    light: Light = Light.DAY
    withdrawal: bool = False
    landing: Landing | None = None
    airborne: Airborne | None = None
    scoring: Scoring = Scoring.LOSSES

    def __post_init__(self) -> None:
        if faults := [fault for holds, fault in self._checks() if not holds]:
            raise ValueError("; ".join(faults))

    @property
    def steps(self) -> tuple[Instruction, ...]:
        return self.setup + self.start

    @property
    def by_objectives(self) -> bool:
        """Scored on the beach table, where losses do not count."""
        return self.scoring in (Scoring.BEACH, Scoring.BEACH_BORROWED)

    def reserves_of(self, side: Side) -> Reserves | None:
        return next((reserves for reserves in self.reserves if reserves.side is side), None)

    def words(self, step: Instruction) -> str:
        """A step's text and, if it sets reserves aside, where they will come on."""
        held = [each for each in self.reserves if step.task is Task.RESERVES and each.side in step.by.sides]
        entries = dict.fromkeys(str(each.planned_entry or each.entry) for each in held if each.entry)
        return " ".join([str(step.text), *entries])

    def has(self, task: Task) -> bool:
        return any(step.task is task for step in self.steps)

    def _checks(self) -> list[tuple[bool, str]]:
        tasks = [step.task for step in self.steps]
        counted = [side for step in self.steps if step.task is Task.RESERVES for side in step.by.sides]
        before_roll_off = self.steps[: tasks.index(Task.ROLL_OFF)] if Task.ROLL_OFF in tasks else self.steps
        arrivals = {reserves.arrival for reserves in self.reserves}
        ambush = self.ambush or Ambush()
        return [
            (tasks.count(Task.FIRST_TURN) == 1, "exactly one step says who has the first turn"),
            (
                sorted(counted) == sorted(reserves.side for reserves in self.reserves)
                and len(set(counted)) == len(counted),
                "each side with reserves has one RESERVES step, and no other side has any",
            ),
            (tasks.count(Task.AMBUSH) == bool(self.ambush), "an ambush has one AMBUSH step"),
            (bool(self.ambush) or Task.PLACE_AMBUSH not in tasks, "PLACE_AMBUSH needs an ambush"),
            (0 <= ambush.fewest <= ambush.most, "an ambush's limits are in order"),
            (
                all(step.by is Who.DEFENDER for step in self.steps if step.task in (Task.AMBUSH, Task.PLACE_AMBUSH)),
                "only the defender ambushes",
            ),
            (
                (self.first_turn is FirstRoll.FINISHED_FIRST) == (Task.ALTERNATE in tasks),
                "the bonus for finishing first goes with an ALTERNATE step",
            ),
            (all(step.by not in (Who.WINNER, Who.LOSER) for step in before_roll_off), "a winner needs a ROLL_OFF"),
            (all(step.by is not Who.FIRST or step.task is Task.REMIND for step in self.steps), "FIRST is for REMIND"),
            (
                all(step.by is Who.BOTH and step.rounds in (1, 2) for step in self.steps if step.first),
                "turns take both",
            ),
            (all(step.task is Task.REMIND for step in self.reminders), "reminders are REMIND steps"),
            (all((step.task is Task.ROLES) == (step.stage is Stage.ROLES) for step in self.steps), "ROLES is step 3"),
            (
                Task.RANDOM_DEPLOYMENT not in tasks or Side.ATTACKER in counted,
                "random deployment needs the attacker's platoons counted",
            ),
            (not self.armour_limit or Side.DEFENDER in counted, "the armoured limit needs the defender's reserves"),
            ((Task.WIND in tasks) == bool(self.airborne), "an airborne assault has a WIND step"),
            ((Arrival.FLOATING in arrivals) == bool(self.landing), "a landing goes with a floating reserve"),
            (
                bool(self.airborne) or all(reserves.scatter is not Scatter.AIRBORNE for reserves in self.reserves),
                "airborne scattering needs an airborne assault",
            ),
            (bool(self.endings) and all(ending.from_turn >= 1 for ending in self.endings), "the battle can end"),
            (self.by_objectives or all(ending.winner for ending in self.endings), "each ending names its winner"),
        ]
