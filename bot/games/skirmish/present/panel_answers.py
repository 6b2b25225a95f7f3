"""Reads what a player picks in the panel's menus or types in its form."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.errors import Refusal, UnknownControl
from bot.games.skirmish.play.follow_ups import refusing_unreadable
from bot.games.skirmish.play.orders import Order
from bot.games.skirmish.play.panel import Panel, bounded, value_of, with_options
from bot.games.skirmish.present.panel import NAMES, NONE, THEIR_SIDE, TYPED, menus_of, wanted
from bot.games.skirmish.rules.catalogue import TESTS, missing
from bot.games.skirmish.rules.checks import check
from bot.games.skirmish.rules.reading import read_option
from bot.games.skirmish.rules.request import MAX_ARMOUR, MAX_DISTANCE, MAX_TOTAL
from bot.games.skirmish.rules.typed import read_faces
from bot.i18n import Domain
from bot.integers import number_between
from bot.markup import quote, tidy

_ = Domain("skirmish")

_MAXIMUM = {"armour": MAX_ARMOUR, "total": MAX_TOTAL, "distance": MAX_DISTANCE}


def ready_to_roll(order: Order) -> Order:
    """The order, if it is valid and complete. Otherwise the refusal names the menu to use."""
    check(order.request)
    if missing(order.request):
        raise Refusal(wanted(order.request))
    return order


def with_pick(panel: Panel, menu: int, picked: str) -> Panel:
    """The panel after a pick in the menu at this place in `menus_of`. Several values come joined by commas."""
    test = panel.order.request.test
    with refusing_unreadable():
        option = menus_of(test)[menu]
        value = None if (option, picked) == ("leader_tv", NONE) else value_of(test, option, picked)
        order = with_options(panel.order, **{option: value})
        bounded(order.request)
    if panel.call and option not in THEIR_SIDE:
        raise UnknownControl
    return replace(panel, order=order)


def with_answers(order: Order, answers: Mapping[str, str]) -> Order:
    """The order after the panel's form. It has `typed` faces only if the form gave some."""
    order, test = replace(order, label=tidy(answers.get("label", "")), typed=()), TESTS[order.request.test]
    for option in (option for option in TYPED if option in test.options):
        order = with_options(order, **{option: _typed(test.key, option, answers.get(option, "").strip())})
    if faces := answers.get("dice", "").strip():
        return replace(ready_to_roll(order), typed=read_faces(order.request, faces))
    return order


def _typed(test: str, option: str, text: str) -> Any:
    if option not in _MAXIMUM:
        return read_option(test, option, text) if text or option == "more" else None
    number = number_between(text.lower().removesuffix("cm"), 0, _MAXIMUM[option])
    if text and number is None:
        raise Refusal(
            _.lazy(
                "{option}: type a whole number from 0 to {most}, not “{typed}”.",
                option=NAMES[option],
                most=_MAXIMUM[option],
                typed=quote(text),
            )
        )
    return number
