import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.i18n import LANGUAGES
from bot.rules.dice.expression import Expression, enter, roll
from bot.rules.dice.notation import parse, parse_logged
from bot.rules.dice.source import ScriptedDice, SeededDice

SPELLINGS = {
    "2d6": ["2D6", " 2 d 6 ", "2d", "2 dados", "2 daus de 6", "2 dados de 6 caras", "`2d6`", "(2d6)", "2d6s"],
    "1d3 + 1": ["d3+1", "D3 + 1", "1+d3", "d3+2-1"],
    "2d6 - 1": ["2d6 − 1", "2d6+-1", "2d6–1"],
    "3d6 - 2d6 - 1": ["3d6-(2d6+1)", "3d6-2d6-1"],
    "6d6 4+": [
        "6d6>=4",
        "6D6 > = 4",
        "6d6≥4",
        "6d6>3",
        "6d6 4 +",
        "6d 4+",
        "6d6 a 4+",
        "6 dados a 4 o más",
        "6d6 on 4+",
    ],
    "6d6 <=3": ["6d6<4", "6d6 3-", "6d6 3 o menys"],
    "3d6 4+ + 2d6 5+": ["3d6>=4+2d6>=5", "3d6 4++2d6 5+"],
    "4d6kh3": ["4d6k3", "4 D 6 K H 3", "4d6dl1", "4d6 keep highest 3", "4d6 drop lowest", "4d6 los 3 mejores"],
    "2d20kl1": ["2d20kl", "2d20dh1", "2d20 keep lowest", "2d20 el peor", "2d20 el pitjor", "2d20 el más bajo"],
    "6d6 4+ r1": ["6d6r1>=4", "6d6ro1 4+", "6d6 4+ reroll 1s", "6d6 4+, re-roll ones once", "6d6 4+ repite unos"],
    "6d6 4+ r<=3": ["6d6 4+ reroll misses", "6d6 4+ repetir fallos", "6d6ro<4 4+"],
    "6d6 r<=2": ["6d6 reroll 1-2", "6d6 repetir 1 y 2", "6d6 reroll 1s and 2s"],
    "4d6 r1 - 2": ["4d6r1-2"],
    "2d6 + 4 total 11+": ["2d6+4>=11", "2d6+4 11+", "2d6+4 suma 11+", "4+2d6 11+"],
    "2d6 total 7+": ["2d6 7+", "2d6>=7"],
    "3d6 - 2d6 + 4 total 4+": ["3d6+4-2d6>=4"],
    "2d6 × 10": ["2d6x10", "2d6*10", "10*2d6"],
    "1d100": ["d%", "d100"],
}


@pytest.mark.parametrize(
    ("plain", "typed"), [(plain, one) for plain, all_ in SPELLINGS.items() for one in [plain, *all_]]
)
def test_spellings(plain, typed):
    assert (str(parse(typed)), parse(typed).comment) == (plain, "")


@pytest.mark.parametrize(
    "comment",
    ["Moral del Sargento", "daño", "rally", "high ground", "kill", "2nd platoon", "d company", "a cubierto", "🎲"],
)
@pytest.mark.parametrize("joint", [" ", " # ", "#", ", ", " - ", " // "])
@pytest.mark.parametrize("dice", ["2d6", "2d6 + 3", "6d6 4+"])
def test_a_comment_keeps_its_spelling_and_changes_nothing(dice, joint, comment):
    read = parse(dice + joint + comment)
    assert (str(read), read.comment, read.doubtful) == (dice, comment, False)


@pytest.mark.parametrize("typed", ["2d6 ataque +1", "6d6 at the barn 4+", "2d6 and 1d6", "2d6 reroll", "6d6 exploding"])
def test_a_comment_that_looks_like_dice_is_flagged_unless_marked(typed):
    assert parse(typed).doubtful
    assert not parse(typed.replace(" ", " # ", 1)).doubtful


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        *[(bad, "can't read") for bad in ["", "5", "hola", "2d6+", "2d6!", "2d6/2", "2d6 3", "2d6 1d6", "2d6+1.5"]],
        ("(" * 200 + "d6", "can't read"),
        ("1001d6", "1,000 dice"),
        ("600d6+600d6", "1,000 dice"),
        ("9" * 200 + "d6", "1,000 dice"),
        ("0d6", "at least one die"),
        ("d0", "at least one die"),
        ("d1001", "1000 sides"),
        ("d6+9999999", "million"),
        ("d6x1000x1000x1000", "million"),
        ("d6+" * 11 + "1", "10 groups"),
        ("d6 " + "a" * 300, "300 characters"),
        ("2d6kh3", "from 1 to 2"),
        ("6d6 7+", "6d6 total 7"),
        ("6d6+1 4+", "`6d6 3"),
        ("2d6+1d6 4+", "each die or for the total"),
        ("6d6 reroll misses", "say what hits"),
        ("6d6r7", "No face"),
    ],
)
def test_refusals(typed, why):
    with pytest.raises(Refusal) as refused:
        parse(typed)
    assert why in str(refused.value)


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("2d6+3", [2, 5], 10),
        ("3d6-2d6", [1, 2, 3, 6, 6], -6),
        ("6d6 4+", [1, 3, 4, 4, 6, 2], 3),
        ("4d6kh3", [1, 6, 1, 4], 11),
        ("4d6kl1", [3, 6, 2, 4], 2),
        ("3d6r1", [1, 4, 1, 1, 6], 11),
        ("3d6 5+ reroll misses", [5, 4, 1, 6, 4], 2),
        ("d66", [3, 5], 35),
        ("2d6x10+1", [3, 4], 71),
    ],
)
def test_rolling(typed, faces, total):
    dice = ScriptedDice(faces)
    assert roll(parse(typed), dice).total == total
    assert not dice.left


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("3d6", "3 4 5", 12),
        ("3d6", "345", 12),
        ("2d6-d6", "6,5 / 2", 9),
        ("d66", "3 5", 35),
        ("d66", "35", 35),
        ("d10", "0", 10),
    ],
)
def test_typed_faces(typed, faces, total):
    assert enter(parse(typed), faces).total == total


@pytest.mark.parametrize(
    ("faces", "why"),
    [
        ("3", "takes 2 dice and you typed 1"),
        ("3 7", "nearest face is 6"),
        ("3 x", "not a face"),
        ("-3 4", "not a face"),
    ],
)
def test_wrong_typed_faces(faces, why):
    with pytest.raises(Refusal, match=None) as refused:
        enter(parse("2d6"), faces)
    assert why in str(refused.value)


PIECES = [
    "2d6",
    "d66",
    "3d",
    "1",
    "4",
    "0",
    "12",
    "+",
    "-",
    "(",
    ")",
    "*",
    "x",
    "kh",
    "kl",
    "dl",
    "r",
    "ro",
    ">=",
    "<",
    "=",
    "4+",
    "total",
    "#",
    ",",
    "reroll",
    "misses",
    " save ",
    " then ",
    " más ",
    " menor que ",
    " a ",
    "dos",
    "best",
    "dados",
    "İ",
    "²",
    "٣",
]


@settings(max_examples=600)
@given(st.lists(st.sampled_from([*PIECES, " ", " ", " "]) | st.text(max_size=2), max_size=9), st.text(max_size=6))
def test_any_text_is_rolled_or_refused(pieces, faces):
    try:
        read = parse("2d6" + "".join(pieces))
        again = parse(str(read))
        assert again == parse_logged(str(read)) == Expression(read.pools, read.bonus, read.goal, stages=read.stages)
        roll(read, SeededDice(1))
        enter(read, faces)
    except Refusal as refusal:
        assert "read" not in locals() or "again" in locals(), "its plain form must parse"
        assert all(refusal.text.said_in(code) for code in LANGUAGES)


@pytest.mark.parametrize(
    "target", [" hit on 4+", " hits 4+", " impacta a 4+", " impactando a 4+", " needing 4+", " (4+)", ", 4+", ": 4+"]
)
def test_a_target_may_be_put_in_words_or_set_apart(target):
    assert str(parse(f"6d6{target}")) == "6d6 4+"


@pytest.mark.parametrize("typed", ["2d6+4 vs 11", "6d6 4s"])
def test_a_comment_that_looks_like_a_target_is_pointed_out(typed):
    assert parse(typed).doubtful
