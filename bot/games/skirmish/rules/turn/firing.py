"""The tests that a shot calls for, in order, and what firing does to the weapon."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.games.skirmish.rules.map.pieces import base_of, distance_cm, standing_at
from bot.games.skirmish.rules.map.shots import shot
from bot.games.skirmish.rules.map.sight import first_seen, in_sight, sight
from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.result import Result
from bot.games.skirmish.rules.squads import known
from bot.games.skirmish.rules.squads.armoury import profile_of
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import GUNS, Unit
from bot.games.skirmish.rules.terrain import cover_dice
from bot.games.skirmish.rules.turn.allowed import endangered, enemies_under, glimpses, is_carried, planned_path, targets
from bot.games.skirmish.rules.turn.arms import blast_of, bonuses_in, reaches, shots_in
from bot.games.skirmish.rules.turn.beats import Beat, Changed
from bot.games.skirmish.rules.turn.needs import due, edition_of, round_of, with_round
from bot.games.skirmish.rules.turn.shelling import lobbed
from bot.games.skirmish.rules.turn.state import Action, DueTest, Laid
from bot.games.skirmish.rules.turn.vehicles import went_far
from bot.games.skirmish.rules.turn.verbs import VERBS, arm_of

AS_NEAR_CM = 5
"""An enemy is the priority target only if it is more than this much nearer than the one chosen."""


def _kept(action: Action) -> Action:
    """As a test keeps it: without the route or the player's words."""
    return replace(action, place="", to=()) if action.to or action.place else action


def _is_gun(unit: Unit, action: Action) -> bool:
    return not GUNS.isdisjoint(profile_of(arm_of(unit, action)).traits)


def shot_at(skirmish: Skirmish, unit: Unit, enemy: Unit, action: Action) -> DueTest | None:
    """None if the map does not allow it. There the range is measured, and a stated cover counts only if it is more."""
    if (blast := blast_of(skirmish, unit, action, enemy)) and blast.indirect:
        return lobbed(skirmish, unit, replace(_kept(action), enemy=enemy.id), blast)
    if base_of(skirmish, unit) and base_of(skirmish, enemy) and not in_sight(skirmish, unit, [enemy]):
        return None
    if (action.bonus or action.cover is not None) and (seen := sight(skirmish, unit, enemy)):
        more = (action.cover or 0) > cover_dice(seen.cover)
        action = replace(action, bonus=None, cover=action.cover if more else None)
    now, arm = round_of(skirmish), arm_of(unit, action)
    holds = {
        "move-and-fire": action.verb == "move-shoot",
        "unseen": action.unseen,
        "moved-far": went_far(skirmish, unit),
        "same-target": Laid(unit.id, enemy.id, now.number - 1) in now.laid and _is_gun(unit, action),
    }
    shots = shots_in(skirmish, arm)
    mods = frozenset(key for key, applies in holds.items() if applies)
    stated = Request("hit", mods=mods, weapon=action.bonus, cover=action.cover, shots=shots if shots > 1 else None)
    if aimed := shot(skirmish, unit, enemy, arm, stated):
        if not (aimed.sight.clear and reaches(skirmish, arm, aimed.sight.distance)):
            return None
        request = aimed.request
    else:
        stated = replace(stated, weapon=action.bonus or next(iter(bonuses_in(skirmish, arm)), None))
        request = known.fill(skirmish, stated, known.Cast(unit, enemy, arm))
    if edition_of(skirmish) < 3:
        return DueTest(request, (unit.id, enemy.id))
    return DueTest(request, (unit.id, enemy.id), _kept(action), blast=blast.blast_cm if blast else None)


def friend_in_line(skirmish: Skirmish, unit: Unit, enemy: Unit, action: Action) -> Unit | None:
    """The nearest friend whom the shot would have to pass, from where the unit stands. Indirect fire passes none."""
    if (blast := blast_of(skirmish, unit, action, enemy)) and blast.indirect:
        return None
    if seen := sight(skirmish, unit, enemy):
        return next(iter(seen.friends), None) if seen.clear else None
    return friend if (friend := skirmish.unit(action.past)) and friend.active else None


def is_safe(skirmish: Skirmish, unit: Unit, enemy: Unit, action: Action) -> bool:
    """Whether it has no friend in its line of fire or under its blast."""
    return not (friend_in_line(skirmish, unit, enemy, action) or endangered(skirmish, unit, action, enemy))


def after_its_move(skirmish: Skirmish, unit: Unit, action: Action) -> Skirmish:
    path = () if action.moved else planned_path(skirmish, unit, action)
    return standing_at(skirmish, unit, path[-1]) if path else skirmish


def priority_target(skirmish: Skirmish, unit: Unit, action: Action) -> Unit | None:
    """The enemy that a shot on the map passes over, which calls for the strategy roll.

    It is of the target's own sort, on foot or a vehicle, neither hidden nor shaken, and safe to fire at. A reaction at
    the unit that acts passes over nobody, and neither does indirect fire.
    """
    enemy, declared = skirmish.unit(action.enemy), round_of(skirmish).declared
    if not (enemy and skirmish.tabletop and VERBS[action.verb].fires and edition_of(skirmish) > 2):
        return None
    actor = skirmish.unit(declared[0].unit) if declared else None
    if (actor and enemy.id in (actor.id, actor.aboard)) or profile_of(arm_of(unit, action)).indirect:
        return None
    there, still = after_its_move(skirmish, unit, action), replace(action, to=())
    limit = (distance_cm(there, unit, enemy) or 0) - AS_NEAR_CM
    for other in targets(there, unit, still):
        if (distance_cm(there, unit, other) or 0) >= limit:
            break
        if other.vehicle == enemy.vehicle and not (other.hidden or other.shaken) and is_safe(there, unit, other, still):
            return other
    return None


def _mark(skirmish: Skirmish, unit: Unit, action: Action) -> Unit | None:
    """The enemy whom direct fire at a point counts as aimed at, so that it dodges neither his cover nor a test."""
    if not (action.at and (blast := blast_of(skirmish, unit, action))) or blast.indirect:
        return None
    possible = {each.id for each in targets(skirmish, unit, action) if not each.vehicle}
    return next((each for each in enemies_under(skirmish, unit, action.at, blast) if each.id in possible), None)


def as_declared(skirmish: Skirmish, action: Action, *, named: bool) -> Action:
    """A possible action, with what the map says of its shot. A target that was `named` is fired at despite friends."""
    if not ((unit := skirmish.unit(action.unit)) and skirmish.tabletop and VERBS[action.verb].fires):
        return action
    if edition_of(skirmish) < 3:
        return action
    if not (enemy := skirmish.unit(action.enemy) or _mark(skirmish, unit, action)):
        return replace(action, through_friends=True) if endangered(skirmish, unit, action) else action
    if not is_safe(there := after_its_move(skirmish, unit, action), unit, enemy, action):
        if named or round_of(skirmish).declared or action.through_friends:
            action = replace(action, through_friends=True)
        elif other := nearest_safe(there, unit, action):
            action = replace(action, enemy=other.id, unseen=not in_sight(skirmish, unit, [other]))
    passes_over = named and priority_target(skirmish, unit, replace(action, enemy=enemy.id))
    return replace(action, not_nearest=True) if passes_over else action


def fire_at_a_point(skirmish: Skirmish, unit: Unit, action: Action) -> list[DueTest]:
    if enemy := _mark(skirmish, unit, action):
        return fire(skirmish, unit, enemy, action)
    safe = action.through_friends or not endangered(skirmish, unit, action)
    test = lobbed(skirmish, unit, action, blast) if safe and (blast := blast_of(skirmish, unit, action)) else None
    return [test] if test else []


def nearest_safe(skirmish: Skirmish, unit: Unit, action: Action) -> Unit | None:
    """From where it stands."""
    near = targets(skirmish, unit, replace(action, to=()))
    careless = action.through_friends or edition_of(skirmish) < 3
    return next((each for each in near if careless or is_safe(skirmish, unit, each, action)), None)


def _chances(skirmish: Skirmish, unit: Unit, enemy: Unit, action: Action) -> Iterator[tuple[Skirmish, Unit]]:
    """The target as it was along the move that held fire waited for, and then as it is. A blast has only the last."""
    now = round_of(skirmish)
    if action.held and now.walked and not blast_of(skirmish, unit, action, enemy):
        points = glimpses(skirmish, now.walked)
        passing = replace(enemy, prone=now.crawled, aboard=None) if now.edition > 2 else enemy
        if (first := first_seen(skirmish, unit, points)) is not None:
            yield from ((standing_at(skirmish, passing, at), passing) for at in points[first:])
    if not (now.edition > 2 and is_carried(skirmish, enemy)):
        yield skirmish, enemy


def fire(skirmish: Skirmish, unit: Unit, enemy: Unit, action: Action) -> list[DueTest]:
    """The shot, after any strategy roll and aim test. Held fire takes the first chance that it had."""
    careful = bool(skirmish.tabletop) and edition_of(skirmish) > 2 and not action.through_friends
    for table, mark in _chances(skirmish, unit, enemy, action):
        if not (test := shot_at(table, unit, mark, action)) or (careful and not is_safe(table, unit, mark, action)):
            continue
        tests = [test]
        if friend := friend_in_line(table, unit, mark, action):
            tests.insert(0, replace(due(skirmish, Request("aim"), unit, friend), then=replace(action, place="")))
        if action.not_nearest and not action.fired:
            tests.insert(0, due(skirmish, Request("strategy"), unit, enemy))
        return tests
    return []


def after_firing(skirmish: Skirmish, test: DueTest, result: Result) -> tuple[Skirmish, list[Beat]]:
    """A roll to hit uses up a weapon of one use, and a triple on the shooter's own three dice empties any other."""
    if not ((action := test.then) and (unit := skirmish.unit(action.unit))):
        return skirmish, []
    if _is_gun(unit, action):
        now = round_of(skirmish)
        laid = [each for each in now.laid if each.unit != unit.id]
        laid += [Laid(unit.id, enemy, now.number) for enemy in test.units[1:]]
        skirmish = with_round(skirmish, laid=tuple(laid))
    if profile_of(arm_of(unit, action)).one_use:
        return skirmish.with_unit(replace(unit, spent=_with(unit.spent, action.arm))), [Changed(unit, "spent")]
    if any(len({die[0] for die in each.scores[0].thrown[0].dice}) == 1 for each in result.rolls):
        return skirmish.with_unit(replace(unit, empty=_with(unit.empty, action.arm))), [Changed(unit, "emptied")]
    return skirmish, []


def _with(places: Sequence[int], place: int) -> tuple[int, ...]:
    return tuple(sorted({*places, place}))


def with_sight_lost(skirmish: Skirmish, mover: Unit) -> Skirmish:
    """After a unit has moved or gone prone: a gun forgets a target that has left its sight at any point."""
    now = round_of(skirmish)

    def holds(laid: Laid) -> bool:
        if mover.id not in (laid.unit, laid.enemy) or not skirmish.tabletop:
            return True
        unit, enemy = skirmish.unit(laid.unit), skirmish.unit(laid.enemy)
        if not (unit and enemy and in_sight(skirmish, unit, [enemy])):
            return False
        other, way = enemy if mover.id == unit.id else unit, glimpses(skirmish, now.walked) if now.walked else ()
        return all(first_seen(skirmish, other, [at]) is not None for at in way)

    return with_round(skirmish, laid=tuple(filter(holds, now.laid))) if now.laid else skirmish
