"""Reading what players type in a test's options, faces from a real table included, in any of the three languages."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import accumulate, islice
from typing import Any

from bot.errors import Refusal
from bot.games.skirmish.rules.catalogue import TESTS
from bot.games.skirmish.rules.hands import plan_of
from bot.games.skirmish.rules.modifiers import LEADER
from bot.games.skirmish.rules.request import (
    MAX_COVER,
    MAX_MORE,
    MAX_TERRAINS,
    MAX_WEAPON_BONUS,
    MAX_WEAPON_DICE,
    Model,
    Request,
    Weapon,
)
from bot.games.skirmish.rules.terrain import COVERS, TERRAINS
from bot.i18n import SLASH, Domain, Listed, Text
from bot.integers import whole_number
from bot.markup import quote
from bot.matching import Names, UnknownName, hyphenated
from bot.rules.dice import faces

_ = Domain("skirmish")

LONGEST = 600
"""Characters in any one option."""

_COMMAS = re.compile(r"[,;+\n]")
_ANDS = frozenset({"and", "y", "e", "i", "&"})
_WEAPON = re.compile(r"(?:\+?(?P<dice>[0-9]{0,3})d6(?![0-9]))?(?P<bonus>[+-]?[0-9]{1,4})?")
_TWO_NUMBERS = re.compile(r"[0-9]\s+[0-9]")
_COVER_DICE = re.compile(r"\(([0-9])d6\)\s*$", re.I)
_MODEL_START = re.compile(r"(?<![0-9])(?=[0-9])")
_MODEL = re.compile(r"([0-9])(?![0-9])(.*)", re.S)
_TV_WORD = re.compile(r"\b(?:tv|vt)[ :]*(?=[0-9])", re.I)
_GRADES = (_.lazy("none"), _.lazy("light"), _.lazy("medium"), _.lazy("heavy"))


def option_name(option: str) -> Text:
    """An option as the player's client shows it."""
    return Text(_.name, option, SLASH)


@cache
def modifier_names(test: str, enemy: bool) -> Names[str]:
    known = TESTS[test].enemy_mods if enemy else TESTS[test].mods
    return Names({modifier.key: (modifier.key, modifier.name, *modifier.aliases) for modifier in known})


def _terrains() -> dict[Any, Iterable[str | Text]]:
    return {key: (key, terrain.name, *terrain.aliases) for key, terrain in TERRAINS.items()}


@cache
def terrain_names() -> Names[str]:
    return Names(_terrains())


@cache
def cover_names() -> Names[int | str]:
    grades = {dice: (str(dice), f"{dice}d6", name, _GRADES[dice]) for dice, name in enumerate(COVERS)}
    return Names({**grades, **_terrains()})


@cache
def _leader_names() -> Names[str]:
    return Names({LEADER.key: (LEADER.name, *LEADER.aliases)})


_MISPLACED: dict[str, Callable[[], Names[Any]]] = {
    "leader_tv": _leader_names,
    "cover": cover_names,
    "terrain": terrain_names,
}
"""Options whose values players often type in `mods` by mistake."""


def split_list(typed: str, names: Names[str]) -> tuple[list[str], str | None]:
    """The keys in a list, and the first item that is not one. Between known names, a space or "and" will do."""
    keys: list[str] = []
    items = [item.strip() for item in _COMMAS.split(typed) if item.strip()]
    while items:
        item = items.pop(0)
        if items and (key := names.find(f"{item} {items[0]}")):  # A name may itself hold a comma.
            keys.append(key)
            items.pop(0)
            continue
        words = item.split()
        while words:
            runs = (size for size in range(min(len(words), 8), 0, -1) if names.find(" ".join(words[:size])))
            if size := next(runs, 0):
                keys.append(names.find(" ".join(words[:size])) or "")
            elif not (keys and words[0].lower() in _ANDS):
                return keys, item
            del words[: size or 1]
    return keys, None


def read_mods(test: str, typed: str, *, enemy: bool = False) -> frozenset[str]:
    names = modifier_names(test, enemy)
    keys, unknown = split_list(typed, names)
    if unknown is None:
        return frozenset(keys)
    declared = TESTS[test]
    if declared.opposed and modifier_names(test, not enemy).find(unknown):
        raise Refusal(
            _.lazy(
                "“{typed}” belongs to the other side ({side}). Put it in `{option}`.",
                typed=quote(unknown),
                side=declared.sides[not enemy],
                option=option_name("mods" if enemy else "enemy_mods"),
            )
        )
    for option, names_of in _MISPLACED.items():
        if option in declared.options and names_of().find(unknown) is not None:
            raise Refusal(
                _.lazy(
                    "“{typed}” has an option of its own. Take it out of `mods` and fill in `{option}`.",
                    typed=quote(unknown),
                    option=option_name(option),
                )
            )
    known = {modifier.key: modifier for modifier in (declared.enemy_mods if enemy else declared.mods)}
    raise names.unknown(
        unknown,
        lambda nearest: _.lazy(
            "“{typed}” is not a modifier of this test. Did you mean `{key}` ({name})? Its modifiers: {known}.",
            typed=quote(unknown),
            key=nearest,
            name=known[nearest].name,
            known=Listed(modifier.name for modifier in known.values()),
        ),
    )


def looks_like_bonus(typed: str) -> bool:
    """Whether `weapon` was given as a bonus such as `2d6`, and not as the name of a weapon in a squad list."""
    return bool(re.fullmatch(r"[\s+\-−–0-9dD.,]*", typed))


def read_weapon(typed: str) -> Weapon:
    text = hyphenated("".join(typed[:LONGEST].lower().split()))
    if not text or _TWO_NUMBERS.search(typed) or not (found := _WEAPON.fullmatch(text)):
        raise Refusal(
            _.lazy(
                "I can't read “{typed}” as a weapon. Type its bonus at this range: `2d6`, `1d6+1` or a flat `+2`.",
                typed=quote(typed),
            )
        )
    weapon = Weapon(0 if found["dice"] is None else int(found["dice"] or 1), int(found["bonus"] or 0))
    if weapon.dice > MAX_WEAPON_DICE or abs(weapon.bonus) > MAX_WEAPON_BONUS:
        raise Refusal(
            _.lazy(
                "A weapon adds at most {dice}d6 and {bonus} points. Leave out the shooter's own 3d6.",
                dice=MAX_WEAPON_DICE,
                bonus=MAX_WEAPON_BONUS,
            )
        )
    return weapon


def read_cover(typed: str) -> int | str:
    # Autocomplete shows "Wood (2d6)", and a client may send that in place of the key.
    if (cover := cover_names().find(_COVER_DICE.sub("", typed))) is not None:
        dice, stated = TERRAINS[cover].cover if isinstance(cover, str) else cover, _COVER_DICE.search(typed)
        if not stated or int(stated[1]) == dice:
            return cover

    def wording(nearest: int | str) -> Text:
        return _.lazy(
            "Cover is 0 to 3 dice or a terrain, and “{typed}” is neither. Did you mean `{key}` ({name})?",
            typed=quote(typed),
            key=nearest,
            name=TERRAINS[nearest].name if isinstance(nearest, str) else COVERS[nearest],
        )

    if (whole_number(typed) or 0) > MAX_COVER:
        raise UnknownName(wording(MAX_COVER), typed, [MAX_COVER], corrections=cover_names().offers([MAX_COVER]))
    raise cover_names().unknown(typed, wording)


def read_terrain(typed: str) -> tuple[str, ...]:
    keys, unknown = split_list(typed, terrain_names())
    if unknown is not None:
        raise terrain_names().unknown(
            unknown,
            lambda nearest: _.lazy(
                "“{typed}” is not on the terrain table. Did you mean `{key}` ({name})? `/table` lists them all.",
                typed=quote(unknown),
                key=nearest,
                name=TERRAINS[nearest].name,
            ),
        )
    if len(keys) > MAX_TERRAINS:
        raise Refusal(_.lazy("One move can cross up to {most} terrains. Split it in two.", most=MAX_TERRAINS))
    return tuple(keys)


def read_more(typed: str, test: str = "priority") -> tuple[Model, ...]:
    """Each TV begins a model, and the words after it are its modifiers: `4 veteran, 3`."""
    parts = [part for part in _MODEL_START.split(_TV_WORD.sub("", typed).replace("/", ",")) if part.strip(" ,;")]
    found = [model for part in parts if (model := _MODEL.fullmatch(part))]
    if len(found) < len(parts) or len(found) > MAX_MORE:
        raise Refusal(
            _.lazy(
                "In `more`, list up to {most} models, each as a TV from 0 to 9 and its modifiers: `4 veteran, 3`.",
                most=MAX_MORE,
            )
        )
    return tuple(Model(int(model[1]), read_mods(test, model[2])) for model in found)


def write_more(models: Iterable[Model]) -> str:
    return ", ".join(" ".join([str(model.tv), *sorted(model.mods)]) for model in models)


_READERS: dict[str, Callable[[str, str], Any]] = {
    "mods": read_mods,
    "enemy_mods": lambda test, typed: read_mods(test, typed, enemy=True),
    "weapon": lambda _test, typed: read_weapon(typed),
    "cover": lambda _test, typed: read_cover(typed),
    "terrain": lambda _test, typed: read_terrain(typed),
    "more": lambda test, typed: read_more(typed, test),
}


def read_option(test: str, option: str, value: Any) -> Any:
    """A command's option as the `Request` field of the same name."""
    if option not in _READERS:
        return value
    if len(value) > LONGEST:
        raise Refusal(
            _.lazy("`{option}` is too long. Keep it to {most} characters.", option=option_name(option), most=LONGEST)
        )
    return _READERS[option](test, value)


def read_request(test: str, options: Mapping[str, Any]) -> Request:
    return Request(test, **{option: read_option(test, option, value) for option, value in options.items()})


_TOTALS = ("11", "12")
"""Either may be two faces or the total of two dice, and a result applied to a squad must not rest on a guess."""


def layout(request: Request) -> list[int]:
    """How many faces each side gives, the roller first, and again for each further shot."""
    return [hand.count for hand in plan_of(request).hands if hand.count] * request.repeats


def read_faces(request: Request, typed: str) -> tuple[tuple[int, ...], ...]:
    sizes = layout(request)
    if not sizes:
        raise Refusal(_.lazy("There are no dice to type for this roll. Leave `dice` out."))
    if total := next((word for word in faces.words_in(typed) if word in _TOTALS), None):
        raise _not_a_face(request, total)
    try:
        read = faces.read_faces(typed, [6] * sum(sizes))
    except (faces.NotANumber, faces.NotOnTheDie) as wrong:
        raise _not_a_face(request, wrong.word) from None
    except faces.WrongCount as wrong:
        raise Refusal(
            _.lazy_ngettext(
                "This roll takes {n} die, and you typed {typed}. Give the face after any re-rolls, like `{example}`.",
                "This roll takes {n} dice, and you typed {typed}. Give the faces after any re-rolls, like `{example}`.",
                sum(sizes),
                typed=wrong.count,
                example=example(request),
            )
        ) from None
    if len(sizes) > 1 and not read.splits <= set(accumulate(sizes)):
        raise Refusal(
            _.lazy(
                "The dice are split in the wrong place: they go {sizes}, yours first, like `{example}`.",
                sizes=" / ".join(map(str, sizes)),
                example=example(request),
            )
        )
    left = iter(read.faces)
    return tuple(tuple(islice(left, size)) for size in sizes)


def _not_a_face(request: Request, word: str) -> Refusal:
    return Refusal(
        _.lazy(
            "A d6 cannot show “{typed}”. Type each face from 1 to 6, with spaces between, like `{example}`.",
            typed=quote(word),
            example=example(request),
        )
    )


def example(request: Request) -> str:
    return " / ".join(" ".join("342561"[die % 6] for die in range(size)) for size in layout(request))
