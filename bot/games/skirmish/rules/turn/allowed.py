"""Whether an action or a reaction can be taken as things stand."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from math import dist

from bot.errors import Refusal
from bot.games.skirmish.rules.map.blasts import within
from bot.games.skirmish.rules.map.pieces import base_of, distance_cm, table_of
from bot.games.skirmish.rules.map.sight import HUGGING_CM, first_seen, in_sight, seeing_any
from bot.games.skirmish.rules.squads import known
from bot.games.skirmish.rules.squads.armoury import Profile, profile_of
from bot.games.skirmish.rules.squads.finding import gone
from bot.games.skirmish.rules.squads.markers import require_active
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn import vehicles
from bot.games.skirmish.rules.turn.arms import blast_of, bonuses_in, reaches, require_loaded, with_arm
from bot.games.skirmish.rules.turn.needs import edition_of, present, ready, round_of
from bot.games.skirmish.rules.turn.shaken import as_far_as_cover, cover_at, falls_back
from bot.games.skirmish.rules.turn.state import Action, Verb
from bot.games.skirmish.rules.turn.verbs import VERBS, arm_of, stride_cm
from bot.i18n import Domain, Text
from bot.markup import plain
from bot.rules.caching import cached_by_identity
from bot.tabletop.rules.measures import cut, gap, length, points_along, toward
from bot.tabletop.rules.model import Piece, Point

_ = Domain("turn")

_GLIMPSE_CM = 2
"""A move is looked at this often along its way."""
_ON_ITS_FEET: tuple[Verb, ...] = ("run", "move-shoot", "assault", "board")


def way_of(skirmish: Skirmish, unit: Unit, action: Action) -> tuple[Point, ...]:
    """From its base to where it is bound, however far that is. Empty if it does not move on a map."""
    if not (VERBS[action.verb].stride and (base := base_of(skirmish, unit))):
        return ()
    if (unit.vehicle or unit.aboard or action.verb == "board") and edition_of(skirmish) > 2:
        return vehicles.way_of(skirmish, unit, base, action)
    if action.verb == "assault":
        if not ((enemy := skirmish.unit(action.enemy)) and (other := base_of(skirmish, enemy))):
            return ()
        way: tuple[Point, ...] = (toward(base.at, other.at, gap(base, other)),)
    else:
        way = tuple(filter(table_of(skirmish).holds, action.to))
    path = tuple(point for point, _repeats in groupby((base.at, *way)))
    return path if length(path) else ()


def stride_of(skirmish: Skirmish, unit: Unit, verb: Verb) -> int:
    """How far this action takes it with no dice, in cm."""
    if unit.vehicle and VERBS[verb].stride and edition_of(skirmish) > 2:
        return vehicles.stride_of(skirmish, unit, verb)
    return stride_cm(round_of(skirmish).numbers, verb)


def planned_path(skirmish: Skirmish, unit: Unit, action: Action) -> tuple[Point, ...]:
    """As much of its way as it would cover with no dice."""
    if not (way := way_of(skirmish, unit, action)):
        return ()
    return as_far_as_cover(skirmish, unit, cut(way, table_of(skirmish).from_cm(stride_of(skirmish, unit, action.verb))))


def glimpses(skirmish: Skirmish, path: Sequence[Point]) -> tuple[Point, ...]:
    return points_along(tuple(path), table_of(skirmish).from_cm(_GLIMPSE_CM))


def is_carried(skirmish: Skirmish, unit: Unit) -> bool:
    """Whether it is a passenger of a vehicle that is still in the fight."""
    return bool((vehicle := skirmish.unit(unit.aboard)) and vehicle.active)


def exposed(skirmish: Skirmish, side: int) -> list[Unit]:
    """The units that can be attacked. A passenger is attacked through its vehicle."""
    return [each for each in present(skirmish, side) if not (each.aboard and is_carried(skirmish, each))]


def _answering(skirmish: Skirmish, action: Action, declared: Action) -> Action:
    """A reaction's fire goes to the unit that acts, or to the vehicle of a passenger who stays aboard."""
    if action.at or action.enemy not in (None, declared.unit) or not (actor := skirmish.unit(declared.unit)):
        return action
    stays_aboard = is_carried(skirmish, actor) and not VERBS[declared.verb].stride
    return replace(action, enemy=actor.aboard if stays_aboard else actor.id)


def _is_getting_down(skirmish: Skirmish, enemy: Unit) -> bool:
    """Whether it is a passenger whose move is being reacted to."""
    declared = round_of(skirmish).declared if enemy.aboard and edition_of(skirmish) > 2 else ()
    return any(each.unit == enemy.id and VERBS[each.verb].stride for each in declared[:1])


def targets(skirmish: Skirmish, unit: Unit, action: Action, only: Unit | None = None) -> list[Unit]:
    """The enemies that it could shoot at from where this action takes it, the nearest first, or `only` this one."""
    enemies = [each for each in exposed(skirmish, 1 - skirmish.side_of(unit)) if not only or each.id == only.id]
    if not base_of(skirmish, unit):
        return enemies
    path = planned_path(skirmish, unit, action)
    arm, seen = arm_of(unit, action), in_sight(skirmish, unit, enemies, path[-1] if path else None)
    if (blast := blast_of(skirmish, unit, action)) and blast.indirect:
        unseen = (each for each in enemies if blast.thrown or each.id in round_of(skirmish).located)
        seen |= {each.id: distance_cm(skirmish, unit, each) or 0 for each in unseen}
    return sorted(
        (enemy for enemy in enemies if enemy.id in seen and reaches(skirmish, arm, seen[enemy.id])),
        key=lambda each: seen[each.id],
    )


def sees_act(skirmish: Skirmish, watcher: Unit, action: Action, *, to_fire: Action | None = None) -> bool:
    """Whether it sees the unit at any point of its action, and in range if it is `to_fire`. Off a map, it does."""
    actor = skirmish.unit(action.unit)
    if not (actor and (base := base_of(skirmish, actor)) and (own := base_of(skirmish, watcher))):
        return actor is not None
    points = _whereabouts(skirmish, actor, base, action)
    if to_fire:
        arm, table = arm_of(watcher, to_fire), table_of(skirmish)
        points = points[-1:] if blast_of(skirmish, watcher, to_fire, actor) else points
        apart = [(at, table.to_cm(dist(own.at, at) - own.radius - base.radius)) for at in points]
        points = [at for at, far in apart if reaches(skirmish, arm, far)]
    return bool(points) and first_seen(skirmish, watcher, points, prone=actor.prone) is not None


def _whereabouts(skirmish: Skirmish, unit: Unit, base: Piece, action: Action) -> Sequence[Point]:
    """Where it can be seen during its action."""
    return glimpses(skirmish, path) if (path := planned_path(skirmish, unit, action)) else [base.at]


def reactors(skirmish: Skirmish) -> list[Unit]:
    """The units that may still react to the declared action."""
    return list(_reactors(skirmish))


@cached_by_identity(16)
def _reactors(skirmish: Skirmish) -> Sequence[Unit]:
    now = round_of(skirmish)
    if now.resolving or not now.declared or len(now.declared) > now.numbers.reactions:
        return []
    action = now.declared[0]
    if action.verb == "wait" or not (actor := skirmish.unit(action.unit)):
        return []
    units, base = ready(skirmish, 1 - (now.side or 0)), base_of(skirmish, actor)
    return (
        seeing_any(skirmish, units, _whereabouts(skirmish, actor, base, action), prone=actor.prone) if base else units
    )


def shooters(skirmish: Skirmish) -> list[Unit]:
    """Those of the `reactors` that the map gives a shot at the unit that acts."""
    units = reactors(skirmish) if skirmish.tabletop else []
    return [unit for unit in units if not hindrance(skirmish, Action(unit.id, "shoot"))]


def _no(text: Text, unit: Unit, enemy: Unit | None = None) -> Refusal:
    return Refusal(text.format(name=plain(unit.name), enemy=plain(enemy.name) if enemy else ""))


def require_ready(skirmish: Skirmish, unit: Unit) -> None:
    """Raise unless it still has its action."""
    require_active(unit)
    if unit.id in round_of(skirmish).acted:
        raise _no(_.lazy("{name} has already acted this turn. Choose another unit."), unit)
    if skirmish.tabletop and not base_of(skirmish, unit):
        raise _no(_.lazy("{name} is not on the map. Put it there with `/squad deploy` or `/map place`."), unit)


def require_able(skirmish: Skirmish, unit: Unit, action: Action) -> None:
    """Raise if the unit's own state rules the action out."""
    require_active(unit)
    doing = VERBS[action.verb]
    if (
        unit.shaken
        and not unit.vehicle
        and not (doing.when_shaken and falls_back(skirmish, unit, planned_path(skirmish, unit, action)))
    ):
        raise _no(_.lazy("{name} is shaken, and can only rally, move into cover or fall back."), unit)
    stuck = unit.vehicle and (not unit.can_move or unit.men[0].shaken or action.verb == "assault")
    if doing.stride and stuck and not action.moved:
        raise _no(_.lazy("{name} cannot make that move. Choose another action."), unit)
    gunner = unit.gunner(arm) if (arm := arm_of(unit, action)) else None
    if doing.fires and gunner and (gunner.out or gunner.shaken):
        raise _no(_.lazy("The gunner of {name} cannot fire. Choose another action or weapon."), unit)
    if doing.fires:
        require_loaded(unit, action)
    if unit.prone and action.verb in _ON_ITS_FEET:
        raise _no(_.lazy("{name} is prone. Stand up first, or move cautiously."), unit)
    if edition_of(skirmish) > 2:
        vehicles.require_able(skirmish, unit, action)


def is_able(skirmish: Skirmish, unit: Unit, action: Action) -> bool:
    try:
        require_able(skirmish, unit, action)
    except Refusal:
        return False
    return True


def require_possible(skirmish: Skirmish, action: Action) -> Action:
    """The action as it would be declared now, with its target. Raises a `Refusal` that says why it cannot be."""
    if not (unit := skirmish.unit(action.unit)):
        raise gone()
    doing, base = VERBS[action.verb], base_of(skirmish, unit)
    require_ready(skirmish, unit)
    if doing.since > edition_of(skirmish):
        raise _no(_.lazy("This game began under rules without that action. Choose another for {name}."), unit)
    action = _under_these_rules(skirmish, unit, action)
    if doing.fires:
        if (declared := round_of(skirmish).declared) and edition_of(skirmish) > 2:
            action = _answering(skirmish, action, declared[0])
        action = with_arm(skirmish, unit, action)
    require_able(skirmish, unit, action)
    if action.verb in vehicles.OWN_VERBS:
        return vehicles.require_possible(skirmish, unit, action)
    if action.bonus and action.bonus not in bonuses_in(skirmish, arm_of(unit, action)):
        raise _no(_.lazy("{name} has no such bonus on its list. Leave it out, or list it with `/squad set`."), unit)
    if action.verb == "rally" and not unit.shaken:
        raise _no(_.lazy("{name} is not shaken. Choose another action."), unit)
    if action.verb == "hide" and base and not cover_at(skirmish, base.at, base.radius):
        raise _no(_.lazy("Our ruling: {name} must be in or beside cover to hide."), unit)
    if edition_of(skirmish) > 2 and (why := pointless(skirmish, unit, action)):
        raise _no(why, unit, skirmish.unit(action.enemy))
    if action.prone or action.verb == "prone":
        _require_room_to_lie(unit, action)
    if doing.goes_to_a_place and base and not way_of(skirmish, unit, action):
        raise _no(_.lazy("Say where {name} goes: a square such as `H5`, a name, or `12 NE`."), unit)
    action = replace(action, place="") if base and action.place else action
    if action.at and (blast := blast_of(skirmish, unit, action)):
        return _at_a_point(skirmish, unit, action, action.at, blast)
    return _with_target(skirmish, unit, action) if doing.second else action


def _under_these_rules(skirmish: Skirmish, unit: Unit, action: Action) -> Action:
    """Without what only a map or its absence gives a meaning to. Raises for what the game's edition lacks."""
    if not (action.at or action.prone or action.past or action.not_nearest):
        return action
    if edition_of(skirmish) < 3:
        raise _no(_.lazy("This game began under rules without that action. Choose another for {name}."), unit)
    if skirmish.tabletop:
        at = action.at if VERBS[action.verb].fires else None
        return replace(action, at=at, enemy=None if at else action.enemy, past=None, not_nearest=False)
    if action.past and action.past not in {each.id for each in exposed(skirmish, skirmish.side_of(unit))} - {unit.id}:
        raise _no(_.lazy("{name} can only fire past another unit of its own squad. Name one that is in action."), unit)
    return replace(action, at=None)


def pointless(skirmish: Skirmish, unit: Unit, action: Action) -> Text | None:
    """Why the action would change nothing, of `{name}` and `{enemy}`, or None."""
    enemy = skirmish.unit(action.enemy)
    match action.verb:
        case "reload" if not unit.empty:
            return _.lazy("{name} has nothing to reload. Choose another action.")
        case "stand" if not unit.prone:
            return _.lazy("{name} is already standing. Choose another action.")
        case "prone" if unit.prone:
            return _.lazy("{name} is already prone. Choose another action.")
        case "hide" if unit.hidden:
            return _.lazy("{name} is already hidden. Choose another action.")
        case "spot" if enemy and not enemy.hidden:
            return _.lazy("{enemy} is not hidden, so {name} has no need to look. Choose another action.")
        case "comms" if enemy and not enemy.hidden and not _worth_locating(skirmish, unit, enemy):
            return _.lazy("{enemy} is not hidden, and no mortar needs its position. Choose another action for {name}.")
    return None


def _worth_locating(skirmish: Skirmish, unit: Unit, enemy: Unit) -> bool:
    profiles = (profile_of(arm) for each in present(skirmish, skirmish.side_of(unit)) for arm in each.weapons)
    return enemy.id not in round_of(skirmish).located and any(each.indirect and not each.thrown for each in profiles)


def can_lie(unit: Unit) -> bool:
    """A team that is down to one man is no longer a team."""
    return not unit.vehicle and not unit.aboard and len(unit.standing) == 1


def _require_room_to_lie(unit: Unit, action: Action) -> None:
    if not can_lie(unit):
        raise _no(_.lazy("{name} cannot go prone: only a single man on foot can."), unit)
    if action.verb not in ("move", "run", "prone"):
        raise _no(_.lazy("{name} can go prone after a cautious move or a run, or as an action of its own."), unit)


def _at_a_point(skirmish: Skirmish, unit: Unit, action: Action, at: Point, blast: Profile) -> Action:
    """A grenade is lobbed anywhere in reach. Any other weapon must see the point, or have a target called in there."""
    table, base = table_of(skirmish), base_of(skirmish, unit)
    if action.verb == "move-shoot":
        raise _no(_.lazy("Name the target of {name}."), unit)
    if not (base and table.holds(at) and blast.reaches(round(table.to_cm(gap(base, at)), 1))):
        text = _.lazy("That place is out of the range of {name}, which is {near} to {far} cm. Choose another.")
        raise Refusal(text.format(name=plain(unit.name), near=blast.least_cm, far=blast.most_cm))
    unseen = first_seen(skirmish, unit, [at]) is None
    there = enemies_under(skirmish, unit, at, blast)
    called_in = blast.indirect and any(each.id in round_of(skirmish).located for each in there)
    if unseen and not (blast.thrown or called_in):
        raise _out_of_sight(unit, blast)
    meant = there[:1] if blast.indirect else there  # Aiming beside a man who is out of sight saves no die.
    return replace(action, unseen=unseen or bool(meant and not in_sight(skirmish, unit, meant)))


def enemies_under(skirmish: Skirmish, unit: Unit, at: Point, blast: Profile) -> list[Unit]:
    """The nearest to the point first."""
    under = (each for each, _far in within(skirmish, at, blast.blast_cm) if each.active)
    return [each for each in under if not _friends(skirmish, unit, each)]


def _out_of_sight(unit: Unit, blast: Profile) -> Refusal:
    if blast.indirect:
        return _no(_.lazy("{name} cannot see there. Have a leader or a radio operator call in the target first."), unit)
    return _no(_.lazy("{name} cannot see that place. Choose another."), unit)


def _friends(skirmish: Skirmish, unit: Unit, other: Unit) -> bool:
    return skirmish.side_of(unit) == skirmish.side_of(other)


def aimed_at(skirmish: Skirmish, action: Action, enemy: Unit | None) -> Point | None:
    return action.at or (base.at if enemy and (base := base_of(skirmish, enemy)) else None)


def endangered(skirmish: Skirmish, unit: Unit, action: Action, enemy: Unit | None = None) -> list[Unit]:
    """The friends, itself included, under this action's blast if it falls where it is aimed."""
    enemy = enemy or skirmish.unit(action.enemy)
    at = aimed_at(skirmish, action, enemy)
    if not (at and skirmish.tabletop and (blast := blast_of(skirmish, unit, action, enemy))):
        return []
    under = (each for each, _far in within(skirmish, at, blast.blast_cm) if _friends(skirmish, unit, each))
    return [each for each in under if exposed_to(blast, unit, each)]


def exposed_to(blast: Profile, firer: Unit, unit: Unit) -> bool:
    """Whether a blast can reach the men of a unit that is under it. Direct fire spares the firer and armour."""
    if unit.armoured and "closed-up" in unit.traits:
        return False
    return blast.indirect or not (unit.armoured or unit.id in (firer.id, firer.aboard))


def _with_target(skirmish: Skirmish, unit: Unit, action: Action) -> Action:
    now, doing, enemy = round_of(skirmish), VERBS[action.verb], skirmish.unit(action.enemy)
    if action.enemy and not (enemy and enemy.active):
        raise _no(_.lazy("The target of {name} is no longer in the fight. Choose another."), unit)
    if action.verb == "comms":
        known.cast_for(skirmish, "comms", unit, None)
    if action.verb == "first-aid":
        enemy = known.cast_for(skirmish, "first-aid", unit, enemy).enemy
    elif enemy and enemy not in exposed(skirmish, 1 - skirmish.side_of(unit)):
        if not (doing.fires and _is_getting_down(skirmish, enemy)):
            text = _.lazy("{enemy} is a friend, inside a vehicle or off the map. Choose another target.")
            raise _no(text, unit, enemy)
    elif not enemy and doing.fires and now.declared:
        enemy = skirmish.unit(now.declared[0].unit)
    elif not enemy and doing.fires and base_of(skirmish, unit):
        near = targets(skirmish, unit, action)
        enemy = next((each for each in near if not endangered(skirmish, unit, action, each)), None)
        if not enemy and doing.stride:
            return action
        if near and not enemy:
            raise _no(_.lazy("A blast from {name} would catch its own side. Name the target to risk it."), unit)
        if not enemy:
            raise _no(_.lazy("{name} has no enemy in sight and in range."), unit)
    if not enemy:
        raise _no(_.lazy("Name the target of {name}."), unit)
    action = replace(action, enemy=enemy.id)
    if (distance := distance_cm(skirmish, unit, enemy)) is None:
        return action
    if doing.fires:
        passing = now.declared and now.declared[0].unit == enemy.id
        if not targets(skirmish, unit, action, enemy) and not (
            passing and sees_act(skirmish, unit, now.declared[0], to_fire=action)
        ):
            if (blast := blast_of(skirmish, unit, action)) and blast.indirect and blast.reaches(distance):
                raise _out_of_sight(unit, blast)
            raise _no(_.lazy("{enemy} is out of the sight or range of {name}. Choose another target."), unit, enemy)
        return replace(action, unseen=not in_sight(skirmish, unit, [enemy]))
    reach = now.numbers.assault if action.verb == "assault" else HUGGING_CM
    if not (in_sight(skirmish, unit, [enemy]) if action.verb in ("spot", "comms") else distance <= reach):
        raise _no(_.lazy("{enemy} is out of the reach of {name}. Move nearer first."), unit, enemy)
    return action


def hindrance(skirmish: Skirmish, action: Action) -> Text | None:
    """Why it cannot be declared now, or None."""
    try:
        require_possible(skirmish, action)
    except Refusal as refusal:
        return refusal.text
    return None
