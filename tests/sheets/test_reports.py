"""A list is read rightly, refused with every bad row, or imported while naming what was not used."""

import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.games.skirmish.rules.squads.lists import COLUMNS, Typed, read_listed_unit, read_new_units
from bot.games.tactics.play import card_lists
from bot.games.tactics.rules.starter import STARTER
from bot.i18n import LANGUAGES
from bot.sheets import read_list, write_csv


def squad(text):
    return read_list(text.encode(), COLUMNS, 500, read_new_units)


def cards(*rows, header="Name;Role;Cost;Copies;Move;Damage;Effect"):
    return card_lists.read_cards("\n".join([header, *rows]).encode())


@pytest.mark.parametrize(
    "name",
    ["Scout x3", "Scout X 3", "Scout×3", "Scout (x3)", "Scout 3x", "3x Scout", "3 x Scout", "3×Scout", "3xScout"],
)
def test_a_quantity_in_a_name(name):
    sheet, (entry,) = squad(f"Name;TV\n{name};3")
    assert (entry.unit.name, entry.copies, sheet.notes()) == ("Scout", 3, [])
    (card,) = cards(f"{name};tank;4").cards
    assert (card.name, card.copies) == ("Scout", 3)


@pytest.mark.parametrize("name", ["Jeep 4x4", "6x6 truck", "Truck 4 x 4", "Max 2", "2 cm Flak", "MG 42", "Lorry (6x4)"])
def test_a_number_that_is_part_of_the_name(name):
    sheet, (entry,) = squad(f"Name;TV\n{name};3")
    assert (entry.unit.name, entry.copies, sheet.notes()) == (name, 1, [])


@pytest.mark.parametrize("name", ["4 Fusellers", "Rifleman (4)"])
def test_a_number_that_may_be_a_quantity_is_remarked(name):
    sheet, (entry,) = squad(f"Name;TV\n{name};3")
    assert entry.copies == 1 and "write `x4`" in sheet.notes()[0]


def test_two_quantities_must_agree_and_a_stored_name_is_only_a_name():
    assert squad("Name;TV;Qty\nScout x2;3;2x")[1][0].copies == 2
    with pytest.raises(Refusal, match="The name says 2, and this cell 5"):
        squad("Name;TV;Qty\nScout x2;3;5")
    assert read_listed_unit(Typed({"name": "Scout x2", "tv": 3})).unit.name == "Scout x2"


def test_all_bad_rows_are_named_at_once():
    with pytest.raises(
        Refusal, match=r"(?s)3 rows need fixing.*Row 2, column “TV”.*Row 4 has more.*Row 5, column “Name”"
    ):
        squad("Name;TV\nA;high\nB;3\nC;3;4\n;3")
    with pytest.raises(Refusal, match=r"(?s)Row 2, column “Cost”.*Row 3, column “Role”"):
        cards("A;tank;free", "B;wizard;2")


def test_hundreds_of_bad_rows_fit_one_message():
    with pytest.raises(Refusal) as refused:
        squad("Name;TV\n" + "A;high\n" * 400)
    assert all(len(text) < 1500 and "–401." in text for text in map(refused.value.text.said_in, LANGUAGES))


def test_what_a_card_list_leaves_out_or_assumes_is_remarked():
    notes = cards("A;tank;4;n/a", "B;tank;4;0", "C;support;2;1;3;2;repair", "D;tank;4;-").sheet.notes()
    assert notes == [
        "Row 2, column “Copies”: I took “n/a” as 1.",
        "Row 3, column “Copies”: With 0 copies, I left the card out.",
        "Row 4: I did not use Move (3) and Damage (2).",
        "Row 5, column “Copies”: I took “-” as 1.",
    ]


def test_our_own_template_needs_no_remark():
    assert card_lists.read_cards(write_csv(card_lists.COLUMNS, card_lists.as_rows(STARTER))).sheet.notes() == []


HEADER = ["Name", "", "Type", "Role", "Cost", "Copies", "Move", "Damage", "Effect", "Strength", "Fits", "Notes"]
ROWS = [["Tiger", "", "tank", "", "6"], ["Spares", "", "support", "", "1"], ["Wood", "", "terrain", "", "1"]]


@given(st.integers(0, 4), st.integers(1, 12), st.sampled_from(["zebra", "3"]), st.booleans())
def test_a_stray_value_changes_a_card_or_is_refused_or_remarked(line, column, stray, own_row):
    def read(table):
        return card_lists.read_cards("\n".join(map(";".join, table)).encode())

    table = [HEADER[:], *(row + [""] * (13 - len(row)) for row in ROWS)]
    before = read(table)
    if own_row or line in (0, 4):
        table.insert(line, [""] * 13)
    table[line][column] = stray
    try:
        after = read(table)
    except Refusal as refusal:
        assert f"Row {line + 1}" in str(refusal)
    else:
        changed = (after.cards, after.borrowed) != (before.cards, before.borrowed)
        assert changed or after.sheet.notes() != before.sheet.notes() or HEADER[column] in after.sheet.notes()[0]


SAMPLE = Path(__file__).parents[3] / "shared/inputs/quantity-in-name.csv"


@pytest.mark.skipif(not SAMPLE.exists(), reason="the sample is not in the repository")
def test_the_reported_list_has_eight_men():
    assert sum(entry.copies for entry in squad(SAMPLE.read_text())[1]) == 8


async def test_an_import_shows_its_remarks_and_an_added_name_may_say_how_many(talk, tmp_path):
    (path := tmp_path / "squad.csv").write_text("My squad\nName;TV;Qty\nCorporal;4;n/a\nScout x3;3;\n")
    said = await talk(f"/squad import file:{path}")
    assert "4 units added" in said.text and "I took “n/a” as 1" in said.text and "no entry: 1." in said.text
    assert "2 units added" in (await talk('/squad add name:"2x Sapper" tv:3')).text


def test_accents_saved_apart_from_their_letters_read_the_same():
    text = "Nombre;VT;Armas\nNúñez;3;Cañón 2d6"
    assert squad(unicodedata.normalize("NFD", text))[1] == squad(text)[1]
