import io
import random
from dataclasses import replace
from itertools import combinations

import pytest
from PIL import Image, ImageColor

from bot.i18n import speaking
from bot.present.drawing.sheet import Sheet
from bot.tabletop.present.picture import table_picture
from bot.tabletop.present.picture.labels import arrange
from bot.tabletop.present.picture.tokens import BADGES, LOOKS, covered, tokens_of
from bot.tabletop.present.picture.view import View
from bot.tabletop.rules.model import MARKERS, Feature, Piece, Tabletop, Trail, Zone
from bot.tabletop.rules.terrain import TERRAIN_KINDS


def full_table(width, height, units, seed=1):
    """At every limit, with outlines that cross themselves and pieces on the edges."""
    rng = random.Random(seed)

    def points(count):
        return tuple(
            (rng.choice([0, width, *[rng.uniform(0, width)] * 6]), rng.uniform(0, height)) for _ in range(count)
        )

    kinds, markers = list(TERRAIN_KINDS), [*MARKERS, *(f"own {n}" for n in range(9))]
    pieces = tuple(
        Piece(f"p{n}", "Ŵ" * (n % 41), (0, 1, None)[n % 3], at, n % 21, "tank", tuple(rng.sample(markers, n % 7)))
        for n, at in enumerate(points(200))
    )
    features = tuple(Feature(n, kinds[n % len(kinds)], points(4), "name" * (n % 11)) for n in range(150))
    zones = tuple(Zone(points(4), seat, use) for seat, use in ((0, "deployment"), (1, "entry"), (None, "objective")))
    trails = tuple(
        Trail(f"p{n}", n % 2, points(1 + n % 4), ("moved", "placed", "removed")[n % 3], n % 5 == 0) for n in range(60)
    )
    return Tabletop(width, height, units, features, pieces, zones, trails=trails)


@pytest.mark.parametrize(
    ("size", "around"), [((20, 20, "cm"), None), ((104, 104, "in"), None), ((20, 255, "cm"), (20, 255))]
)
def test_the_fullest_table_is_under_300_kb_with_alt_text_that_discord_takes(size, around):
    table = full_table(*size)
    picture = table_picture(table, trails=table.trails, around=around, side_names=["A" * 90, "B"])
    data = picture.draw()
    assert len(data) < 300_000
    assert Image.open(io.BytesIO(data)).width == 1080
    assert 0 < len(picture.alt) <= 1024


def test_a_base_is_drawn_where_it_stands_and_to_scale():
    table = Tabletop(100, 100, pieces=(Piece("p1", "", 0, (25, 75), 4),))
    image = Image.open(io.BytesIO(table_picture(table).draw())).crop((44, 44, 1068, 1068))
    blue = image.getchannel("R").point(lambda red: 255 * (red < 30)).getbbox()
    assert [edge / 10.24 for edge in blue] == pytest.approx([21, 71, 29, 79], abs=0.5)


def test_the_sides_differ_in_shape_and_in_grey_and_each_marker_has_its_own_symbol():
    first, second = (ImageColor.getcolor(LOOKS[seat].fill, "L") for seat in (0, 1))
    assert abs(first - second) > 100
    assert len({look.shape for look in LOOKS.values()}) == 3
    assert len({BADGES[marker][0] for marker in MARKERS}) == len(MARKERS)


def labelling(table):
    view = View.of(table)
    return arrange(Sheet(*view.size), view, tokens_of(table.pieces, view, 30), ())


def test_eighteen_models_are_all_named_and_no_label_covers_anything():
    rng = random.Random(2)
    pieces = (Piece(f"p{n}", f"Soldier {n}", n % 2, (rng.uniform(0, 120), rng.uniform(0, 120))) for n in range(18))
    found = labelling(Tabletop(120, 120, pieces=tuple(pieces)))
    assert {label.text for label in found.labels} == {f"Soldier {n}" for n in range(18)}
    for one, other in combinations([each.box for each in (*found.labels, *found.tokens)], 2):
        assert one[2] <= other[0] or other[2] <= one[0] or one[3] <= other[1] or other[3] <= one[1]


def test_a_label_keeps_off_the_arrow_that_leads_to_its_piece():
    table = Tabletop(120, 120, pieces=(Piece("p1", "Puig", 0, (60, 60)),))
    view = View.of(table)
    (token,) = tokens = tokens_of(table.pieces, view, 30)
    from_below = covered(view, [Trail("p1", 0, ((60, 80), (60, 60)))])
    (label,) = arrange(Sheet(*view.size), view, tokens, (), from_below).labels
    assert label.box[3] < token.at[1] < labelling(table).labels[0].box[1]


def test_a_platoon_shares_a_label_with_the_markers_that_all_wear_and_a_straggler_has_its_own():
    teams = [Piece(f"p{n}", f"Rifles {n}", 0, (5 + 2 * n, 20), 1, "team", ("dug-in",), "Rifles") for n in range(14)]
    teams[0] = replace(teams[0], markers=("dug-in", "bogged"))
    teams[13] = replace(teams[13], at=(60, 40))
    found = labelling(Tabletop(72, 48, "in", pieces=tuple(teams)))
    assert {label.text: list(label.markers) for label in found.labels} == {"Rifles ×13": ["dug-in"], "Rifles 13": []}
    worn = {token.piece.id: token.piece.markers for token in found.tokens if token.piece.markers}
    assert worn == {"p0": ("bogged",), "p13": ("dug-in",)}


def test_alt_text_tells_moves_and_positions_and_a_close_up_only_what_it_shows():
    pieces = Piece("p1", "Puig", 0, (45, 45), markers=("wounded",)), Piece("p2", "Hans", 1, (115, 115))
    table, trails = Tabletop(120, 120, pieces=pieces), [Trail("p1", 0, ((5, 5), (45, 45)))]
    with speaking("en"):
        whole = table_picture(table, trails=trails, side_names=["Allies", "Axis"]).alt
        close = table_picture(table, around=(45, 45)).alt
    assert whole == "Table of 120 × 120 cm. Latest moves: Puig A1 → E5. Allies: Puig E5 (Wounded). Axis: Hans L12."
    assert close == "Close-up of the table, from C3 to G7. Round pieces: Puig E5 (Wounded)."
