"""A force's named platoons and their teams, and what happens to them. None of it needs a map."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from bot.games.missions.rules.table.bounds import MAX_PLATOONS, Face
from bot.games.missions.rules.table.profiles import AntiTank, Armour, Profile, ProfileKey
from bot.markup import tidy
from bot.tabletop.rules.model import Point

MAX_PLATOON_NAME = 30
MAX_PLATOON_TEAMS = 40
MAX_FORCE_TEAMS = 95
"""Two such forces and their objectives fit on a map."""
MAX_SHOTS = 100
MAX_PROFILES = 8
"""In one platoon."""
MAX_WEAPONS = 6

Skill = Literal["conscript", "trained", "veteran"]
Motivation = Literal["reluctant", "confident", "fearless"]
TeamMarker = Literal["pinned", "bailed-out", "bogged", "dug-in", "gone-to-ground"]
Armament = Literal["gun", "small-arms"]
TestKind = Literal["motivation", "skill", "bogging"]
Pace = Literal["still", "moved", "double"]
Stance = Literal["counterattack", "break-off"]
Phase = Literal["start", "moving", "shooting", "assault", "over"]
Number = Annotated[int, Field(ge=1, le=999)]
Shots = Annotated[int, Field(ge=1, le=MAX_SHOTS)]
Tally = Annotated[int, Field(ge=0, le=10**6)]

TO_HIT = {"conscript": 2, "trained": 3, "veteran": 4}
TO_PASS = {"conscript": 5, "trained": 4, "veteran": 3, "reluctant": 5, "confident": 4, "fearless": 3}
DIFFICULT_GOING = 2


class TeamKind(StrEnum):
    INFANTRY = "infantry"
    GUN = "gun"
    TANK = "tank"
    TRANSPORT = "transport"


VEHICLES = (TeamKind.TANK, TeamKind.TRANSPORT)
RADII = {TeamKind.INFANTRY: 0.75, TeamKind.GUN: 0.9, TeamKind.TANK: 1.0, TeamKind.TRANSPORT: 0.9}
"""Ours: of a team's round base on the map, in inches."""


class Role(StrEnum):
    PLATOON = "platoon"
    WARRIOR = "warrior"
    INDEPENDENT = "independent"


class Location(StrEnum):
    """Where a platoon is. One that is for the table may have yet to be placed on a map."""

    TABLE = "table"
    RESERVE = "reserve"
    AMBUSH = "ambush"
    GLIDERS = "gliders"
    WITHDRAWN = "withdrawn"


@dataclass(frozen=True, slots=True)
class Ratings:
    """None for what nobody has said."""

    skill: Skill | None = None
    motivation: Motivation | None = None
    armour: Armour | None = None
    hit: Face | None = None
    """This and the rest have no known shooter or weapon, so they only fill a form, until the platoon's next volley."""
    save: Face | None = None
    shots: Shots | None = None
    firepower: Face | None = None
    anti_tank: AntiTank | None = None


@dataclass(frozen=True, slots=True)
class Weapon:
    """A platoon's last volley with these ratings. Only one at armour has an `anti_tank`."""

    shots: Shots
    teams: Annotated[int, Field(ge=1, le=MAX_PLATOON_TEAMS)]
    """How many fired them."""
    anti_tank: AntiTank | None = None
    firepower: Face | None = None
    slowed: bool = False
    """They were pinned down or had moved, so this need not be their full rate."""


@dataclass(frozen=True, slots=True)
class Aimed:
    """The numbers of an enemy's last volley at a platoon that were not the platoon's own."""

    by: Number | None
    hit: Face | None = None
    save: Face | None = None
    armour: Armour | None = None


@dataclass(frozen=True, slots=True)
class Shelling:
    """What players have given in bombardments, for a platoon's teams that have no profile."""

    firepower: Face | None = None
    anti_tank: AntiTank | None = None
    armour: Armour | None = None
    """Its own, against a bombardment."""


@dataclass(frozen=True, slots=True)
class Team:
    id: Number
    """Unique in its force. It stays the same when the team changes platoon."""
    name: Annotated[str, Field(min_length=1, max_length=MAX_PLATOON_NAME + 4), AfterValidator(tidy)]
    """Stored, and not worked out from its platoon's, so that erasure finds it in the opponent's log entries."""
    kind: TeamKind = TeamKind.INFANTRY
    destroyed: bool = False
    markers: Annotated[tuple[TeamMarker, ...], Field(max_length=5)] = ()
    fired: Annotated[tuple[Armament, ...], Field(max_length=2)] = ()
    """In this player's turn."""
    profile: ProfileKey = ""
    """The key of one of its platoon's `profiles`, if it has been given one."""
    pace: Pace = "still"
    """Since its owner's last turn began."""
    facing: Annotated[int, Field(ge=0, lt=360)] | None = None
    """Degrees clockwise from the top of the map. Until it moves or is turned, it faces the enemy."""
    lost_early: bool = False
    """It was destroyed before the battle, which morale leaves out."""
    rough: bool = False
    """A move has taken it through going that slows it. This lapses with its `pace`."""

    def marked(self, marker: TeamMarker, *, on: bool = True) -> "Team":
        others = tuple(each for each in self.markers if each != marker)
        return replace(self, markers=(*others, marker) if on else others)


@dataclass(frozen=True, slots=True)
class Casualty:
    """A result of shooting that the bot put on a team, and that its owner may still move to another."""

    team: Number
    what: Literal["destroyed", "bailed-out"]
    at: Point | None = None
    """Where a destroyed team stood on the map."""
    markers: Annotated[tuple[TeamMarker, ...], Field(max_length=5)] = ()
    among: Annotated[tuple[Number, ...], Field(max_length=MAX_PLATOON_TEAMS)] = ()
    """The teams that could have been hit in its place, unless any could."""


@dataclass(frozen=True, slots=True)
class Platoon:
    id: Number
    name: Annotated[str, Field(min_length=1, max_length=MAX_PLATOON_NAME), AfterValidator(tidy)]
    teams: Annotated[tuple[Team, ...], Field(min_length=1, max_length=MAX_PLATOON_TEAMS)]
    role: Role = Role.PLATOON
    ratings: Ratings = Ratings()
    post: Location = Location.TABLE
    came_from: Location | None = None
    """Where it was before it came on."""
    entry: Face | None = None
    """The die that said where it comes on."""
    part_of: Number | None = None
    """The platoon that it was split from. The two count as one."""
    hits: Tally = 0
    """Taken in this player's turn."""
    casualties: Annotated[tuple[Casualty, ...], Field(max_length=2 * MAX_PLATOON_TEAMS)] = ()
    """Since its owner last ended a turn."""
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=MAX_WEAPONS)] = ()
    """The latest last, as in `aimed`."""
    aimed: Annotated[tuple[Aimed, ...], Field(max_length=MAX_PLATOONS)] = ()
    volleys: Tally = 0
    """Taken in this player's turn."""
    unnamed_volleys: Tally = 0
    """Those of them that named no shooter."""
    failed: Annotated[tuple[TestKind, ...], Field(max_length=3 * MAX_PLATOON_TEAMS)] = ()
    """One for each die of a test that it has failed in this player's turn."""
    passes: Tally = 0
    """Of its last motivation test in this player's turn, until it rallies or remounts with them."""
    may_dig: bool = False
    """It has passed a skill test of one die in this player's turn."""
    profiles: Annotated[tuple[Profile, ...], Field(max_length=MAX_PROFILES)] = ()
    stance: Stance = "counterattack"
    """What it does when it passes its motivation in an assault."""
    morale_due: bool = False
    """It has had a loss or a bail-out since its morale was last looked at."""
    held_in: Phase | None = None
    """The step of this player's turn in which it has passed its morale."""
    assaulted: bool = False
    """It has charged, or failed to, in this player's turn."""
    shelling: Shelling = Shelling()
    visibility: Face | None = None
    """The die for how far it sees at night, once rolled in this player's turn."""

    def profile_of(self, team: Team) -> Profile | None:
        return next((each for each in self.profiles if each.key == team.profile), None)

    @property
    def alive(self) -> tuple[Team, ...]:
        return tuple(team for team in self.teams if not team.destroyed)

    @property
    def in_action(self) -> bool:
        """Whether it can shoot, be shot at and take a test."""
        return self.post is Location.TABLE and bool(self.alive)

    @property
    def manned(self) -> tuple[Team, ...]:
        return tuple(team for team in self.alive if "bailed-out" not in team.markers)

    @property
    def counts(self) -> bool:
        """Whether it is one of the platoons by which a force's size, reserves and losses are counted."""
        return self.role is Role.PLATOON and self.part_of is None

    @property
    def is_battery(self) -> bool:
        return any(weapon.kind == "artillery" for each in self.profiles for weapon in each.weapons)

    def has(self, *kinds: TeamKind) -> bool:
        return any(team.kind in kinds for team in self.teams)

    def with_teams(self, changed: Iterable[Team]) -> "Platoon":
        by_id = {team.id: team for team in changed}
        return replace(self, teams=tuple(by_id.get(team.id, team) for team in self.teams))

    def rated(self, values: Mapping[Any, Any]) -> "Platoon":
        """`values` are by the fields of `Ratings`."""
        return replace(self, ratings=replace(self.ratings, **values))

    def called(self, name: str) -> "Platoon":
        """With this name, and its teams numbered after it."""
        names = [name] if len(self.teams) == 1 else [f"{name} {n}" for n in range(1, len(self.teams) + 1)]
        teams = (replace(team, name=each) for team, each in zip(self.teams, names, strict=True))
        return replace(self, name=name, teams=tuple(teams))


Roster = Annotated[tuple[Platoon, ...], Field(max_length=MAX_PLATOONS)]


SeatPlatoon = tuple[int, Platoon]
"""A seat and one of its platoons."""


def is_pinned(team: Team) -> bool:
    return "pinned" in team.markers and team.kind is not TeamKind.TANK


def piece_id(seat: int, team: Team) -> str:
    """What the map calls a team."""
    return f"{'ab'[seat]}{team.id}"


def check_roster(roster: Sequence[Platoon]) -> None:
    teams = [team.id for platoon in roster for team in platoon.teams]
    if len({platoon.id for platoon in roster}) < len(roster) or len(set(teams)) < len(teams):
        raise ValueError("two platoons or teams share an id")
    if len(teams) > MAX_FORCE_TEAMS:
        raise ValueError("too many teams")


def with_parts(roster: Sequence[Platoon], platoon: Platoon) -> list[Platoon]:
    """The whole platoon that this is, or is a part of."""
    whole = platoon.part_of or platoon.id
    return [each for each in roster if whole in (each.id, each.part_of)]


def is_destroyed(roster: Sequence[Platoon], platoon: Platoon) -> bool:
    return not any(part.alive for part in with_parts(roster, platoon))


def platoons_lost(roster: Sequence[Platoon]) -> int:
    return sum(platoon.counts and is_destroyed(roster, platoon) for platoon in roster)


def held(roster: Sequence[Platoon], post: Location) -> list[Platoon]:
    return [platoon for platoon in roster if platoon.counts and platoon.post is post]


def posted(roster: Sequence[Platoon], platoon: Platoon, post: Location, entry: int | None = None) -> list[Platoon]:
    """The platoon and its parts, sent there."""
    came_from = platoon.post if post is Location.TABLE and platoon.post is not Location.TABLE else None
    return [replace(part, post=post, came_from=came_from, entry=entry) for part in with_parts(roster, platoon)]


def destroy(platoon: Platoon, team_ids: Collection[int]) -> Platoon:
    return platoon.with_teams(
        replace(team, destroyed=True, markers=()) for team in platoon.teams if team.id in team_ids
    )


def in_line(platoon: Platoon) -> list[Team]:
    """Its teams in the order of their loss: transports last, and team 1, which can be the commander, before them."""
    return sorted(platoon.alive, key=lambda team: team.kind is not TeamKind.TRANSPORT)[::-1]


def apply_losses(platoon: Platoon, losses: int) -> Platoon:
    """With so many more teams destroyed, or all that are left."""
    return destroy(platoon, [team.id for team in in_line(platoon)[: max(losses, 0)]])


def restore(platoon: Platoon, teams: int) -> Platoon:
    """With so many destroyed teams back in the fight, the lowest numbers first."""
    return platoon.with_teams([replace(team, destroyed=False) for team in platoon.teams if team.destroyed][:teams])


def rested(platoon: Platoon) -> Platoon:
    """Without what it did and suffered in the player's turn that has ended."""
    teams = tuple(replace(team, fired=()) for team in platoon.teams)
    platoon = replace(platoon, teams=teams, hits=0, volleys=0, unnamed_volleys=0, failed=(), passes=0)
    return replace(platoon, may_dig=False, held_in=None, assaulted=False, visibility=None)
