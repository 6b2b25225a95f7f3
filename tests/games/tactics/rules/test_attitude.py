import pytest

from bot.games.tactics.rules.attitude import ORDERS, Ai, Attitude, AttitudeRoll, Goal, Situation, Target, situation_at

LETTERS = dict(zip("TDRAX", Attitude, strict=True))


def attitudes(situation, broken=False, ai=Ai.VARIABLE):
    return [AttitudeRoll(die, Situation(situation), broken, ai).attitude for die in range(1, 11)]


def spelled(letters):
    """Total defence, Defence, Reinforce, Advance and X for total attack, for each face of the d10."""
    return [LETTERS[letter] for letter in letters]


@pytest.mark.parametrize(
    ("situation", "whole", "broken"),
    [
        ("red-alert", "TTTTTDDRRA", "TTTTTTDDRR"),
        ("yellow-alert", "TTTTDDRRAA", "TTTTTDDRRA"),
        ("normal", "TDDRRAAXXX", "TTDDRRAAXX"),
        ("superiority", "DDRRAAXXXX", "TDDRRAAXXX"),
        ("attack", "DRRAAXXXXX", "DDRRAAXXXX"),
    ],
)
def test_every_face_in_every_situation(situation, whole, broken):
    assert attitudes(situation) == spelled(whole)
    assert attitudes(situation, broken=True) == spelled(broken)


@pytest.mark.parametrize(
    ("ai", "situation", "expected"),
    [
        (Ai.OFFENSIVE, "red-alert", "TTTDDRRAAX"),
        (Ai.OFFENSIVE, "yellow-alert", "RRRRRRAAXX"),
        (Ai.OFFENSIVE, "attack", "RAAXXXXXXX"),
        (Ai.DEFENSIVE, "red-alert", "TTTTTTTDDR"),
        (Ai.DEFENSIVE, "normal", "TTTDDRRRRR"),
        (Ai.DEFENSIVE, "attack", "TDDRRRRRRR"),
    ],
)
def test_the_scenario_ais_lean_and_keep_to_their_limits(ai, situation, expected):
    assert attitudes(situation, ai=ai) == spelled(expected)


def test_the_most_advanced_row_gives_the_situation():
    expected = ["red-alert", "yellow-alert", "normal", "normal", "superiority", "attack", "attack"]
    assert [situation_at(row) for row in (1, 2, 3, 4, 5, 6, None)] == expected


def test_the_orders_follow_the_sheet():
    total_defence, defence, reinforce, advance, total_attack = (ORDERS[attitude] for attitude in Attitude)
    assert (total_defence.armed, total_defence.unarmed) == (Goal.THREAT, Goal.HQ)
    assert (defence.row, defence.fire) == (2, (Target.NEAREST,))
    assert (reinforce.fire, reinforce.air) == ((Target.CENTRE,), (Target.STRONGEST, Target.HQ))
    assert advance.fire == (Target.SUPPLY_LINE, Target.COMMAND, Target.HQ)
    assert total_attack.fire == (Target.HQ,)
    assert [attitude for attitude in Attitude if ORDERS[attitude].may_break_supply] == [Attitude.TOTAL_ATTACK]
