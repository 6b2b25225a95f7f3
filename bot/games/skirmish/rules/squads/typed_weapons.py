"""Weapons as players type them. Every word and number is used, asked about, or named in a remark."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from bot.errors import Correctable, Correction, Refusal
from bot.games.skirmish.rules.squads.armoury import TYPED_SHOTS, profile_of, typed_shots
from bot.games.skirmish.rules.squads.units import MAX_NAME, MAX_WEAPONS, TRAIT_NAMES, Arm
from bot.games.skirmish.rules.squads.weapons import ASIDE, MAX_TEXT, NO_SHOT, read_weapons, split_weapons
from bot.i18n import Domain, Text
from bot.integers import whole_number
from bot.markup import plain, quote, tidy
from bot.matching import Names, fold, hyphenated

_ = Domain("lists")

_USUAL = Names(
    {
        "Rifle": ("Kar98k", "Kar98", "K98", "K98k", "Lee-Enfield", "Enfield"),
        "Garand": ("Garand", "M1 Garand", "Garand M1"),
        **{name: (name,) for name in ("MG42", "Bren", "BAR", "StG 44", "MP40", "Sten")},
    },
    lambda name: fold(name).replace(" ", ""),
)
"""The weapons whose dice are written into a list, so that rolls by hand have them too."""
_MELEE = frozenset({"blade", "close-weapon"})
_ALSO_WEAPONS = frozenset({"gun", "anti-tank", "assault-weapon", "two-pistols", "blade", "heavy-mortar", "sawn-off"})
"""Attributes whose names can stand for a weapon."""

_END = r"(?![^\W_])"
_FLAT = rf"(?:\+ ?|-(?: (?=[0-9]+ ?(?:/|$)))?)[0-9]{{1,3}}{_END}"
_BONUS = rf"(?:(?:\+ ?)?[0-9]?d6{_END}(?: ?{_FLAT})?|{_FLAT})"
_NONE = rf"(?:[-—]{{1,3}}|n/[ad]|no|[x×]){_END}"
_BAND = rf"(?:{_BONUS}|[0-9]{_END}|{_NONE})"
# With no slashes, a bare digit may be part of a name, and so may a dash or a `no` that stands alone.
_NEAR, _FAR = r"(?:(?:(?:-|no) ){2,3})?", r"(?:(?: (?:-|no)(?!\S)){2,3})?"
_RANGES = rf"(?:{_BAND}(?: ?/ ?{_BAND})+|{_NEAR}{_BONUS}(?: (?:{_BONUS}|0(?!\S)))*{_FAR}|0$)"
_BANDS, _NO_BAND = re.compile(_BAND, re.I), re.compile(_NONE, re.I)
_FOUND = re.compile(rf"(?:^|(?<=[ :=])|(?=\+)){_RANGES}", re.I)
_SAID_DICE = re.compile(r"(?<![\w.,])([0-9])(?:d| ?(?:d6|dice|die|dados?|daus?))(?!\w)", re.I)
_COMMA = r" ?(?:, |,(?![0-9]\b)|\| ?)"
_LAST = r" ?(?:[,|;(/\n]|$)"
_NEXT_RANGE = re.compile(rf"(?<![^ :/,|])({_BAND}){_COMMA}(?={_BAND}{_LAST})", re.I)
_OWN_RANGES = re.compile(rf"(?<=[^\s;]){_COMMA}(?={_RANGES}{_LAST})", re.I)
_LIKE_DICE = re.compile(
    r"[0-9]d[0-9]|\bd(?:4|6|8|10|12|20)\b|\+ ?[0-9]|(?<!\w)-[0-9]|(?<!\S)[0-9](?:[ -][0-9])+(?!\S)", re.I
)
_LIKE_A_RULE = re.compile(
    r"(?<!\S)(?:[0-9] ?[x×]|[x×] ?[0-9]|[0-9]\+|[0-9]+ ?(?:shots?|disparos?|tiros?|trets?)"
    r"|(?:rof|cadencia|cadència) ?[0-9]"
    r"|(?:[0-9]+-)?1?[2468]0 ?cm)(?!\S)|(?<=\S )(?<!mk )(?<!mk\. )(?<!no )(?<!no\. )[0-9]$"
    r"|^[2-9](?= [^\W\d]+s\b)",
    re.I,
)
"""In a name: a quantity, a score, shots, a range, or a digit that may be meant as a bonus."""
_HOW_MANY = re.compile(r"^([1-9]) ?[x×]? (?=[^\W\d])| [x×] ?([1-9])$", re.I)
_PUNCTUATION = " :=-—/"
_LONGEST_LABEL = 80


def spelled_out(typed: str) -> tuple[str, list[Text]]:
    """The weapons as `read_weapons` takes them, and remarks on the words that were left out."""
    if len(typed) > MAX_TEXT or whole_number(typed) is not None:
        return typed, []
    text = _SAID_DICE.sub(r"\1d6", hyphenated("\n".join(map(tidy, typed.splitlines()))))
    parts, unused = list[str](), list[str]()
    for part in map(tidy, split_weapons(_OWN_RANGES.sub(" ", _NEXT_RANGE.sub(r"\1/", text)))):
        if parts and "(" not in part and TRAIT_NAMES.find(part) not in (None, *_ALSO_WEAPONS):
            parts[-1] += f" ({part})"
        else:
            parts.append(_spelled(part, unused))
    remark = _.lazy("Among the weapons, I did not use “{words}”.", words=plain(" · ".join(unused)))
    return "; ".join(parts), [remark] if unused else []


def _spelled(part: str, unused: list[str]) -> str:
    body, asides = tidy(ASIDE.sub(" ", part)), [each.strip() for each in ASIDE.findall(part)]
    for place, aside in enumerate(asides):
        if not _FOUND.search(body) and (found := _FOUND.match(aside)) and aside[found.end() :][:1] in ",;":
            body, asides[place] = f"{body} {found[0]}".strip(), aside[found.end() :]
    found = _FOUND.search(body)
    name, after = (body[: found.start()].rstrip(_PUNCTUATION), body[found.end() :]) if found else (body, "")
    if (
        _LIKE_DICE.search(name)
        or _LIKE_DICE.search(after)
        or re.fullmatch(r"\W*[0-9][\W0-9]*", after)
        or body.isdigit()
    ):
        raise _unclear(part)
    bands = _bands(part, found[0], named=bool(name)) if found else ""
    after = after.strip(_PUNCTUATION + ".")
    if not name and after:
        name = after
    elif TRAIT_NAMES.find(after):
        asides.append(after)
    elif TYPED_SHOTS.fullmatch(after) and len(name) + len(after) < MAX_NAME:
        name = f"{name} {after}"
    elif after:
        unused.append(after)
    return " ".join([name, bands, *(f"({aside})" for aside in asides)]).strip()


def _bands(part: str, typed: str, *, named: bool) -> str:
    dashes = re.match(_NEAR, typed, re.I)
    near = dashes[0] if dashes else ""
    bands = near.split() + _BANDS.findall(typed[len(near) :])
    # `Rifle - 2/1` may have no minus, and `2d6 +1 +1` two ranges or three.
    if (named and re.match(r"- [0-9]", typed)) or (
        "/" not in typed and bands[1:] and re.search(r"(?i)d6 [+-] ?[0-9]\b", typed)
    ):
        raise _unclear(part)
    marks = "".join("-" if _NO_BAND.fullmatch(band) else "b" for band in bands)
    if "-" in marks.strip("-"):
        raise Refusal(
            _.lazy(
                "“{typed}” has a range with no shot between two that have one. For a shot with no bonus, write `0`.",
                typed=quote(part),
            )
        )
    written = (
        NO_SHOT if mark == "-" else f"+{band}" if band.isdigit() else band.replace(" ", "")
        for band, mark in zip(bands, marks, strict=True)
    )
    return "/".join(written) if "b" in marks else ""


def _unclear(part: str) -> Refusal:
    text = _.lazy(
        "I can't tell the dice of “{typed}”. Put `/` between ranges and `;` between weapons, and use only d6: "
        "`Sten 2d6/1d6/-/-; Pistol 1d6+1`.",
        typed=quote(part),
    )
    readings = [each for each in _readings(part) if each != part] if len(part) <= _LONGEST_LABEL else []
    return Correctable(text, [Correction(each, each) for each in readings], typed=part, question=True)


def _readings(part: str) -> Iterable[str]:
    """As a bonus for each range, or as two weapons."""
    single = r"(?:\+?[0-9]d6|(?:\+|(?<= )-)[0-9]|(?<![\w.,])[0-9])(?![\w.,])"
    if (run := re.search(rf"(?<![\w/])(?:- )?{single}(?:[ /-]*{single})*(?= ?(?:\(|$))", part, re.I)) and run.start():
        bands = "/".join(re.findall(single, run[0], re.I))
        yield f"{part[: run.start()].rstrip(_PUNCTUATION)} {bands}{part[run.end() :]}"
    end = first.end() if (first := _FOUND.search(part)) else len(part)
    if (second := re.match(r"[ /]+([^\W\d].*)", part[end:])) and _FOUND.search(second[1]):
        yield f"{part[:end]}; {second[1]}"


def with_usual_dice(arms: Sequence[Arm]) -> tuple[tuple[Arm, ...], list[Text]]:
    """The weapons, with our dice for those that we know and that have none, and remarks on what may not be as meant."""
    filled, remarks = list[Arm](), list[Text]()
    for arm in _one_by_one(arms):
        name = quote(arm.name)
        if not arm.bonuses and (usual := _USUAL.find(arm.name)):
            arm = replace(arm, bonuses=profile_of(Arm(usual)).dice)
            dice = profile_of(arm).written_dice
            remarks.append(_.lazy("{name} had no dice, so it has those of our table: `{dice}`.", name=name, dice=dice))
        elif not arm.bonuses and (dice := profile_of(arm).written_dice):
            text = _.lazy("{name} has no dice. While I keep the turn it has those of our table: `{dice}`.")
            remarks.append(text.format(name=name, dice=dice))
        elif not arm.bonuses and arm.name and _MELEE.isdisjoint(arm.traits):
            remarks.append(
                _.lazy(
                    "{name} has no dice, so it adds nothing to a shot. Put any after its name: `2d6/1d6`.", name=name
                )
            )
        if shots := typed_shots(arm):
            remarks.append(
                _.lazy_ngettext(
                    "While I keep the turn, {name} fires {n} shot.",
                    "While I keep the turn, {name} fires {n} shots.",
                    shots,
                    name=name,
                )
            )
        if rules := [each[0] for each in _LIKE_A_RULE.finditer(TYPED_SHOTS.sub("", arm.name) if shots else arm.name)]:
            words = quote(" · ".join(rules))
            remarks.append(_.lazy("In {name}, I took “{words}” only as part of the name.", name=name, words=words))
        if TRAIT_NAMES.within(arm.name) not in (None, "gun", *arm.traits):
            remarks.append(
                _.lazy("{name} is only a name. An attribute goes in brackets: `MG42 2d6 (devastating)`.", name=name)
            )
        filled.append(arm)
    return tuple(filled), list(dict.fromkeys(remarks))


def _one_by_one(arms: Sequence[Arm]) -> list[Arm]:
    """`Grenade x2` is two grenades, if the unit has room for them."""
    found = list[Arm]()
    for place, arm in enumerate(arms):
        many = _HOW_MANY.search(arm.name) if profile_of(arm).one_use else None
        count = int(many[1] or many[2]) if many else 0
        fits = 0 < count <= MAX_WEAPONS - len(found) - len(arms[place + 1 :])
        found += [replace(arm, name=_HOW_MANY.sub("", arm.name, 1))] * count if fits else [arm]
    return found


def counted(arms: Iterable[Arm]) -> list[Arm]:
    """For players to read: two grenades in a row are `Grenade ×2`, which `read_typed_weapons` takes apart again."""
    found = list[Arm]()
    for arm, run in groupby(arms):
        name = f"{arm.name} ×{len(alike := list(run))}"
        found += [replace(arm, name=name)] if alike[1:] and profile_of(arm).one_use and len(name) <= MAX_NAME else alike
    return found


def read_typed_weapons(typed: str) -> tuple[tuple[Arm, ...], list[Text]]:
    """The weapons, and the remarks to show with them."""
    text, unused = spelled_out(typed)
    arms, remarks = with_usual_dice(read_weapons(text))
    return arms, [*unused, *remarks]
