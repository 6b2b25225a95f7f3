"""The shared map with 100 pieces and 60 features: `python -m benchmarks.tabletop`. Times are medians of CPU time."""

import random
import statistics
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from itertools import cycle
from math import cos, sin, tau

from PIL import Image

from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.present.turn.pictures import unit_picture
from bot.games.skirmish.rules.map.horizon import horizon
from bot.games.skirmish.rules.map.pieces import base_of, piece_id, table_of
from bot.games.skirmish.rules.map.sight import sights
from bot.games.skirmish.rules.squads.state import Skirmish, Squad
from bot.games.skirmish.rules.squads.units import Man, Unit
from bot.play.changes import advance, dice_for
from bot.play.game import Actor, Game
from bot.present.drawing.output import gif, jpeg
from bot.present.photo import background
from bot.tabletop.play.free_table import FREE_TABLE, FreeTable
from bot.tabletop.play.moves import MoveRequest, TypedMove, move_step
from bot.tabletop.play.replay import Scene, changes
from bot.tabletop.present.cards import map_picture
from bot.tabletop.present.picture import table_picture
from bot.tabletop.present.replay import MAX_FILM_BYTES, MAX_FRAMES, frames
from bot.tabletop.rules.ground import crossings
from bot.tabletop.rules.measures import rounded
from bot.tabletop.rules.model import MAX_FEATURES, Feature, Piece, Tabletop, Trail
from bot.tabletop.rules.terrain import TERRAIN_KINDS

KINDS = ("wood", "building", "hedge", "crops", "wall", "ruins")


def crowded_table() -> Tabletop:
    """180 × 120 cm, with the two sides in opposite halves."""
    rng, features = random.Random(1), []
    for number in range(60):
        kind, x, y = KINDS[number % len(KINDS)], rng.uniform(10, 170), rng.uniform(10, 110)
        corners = 2 if TERRAIN_KINDS[kind].linear else 4 if kind == "building" else 10
        turn, reach = rng.uniform(0, tau), rng.uniform(4, 9)
        angles = (turn + tau * corner / corners for corner in range(corners))
        features.append(Feature(number, kind, tuple(rounded((x + reach * cos(a), y + reach * sin(a))) for a in angles)))
    pieces = (
        Piece(f"p{n}", f"Soldier {n}", n % 2, rounded((rng.uniform(5, 175), rng.uniform(5, 55) + 60 * (n % 2))), 1.25)
        for n in range(100)
    )
    return Tabletop(180, 120, "cm", tuple(features), tuple(pieces), last_id=100)


def crowded_skirmish(table: Tabletop) -> Skirmish:
    """Two squads of 25 in the places of the first 50 pieces. Every fifth unit is a vehicle."""
    units = [Unit(n + 1, f"Unit {n}", 3, *(() if n % 10 < 8 else ("light", (Man(),), 0, "wheeled"))) for n in range(50)]
    placed = (replace(piece, id=piece_id(unit)) for unit, piece in zip(units, table.pieces, strict=False))
    squads = Squad(1, units=tuple(units[::2])), Squad(2, units=tuple(units[1::2]))
    return Skirmish(squads, next_id=51, tabletop=replace(table, pieces=(*placed, *table.pieces[50:])))


def firefight(skirmish: Skirmish) -> Skirmish:
    """Every unit has moved and fired, a third of them with effect, and six shells have landed."""
    table = table_of(skirmish)
    pieces, trails = table.pieces[:50], []
    for number, piece in enumerate(pieces):
        target, (x, y) = pieces[(number * 7 + 1) % 50], piece.at
        trails.append(Trail(piece.id, piece.seat, ((x - 4, y - 4), piece.at)))
        path = piece.at, target.at
        trails.append(Trail(piece.id, piece.seat, path, "missed" if number % 3 else "hit", target=target.id))
        trails += [Trail(piece.id, piece.seat, path, "blast", radius=10)] * (number < 6)
    return replace(skirmish, tabletop=table.with_trails(trails))


def largest(skirmish: Skirmish) -> Skirmish:
    """On 260 × 260 cm, with 150 features."""
    table = table_of(skirmish)
    features = tuple(
        replace(each, id=number, points=tuple(rounded((x * 1.4, y + number // 60 * 68)) for x, y in each.points))
        for number, each in enumerate((table.features * 3)[:MAX_FEATURES])
    )
    return replace(skirmish, tabletop=replace(table, width=260, height=260, features=features))


def median_ms(work: Callable[[], object]) -> float:
    times = []
    for _run in range(9):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return 1000 * statistics.median(times)


def longest_replay(table: Tabletop) -> list[Scene]:
    """Ten pieces move in each scene."""
    scenes = [Scene(table)]
    for turn in range(MAX_FRAMES - 1):
        before = table
        for piece in before.pieces[turn % 10 :: 10]:
            table = table.with_piece(replace(piece, at=(piece.at[0], piece.at[1] + (-10 if piece.seat else 10))))
        scenes.append(Scene(table, changes(before, table)))
    return scenes


def main() -> None:
    table, actor = crowded_table(), Actor(1, "", 1, 1, 1, datetime.now(UTC))
    game = replace(Game.fresh(actor), kind=FREE_TABLE.key, state=FreeTable((1, 2), table))
    request = MoveRequest((TypedMove("Soldier 0", "15 toward Soldier 1"),))

    skirmish = crowded_skirmish(table)
    fight, order = (
        replace(game, kind=SKIRMISH.key, state=skirmish),
        MoveRequest((TypedMove("Unit 0", "40 toward Unit 1"),)),
    )

    def walk() -> None:
        dice = dice_for(fight, actor)
        advance(fight, actor, move_step(fight, actor, order, dice), dice)[0].row()

    def look() -> None:
        assert skirmish.tabletop
        unmeasured = replace(skirmish.tabletop, features=(*skirmish.tabletop.features,))
        sights(replace(skirmish, tabletop=unmeasured), *(each.units for each in skirmish.squads))

    def move() -> None:
        step = move_step(game, actor, request, dice_for(game, actor))
        crossings(table, step.result.trails[0].path)
        advance(game, actor, step)[0].row()

    big, viewers = largest(skirmish), cycle(skirmish.squads[0].units)

    def shade() -> None:
        picture = unit_picture(replace(fight, state=big), next(viewers))
        assert picture
        picture.draw()

    def shadows() -> None:
        viewer = base_of(big, next(viewers))
        assert viewer
        horizon(table_of(big), viewer.at)

    fought = replace(fight, state=firefight(skirmish))
    on_photo = table_picture(replace(table, background="photo")).on_photo
    assert on_photo is not None
    photo, _shape = background(jpeg(Image.effect_noise((400, 267), 60).resize((2400, 1600)), 2**22))

    jobs: dict[str, tuple[int, Callable[[], object]]] = {
        "A move, from its words to its row": (20, move),
        "A skirmish unit's move, with its dice": (20, walk),
        "Sight and cover between two squads of 25": (50, look),
        "The picture": (150, lambda: map_picture(game, 0).draw()),
        "The picture on a photo": (150, lambda: on_photo.draw(photo)),
        "The picture after 50 moves, 50 shots and 6 blasts": (150, lambda: map_picture(fought, None).draw()),
        "What a unit sees, on the largest table with the most terrain": (50, shadows),
        "That table's picture, shaded": (150, shade),
    }
    for name, (target, work) in jobs.items():
        print(f"{name}: {median_ms(work):.1f} ms (target {target})")
    start = time.process_time()
    film = gif(list(frames(longest_replay(table), (), None)), MAX_FILM_BYTES)
    print(f"The longest replay, once: {time.process_time() - start:.1f} s, {len(film) // 1000} KB")


if __name__ == "__main__":
    main()
