"""The options of `/roll` and `/odds`. Descriptions are short, because a whole group has only 8,000 characters."""

from collections.abc import Callable
from typing import Any

import discord
from discord.app_commands import Range

from bot.games.skirmish.present.panel import NAMES, cover_label
from bot.games.skirmish.present.results import MAX_LABEL
from bot.games.skirmish.rules import request as limits
from bot.games.skirmish.rules.catalogue import FIRES, TARGETS
from bot.games.skirmish.rules.declaration import Test
from bot.games.skirmish.rules.map.blasts import MAX_RADIUS_CM
from bot.games.skirmish.rules.reading import LONGEST, cover_names, modifier_names, split_list, terrain_names
from bot.games.skirmish.rules.terrain import TERRAINS
from bot.i18n import Domain
from bot.matching import Names
from bot.present.wording import capital
from bot.ui.commands import Opt, Suggester
from bot.ui.context import Context
from cogs.map.suggest import places
from cogs.skirmish.squad.suggest import suggest_enemy, suggest_unit, suggest_weapon

_ = Domain("skirmish")

Declared = tuple[Opt, Any]
"""An option and its type."""


def _list_of(names: Callable[[], Names[str]], label: Callable[[str], object], *, repeats: bool = False) -> Suggester:
    """Completes the last item of a list, and keeps those before it."""

    async def suggest(ctx: Context, typed: str) -> list[tuple[str, str]]:
        head, _comma, tail = typed[:LONGEST].rpartition(",")
        chosen, unknown = split_list(head, names())
        if unknown is not None:
            return []
        whole, rest = split_list(tail, names())
        lists = []
        if whole and rest is None:
            # The last item is complete: offer the list as it is, and then with one more.
            lists, chosen, tail = [chosen + whole], chosen + whole, ""
        found = names().search(tail) or [names().nearest(tail)]
        lists += [[*chosen, key] for key in found if repeats or key not in chosen]
        return [(_shown(keys, label), ", ".join(keys)) for keys in lists]

    return suggest


def _shown(keys: list[str], label: Callable[[str], object]) -> str:
    """A client may send the label in place of the value, so it too must read back as the list."""
    names = capital(", ".join(str(label(key)) for key in keys))
    return names if len(names) <= 100 else ", ".join(keys)


def _mods(test: Test, *, enemy: bool) -> Suggester:
    known = {modifier.key: modifier.name for modifier in (test.enemy_mods if enemy else test.mods)}
    return _list_of(lambda: modifier_names(test.key, enemy), known.__getitem__)


async def _suggest_cover(ctx: Context, typed: str) -> list[tuple[str, str]]:
    return [(cover_label(cover), str(cover)) for cover in cover_names().search(typed)]


_TV = Range[int, 0, limits.MAX_TV]
_OWN: dict[str, Declared] = {
    option.name.message: (option, kind)
    for option, kind in (
        (Opt(_.slash("tv"), NAMES["tv"]), _TV),
        (Opt(_.slash("enemy_tv"), NAMES["enemy_tv"]), _TV),
        (Opt(_.slash("more"), _.lazy("Further models, like: 4 veteran, 3")), str),
        (Opt(_.slash("leader_tv"), NAMES["leader_tv"]), _TV),
        (Opt(_.slash("weapon"), _.lazy("Its dice at this range, like 2d6. +2 is flat"), suggest=suggest_weapon), str),
        (Opt(_.slash("cover"), _.lazy("0 to 3 dice, or a terrain"), suggest=_suggest_cover), str),
        (Opt(_.slash("armour"), NAMES["armour"]), Range[int, 0, limits.MAX_ARMOUR]),
        (Opt(_.slash("target"), NAMES["target"], TARGETS), str),
        (Opt(_.slash("shots"), NAMES["shots"]), Range[int, 1, limits.MAX_SHOTS]),
        (Opt(_.slash("total"), NAMES["total"]), Range[int, -limits.MAX_TOTAL, limits.MAX_TOTAL]),
        (Opt(_.slash("models"), NAMES["models"]), Range[int, 1, limits.MAX_MODELS]),
        (Opt(_.slash("fire"), NAMES["fire"], FIRES), str),
        (Opt(_.slash("distance"), NAMES["distance"]), Range[int, 0, limits.MAX_DISTANCE]),
        (
            Opt(
                _.slash("terrain"),
                _.lazy("Terrain crossed, with commas"),
                suggest=_list_of(terrain_names, lambda key: TERRAINS[key].name, repeats=True),
            ),
            str,
        ),
        (Opt(_.slash("flat_tyres"), NAMES["flat_tyres"]), Range[int, 0, limits.MAX_FLAT_TYRES]),
    )
}
_UNIT = Opt(_.slash("unit"), _.lazy("From your squad"), suggest=suggest_unit)
_ENEMY = Opt(_.slash("enemy"), _.lazy("From the enemy squad"), suggest=suggest_enemy)
_PATIENT = Opt(_.slash("patient"), _.lazy("The wounded model"), suggest=suggest_unit)
_AREA: list[Declared] = [
    (Opt(_.slash("at"), _.lazy("Where on the map"), suggest=places), str),
    (Opt(_.slash("radius"), _.lazy("Radius in cm")), Range[int, 0, MAX_RADIUS_CM]),
]
_OPPONENT = Opt(_.slash("opponent"), _.lazy("Who plays the other side"))
_DICE = Opt(_.slash("dice"), _.lazy("Faces rolled by hand"))
_LABEL = Opt(_.slash("label"), _.lazy("What it is for"))


def options_of(test: Test, *, rolling: bool) -> list[Declared]:
    own = {**_OWN, "drive": (Opt(_.slash("drive"), NAMES["drive"], test.drives), str)}
    declared = [own[option] for option in test.options]
    if test.mods:
        mods = Opt(_.slash("mods"), _.lazy("Modifiers, with commas"), suggest=_mods(test, enemy=False))
        declared.insert(1 if test.opposed else len(declared), (mods, str))
    if test.opposed:
        declared.insert(3, (Opt(_.slash("enemy_mods"), NAMES["enemy_mods"], suggest=_mods(test, enemy=True)), str))
    declared.append((_UNIT, str))
    if test.opposed or test.roles.second == "enemy":
        declared.append((_ENEMY, str))
    elif test.roles.second == "patient":
        declared.append((_PATIENT, str))
    if rolling:
        declared += [(_OPPONENT, discord.User)] * test.involves_opponent
        declared += [(_DICE, str)] * (not test.reads_total)
        declared.append((_LABEL, Range[str, 1, MAX_LABEL]))
    return declared + _AREA * (test.key == "blast")
