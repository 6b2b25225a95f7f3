"""A platoon as a list gives it, and the words for its teams and ratings in the three languages."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from bot.errors import Refusal
from bot.games.missions.rules.table.platoons import (
    MAX_PLATOON_NAME,
    Motivation,
    Ratings,
    Role,
    Skill,
    TeamKind,
)
from bot.games.missions.rules.table.profiles import MAX_ARMOUR, Profile
from bot.i18n import Domain, Text
from bot.integers import read_between
from bot.markup import clip, plain, quote, tidy
from bot.matching import Names, fold
from bot.sheets import quoted

_ = Domain("lists")

K = TypeVar("K", bound=str)

KIND_NAMES = {
    TeamKind.INFANTRY: _.lazy("infantry"),
    TeamKind.GUN: _.lazy("guns"),
    TeamKind.TANK: _.lazy("tanks"),
    TeamKind.TRANSPORT: _.lazy("transports"),
}
ROLE_NAMES = {Role.PLATOON: _.lazy("platoon"), Role.WARRIOR: _.lazy("warrior"), Role.INDEPENDENT: _.lazy("independent")}
SKILL_NAMES: dict[Skill, Text] = {
    "conscript": _.lazy("conscript"),
    "trained": _.lazy("trained"),
    "veteran": _.lazy("veteran"),
}
MOTIVATION_NAMES: dict[Motivation, Text] = {
    "reluctant": _.lazy("reluctant"),
    "confident": _.lazy("confident"),
    "fearless": _.lazy("fearless"),
}
_ALSO = {
    "infantry": "inf rifle rifles riflemen fusilero fusileros fuseller fusellers",
    "gun": "cañón canó artillery artillería",
    "tank": "tanque tanques tanc tancs carro carros blindado blindados blindat blindats panzer panzers",
    "transport": "transporte truck trucks camión camiones camió camions",
    "platoon": "platoons pelotones escamots sección secció",
    "warrior": "hero héroe heroi guerrero guerrer",
    "conscript": "conscripts reclutas reclutes conscripto conscriptos conscripte conscriptes",
    "trained": "entrenados entrenats entrenada entrenadas entrenades",
    "veteran": "vet vets veterans veteranos veterana veteranas veteranes",
    "reluctant": "reacios reacia reacias reluctante reluctantes renuente renuentes reticente reticentes reticents",
    "confident": "seguro seguros segura seguras segur segurs confiados confiats confiada confiadas confiades",
    "fearless": "temerario temerarios temerari temeraris temeraria temerarias temeràries "
    "intrépidos intrépida intrépidas intrèpids intrèpides",
}


def _names(titles: Mapping[K, Text]) -> Names[K]:
    return Names({key: [key, title, *_ALSO.get(key, "").split()] for key, title in titles.items()})


KINDS, ROLES = _names(KIND_NAMES), _names(ROLE_NAMES)
SKILLS, MOTIVATIONS = _names(SKILL_NAMES), _names(MOTIVATION_NAMES)
ARMOUR = _.lazy("Armour")
PART = "↳"
"""Begins the line of a part of the platoon above."""

_FACES = re.compile(r"(\d+)(?:(?: ?/ ?|[-–])\d+){0,2}")


@dataclass(frozen=True, slots=True)
class ListedPlatoon:
    """A platoon as its list gives it, or some of its teams."""

    name: str
    teams: tuple[TeamKind, ...]
    role: Role = Role.PLATOON
    ratings: Ratings = field(default_factory=Ratings)
    part: bool = False
    """It is a part of the platoon before it, and the two count as one."""
    unused: tuple[str, ...] = field(default=(), compare=False)
    assumed: bool = field(default=False, compare=False)
    """Its list does not say what kind its teams are, nor does its name."""
    team_profiles: tuple[str, ...] = ()
    """For each team, the key of one of `profiles`, or "". It is empty if no team has one."""
    profiles: tuple[Profile, ...] = ()


def read_platoon_name(typed: str) -> str:
    name = tidy(typed)
    if len(name) > MAX_PLATOON_NAME or not fold(name) or name.startswith("#"):
        raise Refusal(
            _.lazy(
                "“{typed}” can't be a platoon's name. Use up to {most} characters, with a letter or digit and no # in "
                "front.",
                typed=quote(typed),
                most=MAX_PLATOON_NAME,
            )
        )
    return name


def front_armour(typed: str) -> tuple[int, str]:
    """The first of front, side and top, and the text of the others."""
    front = found[1] if (found := _FACES.fullmatch(typed)) else typed
    return read_between(front, 0, MAX_ARMOUR), typed[len(front) :].strip(" /-–")


def _kind_named(name: str) -> TeamKind | None:
    """`2nd tank platoon` names one, and `Tank hunters` does not."""
    words = [word for word in fold(name).split() if not (len(word) < 3 or word[0].isdigit() or ROLES.find(word))]
    return KINDS.find(" ".join(words))


def unsaid_kind(name: str, armour: int | None) -> tuple[TeamKind, bool]:
    """The kind of teams that are only counted, and whether it is assumed."""
    named = _kind_named(name)
    if named and not (armour and named is TeamKind.INFANTRY):
        return named, False
    return TeamKind.TANK if armour else TeamKind.INFANTRY, True


def by_armour(whole: ListedPlatoon, groups: Iterable[tuple[Sequence[TeamKind], int | None]]) -> list[ListedPlatoon]:
    """A platoon has one armour, so teams with another become a part of it. Those with none given stay in the first."""
    groups = list(groups)
    first = next((armour for _teams, armour in groups if armour is not None), None)
    parts: dict[int | None, tuple[TeamKind, ...]] = {first: ()}
    for teams, armour in groups:
        key = first if armour is None else armour
        parts[key] = (*parts.get(key, ()), *teams)
    stem = whole.name[: MAX_PLATOON_NAME - 2].rstrip()
    rest = replace(whole, part=True, unused=(), assumed=False)
    return [
        replace(
            replace(rest, name=f"{stem} {chr(ord('A') + place)}") if place else whole,
            teams=teams,
            ratings=replace(whole.ratings, armour=armour),
        )
        for place, (armour, teams) in enumerate(parts.items())
    ]


def force_notes(listed: Sequence[ListedPlatoon]) -> list[str]:
    """What was left out or assumed, as Markdown in the current language."""
    notes = []
    if unused := [
        _("{name}: “{words}”", name=quote(each.name), words=plain(" · ".join(each.unused)))
        for each in listed
        if each.unused
    ]:
        notes.append(
            _(
                "I keep a platoon's teams, ratings and front armour, and did not use the rest. {unused}",
                unused=clip("; ".join(unused), 900),
            )
        )
    for kind, title in KIND_NAMES.items():
        if assumed := [each.name for each in listed if each.assumed and kind in each.teams]:
            notes.append(
                _("No kind of team was given, so I took these as {kind}: {names}.", kind=title, names=quoted(assumed))
            )
    if parts := [each.name for each in listed if each.part]:
        notes.append(
            _("These have their own ratings, and count as one with the platoon above: {names}.", names=quoted(parts))
        )
    return notes
