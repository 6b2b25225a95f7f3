"""The moves at a table, as plain data. A platoon is named by its id. Each `name` is in the log, so it never changes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from bot.games.missions.rules.forces.listed import ListedPlatoon
from bot.games.missions.rules.table.platoons import Location, TestKind
from bot.games.missions.rules.table.reports import Report
from bot.games.missions.rules.table.reserves import ForceNumbers
from bot.games.missions.rules.table.roles import Company
from bot.games.missions.rules.table.scoring import Claim
from bot.games.missions.rules.table.shooting import Fired, Numbers, Recovery, Volley
from bot.games.missions.rules.table.state import Waiver
from bot.games.missions.rules.turn.beats import Beat
from bot.games.missions.rules.turn.phases import TurnMove


@dataclass(frozen=True, slots=True)
class Answer:
    """One of the values of one of the `answers.QUESTIONS`: what a button or a menu sends."""

    name: str
    value: str = ""
    for_both: bool = False
    """Whoever runs both sides answers for each one that is asked."""
    lost: Collection[str] = ()
    """The fingerprints of sealed lists that are no longer kept."""


@dataclass(frozen=True, slots=True)
class PlanAhead:
    """What a player says in secret, ahead of its step. None leaves either as it was."""

    name: ClassVar[str] = "plan"
    company: Company | None = None
    waivers: Collection[Waiver] | None = None


@dataclass(frozen=True, slots=True)
class SealList:
    name: ClassVar[str] = "seal"
    fingerprint: str
    plan: PlanAhead = PlanAhead()
    lost: bool = False
    """The list that it replaces is no longer kept."""


@dataclass(frozen=True, slots=True)
class CountForce:
    name: ClassVar[str] = "count"
    said: ForceNumbers
    picked: Mapping[Location, Collection[int]] | None = None
    """The named platoons that are held back, if the player was asked for names."""


@dataclass(frozen=True, slots=True)
class Bombard:
    name: ClassVar[str] = "bombard"
    teams: int | None


@dataclass(frozen=True, slots=True)
class EnterScore:
    """A correction: it ends the game at any stage, or changes its result. It is never listed as a legal move."""

    name: ClassVar[str] = "score"
    claim: Claim


@dataclass(frozen=True, slots=True)
class Pass:
    """Hands the table to the other seat, inside a step or a turn that goes on."""

    name: ClassVar[str] = "passed"
    note: str = ""


@dataclass(frozen=True, slots=True)
class NameForce:
    name: ClassVar[str] = "force"
    platoons: Sequence[ListedPlatoon]


@dataclass(frozen=True, slots=True)
class SplitPlatoon:
    name: ClassVar[str] = "split"
    platoon: int
    teams: Collection[int]
    into: str
    """A name for them, or that of the platoon which they join."""


@dataclass(frozen=True, slots=True)
class RecordLosses:
    """Either seat records either side's. A negative number of `teams` brings them back."""

    name: ClassVar[str] = "casualties"
    owner: int
    platoon: int
    teams: int


@dataclass(frozen=True, slots=True)
class Shoot:
    """A volley by one of the seat's platoons, at one of the enemy's, or both."""

    name: ClassVar[str] = "volley"
    volley: Volley
    shooter: int | None
    target: int | None
    given: Numbers
    """The numbers that the player gave, which the platoons remember."""


@dataclass(frozen=True, slots=True)
class MoveCasualties:
    """Puts the results of shooting on other teams of the same platoon."""

    name: ClassVar[str] = "moved"
    platoon: int
    destroyed: Collection[int]
    bailed: Collection[int]


@dataclass(frozen=True, slots=True)
class TakeTest:
    name: ClassVar[str] = "test"
    platoon: int
    needs: int
    count: int = 1
    rating: str | None = None
    """The platoon remembers it."""
    kind: TestKind = "motivation"


@dataclass(frozen=True, slots=True)
class Recover:
    """After a motivation test in this turn, using up to so many of its `passes`."""

    name: ClassVar[str] = "recovered"
    platoon: int
    what: Recovery
    passes: int = 1


ForceMove = NameForce | SplitPlatoon | RecordLosses
FireMove = Shoot | MoveCasualties | TakeTest | Recover
Move = Answer | PlanAhead | SealList | CountForce | Bombard | EnterScore | Pass | ForceMove | FireMove | TurnMove


@dataclass(frozen=True, slots=True)
class MoveReport:
    reports: Sequence[Report] = ()
    fired: Fired | None = None
    """A volley's dice."""
    passes: int = 0
    """A test's."""
    failed_to_dig: bool = False
    """The test counted as its platoon's try at digging in."""
    beats: Sequence[Beat] = ()
    """A `TurnMove`'s."""
