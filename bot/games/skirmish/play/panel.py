"""What the private roll panel holds, and its short form for a control's id.

The short form is the test's key, its options in their declared order, and each side's modifiers as a bit mask in
theirs. Old messages keep it, so options and modifiers are only ever added at the end of a test's lists.
"""

from dataclasses import dataclass, replace
from typing import Any

from bot.games.skirmish.play.follow_ups import refusing_unreadable
from bot.games.skirmish.play.rolls import AskedTest, DraftedOrder, Named
from bot.games.skirmish.rules.catalogue import TESTS
from bot.games.skirmish.rules.hands import check_stored
from bot.games.skirmish.rules.reading import read_option, write_more
from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.result import Who

_DEFAULTS: dict[str, Any] = {"tv": 4, "enemy_tv": 4, "target": "infantry"}
FROM_LISTS: dict[Who, tuple[str, ...]] = {
    "unit": ("tv", "drive", "flat_tyres", "leader_tv"),
    "enemy": ("enemy_tv", "armour", "target", "models"),
}
"""The options that naming a model fills in."""
_WORDS = ("mods", "enemy_mods", "weapon", "cover", "terrain", "more", "target", "fire", "drive")


@dataclass(frozen=True, slots=True)
class Panel:
    asked_test: DraftedOrder
    call: tuple[str, int] | None = None
    """The game and event whose other side is being stated."""
    picks: tuple[Who, ...] = ()
    """The models that have a menu."""


def with_options(asked_test: AskedTest, **values: Any) -> AskedTest:
    return replace(asked_test, request=replace(asked_test.request, **values))


def with_defaults(asked_test: AskedTest) -> AskedTest:
    """The asked test with the values that a new panel starts from, where it states none."""
    unstated = [
        option for option in TESTS[asked_test.request.test].options if getattr(asked_test.request, option) is None
    ]
    return with_options(asked_test, **{option: _DEFAULTS[option] for option in unstated if option in _DEFAULTS})


def order_from_button(test: str, unit: str, enemy: str, tv: str, mods: str) -> AskedTest:
    """The asked test in the id of a button that opens a panel. An empty argument states nothing."""
    with refusing_unreadable():
        stated = {option: value_of(test, option, text) for option, text in (("tv", tv), ("mods", mods)) if text}
        request = bounded(Request(test, **stated))
    return AskedTest(request, unit=Named(unit) if unit else None, enemy=Named(enemy) if enemy else None)


def value_of(test: str, option: str, text: str) -> Any:
    """An option from a menu or an id. Raises one of `UNREADABLE`."""
    return read_option(test, option, text if option in _WORDS else int(text))


def bounded(request: Request) -> Request:
    """The request, if every value is within its limits. Otherwise raises one of `UNREADABLE`."""
    check_stored(request := Request.from_json(request.to_json()))
    return request


def pack(request: Request) -> str:
    test, parts = TESTS[request.test], [request.test]
    for known, keys in ((test.mods, request.mods), (test.enemy_mods, request.enemy_mods)):
        parts.append(f"{sum(1 << bit for bit, modifier in enumerate(known) if modifier.key in keys):x}")
    for option in test.options:
        value = getattr(request, option)
        parts.append(
            write_more(value)
            if option == "more"
            else ",".join(value)
            if option == "terrain"
            else ""
            if value is None
            else str(value)
        )
    return "/".join(parts)


def unpack(packed: str) -> Request:
    key, own, theirs, *parts = packed.split("/")
    test = TESTS[key]
    values = {option: value_of(key, option, part) for option, part in zip(test.options, parts, strict=False) if part}
    for option, known, mask in (("mods", test.mods, own), ("enemy_mods", test.enemy_mods, theirs)):
        values[option] = frozenset(modifier.key for bit, modifier in enumerate(known) if int(mask, 16) >> bit & 1)
    return bounded(Request(key, **values))
