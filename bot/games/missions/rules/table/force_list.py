"""Reading a force: typed as `Panzers: 4 tanks, veteran`, or as the rows of a spreadsheet."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import TypeVar

from bot.errors import Refusal
from bot.games.missions.rules.table.platoons import (
    MAX_ARMOUR,
    MAX_FORCE_TEAMS,
    MAX_PLATOON_NAME,
    MAX_PLATOON_TEAMS,
    Motivation,
    Ratings,
    Role,
    Skill,
    TeamKind,
)
from bot.i18n import Domain, Text
from bot.integers import number_between, out_of_range
from bot.markup import quote, tidy
from bot.matching import Names, fold
from bot.sheets import Column, Row, Sheet, read_list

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
    "infantry": "inf rifle rifles fusileros fusellers",
    "gun": "cañón canó artillery artillería",
    "tank": "tanque tanques tanc tancs carro carros blindado blindados blindat blindats",
    "transport": "transporte truck trucks camión camiones camió camions",
    "warrior": "hero héroe heroi guerrero guerrer",
    "conscript": "conscripts reclutas reclutes conscripto conscripte",
    "trained": "entrenados entrenats",
    "veteran": "veterans veteranos",
    "reluctant": "reacios reticente reticents",
    "confident": "confiados confiats",
    "fearless": "temerario temerarios temerari temeraris",
}
_FILLERS = frozenset({"x", "team", "teams", "equipo", "equipos", "equip", "equips", "of", "de", "d", "and", "y", "i"})

COLUMNS = (
    Column("platoon", _.lazy("Platoon"), ("name", "nombre", "nom", "unit", "unidad", "unitat", "sección"), True),
    Column("teams", _.lazy("Teams"), ("count", "quantity", "qty", "cantidad", "quantitat", "peanas", "peanes"), True),
    Column("type", _.lazy("Type"), ("kind", "clase", "classe")),
    Column("role", _.lazy("Role")),
    Column("skill", _.lazy("Skill"), ("training", "entrenamiento", "entrenament")),
    Column("motivation", _.lazy("Motivation")),
    Column("armour", _.lazy("Armour"), ("armor",)),
)


def _names(titles: Mapping[K, Text]) -> Names[K]:
    return Names({key: [key, title, *_ALSO.get(key, "").split()] for key, title in titles.items()})


_KINDS, _ROLES = _names(KIND_NAMES), _names(ROLE_NAMES)
_SKILLS, _MOTIVATIONS = _names(SKILL_NAMES), _names(MOTIVATION_NAMES)
_ARMOUR = Names({"armour": ["armor", COLUMNS[-1].title]})
_LINE = re.compile(r"(.*)[:=](.*)|(.+?) +[x×] ?([0-9].*)")
_WORD = re.compile(r"[0-9]+|[^\W\d]+")


@dataclass(frozen=True, slots=True)
class ListedPlatoon:
    """A platoon as its list gives it, or some of its teams."""

    name: str
    teams: tuple[TeamKind, ...]
    role: Role = Role.PLATOON
    ratings: Ratings = field(default_factory=Ratings)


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


def _number(word: str, low: int, high: int) -> int:
    if (number := number_between(word, low, high)) is None:
        raise Refusal(out_of_range(word, low, high))
    return number


def _described(name: str, words: list[str]) -> ListedPlatoon:
    """A number counts the kind of team that follows it, or infantry if none does."""
    teams, count, role, ratings = list[TeamKind](), 0, Role.PLATOON, Ratings()
    while words:
        word = words.pop(0)
        if word.isdecimal():
            teams += [TeamKind.INFANTRY] * count
            count = _number(word, 1, MAX_PLATOON_TEAMS)
        elif kind := _KINDS.find(word):
            if not count and words and words[0].isdecimal() and not any(map(_KINDS.find, words[1:2])):
                count = _number(words.pop(0), 1, MAX_PLATOON_TEAMS)
            teams, count = teams + [kind] * (count or 1), 0
        elif _ARMOUR.find(word) and words:
            ratings = replace(ratings, armour=_number(words.pop(0), 0, MAX_ARMOUR))
        elif skill := _SKILLS.find(word):
            ratings = replace(ratings, skill=skill)
        elif motivation := _MOTIVATIONS.find(word):
            ratings = replace(ratings, motivation=motivation)
        elif named_role := _ROLES.find(word):
            role = named_role
        else:
            raise Refusal(
                _.lazy(
                    "I don't know “{word}”. After the colon go numbers of infantry, guns, tanks or transports, and any "
                    "ratings: `Panzers: 4 tanks, confident veteran, armour 6`.",
                    word=quote(word),
                )
            )
    teams += [TeamKind.INFANTRY] * count
    if not teams and role is Role.PLATOON:
        raise Refusal(_.lazy("Say how many teams it has, as in `Rifles: 7` or `Panzers: 4 tanks`."))
    return ListedPlatoon(read_platoon_name(name), tuple(teams or [TeamKind.INFANTRY]), role, ratings)


def read_typed(text: str) -> list[ListedPlatoon]:
    """A platoon on each line, or between semicolons."""
    listed = []
    for line in filter(None, map(tidy, re.split(r"[\n;]", text))):
        found = _LINE.fullmatch(line)
        name, rest = (found[1] or found[3] or "", found[2] or found[4] or "") if found else (line, "")
        try:
            listed.append(_described(name, [word for word in _WORD.findall(rest) if fold(word) not in _FILLERS]))
        except Refusal as refusal:
            raise Refusal(_.lazy("“{line}”: {problem}", line=quote(line), problem=refusal.text)) from None
    return listed


def _row(row: Row) -> ListedPlatoon:
    row = row.counted("platoon", "teams")
    with row.blamed("platoon"):
        name = read_platoon_name(row.raw("platoon"))
    kind = row.choice("type", _KINDS, KIND_NAMES, TeamKind.INFANTRY)
    ratings = Ratings(
        row.choice("skill", _SKILLS, SKILL_NAMES, None),
        row.choice("motivation", _MOTIVATIONS, MOTIVATION_NAMES, None),
        row.integer("armour", 0, MAX_ARMOUR, None),
    )
    teams = (kind,) * row.required_integer("teams", 1, MAX_PLATOON_TEAMS)
    return ListedPlatoon(name, teams, row.choice("role", _ROLES, ROLE_NAMES, Role.PLATOON), ratings)


def _joined(rows: Iterable[ListedPlatoon]) -> list[ListedPlatoon]:
    """A platoon has a row for each kind of team. The first to give a rating sets it."""
    platoons: dict[str, ListedPlatoon] = {}
    for row in rows:
        first = platoons.get(fold(row.name), replace(row, teams=()))
        given = {key: value for key, value in asdict(first.ratings).items() if value is not None}
        platoons[fold(row.name)] = replace(first, teams=first.teams + row.teams, ratings=replace(row.ratings, **given))
    return list(platoons.values())


def read_file(data: bytes) -> tuple[Sheet, list[ListedPlatoon]]:
    """A CSV or xlsx file. Call it off the event loop."""
    sheet, rows = read_list(data, COLUMNS, MAX_FORCE_TEAMS, _row)
    return sheet, _joined(rows)
