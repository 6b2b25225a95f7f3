"""Vehicles in a kept turn. The expected values are worked out by hand from the sheet's tables."""

from dataclasses import replace
from math import dist, hypot

import pytest

from bot.games.skirmish.rules.map.pieces import base_of, distance_cm
from bot.games.skirmish.rules.referee import Position
from bot.games.skirmish.rules.turn import beats
from bot.games.skirmish.rules.turn.allowed import hindrance, way_of
from bot.games.skirmish.rules.turn.needs import can_act, with_round
from bot.games.skirmish.rules.turn.options import offers_for
from bot.games.skirmish.rules.turn.state import Numbers, Round
from bot.tabletop.rules.measures import length
from tests.games.skirmish.on_map import box, mapped
from tests.games.skirmish.squads import named, skirmish_of
from tests.games.skirmish.turns import FIRST_WINS, KeptTurn

TANK = {"name": "Tank", "type": "tank", "armour": 4, "crew": 4, "at": (20, 60)}
GUNS = {**TANK, "weapons": "Main +0 (gun); Hull +0"}
TRUCK = {"name": "Truck", "type": "truck", "crew": 2, "at": (20, 60)}
BIKE = {"name": "Bike", "type": "motorcycle", "crew": 1, "at": (20, 60)}
HALF = {"name": "Half", "type": "half-track", "armour": 2, "crew": 2, "at": (20, 60)}
HANS = {"name": "Hans", "at": (20, 75)}
FOE = {"name": "Foe", "weapons": "Thing +0 (gun)", "at": (100, 10)}
IDLE = [{"name": name, "type": "team", "crew": 9, "at": at} for name, at in (("Own", (5, 115)), ("Their", (195, 115)))]
"""They keep the turn from ending, and either squad from breaking."""
EAST = ((190, 60),)


def fight(first, second=(FOE,), terrain=(), *, on_map=True, aboard=(), edition=3, **numbers):
    """The first side's action, in a game without reactions unless it says."""
    rows = [*first, IDLE[0]], [*second, IDLE[1]]
    off_map = ([{key: value for key, value in row.items() if key != "at"} for row in side] for side in rows)
    skirmish = mapped(*rows, terrain) if on_map else skirmish_of(*off_map)
    for name in aboard:
        skirmish = skirmish.with_unit(replace(named(skirmish, name), aboard=1))
    now = Round(numbers=Numbers(**{"reactions": 0, **numbers}))
    turn = KeptTurn(replace(skirmish, round=now), *FIRST_WINS).first()
    turn.position = Position(with_round(turn.skirmish, edition=edition))
    return turn


def change(turn, name, **fields):
    turn.position = Position(turn.skirmish.with_unit(replace(turn[name], **fields)))
    return turn


def at(turn, name):
    return pytest.approx(base_of(turn.skirmish, turn[name]).at, abs=0.11)


def rolls(turn):
    tested = (each for each in turn.beats if isinstance(each, beats.Tested))
    return [(each.test.request.test, roll.total, roll.outcome) for each in tested for roll in each.result.rolls]


def swerves(turn):
    found = (each for each in turn.beats if isinstance(each, beats.Swerved))
    return [(each.cm, getattr(each.into, "name", each.into)) for each in found]


def why_not(turn, *action, **more):
    return str(hindrance(turn.skirmish, turn.action(*action, **more)) or "")


def offered(turn, name):
    return {action.verb for offer in offers_for(turn.skirmish, turn[name]) for action in offer.moves}


def next_turn(turn):
    if can_act(turn.skirmish, 1 - turn.awaited.seat):
        turn.pass_turn()
    return turn.pass_turn(*FIRST_WINS).first()


def hit(turn, name, total, *then):
    """Foe's shot comes to this total: 3d6 and TV 3, less armour, and a 1 for a target that moved fast."""
    ran = (1,) * (turn[name].id in turn.skirmish.round.ran)
    pips = total - 3 + turn[name].armour + len(ran)
    faces = [pips // 3 + (die < pips % 3) for die in range(3)]
    turn.act("Foe", "shoot", name, (*ran, *faces, *then))
    assert rolls(turn)[0][:2] == ("hit", total)
    return turn


@pytest.mark.parametrize(("row", "fast"), [(BIKE, 50), (TRUCK, 40), (HALF, 35), (TANK, 30)])
def test_each_drive_has_its_own_speeds(row, fast):
    for verb, far in (("run", fast), ("move", fast // 2)):
        assert at(fight([row]).act(row["name"], verb, to=EAST), row["name"]) == (20 + far, 60)


def test_the_players_may_change_a_speed_and_a_stored_game_keeps_a_mans():
    assert at(fight([TANK], tracked=24).act("Tank", "run", to=EAST), "Tank") == (44, 60)
    assert at(fight([TANK], edition=2).act("Tank", "run", to=EAST), "Tank") == (40, 60)


def test_it_goes_round_what_it_cannot_cross_and_pays_for_what_it_can():
    wall = [("wall", ((35, 50), (35, 70)))]
    assert at(fight([TANK], terrain=wall).act("Tank", "run", faces=(2, 3), to=EAST), "Tank") == (45, 60)
    turn = fight([TRUCK], terrain=[("building", box(32, 55, 38, 70))])
    way = way_of(turn.skirmish, turn["Truck"], turn.action("Truck", "run", to=((50, 60),)))
    assert 2 * hypot(12, 5) + 6 < length(way) < 2 * hypot(12, 8.5) + 6 + 3
    assert min(y for _x, y in way) == pytest.approx(55 - 3.5, abs=0.1)
    assert at(turn.act("Truck", "run", to=((50, 60),)), "Truck") == (50, 60)


@pytest.mark.parametrize(("row", "gap", "x"), [(TANK, 9, 48), (TANK, 7.5, 29), (TRUCK, 7.5, 48), (TRUCK, 6, 29)])
def test_it_fits_through_no_gap_narrower_than_its_base(row, gap, x):
    street = [("building", box(30, 0, 40, 60 - gap / 2)), ("building", box(30, 60 + gap / 2, 40, 120))]
    turn = fight([row], terrain=street).act(row["name"], "run", to=((48, 60),))
    reached = base_of(turn.skirmish, turn[row["name"]]).at[0]
    assert reached == 48 if x == 48 else 25 < reached < x
    if x < 48:
        assert "no nearer" in why_not(next_turn(turn), row["name"], "run", to=((48, 60),))


def test_a_road_leads_through_rocks_and_a_parked_vehicle_is_driven_round():
    ground = [("rocky", box(30, 0, 40, 120)), ("road", ((0, 60), (200, 60)))]
    assert at(fight([TRUCK], terrain=ground).act("Truck", "run", faces=(3, 4), to=EAST), "Truck") == (67, 60)
    turn = fight([TRUCK, {**TANK, "at": (35, 60)}]).act("Truck", "run", to=((50, 60),))
    assert at(turn, "Truck") == (50, 60) and length(turn.skirmish.tabletop.trails[-1].path) > 2 * hypot(15, 8)


def test_each_flat_tyre_takes_a_die_off_and_three_or_a_broken_track_stop_it():
    turn = change(fight([TRUCK]), "Truck", tyres=2).act("Truck", "run", faces=(2, 5), to=EAST)
    assert at(turn, "Truck") == (53, 60)
    turn = change(fight([TRUCK], on_map=False), "Truck", tyres=2).act("Truck", "run", faces=(2, 5))
    assert rolls(turn) == [("move", 33, "33")]
    assert why_not(change(fight([TRUCK]), "Truck", tyres=3), "Truck", "move", to=EAST)
    assert why_not(change(fight([TANK]), "Tank", tracks=1), "Tank", "move", to=EAST)


@pytest.mark.parametrize("row", [TRUCK, TANK])
def test_a_man_boards_rides_and_dismounts_with_a_die_off_his_move(row):
    name = row["name"]
    turn = fight([row, {**HANS, "at": (20, 70)}]).act("Hans", "board", faces=(4,))
    assert turn["Hans"].aboard == turn[name].id and beats.Changed(turn["Hans"], "boarded") in turn.beats
    turn = next_turn(turn.pass_turn().act(name, "move", to=((30, 60),)))
    assert at(turn, "Hans") == (30, 60) and "Dismount first" in why_not(turn, "Hans", "hide")
    turn.act("Hans", "dismount", faces=(4,), to=((30, 100),))
    assert not turn["Hans"].aboard and distance_cm(turn.skirmish, turn["Hans"], turn[name]) == 10 - 4


def test_the_die_can_leave_him_short_of_the_vehicle():
    turn = fight([TRUCK, {**HANS, "at": (20, 72)}]).act("Hans", "board", "Truck", (4,))
    assert turn.lost == [("Hans", "short")] and not turn["Hans"].aboard and at(turn, "Hans") == (20, 66)


def test_with_nowhere_to_go_he_gets_down_behind_the_vehicle_which_is_cover():
    turn = fight([TRUCK, HANS], [{**FOE, "at": (80, 60)}], aboard=["Hans"]).act("Hans", "dismount")
    assert at(turn, "Hans") == (20 - 3.5 - 1.25, 60)
    assert not why_not(next_turn(turn), "Hans", "hide")


def test_with_no_map_a_movement_test_says_how_far_he_gets():
    turn = fight([TRUCK, HANS], on_map=False).act("Hans", "board", faces=(4,))
    assert rolls(turn) == [("move", 6, "6")] and turn["Hans"].aboard
    next_turn(turn).act("Hans", "run", faces=(5,))
    assert rolls(turn) == [("move", 15, "15")] and not turn["Hans"].aboard


def test_what_cannot_be_done_is_refused_and_not_offered():
    team = {"name": "Team", "type": "team", "crew": 2, "at": (20, 68)}
    turn = fight([BIKE, team, {**TRUCK, "at": (60, 60)}, {**TANK, "at": (80, 60)}], [{**HALF, "at": (150, 60)}, FOE])
    assert "no room" in why_not(turn, "Team", "board", "Bike")
    assert "Move nearer" in why_not(turn, "Team", "board", "Truck")
    assert "own squad" in why_not(turn, "Team", "board", "Half")
    assert "not aboard" in why_not(turn, "Team", "dismount")
    assert "Only an armoured" in why_not(turn, "Truck", "ram", "Half")
    assert "enemy vehicle" in why_not(turn, "Tank", "ram", "Truck") and why_not(turn, "Tank", "ram", "Foe")
    assert "Move nearer" in why_not(turn, "Tank", "ram", "Half")
    assert not {"ram", "board", "dismount", "shoot", "move-shoot"} & offered(turn, "Truck")
    assert not {"ram", "board", "dismount"} & (offered(turn, "Team") | offered(turn, "Tank"))
    turn = fight([TANK, {**HANS, "at": (20, 70)}, team], [{**HALF, "at": (40, 60)}], aboard=["Team"])
    assert "ram" in offered(turn, "Tank") and "board" in offered(turn, "Hans") and "dismount" in offered(turn, "Team")


@pytest.mark.parametrize("on_map", [True, False])
def test_a_ram_is_tested_first_and_then_each_vehicle_rolls_for_the_collision(on_map):
    # 2 + 5 + TV 3 fails, and an unarmoured target gives a re-roll: 11. The heavier has -1, and the lighter +1.
    turn = fight([TANK], [{**TRUCK, "at": (45, 60)}], on_map=on_map).act("Tank", "ram", faces=(2, 5, 3, 5, 4))
    assert rolls(turn) == [("ram", 11, "passed"), ("collision", 4, "unharmed"), ("collision", 5, "two-tyres")]
    assert turn["Truck"].tyres == 2 and not turn["Tank"].harmed and not turn.skirmish.round.moving
    assert not on_map or at(turn, "Tank") == (45 - 3.5 - 4.5, 60)


def test_a_vehicle_that_does_not_dare_stays_where_it_is():
    turn = fight([TANK], [{**HALF, "at": (45, 60)}]).act("Tank", "ram", "Half", (3, 4))
    assert rolls(turn) == [("ram", 10, "failed")] and at(turn, "Tank") == (20, 60)


def test_the_ground_can_leave_a_ram_short():
    turn = fight([TANK], [{**HALF, "at": (48, 60)}], [("hedge", ((30, 0), (30, 120)))])
    assert turn.act("Tank", "ram", "Half", (4, 4, 5)).lost == [("Tank", "short")] and at(turn, "Tank") == (37, 60)


@pytest.mark.parametrize("on_map", [True, False])
def test_a_flat_tyre_sends_a_moving_vehicle_on_by_two_dice(on_map):
    turn = hit(fight([TRUCK], on_map=on_map).act("Truck", "move", to=EAST * on_map), "Truck", 11, 3, 4)
    assert swerves(turn) == [(7, None)] and turn["Truck"].tyres == 1 and not turn.skirmish.round.moving
    assert not on_map or at(turn, "Truck") == (47, 60)


def test_a_vehicle_at_rest_stays_where_it_is():
    turn = hit(fight([TRUCK]).act("Truck", "wait"), "Truck", 11, 3, 4)
    assert not swerves(turn) and at(turn, "Truck") == (20, 60)
    turn = next_turn(next_turn(fight([TRUCK]).act("Truck", "move", to=EAST)))
    assert not turn.skirmish.round.moving


def test_out_of_control_it_crashes_into_terrain_and_shakes_all_aboard():
    turn = fight([TRUCK, HANS], terrain=[("building", box(48, 58, 60, 70))], aboard=["Hans"])
    # No armour against a building's two dice of cover: 6 + 1.
    hit(turn.act("Truck", "move", to=((40, 60),)), "Truck", 12, 6, 6, 6)
    assert swerves(turn) == [(12, "building")] and at(turn, "Truck") == (48 - 3.5, 60)
    assert rolls(turn)[1:] == [("collision", 7, "immobilised")]
    assert turn["Truck"].immobile and turn["Hans"].shaken and all(man.shaken for man in turn["Truck"].men)


def test_out_of_control_it_crashes_into_a_vehicle_and_stops_at_a_man_or_the_edge():
    turn = fight([TRUCK, {**TANK, "at": (52, 60)}], [{**FOE, "at": (40, 10)}]).act("Truck", "move", to=((40, 60),))
    hit(turn, "Truck", 12, 6, 6, 2, 6)
    assert swerves(turn) == [(12, "Tank")] and at(turn, "Truck") == (44, 60)
    assert rolls(turn)[1:] == [("collision", 3, "tyre"), ("collision", 5, "track")] and not turn["Tank"].can_move
    turn = hit(fight([TRUCK, {**HANS, "at": (50, 60)}]).act("Truck", "move", to=EAST), "Truck", 12, 6, 6)
    assert at(turn, "Truck") == (50 - 4.75, 60) and len(rolls(turn)) == 1
    assert at(hit(fight([TRUCK]).act("Truck", "move", to=((5, 60),)), "Truck", 12, 6, 6), "Truck") == (0, 60)


@pytest.mark.parametrize(("lot", "ran"), [(1, [(7, None)]), (2, []), (3, [])])
def test_only_a_shaken_driver_loses_control(lot, ran):
    turn = fight([TRUCK, HANS], aboard=["Hans"]).act("Truck", "move", to=EAST)
    assert swerves(hit(turn, "Truck", 13, 3, 4, lot)) == ran and turn["Hans"].shaken == (lot == 3)


def test_a_lost_driver_rolls_the_dice_and_the_vehicle_moves_no_more():
    turn = hit(fight([TRUCK]).act("Truck", "move", to=EAST), "Truck", 15, 1, 2, 3)
    assert swerves(turn) == [(5, None)] and at(turn, "Truck") == (45, 60)
    assert why_not(next_turn(next_turn(turn)), "Truck", "move", to=EAST)


def test_a_shaken_driver_misses_next_turn_and_then_recovers():
    turn = next_turn(hit(fight([TRUCK]).act("Own", "wait"), "Truck", 13, 3, 4, 1).act("Truck", "wait"))
    assert why_not(turn, "Truck", "move", to=EAST) and "by itself" in why_not(turn, "Truck", "rally")
    assert not why_not(next_turn(turn), "Truck", "move", to=EAST)


@pytest.mark.parametrize("acted", [True, False])
def test_the_owner_spares_the_main_gun_and_a_shaken_gunner_misses_one_action(acted):
    # Light damage: a d3 of 1, and the lot falls on the main gun's gunner.
    turn = hit(fight([GUNS]).act("Tank" if acted else "Own", "wait"), "Tank", 11, 1, 2)
    assert [man.shaken for man in turn["Tank"].men] == [False, False, True, False]
    if acted:
        next_turn(turn)
    assert why_not(turn, "Tank", "shoot", "Foe", arm=1) and not why_not(turn, "Tank", "shoot", "Foe")
    assert not next_turn(turn.act("Tank", "wait"))["Tank"].shaken


@pytest.mark.parametrize(("die", "outcome"), [(3, "passed"), (2, "failed")])
def test_a_broken_track_runs_it_on_and_tests_its_nerves(die, outcome):
    # Nerves: two dice, TV 3, and 2 for an armoured vehicle.
    turn = hit(fight([TANK]).act("Tank", "move", to=EAST), "Tank", 13, 1, 2, 3, die)
    assert swerves(turn) == [(3, None)] and rolls(turn)[1:] == [("nerves", 8 + die, outcome)]
    assert turn["Tank"].tracks == 1 and turn["Tank"].shaken == (outcome == "failed")


@pytest.mark.parametrize("on_map", [True, False])
def test_every_manned_weapon_fires_in_one_action(on_map):
    foe = {**HALF, "at": (60, 60)}
    turn = fight([GUNS], [foe], on_map=on_map).act("Tank", "shoot", "Half", (1, 2, 3, 1, 2, 4))
    assert rolls(turn) == [("hit", 7, "miss"), ("hit", 8, "miss")] and turn.awaited.seat == 1
    turn = fight([{**GUNS, "crew": 2}], [foe], on_map=on_map).act("Tank", "shoot", "Half", (1, 2, 3))
    assert len(rolls(turn)) == 1


@pytest.mark.parametrize("on_map", [True, False])
def test_a_passenger_who_has_ridden_over_25_cm_fires_with_a_die_against_him(on_map):
    for verb, faces, total in (("run", (5, 2, 3, 4), 7), ("move", (2, 3, 4), 12)):
        turn = fight([TRUCK, HANS], on_map=on_map, aboard=["Hans"]).act("Truck", verb, to=EAST * on_map).pass_turn()
        assert rolls(turn.act("Hans", "shoot", "Foe", faces))[0][1] == total


def test_a_vehicle_is_cover_for_the_man_behind_it():
    turn = fight([TANK, {**HANS, "at": (13, 60)}], [{"name": "Foe", "at": (60, 60)}]).pass_turn()
    assert rolls(turn.act("Foe", "shoot", "Hans", (1, 2, 3, 4, 5, 6))) == [("hit", 15 + 3 - 6, "shaken")]


def test_a_blast_that_shakes_the_driver_sends_it_on():
    # The grenade hits with 2 + 3 + 4, 5 and TV 3. Its die of 2 shakes the driver, and the 1 spares his mate.
    turn = fight([TRUCK], [{**HANS, "weapons": "Grenade", "at": (40, 78)}]).act("Truck", "move", to=EAST)
    turn.act("Hans", "grenade", "Truck", (2, 3, 4, 5, 2, 1, 3, 6))
    assert swerves(turn) == [(9, None)] and at(turn, "Truck") == (49, 60)


def test_a_lost_gunners_weapon_fires_no_more():
    turn = fight([GUNS], [{**HALF, "at": (60, 60)}])
    change(turn, "Tank", men=turn["Tank"].with_man(2, replace(turn["Tank"].men[2], out=True)).men)
    assert len(rolls(turn.act("Tank", "shoot", "Half", (1, 2, 3)))) == 1 and not turn.lost


@pytest.mark.parametrize("on_map", [True, False])
def test_courage_comes_before_the_charge(on_map):
    turn = fight([HANS], [TANK], on_map=on_map).act("Hans", "assault", "Tank", (3, 4))
    assert rolls(turn) == [("courage", 10, "failed")] and (not on_map or at(turn, "Hans") == (20, 75))
    turn = fight([HANS], [TANK], on_map=on_map).act("Hans", "assault", "Tank", (4, 4, 6, 6, 2))
    assert rolls(turn) == [("courage", 11, "passed"), ("tank-assault", 15, "occupant-out")]
    assert turn["Tank"].men[1].out and (not on_map or at(turn, "Hans") == (20, 65.75))
    assert not fight([HANS], [TANK], on_map=on_map).act("Hans", "assault", "Tank", (4, 4, 2, 2))["Hans"].active


@pytest.mark.parametrize(("traits", "faces", "stays"), [("", (3,), True), ("", (4,), False), ("trained", (4, 3), True)])
def test_a_rider_who_is_wounded_at_speed_takes_the_riding_test(traits, faces, stays):
    # The melee is 14 against 6, with the rider's re-roll for being in a vehicle.
    turn = fight([{**BIKE, "attributes": traits}], [{**HANS, "at": (70, 70)}]).act("Bike", "run", to=EAST)
    turn.act("Hans", "assault", "Bike", (4, 4, 3, 1, 1, 1, 1, *faces))
    assert [(test, outcome) for test, _total, outcome in rolls(turn)] == [
        ("melee", "won-wounded"),
        ("riding", "passed" if stays else "failed"),
    ]
    assert turn["Bike"].active == stays and not swerves(turn)


def test_a_vehicle_that_flees_leaves_its_passengers_behind():
    turn = fight([TRUCK, HANS], aboard=["Hans"])
    lost = replace(turn["Own"], men=tuple(replace(man, out=True) for man in turn["Own"].men))
    turn.position = Position(turn.skirmish.with_unit(lost))
    turn.test_morale(1, 2, 6, 6)
    assert turn["Truck"].fled and turn["Hans"].active and not turn["Hans"].aboard
    assert dist(base_of(turn.skirmish, turn["Hans"]).at, (20, 60)) == pytest.approx(4.75, abs=0.1)


def test_a_failed_strategy_roll_loses_every_weapons_shot():
    turn = fight([GUNS], [{**HALF, "at": (80, 60)}, {**TRUCK, "at": (20, 30)}]).act("Tank", "shoot", "Half", (6, 6))
    assert rolls(turn) == [("strategy", 15, "failed")] and turn.awaited.seat == 1
