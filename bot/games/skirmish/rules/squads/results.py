"""Playing a test's result out on the units that took it. Notes are keys, which a reply turns into footnotes."""

from dataclasses import replace

from bot.games.skirmish.rules.result import Result
from bot.games.skirmish.rules.squads.harm import Harm
from bot.games.skirmish.rules.squads.known import Cast
from bot.games.skirmish.rules.squads.state import Skirmish

_ACTIONS = ("hit", "first-aid", "comms", "spot", "aim", "strategy", "courage", "tank-assault", "ram")
"""What a shaken unit may not do."""


def cautions(skirmish: Skirmish, result: Result, cast: Cast) -> list[str]:
    """What the players should know about a roll that the bot allowed all the same."""
    request, unit, notes = result.request, cast.unit, []
    if unit is None:
        return []
    gunner = unit.gunner(cast.arm) if cast.arm else None
    if gunner and (gunner.out or gunner.shaken):
        notes.append("no-gunner")
    elif request.test in _ACTIONS and unit.shaken and not unit.vehicle:
        notes.append("acted-shaken")
    if request.test == "move" and unit.vehicle and unit.men[0].shaken:
        notes.append("driver-shaken")
    if request.test == "hit" and request.weapon is None:
        notes.append("no-bonus")
    if request.test == "morale" and any(map(skirmish.squad_of(unit).having, ("commissar", "political-officer"))):
        notes.append("officers")
    if request.test == "first-aid" and not cast.enemy and result.effects:
        notes.append("no-patient")
    return notes


def play_out(harm: Harm, result: Result, cast: Cast) -> list[str]:
    test, unit, victim, notes = result.request.test, cast.unit, cast.victim(result.request.test), []
    if test == "blast" and victim:
        spots = harm.occupants(victim.id)
        for spot, rolled in zip(harm.draw(spots, len(result.rolls)), result.rolls, strict=False):
            harm.on_man(spot, rolled.effects)
        notes += ["spare-dice"] if len(result.rolls) > len(spots) else []
    elif test == "nerves" and unit and unit.active and result.effects:
        harm.on_everyone(unit.id, "shaken")
        notes += ["one-test"] if len(unit.standing) > 1 else []
    elif test == "riding" and unit and unit.active and result.effects:
        harm.on_everyone(unit.aboard or unit.id, "out")
    elif test in ("spot", "comms") and cast.enemy and cast.enemy.hidden and result.rolls[0].outcome == "passed":
        harm.set(replace(cast.enemy, hidden=False), "spotted")
    else:
        for rolled in result.rolls:
            for who, target in (("unit", unit), ("enemy", victim)):
                effects = [effect for effect in rolled.effects if effect.on == who]
                if target and effects and not target.fled:
                    harm.on_unit(target.id, effects)
    return notes + (["lots"] if harm.drew_lots else [])
