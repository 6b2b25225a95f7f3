"""A unit's card on the map: where it is, and the enemies that it sees."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from bot.games.skirmish.present.map.measured import OURS, cover_words
from bot.games.skirmish.present.squads.words import fitted, footnotes, symbol_of
from bot.games.skirmish.rules.catalogue import bands_of
from bot.games.skirmish.rules.map.pieces import base_of, moved_cm, table_of
from bot.games.skirmish.rules.map.shots import Shot, shots_of
from bot.games.skirmish.rules.odds import odds
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.needs import is_kept
from bot.i18n import Domain, percent
from bot.markup import clip, plain
from bot.present.card import FIELD_SIZE, Button, Card, Field, Menu, Option, Row
from bot.tabletop.present.words import distance
from bot.tabletop.rules.grid import square_name

_ = Domain("squads")


@dataclass(frozen=True, slots=True)
class Target:
    enemy: Unit
    shot: Shot
    chance: Fraction
    """That one shot has some effect."""


def targets_of(skirmish: Skirmish, unit: Unit) -> list[Target]:
    """It works out odds, so call it off the event loop."""
    shots = shots_of(skirmish, unit) if unit.active else []
    return [Target(enemy, shot, 1 - odds(shot.request)[bands_of(shot.request).rows[0].key]) for enemy, shot in shots]


def _about(target: Target) -> str:
    seen = target.shot.sight
    parts = [percent(target.chance) if target.shot.in_range else _("out of range"), distance(seen.distance, "cm")]
    parts += [cover_words(seen.cover)] if seen.cover else []
    return " · ".join([*parts, *([_("friend in the way")] if seen.friends else [])])


def on_the_map(card: Card, skirmish: Skirmish, unit: Unit, targets: Sequence[Target], user_id: int) -> Card:
    """The unit's card, with what the map adds. Its owner moves it there, and shoots from a menu."""
    if not (unit.active and (base := base_of(skirmish, unit))):
        return card
    where = "🗺️ " + square_name(table_of(skirmish), base.at)
    if moved := moved_cm(skirmish, unit):
        where += " · " + _("has moved {distance}", distance=distance(moved, "cm"))
    lines = [f"{symbol_of(each.enemy)} **{plain(each.enemy.name)}** · {_about(each)}" for each in targets]
    notes = "\n".join(footnotes([_("The chance is that of one shot of its first weapon having an effect."), OURS]))
    seen = f"{fitted(lines, FIELD_SIZE - len(notes) - 1)}\n{notes}" if lines else _("It sees no enemy.")
    rows = list(card.rows)
    if skirmish.player(skirmish.side_of(unit)) == user_id and not is_kept(skirmish):
        options = [
            Option(each.enemy.name, each.enemy.ref, clip(_about(each), 100), emoji=symbol_of(each.enemy))
            for each in targets
            if each.shot.in_range
        ]
        rows = [Menu(_("Shoot at…"), "squad.shoot", options, (unit.id,)), *(_moving(row, unit) for row in rows)]
    return replace(card, text=f"{card.text}\n{where}", fields=[*card.fields, Field(_("In sight"), seen)], rows=rows)


def _moving(row: Row, unit: Unit) -> Row:
    """With the movement test replaced by a move on the map, which rolls its own dice."""
    if isinstance(row, Menu):
        return row
    move = Button(_("Move"), "squad.move", (unit.id,), "primary", "👣")
    return [move if (each.action, *each.args[:1]) == ("roll.open", "move") else each for each in row]
