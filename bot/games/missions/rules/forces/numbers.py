"""A profile's numbers as a player reads and types them. Whatever is written here can be read back, in any language."""

import re
from collections.abc import Mapping
from dataclasses import replace

from bot.errors import Refusal
from bot.games.missions.rules.forces.generic import GENERIC, VEHICLE_MG, class_of
from bot.games.missions.rules.table.platoons import VEHICLES, TeamKind
from bot.games.missions.rules.table.profiles import (
    MAX_ANTI_TANK,
    MAX_ARMOUR,
    MAX_MOVE,
    MAX_PROFILE_NAME,
    MAX_PROFILE_WEAPONS,
    MAX_RATE,
    MAX_REACH,
    Plating,
    Profile,
    WeaponKind,
    WeaponProfile,
)
from bot.i18n import Domain, Text
from bot.integers import number_between, out_of_range
from bot.markup import clip, quote, tidy
from bot.matching import Names, hyphenated

_ = Domain("profiles")


WEAPON_NAMES: dict[WeaponKind, Text] = {
    "artillery": _.lazy("Artillery"),
    "vehicle-mg": _.lazy("MG"),
    "small-arms": _.lazy("Small arms"),
    "gun": _.lazy("Gun"),
}
"""A line that names two, as `machine gun` does, is of the first."""
_SMOKE = _.lazy("smoke")
_FIELDS = {
    "reach": (_.lazy("Range"), 1, MAX_REACH),
    "rate": (_.lazy("Rate of fire"), 1, MAX_RATE),
    "anti_tank": (_.lazy("Anti-tank"), 0, MAX_ANTI_TANK),
    "firepower": (_.lazy("Firepower"), 1, 6),
}
_WORDS = Names(
    {
        key: words.split()
        for key, words in {
            "artillery": "artillery artillería bombardment bombardeo bombardeig mortar mortero morter",
            "vehicle-mg": "mg mgs hmg machine ametr ametralladora ametralladoras metr metralladora metralladores",
            "small-arms": "arms rifle rifles smg armas fusil fusiles fusilería subfusil armes fusell fusells",
            "gun": "gun cannon cañón canó",
            "smoke": "smoke humo fum",
            "reach": "range alcance abast",
            "rate": "rof rate cad cadencia cdf cdt",
            "anti_tank": "at anti antitank antitanque anticarro antitanc",
            "firepower": "fp firepower pf pdf potencia",
            "": "small main hull coax co ax of fire tank and with in inches "
            "de y con fuego tiro ligeras principal pulgadas i amb foc tir lleugeres polzades",
        }.items()
    }
)
_METRIC = re.compile(r"(?<![\d.])\d+(?:\.\d+)? ?(?:cm|mm|pdr)\b", re.IGNORECASE)
"""A calibre, or the centimetres that an army book prints after the inches."""
_TOKEN = re.compile(r"(?:(?<!\w)-)?\d+(?:\.\d+)?|[^\W\d_]+")


def weapon_line(weapon: WeaponProfile) -> str:
    parts = [
        f"{WEAPON_NAMES[weapon.kind]} {weapon.reach}″",
        *([] if weapon.kind == "artillery" else [_("ROF {n}", n=weapon.rate)]),
        _("AT {n}", n=weapon.anti_tank),
        _("FP {n}", n=f"{weapon.firepower}{'+' * (weapon.firepower < 6)}"),
        *([str(_SMOKE)] if weapon.smoke else []),
    ]
    return " · ".join(parts)


def armour_text(armour: Plating | None) -> str:
    return f"{armour.front}/{armour.side}/{armour.top}" if armour else ""


def typed_numbers(profile: Profile) -> dict[str, str]:
    """The answers from which `read_profile` makes this profile."""
    ours = GENERIC.get(class_of(profile))
    return {
        "name": profile.label or (str(ours.name) if ours else ""),
        "move": f"{profile.move}/{profile.rough}",
        "armour": armour_text(profile.armour),
        "assault": str(profile.tank_assault),
        "weapons": "\n".join(map(weapon_line, profile.weapons)),
    }


def _tokens(typed: str) -> list[str]:
    return _TOKEN.findall(_METRIC.sub(" ", hyphenated(typed)))


def _number(field: Text, word: str, low: int, high: int) -> int:
    if (value := number_between(word, low, high)) is None:
        raise Refusal(_.lazy("{field}: {fault}", field=field, fault=out_of_range(word, low, high)))
    return value


def _move(typed: str, earlier: Profile) -> tuple[int, int]:
    """With one number, rough going stays as it was: no slower than the open, or at its own speed."""
    if len(words := _tokens(typed)) not in (1, 2):
        raise Refusal(_.lazy("Give the move in inches, in the open and in rough going, as in `12/8`."))
    move, *rough = (_number(_.lazy("Move"), word, 0, MAX_MOVE) for word in words)
    if not rough:
        return move, move if earlier.rough == earlier.move else min(move, earlier.rough)
    if rough[0] > move:
        raise Refusal(_.lazy("A team is no faster in rough going. Give its move in the open first, as in `12/8`."))
    return move, rough[0]


def _armour(typed: str, kind: TeamKind) -> Plating | None:
    words = _tokens(typed)
    if not words and kind is not TeamKind.TANK:
        return None
    if len(words) != 3:
        raise Refusal(_.lazy("Give the front, side and top armour, as in `6/4/1`."))
    return Plating(*(_number(_.lazy("Armour"), word, 0, MAX_ARMOUR) for word in words))


def _unreadable(line: str) -> Refusal:
    return Refusal(
        _.lazy(
            "I can't read the weapon “{line}”. Write Gun, MG or Small arms, and then its range in inches, rate of "
            "fire, anti-tank and firepower: `Gun 28 2 10 3+`. Artillery has no rate: "
            "`Artillery 72 3 4+ smoke`.",
            line=quote(line),
        )
    )


def _sorted_out(line: str) -> tuple[set[str], dict[str, str], list[str]]:
    """What a line's words mean, its numbers that follow a field's name, and its other numbers."""
    said, named, loose, field = set[str](), dict[str, str](), list[str](), ""
    for token in _tokens(line):
        if not token[-1].isdigit():
            if (meaning := _WORDS.find(token)) is None:
                raise _unreadable(line)
            said.add(meaning)
            field = meaning or field
        elif field in named:
            raise _unreadable(line)
        elif field in _FIELDS:
            named[field], field = token, ""
        else:
            loose.append(token)
    return said, named, loose


def read_weapon(line: str, carrier: TeamKind) -> WeaponProfile:
    said, named, loose = _sorted_out(line)
    if (kind := next((each for each in WEAPON_NAMES if each in said), None)) is None:
        raise _unreadable(line)
    if kind == "vehicle-mg" and carrier not in VEHICLES:
        kind = "small-arms"
    if kind == "vehicle-mg" and not (named or loose):
        return VEHICLE_MG
    if kind == "artillery" and len(named) + len(loose) < len(_FIELDS):
        named.setdefault("rate", "1")
    if len(missing := [field for field in _FIELDS if field not in named]) != len(loose):
        raise _unreadable(line)
    if "smoke" in said and kind != "artillery":
        raise Refusal(
            _.lazy("Smoke is laid by a bombardment. Put it on an Artillery line, not on “{line}”.", line=quote(line))
        )
    words = named | dict(zip(missing, loose, strict=True))
    reach, rate, anti_tank, firepower = (
        _number(title, words[field], low, high) for field, (title, low, high) in _FIELDS.items()
    )
    return WeaponProfile(kind, reach, 1 if kind == "artillery" else rate, anti_tank, firepower, "smoke" in said)


def read_profile(answers: Mapping[str, str], kind: TeamKind, earlier: Profile) -> Profile:
    """A vehicle's answers have its armour, and any other team's its tank assault."""
    lines = [line for line in re.split(r"[\n;]", answers.get("weapons", "")) if line.strip()]
    if len(lines) > MAX_PROFILE_WEAPONS:
        raise Refusal(_.lazy("A team has up to {most} weapons, one on each line.", most=MAX_PROFILE_WEAPONS))
    name, ours = clip(tidy(answers.get("name", "")), MAX_PROFILE_NAME), GENERIC.get(class_of(earlier))
    move, rough = _move(answers.get("move", ""), earlier)
    profile = replace(
        earlier,
        label="" if ours and name != earlier.label and name in ours.name.everywhere() else name,
        move=move,
        rough=rough,
        weapons=tuple(read_weapon(line, kind) for line in lines),
    )
    if kind in VEHICLES:
        return replace(profile, armour=_armour(answers.get("armour", ""), kind))
    return replace(profile, tank_assault=_number(_.lazy("Tank assault"), answers.get("assault", ""), 0, MAX_ANTI_TANK))
