"""Working out and firing volleys. The expected numbers are those of docs/mission-rulings.md."""

from dataclasses import replace

import pytest

from bot.errors import Refusal
from bot.games.missions.rules.procedure import Light
from bot.games.missions.rules.table.game import RULES
from bot.games.missions.rules.table.state import Smoke
from bot.games.missions.rules.turn import fire_plan, sight
from bot.games.missions.rules.turn.beats import Changed
from bot.games.missions.rules.turn.beats import Tested as Trial
from bot.games.missions.rules.turn.fire_plan import Fire, FireOrder
from bot.games.missions.rules.turn.house import HouseRules
from bot.games.missions.rules.turn.volleys import Overruled, work_out
from bot.rules.dice.source import ScriptedDice, SeededDice
from tests.games.missions.firefights import across, area, firefight, row
from tests.games.missions.ready import ready

DUG_IN = ("dug-in", "gone-to-ground")
WOOD = area("wood", 20, 14, 50, 22)
RIFLES, TANKS = "rifles-mg " * 3, "medium-tank " * 2


def volley(table, **options):
    return work_out(table, 0, table.platoon(0, 1), table.platoon(1, 1), **options)


def shots(table, **options):
    return [(each.weapon, each.shots, each.hit) for each in volley(table, **options).bursts]


def idle(table, **options):
    return {why for _team, why in volley(table, **options).idle}


def played(table, move, *faces):
    dice = ScriptedDice(faces)
    after, report = RULES.apply(table, 0, move, dice)
    assert not dice.left
    assert [face for beat in report.beats for _seat, face in beat.rolled()] == list(faces)
    assert all(beat.is_consistent() for beat in report.beats)
    return after, report.beats


@pytest.mark.parametrize(
    ("markers", "terrain", "hit", "firepower"),
    [
        ((), (), 4, None),
        (("gone-to-ground",), (), 4, None),
        ((), (WOOD,), 5, None),
        (("gone-to-ground",), (WOOD,), 6, None),
        (DUG_IN, (WOOD,), 6, 6),
        (("dug-in",), (), 5, 6),
        ((), (area("ruins", 20, 14, 50, 22),), 5, 6),
        ((), (across("wall", 21),), 5, 6),
        ((), (across("wall", 25),), 5, None),
        ((), (across("wall", 29),), 4, None),
        ((), (area("crops", 20, 26, 50, 34),), 4, None),
    ],
)
def test_veteran_infantry_by_their_cover(markers, terrain, hit, firepower):
    table = firefight([row("A", RIFLES, 30)], [row("B", RIFLES, 20, markers=markers)], *terrain)
    assert volley(table).numbers == {"shots": 6, "hit": hit, "save": 3} | ({"firepower": 6} if firepower else {})


def test_dug_in_veterans_in_a_wood_cannot_be_hit_from_over_16_inches():
    table = firefight([row("A", "hmg", 40)], [row("B", RIFLES, 20, markers=DUG_IN)], WOOD)
    assert (shots(table), idle(table)) == ([], {"too-hard"})
    assert shots(replace(table, house=HouseRules(over_six_misses=False))) == [("small-arms", 5, 6)]


@pytest.mark.parametrize(
    ("terrain", "seen"),
    [
        (area("wood", 20, 24, 50, 25), False),
        (area("hill", 20, 24, 50, 25), False),
        (area("hill", 20, 24, 50, 34), True),
        (area("wood", 20, 14, 50, 25.5), True),
        (area("wood", 20, 14, 50, 26.5), False),
    ],
)
def test_what_blocks_sight(terrain, seen):
    table = firefight([row("A", "hmg", 30)], [row("B", "rifles", 20)], terrain)
    assert idle(table) == (set() if seen else {"unseen"})


def test_low_cover_hides_no_tank_and_smoke_hides_any():
    table = firefight([row("A", "at-gun", 30)], [row("B", "medium-tank", 20)], area("crops", 20, 14, 50, 22))
    assert shots(table) == [("gun", 2, 4)]
    assert shots(table.with_battle(smoke=(Smoke(1, (32.9, 25)),))) == [("gun", 2, 5)]
    assert shots(table.with_battle(smoke=(Smoke(1, (33.1, 25)),))) == [("gun", 2, 4)]


@pytest.mark.parametrize(
    ("profile", "state", "expected"),
    [
        ("hmg", {}, [("small-arms", 5, 4)]),
        ("hmg", {"pace": "moved"}, [("small-arms", 1, 4)]),
        ("hmg", {"markers": ("pinned",)}, [("small-arms", 1, 4)]),
        ("rifles", {"pace": "moved"}, [("small-arms", 1, 5)]),
        ("hmg", {"pace": "double"}, []),
        ("mortar", {}, []),
        ("medium-tank", {}, [("gun", 2, 4), ("vehicle-mg", 1, 4)]),
        ("medium-tank", {"pace": "moved"}, [("vehicle-mg", 3, 4)]),
        ("medium-tank", {"markers": ("bailed-out",)}, []),
    ],
)
def test_rates_of_fire(profile, state, expected):
    assert shots(firefight([row("A", profile, 30, **state)], [row("B", RIFLES, 20)])) == expected


def test_the_double_draws_twice_the_shots():
    assert shots(firefight([row("A", "hmg", 30)], [row("B", RIFLES, 20, pace="double")])) == [("small-arms", 10, 4)]


def test_a_meeting_engagement_slows_only_the_first_turn():
    table = firefight([row("A", "hmg", 30)], [row("B", RIFLES, 20)], table=ready(1, terrain="bare"))
    assert shots(table) == [("small-arms", 1, 4)]
    assert shots(table.with_battle(elapsed=2)) == [("small-arms", 5, 4)]


def test_only_teams_that_reach_fire_and_defensive_fire_reaches_8_inches():
    table = firefight([row("A", "smg hmg", 30, pace="moved")], [row("B", "rifles", 20.4)])
    assert (shots(table), idle(table)) == ([("small-arms", 1, 4)], {"out-of-reach"})
    assert shots(table, defensive=True) == []
    nearer = firefight([row("A", "smg hmg", 30, pace="moved")], [row("B", "rifles", 22)])
    assert shots(nearer, defensive=True) == [("small-arms", 5, 4)]


@pytest.mark.parametrize(
    ("y", "facing", "hit", "armour", "bonus"),
    [(30, 180, 4, 6, 0), (30, 90, 4, 4, 0), (30, 0, 4, 4, 0), (38, 180, 5, 6, 1)],
)
def test_armour_by_facing_and_range(y, facing, hit, armour, bonus):
    (burst,) = volley(firefight([row("A", "at-gun", y)], [row("B", "medium-tank", 20, facing=facing)])).bursts
    assert (burst.hit, burst.defences[0].armour, burst.defences[0].bonus) == (hit, armour, bonus)


@pytest.mark.parametrize("mission", [1, 4, 5])
def test_a_tank_that_has_not_moved_shows_its_front_to_the_enemys_zone(mission):
    table = ready(mission, terrain="bare")
    for seat in (0, 1):
        own, enemy = ([team for each in table.forces[side].roster for team in each.alive] for side in (seat, 1 - seat))
        seen = sight.sights(table, seat, own, enemy)
        assert seen and not any(each.side for each in seen.values())


def test_machine_guns_do_not_fire_at_armour_that_they_cannot_harm():
    assert idle(firefight([row("A", "hmg", 30)], [row("B", TANKS, 20)])) == {"harmless"}


def test_hits_go_round_the_teams_in_sight_and_five_pin():
    house = area("building", 33, 21, 36, 23)
    table = firefight([row("A", "hmg", 30)], [row("B", RIFLES, 20)], house)
    # Team 3 is behind the house. Teams 2, 1, 2, 1 and 2 take the hits, and 2 fails twice.
    after, beats = played(table, Fire((FireOrder(1, 1),)), 4, 4, 4, 4, 4, 1, 3, 2, 6, 5)
    assert [team.name for team in after.platoon(1, 1).alive] == ["B 1", "B 3"]
    assert beats[-1] == Changed("pinned", beats[0].target, 2)


def test_a_second_bail_out_and_platoon_morale_follow():
    table = firefight([row("A", "at-gun at-gun", 30)], [row("B", TANKS, 20, facing=180)])
    # Three hits; three failed saves and firepower tests; tank 2 fails its second bail-out, and the platoon its morale.
    after, beats = played(table, Fire((FireOrder(1, 1),)), 4, 4, 4, 1, 1, 1, 1, 2, 2, 2, 3, 3)
    assert [each.trial for each in beats if isinstance(each, Trial)] == ["second-bail-out", "platoon-morale"]
    assert not after.platoon(1, 1).alive


def test_a_volley_at_a_platoon_that_is_already_gone_is_not_fired():
    table = firefight([row("A", "rifles", 30), row("C", "rifles", 32, markers=DUG_IN)], [row("B", "rifles", 20)])
    after, beats = played(table, Fire((FireOrder(1, 1), FireOrder(2, 1))), 6, 1)
    assert not beats[-1].bursts and "gone-to-ground" in after.platoon(0, 2).teams[0].markers


@pytest.mark.parametrize(("faces", "fired"), [((2,), False), ((3, 4), True)])
def test_at_night_a_platoon_rolls_its_visibility_and_every_target_is_concealed(faces, fired):
    table = replace(firefight([row("A", "rifles", 30)], [row("B", "rifles", 20)]), light=Light.DARKNESS)
    after, (shot,) = played(table, Fire((FireOrder(1, 1),)), *faces)
    assert [each.needs for each in shot.bursts] == [5] * fired
    assert bool(after.platoon(0, 1).teams[0].fired) == fired


def test_a_platoon_splits_its_fire_but_no_team_fires_twice():
    table = firefight([row("A", "rifles rifles", 30)], [row("B", RIFLES, 20)])
    table, _beats = played(table, Fire((FireOrder(1, 1, teams=(1,)),), more=True), 1)
    table, _beats = played(table, Fire((FireOrder(1, 1),), more=True), 1)
    with pytest.raises(Refusal):
        played(table, Fire((FireOrder(1, 1),)))
    again = Fire((FireOrder(1, 1, anyway=True),))
    assert [str(each) for each in again.objections(table, 0)] == ["**A** has already fired in this turn."]


def test_changed_numbers_leave_the_machine_guns_their_own():
    table = firefight([row("A", TANKS, 30)], [row("B", RIFLES, 20, markers=("dug-in",))])
    bursts = volley(table, overruled=Overruled(shots=7, hit=4, firepower=2)).bursts
    assert [(each.shots, each.hit, each.firepower) for each in bursts] == [(5, 4, 2), (2, 4, 6)]


def test_the_proposal_takes_each_weapon_to_its_best_target_and_keeps_hopeless_teams_hidden():
    own = [
        row("Guns", "at-gun at-gun", 30),
        row("MGs", "hmg", 30, x=40),
        row("Lone", "rifles", 30, x=9, markers=DUG_IN),
    ]
    enemy = [row("Foot", RIFLES, 20, x=40), row("Tanks", TANKS, 20), row("Holed", "rifles", 20, x=5, markers=DUG_IN)]
    plan = fire_plan.suggestions(firefight(own, enemy), 0)[0]
    assert plan.volleys == (FireOrder(1, 2), FireOrder(2, 1))


@pytest.mark.parametrize("mission", [1, 5, 13])
def test_no_suggestion_breaks_a_rule(mission):
    table = ready(mission)
    seat = table.battle.active
    for move in fire_plan.suggestions(table, seat):
        assert not move.objections(table, seat)
        assert all(beat.is_consistent() for beat in RULES.apply(table, seat, move, SeededDice(1))[1].beats)
