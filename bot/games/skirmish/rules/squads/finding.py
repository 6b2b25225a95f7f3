"""Finding the unit or weapon that a player names."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import TypeVar

from bot.errors import Refusal
from bot.games.skirmish.rules.squads.state import NATIONS, Skirmish
from bot.games.skirmish.rules.squads.units import Arm, Unit
from bot.i18n import Domain
from bot.markup import plain, quote
from bot.matching import Names, could_be, fold

_ = Domain("squads")

T = TypeVar("T", Unit, Arm)

ASIDE = " · "
"""In autocomplete's labels, what follows this is not part of the name."""
NUMBERED_SIDE = _.lazy("Side {n}")
REF = re.compile(r"#([0-9]{1,7})")


@lru_cache(maxsize=512)
def key_of(name: str) -> str:
    """Two names with the same key cannot be told apart when typed."""
    return fold(name) or name.strip()


def has_twin(skirmish: Skirmish, unit: Unit) -> bool:
    """Whether the other side has a unit of the same name."""
    others = skirmish.squads[1 - skirmish.side_of(unit)].units
    return any(key_of(each.name) == key_of(unit.name) for each in others)


def by_ref(skirmish: Skirmish, ref: str) -> Unit | None:
    return skirmish.unit(int(found[1])) if (found := REF.fullmatch(ref.strip())) else None


def gone() -> Refusal:
    return Refusal(_.lazy("That unit is no longer on a list here. `/squad show` has the ones that are."))


def find_unit(skirmish: Skirmish, typed: str, side: int) -> Unit:
    """A unit by its ref, its name, or words that only its name has. `side` is searched first.

    The side's name after the unit's, as in `Medic (Side 2)`, finds it on that side.
    """
    if REF.fullmatch(typed.strip()):
        if unit := by_ref(skirmish, typed):
            return unit
        raise gone()
    groups = [skirmish.squads[side].units, skirmish.squads[1 - side].units]
    if not any(groups):
        raise Refusal(_.lazy("There are no units here yet. Add them with `/squad add` or `/squad import`."))
    return _with_side(skirmish, side, typed) or _find(groups, typed)


def _with_side(skirmish: Skirmish, first: int, typed: str) -> Unit | None:
    wanted = key_of(typed[:200].partition(ASIDE)[0])
    if any(key_of(unit.name) == wanted for squad in skirmish.squads for unit in squad.units):
        return None
    for side in (first, 1 - first):
        squad = skirmish.squads[side]
        titles = [*NUMBERED_SIDE.format(n=side + 1).everywhere(), squad.name]
        titles += NATIONS[squad.nation].everywhere() if squad.nation else ()
        for unit in squad.units:
            if any(key_of(f"{unit.name} {title}") == wanted for title in titles):
                return unit
    return None


def find_weapon(unit: Unit, typed: str) -> Arm:
    if not unit.weapons:
        raise Refusal(
            _.lazy(
                "{name} has no weapons listed. Give a bonus such as `2d6`, or list them with `/squad set`.",
                name=plain(unit.name),
            )
        )
    return _find([unit.weapons], typed)


def _find(groups: Sequence[Sequence[T]], typed: str) -> T:
    """The first group in which anything fits wins. An autocomplete label holds a whole name, so no part fits it."""
    name, labelled, _rest = typed[:200].partition(ASIDE)

    def names_of(things: Iterable[T]) -> Names[T]:
        return Names({each: [each.name] for each in things}, key_of)

    def fits(names: Names[T]) -> bool:
        return bool(names.find(typed[:200]) or (names.find(name) if labelled else names.with_part(name)))

    names = next(filter(fits, map(names_of, groups)), None) or names_of(chain(*groups))
    return names.find(typed[:200]) or names.read(
        name,
        lambda nearest: _.lazy(
            "“{typed}” is not on the list. Did you mean {nearest}?", typed=quote(typed), nearest=plain(nearest.name)
        ),
        lambda fitting: could_be(typed, [plain(each.name) for each in fitting]),
    )
