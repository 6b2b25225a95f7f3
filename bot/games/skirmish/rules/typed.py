"""Faces rolled on a real table."""

from itertools import accumulate, islice

from bot.errors import Refusal
from bot.games.skirmish.rules.hands import plan_of
from bot.games.skirmish.rules.request import Request
from bot.i18n import Domain
from bot.markup import quote
from bot.rules.dice import faces

_ = Domain("skirmish")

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
