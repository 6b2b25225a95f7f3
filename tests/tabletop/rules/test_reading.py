import json
from dataclasses import replace

import pytest
from pydantic import TypeAdapter, ValidationError

from bot.errors import Refusal
from bot.i18n import LANGUAGES, speaking
from bot.tabletop.rules.model import Feature, Piece, Tabletop
from bot.tabletop.rules.naming import label
from bot.tabletop.rules.reading import Reader, bare_table

PUIG = Piece("p1", "Puig", 0, (45, 45), 1)
PIECES = (
    PUIG,
    Piece("p2", "Hans Müller", 1, (45, 85), 1),
    Piece("p3", "2 Section", 1, (5, 45), 1),
    Piece("p4", "B2", 1, (99, 99)),
)
FEATURES = (
    Feature(1, "wood", ((60, 30), (80, 30), (80, 60), (60, 60))),
    Feature(2, "wall", ((30, 20), (60, 20)), "Tapia"),
)
TABLE = Tabletop(120, 120, "cm", FEATURES, PIECES)
MOVES = {
    (75, 45): ["H5", "h 5", "H5.5", "to H5", "75/45", "30 E", "30cm east", "30 al este", "30 cap a l'est", "30 dreta"],
    (71.667, 48.333): ["H5.7", "h5,7"],
    (30.5, 18): ["30,5/18", "30.5 / 18"],
    (53.485, 36.515): ["12 NE", "12ne", "12 north-east", "12 noreste", "12 nord-est", "12 hacia el nordeste"],
    (36.515, 36.515): ["12 NW", "12 NO"],
    (19.6, 45): ['10" W', "10 in O", "10 pulgadas oeste"],
    (45, 60): ["15 toward Hans", "15 hacia muller", "15 cap a Hans", "15 toward #p2"],
    (45, 35): ["10 away from Hans", "10 lejos de Hans", "10 lluny d'Hans", "10 toward Tapia"],
    (45, 83): ["Hans", "99 toward Hans"],
    (7, 45): ["2 Section"],
    (61.01, 45): ["wood", "al bosque", "into the wood", "Bosc H5"],
    (45, 21.5): ["Tapia", "wall"],
}


@pytest.mark.parametrize(("typed", "end"), [(typed, end) for end, ways in MOVES.items() for typed in ways])
def test_every_way_of_writing_a_move(typed, end):
    assert Reader.of(TABLE).path(PUIG, typed) == (PUIG.at, pytest.approx(end, abs=0.011))


@pytest.mark.parametrize("typed", ["H5 > H8 > K8", "E5 → H5 -> 30 S > K8"])
def test_a_path(typed):
    assert Reader.of(TABLE).path(PUIG, typed) == ((45, 45), (75, 45), (75, 75), (105, 75))


@pytest.mark.parametrize(
    "typed",
    [
        "M1",
        "A13",
        "A0",
        "H5.0",
        "121/3",
        "-1/3",
        "50 N",
        "12",
        "2",
        "12 NE quickly",
        "H5 now",
        "15 toward Hans fast",
        "B2",
        "H5 > > H8",
        "nan/1",
        "#p9",
        " > ".join(["A1", "A2"] * 7),
    ],
)
def test_what_is_off_the_table_ambiguous_or_has_unused_words_is_refused(typed):
    with pytest.raises(Refusal):
        Reader.of(TABLE).path(PUIG, typed)


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_label_finds_its_thing(code):
    with speaking(code):
        labels = {label(TABLE, thing): thing for thing in (*PIECES, *FEATURES)}
    assert {text: Reader.of(TABLE).place(text) for text in labels} == labels


def test_a_name_that_both_sides_use_is_asked_about():
    with pytest.raises(Refusal, match="Puig · E5 or Puig · A1"):
        Reader.of(TABLE.with_piece(replace(PUIG, id="p9", seat=1, at=(1, 1)))).place("Puig")


@pytest.mark.parametrize(
    ("size", "units", "table"),
    [
        ("", None, Tabletop(120, 120)),
        ("", "in", Tabletop(48, 48, "in")),
        ("120 × 90", None, Tabletop(120, 90)),
        ("90", None, Tabletop(90, 90)),
        ("72x48", "in", Tabletop(72, 48, "in")),
        ("6'x4'", None, Tabletop(72, 48, "in")),
        ("6x4 pies", "cm", Tabletop(182.88, 121.92)),
    ],
)
def test_sizes(size, units, table):
    assert bare_table(size, units, Tabletop(120, 120)) == table


@pytest.mark.parametrize(
    "damage",
    [
        {"width": 1e9},
        {"width": float("nan")},
        {"width": 50},
        {"pieces": [{"id": f"p{n}", "name": "", "seat": 0, "at": [1, 1]} for n in range(201)]},
        {"pieces": [{"id": "p1", "name": "x" * 41, "seat": 0, "at": [1, 1]}]},
        {"features": [{"id": n, "kind": "wall", "points": [[1, 1], [2, 2]]} for n in range(151)]},
        {"features": [{"id": 1, "kind": "wood", "points": [[1, 1], [2, 2]]}]},
    ],
)
def test_an_imported_table_is_checked(damage):
    adapter = TypeAdapter(Tabletop)
    assert adapter.validate_json(adapter.dump_json(TABLE)) == TABLE
    with pytest.raises(ValidationError):
        adapter.validate_json(json.dumps({**adapter.dump_python(TABLE, mode="json"), **damage}))
