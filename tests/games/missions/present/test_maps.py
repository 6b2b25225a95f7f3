import io
from dataclasses import replace
from itertools import combinations

import pytest
from PIL import Image

from bot.games.missions.present import maps
from bot.games.missions.present.maps import Drawing
from bot.games.missions.rules.catalogue import MISSIONS
from bot.games.missions.rules.revisions import referenced
from bot.i18n import LANGUAGES, speaking
from bot.present.drawing.sheet import Sheet


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("key", [*MISSIONS, "no-mans-land.1"])
def test_no_label_overlaps_another_or_leaves_the_sheet(key, code, monkeypatch):
    for slow in ("pattern", "box"):
        monkeypatch.setattr(Sheet, slow, lambda *_args, **_options: None)
    with speaking(code):
        sheet = Drawing(referenced(key)).sheet
    for text, (left, top, right, bottom) in sheet.labels:
        assert 0 <= left < right <= sheet.width and 0 <= top < bottom <= sheet.height, text
    for (one, a), (other, b) in combinations(sheet.labels, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1], (one, other)


def test_labels_are_translated():
    with speaking("ca"):
        written = {text for text, _box in Drawing(MISSIONS["roadblock"]).sheet.labels}
    assert {"14 · Bloqueig de Carretera", "Atacant", "Carretera", "Reserves del defensor"} <= written
    assert "28″/70\N{NO-BREAK SPACE}cm" in written


def test_the_legend_lists_only_what_the_map_shows():
    written = {text for text, _box in Drawing(MISSIONS["cauldron"]).sheet.labels}
    assert {"Defender deploys here", "Objective placed by the attacker"} <= written
    assert not {"Attacker deploys here", "Objective placed by the defender"} & written


def test_zones_are_drawn_to_scale():
    image = Image.open(io.BytesIO(maps.map_png(MISSIONS["surrounded"], "en")))
    row = [image.getpixel((x, 800)) for x in range(image.width)]
    table = [x for x, (red, green, blue) in enumerate(row) if max(red, green, blue) < 60]
    blue = [x for x, (red, _green, blue) in enumerate(row) if blue > red + 15]
    inches = [72 * (x - table[0]) / (table[-1] - table[0]) for x in (blue[0], blue[-1])]
    assert inches == pytest.approx([24, 48], abs=0.3)


def test_a_picture_keeps_its_language_and_is_drawn_once():
    with speaking("es"):
        picture = maps.map_picture(MISSIONS["pincer"])
    assert picture.alt.startswith("El defensor ocupa la mitad derecha")
    assert picture.draw() is maps.map_png(MISSIONS["pincer"], "es")
    assert picture.draw() != maps.map_png(MISSIONS["pincer"], "en")


def test_the_cache_is_bounded(monkeypatch):
    monkeypatch.setattr(Drawing, "__init__", lambda drawing, _mission: setattr(drawing, "sheet", Sheet(1, 1)))
    monkeypatch.setattr(Sheet, "png", lambda _sheet: bytes(1_000_000))
    for letter in "abcdefgh":
        maps.map_png(replace(MISSIONS["pincer"], key=letter), "en")
    assert maps.map_png.cache.currsize <= maps.CACHE_BYTES
    maps.map_png.cache_clear()


def test_a_clubs_longest_name_stays_on_the_sheet():
    sheet = Drawing(replace(MISSIONS["cauldron"], name="W" * 60)).sheet
    title, (_left, _top, right, _bottom) = sheet.labels[0]
    assert title.endswith("WWW…") and right <= sheet.width
