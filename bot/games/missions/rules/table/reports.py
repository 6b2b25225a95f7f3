"""What a move at the table brought about. The same records feed its card and the log, so their JSON is permanent."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from bot.engine.rules import Seat
from bot.games.missions.rules.procedure import Side, Stage
from bot.games.missions.rules.table.bounds import (
    MAX_OBJECTIVES,
    MAX_TEAMS,
    Face,
    Faces,
    Fingerprint,
    ObjectiveNumber,
    Platoons,
    Turn,
)
from bot.games.missions.rules.table.platoons import MAX_PLATOON_NAME
from bot.games.missions.rules.table.reserves import Arrivals, Count
from bot.games.missions.rules.table.roles import Company, Decision, RollOff
from bot.games.missions.rules.table.scoring import Foothold, Losses, Score

Happening = Literal[
    "opened",
    "seated",
    "vacated",
    "both-sides",
    "sealed",
    "sealed-again",
    "no-list",
    "list-lost",
    "ready",
    "revealed",
    "fortified",
    "kept-fortifications",
    "gave-up-fortifications",
    "no-mans-land",
    "used-right",
    "waived-right",
    "finished-first",
    "night-attack",
    "day-attack",
    "ambush-sprung",
    "smoke-lifted",
    "objective-removed",
    "embarked",
    "refloated",
    "stood-in",
    "took-over",
    "list-withheld",
    "broke",
    "scored",
    "rescored",
    "result-agreed",
    "conceded",
    "default-score",
    "roles-unsettled",
    "planned",
    "no-independents",
    "no-recce",
    "ready-forces",
    "opening-fire",
]
Purpose = Literal[
    "quadrants", "bombardment", "wind", "current", "first-wave", "dawn", "visibility", "drift", "craft", "crash"
]

BOMBARDMENT_HITS = 4
DAWN_BREAKS = 5
CRAFT_RETURNS = 4
CRASH_SAVE = 5
GLIDER_FINDS_ZONE = 2


@dataclass(frozen=True, slots=True)
class Note:
    """A report with no dice or counts, such as a list sealed or an ambush sprung."""

    what: Happening
    seat: Seat = 0
    fingerprint: Fingerprint = ""
    kind: Literal["note"] = "note"
    user: Annotated[int, Field(ge=0, lt=2**63)] = 0
    """Who it is about, if that need not be the seat's present player."""


@dataclass(frozen=True, slots=True)
class Declared:
    seat: Seat
    company: Company
    kind: Literal["declared"] = "declared"


@dataclass(frozen=True, slots=True)
class StepsDone:
    stages: Annotated[tuple[Stage, ...], Field(max_length=len(Stage))]
    kind: Literal["steps"] = "steps"


@dataclass(frozen=True, slots=True)
class Roll:
    """Dice rolled for one purpose. Each is read on its own: they are not added up."""

    purpose: Purpose
    faces: Annotated[Faces, Field(min_length=1)]
    kind: Literal["roll"] = "roll"


@dataclass(frozen=True, slots=True)
class GliderLanding:
    platoon: Platoons
    search: Face
    runs: Faces
    """Each glider's die: how far it slides downwind. None if the platoon missed the landing zone."""
    kind: Literal["gliders"] = "gliders"


@dataclass(frozen=True, slots=True)
class TurnBegan:
    turn: Turn
    seat: Seat
    kind: Literal["turn"] = "turn"


@dataclass(frozen=True, slots=True)
class Withdrawal:
    platoons: Platoons
    delay: Platoons
    """Strategic Withdrawal's delay counter before this turn."""
    kind: Literal["withdrawal"] = "withdrawal"

    @property
    def withdraws(self) -> bool:
        return self.platoons + self.delay >= 5


@dataclass(frozen=True, slots=True)
class Verdict:
    """The battle is over, and waits for the losses that give its score."""

    winner: Side | None
    kind: Literal["verdict"] = "verdict"


@dataclass(frozen=True, slots=True)
class Lost:
    seat: Seat
    losses: Losses
    kind: Literal["losses"] = "losses"


@dataclass(frozen=True, slots=True)
class PlatoonNews:
    what: Literal[
        "named", "added", "split", "losses", "restored", "reserve", "ambush", "arrived", "sprung", "withdrawn"
    ]
    seat: Seat
    label: Annotated[str, Field(max_length=MAX_PLATOON_NAME)] = ""
    """The platoon's name. Empty while that is secret."""
    teams: Annotated[int, Field(ge=0, le=MAX_TEAMS)] = 0
    left: Annotated[int, Field(ge=0, le=MAX_TEAMS)] = 0
    kind: Literal["platoon"] = "platoon"


Compass = Literal["top", "bottom", "left", "right", "top-left", "top-right", "bottom-left", "bottom-right"]


@dataclass(frozen=True, slots=True)
class GroundChosen:
    what: Literal["zone", "flank", "entry"]
    seat: Seat
    where: Annotated[tuple[Compass, ...], Field(max_length=4)]
    kind: Literal["ground"] = "ground"


@dataclass(frozen=True, slots=True)
class ObjectiveRemoved:
    number: ObjectiveNumber
    seat: Seat
    kind: Literal["objective"] = "objective"


@dataclass(frozen=True, slots=True)
class Holding:
    number: ObjectiveNumber
    near: Annotated[tuple[Side, ...], Field(max_length=2)]
    """The sides with a team that can take it. With both it is contested."""


@dataclass(frozen=True, slots=True)
class Survey:
    """How the map looks as a turn starts. It decides nothing until a player confirms it."""

    objectives: Annotated[tuple[Holding, ...], Field(max_length=MAX_OBJECTIVES)]
    winner: Side | None = None
    ending: Annotated[int, Field(ge=0)] | None = None
    """The place in `Procedure.endings` of one that looks met."""
    foothold: Foothold | None = None
    """When a landing's time is up."""
    kind: Literal["survey"] = "survey"


Report = Annotated[
    Note
    | Declared
    | Decision
    | RollOff
    | StepsDone
    | Count
    | Roll
    | TurnBegan
    | Arrivals
    | GliderLanding
    | Withdrawal
    | Verdict
    | Lost
    | PlatoonNews
    | GroundChosen
    | ObjectiveRemoved
    | Survey
    | Score,
    Field(discriminator="kind"),
]
