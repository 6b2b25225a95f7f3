"""Whole battles on a map, through the rules interface."""

from itertools import combinations, islice
from math import dist
from random import Random

import pytest

from benchmarks.missions import fight
from bot.engine.headless import play_out
from bot.engine.rules import SEATS
from bot.games.missions.ai.player import scripted
from bot.games.missions.ai.ready import random_map, with_ready_forces
from bot.games.missions.play.kind import MISSION
from bot.games.missions.play.turn_log import TurnEntry, turn_step
from bot.games.missions.rules.table.game import RULES
from bot.games.missions.rules.table.platoons import Location, piece_id
from bot.games.missions.rules.turn.phases import TurnMove
from bot.rules.dice.source import SeededDice
from tests.games.missions.ready import PACK, ready

HASTY = ("ending", "winner", "broken", "foothold", "passed", "seal", "force")
TOUCHING = 0.05


def check_position(table):
    """The map holds only teams that are in the fight, on no other base, and the table can be stored."""
    present = {
        piece_id(seat, team)
        for seat in SEATS
        for each in table.forces[seat].roster
        if each.post is Location.TABLE
        for team in each.alive
    }
    assert {each.id for each in table.tabletop.pieces if each.seat is not None} <= present
    teams = [each for each in MISSION.table(table).pieces if each.seat is not None]
    assert not [
        (a.name, b.name) for a, b in combinations(teams, 2) if dist(a.at, b.at) < a.radius + b.radius - TOUCHING
    ]
    stored = table.with_force(0, user=1)
    assert MISSION.decode(MISSION.encode(stored)) == stored


@pytest.mark.parametrize("number", [5, 8, 17])
def test_scripted_players_fight_to_a_score(number):
    fought = fight(PACK[number], seed=1)
    assert sum(RULES.result(fought.table).points) == 7 and fought.ending != "closing time"
    assert fought.teams_lost > 5 and fought.moves["deploy"] > 2
    check_position(fought.table)


@pytest.mark.parametrize("number", PACK)
def test_the_scripted_player_breaks_no_rule_in_its_first_turn(number):
    table, dice = ready(number, seed=number), SeededDice(number)
    while table.battle.elapsed == 0:
        seat = RULES.awaited(table)[0].seat
        if isinstance(move := scripted(RULES.view(table, [seat]), seat), TurnMove):
            step = turn_step(table, seat, move, dice)
            assert not step.objections and TurnEntry.read(step.data).beats == tuple(step.result)
            table = step.state
        else:
            table, _report = RULES.apply(table, seat, move, dice)
    check_position(table)


def erratic(seed):
    """It makes any listed move but one that ends the game, and half the time the scripted one, to get somewhere."""
    random = Random(seed)

    def play(view, seat):
        if random.random() < 0.5:
            return scripted(view, seat)
        offers = [each for each in RULES.legal_moves(view, seat) if each.what not in HASTY]
        return random.choice(random.choice(offers).moves) if offers else scripted(view, seat)

    return play


@pytest.mark.parametrize("number", [2, 7, 10, 14, 16])
def test_random_play_on_a_map_keeps_it_sound(number):
    dice = SeededDice(number)
    table = with_ready_forces(PACK[number], random_map(dice))
    for played in islice(play_out(RULES, table, [erratic(number), erratic(-number - 1)], dice), 80):
        check_position(played.state)
    assert played.state.battle
