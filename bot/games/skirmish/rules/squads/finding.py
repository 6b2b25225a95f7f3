"""Finding the unit or weapon that a player names."""

import re
from collections.abc import Sequence
from typing import TypeVar

from bot.errors import Refusal
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Arm, Unit
from bot.i18n import Domain
from bot.markup import plain, quote
from bot.matching import Names, could_be, fold

_ = Domain("squads")

T = TypeVar("T", Unit, Arm)

ASIDE = " · "
"""In autocomplete's labels, what follows this is not part of the name."""
REF = re.compile(r"#([0-9]{1,7})")


def key_of(name: str) -> str:
    """Two names with the same key cannot be told apart when typed."""
    return fold(name) or name.strip()


def by_ref(skirmish: Skirmish, ref: str) -> Unit | None:
    return skirmish.unit(int(found[1])) if (found := REF.fullmatch(ref.strip())) else None


def gone() -> Refusal:
    return Refusal(_.lazy("That unit is no longer on a list here. `/squad show` has the ones that are."))


def find_unit(skirmish: Skirmish, typed: str, side: int) -> Unit:
    """A unit by its ref, its name, or words that only its name has. `side` is searched first."""
    if REF.fullmatch(typed.strip()):
        if unit := by_ref(skirmish, typed):
            return unit
        raise gone()
    groups = [skirmish.squads[side].units, skirmish.squads[1 - side].units]
    if not any(groups):
        raise Refusal(_.lazy("There are no units here yet. Add them with `/squad add` or `/squad import`."))
    return _find(groups, typed)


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
    """The earlier group wins, but a whole name in any group comes before a part."""
    names = Names({each: [each.name] for group in groups for each in group}, key_of)
    return names.find(typed[:200]) or names.read(
        typed[:200].partition(ASIDE)[0],
        lambda nearest: _.lazy(
            "“{typed}” is not on the list. Did you mean {nearest}?", typed=quote(typed), nearest=plain(nearest.name)
        ),
        lambda fitting: could_be(typed, [plain(each.name) for each in fitting]),
        first_among=groups,
    )
