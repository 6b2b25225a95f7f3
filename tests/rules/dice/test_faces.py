import pytest

from bot.errors import Refusal
from bot.games.skirmish.rules import reading as skirmish
from bot.games.skirmish.rules.request import Request
from bot.games.tactics.play.loose import typed_d10s
from bot.rules.dice.expression import enter
from bot.rules.dice.faces import NotANumber, NotOnTheDie, WrongCount, read_faces
from bot.rules.dice.notation import parse


@pytest.mark.parametrize("typed", ["34", "3 4", "3+4", "3,4", "3, 4", "3-4", "3–4", "[3][4]", "(3) (4)", "3;4", "3/4"])
def test_every_game_reads_faces_alike(typed):
    assert skirmish.read_faces(Request("morale", 4), typed) == ((3, 4),)
    assert typed_d10s(typed, 10) == [3, 4]
    for expression in ("2d6", "2d10"):
        assert enter(parse(expression), typed).throws[0].faces == [3, 4]


@pytest.mark.parametrize(
    ("typed", "sides", "faces"),
    [
        ("0", [10], [10]),
        ("00", [100], [100]),
        ("10 0", [10, 10], [10, 10]),
        ("70", [10, 10], [7, 10]),
        ("3 5 2", [66, 6], [35, 2]),
        ("17 3", [20, 20], [17, 3]),
    ],
)
def test_faces_of_other_dice(typed, sides, faces):
    assert read_faces(typed, sides).faces == faces


@pytest.mark.parametrize(
    ("typed", "sides", "error"),
    [
        ("10", [10, 10], WrongCount),
        ("105", [10, 10, 10], WrongCount),
        ("15", [10, 10], WrongCount),
        ("34", [20, 20], WrongCount),
        ("34", [6, 6, 6], WrongCount),
        ("", [6], WrongCount),
        ("0", [6], NotOnTheDie),
        ("37", [6, 6], NotOnTheDie),
        ("9" * 5000, [6], NotOnTheDie),
        ("-3 4", [6, 6], NotANumber),
        ("3.5", [6], NotANumber),
    ],
    ids=lambda value: str(value)[:12],
)
def test_nothing_is_guessed(typed, sides, error):
    with pytest.raises(error):
        read_faces(typed, sides)


@pytest.mark.parametrize("typed", ["654 / 23", "6 5 4 vs 2 3", "6 54 | 2-3"])
def test_splits_are_counted_in_faces(typed):
    assert read_faces(typed, [6] * 5) == ([6, 5, 4, 2, 3], {3, 5})


@pytest.mark.parametrize("total", ["11", "12"])
def test_a_skirmish_test_does_not_take_a_total_for_two_faces(total):
    with pytest.raises(Refusal, match="with spaces between"):
        skirmish.read_faces(Request("morale", 4), total)


def test_d10s_of_no_given_number():
    assert [typed_d10s(typed, 10) for typed in ("", "10", "0 10", "10 3")] == [[], [10], [10, 10], [10, 3]]
    for typed in ("105", "12", ",", "x"):
        with pytest.raises(Refusal, match="not a d10 roll"):
            typed_d10s(typed, 10)
