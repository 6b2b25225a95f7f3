import io
import random
from dataclasses import replace
from itertools import combinations, permutations
from math import dist
from typing import get_args

import pytest
import shapely
from PIL import Image, ImageChops, ImageColor

from bot.i18n import speaking
from bot.present.drawing.sheet import Sheet
from bot.tabletop.present.picture import table_picture
from bot.tabletop.present.picture.labels import arrange
from bot.tabletop.present.picture.overlay import FieldOfView, Overlay
from bot.tabletop.present.picture.tokens import BADGES, LOOKS, covered, draw_glyph, tokens_of, with_badges_clear
from bot.tabletop.present.picture.view import View
from bot.tabletop.rules.model import MARKERS, Feature, Piece, Symbol, Tabletop, Trail, Zone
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
    whats = "moved", "placed", "removed", "hit", "missed", "blast", "hit"
    trails = tuple(
        Trail(f"p{n}", n % 2, points(1 + n % 4), whats[n % 7], n % 5 == 0, f"p{n + 1}", n * 1.3) for n in range(200)
    )
    fallen = tuple(replace(piece, at=at, markers=()) for piece, at in zip(pieces, points(50), strict=False))
    zones += (Zone(points(9), None, "goal"),)
    return Tabletop(width, height, units, features, pieces, zones, trails=trails, fallen=fallen)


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


def field(table, **more):
    """Of a table of 100 × 100 cm: 10.24 pixels to the centimetre."""
    return Image.open(io.BytesIO(table_picture(table, **more).draw())).crop((44, 44, 1068, 1068))


DUEL = Tabletop(100, 100, pieces=(Piece("p1", "", 0, (15, 55)), Piece("p2", "", 1, (85, 55))))


def test_in_grey_a_hit_is_an_unbroken_line_and_a_miss_a_broken_one():
    def dark_share(what):
        shot = Trail("p1", 0, ((15, 55), (85, 55)), what, target="p2")
        grey = field(DUEL, trails=[shot]).convert("L")
        return sum(grey.getpixel((x, 569)) < 110 for x in range(250, 750)) / 500

    assert dark_share("hit") == 1 and 0.4 < dark_share("missed") < 0.8


def test_a_blast_is_drawn_to_its_radius():
    blast = Trail("p1", 0, ((50, 25),), "blast", radius=12)
    changed = ImageChops.difference(field(DUEL, trails=[blast]), field(DUEL)).convert("L")
    box = changed.point(lambda level: 255 * (level > 30)).getbbox()
    assert [edge / 10.24 for edge in box] == pytest.approx([38, 13, 62, 37], abs=0.7)


def test_only_the_ground_outside_a_field_of_view_is_darkened():
    sight = FieldOfView(DUEL.pieces[0], (), lambda: [(0, 0), (50, 0), (50, 100), (0, 100)])
    plain, shaded = (field(DUEL, overlay=each).convert("L") for each in (Overlay(), Overlay(sight=sight)))
    assert shaded.getpixel((250, 250)) == pytest.approx(plain.getpixel((250, 250)), abs=8)
    assert shaded.getpixel((760, 250)) < 0.6 * plain.getpixel((760, 250))


def test_every_symbol_has_a_glyph_of_its_own():
    drawn = set()
    for symbol in get_args(Symbol):
        draw_glyph(sheet := Sheet(40, 40), (20, 20), 36, symbol, "#000000")
        drawn.add(sheet.image.tobytes())
    assert len(drawn) == len(get_args(Symbol))


@pytest.mark.parametrize("size", [(120, 120), (255, 95), (20, 260), (45, 45)])
def test_a_frame_holds_all_the_action_and_is_a_close_up_only_if_that_enlarges_it(size):
    rng, table, close_ups = random.Random(3), Tabletop(*size), 0
    for _case in range(200):
        centre, spread = [rng.uniform(0, side) for side in size], rng.choice([0, 10, 30, 90])
        points = [
            tuple(min(max(at + rng.uniform(-spread, spread), 0), side) for at, side in zip(centre, size, strict=True))
            for _point in range(4)
        ]
        view = View.framing(table, points)
        assert all(map(view.shows, points))
        assert view.scale >= 1.3 * View.of(table).scale if view.close_up else view == View.of(table)
        close_ups += view.close_up
    assert close_ups > 80 if max(size) > 100 else not close_ups


def test_enlarged_tokens_in_base_contact_are_eased_apart_and_stay_over_their_bases():
    table = Tabletop(120, 120, pieces=(Piece("p1", "", 0, (60, 60), 1.25), Piece("p2", "", 0, (62.5, 60), 1.25)))
    view = View.of(table)
    one, other = tokens_of(table.pieces, view, 44)
    assert dist(one.at, other.at) >= 44
    assert all(dist(each.at, view.pixel(each.piece.at)) < 22 for each in (one, other))


def test_a_badge_goes_on_the_side_away_from_a_neighbour():
    table = Tabletop(120, 120, pieces=(Piece("p1", "", 0, (60, 60), markers=("shaken",)), Piece("p2", "", 0, (64, 56))))
    shaken, other = with_badges_clear(tokens_of(table.pieces, View.of(table), 44), View.of(table), ())
    ((_marker, at),) = shaken.badges
    assert dist(at, other.at) > 44


def test_alt_text_tells_the_goal_the_hits_before_the_misses_and_the_fallen():
    puig, hans, otto = (
        Piece("p1", "Puig", 0, (45, 45)),
        Piece("p2", "Hans", 1, (45, 75)),
        Piece("p3", "Otto", 1, (65, 75)),
    )
    goal = Zone(((50, 50), (60, 50), (60, 60), (50, 60)), None, "goal")
    table = Tabletop(120, 120, pieces=(puig, hans), zones=(goal,), fallen=(otto,))
    trails = [
        Trail("p2", 1, (hans.at, puig.at), "missed", target="p1"),
        Trail("p1", 0, (puig.at, otto.at), "hit", target="p3"),
        Trail("p2", 1, (hans.at, (35, 45)), "blast", radius=5),
    ]
    with speaking("en"):
        assert table_picture(table, trails=trails, side_names=["Allies", "Axis"], framed=True).alt == (
            "Close-up of the table, from C4 to H9. The objective is around F6. "
            "Fire: Puig hits Otto, a blast at D5, Hans misses Puig. Fallen: Otto G8. Allies: Puig E5. Axis: Hans E8."
        )


def test_in_a_huddle_no_label_covers_the_line_to_another():
    rng = random.Random(5)
    spots = [(45 + 6 * (n % 4) + rng.uniform(-1, 1), 50 + 6 * (n // 4) + rng.uniform(-1, 1)) for n in range(12)]
    found = labelling(Tabletop(120, 120, pieces=tuple(Piece(f"p{n}", f"Man {n}", 0, at) for n, at in enumerate(spots))))
    assert len(found.labels) >= 10 and found.unnamed == 12 - len(found.labels)
    for label, other in permutations(found.labels, 2):
        tie = shapely.shortest_line(shapely.Point(label.token.at), shapely.box(*label.box))
        assert not tie.intersects(shapely.box(*other.box).buffer(-3))


def test_no_token_is_eased_out_of_a_goal():
    goal = Zone(((59.7, 40), (80, 40), (80, 80), (59.7, 80)), None, "goal")
    table = Tabletop(120, 120, pieces=(Piece("p1", "", 0, (60, 60), 1.25), Piece("p2", "", 0, (62.5, 60), 1.25)))
    view = View.of(table)
    rim = view.pixel(goal.points[0])[0]
    assert tokens_of(table.pieces, view, 44)[0].at[0] < rim < tokens_of(table.pieces, view, 44, (), [goal])[0].at[0]


@pytest.mark.parametrize(("around", "advice"), [(None, True), ((60, 60), False)])
def test_a_close_up_does_not_ask_for_a_close_up(monkeypatch, around, advice):
    written = []
    monkeypatch.setattr(Sheet, "text", lambda _sheet, text, *_place, **_room: written.append(text))
    huddle = tuple(Piece(f"p{n}", f"Rifleman {n}", 0, (50 + n % 10 * 2, 50 + n // 10 * 2)) for n in range(100))
    with speaking("en"):
        table_picture(Tabletop(120, 120, pieces=huddle), around=around).draw()
    (note,) = (each for each in written if each.startswith("No room"))
    assert note.endswith("ask for a close-up.") is advice
