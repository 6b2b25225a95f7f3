"""Going prone, hiding, and where a shaken man may go."""

import pytest

from bot.games.skirmish.rules.squads.units import Man
from tests.games.skirmish.fights import Fight, first_request, man
from tests.games.skirmish.on_map import box

AL, UWE = man("Al", 20, weapons="Thing +0"), man("Uwe", 100, weapons="Thing +0")
WALL, HOUSE, WOOD = ("wall", ((23, 0), (23, 40))), ("building", box(15, 10, 25, 30)), ("wood", box(10, 10, 25, 30))
SHAKEN = (Man(shaken=True),)


@pytest.mark.parametrize(("terrain", "seen"), [([WALL], False), ([HOUSE], False), ([WOOD], True), ([], True)])
def test_prone_behind_an_obstacle_or_a_window_he_neither_sees_nor_is_seen(terrain, seen):
    fight = Fight([AL], [UWE], terrain)
    assert ("prone" in fight.offered("Al")) != seen
    assert fight.order("Al", "prone").changed == [("Al", "prone")]
    assert [not fight.later().why_not(one, "shoot", other) for one, other in (("Uwe", "Al"), ("Al", "Uwe"))] == [
        seen
    ] * 2


@pytest.mark.parametrize(("x", "seen"), [(10, True), (26, True), (30, False)])
def test_he_is_seen_from_his_own_side_and_from_just_over_the_wall(x, seen):
    fight = Fight([AL], [man("Uwe", x)], [WALL]).mark("Al", prone=True)
    assert (not fight.why_not("Uwe", "shoot", "Al")) == seen


def test_crawling_behind_a_wall_draws_no_reaction():
    fight = Fight([AL], [UWE, man("Vik", 100, 30)], [WALL], reactions=3, reserves=False).mark("Al", prone=True)
    assert fight.act("Al", "move", to=((20, 28),)).awaited == (1, "act") and fight["Al"].prone


def test_a_prone_friend_blocks_no_line_of_fire():
    fight = Fight([AL, man("Bo", 40)], [UWE])
    assert "prone" in fight.offered("Bo")
    assert fight.order("Bo", "prone").order("Al", "shoot", "Uwe", (1, 1, 2)).rolls == [("hit", 7, "miss")]


@pytest.mark.parametrize("on_map", [True, False])
def test_it_is_free_after_a_move_and_standing_up_is_an_action(on_map):
    fight = Fight([AL], [UWE], on_map=on_map)
    assert "stand" not in fight.offered("Al")
    assert fight.order("Al", "run", to=((30, 20),), prone=True).later()["Al"].prone
    assert "Stand up first" in fight.why_not("Al", "run", to=((40, 20),))
    assert {"run", "move-shoot", "assault", "prone", "move", "stand"} & fight.offered("Al") == {"move", "stand"}
    assert fight.order("Al", "stand").changed == [("Al", "stood")] and "run" in fight.later().offered("Al")


def test_a_team_cannot_go_prone_until_one_man_is_left():
    fight = Fight([{**AL, "type": "team", "crew": 2}], [UWE])
    assert "single man" in fight.why_not("Al", "prone") and fight.why_not("Al", "run", to=((9, 9),), prone=True)
    assert not fight.mark("Al", men=(Man(out=True), Man())).why_not("Al", "prone")


@pytest.mark.parametrize(
    ("verb", "x", "edition", "hidden"),
    [("move", 14, 3, True), ("move", 29, 3, False), ("run", 14, 3, False), ("move", 14, 2, False)],
)
def test_only_a_cautious_move_in_cover_keeps_him_hidden(verb, x, edition, hidden):
    fight = Fight([AL], [UWE], [WOOD], edition=edition).order("Al", "hide").later()
    assert fight["Al"].hidden and "hide" not in fight.offered("Al")
    assert fight.order("Al", verb, faces=(1,), to=((x, 20),))["Al"].hidden == hidden


def test_firing_ends_hiding():
    fight = Fight([AL], [UWE], [WOOD]).order("Al", "hide").later()
    assert not fight.order("Al", "shoot", "Uwe", (1, 1, 2))["Al"].hidden


def test_in_the_open_with_nothing_to_do_only_moves_and_shots_are_offered():
    assert Fight([AL], [UWE]).offered("Al") == {"shoot", "move", "run", "move-shoot", "other", "wait"}


NEAR, FURTHER = ("wood", box(18, 26, 40, 50)), ("wood", box(38, 0, 60, 12))


@pytest.mark.parametrize(("to", "allowed"), [((5, 20), True), ((26, 30), True), ((39, 11), False), ((30, 20), False)])
def test_a_shaken_man_falls_back_or_makes_for_the_nearest_cover(to, allowed):
    fight = Fight([AL], [UWE], [NEAR, FURTHER]).mark("Al", men=SHAKEN)
    assert (not fight.why_not("Al", "run", to=(to,))) == allowed
    assert fight.offered("Al") == {"move", "run", "rally", "wait"}


def test_he_stops_as_soon_as_he_is_in_cover_and_may_go_prone():
    fight = Fight([AL], [UWE], [NEAR]).mark("Al", men=SHAKEN).act("Al", "run", faces=(1,), to=((20, 45),), prone=True)
    assert fight.at("Al") == (20, 28.5) and fight["Al"].prone


def test_he_stops_on_the_side_of_a_wall_that_is_away_from_the_enemy():
    walls = [("wall", ((10, 0), (10, 40))), ("wall", ((30, 0), (30, 40)))]
    back = Fight([AL], [UWE], walls).mark("Al", men=SHAKEN).act("Al", "run", faces=(1,), to=((1, 20),))
    forward = Fight([AL], [UWE], walls).mark("Al", men=SHAKEN).act("Al", "run", to=((40, 20),))
    assert 7 < back.at("Al")[0] < 9 and 27 < forward.at("Al")[0] < 29


@pytest.mark.parametrize(
    ("home", "to", "allowed"),
    [(10, (40, 20), True), (10, (60, 40), False), (70, (60, 40), True), (70, (65, 20), False)],
)
def test_in_a_scenario_he_falls_back_toward_his_deployment_zone(home, to, allowed):
    fight = Fight([man("Al", 60)], [UWE]).mark("Al", men=SHAKEN)
    fight.set(homes=(((0, 0), (home, 120)), ((190, 0), (200, 120))))
    assert (not fight.why_not("Al", "run", to=(to,))) == allowed


@pytest.mark.parametrize(
    ("x", "terrain", "rerolls"),
    [
        (30, [WALL, WOOD], {"obstacle", "in-cover"}),
        (26, [WALL], {"obstacle"}),
        (26, [WOOD], {"in-cover"}),
        (24, [WOOD], set()),
        (30, [("wall", ((28, 0), (28, 40)))], set()),
    ],
)
def test_a_defender_has_a_reroll_for_his_obstacle_and_another_for_his_zone(x, terrain, rerolls):
    fight = Fight([man("Uwe", x)], [AL], terrain)
    assert first_request(fight, fight.action("Uwe", "assault", "Al")).enemy_mods == rerolls
