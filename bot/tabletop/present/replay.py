"""A replay's frames, and its cards."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from bot.i18n import Domain
from bot.present.card import Button, Card, Picture
from bot.present.drawing.output import Frame, indexed, palette_of
from bot.tabletop.play.replay import Scene
from bot.tabletop.present.picture import alt_text
from bot.tabletop.present.picture.view import View
from bot.tabletop.rules.measures import cut, length

if TYPE_CHECKING:
    from PIL import Image

_ = Domain("map")


MAX_FRAMES = 32
MAX_FILM_BYTES = 3 * 2**20
_WIDTH = 720
_MAX_BETWEEN = 5
_PASSING_MS, _SCENE_MS, _END_MS = 110, 1100, 3000


def _whole_button() -> Button:
    return Button(_("Post the whole game"), "map.replay", (1,), emoji="🎞️")


def replay_card(film: bytes, scenes: Sequence[Scene], side_names: Sequence[str], *, whole: bool) -> Card:
    table, trails = scenes[-1].table, [trail for scene in scenes for trail in scene.trails]
    return Card(
        "🎞️ " + (_("The game so far") if whole else _("Since you last acted")),
        picture=Picture("replay.gif", alt_text(table, View.of(table), trails, side_names), lambda: film),
        rows=[] if whole else [[_whole_button()]],
    )


def nothing_new_card(*, whole: bool) -> Card:
    if whole:
        return Card(text=_("Nothing has happened on this map yet, so there is nothing to replay."))
    return Card(text=_("Nothing has changed on the map since you last acted."), rows=[[_whole_button()]])


def frames(scenes: Sequence[Scene], side_names: Sequence[str], photo: bytes | None) -> Iterator[Frame]:
    """One for each scene and, as far as `MAX_FRAMES` allows, some on the way to it. Each is drawn when asked for."""
    from bot.tabletop.present.picture.page import Page  # It imports shapely.

    trails = [trail for scene in scenes for trail in scene.trails]
    page = Page([scene.table for scene in scenes], View.of(scenes[-1].table), trails, side_names, photo)
    last = len(scenes) - 1

    def drawn(scene: Scene, number: int) -> Image.Image:
        from PIL import Image

        note = _("Step {number} of {steps}", number=number, steps=last) if number else _("At the start")
        image = page.draw(scene.table, scene.trails, note=note)
        return image.resize((_WIDTH, image.height * _WIDTH // image.width), Image.Resampling.HAMMING)

    end, start = drawn(scenes[-1], last), drawn(scenes[0], 0)
    palette = palette_of(start, end)
    yield indexed(start, palette), _SCENE_MS
    between = min((MAX_FRAMES - len(scenes)) // max(sum(map(_has_moves, scenes)), 1), _MAX_BETWEEN)
    for number, scene in enumerate(scenes[1:], 1):
        for step in range(1, between + 1) if _has_moves(scene) else ():
            yield indexed(drawn(_under_way(scene, step / (between + 1)), number), palette), _PASSING_MS
        yield (
            (indexed(end, palette), _END_MS) if number == last else (indexed(drawn(scene, number), palette), _SCENE_MS)
        )


def _has_moves(scene: Scene) -> bool:
    return any(trail.what == "moved" for trail in scene.trails)


def _under_way(scene: Scene, share: float) -> Scene:
    trails = [
        replace(trail, path=cut(trail.path, length(trail.path) * share)) if trail.what == "moved" else trail
        for trail in scene.trails
        if not trail.fired
    ]
    reached = {trail.piece: trail.path[-1] for trail in trails}
    pieces = tuple(replace(piece, at=reached.get(piece.id, piece.at)) for piece in scene.table.pieces)
    return Scene(replace(scene.table, pieces=pieces), trails)
