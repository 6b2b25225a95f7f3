"""The state of one table, from the sealing of the lists to the score, and what of it the opponent may know."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from pydantic import Field

from bot.engine.rules import MoveNotOpen, Seat
from bot.games.missions.rules.catalogue import MISSIONS
from bot.games.missions.rules.club.building import built, check_buildable
from bot.games.missions.rules.club.design import ClubMission
from bot.games.missions.rules.layout import Edge
from bot.games.missions.rules.mission import FIRST_REVISION, REVISION, Mission
from bot.games.missions.rules.procedure import Instruction, Light, Procedure, Side, Task
from bot.games.missions.rules.revisions import mission_under
from bot.games.missions.rules.table.bounds import (
    MAX_ARMY_POINTS,
    MAX_OBJECTIVES,
    MAX_PLATOONS,
    MAX_TITLE,
    MAX_TURNS,
    Faces,
    Fingerprint,
    Gliders,
    ObjectiveNumber,
    Platoons,
)
from bot.games.missions.rules.table.platoons import Location, Phase, Platoon, Roster, Team, check_roster, piece_id
from bot.games.missions.rules.table.reports import Note, Report, Verdict
from bot.games.missions.rules.table.roles import Company
from bot.games.missions.rules.table.scoring import Losses, Score
from bot.games.missions.rules.table.script import past_roles, script
from bot.games.missions.rules.turn.house import HouseRules
from bot.rules.notes import PassNote, PhotoCount
from bot.tabletop.rules.model import Point, Tabletop, Trail

Waiver = Literal["independents", "recce", "reveal"]

RECENT = 8
"""The most reports in `MissionTable.recent`, which a card shows under its `news`."""


@dataclass(frozen=True, slots=True)
class Force:
    user: Annotated[int, Field(gt=0, lt=2**63)] | None
    """None while the seat is open, and at a headless table."""
    answered: bool = False
    """Has done its part of a step that both players do at once."""
    seal: Fingerprint = ""
    revealed: bool = False
    company: Company | None = None
    platoons: Platoons | None = None
    reserves: Platoons = 0
    """The platoons still in reserve."""
    ambush: Platoons = 0
    first_wave: Platoons = 0
    """The platoons that were not in reserve, in ambush or in gliders when the force was counted."""
    gliders: Gliders = ()
    losses: Losses | None = None
    handed_in: bool = False
    """Its list came sealed from a league: it cannot be changed at the table, and only its player opens it."""
    roster: Roster = ()
    """Its platoons by name, if its player has given them. Show others only `known_platoons`."""
    entries: Faces = ()
    """The dice for where platoons come on that no named platoon has used yet."""
    pledged: Company | None = None
    """Given ahead, and secret until both lists are in."""
    waivers: Annotated[tuple[Waiver, ...], Field(max_length=3)] = ()
    """Where the set-up need not wait for this player. Only they see it."""

    def __post_init__(self) -> None:
        check_roster(self.roster)
        if self.reserves + len(self.gliders) > (self.platoons or 0):
            raise ValueError("more platoons are held back than the force has")

    @property
    def secret(self) -> bool:
        return bool(self.seal) and not self.revealed

    @property
    def size(self) -> int | None:
        """Its platoons, as counted or else as named."""
        return self.platoons or sum(platoon.counts for platoon in self.roster) or None


@dataclass(frozen=True, slots=True)
class Smoke:
    """A template of smoke. It is lifted as the next turn of the side that fired it begins."""

    seat: Seat
    at: Point


@dataclass(frozen=True, slots=True)
class Battle:
    first: Seat
    elapsed: Annotated[int, Field(ge=0, lt=2 * MAX_TURNS)] = 0
    """Player turns that are over."""
    delay: Platoons = 0
    """Strategic Withdrawal's counter."""
    withdrawn: Platoons = 0
    withdrawal_due: bool = False
    phase: Phase = "start"
    """The first step of this player's turn that is not behind them."""
    played: Phase | None = None
    """The furthest step in which they have made a move."""
    below_half: bool = False
    """Their company was below half strength as their turn began."""
    smoke: Annotated[tuple[Smoke, ...], Field(max_length=2 * MAX_PLATOONS)] = ()

    @property
    def turn(self) -> int:
        return self.elapsed // 2 + 1

    @property
    def active(self) -> int:
        return (self.first + self.elapsed) % 2


@dataclass(frozen=True, slots=True)
class Terms:
    """What an organiser has set for the game."""

    title: Annotated[str, Field(max_length=MAX_TITLE)] = ""
    points: Annotated[int, Field(ge=1, le=MAX_ARMY_POINTS)] | None = None
    deadline: Annotated[int, Field(ge=0, lt=2**36)] | None = None
    """In seconds since 1970."""

    def overdue(self, now: float) -> bool:
        return self.deadline is not None and now > self.deadline


@dataclass(frozen=True, slots=True)
class Bearings:
    """How the players have turned the mission's layout on the shared map."""

    flip_across: bool = False
    flip_down: bool = False
    attacker_turned: bool = False
    """What is the attacker's alone is turned 180° first: they took the other free quarter."""
    entry: Edge | None = None
    """The edge of the unturned layout that was picked for reserves."""
    laid_at: Annotated[int, Field(ge=0)] = 0
    """The step at which the map was added."""


@dataclass(frozen=True, slots=True)
class MissionTable:
    mission: str
    forces: tuple[Force, Force]
    step: Annotated[int, Field(ge=0)] = 0
    """Where the current card starts in the mission's `script`."""
    attacker: Seat | None = None
    chooser: Seat = 0
    """The winner of the last roll-off."""
    finished_first: Seat | None = None
    light: Light = Light.DAY
    battle: Battle | None = None
    verdict: Verdict | None = None
    score: Score | None = None
    news: Annotated[tuple[Report, ...], Field(max_length=24)] = ()
    """What led to the current card, such as this turn's dice."""
    recent: Annotated[tuple[Report, ...], Field(max_length=RECENT)] = ()
    revision: Annotated[int, Field(ge=FIRST_REVISION, le=REVISION)] = FIRST_REVISION
    """The rulings that it began with."""
    lists_fixed: bool = False
    """Undo has gone back over something that the players told each other after sealing."""
    tabletop: Tabletop | None = None
    terms: Terms = Terms()
    bearings: Bearings = Bearings()
    removed_objectives: Annotated[tuple[ObjectiveNumber, ...], Field(max_length=MAX_OBJECTIVES)] = ()
    go: Annotated[int, Field(ge=0, le=3)] = 0
    """How many goes are over, in a step that the players take in turn."""
    passed_to: Seat | None = None
    """Who is awaited after a `/game pass`, until the card changes."""
    note: PassNote = ""
    photos: PhotoCount = 0
    club: ClubMission | None = None
    """A club's version of `mission`, as it was when the table opened."""
    lists_aside: Annotated[tuple[Fingerprint, ...], Field(max_length=2)] = ()
    """The league's lists of players whose seats others have taken. Each is back if its owner is."""
    saves_due: bool = False
    """The Preliminary Bombardment has hit, and the set-up waits for the defender."""
    edition: Literal[1, 2] = 1
    """In edition 1, which older tables keep, nothing follows by itself outside the turn's own steps."""
    house: HouseRules = field(default_factory=HouseRules)

    def __post_init__(self) -> None:
        self._check_mission()
        steps = len(self.script)
        if self.step > steps or (self.step == steps) != (self.battle is not None):
            raise ValueError("the battle starts exactly when the set-up ends")
        if not self.verdict and (self.attacker is None) == self.roles_settled:
            raise ValueError("the attacker is known exactly from step 3")
        if (self.verdict or self.score) and self.attacker is None:
            raise ValueError("a result needs an attacker")

    def _check_mission(self) -> None:
        if self.mission not in MISSIONS:
            raise ValueError("no such mission")
        if self.club and (self.revision != REVISION or check_buildable(self.club).design.based_on != self.mission):
            raise ValueError("the club's mission has another base")

    @property
    def rules(self) -> Mission:
        """The mission as this table plays it."""
        return built(self.club) if self.club else mission_under(self.mission, self.revision)

    @property
    def procedure(self) -> Procedure:
        return self.rules.procedure

    @property
    def script(self) -> tuple[Instruction, ...]:
        return script(self.mission, self.revision, self.club)

    @property
    def roles_settled(self) -> bool:
        """A game that is given up before then has an attacker only so that it can be scored."""
        return self.step >= past_roles(self.script)

    @property
    def solo(self) -> bool:
        """Whether one person runs both sides."""
        return self.forces[0].user is not None and self.forces[0].user == self.forces[1].user

    @property
    def companies(self) -> tuple[Company | None, Company | None]:
        return self.forces[0].company, self.forces[1].company

    def seat_of(self, side: Side) -> int:
        assert self.attacker is not None
        return self.attacker if side is Side.ATTACKER else 1 - self.attacker

    def side_of(self, seat: int) -> Side:
        return Side.ATTACKER if seat == self.attacker else Side.DEFENDER

    def force_of(self, side: Side) -> Force:
        return self.forces[self.seat_of(side)]

    def with_force(self, seat: int, **changes: Any) -> "MissionTable":
        changed = replace(self.forces[seat], **changes)
        return replace(self, forces=(self.forces[0], changed) if seat else (changed, self.forces[1]))

    def with_battle(self, **changes: Any) -> "MissionTable":
        assert self.battle is not None
        return replace(self, battle=replace(self.battle, **changes))

    def platoon(self, seat: int, platoon_id: int) -> Platoon:
        """As it is now."""
        if (found := next((each for each in self.forces[seat].roster if each.id == platoon_id), None)) is None:
            raise MoveNotOpen
        return found

    def with_platoons(self, seat: int, *changed: Platoon) -> "MissionTable":
        """With these in place of the platoons that have their ids. Teams that are now lost or away leave the map."""
        by_id = {platoon.id: platoon for platoon in changed}
        table = self.with_force(seat, roster=tuple(by_id.get(each.id, each) for each in self.forces[seat].roster))
        gone = [team for each in changed for team in each.teams if team.destroyed or each.post is not Location.TABLE]
        return table.without_pieces([piece_id(seat, team) for team in gone])

    def without_pieces(self, ids: Collection[str]) -> "MissionTable":
        if self.tabletop is None or not any(map(self.placed, ids)):
            return self
        trails = [Trail(each.id, each.seat, (each.at,), "removed") for each in self.tabletop.pieces if each.id in ids]
        return replace(self, tabletop=self.tabletop.without_pieces(ids).with_trails(trails))

    def placed(self, piece: str) -> bool:
        return self.tabletop is not None and self.tabletop.piece(piece) is not None

    def on_map(self, seat: int, platoon: Platoon) -> bool:
        return any(self.placed(piece_id(seat, team)) for team in platoon.teams)

    def with_notes(self, change: Callable[[Note], Note]) -> "MissionTable":
        """The table with this change made to each note on its card."""
        news, recent = (
            tuple(change(each) if isinstance(each, Note) else each for each in reports)
            for reports in (self.news, self.recent)
        )
        return replace(self, news=news, recent=recent)

    def unanswered(self) -> "MissionTable":
        return self.with_force(0, answered=False).with_force(1, answered=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class HeadlessTable(MissionTable):
    """A table that carries its mission, which need not be in the catalogue. It is never stored."""

    given: Mission
    given_script: tuple[Instruction, ...]

    def _check_mission(self) -> None:
        """A `Mission` checks itself."""

    @property
    def rules(self) -> Mission:
        """Two fortified companies play another mission than the one given."""
        return self.given if self.mission == self.given.key else mission_under(self.mission, self.revision)

    @property
    def script(self) -> tuple[Instruction, ...]:
        return self.given_script if self.mission == self.given.key else script(self.mission, self.revision)


Moved = tuple[MissionTable, list[Report]]
"""The table after a move, and what the move brought about."""


def is_hidden(table: MissionTable, seat: int) -> bool:
    """A force is secret while its list is sealed, and until the table is past the sealing. No result opens it."""
    sealing = any(step.task is Task.LISTS for step in table.script[table.step :])
    return table.forces[seat].secret or sealing


def known_size(table: MissionTable, seat: int) -> int | None:
    """The size of a force, unless only its secret platoons would tell it."""
    force = table.forces[seat]
    return force.platoons if is_hidden(table, seat) else force.size


def is_kept(table: MissionTable, seat: int) -> bool:
    """Whether all of a force is named and public, so that the table counts its platoons and nobody need be asked."""
    force = table.forces[seat]
    named = sum(platoon.counts for platoon in force.roster)
    return named >= (force.size or 1) and not is_hidden(table, seat)


def _given_away(table: MissionTable, seat: int, platoon: Platoon) -> bool:
    """Reserves are public, and so is whatever has been seen on the table."""
    if platoon.post is Location.AMBUSH:
        return False
    seen = platoon.alive != platoon.teams or table.on_map(seat, platoon)
    return seen or platoon.post is not Location.TABLE or platoon.came_from is not None


def known_platoons(table: MissionTable, seat: int) -> tuple[Platoon, ...]:
    roster = table.forces[seat].roster
    return tuple(each for each in roster if _given_away(table, seat, each)) if is_hidden(table, seat) else roster


def fielded(table: MissionTable, seat: int) -> list[Platoon]:
    """A side's platoons that are in action and no secret, so that a step of the turn may name them."""
    return [each for each in known_platoons(table, seat) if each.in_action]


def platoons_seen_by(table: MissionTable, seat: int, owner: int) -> tuple[Platoon, ...]:
    return table.forces[owner].roster if seat == owner or table.solo else known_platoons(table, owner)


def is_followed(table: MissionTable, platoon: Platoon, team: Team) -> bool:
    """Whether coming on and digging in by hand count as this team's move. In edition 1 that takes a profile."""
    return table.edition > 1 or platoon.profile_of(team) is not None


def harmed_by_hand(table: MissionTable, platoon: Platoon) -> Platoon:
    """A loss or a bail-out that a player enters calls for morale as one that the bot rolls does."""
    return replace(platoon, morale_due=True) if table.battle and table.edition > 1 else platoon
