"""Grenades, mortars and shells in a kept turn. A roll to hit is the target's dice, then 3d6 and the weapon's."""

import pytest

from bot.games.skirmish.rules.turn import beats
from tests.games.skirmish.fights import Fight, first_request, man
from tests.games.skirmish.on_map import box

ON_TARGET, OFF_TARGET = (1, 2, 2, 3), (1, 2, 2, 2)
"""11 and 10, for a weapon with one die."""
AL, UWE = man("Al", 20, weapons="Kar98k; Grenade"), man("Uwe", 38)
MORTAR, FAR = man("Al", 20, weapons="Mortar"), man("Uwe", 80)
HOUSE = [("building", box(45, 10, 55, 30))]


def blasts(fight):
    """By name, each total on the blast table."""
    tests = (each for each in fight.of(beats.Tested) if each.test.request.test == "blast")
    return {fight.skirmish.unit(each.test.units[1]).name: [one.total for one in each.result.rolls] for each in tests}


@pytest.mark.parametrize(
    ("face", "harm"), [(1, "unhurt"), (2, "shaken"), (3, "shaken"), (4, "wounded"), (5, "wounded"), (6, "out")]
)
def test_only_the_blast_table_harms(face, harm):
    assert Fight([AL], [UWE]).order("Al", "grenade", "Uwe", (6, 6, 5, 6, face)).harm("Uwe") == harm


def test_it_catches_both_sides_within_its_radius():
    """A base's edge is 1.25 cm from its centre, so 6.2 cm is within 5 and 6.4 is not."""
    fight = Fight([AL, man("Bo", 38, 26.2)], [UWE, man("Vik", 44.4)])
    fight.order("Al", "grenade", faces=(*ON_TARGET, 2, 4), at=(38, 20), through_friends=True)
    assert blasts(fight) == {"Uwe": [2], "Bo": [4]}


@pytest.mark.parametrize(("hour", "landed"), [(12, (38, 16)), (3, (42, 20)), (6, (38, 24)), (10, (34.54, 18))])
def test_a_miss_drifts_a_d10_by_the_clock_and_takes_one_off(hour, landed):
    fight = Fight([AL], [UWE]).order("Al", "grenade", "Uwe", (*OFF_TARGET, 4, hour, 4))
    (blast,) = fight.of(beats.Blasted)
    assert (blast.aimed, blast.landed, blast.dice) == ((38, 20), pytest.approx(landed, abs=0.05), 2)
    assert blasts(fight) == {"Uwe": [3]}


def test_a_drift_can_clear_the_target_and_stays_on_the_table():
    fight = Fight([man("Al", 20, 8, "Grenade")], [man("Uwe", 38, 8)])
    (blast,) = fight.order("Al", "grenade", "Uwe", (*OFF_TARGET, 10, 12)).of(beats.Blasted)
    assert (blast.landed, blast.caught) == ((38, 0), ())


@pytest.mark.parametrize(("weapon", "wall", "wood"), [("Mortar", 3, 3), ("81mm mortar", 4, 4)])
def test_a_wall_and_a_wood_shelter_except_from_a_heavy_mortar(weapon, wall, wood):
    terrain = [("wall", ((84, 15), (84, 25))), ("wood", box(75, 25.5, 83, 32))]
    fight = Fight([{**MORTAR, "weapons": weapon}], [FAR, man("Vik", 86), man("Wim", 80, 27)], terrain)
    assert blasts(fight.order("Al", "shoot", "Uwe", (*ON_TARGET, 4, 4, 4))) == {
        "Uwe": [4],
        "Vik": [wall],
        "Wim": [wood],
    }


@pytest.mark.parametrize(("at", "totals"), [((80, 20), [4, 1]), ((75, 20), [3, 0])])
def test_each_man_of_a_team_rolls_with_one_less_off_its_base(at, totals):
    fight = Fight([MORTAR], [{**FAR, "type": "team", "crew": 2}]).order("Al", "shoot", faces=(*ON_TARGET, 4, 1), at=at)
    assert blasts(fight) == {"Uwe": totals} and [each.wounded for each in fight["Uwe"].men] == [totals[0] == 4, False]


@pytest.mark.parametrize(("attributes", "totals"), [("", {"Uwe": [1, 1]}), ("closed up", {})])
def test_armour_takes_one_off_and_a_closed_hatch_keeps_it_out(attributes, totals):
    fight = Fight([MORTAR], [{**FAR, "type": "tank", "armour": 5, "crew": 2, "attributes": attributes}])
    fight.order("Al", "shoot", "Uwe", (*ON_TARGET, *[2] * 2 * len(totals)))
    assert fight.rolls[0][1] == 11 and blasts(fight) == totals


def test_aiming_at_the_ground_beside_a_man_does_not_dodge_his_cover():
    """A grenade is devastating, so a wood gives one die."""
    fight = Fight([AL], [UWE], [("wood", box(37, 10, 50, 30))])
    assert fight.order("Al", "grenade", faces=(2, 3, 3, 2, 2, 1), at=(36, 20)).rolls[0][:2] == ("hit", 11)


def test_a_grenade_has_one_use_and_reaches_20_cm():
    fight = Fight([man("Al", 20, weapons="Kar98k; Grenade; Grenade")], [UWE])
    assert "out of the range" in fight.why_not("Al", "grenade", at=(41.5, 20))
    assert not fight.why_not("Al", "grenade", at=(41, 20))
    for spent in ((1,), (1, 2)):
        assert fight.order("Al", "grenade", "Uwe", (*ON_TARGET, 1)).later()["Al"].spent == spent
    assert "no grenade left" in fight.why_not("Al", "grenade", "Uwe") and "grenade" not in fight.offered("Al")


def test_a_grenade_is_lobbed_out_of_sight_for_a_die_and_over_a_friend():
    fight = Fight([AL, man("Bo", 24)], [UWE], [("building", box(27, 10, 31, 30))])
    fight.order("Al", "grenade", "Uwe", (1, 2, 2, 2, 3, 1))
    assert fight.rolls == [("hit", 11, "shaken"), ("blast", 1, "safe")]


def test_with_no_target_named_it_never_chooses_one_beside_a_friend():
    assert "would catch its own side" in Fight([AL, man("Bo", 38, 24)], [UWE]).why_not("Al", "grenade")


@pytest.mark.parametrize(("x", "reaches"), [(62.5, False), (62.6, True), (102.5, True), (102.6, False)])
def test_a_mortar_fires_from_40_to_80_cm(x, reaches):
    assert (not Fight([MORTAR], [man("Uwe", x)]).why_not("Al", "shoot", "Uwe")) == reaches


def test_a_mortar_fires_out_of_sight_only_at_a_target_that_is_called_in_until_it_moves():
    fight = Fight([MORTAR, man("Bo", 80, 70, leader="yes")], [FAR], HOUSE)
    assert "call in the target" in fight.why_not("Al", "shoot", "Uwe")
    assert "call in the target" in fight.order("Bo", "comms", "Uwe", (4, 3)).why_not("Al", "shoot", at=(80, 20))
    assert not fight.later().order("Bo", "comms", "Uwe", (4, 4)).why_not("Al", "shoot", at=(82, 20))
    assert fight.order("Al", "shoot", "Uwe", (1, 2, 2, 3, 2, 1)).rolls[0][1] == 11
    assert "call in" in fight.order("Uwe", "move", to=((82, 20),)).later().why_not("Al", "shoot", "Uwe")


def test_only_a_leader_or_a_radio_calls_in_and_only_when_it_helps():
    assert "Only a leader" in Fight([MORTAR, man("Bo", 80, 70)], [FAR]).why_not("Bo", "comms", "Uwe")
    fight = Fight([man("Bo", 80, 70, leader="yes")], [FAR])
    assert "comms" not in fight.offered("Bo") and "comms" in fight.mark("Uwe", hidden=True).offered("Bo")
    assert not fight.order("Bo", "comms", "Uwe", (4, 4))["Uwe"].hidden


@pytest.mark.parametrize(("pips", "total"), [(2, 4), (1, 3)])
def test_a_shell_at_infantry_is_a_direct_blast_that_no_wall_stops_and_never_drifts(pips, total):
    gun = man("Al", 20, weapons="75mm", type="team", crew=2)
    fight = Fight([gun], [FAR, man("Vik", 85)], [("wall", ((83, 15), (83, 25)))])
    fight.order("Al", "shoot", "Uwe", (pips, 1, 1, 1, 1, 1, 1, 4, 4))
    assert blasts(fight) == {"Uwe": [total], "Vik": [total]} and not fight.of(beats.Blasted)[0].drift


def test_a_shell_at_the_ground_by_a_man_dodges_neither_his_wall_nor_the_strategy_roll():
    fight = Fight([man("Al", 20, weapons="75mm")], [FAR, man("Vik", 20, 50)], [("wall", ((77, 15), (77, 25)))])
    fight.order("Al", "shoot", faces=(4, 4, 3, 3, 2, 2, 1, 2, 2, 2, 2, 4), at=(76, 20))
    assert [each[:2] for each in fight.rolls] == [("strategy", 11), ("hit", 10), ("blast", 3)]
    assert fight.of(beats.Blasted)[0].landed == (76, 20)


def test_a_grenade_is_kept_when_a_friend_has_since_run_under_it():
    fight = Fight([AL, man("Bo", 38, 34)], [UWE], reactions=2).set(side=1).act("Uwe", "move", to=((39, 20),))
    fight.act("Bo", "move", to=((38, 24),)).act("Al", "grenade", faces=(5, 5, 6, 6, 1, 1), at=(38, 20))
    assert fight.lost == [("Al", "friend")] and not fight["Al"].spent


def test_a_shell_at_a_vehicle_is_an_ordinary_shot():
    fight = Fight([man("Al", 20, weapons="75mm")], [{**FAR, "type": "tank", "armour": 8}])
    assert fight.order("Al", "shoot", "Uwe", (1, 2, 2, 2, 2, 3, 3)).rolls == [("hit", 10, "miss")]


@pytest.mark.parametrize(("weapon", "total"), [("Flamethrower", 4), ("Sawn-off shotgun", 3)])
def test_a_sawn_off_shotgun_takes_one_off_and_direct_fire_spares_its_firer(weapon, total):
    fight = Fight([man("Al", 35, weapons=weapon)], [UWE]).order("Al", "shoot", "Uwe", (1, 2, 2, 2, 2, 4))
    assert blasts(fight) == {"Uwe": [total]}


def test_with_no_map_it_falls_on_its_target_whom_medium_cover_shelters():
    fight = Fight([AL], [{**UWE, "type": "team", "crew": 2}], on_map=False)
    assert blasts(fight.order("Al", "grenade", "Uwe", (1, *OFF_TARGET, 6, 5), cover=2)) == {"Uwe": [3, 2]}


def test_a_stored_game_has_no_blasts():
    fight = Fight([man("Al", 20, weapons="75mm 1d6; Grenade")], [UWE], edition=2)
    assert "began under rules without" in fight.why_not("Al", "grenade", "Uwe")
    assert fight.order("Al", "shoot", "Uwe", ON_TARGET).harm("Uwe") == "shaken" and not fight.of(beats.Blasted)


@pytest.mark.parametrize(("verb", "weapon"), [("grenade", "Grenade"), ("shoot", "75mm")])
def test_aiming_at_open_ground_beside_a_man_out_of_sight_saves_no_die(verb, weapon):
    fight = Fight([man("Al", 20, weapons=weapon)], [man("Uwe", 36)], [("building", box(28, 15, 33, 21))])
    assert "unseen" in first_request(fight, fight.action("Al", verb, at=(35, 24))).mods


def test_with_no_map_a_grenade_from_a_vehicle_that_went_far_takes_the_die():
    fight = Fight([man("Truck", 0, type="truck"), man("Al", 0, weapons="Grenade")], [man("Uwe", 0)], on_map=False)
    fight.mark("Al", aboard=1).order("Truck", "run").set(side=0)
    assert "moved-far" in first_request(fight, fight.action("Al", "grenade", "Uwe")).mods
