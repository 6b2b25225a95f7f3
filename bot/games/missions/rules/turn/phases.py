"""The steps of a player's turn, the moves that make them, and what lapses between turns."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import ClassVar, get_args

from bot.engine.rules import SEATS
from bot.games.missions.rules.table.platoons import Phase, Platoon, piece_id
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn.beats import Beat
from bot.i18n import Domain, Text
from bot.rules.dice.source import Dice

_ = Domain("phases")

PHASES: tuple[Phase, ...] = get_args(Phase)

Played = tuple[MissionTable, list[Beat]]


class TurnMove(ABC):
    """Each subclass is a frozen dataclass of plain data, and names a platoon by its id."""

    __slots__ = ()

    name: ClassVar[str]
    """It is in the log, so it never changes."""
    phase: ClassVar[Phase | None]
    """None for a move that is no step of the turn, and may be made at any time."""

    @abstractmethod
    def play(self, table: MissionTable, seat: int, dice: Dice) -> Played:
        """It raises a `Refusal`, before any die, for what cannot be done at all."""

    def objections(self, table: MissionTable, seat: int) -> Sequence[Text]:
        """A sentence for each of our rules that it breaks, but for the order of the turn."""
        return ()

    def ends_phase(self, after: MissionTable, seat: int) -> bool:
        """Whether the turn goes on to its next step. If not, the player stays in this one."""
        return True


def phase_of(table: MissionTable) -> Phase:
    assert table.battle is not None
    return table.battle.phase


def entering(table: MissionTable, seat: int, phase: Phase | None) -> MissionTable:
    """The turn never goes back, and a move out of turn leaves it where it is."""
    if phase is None or (battle := table.battle) is None or battle.active != seat:
        return table
    return table.with_battle(played=max(phase, battle.played or phase, key=PHASES.index))


def having_played(table: MissionTable, seat: int, move: TurnMove) -> MissionTable:
    if move.phase is None or table.battle is None or table.battle.active != seat:
        return table
    reached = PHASES.index(move.phase) + move.ends_phase(table, seat)
    return table.with_battle(phase=PHASES[max(reached, PHASES.index(table.battle.phase))])


def out_of_order(table: MissionTable, seat: int, phase: Phase | None) -> Iterator[Text]:
    """Platoons that have not acted may still do so, until a later step has been played."""
    if phase is None:
        return
    if table.battle is None or table.battle.active != seat:
        yield _.lazy("It is not this side's turn.")
    elif table.battle.played and PHASES.index(table.battle.played) > PHASES.index(phase):
        yield _.lazy("That step of the turn is over: platoons move, then shoot, then assault.")


def _gone_to_ground(table: MissionTable, seat: int, platoon: Platoon) -> Platoon:
    """With no map, the bot knows who has moved only if the turn was played by its steps."""
    idle = (
        team.marked("gone-to-ground")
        for team in platoon.manned
        if team.pace == "still" and not team.fired
        if table.placed(piece_id(seat, team)) or (table.tabletop is None and phase_of(table) not in PHASES[:2])
    )
    return platoon.with_teams(idle) if platoon.in_action and table.edition > 1 else platoon


def between_turns(table: MissionTable) -> MissionTable:
    """As a player's turn ends: their idle teams go to ground, and the other side's pace and smoke lapse."""
    assert table.battle is not None
    ending, unstarted = table.battle.active, table.battle.played is None
    for seat in SEATS:
        roster = (
            _gone_to_ground(table, seat, each)
            if seat == ending
            else each.with_teams(replace(team, pace="still", rough=False) for team in each.teams)
            for each in table.forces[seat].roster
        )
        if seat == ending and unstarted:  # The channel was told that they went on without testing.
            roster = (replace(each, morale_due=False) for each in list(roster))
        table = table.with_force(seat, roster=tuple(roster))
    assert table.battle is not None
    smoke = tuple(each for each in table.battle.smoke if each.seat == ending)
    return table.with_battle(phase="start", played=None, smoke=smoke)
