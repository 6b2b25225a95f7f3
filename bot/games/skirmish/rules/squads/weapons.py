"""A unit's weapons as text: `Rifle +2/+1; Mortar –/–/1d6/1d6 (devastating); Knife (sharp)`.

This is the form in which lists are written and saved. `typed_weapons` brings what a player types to it.
"""

import re
from collections.abc import Iterable

from bot.errors import Refusal
from bot.games.skirmish.rules.reading import read_weapon
from bot.games.skirmish.rules.request import Weapon
from bot.games.skirmish.rules.squads.finding import REF, find_weapon
from bot.games.skirmish.rules.squads.units import (
    GUNS,
    MAX_NAME,
    MAX_RANGES,
    MAX_WEAPONS,
    TRAIT_NAMES,
    TRAITS,
    Arm,
    Unit,
)
from bot.i18n import Domain
from bot.integers import whole_number
from bot.markup import quote, tidy
from bot.matching import hyphenated
from bot.sheets import split_items

_ = Domain("lists")

MAX_TEXT = 1000
_LONGEST_ARM = 100
_ONE = r"(?:\+? ?[0-9]?d6(?: ?[+-] ?[0-9]{1,3})?|[+-] ?[0-9]{1,3})"
# A bare number is part of a name, as in `MP 40`, unless it is one of several ranges.
_BONUSES = re.compile(rf"(?:^|[ :]+|(?=\+))((?:{_ONE}|[0-9])(?: ?/ ?(?:{_ONE}|[0-9]))+|{_ONE}|0)$", re.I)
# The comma in `7,5 cm` does not separate two weapons.
_WEAPON = re.compile(r"(?:[^,;|\n(]|(?<=[0-9])(?<![+\-dD][0-9]),(?=[0-9])|\([^)]*\)?)+")
ASIDE = re.compile(r"\(([^)]*)\)?")
_LAUNCHER = re.compile(r"\b(panzerfaust|panzerschreck|bazooka|bazuca|piat|ptrd|ptrs)\b", re.I)
_GUN = re.compile(
    r"^(ca[ñn][oó]n|can[oó]|ob[uú]s|pak)(?![^\W\d])|(mm|pdr|anti-?tank) gun\b|\b(cannon|howitzer)\b", re.I
)
# `Kar98k + Panzerfaust`, but not `MG42 + d6`, nor what is inside brackets.
_AND = re.compile(r" (?:\+|&|and|y|i) (?!d6)(?=[^\W\d])(?![^(]*\))")
NO_SHOT = "–"
"""For a range band. A weapon's name never holds one, since its dashes are hyphens."""
_NO_SHOTS = re.compile(rf"(?:^|(?<= ))((?:{NO_SHOT}/)*)([^ {NO_SHOT}]+?)((?:/{NO_SHOT})*)$")
_AND_INSIDE = re.compile(r" (?:and|y|i) ")


def _split(text: str) -> tuple[str, tuple[Weapon, ...]]:
    """A name and the bonuses after it."""
    text = hyphenated(tidy(text))
    if (flat := whole_number(text)) is not None:  # A spreadsheet turns `+2` into 2.
        return "", (read_weapon(f"{flat:+}"),)
    if len(text) > _LONGEST_ARM or not (found := _BONUSES.search(text)):
        return text, ()
    return text[: found.start()].strip(), tuple(read_weapon(part) for part in found[1].split("/"))


def split_weapons(text: str) -> list[str]:
    if len(text) > MAX_TEXT:
        raise Refusal(_.lazy("That is over {limit} characters. Shorten it.", limit=MAX_TEXT))
    text = _AND.sub(";", text)
    return [text] if whole_number(text) is not None else [part for part in _WEAPON.findall(text) if tidy(part)]


def read_weapons(text: str) -> tuple[Arm, ...]:
    if len(parts := split_weapons(text)) > MAX_WEAPONS:
        raise Refusal(_.lazy("A unit has up to {limit} weapons. Leave some out.", limit=MAX_WEAPONS))
    return tuple(arm for part in parts if (arm := _read_arm(part)) != Arm(""))


def _read_trait(typed: str) -> str:
    return TRAIT_NAMES.read_exact(
        typed,
        lambda nearest: _.lazy(
            "“{typed}” is not an attribute that I know. Did you mean “{nearest}”? "
            "To keep it as part of the weapon's name, take it out of the brackets.",
            typed=quote(typed),
            nearest=TRAITS[nearest],
        ),
        _.lazy("To keep it as part of the weapon's name, take it out of the brackets."),
    )


def _read_arm(text: str) -> Arm:
    body, first_band, ends = tidy(ASIDE.sub(" ", text)), 0, False
    if (marked := _NO_SHOTS.search(body)) and _BONUSES.fullmatch(marked[2]):
        body, first_band, ends = body[: marked.start()] + marked[2], marked[1].count(NO_SHOT), bool(marked[3])
    name, bonuses = _split(body)
    traits = ["anti-tank"] if _LAUNCHER.search(name) else []
    for item in split_items(_AND_INSIDE.sub(",", ",".join(ASIDE.findall(text)))):
        rest, more = _split(item)
        if more and not rest and not bonuses:
            bonuses = more
        else:
            traits.append(_read_trait(item))
    if _GUN.search(name) and GUNS.isdisjoint(traits):
        traits.append("gun")
    if len(name) > MAX_NAME or first_band + len(bonuses) > MAX_RANGES or ")" in name:
        raise Refusal(
            _.lazy(
                "I can't read the weapon “{typed}”. Write a name of up to {limit} characters and a bonus for up to "
                "{ranges} ranges: `MG42 2d6/1d6 (devastating)`.",
                typed=quote(text),
                limit=MAX_NAME,
                ranges=MAX_RANGES,
            )
        )
    return Arm(name, bonuses, tuple(dict.fromkeys(traits)), first_band, ends and first_band + len(bonuses) < MAX_RANGES)


def write_weapons(arms: Iterable[Arm]) -> str:
    """The weapons as text in the current language, which `read_weapons` reads back unchanged."""
    return "; ".join(map(_write_arm, arms))


def _write_arm(arm: Arm) -> str:
    traits = ", ".join(str(TRAITS[trait]) for trait in arm.traits)
    bands = [*[NO_SHOT] * arm.first_band, *map(str, arm.bonuses)]
    bands += [NO_SHOT] * (MAX_RANGES - len(bands)) if arm.ends else []
    return " ".join(filter(None, (arm.name, "/".join(bands), traits and f"({traits})")))


def chosen_weapon(unit: Unit, typed: str, bonus: Weapon | None) -> tuple[Arm | None, Weapon | None]:
    """As `stated_weapon`, with the weapon's first bonus if the player gave none."""
    arm, bonus = stated_weapon(unit, typed, bonus)
    return arm, bonus or next(iter(arm.bonuses if arm else ()), None)


def stated_weapon(unit: Unit, typed: str, bonus: Weapon | None) -> tuple[Arm | None, Weapon | None]:
    """The weapon that is fired and any bonus given, from a name (`MG42`, `MG42 +1`, `#2`), a bonus, or neither."""
    if (ref := REF.fullmatch(typed.partition(" ")[0])) and 0 < int(ref[1]) <= len(unit.weapons):
        arm, stated = unit.weapons[int(ref[1]) - 1], _split(typed[:MAX_TEXT])[1]
    elif typed:
        name, stated = _split(typed[:MAX_TEXT])
        arm = find_weapon(unit, name)
    elif unit.weapons:
        arm, stated = next((each for each in unit.weapons if bonus in each.bonuses), unit.weapons[0]), ()
    else:
        return None, bonus
    return arm, bonus or next(iter(stated), None)
