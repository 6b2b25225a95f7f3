"""Reading faces that were rolled on a real table: `34`, `3 4`, `3+4`, `3,4`, `3-4` or `[3][4]`.

Each game words the errors itself.
"""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

D66 = 66
_D66_FACES = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))

_SIDES = re.compile(r"[/|;]|\bvs\b\.?", re.I)
_GAPS = re.compile(r"[\s,+\[\]()]+|(?<=[0-9])[-−–](?=[0-9])")
_DIGITS = re.compile(r"[0-9]+")
_AMBIGUOUS_ON_D10 = re.compile(r".*10.*|1[1-9]|20")
"""A `10` may be one die or two, and 11 to 20 may be the total of two."""


class FacesError(ValueError):
    """The text is not one face for each die."""


class NotANumber(FacesError):
    def __init__(self, word: str) -> None:
        self.word = word


class NotOnTheDie(FacesError):
    def __init__(self, word: str, sides: int, nearest: int) -> None:
        self.word, self.sides, self.nearest = word, sides, nearest


class WrongCount(FacesError):
    def __init__(self, count: int) -> None:
        self.count = count


class TypedFaces(NamedTuple):
    faces: list[int]
    splits: frozenset[int]
    """How many faces come before each `/`, `|`, `;` or `vs`, and before the end."""


def faces_of(sides: int) -> Sequence[int]:
    return _D66_FACES if sides == D66 else range(1, sides + 1)


def words_in(typed: str) -> list[str]:
    return [word for group in _groups(typed) for word in group]


def count_d10s(typed: str) -> int:
    """How many d10 the text stands for, where the roll does not say."""
    return sum(1 if word == "10" else len(word) for word in words_in(typed))


def count_faces(typed: str, sides: int) -> int:
    """How many dice of this kind the text stands for, where the roll does not say."""
    return count_d10s(typed) if sides <= 10 else len(words_in(typed))


def read_faces(typed: str, sides: Sequence[int]) -> TypedFaces:
    """One face for each of these dice, in order. Raises `FacesError`."""
    groups = _groups(typed)
    words = [word for group in groups for word in group]
    if wrong := next((word for word in words if not _DIGITS.fullmatch(word)), None):
        raise NotANumber(wrong)
    splits = frozenset(accumulate(map(len, groups)))
    if len(words) != len(sides):
        ends = list(accumulate(2 if die == D66 else 1 for die in sides))
        digits = "".join(words)
        if not (sides and _one_digit_a_die(words, sides) and len(digits) == ends[-1]):
            raise WrongCount(len(words))
        words = [digits[start:end] for start, end in zip([0, *ends], ends, strict=False)]
        cuts = accumulate(len("".join(group)) for group in groups)
        splits = frozenset(sum(end <= cut for end in ends) for cut in cuts)
    return TypedFaces([_face(word, die) for word, die in zip(words, sides, strict=True)], splits)


def _groups(typed: str) -> list[list[str]]:
    return [words for part in _SIDES.split(typed) if (words := [word for word in _GAPS.split(part) if word])]


def _one_digit_a_die(words: Sequence[str], sides: Sequence[int]) -> bool:
    """Whether the digits alone say it all, however they are spaced: `345`, or a d66 as `3 5`."""
    if 10 in sides and any(map(_AMBIGUOUS_ON_D10.fullmatch, words)):
        return False
    return all(die <= 10 or die == D66 for die in sides)


def _face(word: str, sides: int) -> int:
    face = int(word.lstrip("0")[:9] or 0)
    if face == 0 and sides in (10, 100):  # Such dice are marked 0 and 00 for their top face.
        return sides
    if face not in faces_of(sides):
        raise NotOnTheDie(word, sides, min(faces_of(sides), key=lambda each: abs(each - face)))
    return face
