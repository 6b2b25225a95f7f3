"""Units on the map: a unit's card with the enemies that it sees, where a squad deploys, and a move's lines."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from bot.games.skirmish.play.walks import WALK, logged_walk
from bot.games.skirmish.present.squads.words import fitted, footnotes, stored_name, symbol_of
from bot.games.skirmish.present.working import OURS, cover_words
from bot.games.skirmish.rules.catalogue import bands_of
from bot.games.skirmish.rules.map.movement import Course, Walk
from bot.games.skirmish.rules.map.pieces import base_of, moved_cm, table_of
from bot.games.skirmish.rules.map.shots import Shot, shots_of
from bot.games.skirmish.rules.odds import odds
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.terrain import ROAD, TERRAINS
from bot.games.skirmish.rules.turn.needs import is_kept
from bot.i18n import Domain, Listed, percent
from bot.markup import clip, plain
from bot.present.card import FIELD_SIZE, Button, Card, Field, Menu, Option, Row, Tone
from bot.present.rulings import ruling
from bot.store.records import Event
from bot.tabletop.present.cards import NO_PLAN
from bot.tabletop.present.words import distance
from bot.tabletop.rules.grid import COMPASS, square_name
from bot.tabletop.rules.terrain import TERRAIN_KINDS

_ = Domain("map")

_RUN = ruling(_.lazy("Our ruling: a move to a place is a run of 20 cm, unless you give a distance."))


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


def edge_question(side: int, enemys: str | None) -> Card:
    free = {key: COMPASS[key] for key in "NSWE" if key != enemys}
    edges = [Button(str(edge.name), "squad.deploy_at", (side, key), emoji=edge.arrow) for key, edge in free.items()]
    return Card(
        "🪖 " + _("Deploy along which edge?"),
        _("`/squad deploy at:F2` gathers the squad round a point. `/map place` then adjusts a unit, with no dice."),
        Tone.INFO,
        rows=[edges, [Button(_("Unit by unit"), "map.form", (NO_PLAN, 1), emoji="📝")]],
    )


def _sum(walked: Walk) -> str:
    parts = (
        f"{'−' if each.sign < 0 else '+'} {' '.join(f'[{face}]' for (face,) in each.dice)} {each.reason}"
        for each in walked.thrown
    )
    return f"🎲 {distance(walked.course.allowance, 'cm')} {' '.join(parts)} = **{distance(walked.left, 'cm')}**"


def _to_roll(course: Course) -> list[str]:
    keys = [ROAD] if course.road else [key for key, _edge in course.terrain]
    dice = [(TERRAINS[key].name, TERRAINS[key].move(course.drive)) for key in keys]
    named = [f"{name} {'−' if count < 0 else '+'}{abs(count)}d6" for name, count in dice if count]
    return ["🎲 " + _("To roll: {dice}", dice=", ".join(named))] if named else []


def _ending(walked: Walk) -> list[str]:
    course = walked.course
    if course.stopped_at is not None:
        return ["✋ " + _("It stops short of another unit's base.")]
    if walked.halted_by:
        terrain = TERRAINS[walked.halted_by]
        if terrain.move(course.drive) is None:
            return ["⛔ " + _("It stops at impassable terrain: {terrain}.", terrain=terrain.name)]
        return ["✋ " + _("It stops at the edge, with no movement left to go in: {terrain}.", terrain=terrain.name)]
    short = walked.covered < min(course.way, course.allowance)
    return ["✋ " + _("It stops where its movement runs out.")] if short else []


def _walk(event: Event) -> str:
    walked = logged_walk(event.data)
    course = walked.course
    lines = [
        *([_sum(walked)] if walked.thrown else [] if "faces" in event.data else _to_roll(course)),
        *_ending(walked),
    ]
    if boarded := event.data.get("boarded"):
        lines.append(_("It gets into **{vehicle}**.", vehicle=stored_name(boarded)))
    if walked.thrown and course.assumed:
        lines.append(f"*{_RUN}*")
    if course.unlisted:
        kinds = Listed(TERRAIN_KINDS[kind].name for kind in course.unlisted)
        lines.append("*" + _("Not on the terrain table, so no dice: {terrain}.", terrain=kinds) + "*")
    return "\n".join(f"> {line}" for line in lines if line)


LOG_LINES = {WALK: _walk}
