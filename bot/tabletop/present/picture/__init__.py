"""The picture of the table."""

from collections.abc import Sequence

from bot.present.card import OnPhoto, Picture
from bot.present.drawing.jpeg import jpeg
from bot.tabletop.present.picture.alt import alt_text
from bot.tabletop.present.picture.view import View
from bot.tabletop.rules.model import Point, Tabletop, Trail

MAX_BYTES = 300_000


def table_picture(
    table: Tabletop, *, trails: Sequence[Trail] = (), around: Point | None = None, side_names: Sequence[str] = ()
) -> Picture:
    """The whole table, or a close-up `around` a point. `side_names` are plain text, by seat."""
    view = View.of(table, around)

    def draw(photo: bytes | None = None) -> bytes:
        from bot.tabletop.present.picture.page import Page  # It imports shapely.

        return jpeg(Page([table], view, trails, side_names, photo).draw(table, trails), MAX_BYTES)

    on_photo = OnPhoto(table.background, draw) if table.background else None
    return Picture("map.jpg", alt_text(table, view, trails, side_names), draw, on_photo)
