"""The Movement step by its rules. Infantry move 6″, and a medium tank 12″, or 8″ in rough going."""

import random
from dataclasses import replace
from itertools import combinations
from math import dist

import pytest

from bot.engine.rules import SEATS, MoveNotOpen
from bot.errors import Refusal
from bot.games.missions.rules.map.objectives import survey
from bot.games.missions.rules.procedure import Light, Side
from bot.games.missions.rules.table.game import RULES
from bot.games.missions.rules.table.moves import Answer
from bot.games.missions.rules.table.platoons import RADII, Location, destroy, piece_id
from bot.games.missions.rules.turn import deploy, move_advice, pathing, walking
from bot.games.missions.rules.turn.going import Going
from bot.games.missions.rules.turn.move_orders import MoveOrder, as_move, as_moves, movable
from bot.games.missions.rules.turn.moving import MoveForce, PlatoonMove
from bot.games.missions.rules.turn.pathing import TeamMove
from bot.rules.dice.source import ScriptedDice, SeededDice
from bot.tabletop.rules.ground import features_at
from bot.tabletop.rules.measures import length
from bot.tabletop.rules.model import Feature
from tests.games.missions.positions import area, marked, position, spots, teams_of
from tests.games.missions.ready import named, ready

TANKS, RIFLES, EAST = "Medium Tanks", "Able Rifles", 90


def order(table, name, *args, **more):
    seat, platoon = named(table, name)
    return MoveForce([*filter(None, as_moves(table, seat, [MoveOrder(platoon.id, *args, **more)]))])


def exactly(table, name, across, down=0, **more):
    return order(table, name, "exactly", points=((20, 20), (20 + across, 20 + down)), **more)


def played(table, move, *faces):
    after, report = RULES.apply(table, 0, move, dice := ScriptedDice(faces))
    assert not dice.left
    assert [face for beat in report.beats for _seat, face in beat.rolled()] == list(faces)
    return after


def objections(table, move):
    return " ".join(map(str, move.objections(table, 0)))


def across(table, name):
    return {x for x, _y in spots(table, name)}


@pytest.mark.parametrize(
    ("name", "terrain", "double", "end"),
    [
        (RIFLES, [], False, 16),
        (RIFLES, [], True, 22),
        (RIFLES, [area("wood", 12, 0, 40, 48)], False, 16),
        (TANKS, [], False, 22),
        (TANKS, [], True, 34),
        (TANKS, [area("hill", 12, 0, 40, 48)], False, 22),
        (TANKS, [area("wood", 12, 0, 40, 48)], False, 18),
        (TANKS, [area("wood", 0, 0, 11, 48)], False, 18),
        (TANKS, [area("wood", 21, 0, 40, 48)], False, 20.9),
    ],
)
@pytest.mark.parametrize("scale", [1, 2.5])
def test_a_platoon_goes_as_far_as_its_profile_and_the_going_allow(name, terrain, double, end, scale):
    scaled = [replace(each, points=tuple((x * scale, y * scale) for x, y in each.points)) for each in terrain]
    table = position(*scaled, scale=scale, **{name: (10, 10)})
    move = order(table, name, "heading", EAST, double=double)
    assert [each.path[-1][0] for each in move.platoons[0].paths] == pytest.approx(
        [end * scale] * len(spots(table, name))
    )
    assert not objections(table, move)


def test_a_road_carries_a_tank_over_a_river_with_no_check():
    river, road = Feature(1, "river", ((15, 0), (15, 48))), Feature(2, "road", ((0, 10), (72, 10)))
    table = position(river, road, Medium_Tanks=(10, 10))
    after = played(table, order(table, TANKS, "heading", EAST, team=teams_of(table, TANKS)[0].id))
    assert spots(after, TANKS)[0] == (22, 10)


@pytest.mark.parametrize(("kind", "bogged"), [("wood", [1, 0, 0, 0, 0]), ("ruins", [1, 1, 1, 0, 0])])
def test_each_vehicle_tests_on_two_or_on_its_skill_and_sticks_where_it_fails(kind, bogged):
    table = position(area(kind, 14, 0, 30, 48), Medium_Tanks=(10, 10))
    after = played(table, exactly(table, TANKS, 8), 1, 2, 3, 4, 6)
    assert ["bogged" in team.markers for team in teams_of(after, TANKS)] == bogged
    assert [x for x, _y in spots(after, TANKS)] == [14.1 if each else 18 for each in bogged]
    assert [each.path[-1] for each in after.tabletop.trails] == spots(after, TANKS)


def test_at_night_a_move_is_eight_inches_and_a_passed_check_is_rolled_again():
    table = replace(position(Medium_Tanks=(10, 10)), light=Light.DARKNESS)
    assert across(played(table, order(table, TANKS, "heading", EAST)), TANKS) == {18}
    assert "the most at night" in objections(table, exactly(table, TANKS, 9))
    assert "at the double at night" in objections(table, order(table, TANKS, "heading", EAST, double=True))
    table = replace(position(area("wood", 14, 0, 30, 48), Medium_Tanks=(10, 10)), light=Light.DARKNESS)
    after = played(table, exactly(table, TANKS, 8), 1, 2, 2, 2, 2, 6, 1, 6, 6)
    assert ["bogged" in team.markers for team in teams_of(after, TANKS)] == [1, 0, 1, 0, 0]


def test_a_driver_goes_round_a_small_wood():
    table = position(area("wood", 14, 8.5, 17, 11.5), Medium_Tanks=(10, 10))
    first = teams_of(table, TANKS)[0]
    after = played(table, order(table, TANKS, "point", points=((50, 10),), team=first.id))
    assert spots(after, TANKS)[0][0] > 19


def test_who_moved_is_remembered_until_its_next_turn():
    table = marked(marked(position(Able_Rifles=(10, 10)), RIFLES, "dug-in"), RIFLES, "gone-to-ground")
    table = played(table, order(table, RIFLES, "heading", 180, double=True))
    assert {(team.pace, team.facing, team.markers) for team in teams_of(table, RIFLES)} == {("double", 180, ())}
    for seat, pace in ((0, "double"), (1, "still")):
        table, _report = RULES.apply(table, seat, Answer("turn"), SeededDice(0))
        assert {team.pace for team in teams_of(table, RIFLES)} == {pace}


def test_a_platoon_that_need_not_double_keeps_its_fire():
    table = position(Medium_Tanks=(10, 10))
    assert order(table, TANKS, "point", points=((18, 15),), double=True).platoons[0].what == "move"


def test_a_second_move_has_only_what_is_left():
    table = position(Medium_Tanks=(10, 10))
    table = played(table, exactly(table, TANKS, 9))
    assert across(played(table, order(table, TANKS, "heading", EAST)), TANKS) == {22}
    assert "over 12″" in objections(table, exactly(table, TANKS, 4))


@pytest.mark.parametrize(("face", "markers"), [(3, ()), (4, ("dug-in",))])
def test_digging_in_is_one_skill_test_in_place_of_moving(face, markers):
    table = marked(position(Able_Rifles=(10, 10)), RIFLES, "gone-to-ground")
    dig = order(table, RIFLES, "dig-in")
    after = played(table, dig, face)
    assert {(team.markers, team.pace) for team in teams_of(after, RIFLES)} == {(markers, "moved")}
    assert "already moved or dug in" in objections(after, exactly(after, RIFLES, 2))
    assert "already moved or dug in" in objections(played(table, exactly(table, RIFLES, 2)), dig)


def test_a_failed_dig_is_not_tried_again_and_a_table_can_do_without_the_die():
    table = position(Able_Rifles=(10, 10))
    dig = order(table, RIFLES, "dig-in")
    assert objections(played(table, dig, 1), dig)
    free = replace(table, house=replace(table.house, dig_in_by_skill=False, double_move=3))
    assert all(team.markers == ("dug-in",) for team in teams_of(played(free, dig), RIFLES))
    assert across(played(free, order(free, RIFLES, "heading", EAST, double=True)), RIFLES) == {28}


def test_a_pinned_platoon_may_fall_back_or_dig_but_not_advance_or_double():
    table = marked(position(Able_Rifles=(20, 10), Red_Grenadiers=(35, 12)), RIFLES, "pinned")
    assert "may not move closer" in objections(table, order(table, RIFLES, "heading", EAST))
    assert "cannot move at the double" in objections(table, order(table, RIFLES, "back", double=True))
    assert not objections(table, order(table, RIFLES, "dig-in"))
    back = order(table, RIFLES, "back")
    assert not objections(table, back)
    assert max(across(played(table, back), RIFLES)) < 14.1


@pytest.mark.parametrize("marker", ["bogged", "bailed-out"])
def test_a_stuck_tank_is_left_behind_unless_its_player_insists(marker):
    table = marked(position(Medium_Tanks=(10, 10)), TANKS, marker, 1)
    move = order(table, TANKS, "heading", EAST)
    assert not objections(table, move)
    assert [x for x, _y in spots(played(table, move), TANKS)] == [10, 22, 22, 22, 22]
    forced = MoveForce([PlatoonMove(7, paths=[TeamMove(teams_of(table, TANKS)[0].id, ((10, 10), (12, 10)))])])
    assert "**Medium Tanks 1** is" in objections(table, forced)
    assert spots(played(table, forced), TANKS)[0] == (12, 10)


def test_a_tank_is_turned_on_the_spot_or_after_its_move():
    table = marked(position(Medium_Tanks=(10, 10)), TANKS, "gone-to-ground")
    turned = played(table, order(table, TANKS, facing=45))
    assert {(each.facing, each.pace, each.markers) for each in teams_of(turned, TANKS)} == {
        (45, "still", ("gone-to-ground",))
    }
    reversed_away = played(table, order(table, TANKS, "heading", 270, facing=EAST))
    assert {(each.facing, each.pace) for each in teams_of(reversed_away, TANKS)} == {(EAST, "moved")}


def test_a_move_stops_two_inches_from_the_enemy_and_going_through_is_warned_of():
    table = position(Medium_Tanks=(10, 10), Red_Grenadiers=(18, 10))
    after = played(table, order(table, TANKS, "enemy", named(table, "Red Grenadiers")[1].id))
    gaps = [min(dist(own, foe) for foe in spots(after, "Red Grenadiers")) - 1.75 for own in spots(after, TANKS)]
    assert gaps == pytest.approx([2] * 5, abs=0.05)
    assert "through an enemy" in objections(table, exactly(table, TANKS, 12))


def test_cover_takes_the_whole_platoon_in_and_a_wall_lines_it_up():
    table = position(wood := area("wood", 12, 8, 20, 30), Able_Rifles=(10, 10))
    after = played(table, order(table, RIFLES, "cover", 1))
    assert all(features_at(after.tabletop, at) == [wood] for at in spots(after, RIFLES))
    table = position(Feature(1, "wall", ((13, 5), (13, 35))), Able_Rifles=(10, 10))
    after = played(table, order(table, RIFLES, "cover", 1))
    assert all(11.9 < x < 12.1 for x in across(after, RIFLES))


def test_a_platoon_may_not_be_split_further_than_the_rest_could_follow():
    table = position(Medium_Tanks=(30, 10))
    first, last = (teams_of(table, TANKS)[place].id for place in (0, -1))
    lead = exactly(table, TANKS, 12, team=first)
    assert not objections(table, lead)
    rest = [MoveOrder(7, "heading", 270), MoveOrder(7, team=first)]
    after = played(table, lead)
    assert "would be split" in objections(after, MoveForce([*filter(None, as_moves(after, 0, rest))]))
    assert not objections(after, exactly(after, TANKS, 8, team=last))


def test_what_cannot_be_done_at_all_is_refused_before_any_die():
    table = position(Medium_Tanks=(10, 10), Able_Rifles=(20, 10))
    tank, rifle = teams_of(table, TANKS)[0].id, teams_of(table, RIFLES)[0].id
    for moves, error in [
        ([PlatoonMove(7, paths=[TeamMove(tank, ((10, 10), (20, 10)))])], "one spot"),
        ([PlatoonMove(7, "dig-in")], "no infantry or guns"),
        ([PlatoonMove(2, "turn", facing=0)], "no vehicle"),
        ([PlatoonMove(2, "dig-in")] * 2, "two orders"),
        ([PlatoonMove(3, "dig-in")], "not on the table"),
    ]:
        with pytest.raises(Refusal) as refused:
            played(table, MoveForce(moves))
        assert error in str(refused.value.text)
    for path in (
        TeamMove(tank, ((11, 10), (12, 10))),
        TeamMove(tank, ((10, 10), (-1, 10))),
        TeamMove(rifle, ((20, 10), (22, 10))),
    ):
        with pytest.raises(MoveNotOpen):
            played(table, MoveForce([PlatoonMove(7, paths=[path])]))


def test_with_no_map_it_records_who_moved_and_rolls_what_is_asked():
    table = ready(5, terrain=None)
    moves = [PlatoonMove(7, going=Going.VERY_DIFFICULT), PlatoonMove(2, "double"), PlatoonMove(8)]
    after = played(table, MoveForce(moves), 3, 4, 4, 4, 4)
    assert [team.markers for team in teams_of(after, TANKS)] == [("bogged",), (), (), (), ()]
    assert [teams_of(after, name)[0].pace for name in (RIFLES, "Baker Rifles", "Tank Destroyers")] == [
        "double",
        "still",
        "moved",
    ]
    assert "already moved" in objections(after, MoveForce(moves[2:]))


def test_reserves_measure_their_move_from_the_edge():
    table = ready(5, terrain="bare").with_battle(elapsed=1)
    table = table.with_force(1, reserves=table.forces[1].reserves - 1)
    coming = next(
        each
        for each in deploy.placeable(table, 1)
        if each.post is Location.RESERVE and len(each.profiles) == 1 and each.profiles[0].move == 12
    )
    table, _report = RULES.apply(table, 1, deploy.propose(table, 1, [coming.id]), SeededDice(0))
    assert {team.pace for team in teams_of(table, coming.name)} == {"moved"}
    edges = {
        team.id: min(x, y, 72 - x, 48 - y) for team, (x, y) in zip(coming.teams, spots(table, coming.name), strict=True)
    }
    paths = order(table, coming.name, "point", points=((36, 24),)).platoons[0].paths
    assert max(length(each.path) + edges[each.team] for each in paths) == pytest.approx(12, abs=0.02)


def assert_apart(table):
    bases = [
        (piece.at, RADII[team.kind])
        for seat in SEATS
        for platoon in table.forces[seat].roster
        for team in platoon.alive
        if (piece := table.tabletop.piece(piece_id(seat, team)))
    ]
    assert all(dist(one, other) > first + second - 0.03 for (one, first), (other, second) in combinations(bases, 2))


@pytest.mark.parametrize("mission", [1, 5, 15, 17])
def test_any_tapped_orders_make_a_move_that_can_be_played_and_goes_no_further_than_allowed(mission):
    table, chance, dice = ready(mission), random.Random(mission), SeededDice(mission)
    for _turn in range(6):
        seat, point = table.battle.active, ((chance.uniform(0, 72), chance.uniform(0, 48)),)
        numbers = {"point": 0, "back": 0, "heading": chance.randrange(360), "enemy": chance.randint(1, 8)}
        orders = [
            MoveOrder(each.id, where, number, point, double=table.light is Light.DAY and chance.random() < 0.4)
            for each in movable(table, seat)
            if not any("pinned" in team.markers for team in each.alive)
            for where, number in [
                chance.choice([*numbers.items(), ("cover", chance.choice(table.tabletop.features).id)])
            ]
        ]
        move = MoveForce([*filter(None, as_moves(table, seat, orders))])
        assert not [each for each in map(str, move.objections(table, seat)) if "split" not in each]
        table, _report = RULES.apply(table, seat, move, dice)
        assert_apart(table)
        table, _report = RULES.apply(table, seat, Answer("turn"), dice)


def after_turns(table, turns, until=lambda _table: False):
    """Both sides move as proposed, and nobody shoots."""
    dice = SeededDice(1)
    while table.battle.turn <= turns and not until(table):
        seat = table.battle.active
        for move in move_advice.suggestions(table, seat)[:1]:
            assert not move.objections(table, seat)
            table, _report = RULES.apply(table, seat, move, dice)
        table, _report = RULES.apply(table, seat, Answer("turn"), dice)
    return table


@pytest.mark.parametrize("mission", [1, 4, 5, 7, 13, 15, 17])
def test_the_proposed_moves_win_against_an_empty_table(mission):
    table = ready(mission)
    foe = 1 - table.attacker
    table = table.with_platoons(
        foe, *(destroy(each, [team.id for team in each.teams]) for each in table.forces[foe].roster)
    )

    def won(state):
        return survey(state)[0].winner is Side.ATTACKER

    assert won(after_turns(table, 8, won))


@pytest.mark.parametrize("mission", [4, 5, 6])
def test_the_proposed_moves_keep_the_defender_on_its_objectives(mission):
    table = after_turns(ready(mission), 6)
    holders = [each.near for each in survey(table)[0].objectives]
    assert all(Side.DEFENDER in each for each in holders)
    assert any(Side.ATTACKER in each for each in holders)
    assert_apart(table)


def test_the_defender_doubles_to_an_objective_that_is_about_to_fall():
    table = position(Medium_Tanks=(42, 14), Blue_Grenadiers=(58, 19), Panzers=(66, 27)).with_battle(elapsed=1)
    assert (Side.ATTACKER,) in [each.near for each in survey(table)[0].objectives]
    table, _report = RULES.apply(table, 1, move_advice.suggestions(table, 1)[0], SeededDice(0))
    assert all(Side.DEFENDER in each.near for each in survey(table)[0].objectives)


def test_a_second_move_remembers_the_rough_going_of_the_first():
    table = position(area("crops", 11, 0, 13, 48), Medium_Tanks=(10, 10))
    tanks = named(table, "Medium Tanks")[1]

    def going(*xs):
        paths = [pathing.TeamMove(team.id, tuple((x, 10 + 2.5 * n) for x in xs)) for n, team in enumerate(tanks.teams)]
        return MoveForce([PlatoonMove(tanks.id, "move", paths)])

    table, _beats = going(10, 15).play(table, 0, ScriptedDice([2] * 5))
    assert not going(15, 18).objections(table, 0)
    assert "its allowance in rough going" in str(*going(15, 19).objections(table, 0))


@pytest.mark.parametrize("scale", [1, 2.5])
@pytest.mark.parametrize("aim", [(17, 15), (40, 15)])
def test_ordered_vehicles_stay_out_of_buildings(scale, aim):
    house = area("building", *(each * scale for each in (14, 8, 20, 22)))
    table = position(house, scale=scale, Medium_Tanks=(10, 10))
    tanks = named(table, "Medium Tanks")[1]
    move = as_move(table, 0, MoveOrder(tanks.id, "point", points=((aim[0] * scale, aim[1] * scale),)))
    assert move.paths and not walking.bogging_due(table, tanks, move.paths)
    assert walking.bogging_due(table, tanks, as_move(table, 0, MoveOrder(tanks.id, "cover", house.id)).paths)


def test_both_sides_begin_a_meeting_engagement_gone_to_ground():
    teams = [team for force in ready(1).forces for each in force.roster for team in each.teams]
    assert {team.markers for team in teams} == {("gone-to-ground",)}
