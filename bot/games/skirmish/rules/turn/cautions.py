"""What a player should know about their orders before sending them."""

from dataclasses import dataclass

from bot.games.skirmish.rules.map.pieces import standing_at
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.turn import defaults
from bot.games.skirmish.rules.turn.allowed import planned_path
from bot.games.skirmish.rules.turn.beats import Override
from bot.games.skirmish.rules.turn.needs import edition_of, with_round
from bot.games.skirmish.rules.turn.orders import Orders, as_meant, danger, habits_of, obstacle_to, why_not
from bot.games.skirmish.rules.turn.state import Action
from bot.i18n import Domain, Text
from bot.markup import plain

_ = Domain("orders")

_DEFAULTS: dict[Override, Text] = {
    "shaken": _.lazy("{name} is shaken, and will rally instead."),
    "empty": _.lazy("{name} has an empty weapon, and will reload instead."),
    "prone": _.lazy("{name} is prone, and will stand up instead."),
    "arrived": _.lazy("{name} is already there, and will hold and fire."),
}
_FOR_A_TARGET = _.lazy("{why} If that lasts, it takes the best safe shot in sight.")


@dataclass(frozen=True, slots=True)
class Caution:
    text: Text
    grave: bool = True
    """It is impossible or dangerous. Otherwise it only waits for a target, or has got where it was sent."""
    routine: bool = False
    """A default sees to it, as is to be expected of some of the units when all get one order."""
    friend: bool = False
    """A friend is in the way, and the unit will not fire unless it is told to."""


def cautions(skirmish: Skirmish, orders: Orders) -> dict[int, Caution]:
    """By unit. Each order is judged with the units before it in the queue where their moves should leave them."""
    table, found = with_round(skirmish, declared=()), {}
    for action in orders.actions:
        if not (unit := table.unit(action.unit)):
            continue
        why = obstacle_to(table, orders, action)
        if caution := _caution(table, orders, action, why, plain(unit.name)):
            found[unit.id] = caution
        if why in (None, "target", "friend") and not unit.aboard and (path := planned_path(table, unit, action)):
            table = standing_at(table, unit, path[-1])
    return found


def _caution(skirmish: Skirmish, orders: Orders, action: Action, why: Override | None, name: str) -> Caution | None:
    if why is None:
        meant = as_meant(skirmish, orders, action)
        fires_anyway = meant.through_friends or edition_of(skirmish) == 2
        risk = danger(skirmish, meant) if fires_anyway else None
        return Caution(risk, grave=not action.through_friends) if risk else None
    settled = defaults.is_settled(action, why, habits_of(skirmish, orders))
    if settled and why in _DEFAULTS:
        return Caution(_DEFAULTS[why].format(name=name), grave=why != "arrived", routine=True)
    if not (text := why_not(skirmish, orders, action)):
        return None
    if defaults.fires_at_anyone(action) and why in ("target", "friend"):
        return Caution(text, grave=False, friend=why == "friend")
    if settled and why in ("target", "friend"):
        text = _FOR_A_TARGET.format(why=text)
    return Caution(text, routine=settled and why != "friend", friend=why == "friend")
