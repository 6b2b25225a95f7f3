"""Grenades, mortar bombs and shells: the roll to hit, where they land, and the blast table for whoever is there."""

from dataclasses import replace
from math import cos, sin, tau

from bot.games.skirmish.rules.map.blasts import caught
from bot.games.skirmish.rules.map.pieces import base_of, moved_cm, table_of
from bot.games.skirmish.rules.map.shots import FAR_CM, MOVED_FAR
from bot.games.skirmish.rules.map.sight import in_sight, zone_cover
from bot.games.skirmish.rules.modifiers import BLAST_BY_FIRE
from bot.games.skirmish.rules.outcomes import MISS
from bot.games.skirmish.rules.request import Fire, Request
from bot.games.skirmish.rules.result import Result
from bot.games.skirmish.rules.squads import known
from bot.games.skirmish.rules.squads.armoury import Profile, profile_of
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.terrain import cover_dice
from bot.games.skirmish.rules.turn.allowed import aimed_at, enemies_under, exposed_to
from bot.games.skirmish.rules.turn.beats import Beat, Blasted
from bot.games.skirmish.rules.turn.needs import round_of, with_tests_next
from bot.games.skirmish.rules.turn.state import Action, DueTest
from bot.games.skirmish.rules.turn.vehicles import went_far
from bot.games.skirmish.rules.turn.verbs import arm_of
from bot.rules.dice.source import Dice
from bot.tabletop.rules.measures import gap, nearest_on_table

DRIFT_SIDES, HOURS = 10, 12
_SHELTER_DICE = 2
"""Off a map, this much stated cover is a wall, a building or a wood."""


def lobbed(skirmish: Skirmish, unit: Unit, action: Action, blast: Profile) -> DueTest | None:
    """The roll to hit of indirect fire, or of any blast aimed at a point. None if the map does not allow it.

    The target is the enemy named or else the nearest under the blast. Its cover is the zone that it is in.
    """
    enemy = skirmish.unit(action.enemy)
    holds = {"unseen": action.unseen, MOVED_FAR: went_far(skirmish, unit) or moved_cm(skirmish, unit) > FAR_CM}
    mods = {key for key, applies in holds.items() if applies}
    stated = Request("hit", weapon=action.bonus or blast.dice_at(None), cover=action.cover, target="infantry")
    if (base := base_of(skirmish, unit)) and (at := aimed_at(skirmish, action, enemy)):
        table, target = table_of(skirmish), base_of(skirmish, enemy) if enemy else None
        distance = round(table.to_cm(gap(base, target or at)), 1)
        if not blast.reaches(distance) or (enemy and not _known_to(skirmish, unit, enemy, blast)):
            return None
        enemy = enemy or next(iter(enemies_under(skirmish, unit, at, blast)), None)
        cover = zone_cover(table, aimed_at(skirmish, replace(action, at=None), enemy) or at)
        more = (action.cover or 0) > cover_dice(cover)
        stated = replace(stated, weapon=blast.dice_at(distance), cover=action.cover if more else cover)
    request = known.fill(skirmish, replace(stated, mods=frozenset(mods)), known.Cast(unit, enemy, arm_of(unit, action)))
    return DueTest(request, (unit.id, enemy.id) if enemy else (unit.id,), action, blast=blast.blast_cm)


def _known_to(skirmish: Skirmish, unit: Unit, enemy: Unit, blast: Profile) -> bool:
    return blast.thrown or enemy.id in round_of(skirmish).located or bool(in_sight(skirmish, unit, [enemy]))


def land(skirmish: Skirmish, test: DueTest, result: Result, dice: Dice) -> tuple[Skirmish, list[Beat]]:
    """What follows a blast's roll to hit. Indirect fire that misses drifts, and off a map catches only its target."""
    if not ((action := test.then) and test.blast and (unit := skirmish.unit(action.unit))):
        return skirmish, []
    blast, missed = profile_of(arm_of(unit, action)), result.rolls[0].outcome == MISS.key
    enemy = skirmish.unit(test.units[-1]) if test.units[1:] else None
    fire: Fire = "indirect" if blast.indirect else "direct"
    mods = {*blast.traits, *(["missed"] if missed else [])} & BLAST_BY_FIRE[fire]
    stated = Request("blast", fire=fire, mods=frozenset(mods))
    landed = aimed = aimed_at(skirmish, action, enemy)
    drift = None
    if aimed and missed and blast.indirect:
        drift = dice.roll(DRIFT_SIDES), dice.roll(HOURS)
        far, angle = table_of(skirmish).from_cm(drift[0]), tau * drift[1] / HOURS
        landed = nearest_on_table(table_of(skirmish), (aimed[0] + far * sin(angle), aimed[1] - far * cos(angle)))
    if landed:
        victims = [(each.unit, each.request) for each in caught(skirmish, landed, test.blast, stated)]
    else:
        victims = [(enemy, _unmeasured(skirmish, stated, action, enemy))] if enemy else []
    victims = [(each, request) for each, request in victims if exposed_to(blast, unit, each)]
    tests = (DueTest(request, (unit.id, each.id), action) for each, request in victims)
    beat = Blasted(unit, aimed, landed, test.blast, 2 if drift else 0, drift, tuple(each for each, _test in victims))
    return with_tests_next(skirmish, *tests), [beat]


def _unmeasured(skirmish: Skirmish, stated: Request, action: Action, enemy: Unit) -> Request:
    holds = {
        "sheltered": (action.cover or 0) >= _SHELTER_DICE,
        "team": enemy.type == "team" and len(enemy.standing) > 1 and "missed" in stated.mods,
    }
    mods = {key for key, applies in holds.items() if applies and stated.fire == "indirect"}
    return known.fill(skirmish, replace(stated, mods=stated.mods | mods), known.Cast(None, enemy))
