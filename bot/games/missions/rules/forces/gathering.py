"""From the lines or rows of one platoon to its proposal: its name, its role and the class of each team."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.games.missions.rules.forces.models import Model, model_of, spaced
from bot.games.missions.rules.forces.phrases import (
    HEADQUARTERS,
    PLATOON,
    Item,
    Line,
    Words,
    names_a_unit,
)
from bot.games.missions.rules.forces.proposal import Group, ProposedPlatoon, merged, shortened
from bot.games.missions.rules.table.platoons import MAX_PLATOON_NAME, Role, TeamKind
from bot.games.missions.rules.table.profiles import MAX_PROFILE_NAME
from bot.markup import clip
from bot.matching import fold

_LONERS = Words("snipers?|francotirador(?:es)?|franctiradors?|observers?|observador(?:es|s)?|op")
_NOISE = re.compile(r"^(?:(?:compulsory|optional|mandatory)\b ?|(?:an?|una?) (?=(?-i:[a-z])))", re.I)
ATTACHABLE = ("hmg", "mortar", "at-team")
"""The weapons that often join a platoon of another class."""


def add_line(above: Line, line: Line) -> None:
    """Put the teams and ratings of a line in the platoon above it."""
    items = line.items
    if line.name and not items:
        above.unused.append(line.name)
    elif line.name:
        items = [replace(each, text=line.name) if each.unnamed and model_of(line.name) else each for each in items]
    if [each.text for each in above.items] == [""] and any(each.count and not each.extra for each in items):
        # The number beside the name was the platoon's points, or the sum of these.
        first = above.items.pop()
        above.unused += [first.said or str(first.count)]
    above.items += items
    if line.armour:
        above.items[:] = [each if each.armour else replace(each, armour=line.armour) for each in above.items]
        above.armour = line.armour
    for rating in ("motivation", "skill", "role"):
        old, new = getattr(above, rating), getattr(line, rating)
        setattr(above, rating, old or new)
        above.unused += [new] if old and new and old != new else []
    above.swaps += line.swaps
    above.unused += line.unused


def _swapped(line: Line) -> list[Item]:
    """Its teams after each `Replace 1 Sherman with a Firefly`. One that fits no teams is unused."""
    items = list(line.items)
    for old, new, words in line.swaps:
        wanted = {word.removesuffix("s") for word in spaced(old.text).split()} - {"all", "", "the"}
        fitting = (
            at for at, each in enumerate(items) if wanted <= {w.removesuffix("s") for w in spaced(each.text).split()}
        )
        at = next(fitting, None)
        have = (items[at].count or 0) if at is not None else 0
        count = old.count or new.count or (have if re.match(r"(?:all|tod[oa]s|tots)\b|.*s$", fold(old.text)) else 1)
        if at is None or not new.model or not 0 < count <= have:
            line.unused.append(words)
            continue
        kept = [replace(items[at], count=have - count)] * (have > count)
        items[at : at + 1] = [*kept, replace(new, count=new.count or count)]
    return items


def _class_of(item: Item, named: Model | None, main: Model | None, *, first: bool) -> Model | None:
    """`named` is what the platoon's name says, and `main` what its other teams are."""
    own = item.model
    if item.commands:
        led = main or named
        alike = led and led.kind in (TeamKind.TANK, TeamKind.INFANTRY) and led.key not in ATTACHABLE
        return led if alike else Model("rifles")
    if own and named and (own.key, named.key) == ("light-at-gun", "aa-gun"):
        return named  # The two share their calibres.
    if own and own.vague and own.named and main and main.kind is TeamKind.TANK:
        return main  # A calibre among tanks is another of them.
    if own and named and not own.named and named.kind is own.kind and (own.vague or named.named):
        return named
    if own or not (first or item.unnamed):
        return own
    return named or (Model("medium-tank") if item.armour else None)


def proposed_platoon(line: Line, number: int) -> ProposedPlatoon:
    """The platoon of a line, or of several lines that were added together."""
    items, named = _swapped(line), model_of(line.name)
    headquarters = HEADQUARTERS.within(line.name) and not PLATOON.within(line.name)
    if all(each.extra and _is_attached(each, named) for each in items):
        items.insert(0, Item(""))
    elif len(items) == 1 and items[0].implied and not (headquarters or _is_loner(line.name or items[0].text, items)):
        items = [replace(items[0], count=None)]
    main = next((each.model for each in items if each.model and each.model.kind is not TeamKind.TRANSPORT), None)
    groups = []
    for place, item in enumerate(items):
        model = _class_of(item, named, main, first=not place)
        label = shortened(item.label, MAX_PROFILE_NAME)
        key, unarmed = (model.key, model.unarmed) if model else ("", False)
        groups.append(Group(label, key, item.count, clip(item.said, 60), item.armour or line.armour, unarmed))
    given = "" if line.copies > 1 and PLATOON.fill(line.name) and items[0].label else _NOISE.sub("", line.name)
    name = given or next((each.text for each in items if not each.commands), "") or items[0].text
    role = Role.WARRIOR if headquarters else Role.INDEPENDENT if _is_loner(name, items) else Role.PLATOON
    name = _short_name(name.lstrip("# "))
    return ProposedPlatoon(
        name[:1].upper()[:1] + name[1:] if fold(name) else f"P{number}",
        merged(groups),
        line.role or role,
        line.motivation,
        line.skill,
        unused=tuple(clip(each, 60) for each in line.unused),
        line=number,
    )


def _short_name(name: str) -> str:
    """A long name keeps a last word such as `HQ` or `Platoon`."""
    start, _space, last = name.rpartition(" ")
    if len(name) <= MAX_PLATOON_NAME or len(last) > MAX_PLATOON_NAME // 2 or not names_a_unit(last):
        return shortened(name, MAX_PLATOON_NAME)
    return f"{shortened(start, MAX_PLATOON_NAME - len(last) - 1)} {last}"


def _is_loner(name: str, items: Sequence[Item]) -> bool:
    return _LONERS.within(name) and not PLATOON.within(name) and len(items) == 1


def _is_attached(item: Item, named: Model | None) -> bool:
    """Whether these teams come on top of those that the platoon's name stands for."""
    if not named:
        return bool(item.model and item.model.key in ATTACHABLE) or item.commands
    if not item.model or named.vague:
        return False
    return item.model.kind is not named.kind or (item.model.key in ATTACHABLE and item.model.key != named.key)
