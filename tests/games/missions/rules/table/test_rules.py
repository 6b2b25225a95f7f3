from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.games.missions.present.table.forms import read_force_numbers
from bot.games.missions.rules.catalogue import MISSIONS
from bot.games.missions.rules.procedure import Arrival, Reserves, Side, Task
from bot.games.missions.rules.table.reserves import ForceNumbers, bring_on, count
from bot.games.missions.rules.table.roles import COMPANIES, CompanyType, by_companies, open_right
from bot.games.missions.rules.table.scoring import Foothold, Losses, by_foothold, by_losses, outright
from bot.games.missions.rules.table.script import script
from bot.rules.dice.source import ScriptedDice

ATTACKER, DEFENDER = Side


def counted(mission, side, *numbers, **named):
    return count(MISSIONS[mission].procedure, side, 0, ForceNumbers(*numbers, **named))


def test_who_attacks_for_every_pair_of_companies():
    """Codes: tank, mechanised, infantry or fortified; then no rule, Always Attack or Always Defend."""
    order = [type_ + rule for rule in "102" for type_ in "tmif"]
    for first, second in product(order, repeat=2):
        dice = ScriptedDice([1, 6])
        decision = by_companies((COMPANIES[first], COMPANIES[second]), dice)
        assert decision.attacker == (order.index(first) >= order.index(second))
        assert (dice.left == []) == (first == second)


@pytest.mark.parametrize(
    ("first", "second", "asked"),
    [("t3", "i0", None), ("i3", "t0", 0), ("i3", "t1", None), ("i0", "t4", 1), ("i4", "t0", None), ("t3", "i3", 0)],
)
def test_a_right_is_open_only_if_it_can_change_the_attacker(first, second, asked):
    assert open_right((COMPANIES[first], COMPANIES[second])) == asked


@pytest.mark.parametrize(("platoons", "held"), [(1, 1), (2, 1), (7, 4), (8, 4), (9, 5)])
def test_at_least_half_rounds_up(platoons, held):
    assert counted("encounter", ATTACKER, platoons).reserves == held


def test_up_to_half_rounds_down():
    assert counted("breakthrough", ATTACKER, 7, 3).reserves == 3
    assert counted("breakthrough", ATTACKER, 7, 0).no_flank
    with pytest.raises(Refusal):
        counted("breakthrough", ATTACKER, 7, 4)


def test_mobile_reserves_let_one_platoon_with_vehicles_deploy():
    assert counted("breakthrough", DEFENDER, 7, vehicles=3).reserves == 2
    assert counted("breakthrough", DEFENDER, 7, vehicles=0).reserves == 0
    with pytest.raises(Refusal):
        counted("breakthrough", DEFENDER, 7, 1, vehicles=3)


@pytest.mark.parametrize(("platoons", "on_the_road"), [(2, 2), (6, 2), (7, 3), (12, 3)])
def test_the_convoy(platoons, on_the_road):
    assert counted("roadblock", ATTACKER, platoons).deployed == on_the_road


def test_coup_de_main_platoons_are_left_out_of_the_half():
    assert counted("seize-and-hold", ATTACKER, 8, gliders=(3, 3)).reserves == 3


@pytest.mark.parametrize(("company", "limit"), list(zip(CompanyType, [None, 2, 1, 0], strict=True)))
def test_the_armoured_limit(company, limit):
    assert counted("no-retreat", DEFENDER, 8, armoured=3, company=company).armour_over == limit
    assert counted("no-retreat", DEFENDER, 8, armoured=limit or 0, company=company).armour_over is None
    assert counted("hasty-attack", ATTACKER, 8, armoured=3, company=company).armour_over is None


@pytest.mark.parametrize(("interdicted", "expected"), [(False, 216 + 64), (True, 108 + 125)])
def test_arrivals_over_every_roll_of_three_dice(interdicted, expected):
    """Each success brings a platoon (3 × 72, or 3 × 36), and so does each roll with none (4³, or 5³)."""
    reserves = Reserves(DEFENDER, Arrival.DELAYED, interdicted=interdicted)
    rolls = product(range(1, 7), repeat=3)
    assert sum(bring_on(reserves, 5, 9, ScriptedDice(faces)).arrived for faces in rolls) == expected


@pytest.mark.parametrize(
    ("lost", "forgiven", "points"),
    [
        (0, 0, (6, 1)),
        (1, 0, (5, 2)),
        (2, 0, (4, 3)),
        (7, 0, (4, 3)),
        (0, 1, (6, 1)),
        (1, 1, (6, 1)),
        (2, 1, (5, 2)),
        (3, 1, (4, 3)),
    ],
)
def test_points_by_losses(lost, forgiven, points):
    assert by_losses(ATTACKER, Losses(lost, forgiven)).points == points
    assert by_losses(DEFENDER, Losses(lost, forgiven)).points == points[::-1]


@pytest.mark.parametrize(
    ("held", "turn", "points", "winner"),
    [
        ("both", 8, (6, 1), ATTACKER),
        ("both", 9, (5, 2), ATTACKER),
        ("defenders", 12, (4, 3), ATTACKER),
        ("attackers", 12, (3, 4), DEFENDER),
        ("inland", 12, (2, 5), DEFENDER),
        ("nothing", 12, (1, 6), DEFENDER),
    ],
)
def test_hit_the_beach(held, turn, points, winner):
    score = by_foothold(Foothold(held), turn)
    assert (score.points, score.winner) == (points, winner)


@pytest.mark.parametrize("typed", ["5-2", "5–2", " 5 : 2", "5 2", "5 a 2", "5/2"])
def test_a_typed_score(typed):
    assert outright(typed, None).points == (5, 2)
    assert outright(typed, DEFENDER).points == (2, 5)


@given(st.text() | st.text("0123456789 ,-²٣", max_size=12))
def test_any_typed_text_is_read_or_refused(typed):
    for read in (
        lambda: outright(typed, None),
        lambda: count(
            MISSIONS["seize-and-hold"].procedure, ATTACKER, 0, read_force_numbers({"platoons": "9", "gliders": typed})
        ),
        lambda: count(MISSIONS["pincer"].procedure, DEFENDER, 0, read_force_numbers({"platoons": typed})),
    ):
        try:
            read()
        except Refusal as refusal:
            assert "<@" not in str(refusal).replace("\\<", "")


@pytest.mark.parametrize("key", MISSIONS)
def test_the_script_keeps_the_missions_order_inside_the_protocol(key):
    whole = script(key)
    own = [step.text for step in MISSIONS[key].procedure.steps if step.task not in (Task.REMIND, Task.FIRST_TURN)]
    assert [step.text for step in whole if step.text in own] == own
    stages = [step.stage for step in whole]
    assert stages[:2] == ([3, 1] if key == "island-landing" else [1, 2])
    assert stages[-1] == 12
    assert {3, 5, 6, 7, 9} <= set(stages)
    assert stages.index(7) < stages.index(9)
