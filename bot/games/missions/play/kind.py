"""The mission as a kind of game, its entries in the log, and whose their dice are."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, cast

from pydantic import AfterValidator, Field, TypeAdapter

from bot.engine.rules import GameResult, MoveNotOpen, Seat, WrongSeat
from bot.errors import Refusal
from bot.games.missions.play.mapping import MissionMap
from bot.games.missions.rules.catalogue import MISSIONS
from bot.games.missions.rules.club.building import built
from bot.games.missions.rules.club.design import ClubMission
from bot.games.missions.rules.forces.fitting import unlabelled
from bot.games.missions.rules.mission import Mission
from bot.games.missions.rules.table.claims import cut_short
from bot.games.missions.rules.table.favour import may_favour
from bot.games.missions.rules.table.game import RULES, card_of, with_news
from bot.games.missions.rules.table.moves import Pass
from bot.games.missions.rules.table.reports import GliderLanding, Note, PlatoonNews, Report, Roll
from bot.games.missions.rules.table.reserves import Arrivals
from bot.games.missions.rules.table.roles import Decision, RollOff
from bot.games.missions.rules.table.scoring import Score
from bot.games.missions.rules.table.setup import after_undo, seat_user
from bot.games.missions.rules.table.state import MissionTable, Moved
from bot.i18n import Domain
from bot.markup import mention
from bot.play.declarations import UNNAMED, Shares, divided
from bot.play.game import Step
from bot.play.kinds import RuledKind, Seats
from bot.rules.dice.source import ScriptedDice
from bot.rules.ending import Ending
from bot.store.records import Event, Json, Secret

_ = Domain("battle")

PASSED = "mission.passed"
TURN_STEP = "phase"
"""The area of the entries that `turn_log` makes."""


def _nameless(report: Report, seat: int) -> Report:
    return replace(report, label="") if isinstance(report, PlatoonNews) and report.seat == seat else report


class MissionKind(RuledKind[MissionTable], MissionMap):
    rules = RULES
    can_be_won = True

    def players(self, state: MissionTable) -> tuple[int, ...]:
        return tuple(force.user for force in state.forces if force.user)

    def seats(self, state: MissionTable) -> Seats:
        return tuple(force.user for force in state.forces)

    def passed(self, state: MissionTable, user_id: int, note: str) -> Step[None]:
        users = self.seats(state)
        nobody = Refusal(_.lazy("There is nobody to pass to at this table. `/mission status` shows its next step."))
        if not all(users):
            raise nobody
        seat = users.index(user_id)
        other = users[1 - seat] or 0
        try:
            after, _report = RULES.apply(state, seat, Pass(note), ScriptedDice(()))
        except MoveNotOpen:
            raise nobody from None
        except WrongSeat as wrong:
            raise wrong.reworded(_.lazy("The table is already waiting for {player}.", player=mention(other))) from None
        return Step(PASSED, None, {"to_user": other}, after, move=True)

    def without(self, state: MissionTable, user_id: int, stand_in: int) -> MissionTable:
        state = self.map_without(state, user_id)
        for seat, force in enumerate(state.forces):
            if force.user == user_id:
                nameless = tuple(unlabelled(each).called(f"{'AB'[seat]}{each.id}") for each in force.roster)
                state = state.with_force(seat, user=stand_in, roster=nameless)
                news, recent = (tuple(_nameless(each, seat) for each in part) for part in (state.news, state.recent))
                state = replace(state, news=news, recent=recent, note="")
        return state.with_notes(lambda note: replace(note, user=stand_in) if note.user == user_id else note)

    def referees(self, state: MissionTable) -> bool:
        """Where no force is named, the players keep the battle by hand."""
        return bool(state.battle and not state.verdict and any(force.roster for force in state.forces))

    def referees_change(self, before: MissionTable, after: MissionTable) -> bool:
        """So too for the first force to be named in a battle."""
        return self.referees(before) or bool(before.battle and self.referees(after))

    def may_favour(self, before: MissionTable, after: MissionTable, user_id: int) -> bool:
        return may_favour(before, after, self.seats(before).index(user_id))

    def undone(self, now: MissionTable, earlier: MissionTable) -> MissionTable:
        return after_undo(now, earlier)

    def seated(self, state: MissionTable, seat: int, user_id: int) -> MissionTable:
        return seat_user(state, seat, user_id)[0]

    def ended(self, state: MissionTable, ending: Ending) -> MissionTable:
        return cut_short(state, ending)

    def decided(self, state: MissionTable) -> bool:
        return state.verdict is not None

    def result_told(self, entry: Event) -> GameResult | None:
        if not entry.action.startswith(("mission.", f"{TURN_STEP}.")) or "reports" not in entry.data:
            return None
        told = MissionEntry.read(entry.data)
        score = next((each for each in reversed(told.reports) if isinstance(each, Score)), None)
        # A score that was worked out with no table decides nothing.
        return score.result(told.attacker) if score and told.attacker is not None and any(told.users) else None

    def result_detail(self, state: MissionTable) -> Json:
        return {"mission": state.mission, "attacker": state.attacker if state.roles_settled else None}


def _check_played(table: MissionTable) -> MissionTable:
    if all(force.user is None for force in table.forces):
        raise ValueError("nobody is playing")
    return table


MISSION = MissionKind(
    "mission",
    cast(type[MissionTable], Annotated[MissionTable, AfterValidator(_check_played)]),
    _.lazy("a mission"),
    _.lazy("No mission is being played here. Start one with `/mission setup`."),
)


@dataclass(frozen=True, slots=True)
class MissionEntry:
    """An event's data: its reports, and enough of the table to word them. Rolls made without a table have no users."""

    reports: Annotated[tuple[Report, ...], Field(max_length=32)]
    mission: str = ""
    users: tuple[int, int] = (0, 0)
    attacker: Seat | None = None
    club: ClubMission | None = None

    @property
    def rules(self) -> Mission | None:
        return built(self.club) if self.club else MISSIONS.get(self.mission)

    @classmethod
    def at(cls, table: MissionTable, reports: Sequence[Report] = ()) -> "MissionEntry":
        first, second = (force.user or 0 for force in table.forces)
        return cls(
            tuple(reports), table.mission, (first, second), table.attacker, table.club and table.club.without_prose()
        )

    @classmethod
    def read(cls, data: Json) -> "MissionEntry":
        return _ENTRY.validate_python(data)

    def data(self) -> Json:
        dumped: Json = _ENTRY.dump_python(self, mode="json", exclude=None if self.club else {"club"})
        return dumped


_ENTRY = TypeAdapter(MissionEntry)


@dataclass(frozen=True, slots=True)
class Progress:
    """A stored move, for its reply."""

    revealed: tuple[int, ...] = ()
    """The seats whose lists it opened."""
    calls: bool = True
    """There is a new card, or somebody new to ping. Otherwise the card on show is only brought up to date."""


def logged(
    action: str,
    before: MissionTable | None,
    table: MissionTable,
    reports: Sequence[Report],
    secrets: Sequence[Secret] = (),
) -> Step[Progress]:
    """The step for a table that has these reports on its card."""
    if before is None or card_of(before) != card_of(table):
        calls = True
    else:
        calls = bool(set(MISSION.awaited(table)) - set(MISSION.awaited(before)))
    revealed = tuple(report.seat for report in reports if isinstance(report, Note) and report.what == "revealed")
    data = MissionEntry.at(table, reports).data()
    return Step(f"mission.{action}", Progress(revealed, calls), data, table, revealing=bool(revealed), secrets=secrets)


def to_step(action: str, before: MissionTable | None, moved: Moved, secrets: Sequence[Secret] = ()) -> Step[Progress]:
    """For what the rules have no move for, and is no correction: opening a table, or changing who sits at it."""
    return replace(logged(action, before, with_news(before, moved), moved[1], secrets), move=True)


_ATTACKERS_ROLLS = ("first-wave", "quadrants", "drift", "craft", "crash")


def mission_shares(event: Event, _previous: Event | None) -> Shares:
    if not event.dice or event.action in ("mission.random", "mission.setup"):
        return Shares()
    return Shares(divided(event, event.user_id, _claims(MissionEntry.read(event.data), event.user_id)))


def _claims(entry: MissionEntry, asker: int) -> Iterator[tuple[int, int]]:
    def player(seat: int | None) -> int:
        return asker if seat is None else entry.users[seat] or asker

    for each in entry.reports:
        match each.roll if isinstance(each, Decision) else each:
            case RollOff(rounds=rounds):
                for first, second in rounds:
                    yield from ((player(0), first), (entry.users[1] or UNNAMED, second))
            case Arrivals() as arrivals:
                yield from ((player(arrivals.seat), face) for face in (*arrivals.faces, *arrivals.entries))
            case GliderLanding(search=search, runs=runs):
                yield from ((player(entry.attacker), face) for face in (search, *runs))
            case Roll(purpose=purpose, faces=faces) if purpose in _ATTACKERS_ROLLS:
                yield from ((player(entry.attacker), face) for face in faces)
