import math

import pytest
from PIL import ImageOps

from bot.present.drawing.shapes import dashed
from bot.present.drawing.sheet import Sheet
from bot.present.drawing.style import Style

BLACK, WHITE = "#000000", "#FFFFFF"


@pytest.fixture
def sheet():
    return Sheet(200, 100, WHITE)


def ink(sheet):
    return ImageOps.invert(sheet.image.convert("L"))


def inked_area(sheet):
    return sum(ink(sheet).tobytes()) / 255


def test_a_shape_covers_its_area_and_has_smooth_edges(sheet):
    sheet.shape([("oval", (60, 10, 140, 90)), ("-oval", (80, 30, 120, 70))], BLACK)
    assert inked_area(sheet) == pytest.approx(math.pi * (40**2 - 20**2), rel=0.02)
    assert len(ink(sheet).getcolors()) > 2


def test_a_shape_may_reach_past_the_sheet(sheet):
    sheet.shape([("poly", (-50, -50, 150, -50, -50, 150))], BLACK)
    assert inked_area(sheet) == pytest.approx(100 * 100 / 2, rel=0.02)


def test_a_wide_line_is_not_clipped(sheet):
    sheet.line((20, 50), (180, 50), BLACK, 20)
    assert inked_area(sheet) == pytest.approx(160 * 20, rel=0.02)


@pytest.mark.parametrize("radius", [0, 10])
def test_a_translucent_colour_lets_the_ground_show(sheet, radius):
    sheet.box((10, 10, 90, 90), BLACK + "33", radius=radius)
    assert sheet.image.getpixel((50, 50)) == (204, 204, 204)


@pytest.mark.parametrize("pattern", ["stripes", "dots", "waves"])
def test_a_pattern_stays_in_its_box(sheet, pattern):
    sheet.pattern((20, 10, 150, 80), pattern, BLACK)
    left, top, right, bottom = ink(sheet).getbbox()
    assert 20 <= left < right <= 150 and 10 <= top < bottom <= 80


def test_dashes_start_and_end_with_a_whole_one():
    ends = [x for dash in dashed((0, 0), (42, 0), 10) for x, _y in dash]
    assert ends == pytest.approx([0, 10, 16, 26, 32, 42])


@pytest.mark.parametrize("tail", [20, 154, 179])
@pytest.mark.parametrize("is_dashed", [False, True])
def test_an_arrow_of_any_length_ends_at_its_tip(sheet, tail, is_dashed):
    sheet.arrow((tail, 50), (180, 50), BLACK, WHITE, dashed=is_dashed)
    left, _top, right, _bottom = ink(sheet).getbbox()
    assert (left, right) == pytest.approx((min(tail, 154), 180), abs=1)


def test_text_keeps_to_its_room(sheet):
    sheet.text("Panzergrenadierkompanie", (10, 50), Style(40), "lm", room=120)
    assert 100 < ink(sheet).getbbox()[2] <= 130


@pytest.mark.parametrize("upright", [False, True])
def test_a_label_reports_the_box_that_it_took(sheet, upright):
    box = sheet.write("Pont\nvell", (100, 50), Style(24, WHITE, BLACK), upright=upright)
    assert ink(sheet).getbbox() == pytest.approx(box, abs=1)
    assert sheet.labels == [("Pont\nvell", box)]
