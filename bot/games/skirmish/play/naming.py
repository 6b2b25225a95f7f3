"""Naming a test's models by a tap: in the panel before the roll, or on a result that named nobody.

A roll in a kept turn is applied here too, as a correction.
"""

from contextlib import suppress
from dataclasses import replace

from bot.errors import Refusal, UnknownControl
from bot.games.skirmish.play.blasts import BLAST, blast_effects, logged_result
from bot.games.skirmish.play.follow_ups import refusing_unreadable, replayed
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.panel import FROM_LISTS, Panel, with_defaults, with_options
from bot.games.skirmish.play.rolls import Applied, AskedTest, Named, Rolled
from bot.games.skirmish.play.squad_rolls import UNAPPLIED, effects_of, enemy_side, fill, models_of
from bot.games.skirmish.rules.catalogue import TESTS, affected
from bot.games.skirmish.rules.result import Who
from bot.games.skirmish.rules.squads.finding import gone
from bot.games.skirmish.rules.squads.harm import unnamed
from bot.games.skirmish.rules.squads.known import Cast, cast_for
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.needs import is_kept
from bot.i18n import Domain
from bot.play.game import Game, Step
from bot.rules.dice.source import Dice, SeededDice
from bot.store.records import Event

_ = Domain("squads")

APPLIED = "squad.applied"

_ASSUMED = frozenset({"wounded", "soft-vehicle", "armoured-vehicle"})
"""Modifiers that a follow-up button assumes of a roller whom nobody has named."""


def _able(skirmish: Skirmish, user_id: int, asked_test: AskedTest, who: Who) -> list[Unit]:
    """The units that could take this part in a test, the likelier side's first."""
    test, (unit, enemy) = asked_test.request.test, models_of(skirmish, asked_test)
    other = unit if who == "enemy" else enemy
    first = enemy_side(skirmish, user_id, test, other) if other or who == "enemy" else skirmish.side_for(user_id)
    able = []
    for each in (*skirmish.squads[first].units, *skirmish.squads[1 - first].units):
        with suppress(Refusal):
            cast_for(skirmish, test, *((unit, each) if who == "enemy" else (each, enemy)))
            able.append(each)
    return able


def candidates(game: Game, user_id: int, panel: Panel, who: Who) -> list[Unit]:
    """The units that a panel offers for a part. A player who answers a call is offered only their own."""
    if game.kind != SKIRMISH.key:
        return []
    skirmish = game.state_of(SKIRMISH)
    able = _able(skirmish, user_id, panel.asked_test, who)
    return [unit for unit in able if not panel.call or skirmish.player(skirmish.side_of(unit)) == user_id]


def with_model_menus(game: Game, user_id: int, panel: Panel) -> Panel:
    """A new panel with a menu for each model not yet named, if the test could change one."""
    asked_test, test = panel.asked_test, TESTS[panel.asked_test.request.test]
    if not affected(asked_test.request) or (test.roles.on_target and asked_test.unit):
        return panel
    parts: dict[Who, object] = {
        "unit": not (asked_test.unit or panel.call or test.roles.on_target),
        "enemy": not asked_test.enemy and (test.opposed or test.roles.second),
    }
    picks = tuple(who for who, wanted in parts.items() if wanted and candidates(game, user_id, panel, who))
    return replace(panel, picks=picks)


def with_model(game: Game, user_id: int, panel: Panel, who: Who, ref: str) -> Panel:
    """The panel with another model in a part, or with none. What its list says replaces what the last one's did."""
    if ref and ref not in (unit.ref for unit in candidates(game, user_id, panel, who)):
        raise gone()
    old, named = panel.asked_test, Named(ref) if ref else None
    new, kept = with_options(old, **dict.fromkeys(FROM_LISTS[who])), old.request.mods
    if who == "enemy":
        new = replace(new, enemy=named)
    else:
        new = with_options(replace(new, unit=named, weapon_name=""), weapon=None if old.unit else old.request.weapon)
        kept -= _ASSUMED
    was, now = (
        fill(game, user_id, with_options(each, mods=frozenset(), enemy_mods=frozenset())) for each in (old, new)
    )
    mods = _swapped(kept, was.request.mods, now.request.mods) | (now.request.mods & _ASSUMED)
    enemy_mods = _swapped(old.request.enemy_mods, was.request.enemy_mods, now.request.enemy_mods)
    return replace(panel, asked_test=with_defaults(with_options(now, mods=mods, enemy_mods=enemy_mods)))


def _swapped(chosen: frozenset[str], was: frozenset[str], now: frozenset[str]) -> frozenset[str]:
    """The chosen modifiers, changed only where those that the lists give have changed."""
    return (chosen - (was - now)) | (now - was)


def _unapplied(game: Game, event: Event) -> tuple[Rolled, Who]:
    """A roll that named nobody for its effects, and their part. It must be the last action, and so is applied once."""
    rolled = replayed(event)
    who = unnamed(rolled.result, Cast(*models_of(game.state_of(SKIRMISH), rolled.asked_test)))
    if who is None or game.undo_seq != event.seq:
        raise _too_late()
    return rolled, who


def _too_late() -> Refusal:
    return Refusal(
        _.lazy("That roll is no longer the last action. If its result is still missing, mark it with `/squad set`.")
    )


def _lots(event: Event) -> Dice:
    """Pick who is hit in a correction, which may roll none of the game's dice. Asking again gives the same men."""
    return SeededDice(event.interaction_id)


def victims(game: Game, event: Event) -> list[Unit]:
    """The units to which a roll that named nobody could be applied."""
    rolled, who = _unapplied(game, event)
    request, units = rolled.asked_test.request, _able(game.state_of(SKIRMISH), rolled.owner, rolled.asked_test, who)
    if "target" in TESTS[request.test].options:
        units = [unit for unit in units if unit.target == (request.target or "infantry")]
    if not units:
        raise Refusal(_.lazy("No unit in action fits that roll. Mark its result with `/squad set`."))
    return units


def apply_to(game: Game, dice: Dice, user_id: int, event: Event, ref: str) -> Step[None]:
    """Apply a roll, as it was rolled, to a unit."""
    if ref not in (unit.ref for unit in victims(game, event)):
        raise gone()
    rolled, who = _unapplied(game, event)
    asked_test = (
        replace(rolled.asked_test, enemy=Named(ref)) if who == "enemy" else replace(rolled.asked_test, unit=Named(ref))
    )
    skirmish = game.state_of(SKIRMISH)
    lots = _lots(event) if is_kept(skirmish) else dice
    return _applying(event, effects_of(skirmish, user_id, asked_test, rolled.result, lots))


def apply_as_correction(game: Game, user_id: int, event: Event) -> Step[None]:
    """Apply a test or a blast that was rolled beside a kept turn to the units that it named."""
    skirmish = game.state_of(SKIRMISH)
    if UNAPPLIED not in event.data.get("applied", event.data):
        raise UnknownControl
    if game.undo_seq != event.seq:
        raise _too_late()
    if event.action != BLAST:
        rolled = replayed(event)
        return _applying(event, effects_of(skirmish, user_id, rolled.asked_test, rolled.result, _lots(event)))
    with refusing_unreadable():
        results = [(unit, logged_result(test)) for test in event.data["tests"] if (unit := skirmish.unit(test["id"]))]
    return _applying(event, blast_effects(skirmish, results, _lots(event)))


def _applying(event: Event, applied: Applied | None) -> Step[None]:
    if applied is None:
        raise UnknownControl
    return Step(APPLIED, None, {**applied.data, "seq": event.seq}, applied.state)
