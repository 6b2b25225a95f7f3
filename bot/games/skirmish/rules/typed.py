"""Faces rolled on a real table."""

import re
from itertools import accumulate, islice

from bot.errors import Refusal
from bot.games.skirmish.rules.hands import plan_of
from bot.games.skirmish.rules.request import Request
from bot.i18n import Domain
from bot.markup import quote

_ = Domain("skirmish")

_GROUPS = re.compile(r"[/|;]|\bvs\b\.?", re.I)
_GAPS = re.compile(r"[\s,+\[\]()]+|(?<=[0-9])-(?=[0-9])")
_FACES = {str(face): face for face in range(1, 7)}


def layout(request: Request) -> list[int]:
    """How many faces each side gives, the roller first, and again for each further shot."""
    return [hand.count for hand in plan_of(request).hands if hand.count] * request.repeats


def read_faces(request: Request, typed: str) -> tuple[tuple[int, ...], ...]:
    sizes = layout(request)
    if not sizes:
        raise Refusal(_.lazy("There are no dice to type for this roll. Leave `dice` out."))
    groups = [words for part in _GROUPS.split(typed) if (words := [word for word in _GAPS.split(part) if word])]
    words = [word for group in groups for word in group]
    if wrong := next((word for word in words if word not in _FACES), None):
        raise Refusal(
            _.lazy(
                "A d6 cannot show “{typed}”. Type each face from 1 to 6, with spaces between, like `{example}`.",
                typed=quote(wrong),
                example=example(request),
            )
        )
    if len(words) != sum(sizes):
        raise Refusal(
            _.lazy_ngettext(
                "This roll takes {n} die, and you typed {typed}. Give the face after any re-rolls, like `{example}`.",
                "This roll takes {n} dice, and you typed {typed}. Give the faces after any re-rolls, like `{example}`.",
                sum(sizes),
                typed=len(words),
                example=example(request),
            )
        )
    if len(sizes) > 1 and not set(accumulate(map(len, groups))) <= set(accumulate(sizes)):
        raise Refusal(
            _.lazy(
                "The dice are split in the wrong place: they go {sizes}, yours first, like `{example}`.",
                sizes=" / ".join(map(str, sizes)),
                example=example(request),
            )
        )
    faces = (_FACES[word] for word in words)
    return tuple(tuple(islice(faces, size)) for size in sizes)


def example(request: Request) -> str:
    return " / ".join(" ".join("342561"[die % 6] for die in range(size)) for size in layout(request))
