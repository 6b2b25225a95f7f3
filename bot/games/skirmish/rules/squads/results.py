"""Applying a test's result to the units that took it. Notes are keys, which a reply turns into footnotes."""

from dataclasses import replace

from bot.games.skirmish.rules.catalogue import TESTS, outcomes_of
from bot.games.skirmish.rules.result import Result, Who
from bot.games.skirmish.rules.squads.harm import BLOWS, Harm
from bot.games.skirmish.rules.squads.known import Cast
from bot.games.skirmish.rules.squads.situation import OFFICERS
from bot.games.skirmish.rules.squads.state import Skirmish


def cautions(skirmish: Skirmish, result: Result, cast: Cast) -> list[str]:
    """Warnings about a roll that the rules may not allow, or that lacked a value. None of them stops it."""
    request, unit, notes = result.request, cast.unit, []
    if unit is None:
        return []
    test = TESTS[request.test]
    gunner = unit.gunner(cast.arm) if cast.arm else None
    if gunner and (gunner.out or gunner.shaken):
        notes.append("no-gunner")
    elif test.roles.is_action and unit.shaken and not unit.vehicle:
        notes.append("acted-shaken")
    if test.gives_distance and unit.vehicle and unit.men[0].shaken:
        notes.append("driver-shaken")
    if "weapon" in test.options and request.weapon is None:
        notes.append("no-bonus")
    if any(map(skirmish.squad_of(unit).having, test.keys.intersection(OFFICERS))):
        notes.append("officers")
    if test.roles.fires and cast.enemy and skirmish.side_of(cast.enemy) == skirmish.side_of(unit):
        notes.append("friendly-fire")
    return notes


def unnamed(result: Result, cast: Cast) -> Who | None:
    """The part in the test on which its effects fall, if no model has that part."""
    models = {"unit": cast.unit, "enemy": cast.victim(result.request.test)}
    return next((effect.on for effect in result.effects if not models[effect.on]), None)


def play_out(harm: Harm, result: Result, cast: Cast) -> list[str]:
    """Apply the result's effects through `harm`, and return the notes on how they were applied."""
    request, unit, notes = result.request, cast.unit, []
    strikes, victim = TESTS[request.test].roles.strikes, cast.victim(request.test)
    outcome = outcomes_of(request).get(result.rolls[0].outcome)
    blows = [BLOWS[effect.kind] for effect in result.effects if effect.kind in BLOWS]
    if outcome and outcome.spots and cast.enemy and cast.enemy.hidden:
        harm.set(replace(cast.enemy, hidden=False), "spotted")
    if strikes == "each-man" and victim:
        spots = harm.occupants(victim.id)
        for spot, rolled in zip(harm.draw(spots, len(result.rolls)), result.rolls, strict=False):
            harm.on_man(spot, rolled.effects)
        notes += ["spare-dice"] if len(result.rolls) > len(spots) else []
    elif strikes == "crew" and unit and unit.active and blows:
        harm.on_everyone(unit.id, blows[0])
        notes += ["one-test"] if len(unit.standing) > 1 else []
    elif strikes == "all-aboard" and unit and unit.active and blows:
        harm.on_everyone(unit.aboard or unit.id, blows[0])
    else:
        for rolled in result.rolls:
            for who, target in (("unit", unit), ("enemy", victim)):
                effects = [effect for effect in rolled.effects if effect.on == who]
                if target and effects and not target.fled:
                    harm.on_unit(target.id, effects)
    return notes + (["lots"] if harm.drew_lots else [])
