"""A platoon is read rightly, asked about, or taken while its unused words are named."""

from itertools import groupby

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Correctable, Refusal
from bot.games.missions.rules.forces.listed import force_notes
from bot.games.missions.rules.forces.sheet import read_file
from bot.games.missions.rules.forces.typed import read_typed


def summary(platoon):
    ratings = platoon.ratings
    words = [f"{len([*teams])} {kind}" for kind, teams in groupby(platoon.teams)]
    words += [each for each in (ratings.motivation, ratings.skill) if each]
    words += [platoon.role] * (platoon.role != "platoon")
    return ", ".join(words + [f"armour {ratings.armour}"] * (ratings.armour is not None))


def read(text):
    return " | ".join(map(summary, read_typed(text)))


SAID = {
    "7 infantry": "Rifles: 7|Rifles = 7|Rifles x7|Rifles: 7 rifle teams|Rifles: 6+1|Fusileros: siete equipos|"
    "Able: 7 equips d'infanteria|Able: infantry 7|Able: 1 + 6 peanas de infantería|1st Company: Able: 7 infantry",
    "6 infantry": "Rifles: 3x2|Fusellers: 3 × 2|Able: 2*3 infantry|Rifles x3x2|Able: infantería 3x2",
    "3 tank": "Tanks: 3|2nd tank platoon: 3 teams|Pelotón de carros: 3|Tancs: tres|Able: 3x tanks|Able: tanks x3|"
    "Able: tanks (3)|Able: 3 (tanques)|Able: 3, tancs|Able: tanks, 3|Able: 2 tanks + 1 tank",
    "2 gun | 1 tank": "Guns: 2\rTanks: 1|```text\nGuns: 2\r\nTanks: 1\n```",
    "2 gun": "Guns: 2|Artillería: 2|Secció de canons: 2|Able: 2 artillery guns|Able: dos cañones.",
    "1 tank, warrior": "Boss: tank, warrior|Jefe: 1 carro (héroe)",
    "1 infantry, warrior": "Boss: warrior|Boss: infantry, warrior",
    "5 infantry, 2 transport": "Rifles: 5, 2 trucks|Able: 5 infantry with 2 trucks|Able: infantry 5 trucks 2|"
    "Able: 5 de infantería y 2 camiones|Able: 5 fusellers amb 2 camions",
    "3 tank, armour 7": "Tanks: 3, armour 7|Able: 3 tanks, armour: 7|Able: 3 tanks, front armour 7|"
    "Able: blindaje 7, 3 carros|Able: 3 tancs, 7 de blindatge|Able: 3 tanques (blindaje frontal = 7)",
    "3 tank, fearless, trained": "Able: 3 fearless trained tanks|Able: 3 tanks, fearless/trained|"
    "Able: 3 carros, motivación: intrépidos, habilidad: entrenados|Able: 3 tancs - intrèpids i entrenats",
    "2 tank, armour 5 | 1 tank, armour 8": "Able: 2 tanks armour 5, 1 tank armour 8|"
    "Able: 2 carros (blindaje 5) y 1 carro (blindaje 8)|Able: 2 tancs, blindatge 5; ↳ Baker: 1 tanc, blindatge 8",
}


@pytest.mark.parametrize("plain", SAID)
def test_platoons_as_they_are_said(plain):
    for typed in SAID[plain].split("|"):
        assert read(typed) == plain, typed
        assert not any(each.unused or each.assumed for each in read_typed(typed)), typed


@pytest.mark.parametrize(
    ("typed", "plain", "unused"),
    [
        ("Able: 3 tanks, armour 7/4/2", "3 tank, armour 7", ["4/2"]),
        ("Able: 3 carros, blindaje 7-4-2", "3 tank, armour 7", ["4-2"]),
        ("Able: 3 tancs, frontal 7, lateral 4, sostre 2", "3 tank, armour 7", ["lateral 4", "sostre 2"]),
        ("Able: 3 tanks, fearless 3+, trained 4+", "3 tank, fearless, trained", ["3+", "4+"]),
        ("Able: 3 tanks, skill 3", "3 tank", ["skill 3"]),
        ("Able: 3 tanks (18)", "3 tank", ["(18)"]),
        ("Able: 3 carros [270 puntos]", "3 tank", ["270 puntos"]),
        ("Able: 3 tancs - 1.035 punts", "3 tank", ["1.035 punts"]),
        ("Rifles: 7 pts 10", "7 infantry", ["pts 10"]),
        ("Rifles: 7 (9)", "7 infantry", ["(9)"]),
    ],
)
def test_numbers_that_count_no_teams_are_named_as_unused(typed, plain, unused):
    (note,) = force_notes(read_typed(typed))
    assert read(typed) == plain and f"“{' · '.join(unused)}”" in note.replace("\\", "")


@pytest.mark.parametrize(
    ("typed", "plain", "kind"),
    [
        ("Able: 4", "4 infantry", "infantry"),
        ("Tank hunters: 4", "4 infantry", "infantry"),
        ("Able: 4, armour 6", "4 tank, armour 6", "tanks"),
    ],
)
def test_a_kind_that_is_assumed_is_named(typed, plain, kind):
    assert (
        read(typed) == plain and f"I took these as {kind}: {typed.split(':')[0]}" in force_notes(read_typed(typed))[0]
    )


@pytest.mark.parametrize(
    ("typed", "stray", "readings"),
    [
        (
            "Able: 3 tanks, 2",
            "2",
            [*(f"3 tank, 2 {kind}" for kind in ("infantry", "gun")), "5 tank", "3 tank, 2 transport", "3 tank"],
        ),
        ("Able: 3 tanks 7/4/2", "7/4/2", ["3 tank, armour 7", "3 tank"]),
        ("Able: 3 tanks, veterna", "veterna", ["3 tank, veteran", "3 tank"]),
        ("Able: 3 tanks, armuor 7", "armuor", ["3 tank, armour 7", None]),
        ("Able: 3 T-34", "T-34", ["3 infantry", "3 gun", "3 tank", "3 transport"]),
        ("Rifles: 7, Tanks: 3", "two platoons", ["7 infantry | 3 tank"]),
    ],
)
def test_each_reading_is_offered(typed, stray, readings):
    with pytest.raises(Correctable) as asked:
        read_typed(typed)
    assert stray in str(asked.value).split("”: ")[1]
    for offer, reading in zip(asked.value.corrections, readings, strict=True):
        assert reading is None or read(offer.value) == reading


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("Able: 3-4 tanks", "3-4"),
        ("Able: 2.5 tanks", "2.5"),
        ("Able: -3 tanks", "-3"),
        ("Able: 3 tanks x2", "x2"),
        ("Able: 18, 3 tanks", "what “18” is"),
        ("Able: 3 tanks; Total: 18", "what “18” is"),
        ("Able: 3 tanks; armour: 7", "what “7” is"),
        ("Able: 2 platoons", "its own line"),
        ("2x Rifles: 7", "its own line"),
        ("Able: tanks", "in front of “tanks”"),
        ("Able: 1 infantry gun", "in front of “gun”"),
        ("Able: 3 veteran tanks, 2 trained guns", "veteran and trained at once"),
        ("Able: 3 tanks, armour 5, armour 8", "after its own teams"),
        ("Able: 3 tanks, armour 7/4/2/1", "7/4/2/1"),
        ("Able: 9x9", "“81” is not a whole number from 1 to 40"),
        ("Able: (7)", "how many teams"),
        ("Able: 1; " * 500, "over 4000 characters"),
    ],
    ids=lambda text: text[:30],
)
def test_refusals(typed, why):
    with pytest.raises(Refusal, match=why):
        read_typed(typed)


LINES = [typed for plain in SAID for typed in SAID[plain].split("|") if typed.count(":") == 1]
FOREIGN = ["barn", "cerro", "turó", "mg42", "%", "13", "(13)", "5+", "13/11", "1.5", "13 pts", "x13"]


@settings(max_examples=500)
@given(st.sampled_from(LINES), st.sampled_from(FOREIGN), st.integers(0, 9))
def test_a_foreign_word_or_number_is_refused_named_or_counts_the_kind_beside_it(typed, foreign, place):
    name, words = typed.split(":")[0], typed.split(":")[1].split()
    words.insert(place, foreign)
    try:
        (platoon, *_parts) = listed = read_typed(f"{name}: {' '.join(words)}")
    except Refusal as refused:
        assert all(refused.text.everywhere())
        return
    if foreign in "".join(platoon.unused):
        assert foreign in force_notes(listed)[0]
        assert " | ".join(map(summary, listed)) == read(typed)
    else:
        # It was used, which only a whole number can be, and never as more teams of a kind that the line did not have.
        assert foreign in ("13", "x13", "(13)", "13 pts") and " | ".join(map(summary, listed)) != read(typed)
        assert {*platoon.teams} == {*read_typed(typed)[0].teams}


WORDS = ["3", "12", "0", "tanks", "gun", "armour", "side", "veteran", "warrior", "pts", *"x+/(),:;-↳ "]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=2), max_size=8), st.sampled_from(["", " "]))
def test_any_text_is_refused_or_gives_platoons_with_teams(words, gap):
    try:
        listed = read_typed("Able: " + gap.join(words))
    except Refusal as refused:
        assert all(refused.text.everywhere())
    else:
        assert listed and all(each.teams for each in listed) and not listed[0].part


def sheet_of(*rows):
    sheet, listed = read_file("\n".join(["Platoon;Teams;Type;Armour;Skill", *rows]).encode())
    return " | ".join(map(summary, listed)), "\n".join([*sheet.notes(), *force_notes(listed)])


@pytest.mark.parametrize(
    ("rows", "plain", "note"),
    [
        (["Able;3;tanks;7/4/2"], "3 tank, armour 7", "Able: “4/2”"),
        (["Able;3;;7"], "3 tank, armour 7", "as tanks: Able"),
        (["Able;3", "Guns;2"], "3 infantry | 2 gun", "as infantry: Able."),
        (["Able;2;tanks;5", "Able;1;tanks;8"], "2 tank, armour 5 | 1 tank, armour 8", "above: Able B"),
        (["Able;2;tanks", "Able;2;tanks"], "4 tank", "Row 3, column “Platoon”: I added these teams"),
        (["Able;5;infantry;;veteran", "Able;1;gun;;trained"], "5 infantry, 1 gun, veteran", "not use Skill (trained)"),
    ],
)
def test_a_sheets_rows_follow_the_same_rule(rows, plain, note):
    found, notes = sheet_of(*rows)
    assert found == plain and note in notes
