"""What a unit could be told to do, for its menus. It measures and works out odds, so call it off the event loop."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from bot.games.skirmish.rules.catalogue import bands_of
from bot.games.skirmish.rules.map.pieces import base_of
from bot.games.skirmish.rules.odds import odds
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.allowed import exposed, hindrance
from bot.games.skirmish.rules.turn.needs import present
from bot.games.skirmish.rules.turn.resolving import shot_at
from bot.games.skirmish.rules.turn.state import Action, Verb
from bot.games.skirmish.rules.turn.verbs import VERBS


@dataclass(frozen=True, slots=True)
class Options:
    shots: Sequence[tuple[Unit, Fraction | None]]
    """Each target with the chance that the burst has an effect, if the map can tell from where they now stand."""
    others: Sequence[Action]
    """Those that need no place."""


def _chance(skirmish: Skirmish, unit: Unit, enemy: Unit) -> Fraction | None:
    if not (base_of(skirmish, unit) and (test := shot_at(skirmish, unit, enemy, Action(unit.id, "shoot")))):
        return None
    request = test.request
    return 1 - odds(replace(request, shots=None))[bands_of(request).rows[0].key] ** request.repeats


def _seconds(skirmish: Skirmish, unit: Unit, verb: Verb) -> list[int | None]:
    side = skirmish.side_of(unit)
    if VERBS[verb].second == "patient":
        return [each.id for each in present(skirmish, side) if each.wounded]
    if VERBS[verb].second:
        return [each.id for each in exposed(skirmish, 1 - side) if each.hidden or verb != "spot"]
    return [None]


def options_of(skirmish: Skirmish, unit: Unit) -> Options:
    possible = [
        action
        for verb in VERBS
        if verb != "move-shoot"
        for second in _seconds(skirmish, unit, verb)
        if not hindrance(skirmish, action := Action(unit.id, verb, enemy=second))
    ]
    enemies = [enemy for each in possible if each.verb == "shoot" and (enemy := skirmish.unit(each.enemy))]
    shots = sorted(((each, _chance(skirmish, unit, each)) for each in enemies), key=lambda shot: -(shot[1] or 0))
    others = sorted((each for each in possible if each.verb != "shoot"), key=lambda each: each.enemy is not None)
    return Options(shots, others)
