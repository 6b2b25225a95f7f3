"""The lines that go under a unit's move."""

from bot.games.skirmish.play.map.walks import WALK, logged_walk
from bot.games.skirmish.present.squads.words import stored_name
from bot.games.skirmish.rules.map.movement import Course, Walk
from bot.games.skirmish.rules.terrain import ROAD, TERRAINS
from bot.i18n import Domain, Listed
from bot.store.records import Event
from bot.tabletop.present.words import distance
from bot.tabletop.rules.terrain import TERRAIN_KINDS

_ = Domain("squads")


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
        lines.append("*" + _("Our ruling: a move to a place is a run of 20 cm, unless you give a distance.") + "*")
    if course.unlisted:
        kinds = Listed(TERRAIN_KINDS[kind].name for kind in course.unlisted)
        lines.append("*" + _("Not on the terrain table, so no dice: {terrain}.", terrain=kinds) + "*")
    return "\n".join(f"> {line}" for line in lines if line)


LOG_LINES = {WALK: _walk}
