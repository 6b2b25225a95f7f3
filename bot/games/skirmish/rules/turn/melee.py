"""An assault: what the ground and the other models give each side, and its test."""

from dataclasses import replace

from bot.games.skirmish.rules.map.pieces import base_of, table_of
from bot.games.skirmish.rules.map.sight import HUGGING_CM, ZONES, in_sight, sight
from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.terrain import TERRAINS
from bot.games.skirmish.rules.turn.allowed import exposed
from bot.games.skirmish.rules.turn.needs import due, edition_of
from bot.games.skirmish.rules.turn.state import Action, DueTest
from bot.games.skirmish.rules.turn.vehicles import in_contact
from bot.tabletop.rules.ground import crossings, features_at, shape_distance
from bot.tabletop.rules.model import Feature, Piece, Tabletop


def _touch(skirmish: Skirmish, unit: Unit, other: Unit) -> bool:
    return bool(skirmish.tabletop) and in_contact(skirmish, unit, other)


def setting_off(skirmish: Skirmish, unit: Unit, enemy: Unit, action: Action) -> Action:
    """With what is judged from where it starts. An obstacle helps the defender only in the first round."""
    if edition_of(skirmish) < 3:
        return _with_defence(skirmish, unit, enemy, action)
    if not ((base := base_of(skirmish, unit)) and (other := base_of(skirmish, enemy))):
        return replace(action, surprise=unit.hidden)
    table, first_round = table_of(skirmish), not _touch(skirmish, unit, enemy)
    outside = set(features_at(table, other.at)) - set(features_at(table, base.at))
    if any(each.kind in ZONES for each in outside):
        action = replace(action, defence="in-cover")
    if first_round and _behind_an_obstacle(table, base, other):
        action = replace(action, defence="both" if action.defence == "in-cover" else "obstacle")
    return replace(action, surprise=first_round and (unit.hidden or not in_sight(skirmish, enemy, [unit])))


def _behind_an_obstacle(table: Tabletop, attacker: Piece, defender: Piece) -> bool:
    """Any that lies between them, unless only the attacker stands at it."""

    def beside(base: Piece, obstacle: Feature) -> bool:
        return shape_distance(table, obstacle, base.at) <= base.radius + table.from_cm(HUGGING_CM)

    between = (each.feature for each in crossings(table, (attacker.at, defender.at)))
    obstacles = (each for each in between if each.kind in TERRAINS and TERRAINS[each.kind].linear)
    return any(beside(defender, each) or not beside(attacker, each) for each in obstacles)


def _with_defence(skirmish: Skirmish, unit: Unit, enemy: Unit, action: Action) -> Action:
    """In the second edition, only a defender's best cover gives him a re-roll."""
    seen, base = sight(skirmish, unit, enemy), base_of(skirmish, unit)
    if not (seen and seen.cover and base):
        return action
    if TERRAINS[seen.cover].linear:
        return replace(action, defence="obstacle")
    zones = {each.id for each in features_at(table_of(skirmish), base.at)}
    around = features_at(table_of(skirmish), other.at) if (other := base_of(skirmish, enemy)) else ()
    inside = any(each.kind == seen.cover and each.id in zones for each in around)
    return action if inside else replace(action, defence="in-cover")


def _engaged(skirmish: Skirmish, unit: Unit, besides: Unit) -> bool:
    """Whether it is in contact with some other enemy on foot."""
    others = (each for each in exposed(skirmish, 1 - skirmish.side_of(unit)) if each.id != besides.id)
    return edition_of(skirmish) > 2 and any(not each.vehicle and _touch(skirmish, unit, each) for each in others)


def melee(skirmish: Skirmish, unit: Unit, enemy: Unit, action: Action) -> list[DueTest]:
    """Nothing if it fell short."""
    if not in_contact(skirmish, unit, enemy):
        return []
    if enemy.armoured:
        return [due(skirmish, Request("courage"), unit, enemy)]
    own = {"charging": True, "from-behind": action.surprise, "enemy-engaged": _engaged(skirmish, enemy, unit)}
    other = {key: action.defence in (key, "both") for key in ("obstacle", "in-cover")}
    other["enemy-engaged"] = _engaged(skirmish, unit, enemy)
    mods, enemy_mods = (frozenset(key for key, holds in each.items() if holds) for each in (own, other))
    return [due(skirmish, Request("melee", mods=mods, enemy_mods=enemy_mods), unit, enemy)]
