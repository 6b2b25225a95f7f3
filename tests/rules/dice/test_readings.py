"""An expression is read rightly, refused with the fix, or rolled while its unused words are named."""

import csv
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Correctable, Refusal
from bot.present.dice import odds_card, roll_card
from bot.rules.dice.chances import chances
from bot.rules.dice.expression import enter, roll
from bot.rules.dice.notation import parse, parse_logged
from bot.rules.dice.source import ScriptedDice, SeededDice

SAID = {
    "5d6 3+": "5d6 a 3|5d6 hitting on threes|5 daus a tresos|cinco dados a tres o más|5d6 tn3|5d6 impactan con 3|"
    "five dice on 3s|5d6 3+ to hit|5d6 al menos 3|5d6 més de 2|tira 5d6 a treses|5d6 greater than or equal to 3",
    "3d6 + 2": '3d6 plus 2|3d6 més dos|tres daus més 2|3d6"+2"|3 dados de seis caras más 2|3d6cm+2',
    "3d6 - 1d6": "3d6 menos un dado|3d6 minus d6|3d6 menys 1d6",
    "2d6 × 5": "2d6 por 5|2d6 times five",
    "2d6 total <=8": "2d6 menor que 9|2d6 under 9|2d6 menys de nou|2d6<9|2d6 menor o igual a 8|2d6 8 o menos",
    "2d6 total <=6": "2d6<7|2d6 below 7",
    "2d6 + 1 total 9+": "2d6+1 mayor que 8|2d6 más 1 a 9|2d6+1 total 9",
    "5d6kh4": "5d6d1|5d6 descartando el más bajo|5d6 traient el dau més baix|5d6 dropping the lowest die|"
    "5d6 sin el peor|5d6 menos el menor|5d6 me quedo con los cuatro mejores|5d6 keep best four",
    "5d6 3+ r1": "5d6 a 3 relanzando unos|5d6 3+ rellançant els uns|5d6 on 3 rerolling ones|5d6 3+ y repito los 1",
    "5d6 3+ r>=3": "5d6 3+ reroll hits|5d6 3+ repetir aciertos",
    "5d6 r<=2": "5d6 repitiendo unos y doses|5d6 repetir 1 o 2|5d6 reroll 2 or less",
    "5d6 r<=3": "5d6 reroll 1-3|5d6 repetir 1 a 3",
    "5d6 r>=5": "5d6 reroll 5+",
    "8d6 4+ then 5+": "8d6 4+ luego 5+|8d6 4+ i després a 5+|8d6 4+, hiere a 5|8d6 hit on 4 wound on 5|"
    "8d6 4+ to hit, 5+ to wound|8d6 4+ firepower 5+|8d6 a cuatros y luego a cincos",
    "8d6 4+ save 3+": "8d6 4+ salvar a 3+|8d6 4+ salvació 3+|8d6 4+ then save 3|8d6 4+ sv3+|8d6 4+, 3+ para salvar|"
    "8d6 4+ salvación de 3+",
    "8d6 4+ r1 save 3+ r<=2 then 6+ total 2+": "8d6 4+ r1 save 3+ reroll fails then 6 total 2+",
    "8d6 5+": "8d6 to wound 5+",
    "(4d6 5+) + 1": "1+(4d6 5+)",
    "9d6 4+ total 7+": "9d6 4+ 7+",
}


@pytest.mark.parametrize("plain", SAID)
def test_rolls_as_they_are_said(plain):
    for typed in [plain, *SAID[plain].split("|")]:
        assert (str(parse(typed)), parse(typed).comment) == (plain, ""), typed


@pytest.mark.parametrize(
    "words",
    [
        "el mayor de los males",
        "la millor opció",
        "the high road",
        "a 12 pulgadas",
        'a 4"',
        "a dos metros",
        "más tarde",
        "T34",
        "con 2",
    ],
)
def test_words_that_only_begin_like_notation_are_unused(words):
    read = parse(f"3d6 {words}")
    assert (str(read), read.unused) == ("3d6", words)


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("8d6 3+ 5+", ["8d6 3+ then 5+", "8d6 3+ save 5+", "8d6 3+ total 5+"]),
        ("8d6 3+ > 5+ # barn", ["8d6 3+ then 5+", "8d6 3+ save 5+", "8d6 3+ total 5+"]),
        ("8d6 3+/5+", ["8d6 3+ then 5+", "8d6 3+ save 5+", "8d6 3+ total 5+"]),
        ("4d6 a 5+ +2", ["4d6 3+", "(4d6 5+) + 2"]),
        ("4d6 3+ repetir fallos menos 1", ["4d6 4+ r<=3", "(4d6 3+ r<=2) - 1"]),
        ("8d6-3 4+", [None, "8d6 - 3 total 4+"]),
        ("2d6+1d8 4+", ["2d6 4+ + 1d8 4+", "2d6 + 1d8 total 4+"]),
        ("2d6 menor que 5", ["2d6 <=4", "2d6 total <=4"]),
        ("5d6 save 3+", ["5d6 3+", "5d6 <=2"]),
        ("8d6 20+", ["8d6 total 20+"]),
        ("1d666", ["1d6 × 100 + 1d6 × 10 + 1d6"]),
        ("4 x 3d6", ["3d6", "3d6 × 4"]),
        ("Moral: 2d6+1", ["2d6 + 1"]),
    ],
)
def test_each_reading_is_offered(typed, readings):
    with pytest.raises(Correctable) as asked:
        parse(typed)
    for offer, reading in zip(asked.value.corrections, readings, strict=True):
        assert reading is None or str(parse(offer.value)) == reading
        assert "barn" in offer.value or "barn" not in typed


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        *(
            (some, "not a number of dice")
            for some in ("4d6 reroll 2 dice", "4d6 5+ repetir un fallo", "4d6 reroll a die")
        ),
        ("2d6+3 save 4+", "plain count of hits"),
        ("4d6 4+ save 7+", "Leave it out"),
        ("4d6 4+" + " then 2+" * 5, "4 stages"),
        ("501d6 4+ save 3+", "1,000 dice"),
    ],
)
def test_refusals(typed, why):
    with pytest.raises(Refusal, match=why):
        parse(typed)


def test_stages_roll_a_die_for_each_success_left():
    volley, faces = parse("4d6 4+ save 3+ then 5+"), [6, 4, 1, 5, 3, 2, 1, 5, 4]
    for rolled in (
        roll(volley, ScriptedDice(faces)),
        enter(volley, "6 4 1 5 / 3 2 1 / 5 4"),
        enter(volley, "641532154"),
    ):
        assert (rolled.hits, [stage.left for stage in rolled.stages], rolled.total) == (3, [2, 1], 1)
    assert enter(volley, "1 1 2 3").total == 0
    for wrong in ("6 4 1 5", "6 4 1 5 / 3 2 / 1 5 4", "1 1 2 3 4"):
        with pytest.raises(Refusal, match="each stage"):
            enter(volley, wrong)


@pytest.mark.parametrize(
    ("logged", "faces", "total"),
    [("1d666", [600], 600), ("2d6 4+ - 1", [1, 1], -1), ("2d6 <=6", [3, 4], 2), ("2d6 4+ total 1+", [1, 5], 1)],
)
def test_what_release_1_logged_keeps_its_meaning(logged, faces, total):
    assert roll(parse_logged(logged), ScriptedDice(faces)).total == total


ROLLS = [typed for plain in SAID for typed in [plain, *SAID[plain].split("|")]]
FOREIGN = ["cerro", "barn", "explotant", "doble", "f1", "mg42", "ventaja"]


@settings(max_examples=400)
@given(st.sampled_from(ROLLS), st.sampled_from(FOREIGN), st.integers(0, 9))
def test_a_foreign_word_is_refused_or_named_with_all_that_follows_it(typed, foreign, place):
    words = typed.split()
    words.insert(place, foreign)
    try:
        read = parse(" ".join(words))
    except Refusal:
        return
    assert read.unused.endswith(" ".join(words[words.index(foreign) :]))
    for card in (roll_card(roll(read, SeededDice(1)), "", 1), odds_card(read, chances(read))):
        assert f"“{read.unused}”" in card.text.replace("\\", "")


SAMPLES = Path(__file__).parents[4] / "shared/inputs/dice.tsv"


@pytest.mark.skipif(not SAMPLES.exists(), reason="the samples are not in the repository")
def test_the_reported_expressions():
    for row in csv.DictReader(SAMPLES.read_text().splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE):
        right = row["right result"]
        try:
            read = parse(row["expression"])
        except Refusal:
            assert "refusal" in right or right == "the same", row
            continue
        assert bool(read.unused) == ("comment" in right), row
        if not row["typed dice"]:
            assert (right, str(read.pools[0].again)) == ("1s re-rolled", "=1")
        elif right == "passed":
            assert enter(read, row["typed dice"]).passed
        else:
            assert enter(read, row["typed dice"]).total == int(right.split()[0].rstrip(",")), row
