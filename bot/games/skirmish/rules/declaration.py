"""What a test's declaration can say, and what it can ask of a unit. The declarations are in `catalogue`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, Protocol

from bot.games.skirmish.rules.modifiers import Modifier
from bot.games.skirmish.rules.outcomes import Bands, Outcome
from bot.games.skirmish.rules.request import Drive, Request
from bot.games.skirmish.rules.terrain import DRIVES
from bot.i18n import Domain, Text

_ = Domain("skirmish")


class Candidate(Protocol):
    """As much of a unit as a requirement looks at."""

    @property
    def traits(self) -> tuple[str, ...]: ...
    @property
    def vehicle(self) -> bool: ...
    @property
    def aboard(self) -> int | None: ...
    @property
    def can_move(self) -> bool: ...


@dataclass(frozen=True, slots=True)
class Requirement:
    met_by: Callable[[Candidate], bool]
    refusal: Text
    """Its `{name}` is the unit's."""


MEDIC = Requirement(
    lambda unit: "medic" in unit.traits,
    _.lazy("Only a medic gives first aid. If {name} is one, add that attribute with `/squad set`."),
)
LEADER_OR_RADIO = Requirement(
    lambda unit: "leader" in unit.traits or "radio" in unit.traits,
    _.lazy("Only a leader or a radio operator takes that test. If {name} is one, say so with `/squad set`."),
)
VEHICLE = Requirement(
    lambda unit: unit.vehicle, _.lazy("{name} is not a vehicle. If it should be, change its type with `/squad set`.")
)
MOUNTED = Requirement(lambda unit: unit.vehicle or bool(unit.aboard), VEHICLE.refusal)
MOBILE = Requirement(
    lambda unit: unit.can_move,
    _.lazy("{name} cannot move any more. `/squad show` says why, and `/squad set` corrects it."),
)


Family = Literal["check", "opposed", "table", "melee", "hit", "damage", "move"]
"""How a test is rolled: against a number, against other sides, on a table, or as a melee, a shot, a total that is
only read, or a move. Each has one routine in `rolling` and one in `odds`."""


NEEDED = 11


@dataclass(frozen=True, slots=True)
class Fumble:
    """Natural throws that give an outcome of their own, whatever the total."""

    throws: tuple[tuple[int, ...], ...]
    outcome: Outcome


@dataclass(frozen=True, slots=True)
class Footnote:
    """A ruling that is shown under the results and odds that rest on it."""

    text: Text
    applies: Callable[[Request], bool]
    ours: bool = False
    """Whether it is our reading of the sheet, and so is given once a game."""


@dataclass(frozen=True, slots=True)
class FollowUp:
    """How a test is offered after an outcome whose `then` names it."""

    keeps_enemy: bool = True
    """When the same model rolls again: whether the enemy carries over."""
    label: Text | None = None
    """When the model that was hit takes it: the button's text, in place of "Next: …"."""
    assumed_mod: str = ""
    """A modifier that is filled in when no list says what was hit."""
    conditional: bool = False
    """Only some models take it. A squad's list knows which, so it is offered only when no model was named."""
    emoji: str | None = None


@dataclass(frozen=True, slots=True)
class Roles:
    """The parts that the units of a squad list play in a test."""

    second: Literal["enemy", "patient"] | None = None
    """The other unit that can be named. A patient is a wounded friend, or the roller. An opposed test has an enemy."""
    requires: tuple[Requirement, ...] = ()
    """What the roller must be."""
    is_action: bool = False
    """It is an action, which a shaken unit may not take."""
    fires: bool = False
    """The roller fires one weapon, and only that weapon's attributes count."""
    on_target: bool = False
    """It is rolled for its target, so a unit that is named alone is the target."""
    by_commander: bool = False
    """Each side's best leader rolls, whoever was named."""
    at_break_point: bool = False
    """Every unit owes it when the squad reaches its break point."""
    strikes: Literal["one-man", "each-man", "crew", "all-aboard"] = "one-man"
    """Whom a result falls on: one man by lot, a different man for each roll, all the roller's men, or everyone on
    the roller's vehicle."""
    enemy_requires: tuple[Requirement, ...] = ()
    """What the other unit must be."""
    foes_only: bool = False
    """Its two units cannot be of one side, as they can in a shot that hits a friend."""


@dataclass(frozen=True)
class Test:
    __test__ = False  # Not one for pytest to collect.

    command: Text
    name: Text
    description: Text
    rule: Text
    family: Family
    options: tuple[str, ...] = ("tv",)
    """The fields of a `Request` that it reads, modifiers aside."""
    mods: tuple[Modifier, ...] = ()
    enemy_mods: tuple[Modifier, ...] = ()
    dice: int = 2
    """A check with one die passes on the TV or less. Any other test with a TV adds it."""
    sides: tuple[Text, Text] = (_.lazy("Own side"), _.lazy("Enemy"))

    outcomes: tuple[Outcome, ...] | Callable[[int], tuple[Outcome, ...]] = ()
    """Its outcomes, or a function of the number of sides that gives them. Without any, they are its table's rows.
    An opposed test lists first the outcome in which each side wins, in the order of the sides."""
    table: Bands | Mapping[Drive | None, Bands] | None = field(default=None, hash=False)
    """What its total is read on: one table, one for each drive, or by default the target's damage table."""
    fumble: Fumble | None = None
    needed: int = NEEDED
    """The total that passes a check."""
    passes_low: bool = False
    """The check passes on `needed` or less, not `needed` or more."""
    house_rule: str | None = None
    """The house rule that makes such a check pass on `needed` or more. A request stores it as `strategy_high`."""
    repeats_ties: bool = False
    """A tie between its two sides is rolled again. Otherwise the side listed first wins it."""
    vehicles_only: Text | None = None
    """If infantry cannot be its `drive`, the refusal that says so."""
    roles: Roles = Roles()

    follow_up: FollowUp = FollowUp()
    winner_line: Text | None = None
    """If both sides do the same thing: the verdict that names the winning `{player}`."""
    footnotes: tuple[Footnote, ...] = ()
    ruling: Text | None = None
    """Shown under its rule in `/table`."""
    shown_on: str | None = None
    """The page of `/table` that covers it, if it needs none of its own."""

    @property
    def key(self) -> str:
        return self.command.message

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(modifier.key for modifier in self.mods)

    @cached_property
    def enemy_keys(self) -> frozenset[str]:
        return frozenset(modifier.key for modifier in self.enemy_mods)

    @cached_property
    def anti_vehicle_keys(self) -> frozenset[str]:
        """The modifiers that count against a vehicle and not against infantry."""
        at_infantry, at_vehicle = Request(self.key), Request(self.key, target="heavy")
        return frozenset(
            one.key for one in self.mods if one.idle and one.idle(at_infantry) and not one.idle(at_vehicle)
        )

    @cached_property
    def required(self) -> tuple[str, ...]:
        return tuple(option for option in self.options if option in ("tv", "enemy_tv", "total", "distance"))

    @cached_property
    def drives(self) -> dict[Drive, Text]:
        """The choices of its `drive` option."""
        return {drive: name for drive, name in DRIVES.items() if drive != "infantry" or not self.vehicles_only}

    @cached_property
    def opposed(self) -> bool:
        return "enemy_tv" in self.options

    @cached_property
    def gives_distance(self) -> bool:
        """Whether it comes to a number of centimetres, not to a named outcome."""
        return self.family == "move"

    @cached_property
    def reads_total(self) -> bool:
        """Whether the player states the total, so that there is nothing to throw."""
        return self.family == "damage"

    @cached_property
    def mirrored(self) -> bool:
        """Whether both sides do the same thing, so that they are named by their players and not by roles."""
        return self.opposed and self.mods == self.enemy_mods

    @cached_property
    def involves_opponent(self) -> bool:
        """Whether the other player may have something to state or choose."""
        return self.opposed or any(modifier.does == "forced" for modifier in self.mods)
