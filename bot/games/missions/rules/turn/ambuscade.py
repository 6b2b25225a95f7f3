"""The Ambuscade's one volley, before the first turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from bot.engine.rules import MoveNotOpen, WrongSeat
from bot.games.missions.rules.map.deployment import places_ambush, platoons_owed
from bot.games.missions.rules.procedure import Side
from bot.games.missions.rules.table.platoons import Location, Phase
from bot.games.missions.rules.table.prompt import on_card
from bot.games.missions.rules.table.state import MissionTable, fielded
from bot.games.missions.rules.turn import volley_dice, volleys
from bot.games.missions.rules.turn.phases import Played, TurnMove
from bot.rules.dice.source import Dice

_AT_SIDE_ARMOUR = volleys.Overruled(side=True)


def ambuscade_volleys(table: MissionTable) -> list[volleys.WorkedOut]:
    """Those open to an Ambuscade that is on the map and has not fired, the deadliest first."""
    if table.battle or table.verdict or table.edition == 1 or not (table.tabletop and table.rules.layout.ambuscade):
        return []
    if not on_card(table, None, places_ambush) or platoons_owed(table, seat := table.seat_of(Side.DEFENDER)):
        return []
    lurking = [each for each in table.forces[seat].roster if each.came_from is Location.AMBUSH and each.in_action]
    if not lurking or any(team.fired for each in lurking for team in each.teams):
        return []
    targets = (each for each in fielded(table, 1 - seat) if table.on_map(1 - seat, each))
    worked = (volleys.work_out(table, seat, lurking[0], each, overruled=_AT_SIDE_ARMOUR) for each in targets)
    return sorted((each for each in worked if each.ready), key=lambda each: -sum(one.weight for one in each.bursts))


@dataclass(frozen=True, slots=True)
class FireAmbuscade(TurnMove):
    name: ClassVar[str] = "ambuscade"
    phase: ClassVar[Phase | None] = None
    target: int

    def play(self, table: MissionTable, seat: int, dice: Dice) -> Played:
        if (volley := next((each for each in ambuscade_volleys(table) if each.target.id == self.target), None)) is None:
            raise MoveNotOpen
        if seat != volley.seat:
            raise WrongSeat([volley.seat])
        return volley_dice.fire(table, volley, dice)


def suggestions(table: MissionTable, seat: int) -> Sequence[TurnMove]:
    return [FireAmbuscade(each.target.id) for each in ambuscade_volleys(table) if each.seat == seat]
