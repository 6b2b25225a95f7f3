"""The cards of a mission's turn that `sitrep doctor` tries."""

from collections.abc import Callable, Iterator
from typing import Any

from bot.games.missions.ai.player import next_move
from bot.games.missions.play.kind import MISSION
from bot.games.missions.play.moves import answer_step
from bot.games.missions.play.turn_log import playing_seat, turn_step
from bot.games.missions.present.profiles.editor import ForceView, editor_card
from bot.games.missions.present.turn import assault, bombardment, moving, shooting
from bot.games.missions.present.turn.record import record_card
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn import fire_plan
from bot.games.missions.rules.turn.assault_plan import charges_in_reach
from bot.games.missions.rules.turn.phases import TurnMove, phase_of
from bot.play.game import Game, Step
from bot.play.rehearsal import Rehearsal
from bot.present.card import Card
from bot.rules.dice.source import Dice

_MOST_STEPS = 60
"""About eight turns. The two forces usually meet in the third or fourth."""


def _play_a_step(rehearsal: Rehearsal) -> None:
    def scripted(game: Game, dice: Dice) -> Step[Any]:
        table = game.state_of(MISSION)
        seat = playing_seat(table, rehearsal.actor)
        if isinstance(move := next_move(table, seat), TurnMove):
            return turn_step(table, seat, move, dice)
        return answer_step(game, rehearsal.actor, move, dice, seat)

    rehearsal.record(scripted)


def _play_until(rehearsal: Rehearsal, holds: Callable[[MissionTable, int], object]) -> tuple[MissionTable, int] | None:
    """The table and the seat to play. None if the battle ends or drags on before that."""
    while len(rehearsal.events) < _MOST_STEPS and not (table := rehearsal.game.state_of(MISSION)).verdict:
        if holds(table, seat := playing_seat(table, rehearsal.actor)):
            return table, seat
        _play_a_step(rehearsal)
    return None


def _may_move(table: MissionTable, _seat: int) -> bool:
    return phase_of(table) == "moving"


def _may_shoot_and_bombard(table: MissionTable, seat: int) -> bool:
    if phase_of(table) != "shooting":
        return False
    plan = fire_plan.proposed(table, seat)
    return bool(plan.volleys and plan.bombardments)


def _may_charge(table: MissionTable, seat: int) -> bool:
    return phase_of(table) == "assault" and any(charges_in_reach(table, seat))


def samples(rehearsal: Rehearsal) -> Iterator[tuple[str, Card]]:
    """Each panel at the first moment at which it has something to propose."""
    if reached := _play_until(rehearsal, _may_move):
        table, seat = reached
        roster = table.forces[seat].roster
        yield "a platoon's profiles", editor_card(ForceView(table, seat, roster), roster[1])
        yield "a mission's movement panel", moving.panel(table, seat)
    if reached := _play_until(rehearsal, _may_shoot_and_bombard):
        plan = fire_plan.proposed(*reached)
        draft = shooting.mark_of(plan)
        yield "a mission's plan of fire", shooting.panel(*reached)
        yield "a mission's volley panel", shooting.platoon_card(*reached, plan, draft, plan.volleys[0].shooter)
        yield "a mission's bombardment panel", bombardment.panel(*reached, plan.bombardments[0], draft)
        _play_a_step(rehearsal)
        yield "the record of a mission's turn", record_card(rehearsal.events[-1:])
    if reached := _play_until(rehearsal, _may_charge):
        yield "a mission's assault panel", assault.panel(*reached)
