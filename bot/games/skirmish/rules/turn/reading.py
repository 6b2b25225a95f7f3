"""Actions and whole orders as players type them, in any of the three languages, and orders written back as text."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from bot.errors import Refusal
from bot.games.skirmish.rules.map.pieces import base_of
from bot.games.skirmish.rules.reading import looks_like_bonus, read_weapon
from bot.games.skirmish.rules.request import Weapon
from bot.games.skirmish.rules.squads.armoury import profile_of
from bot.games.skirmish.rules.squads.finding import find_unit, key_of
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.squads.weapons import stated_weapon
from bot.games.skirmish.rules.turn import wording
from bot.games.skirmish.rules.turn.allowed import can_lie
from bot.games.skirmish.rules.turn.arms import arms_for
from bot.games.skirmish.rules.turn.needs import edition_of, ready, round_of
from bot.games.skirmish.rules.turn.orders import TRIGGERS, Orders, Watch, habits_of, unordered
from bot.games.skirmish.rules.turn.places import Places, exactly, shorn
from bot.games.skirmish.rules.turn.state import MAX_PLACE, Action, Verb
from bot.games.skirmish.rules.turn.verbs import VERBS
from bot.games.skirmish.rules.turn.wording import Meaning, meanings
from bot.i18n import Domain, Listed, Text
from bot.markup import plain, quote, tidy
from bot.matching import fold
from bot.tabletop.rules.grid import square_name
from bot.tabletop.rules.model import Point, Tabletop
from bot.tabletop.rules.reading import is_coordinate, legs

_ = Domain("orders")

MAX_TEXT = 4000
MAX_LINES = 60
MAX_LINE = 400
OBJECTIVE, COVER, BACK = _.lazy("objective"), _.lazy_pgettext("place", "cover"), _.lazy_pgettext("place", "back")
PRONE, THROUGH_FRIENDS, NOT_NEAREST = _.lazy("prone"), _.lazy("through friends"), _.lazy("not nearest")

_NOWHERE = "-"
_A_SLIP = 0.85
"""How like a known order an unknown word must be for that to be suggested. There are hundreds to be like."""
_THEN = re.compile(r", |,(?=\D)|(?<=\D),| at ", re.I)
_POINTS = re.compile(r"[\d./ >]*/[\d./ >]*")
_MARKS = re.compile(r"[;,:#]|[.!]$")
_CLAUSES = {
    "cover": wording.COVER,
    "prone": wording.PRONE,
    "through_friends": wording.THROUGH,
    "not_nearest": wording.NOT_NEAREST,
    "past": wording.PAST,
    "weapon": wording.WITH,
}
_UNARMED: dict[Verb, Verb] = {"move-shoot": "move", "shoot": "wait", "grenade": "wait"}
"""What an order for all means for a unit that has no weapon for it."""
_OF_A_SHOT = ("cover", "through_friends", "not_nearest", "past", "weapon")


@dataclass(frozen=True, slots=True)
class Reading:
    orders: Orders
    faults: Sequence[tuple[str, Text]] = ()
    """Each line that cannot be read, and why."""
    loose: Sequence[tuple[str, Verb]] = ()
    """Each line that left its pace open, and the action that it was taken for."""
    together: frozenset[int] = field(default_factory=frozenset)
    """The units that took their order from `all:` or `rest:`."""


def _clauses(typed: str, keys: Sequence[str]) -> tuple[str, dict[str, str]]:
    """The text without any of these clauses at its end, and what each of them says."""
    found = dict[str, str]()
    while last := next(((key, m) for key in keys if key not in found and (m := _CLAUSES[key].search(typed))), None):
        key, match = last
        found[key], typed = match[match.lastindex or 0].strip(" ,"), typed[: match.start()]
    return typed.strip(" ,"), found


def _is_unit(skirmish: Skirmish, typed: str) -> bool:
    return any(key_of(unit.name) == key_of(typed) for squad in skirmish.squads for unit in squad.units)


def _short(typed: str) -> str:
    if len(typed) > MAX_LINE:
        raise Refusal(_.lazy("An order has up to {limit} characters. Put each on a line of its own.", limit=MAX_LINE))
    return typed


def _misplaced(typed: str, name: Text) -> Refusal:
    text = _.lazy("“{typed}” does not go with “{action}”. Leave it out, or choose another action.")
    return Refusal(text.format(typed=quote(typed), action=name))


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
    """`table` is the map as players see it. Whether the action is possible is left to `allowed.hindrance`.

    `to` may end in `prone`, and `enemy` in `through friends` or another of a shot's clauses.
    """
    places = Places(skirmish, table) if table else None
    action = _action(skirmish, places, unit, verb, to, enemy, weapon, cover)
    return places.routed([action], spread=edition_of(skirmish) > 2)[0] if places else action


def _action(
    skirmish: Skirmish,
    places: Places | None,
    unit: Unit,
    verb: Verb,
    to: str,
    enemy: str,
    weapon: str = "",
    cover: int | None = None,
) -> Action:
    doing, to, enemy = VERBS[verb], _short(tidy(to)), _short(tidy(enemy))
    if to and not enemy and verb in ("shoot", "grenade"):
        to, enemy = "", to
    to, said = _clauses(to, ["prone"] * doing.goes_to_a_place)
    if not _is_unit(skirmish, enemy):
        enemy, of_the_shot = _clauses(enemy, _OF_A_SHOT if doing.fires else ())
        said |= of_the_shot
    weapon, cover = said.get("weapon", weapon), int(said["cover"]) if "cover" in said else cover
    fits = (
        (to, doing.goes_to_a_place),
        (said.get("prone"), verb in ("move", "run")),
        (enemy, doing.second),
        (weapon, doing.fires or verb == "reload"),
        ("" if cover is None else f"{cover}d6", doing.fires),
    )
    if typed := next((typed for typed, allowed in fits if typed and not allowed), None):
        raise _misplaced(typed, doing.name)
    way, to = _way(skirmish, places, unit, to)
    target, at = _target(skirmish, places, unit, verb, enemy)
    arm, bonus = _arm(unit, weapon)
    return Action(
        unit.id,
        verb,
        way,
        target,
        to,
        arm,
        bonus,
        cover,
        at=at,
        prone="prone" in said,
        through_friends="through_friends" in said,
        arm_named=bool(weapon) and not arm and len(unit.weapons) > 1,
        past=find_unit(skirmish, said["past"], skirmish.side_of(unit)).id if "past" in said else None,
        not_nearest="not_nearest" in said,
    )


def _way(skirmish: Skirmish, places: Places | None, unit: Unit, to: str) -> tuple[tuple[Point, ...], str]:
    """Its way, and the words to keep for it. Exact points need none."""
    base = base_of(skirmish, unit)
    if places and base and to and _POINTS.fullmatch(to):
        return places.way(unit, base, to) or (base.at,), ""
    if len(to) > MAX_PLACE:
        raise Refusal(_.lazy("Say where it goes in up to {limit} characters.", limit=MAX_PLACE))
    if not (places and base and to):
        return (), to
    plainly = places.plainly(to)
    to = plainly if len(plainly) <= MAX_PLACE else to
    return places.way(unit, base, to), to


def _target(
    skirmish: Skirmish, places: Places | None, unit: Unit, verb: Verb, typed: str
) -> tuple[int | None, Point | None]:
    """A unit, or else a point for a blast."""
    typed = shorn(typed, lambda each: _is_unit(skirmish, each) or is_coordinate(each))
    if not typed or (fold(typed) in wording.NEAREST and not _is_unit(skirmish, typed)):
        return None, None
    side = skirmish.side_of(unit) ^ (VERBS[verb].second == "enemy")
    places = places if verb in ("shoot", "grenade") else None
    if places and is_coordinate(typed) and not _is_unit(skirmish, typed):
        return None, places.point(typed)
    try:
        return find_unit(skirmish, typed, side).id, None
    except Refusal:
        if places and any(profile_of(arm).blast_cm for arm in unit.weapons):
            with suppress(Refusal):
                return None, places.point(typed)
        raise


def _arm(unit: Unit, typed: str) -> tuple[int, Weapon | None]:
    if not typed:
        return 0, None
    typed = shorn(typed, lambda each: any(key_of(arm.name) == key_of(each) for arm in unit.weapons))
    bonus = read_weapon(typed) if looks_like_bonus(typed) else None
    arm, bonus = stated_weapon(unit, "" if bonus else typed, bonus)
    return next((place for place, each in enumerate(unit.weapons) if each is arm), 0), bonus


def lacks_a_choice(skirmish: Skirmish, verb: Verb, *, to: str, enemy: str) -> bool:
    """Whether it still needs a place on the map, or a target. A shot may leave its target to the map or the turn."""
    doing = VERBS[verb]
    if verb in ("ram", "board", "dismount"):
        return False
    if skirmish.tabletop and doing.goes_to_a_place and not to:
        return True
    return bool(doing.second and not enemy and not (doing.fires and (skirmish.tabletop or round_of(skirmish).declared)))


def _opening(words: Sequence[str]) -> tuple[Meaning, str] | None:
    """What the longest known phrase at their start means, and the words after it."""
    for end in range(min(len(words), wording.LONGEST_PHRASE), 0, -1):
        if meaning := meanings().find(" ".join(words[:end])):
            return meaning, " ".join(words[end:])
    return None


def _split(skirmish: Skirmish, side: int, line: str) -> tuple[str, str]:
    """Whom a line is for, and what it tells them. The colon between the two may be left out."""
    units = sorted(skirmish.squads[side].units, key=lambda unit: -len(unit.name))
    for mark in (":", " "):
        for unit in units:
            if line.casefold().startswith(f"{unit.name.casefold()}{mark}"):
                told = line[len(unit.name) + 1 :]
                if mark == ":" or (":" not in told and _opening(told.split())):
                    return unit.ref, told
    name, colon, told = line.partition(":")
    if colon:
        return name, told
    words = line.split()
    if start := next((start for start in range(1, len(words)) if _opening(words[start:])), None):
        return " ".join(words[:start]), " ".join(words[start:])
    raise _unknown("")


def _unknown(told: str) -> Refusal:
    near = [each for each in meanings().near(told.split()[0], _A_SLIP) if each.verb or each.trigger] if told else []
    if near and (name := VERBS[near[0].verb].name if near[0].verb else TRIGGERS[near[0].trigger or "moves"][0]):
        return Refusal(_.lazy("I don't know the order “{typed}”. Did you mean “{name}”?", typed=quote(told), name=name))
    names = Listed([*(each.name for each in VERBS.values()), *(name for name, _meaning in TRIGGERS.values())], "or")
    return Refusal(_.lazy("Write the unit, a colon and one of these: {actions}.", actions=names))


def _subjects(skirmish: Skirmish, side: int, typed: str) -> list[Unit] | None:
    """One unit or several. None is every unit with no line of its own."""
    if any(key_of(unit.name) == key_of(typed) for unit in skirmish.squads[side].units):
        return [find_unit(skirmish, typed, side)]
    if fold(typed) in wording.THE_REST:
        return None
    return [find_unit(skirmish, name, side) for name in wording.AND.split(typed.strip(" ,"))]


def _understood(told: str) -> tuple[Meaning, str, str]:
    """What an order says: its kind, its place and its target, each with any clauses."""
    if not (opening := _opening(told.strip(" ¡").rstrip(" .!").split())):
        raise _unknown(told.strip())
    meaning, rest = opening
    if not (meaning.verb or meaning.trigger):
        raise Refusal(_.lazy("That could be a shot or an assault. Write “shoot” or “assault”."))
    if not (meaning.verb and VERBS[meaning.verb].goes_to_a_place):
        return meaning, "", rest
    to, enemy = rest, ""
    if meaning.verb == "move-shoot":
        bare, _said = _clauses(rest, _OF_A_SHOT)
        to, enemy = [*_THEN.split(bare, 1), ""][:2]
        to, enemy = "" if to == _NOWHERE else to, enemy + rest[len(bare) :]
    elif meaning.verb != "dismount" and (firing := wording.FIRING.search(rest)):
        to, enemy = rest[: firing.start()], rest[firing.end() :]
        meaning = replace(meaning, verb="move-shoot", loose=meaning.verb == "run")
    elif meaning.verb == "move" and (slowly := wording.CAREFULLY.search(rest)):
        to, meaning = rest[: slowly.start()], replace(meaning, loose=False)
    if meaning.place and not _clauses(to, ["prone"])[0]:
        to = f"{COVER if meaning.place == 'cover' else BACK} {to}"
    return meaning, to, enemy


def _order(
    skirmish: Skirmish, places: Places | None, unit: Unit, meaning: Meaning, to: str, enemy: str
) -> Action | Watch:
    if meaning.verb == "reload":
        return _action(skirmish, places, unit, "reload", "", "", _clauses(enemy, ["weapon"])[1].get("weapon", enemy))
    if meaning.verb:
        action = _action(skirmish, places, unit, meaning.verb, to, enemy)
        if places and lacks_a_choice(skirmish, action.verb, to=action.place or exactly(action.to), enemy="any"):
            raise Refusal(_.lazy("Say where it goes: a square such as `H5`, a name, a direction or `cover`."))
        return action
    rest, said = _clauses(enemy, ("cover", "through_friends"))
    if rest:
        raise Refusal(_.lazy("A standing reaction names no target or place. Leave that out."))
    cover = int(said["cover"]) if "cover" in said else None
    return Watch(unit.id, meaning.trigger or "moves", cover, "through_friends" in said)


def _together(
    skirmish: Skirmish, places: Places | None, units: Sequence[Unit], meaning: Meaning, to: str, enemy: str
) -> Iterator[Action | Watch]:
    """One order for many. A passenger stays in a vehicle that can move, and each leaves out what it cannot do."""
    for unit in units:
        carrier = skirmish.vehicle_of(unit) if unit.aboard else None
        if meaning.verb == "dismount":
            fits = bool(carrier)
        elif meaning.verb in ("board", "ram"):
            fits = not carrier and unit.vehicle == (meaning.verb == "ram")
        else:
            driven = carrier and carrier.active and carrier.can_move
            fits = not (driven and meaning.verb and VERBS[meaning.verb].stride)
        if not fits:
            continue
        if meaning.verb in _UNARMED and not (
            (unit.weapons or not unit.vehicle) and arms_for(skirmish, unit, meaning.verb)
        ):
            yield _order(skirmish, places, unit, Meaning(_UNARMED[meaning.verb]), to, "")
        else:
            order = _order(skirmish, places, unit, meaning, to, enemy)
            yield replace(order, prone=False) if isinstance(order, Action) and not can_lie(unit) else order


def _one_of_each() -> Refusal:
    return Refusal(_.lazy("A unit takes one order and one standing reaction. Remove one of its lines."))


def _with(orders: Orders, given: Sequence[Action | Watch]) -> Orders:
    for order in given:
        if any(each.unit == order.unit for each in (orders.watches if isinstance(order, Watch) else orders.actions)):
            raise _one_of_each()
        orders = orders.with_watch(order) if isinstance(order, Watch) else orders.with_action(order)
    return orders


def read_orders(skirmish: Skirmish, table: Tabletop | None, side: int, text: str, orders: Orders) -> Reading:
    """The orders with these lines as their actions and reactions."""
    lines = [line for typed in re.split(r"[\n;]", text[:MAX_TEXT]) if (line := tidy(typed))]
    faults, parts = dict[int, Text](), dict[int, tuple[list[Unit] | None, str]]()
    for number, line in enumerate(lines):
        try:
            if number >= MAX_LINES:
                raise Refusal(_.lazy("Orders have up to {limit} lines.", limit=MAX_LINES))
            subject, told = _split(skirmish, side, _short(line))
            units = _subjects(skirmish, side, subject)
            if units is None and told.strip() and sum(who is None and bool(what) for who, what in parts.values()) > 1:
                raise _one_of_each()
            parts[number] = units, told.strip()
        except Refusal as refusal:
            faults[number] = refusal.text
    named = {unit.id for units, told in parts.values() if told for unit in units or ()}
    rest = [unit for unit in ready(skirmish, side) if unit.id not in named]
    orders, loose = replace(orders, actions=(), watches=()), list[tuple[str, Verb]]()
    places = Places(skirmish, table) if table else None
    for number, (units, told) in parts.items():
        try:
            if told:
                meaning, to, enemy = _understood(told)
                if units is None:
                    orders = _with(orders, list(_together(skirmish, places, rest, meaning, to, enemy)))
                else:
                    _require_ready(skirmish, side, units)
                    orders = _with(orders, [_order(skirmish, places, unit, meaning, to, enemy) for unit in units])
                loose += [(told, meaning.verb)] if meaning.loose and meaning.verb else []
        except Refusal as refusal:
            faults[number] = refusal.text
    refused = [(lines[number], why) for number, why in sorted(faults.items())]
    return Reading(arranged(skirmish, table, orders), refused, loose, frozenset(unit.id for unit in rest))


def _require_ready(skirmish: Skirmish, side: int, units: Sequence[Unit]) -> None:
    if other := next((unit for unit in units if unit not in ready(skirmish, side)), None):
        raise Refusal(_.lazy("{name} is not one of your units that can still act this turn.", name=plain(other.name)))


def with_the_rest(skirmish: Skirmish, table: Tabletop | None, side: int, orders: Orders, meaning: Meaning) -> Orders:
    """With one order for each unit that has none."""
    places, units = Places(skirmish, table) if table else None, unordered(skirmish, side, orders)
    return _with(orders, list(_together(skirmish, places, units, meaning, meaning.place, "")))


def arranged(skirmish: Skirmish, table: Tabletop | None, orders: Orders) -> Orders:
    """With each move's way worked out from its words, so that men who are sent to one place spread out in it."""
    if not table:
        return orders
    spread = "spread" in habits_of(skirmish, orders)
    return replace(orders, actions=Places(skirmish, table).routed(orders.actions, spread=spread))


def repeated(skirmish: Skirmish, table: Tabletop | None, orders: Orders, turn: int) -> Orders:
    """An earlier turn's orders for this one. A move repeats its last leg, and is dropped if that leads nowhere.

    A man who has arrived keeps his order, if he then holds his ground and fires.
    """
    actions, holds = [], "hold" in habits_of(skirmish, orders)
    for each in orders.actions:
        unit = skirmish.unit(each.unit)
        if not (each.place and table and unit and (base := base_of(skirmish, unit))):
            actions.append(replace(each, to=each.to[-1:]))
            continue
        with suppress(Refusal):
            if (way := Places(skirmish, table).way(unit, base, legs(each.place)[-1])) or holds:
                actions.append(replace(each, to=way, place=legs(each.place)[-1]))
    return replace(orders, turn=turn, actions=tuple(actions))


def point_name(skirmish: Skirmish, table: Tabletop, at: Point) -> str:
    """Its square, if that means the same point."""
    with suppress(Refusal):
        if Places(skirmish, table).point(square := square_name(table, at)) == at and not _is_unit(skirmish, square):
            return square
    return exactly([at])


def write_orders(skirmish: Skirmish, side: int, orders: Orders) -> list[str]:
    """In the current language, with a line to finish for each unit that has none. `read_orders` reads them back."""

    def name(unit_id: int | None) -> str:
        unit = skirmish.unit(unit_id)
        return "" if unit is None else unit.name if _can_be_typed(unit.name) else unit.ref

    def line(order: Action | Watch, verb: Text, *rest: str) -> str:
        cover = "" if order.cover is None else _("cover {dice}", dice=order.cover)
        clauses = filter(None, (*rest, cover, str(THROUGH_FRIENDS) * order.through_friends))
        return f"{name(order.unit)}: {str(verb).lower()} {', '.join(clauses)}".strip()

    lines = []
    for each in orders.actions:
        place = each.place or exactly(each.to) or _NOWHERE * (each.verb == "move-shoot")
        target = point_name(skirmish, skirmish.tabletop, each.at) if each.at and skirmish.tabletop else name(each.enemy)
        past = _("past {friend}", friend=name(each.past)) if each.past else ""
        clauses = (str(PRONE) * each.prone, _weapon(skirmish, each), past, str(NOT_NEAREST) * each.not_nearest)
        lines.append(line(each, VERBS[each.verb].name, place, target, *clauses))
    lines += [line(each, TRIGGERS[each.trigger][0]) for each in orders.watches]
    return lines + [f"{name(unit.id)}: " for unit in unordered(skirmish, side, orders)]


def _can_be_typed(name: str) -> bool:
    """Whether no part of it could be taken for the words around it."""
    if not fold(name) or wording.LEAD.match(name) or any(each.search(name) for each in (_MARKS, *_CLAUSES.values())):
        return False
    return fold(name).split()[0] not in wording.continuations()


def _weapon(skirmish: Skirmish, action: Action) -> str:
    if not ((unit := skirmish.unit(action.unit)) and (action.arm or action.arm_named or action.bonus)):
        return ""
    names = [each.name for each in unit.weapons]
    name = names[action.arm] if action.arm < len(names) else ""
    if names and not (_can_be_typed(name) and names.count(name) == 1):
        name = f"#{action.arm + 1}"
    return _("with {weapon}", weapon=f"{name} {action.bonus or ''}".strip())
