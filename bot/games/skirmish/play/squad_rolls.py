"""Tests taken by listed units: filling in an asked test, applying its result, and a whole squad's morale."""

from dataclasses import replace

from bot.errors import Refusal
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.list_steps import require_owner, squad_entry, story
from bot.games.skirmish.play.rolls import Applied, AskedTest, Named
from bot.games.skirmish.rules.catalogue import TESTS
from bot.games.skirmish.rules.hands import plan_of
from bot.games.skirmish.rules.map.shots import measure
from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.result import Result
from bot.games.skirmish.rules.rolling import roll
from bot.games.skirmish.rules.squads import known
from bot.games.skirmish.rules.squads.finding import REF, by_ref, find_unit
from bot.games.skirmish.rules.squads.harm import Harm, cautions, play_out, unnamed
from bot.games.skirmish.rules.squads.known import Cast
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.squads.weapons import chosen_weapon, stated_weapon
from bot.games.skirmish.rules.turn.needs import is_kept
from bot.i18n import Domain
from bot.markup import mention
from bot.play.game import Game, Step
from bot.rules.dice.source import Dice, SeededDice
from bot.store.records import Json

_ = Domain("squads")


def enemy_side(skirmish: Skirmish, user_id: int, test: str, unit: Unit | None) -> int:
    """Where to look first for a test's second unit."""
    own = skirmish.side_of(unit) if unit else skirmish.side_for(user_id)
    return own if TESTS[test].roles.second == "patient" else 1 - own


def fill(game: Game, user_id: int, asked_test: AskedTest) -> AskedTest:
    """The asked test with its units found and all that the lists know added. Filling it again changes nothing."""
    skirmish, request = game.state_of(SKIRMISH), asked_test.request
    if asked_test.measured:
        request = asked_test.measured.taken_from(request)
    test = TESTS[request.test]
    struck = test.roles.on_target and not asked_test.enemy
    unit = find_unit(skirmish, asked_test.unit.ref, skirmish.side_for(user_id)) if asked_test.unit else None
    side = enemy_side(skirmish, user_id, test.key, unit)
    enemy = find_unit(skirmish, asked_test.enemy.ref, side) if asked_test.enemy else None
    if test.roles.by_commander and not enemy and request.enemy_tv is None:
        enemy = known.commander(skirmish.squads[side])
    cast, weapon_name = known.cast_for(skirmish, test.key, unit, enemy), ""
    if unit and test.roles.fires and not struck:
        arm, bonus = stated_weapon(unit, asked_test.weapon_name, request.weapon)
        cast = replace(cast, arm=arm)
        if arm and REF.fullmatch(asked_test.weapon_name) and not asked_test.measured and bonus in arm.bonuses[:1]:
            bonus = None  # An earlier filling took it from the list, so the map may still choose another band.
        if "weapon" in test.options:
            request = replace(request, weapon=bonus)
            weapon_name = f"#{unit.weapons.index(arm) + 1} {bonus or ''}".strip() if arm else ""
    elif asked_test.weapon_name:
        raise Refusal(
            _.lazy("To fire a weapon by its name, say which unit fires it. Or give its bonus, such as `2d6`.")
        )
    request, measured = measure(skirmish, request, cast)
    if unit and weapon_name:
        request = replace(request, weapon=chosen_weapon(unit, weapon_name, request.weapon)[1])
    return replace(
        asked_test,
        measured=measured,
        request=known.fill(skirmish, request, cast),
        unit=_named(cast.unit),
        enemy=_named(cast.enemy),
        weapon_name=weapon_name,
    )


def models_of(skirmish: Skirmish, asked_test: AskedTest) -> tuple[Unit | None, Unit | None]:
    """The unit and the enemy of a filled asked test, if they are still listed."""
    unit, enemy = (by_ref(skirmish, named.ref) if named else None for named in (asked_test.unit, asked_test.enemy))
    return unit, enemy


def with_owners(skirmish: Skirmish, asked_test: AskedTest) -> AskedTest:
    """A player's filled asked test, with each side given to the owner of its model."""
    if asked_test.opponent not in (None, *skirmish.players):
        raise Refusal(
            _.lazy(
                "{player} is not playing this skirmish. Leave `opponent` out, or let them join first.",
                player=mention(asked_test.opponent or 0),
            )
        )
    test, (unit, enemy) = TESTS[asked_test.request.test], models_of(skirmish, asked_test)
    if test.roles.on_target and not enemy:
        unit, enemy = None, unit
    if not (named := unit or enemy):
        return replace(asked_test, owner=None)
    own = skirmish.side_of(named) ^ (unit is None and test.roles.second != "patient")
    other = skirmish.side_of(enemy) if enemy else 1 - own
    in_play = skirmish.squads[other].user or skirmish.squads[other].units
    opponent = skirmish.player(other) if test.involves_opponent and in_play else None
    return replace(asked_test, owner=skirmish.player(own), opponent=opponent)


def _named(unit: Unit | None) -> Named | None:
    return Named(unit.ref, unit.name) if unit else None


UNAPPLIED = "unapplied"
"""In the story of a roll that would have changed the squads, had the bot not been keeping the turn."""


def apply(game: Game, user_id: int, asked_test: AskedTest, result: Result, dice: Dice) -> Applied | None:
    """What a final result does to the squads. It never refuses: the roll may have waited for a choice.

    In a kept turn it has cost no action, and so does nothing.
    """
    if game.kind != SKIRMISH.key:
        return None
    skirmish = game.state_of(SKIRMISH)
    applied = effects_of(skirmish, user_id, asked_test, result, SeededDice(0) if is_kept(skirmish) else dice)
    if applied and applied.state and is_kept(skirmish):
        return Applied(None, {"unnamed": applied.data["unnamed"]} if "unnamed" in applied.data else {UNAPPLIED: True})
    return applied


def effects_of(skirmish: Skirmish, user_id: int, asked_test: AskedTest, result: Result, dice: Dice) -> Applied | None:
    """`dice` pick who is hit in a team or vehicle. None for a roll that has nothing to do with the squads."""
    unit, enemy = models_of(skirmish, asked_test)
    could_name = result.effects and user_id in skirmish.players and any(squad.units for squad in skirmish.squads)
    if not (asked_test.unit or asked_test.enemy or could_name):
        return None
    if user_id not in skirmish.players:
        return Applied(None, {"notes": ["onlooker"]})
    test, harm = TESTS[result.request.test], Harm(skirmish, dice)
    cast = Cast(unit, enemy)
    if unit and unit.weapons and "weapon" in test.options:
        try:
            cast = replace(cast, arm=chosen_weapon(unit, asked_test.weapon_name, result.request.weapon)[0])
        except Refusal:
            cast = replace(cast, arm=None)
    notes = cautions(skirmish, result, cast) + play_out(harm, result, cast)
    after, testing = harm.skirmish, dict[str, object]()
    if test.roles.at_break_point and unit and unit in skirmish.squad_of(unit).untested:
        after = after.with_tested(skirmish.side_of(unit), [unit.id])
        testing = dict(_still_to_test(after, skirmish.side_of(unit)))
    data = story(skirmish, after, harm.changes) | testing
    if notes:
        data["notes"] = notes
    if who := unnamed(result, cast):
        data["unnamed"] = who
    hurt = (skirmish.vehicle_of(change.unit) for change in harm.changes if change.what == "wounded")
    if motorcycle := next((vehicle for vehicle in hurt if vehicle and vehicle.drive == "two-wheel"), None):
        data["riding"] = motorcycle.id
    if cast.arm and cast.arm.name:
        data["weapon"] = {"label": cast.arm.name}
    return Applied(after if after != skirmish else None, data)


def to_test(skirmish: Skirmish, user_id: int, side: int) -> list[Unit]:
    """The units that owe a morale test."""
    require_owner(skirmish, side, user_id)
    if not (units := skirmish.squads[side].untested):
        raise Refusal(_.lazy("That squad has no morale test to take now. For one unit, use `/roll morale`."))
    return units


def _morale_of(skirmish: Skirmish, unit: Unit) -> Request:
    return known.fill(skirmish, Request("morale"), Cast(unit))


def has_rerolls(skirmish: Skirmish, unit: Unit) -> bool:
    """Whether either player could have a choice in its morale test."""
    (hand,) = plan_of(_morale_of(skirmish, unit)).hands
    return bool(hand.rerolls or hand.forced)


def _still_to_test(skirmish: Skirmish, side: int) -> Json:
    left = len(skirmish.squads[side].untested)
    return {"testing": {"side": side, "left": left}} if left else {}


def squad_morale(
    skirmish: Skirmish, user_id: int, side: int, dice: Dice, *, ask: bool = False
) -> Step[list[tuple[Unit, Result]]]:
    """Test every unit that owes it. With `ask`, those that have re-rolls are left to test one by one."""
    squad, units = skirmish.squads[side], to_test(skirmish, user_id, side)
    if ask and not (units := [unit for unit in units if not has_rerolls(skirmish, unit)]):
        raise Refusal(_.lazy("Those units have just been tested. `/game status` shows what is left."))
    tests = [(unit, roll(_morale_of(skirmish, unit), dice)) for unit in units]
    after = skirmish
    for unit, result in tests:
        after = after.with_unit(replace(unit, fled=bool(result.effects)))
    after = after.with_tested(side, [unit.id for unit in units])
    rolls = [
        {
            "label": unit.name,
            "request": result.request.to_json(),
            "outcome": result.rolls[0].outcome,
            "total": result.rolls[0].total,
        }
        for unit, result in tests
    ]
    data = {"side": side, **squad_entry(squad), "user": user_id, "tests": rolls, **_still_to_test(after, side)}
    return Step("squad.morale", tests, {**story(skirmish, after, []), **data}, after)
