"""A player that takes whatever the bot would propose, from the lists to the score."""

from collections.abc import Iterator

from bot.games.missions.ai.preparing import set_up_move
from bot.games.missions.rules.map.ground import Ground
from bot.games.missions.rules.table import battle
from bot.games.missions.rules.table.answers import open_answers
from bot.games.missions.rules.table.game import turn_offers
from bot.games.missions.rules.table.moves import Answer, Move
from bot.games.missions.rules.table.platoons import Location
from bot.games.missions.rules.table.prompt import Ask, prompt
from bot.games.missions.rules.table.reports import Survey
from bot.games.missions.rules.table.scoring import Foothold
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn import deploy, start
from bot.tabletop.rules.spots import Limits

CLOSING_TIME = 12
"""The last turn of a battle that has no other end. It is that of a landing."""


def _survey(table: MissionTable) -> Survey:
    return next((each for each in table.news if isinstance(each, Survey)), Survey(()))


def _stop(table: MissionTable) -> Answer:
    if table.procedure.by_objectives:
        return Answer("foothold", _survey(table).foothold or Foothold.NOTHING)
    return Answer("winner", table.procedure.otherwise or "nobody")


def _withdrawals(table: MissionTable, seat: int) -> Iterator[Answer]:
    """The platoon with the fewest teams goes first."""
    if leaving := battle.platoons_to_withdraw(table):
        yield Answer("transfer", min(leaving, key=lambda each: len(each.platoon.alive)).key)
    yield from (Answer("objective", number) for number in open_answers(table, seat).get("objective", ()))


def _craft_are_free(table: MissionTable, seat: int) -> bool:
    assert table.tabletop is not None
    ground = Ground.of(table)
    sea = Limits([ground.zone(each) for each in ground.deployment(table.side_of(seat))])
    return not any(sea.allow(table.tabletop, each.at) for each in table.tabletop.pieces if each.seat == seat)


def _arrivals(table: MissionTable, seat: int) -> Iterator[Move]:
    """An ambush waits for the enemy's second move, and a platoon afloat for the sea to be clear."""
    for move in deploy.suggestions(table, seat):
        platoon = table.platoon(seat, move.platoons[0].platoon)
        if not deploy.is_optional(table, seat, platoon):
            yield move
        elif platoon.post is Location.AMBUSH:
            yield from [move] * (battle.fighting(table).turn > 1)
        elif _craft_are_free(table, seat):
            yield move


def _in_turn(table: MissionTable, seat: int) -> Iterator[Move]:
    yield from start.suggestions(table, seat)
    if (winner := _survey(table).winner) is not None:
        yield Answer("ending", winner)
    yield from _withdrawals(table, seat)
    yield from _arrivals(table, seat)
    yield from (offer.moves[0] for offer in turn_offers(table, seat))
    yield Answer("turn")


def can_play(table: MissionTable) -> bool:
    """Whether it may take this turn for one who runs both sides: it needs a map and every team's numbers."""
    known = all(force.roster and all(each.profiles for each in force.roster) for force in table.forces)
    return bool(table.solo and table.tabletop and known and prompt(table).ask is Ask.TURN)


def next_move(table: MissionTable, seat: int) -> Move:
    """For a named force, and the seat's view. It plays on for as long as the mission does."""
    if table.battle is None:
        return set_up_move(table, seat)
    return _stop(table) if prompt(table).ask is Ask.TIME_UP else next(_in_turn(table, seat))


def scripted(table: MissionTable, seat: int) -> Move:
    """The same, as a `Player` that stops at closing time."""
    late = table.battle and table.battle.turn > CLOSING_TIME and _survey(table).winner is None
    return _stop(table) if late else next_move(table, seat)
