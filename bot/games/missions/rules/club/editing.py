"""A design with one part of it replaced by what an organiser typed."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from bot.errors import Refusal
from bot.games.missions.rules.club.design import MARKUP, MAX_INCHES, MAX_NAME, MAX_TEXT, Design
from bot.games.missions.rules.club.distances import LABELS, usual_distances
from bot.games.missions.rules.distance import CM_PER_INCH
from bot.i18n import Domain, Text
from bot.integers import whole_number
from bot.markup import plain, quote, tidy

_ = Domain("club")

TEXTS: dict[str, Text] = {
    "story": _.lazy("Story"),
    "attacker_orders": _.lazy("The attacker's orders"),
    "defender_orders": _.lazy("The defender's orders"),
    "club_rules": _.lazy("Club rules"),
}
"""By the fields of `Design`."""


def read_name(typed: str) -> str:
    name = tidy(typed)
    if not 0 < len(name) <= MAX_NAME or set(name) & set(MARKUP):
        raise Refusal(
            _.lazy(
                "A mission's name has 1 to {most} characters, and none of {marks}",
                most=MAX_NAME,
                marks=plain(" ".join(MARKUP)),
            )
        )
    return name


def with_texts(design: Design, name: str, typed: Mapping[str, str]) -> Design:
    texts = {key: "\n".join(filter(None, map(tidy, typed.get(key, "").splitlines()))) for key in TEXTS}
    for key, text in texts.items():
        if len(text) > MAX_TEXT:
            raise Refusal(
                _.lazy(
                    "Shorten “{part}” to {most} characters: it has {n}.", part=TEXTS[key], most=MAX_TEXT, n=len(text)
                )
            )
    story, attacker, defender, rules = texts.values()
    return replace(
        design, name=read_name(name), story=story, attacker_orders=attacker, defender_orders=defender, club_rules=rules
    )


def _inches(key: str, typed: str) -> int:
    """`16`, `16"` or `40 cm`."""
    text = typed.strip().lower()
    inches: float | None = whole_number(text.removesuffix("in").rstrip("\"″”’' "))
    if text.endswith("cm") and (centimetres := whole_number(text.removesuffix("cm"))) is not None:
        inches = centimetres / CM_PER_INCH
    if inches is None or inches != int(inches) or not 1 <= inches <= MAX_INCHES:
        raise Refusal(
            _.lazy(
                "“{label}”: “{typed}” is not a whole number of inches from 1 to {most}.",
                label=LABELS.get(key) or quote(key),
                typed=quote(typed),
                most=MAX_INCHES,
            )
        )
    return int(inches)


def with_distances(design: Design, typed: Mapping[str, str]) -> Design:
    """One that is empty is the pack's."""
    usual, given = (
        usual_distances(design.based_on),
        {key: _inches(key, text) for key, text in typed.items() if text.strip()},
    )
    return replace(
        design, distances=tuple(sorted((key, value) for key, value in given.items() if usual.get(key) != value))
    )


def with_rules(design: Design, keys: Collection[str]) -> Design:
    return replace(design, special_rules=tuple(sorted(set(keys))))
