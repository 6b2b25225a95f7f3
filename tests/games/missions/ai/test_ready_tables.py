"""The proposed deployment of every mission, measured without the code that proposes it."""

from dataclasses import replace
from itertools import combinations
from math import dist

import pytest

from bot.engine.rules import MoveNotOpen, WrongSeat
from bot.errors import Refusal
from bot.games.missions.play.kind import MISSION
from bot.games.missions.rules.map.ground import Ground
from bot.games.missions.rules.map.objectives import objectives
from bot.games.missions.rules.table.answers import open_answers
from bot.games.missions.rules.table.game import RULES
from bot.games.missions.rules.table.moves import Answer
from bot.games.missions.rules.table.platoons import Location, TeamKind, piece_id
from bot.games.missions.rules.turn import deploy
from bot.rules.dice.source import SeededDice
from bot.tabletop.rules.ground import features_at
from tests.games.missions.driver import Driver
from tests.games.missions.ready import PACK, ready


def spots(table, seat, platoon):
    return [piece.at for team in platoon.alive if (piece := table.tabletop.piece(piece_id(seat, team)))]


def inside(area, piece):
    (x, y), radius = piece.at, piece.radius
    return area.left + radius <= x <= area.right - radius and area.top + radius <= y <= area.bottom - radius


def hangs_together(points):
    reached, left = points[:1], points[1:]
    while near := [each for each in left if any(dist(each, other) <= 4 for other in reached)]:
        reached, left = reached + near, [each for each in left if each not in near]
    return not left


@pytest.mark.parametrize("number", PACK)
def test_every_mission_is_deployed_legally_and_together(number):
    table = ready(number, seed=number)
    shown, ground = MISSION.table(table), Ground.of(table)
    assert table.battle.elapsed == 0
    assert all(inside(each.area, shown.piece(each.id)) for each in objectives(table))
    assert all(dist(a.at, b.at) >= a.radius + b.radius for a, b in combinations(shown.pieces, 2))
    for seat, force in enumerate(table.forces):
        drops_in = number == 18 and seat == table.attacker
        starting = [each for each in force.roster if each.counts and each.post is Location.TABLE and not drops_in]
        assert all(len(spots(table, seat, each)) == len(each.alive) for each in starting)
        assert all(hangs_together(spots(table, seat, each)) for each in starting if each.alive == each.teams)
        zones = ground.deployment(table.side_of(seat)) or ground.quarters(None)
        pieces = [shown.piece(piece_id(seat, team)) for each in starting if not each.came_from for team in each.alive]
        assert all(any(inside(zone, piece) for zone in zones) for piece in pieces)
    stored = table.with_force(0, user=1)
    assert MISSION.decode(MISSION.encode(stored)) == stored


def test_the_defence_guards_each_objective_and_infantry_favour_cover():
    covered = []
    for seed in range(4):
        table = ready(5, seed)
        infantry = [
            at for each in table.forces[1].roster if each.has(TeamKind.INFANTRY) for at in spots(table, 1, each)
        ]
        assert all(min(dist(table.tabletop.piece(each.id).at, at) for at in infantry) < 6 for each in objectives(table))
        covered += [
            any(each.kind not in ("road", "hill") for each in features_at(table.tabletop, at)) for at in infantry
        ]
    assert sum(covered) > len(covered) / 2


def test_a_placing_is_checked_whoever_proposed_it():
    table, dice = RULES.apply(ready(5), 0, Answer("turn"), SeededDice(0))[0], SeededDice(0)
    (move,) = deploy.suggestions(table, 1)
    (placing,) = move.platoons
    reserve = next(each for each in table.forces[1].roster if each.post is Location.RESERVE)
    with pytest.raises(WrongSeat):
        RULES.apply(table, 0, move, dice)
    for wrong in ([replace(placing, platoon=reserve.id)], [replace(placing, spots=placing.spots[1:])], [placing] * 2):
        with pytest.raises(MoveNotOpen):
            RULES.apply(table, 1, deploy.Deploy(wrong), dice)
    for wrong in (((30, 5), (30, 8), (30, 11)), placing.spots[:1] * 3):
        with pytest.raises(Refusal, match="ambushes from your deployment zone"):
            RULES.apply(table, 1, deploy.Deploy([replace(placing, spots=wrong)]), dice)
    assert not move.objections(table, 1) and move.objections(table.with_battle(played="moving"), 1)


@pytest.mark.parametrize(("edition", "offered"), [(1, False), (2, True)])
def test_a_stored_table_keeps_its_steps(edition, offered):
    driver, seen = Driver("hold-the-line"), set()
    driver.table = replace(driver.table, edition=edition)
    while driver.table.battle is None:
        seen |= open_answers(driver.table, driver.awaited[0]).keys()
        driver.go_on()
    assert ("all-set" in seen) is offered


def test_surprise_leaves_the_defenders_on_the_table_pinned_down():
    table = ready(18)
    for platoon in table.forces[1].roster:
        assert all(("pinned" in each.markers) == (platoon.post is Location.TABLE) for each in platoon.teams)


def test_in_no_mans_land_each_side_starts_as_near_to_its_own_objective_as_the_enemy_does():
    table = ready(13)
    for objective in objectives(table):
        keeper, at = table.seat_of(objective.placed_by), table.tabletop.piece(objective.id).at
        own, enemy = (
            min(dist(at, each.at) for each in table.tabletop.pieces if each.seat == seat)
            for seat in (keeper, 1 - keeper)
        )
        assert enemy > 11 and own < enemy + 4
