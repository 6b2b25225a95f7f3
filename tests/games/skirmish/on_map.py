"""Squads on a map, for the tests of its rules."""

from dataclasses import replace

from bot.games.skirmish.rules.map.pieces import standing_at
from bot.tabletop.rules.model import Feature, Tabletop
from tests.games.skirmish.squads import named, skirmish_of


def box(left, top, right, bottom):
    return (left, top), (right, top), (right, bottom), (left, bottom)


def mapped(first, second=(), terrain=(), table=None):
    """Each unit's cells may have an `at`. The terrain is (kind, points)."""
    features = tuple(Feature(number, kind, points) for number, (kind, points) in enumerate(terrain))
    lists = ([{key: value for key, value in row.items() if key != "at"} for row in rows] for rows in (first, second))
    skirmish = replace(skirmish_of(*lists), tabletop=replace(table or Tabletop(200, 120), features=features))
    for row in (*first, *second):
        if "at" in row:
            skirmish = standing_at(skirmish, named(skirmish, row["name"]), row["at"])
    return skirmish
