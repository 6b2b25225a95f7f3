import io
import zipfile
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from bot.errors import Refusal
from bot.i18n import LANGUAGES, Domain, speaking
from bot.integers import whole_number
from bot.markup import tidy
from bot.sheets import Column, Row, read_list, write_csv, write_xlsx

_ = Domain("tests")
COLUMNS = [
    Column("name", _.lazy("Name"), ("nombre",), required=True),
    Column("tv", _.lazy("TV"), ("vt", "valor táctico"), required=True),
    Column("leader", _.lazy("Leader"), ("líder",)),
]
NAMES = ["García", "Núñez", "Cap d’Estació", "Ángel Puçol"]
LIST = "Nombre;Valor táctico;Líder\nGarcía;4;sí\nNúñez;3;\nCap d’Estació;3;no\nÁngel Puçol;5;x\n"
EXPECTED = list(zip(NAMES, [4, 3, 3, 5], [True, False, False, True], strict=True))


def read(data, **options):
    rows = read_list(data.encode() if isinstance(data, str) else data, COLUMNS, 10, Row.use_all, **options)[0].rows
    return [(row.text("name", 40, required=True), row.required_integer("tv", 0, 9), row.flag("leader")) for row in rows]


def refusal(data, **options):
    with pytest.raises(Refusal) as refused:
        read(data, **options)
    return str(refused.value)


def workbook(active=0, **tabs):
    book = Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    book.active = active
    book.save(out := io.BytesIO())
    return out.getvalue()


def zipped(parts):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as package:
        for name, data in parts.items():
            package.writestr(name, data)
    return out.getvalue()


def edited(data, old, new):
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        parts = {name: package.read(name) for name in package.namelist()}
    assert old in parts["xl/worksheets/sheet1.xml"]
    return zipped({name: part.replace(old, new) for name, part in parts.items()})


ROWS = [line.split(";") for line in LIST.splitlines()]
BOOK = workbook(Lista=ROWS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("delimiter", ";,\t|")
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_delimiters(encoding, delimiter, newline):
    assert read(LIST.replace(";", delimiter).replace("\n", newline).encode(encoding)) == EXPECTED


ACCENTED = [
    "García",
    "Muñoz",
    "Peña",
    "José",
    "Ramón",
    "Müller",
    "Col·lell",
    "Llançà",
    "Álvarez",
    "MUÑOZ",
    "Jesús",
    "Hernández",
    "Martí",
    "Jürgen",
    "Köhler",
    "Weiß",
    "Lluïsa",
    "Agustí",
    "Òscar",
    "Jäger",
    "Núñez",
    "Ibáñez",
    "François",
    "Vázquez",
    "Cortés",
]
PUNCTUATED = [
    "Cap d’Estació",
    "O’Neil",
    "Kelly’s",
    "L’home",
    "Lee–Enfield",
    "„Hans“",
    "¡Olé!",
    "Nº 1 – Puig",
    "Šimon",
    "Cœur",
]


def notes_on(data):
    return read_list(data, COLUMNS, 10, Row.use_all)[0].notes()


@pytest.mark.parametrize("name", ACCENTED + PUNCTUATED)
def test_a_short_windows_file_is_read_rightly_and_shows_its_accented_names(name):
    text = f"name;tv\n{name};3"
    assert read(text.encode("cp1252")) == read(text) == [(name, 3, False)]
    assert f"check its accents: {name}." in notes_on(text.encode("cp1252"))[0] and not notes_on(text.encode())


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850"])
def test_a_mac_or_dos_name_is_refused_with_the_fix_or_else_shown_as_it_was_read(encoding):
    refused = 0
    for name in ACCENTED:
        data = f"name;tv\n{name};3".encode(encoding)
        try:
            said = notes_on(data)[0]
            assert read(data)[0][0] in said
        except Refusal as why:
            said, refused = str(why), refused + 1
            assert "Macintosh or MS-DOS" in said
        assert "“CSV UTF-8” or xlsx" in said
    assert refused > 2 * len(ACCENTED) / 3


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850"])
@pytest.mark.parametrize("text", ["Nombre;VT;Líder\nPuig;4;x", "Nombre;Valor táctico\nPuig;4"])
def test_a_garbled_header_loses_no_column(encoding, text):
    assert "“CSV UTF-8” or xlsx" in refusal(text.encode(encoding))


def test_accents_that_were_lost_before_the_file_was_saved_are_refused():
    assert all("retype its accents" in refusal(f"name;tv\n{name};3") for name in ("PeÃ±a", "Pe\ufffda"))
    assert read("name;tv\nJOÃO † £;3") == [("JOÃO † £", 3, False)] and not notes_on(b"name;tv\nPuig;3")


@pytest.mark.parametrize(
    "data",
    [
        "sep=;\n" + LIST,
        "Mi pelotón, 1944\n;;\nNombre;Ana\n\n" + LIST,
        "\n".join(f";;{line};;" for line in LIST.splitlines()),
        LIST.replace("\n", "\n;;\n\n") + "\x1a",
        LIST.replace(";3;", ";3,0;").replace(";4;", "; 4.00 ;"),
        LIST.replace("Nombre;Valor táctico;Líder", " NOMBRE* ;VT (0-9);lider:"),
        LIST.replace("Núñez", "Nombre;Valor táctico;Líder\nNúñez"),
        "\n".join(f'"{line}"' for line in LIST.splitlines()),
        f"```csv\n{LIST}```",
        LIST + "TOTAL:;15;\n",
        BOOK,
        workbook(Notas=[["Hola"]], Lista=[["Título"], [], *([None, *row] for row in ROWS)]),
        workbook(Lista=[[line] for line in LIST.splitlines()]),
        edited(BOOK, b'ref="A1:C5"', b'ref="A1:XFD1048576"'),
        edited(BOOK, b'ref="A1:C5"', b'ref="A1"'),
    ],
    ids=range(15),
)
def test_layouts(data):
    assert read(data) == EXPECTED


def test_tabs_and_unknown_columns_are_reported():
    data = workbook(1, Rusos=ROWS, Alemanes=[["name", "tv", "Puntos"], ["Hans", 3.0, 20]])
    assert read(data) == [("Hans", 3, False)]
    assert read_list(data, COLUMNS, 10, Row.use_all)[0].notes() == [
        "Columns that I don't use: Puntos.",
        "I read the tab “Alemanes” and left out Rusos.",
    ]
    assert read(data, tab="rusos") == EXPECTED
    assert "It has Alemanes and Rusos" in refusal(data, tab="x")


@pytest.mark.parametrize(
    ("data", "why"),
    [
        ("", "empty"),
        ("name;tv\n", "nothing under them"),
        ("name;points\nA;3", "can't find the column TV"),
        ("name;tv;vt\nA;3;4", "“tv” and “vt” mean the same"),
        ("Title\n\nname;VT\nA;3\nB;3,5", "Row 5, column “VT”: “3,5” is not a whole number from 0 to 9"),
        ("name;tv\nA;", "Row 2, column “tv”: This cell cannot be empty"),
        ("name;tv;leader\nA;3;maybe", "neither yes nor no"),
        ("name;tv\n" + "A" * 41 + ";3", "over 40 characters"),
        ("name,tv\nPuig, Joan,3", "Row 2 has more cells"),
        ('name;tv\nA;3\n"B;3\nC;4', "Row 3 opens a quotation mark"),
        ("name;tv\n" + "A;3\n" * 11, "11 rows, and the limit is 10"),
        ("name;tv\n" + "A;3\n" * 100_000, "more than 5000 rows"),
        (b"a" * (2**20 + 1), "1 MB"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old Excel"),
        (b"%PDF-1.7", "PDF"),
        (b"<html><table>", "HTML"),
        (bytes(range(256)), "damaged"),
        (BOOK[:900], "damaged"),
        (zipped({"content.xml": ""}), "ods"),
        ('"name;tv\nA;3', "Row 1 opens a quotation mark"),
        (edited(BOOK, b"</sheetData>", b"<row/>" * 200_000 + b"</sheetData>"), "too big"),
        (zipped({"list.csv": LIST}), "zip"),
        (zipped({"xl/workbook.xml": b" " * 5_000_000}), "too big"),
        (edited(BOOK, b'<row r="5"', b'<row r="99999999999"'), "more than 5000 rows"),
        (workbook(A=[["name", "tv"], ["A", datetime(2024, 4, 3)]]), "2024-04-03"),  # noqa: DTZ001
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_refusals(data, why):
    assert why in refusal(data)


def test_whole_numbers():
    assert [whole_number(text) for text in ("3", "+3", "−3", "3,0", "3.00", "３")] == [3, 3, -3, 3, 3, 3]
    assert {whole_number(text) for text in ("1.000", "1,000", "3.5", "", "3 4", "9" * 5000)} == {None}


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
@pytest.mark.parametrize("code", LANGUAGES)
def test_what_is_written_runs_no_formula_and_reads_back(write, code):
    names = ["=1+1", "+A1", "-x", "@SUM(1)", "'=1", "'quoted", 'a;=1,"b"', "Núñez", "\t=2"]
    with speaking(code):
        data = write(COLUMNS, [{"name": name, "tv": 3, "leader": True} for name in names])
    assert read(data) == [(tidy(name), 3, True) for name in names]
    if write is write_xlsx:
        assert all(cell.data_type != "f" for row in load_workbook(io.BytesIO(data)).active for cell in row)
    else:
        assert data.startswith(b"\xef\xbb\xbf")
        assert all(line[0] == '"' and line[1] not in "=+-@" for line in data.decode("utf-8-sig").splitlines())


@given(st.sampled_from([LIST.encode(), LIST.encode("utf-16"), BOOK]), st.integers(0, 5000), st.binary(max_size=8))
def test_a_damaged_file_is_read_or_refused(data, place, noise):
    place %= len(data)
    try:
        assert read(data[:place] + noise + data[place + len(noise) :])
    except Refusal as refused:
        assert str(refused)


def test_a_long_tab_is_refused_without_reading_it_to_its_end():
    long = workbook(A=[["name", "tv"], *[["A", 3]] * 600])
    assert "and the limit is 10" in refusal(edited(long, b'<row r="600"', b'<row r="unreadable"'))


def test_a_long_tab_beside_the_list_does_no_harm():
    assert read(workbook(Prices=[["rifle", 3]] * 600, List=[["name", "tv"], ["A", 3]])) == [("A", 3, False)]


def test_a_text_counts_once_for_each_cell_that_repeats_it():
    data = workbook(A=[["name", "tv"], *[["x" * 30_000] * 20] * 8])
    assert len(data) < 20_000 and "too big" in refusal(data)
