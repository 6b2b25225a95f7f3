"""Actions and whole orders as players type them, in any of the three languages, and orders written back as text."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cache

from bot.errors import Refusal
from bot.games.skirmish.rules.map.pieces import base_of
from bot.games.skirmish.rules.reading import looks_like_bonus, read_weapon
from bot.games.skirmish.rules.squads.finding import find_unit
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.squads.weapons import stated_weapon
from bot.games.skirmish.rules.turn.needs import ready, round_of
from bot.games.skirmish.rules.turn.orders import TRIGGERS, Orders, Trigger, Watch, unordered
from bot.games.skirmish.rules.turn.scenarios import objective_of
from bot.games.skirmish.rules.turn.state import MAX_PLACE, Action, Verb
from bot.games.skirmish.rules.turn.verbs import VERBS
from bot.i18n import Domain, Listed, Text
from bot.markup import plain, quote, tidy
from bot.matching import Names, fold
from bot.tabletop.rules.model import Tabletop
from bot.tabletop.rules.reading import Reader, legs

_ = Domain("orders")

MAX_TEXT = 4000
MAX_LINES = 60
OBJECTIVE = _.lazy("objective")

_OBJECTIVE = re.compile(r"\b(?:objective|objetivo|objectiu|circle|c[ií]rculo|cercle)\b", re.I)
_NOWHERE = "-"
_COVER = re.compile(r"(?:^|[ ,]+)(?:cover|cobertura) ?([0-3])(?:d6)?$", re.I)
_WITH = re.compile(r"(?:^|[ ,]+)(?:with|con|amb) (.+)$", re.I)
_AT = re.compile(r"^(?:at|on|an?|al|contra|sobre) ", re.I)
_THEN = re.compile(r", |,(?=\D)|(?<=\D),| at ", re.I)
_NEAREST = frozenset({"", "nearest", "the nearest", "mas cercano", "el mas cercano", "mes proper", "el mes proper"})
_LONGEST_VERB = 4
_WATCH_ALIASES = {"moves": ("watches", "overwatch", "vigila"), "attacks": ("returns fire",), "acts": ()}


@cache
def _verbs() -> Names[Verb]:
    return Names({key: (key, each.name, *filter(None, each.aliases.split(", "))) for key, each in VERBS.items()})


@cache
def _triggers() -> Names[Trigger]:
    return Names({key: (name, *_WATCH_ALIASES[key]) for key, (name, _meaning) in TRIGGERS.items()})


def read_action(
    skirmish: Skirmish,
    table: Tabletop | None,
    unit: Unit,
    verb: Verb,
    *,
    to: str = "",
    enemy: str = "",
    weapon: str = "",
    cover: int | None = None,
) -> Action:
    """`table` is the map as players see it. Whether the action is possible is left to `allowed.checked`."""
    doing, side, base, to = VERBS[verb], skirmish.side_of(unit), base_of(skirmish, unit), tidy(to)
    of_a_shot = weapon or ("" if cover is None else f"{cover}d6")
    for typed, fits in ((to, doing.goes_to_a_place), (enemy, doing.second), (of_a_shot, doing.fires)):
        if typed and not fits:
            text = _.lazy("“{typed}” does not go with “{action}”. Leave it out, or choose another action.")
            raise Refusal(text.format(typed=quote(typed), action=doing.name))
    if len(to) > MAX_PLACE:
        raise Refusal(_.lazy("Say where it goes in up to {limit} characters.", limit=MAX_PLACE))
    way = Reader.of(table).path(base, _located(skirmish, to))[1:] if table and base and to else ()
    target = find_unit(skirmish, enemy, side if doing.second == "patient" else 1 - side) if enemy else None
    arm, bonus = None, read_weapon(weapon) if weapon and looks_like_bonus(weapon) else None
    if weapon:
        arm, bonus = stated_weapon(unit, "" if bonus else weapon, bonus)
    number = unit.weapons.index(arm) if arm else 0
    return Action(unit.id, verb, way, target.id if target else None, to, number, bonus, cover)


def lacks_a_choice(skirmish: Skirmish, verb: Verb, *, to: str, enemy: str) -> bool:
    """Whether it still needs a place on the map, or a target. A shot may leave its target to the map or the turn."""
    doing = VERBS[verb]
    if skirmish.tabletop and doing.goes_to_a_place and not to:
        return True
    return bool(doing.second and not enemy and not (doing.fires and (skirmish.tabletop or round_of(skirmish).declared)))


def _located(skirmish: Skirmish, typed: str) -> str:
    """With the centre of a scenario's objective in place of its name."""
    objective = objective_of(skirmish)
    return _OBJECTIVE.sub("{:g}/{:g}".format(*objective.centre), typed) if objective else typed


def _split(skirmish: Skirmish, side: int, line: str) -> tuple[Unit, Verb | Watch | None, str]:
    """A line's unit, what it does, and the rest. The colon after the name may be left out."""
    named = [unit for unit in skirmish.squads[side].units if line.casefold().startswith(f"{unit.name.casefold()}:")]
    name, colon, rest = (named[0].ref, ":", line[len(named[0].name) + 1 :]) if named else line.partition(":")
    words = rest.split() if colon else line.split()
    for start in [0] if colon else range(1, len(words)):
        for end in range(min(len(words), start + _LONGEST_VERB), start, -1):
            typed = " ".join(words[start:end])
            if (trigger := _triggers().find(typed)) or _verbs().find(typed):
                unit = find_unit(skirmish, name if colon else " ".join(words[:start]), side)
                return unit, Watch(unit.id, trigger) if trigger else _verbs().find(typed), " ".join(words[end:])
    if colon and not words:
        return find_unit(skirmish, name, side), None, ""
    names = Listed([*(each.name for each in VERBS.values()), *(name for name, _meaning in TRIGGERS.values())], "or")
    raise Refusal(_.lazy("Write the unit, a colon and one of these: {actions}.", actions=names))


def _read_line(skirmish: Skirmish, table: Tabletop | None, side: int, line: str) -> Action | Watch | None:
    unit, verb, rest = _split(skirmish, side, line)
    if verb is None:
        return None
    if unit not in ready(skirmish, side):
        raise Refusal(_.lazy("{name} is not one of your units that can still act this turn.", name=plain(unit.name)))
    covered = _COVER.search(rest)
    cover, rest = (int(covered[1]), rest[: covered.start()]) if covered else (None, rest)
    if isinstance(verb, Watch):
        if rest:
            raise Refusal(_.lazy("A standing reaction names no target or place. Leave that out."))
        return replace(verb, cover=cover)
    doing, armed = VERBS[verb], _WITH.search(rest) if VERBS[verb].fires else None
    weapon, rest = (armed[1], rest[: armed.start()]) if armed else ("", rest)
    to, enemy = (rest, "") if doing.goes_to_a_place else ("", rest)
    if verb == "move-shoot":
        to, enemy = [*_THEN.split(rest, 1), ""][:2]
        to = "" if to == _NOWHERE else to
    enemy = _AT.sub("", enemy.strip())
    enemy = "" if fold(enemy) in _NEAREST else enemy
    return read_action(skirmish, table, unit, verb, to=to, enemy=enemy, weapon=weapon, cover=cover)


def read_orders(
    skirmish: Skirmish, table: Tabletop | None, side: int, text: str, orders: Orders
) -> tuple[Orders, list[tuple[str, Text]]]:
    """The orders with these lines as their actions and reactions, and each line that cannot be read with its fault."""
    lines = [line for typed in re.split(r"[\n;]", text[:MAX_TEXT]) if (line := tidy(typed))]
    orders, faults = replace(orders, actions=(), watches=()), list[tuple[str, Text]]()
    for number, line in enumerate(lines):
        try:
            if number >= MAX_LINES:
                raise Refusal(_.lazy("Orders have up to {limit} lines.", limit=MAX_LINES))
            order = _read_line(skirmish, table, side, line)
            given = orders.watches if isinstance(order, Watch) else orders.actions
            if order and any(each.unit == order.unit for each in given):
                raise Refusal(_.lazy("A unit takes one order and one standing reaction. Remove one of its lines."))
        except Refusal as refusal:
            faults.append((line, refusal.text))
        else:
            if order:
                orders = orders.with_watch(order) if isinstance(order, Watch) else orders.with_action(order)
    return orders, faults


def repeated(skirmish: Skirmish, table: Tabletop | None, orders: Orders, turn: int) -> Orders:
    """An earlier turn's orders for this one. A move repeats its last leg, and is dropped if that leads nowhere."""
    actions = []
    for each in orders.actions:
        if not (each.to and table and (unit := skirmish.unit(each.unit)) and (base := base_of(skirmish, unit))):
            actions.append(each)
            continue
        with suppress(Refusal):
            if way := Reader.of(table).path(base, _located(skirmish, legs(each.place)[-1]))[1:]:
                actions.append(replace(each, to=way, place=legs(each.place)[-1]))
    return replace(orders, turn=turn, actions=tuple(actions))


def write_orders(skirmish: Skirmish, side: int, orders: Orders) -> list[str]:
    """In the current language, with a line to finish for each unit that has none. `read_orders` reads them back."""

    def name(unit_id: int | None) -> str:
        unit = skirmish.unit(unit_id)
        return "" if unit is None else unit.name if _can_be_typed(unit.name) else unit.ref

    def line(order: Action | Watch, verb: Text, *rest: str) -> str:
        cover = "" if order.cover is None else _("cover {dice}", dice=order.cover)
        return f"{name(order.unit)}: {str(verb).lower()} {', '.join(filter(None, (*rest, cover)))}".strip()

    lines = []
    for each in orders.actions:
        place = each.place or (_NOWHERE if each.verb == "move-shoot" else "")
        lines.append(line(each, VERBS[each.verb].name, place, name(each.enemy), _weapon(skirmish, each)))
    lines += [line(each, TRIGGERS[each.trigger][0]) for each in orders.watches]
    return lines + [f"{name(unit.id)}: " for unit in unordered(skirmish, side, orders)]


def _can_be_typed(name: str) -> bool:
    return bool(name) and not any(each.search(name) for each in (re.compile("[;,]"), _WITH, _COVER, _AT))


def _weapon(skirmish: Skirmish, action: Action) -> str:
    if not ((unit := skirmish.unit(action.unit)) and (action.arm or action.bonus)):
        return ""
    names = [each.name for each in unit.weapons]
    name = names[action.arm] if action.arm < len(names) else ""
    if names and not (_can_be_typed(name) and names.count(name) == 1):
        name = f"#{action.arm + 1}"
    return _("with {weapon}", weapon=f"{name} {action.bonus or ''}".strip())
