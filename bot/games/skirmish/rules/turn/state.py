"""Where a turn stands. All of it is public: orders that have yet to be carried out are kept apart, as secrets."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from bot.engine.rules import Seat
from bot.errors import UNREADABLE
from bot.games.skirmish.rules.hands import check, check_stored
from bot.games.skirmish.rules.request import MAX_COVER, MAX_SHOTS, Request, Weapon
from bot.games.skirmish.rules.result import RerollChoice
from bot.games.skirmish.rules.rolling import roll
from bot.games.skirmish.rules.squads.units import MAX_WEAPONS, Arms, Id
from bot.markup import tidy
from bot.rules.dice.source import ScriptedDice
from bot.tabletop.rules.model import MAX_PATH, Point

MAX_PLACE = 80
MAX_STRIDE_CM = 100
MAX_REACTIONS = 5
MAX_TURNS = 999

Verb = Literal[
    "shoot", "move", "run", "move-shoot", "assault", "rally", "hide", "spot", "first-aid", "reload", "stand", "other",
    "wait", "grenade", "prone", "comms", "ram", "board", "dismount",
]  # fmt: skip
Edition = Literal[2, 3]
EDITION: Edition = 3
ScenarioKey = Literal["contact", "patrol", "farm", "breakout", "street", "ridge", "ambush", "steel"]
Ids = Annotated[tuple[Id, ...], Field(max_length=200)]
_User = Annotated[int, Field(ge=1, lt=2**63)]
_Entry = Annotated[int, Field(ge=0, lt=2**31)]
_Stride = Annotated[int, Field(ge=1, le=MAX_STRIDE_CM)]
_Shots = Annotated[int, Field(ge=1, le=MAX_SHOTS)]
_Box = tuple[Point, Point]
_OF_ONE_UNIT = ("morale", "nerves")
_OF_SEVERAL = ("initiative", "priority", "aim", "melee", "courage", "tank-assault", "spot", "first-aid")


@dataclass(frozen=True, slots=True)
class Numbers:
    """What the sheet leaves to the base game. These values are ours, and the players may change them."""

    move: _Stride = 10
    run: _Stride = 20
    move_shoot: _Stride = 15
    assault: _Stride = 15
    two_wheel: _Stride = 50
    wheeled: _Stride = 40
    half_track: _Stride = 35
    tracked: _Stride = 30
    pistol: _Shots = 2
    rifle: _Shots = 1
    semi_automatic: _Shots = 2
    submachine_gun: _Shots = 3
    assault_rifle: _Shots = 3
    machine_gun: _Shots = 4
    belt_fed: _Shots = 6
    tripod: _Shots = 7
    reactions: Annotated[int, Field(ge=0, le=MAX_REACTIONS)] = 3
    """How many units may react to one action."""
    turns: Annotated[int, Field(ge=0, le=MAX_TURNS)] = 0
    """A scenario's last turn."""


@dataclass(frozen=True, slots=True)
class Action:
    unit: Id
    verb: Verb
    to: Annotated[tuple[Point, ...], Field(max_length=MAX_PATH)] = ()
    """On a map: its way, without the point that it starts from."""
    enemy: Id | None = None
    """Its target or patient. A shot on a map that names none goes to the nearest in sight."""
    place: Annotated[str, Field(max_length=MAX_PLACE), AfterValidator(tidy)] = ""
    """Where it goes, in the player's words."""
    arm: Annotated[int, Field(ge=0, lt=MAX_WEAPONS)] = 0
    bonus: Weapon | None = None
    cover: Annotated[int, Field(ge=0, le=MAX_COVER)] | None = None
    unseen: bool = False
    """Its target was out of sight when it was declared."""
    held: bool = False
    """It had priority, and holds its fire until its target comes into sight."""
    moved: bool = False
    """Its move is made, and its shot or melee is still to come."""
    defence: Literal["", "obstacle", "in-cover", "both"] = ""
    """For an assault that has moved: the re-rolls that the ground gave the defender when it set off."""
    at: Point | None = None
    """Where a blast is aimed, if not at `enemy`."""
    prone: bool = False
    """It goes to ground after its move."""
    through_friends: bool = False
    """As an order or a standing reaction, it may fire past a friend."""
    arm_named: bool = False
    """The player chose `arm`. Otherwise its first weapon gives way to one that suits the target better."""
    past: Id | None = None
    """Off a map: the friend who is in its line of fire."""
    not_nearest: bool = False
    """It passes over its priority target. A map works this out, and without one the player says so."""
    surprise: bool = False
    """For an assault that has moved: it set off hidden, or out of the defender's sight."""
    fired: Arms = ()
    """A vehicle's weapons that have already fired in this action."""


@dataclass(frozen=True, slots=True)
class DueTest:
    """A test that is next to be rolled, or that has stopped at a player's re-roll."""

    request: Request
    units: Annotated[tuple[Id, ...], Field(min_length=1, max_length=MAX_REACTIONS + 1)]
    """The roller, then the others in the order of the test's seats."""
    then: Action | None = None
    """The action that the test decides, or belongs to."""
    faces: Annotated[tuple[Annotated[int, Field(ge=1, le=6)], ...], Field(max_length=1000)] = ()
    answers: Annotated[tuple[int, ...], Field(max_length=200)] = ()
    chooser: Seat | None = None
    """The side whose re-roll it waits for."""
    blast: Annotated[int, Field(ge=1, le=100)] | None = None
    """For a roll to hit that only decides whether a blast is on target: the blast's radius in cm."""

    def __post_init__(self) -> None:
        test = self.request.test
        seats = (1,) if test in _OF_ONE_UNIT else (2 + len(self.request.more),) if test in _OF_SEVERAL else (1, 2)
        if len(self.units) not in seats:
            raise ValueError("a turn does not call for that test")
        try:
            check_stored(self.request)
            check(self.request)
            waits = self.chooser is None or self.choice is not None
        except UNREADABLE as error:
            raise ValueError("the test cannot be rolled") from error
        if not waits:
            raise ValueError("the test has no re-roll to wait for")

    @property
    def choice(self) -> RerollChoice | None:
        """The re-roll that it has stopped at."""
        if self.chooser is None:
            return None
        return roll(self.request, ScriptedDice(self.faces), (), self.answers).waiting


@dataclass(frozen=True, slots=True)
class Laid:
    """A gun's last target, for as long as it stays in sight."""

    unit: Id
    enemy: Id
    turn: Annotated[int, Field(ge=0, le=10**6)]


@dataclass(frozen=True, slots=True)
class Sent:
    """That a side has sent orders is public."""

    entry: _Entry = 0
    """In the log. It names their secret, so an undo brings back the orders that stood before."""
    turn: Annotated[int, Field(ge=0, le=10**6)] = 0


@dataclass(frozen=True, slots=True)
class Objective:
    """The circle that a scenario is fought for."""

    rule: Literal["hold", "seize", "reach"]
    """`hold`: more units in it at the end. `seize`: the first side is alone in it when any turn ends.
    `reach`: the first side has `needed` units in it when any turn ends."""
    centre: Point
    radius_cm: Annotated[float, Field(gt=0, le=1000)]
    needed: Annotated[int, Field(ge=1, le=200)] = 1


@dataclass(frozen=True, slots=True)
class Motion:
    """A vehicle whose last action was a move."""

    unit: Id
    heading: Annotated[float, Field(ge=-4, le=4)] = 0
    """On a map, in radians clockwise from the east."""
    far: bool = False
    """With no map: it moved this turn, and its action allowed enough to spoil a shot."""


@dataclass(frozen=True, slots=True)
class Round:
    number: Annotated[int, Field(ge=0, le=10**6)] = 0
    """0 while the players keep the turn themselves."""
    initiative: Seat | None = None
    side: Seat | None = None
    """Whose action it is. None until the side with the initiative has chosen."""
    acted: Ids = ()
    passed: Annotated[tuple[Seat, ...], Field(max_length=2)] = ()
    """The sides that take no more actions this turn. They may still react."""
    ran: Ids = ()
    """The units whose last action was a run."""
    located: Ids = ()
    """The units that have been called in for indirect fire, and have not moved since."""
    laid: Annotated[tuple[Laid, ...], Field(max_length=200)] = ()
    declared: Annotated[tuple[Action, ...], Field(max_length=MAX_REACTIONS + 1)] = ()
    """An action and its reactions. Once `resolving`, those that are left, in order of priority."""
    resolving: bool = False
    walked: Annotated[tuple[Point, ...], Field(max_length=MAX_PATH + 1)] = ()
    """The last move, for those who held their fire."""
    crawled: bool = False
    """That move was made prone. One who lies down at its end was on his feet until then."""
    tests: Annotated[tuple[DueTest, ...], Field(max_length=100)] = ()
    paused_in: _Entry = 0
    """The log's entry in which the first of `tests` stopped at a re-roll."""
    sent: tuple[Sent, Sent] = (Sent(), Sent())
    """Each side's latest orders."""
    numbers: Numbers = Numbers()
    scenario: ScenarioKey | None = None
    objective: Objective | None = None
    """As the game began. Read it with `objective_of`."""
    homes: tuple[_Box, _Box] | None = None
    """In a scenario: the north-west and south-east corners of each side's deployment zone."""
    undecided: Seat | None = None
    """The side that has yet to take part since its opponent had the bot keep the turn. Until then it is not bound."""
    planned: Sent = Sent()
    """The bot's latest plan, if it has a seat."""
    invited: _User | None = None
    """The bot that takes the free seat when play begins. Until then the player sets up both sides."""
    stood_in_for: _User | None = None
    """The player whose seat the bot has taken."""
    suggesting: bool = False
    """Both players have agreed to **Suggest**."""
    moving: Annotated[tuple[Motion, ...], Field(max_length=200)] = ()
    jolted: Annotated[tuple[tuple[Id, int], ...], Field(max_length=500)] = ()
    """The crewmen who stay shaken through next turn, by their vehicle and their place in it."""
    edition: Edition = 2
    """Of our rulings for the turn. A game keeps the one that it began with. Read it with `edition_of`."""
