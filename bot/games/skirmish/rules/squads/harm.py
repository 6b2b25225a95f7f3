"""What a test's result does to the units that took it: the sheet's damage to infantry, teams and vehicles."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.games.skirmish.rules.catalogue import TESTS, outcomes_of
from bot.games.skirmish.rules.result import Effect, Result, Who
from bot.games.skirmish.rules.squads.known import OFFICERS, Cast
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import MAX_TRACKS, Man, Role, Unit
from bot.rules.dice.source import Dice

Blow = Literal["shaken", "wounded", "out"]
Spot = tuple[int, int]
"""One man: his unit's id and his index in its `men`."""

BLOWS: dict[str, Blow] = {"shaken": "shaken", "wounded": "wounded", "out": "out"}


@dataclass(frozen=True, slots=True)
class Change:
    """Something that happened to a unit or, with a role, to one of its men."""

    unit: Unit
    what: str
    role: Role = "model"
    place: int = 0
    count: int = 0


class Harm:
    """Applies effects to a skirmish one after another, and lists each change."""

    def __init__(self, skirmish: Skirmish, dice: Dice) -> None:
        self.skirmish = skirmish
        self.changes: list[Change] = []
        self.drew_lots = False
        """Whether a die chose who was hit."""
        self._dice = dice

    def unit(self, unit_id: int) -> Unit:
        unit = self.skirmish.unit(unit_id)
        assert unit is not None
        return unit

    def crew(self, unit_id: int) -> list[Spot]:
        return [(unit_id, place) for place in self.unit(unit_id).standing]

    def passengers(self, unit_id: int) -> list[Spot]:
        unit = self.unit(unit_id)
        return [spot for rider in self.skirmish.squad_of(unit).passengers(unit) for spot in self.crew(rider.id)]

    def occupants(self, unit_id: int) -> list[Spot]:
        return self.crew(unit_id) + self.passengers(unit_id)

    def draw(self, spots: Sequence[Spot], count: int) -> list[Spot]:
        """Pick `count` different men with dice, or all of them if there are no more."""
        if count >= len(spots):
            return list(spots)
        self.drew_lots = True
        left = list(spots)
        return [left.pop(self._dice.roll(len(left)) - 1) for _man in range(count)]

    def strike(self, spots: Sequence[Spot], blow: Blow) -> None:
        for unit_id, place in sorted(spots):
            unit = self.unit(unit_id)
            man, what = unit.men[place], str(blow)
            if blow == "wounded" and man.wounded:
                what = "second-wound"
            man = Man(out=True) if what in ("out", "second-wound") else Man(True, man.wounded or blow == "wounded")
            self.set(unit.with_man(place, man), what, place=place)
            if man.out and unit.type == "team" and len(unit.standing) == 2:
                self.changes.append(Change(unit, "last-man"))
            elif man.out and unit.type != "model" and len(unit.standing) == 1:
                self.changes = [each for each in self.changes if (each.unit.id, each.what) != (unit_id, "last-man")]
                self.changes.append(Change(unit, "out"))

    def set(self, unit: Unit, what: str, *, place: int | None = None, count: int = 0) -> None:
        self.skirmish = self.skirmish.with_unit(unit)
        self.changes.append(Change(unit, what, "model" if place is None else unit.role(place), place or 0, count))

    def on_man(self, spot: Spot, effects: Sequence[Effect]) -> None:
        for effect in effects:
            if effect.kind in BLOWS:
                self.strike([spot], BLOWS[effect.kind])

    def on_everyone(self, unit_id: int, blow: Blow) -> None:
        unit = self.unit(unit_id)
        if blow == "out":
            self.strike(self.passengers(unit_id), blow)
            self.set(replace(unit, men=(Man(out=True),) * len(unit.men)), "out")
        elif blow == "wounded":
            self.strike(self.crew(unit_id), blow)
        else:
            men = tuple(man if man.out else replace(man, shaken=True) for man in unit.men)
            self.set(replace(unit, men=men), "shaken")

    def on_unit(self, unit_id: int, effects: Sequence[Effect]) -> None:
        """Apply the effects of one roll to a unit and its passengers."""
        explosion = any(effect.kind == "passengers-out" for effect in effects)
        for effect in effects:
            unit, count = self.unit(unit_id), effect.count
            crew, riders = self.crew(unit_id), self.passengers(unit_id)
            match effect.kind:
                case "shaken" | "wounded" | "out":
                    self.strike(self.draw(crew or riders, 1), effect.kind)
                case "healed" if wounded := [place for place in unit.standing if unit.men[place].wounded]:
                    man = replace(unit.men[wounded[0]], wounded=False)
                    self.set(unit.with_man(wounded[0], man), "healed", place=wounded[0])
                case "fled" if unit.active:
                    self.set(replace(unit, fled=True), "fled")
                case "occupant-shaken":
                    self.strike(self.draw(crew + riders, count), "shaken")
                case "occupant-out":
                    self.strike(self.draw(crew + riders, count), "out")
                case "driver-out":
                    driving = unit.vehicle and not unit.men[0].out
                    self.strike([(unit_id, 0)] if driving else self.draw(crew + riders, 1), "out")
                case "crew-shaken":
                    drawn = self.draw(crew or riders, count)
                    self.strike(
                        self._as_its_owner_would(unit, drawn) if crew and len(effects) == 1 else drawn, "shaken"
                    )
                case "crew-out":
                    self.strike(self.draw(crew, count), "out")
                    if not explosion and not self.crew(unit_id):
                        self.strike(self.draw(riders, 1), "out")
                case "passengers-out" if not crew:
                    self.strike(self.draw(riders, count), "out")
                case "passengers-wounded" if not crew:
                    self.strike(self.draw(riders, count), "wounded")
                case "all-shaken":
                    for each in dict.fromkeys(spot[0] for spot in crew + riders):
                        self.on_everyone(each, "shaken")
                case "tyres" | "track" | "track-or-axle" | "immobilised" if unit.vehicle:
                    self._running_gear(unit, effect)

    def _as_its_owner_would(self, unit: Unit, drawn: Sequence[Spot]) -> list[Spot]:
        """Light damage lets the owner say which gunners are shaken: any who already are, then the last on its list."""
        if not (self.skirmish.round and self.skirmish.round.edition > 2):
            return list(drawn)
        gunners = [(unit.id, place) for place in reversed(unit.standing) if unit.role(place) == "gunner"]
        others = [spot for spot in drawn if spot not in gunners]
        return others + sorted(gunners, key=lambda spot: not unit.men[spot[1]].shaken)[: len(drawn) - len(others)]

    def _running_gear(self, unit: Unit, effect: Effect) -> None:
        was_immobile = unit.immobile
        if effect.kind in ("track", "track-or-axle") and unit.has_tracks:
            unit = replace(unit, tracks=min(MAX_TRACKS, unit.tracks + 1))
            self.set(unit, "tracks", count=unit.tracks)
        elif effect.kind in ("tyres", "track"):
            if not unit.has_tyres:
                self.changes.append(Change(unit, "no-tyres"))
                return
            unit = replace(
                unit, tyres=min(unit.most_tyres, unit.tyres + (2 if effect.kind == "track" else effect.count))
            )
            self.set(unit, "tyres", count=unit.tyres)
        else:
            self.set(replace(unit, immobilised=True), "immobilised")
            return
        if unit.immobile and not was_immobile:
            self.changes.append(Change(unit, "immobilised"))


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
