"""What a dice expression means, and rolling one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from bot.errors import Refusal
from bot.i18n import Domain
from bot.markup import quote
from bot.rules.dice.faces import D66, NotANumber, NotOnTheDie, WrongCount, faces_of, read_faces
from bot.rules.dice.source import Dice

_ = Domain("dice")

_NONE: frozenset[int] = frozenset()

Sign = Literal[">=", "<=", "=", "!="]


@dataclass(frozen=True, slots=True)
class Test:
    sign: Sign
    number: int

    def __call__(self, value: int) -> bool:
        if self.sign == ">=":
            return value >= self.number
        if self.sign == "<=":
            return value <= self.number
        return (value == self.number) == (self.sign == "=")

    def opposite(self) -> "Test":
        if self.sign in ("=", "!="):
            return Test("!=" if self.sign == "=" else "=", self.number)
        return Test("<=", self.number - 1) if self.sign == ">=" else Test(">=", self.number + 1)

    def __str__(self) -> str:
        return f"{self.number}+" if self.sign == ">=" else f"{self.sign}{self.number}"


@dataclass(frozen=True, slots=True)
class Pool:
    """Dice of one kind. They are re-rolled, then some are kept, and then those are added up or counted."""

    count: int
    sides: int
    factor: int = 1
    """Negative for dice that are subtracted."""
    again: Test | None = None
    """Faces that are re-rolled, once."""
    keep: int | None = None
    lowest: bool = False
    hits: Test | None = None

    @property
    def faces(self) -> Sequence[int]:
        return faces_of(self.sides)

    @property
    def kept(self) -> int:
        return self.count if self.keep is None else self.keep

    def worth(self, face: int) -> int:
        return face if self.hits is None else int(self.hits(face))

    def __str__(self) -> str:
        text = f"{self.count}d{self.sides}"
        if self.keep is not None:
            text += f"k{'l' if self.lowest else 'h'}{self.keep}"
        if self.hits:
            text += f" {self.hits}"
        if self.again:
            text += f" r{'' if self.again.sign == '=' else self.again.sign}{self.again.number}"
        return text if abs(self.factor) == 1 else f"{text} × {abs(self.factor)}"


@dataclass(frozen=True)
class Expression:
    pools: tuple[Pool, ...]
    bonus: int = 0
    goal: Test | None = None
    """What the total must be to pass."""
    comment: str = ""
    doubtful: bool = False
    """The comment was not marked as one, and holds what may have been meant as part of the roll."""

    @cached_property
    def count(self) -> int:
        return sum(pool.count for pool in self.pools)

    @property
    def counts_hits(self) -> bool:
        return self.pools[0].hits is not None

    def __str__(self) -> str:
        return self.canonical

    @cached_property
    def canonical(self) -> str:
        """In the notation's plainest form, without the comment. It parses back to the same roll."""
        text = " ".join(f"{'-' if pool.factor < 0 else '+'} {pool}" for pool in self.pools).removeprefix("+ ")
        if self.bonus:
            text += f" {'-' if self.bonus < 0 else '+'} {abs(self.bonus)}"
        if self.goal:
            text += f" total {self.goal}" if self.goal.number >= 0 else f" total {self.goal.sign}{self.goal.number}"
        return text


class Thrown(NamedTuple):
    pool: Pool
    faces: list[int]
    """After any re-rolls."""
    replaced: dict[int, int]
    """The first face of each re-rolled die, by its place."""
    dropped: frozenset[int]
    value: int
    """Before the pool's factor."""


class Rolled(NamedTuple):
    expression: Expression
    throws: tuple[Thrown, ...]
    total: int
    typed: bool = False

    @property
    def passed(self) -> bool | None:
        return self.expression.goal(self.total) if self.expression.goal else None


def roll(expression: Expression, dice: Dice) -> Rolled:
    throws = []
    for pool in expression.pools:
        faces = _throw(pool, pool.count, dice)
        replaced = {place: face for place, face in enumerate(faces) if pool.again(face)} if pool.again else {}
        if replaced:
            for place, face in zip(replaced, _throw(pool, len(replaced), dice), strict=True):
                faces[place] = face
        throws.append(_read(pool, faces, replaced))
    return _added(expression, throws, typed=False)


def enter(expression: Expression, typed: str) -> Rolled:
    """The result of faces rolled on a real table, after any re-rolls."""
    left = iter(_typed_faces(expression, typed))
    throws = [_read(pool, [next(left) for _die in range(pool.count)], {}) for pool in expression.pools]
    return _added(expression, throws, typed=True)


def _typed_faces(expression: Expression, typed: str) -> list[int]:
    try:
        return read_faces(typed, [pool.sides for pool in expression.pools for _die in range(pool.count)]).faces
    except NotANumber as wrong:
        problem = _.lazy("“{word}” is not a face of a die. Type just the faces, such as `3 4`.", word=quote(wrong.word))
    except WrongCount as wrong:
        problem = _.lazy_ngettext(
            "`{roll}` takes {n} die and you typed {typed}. Give each face once, after any re-rolls.",
            "`{roll}` takes {n} dice and you typed {typed}. Give each face once, after any re-rolls.",
            expression.count,
            roll=expression,
            typed=wrong.count,
        )
    except NotOnTheDie as wrong:
        problem = _.lazy(
            "A d{sides} cannot show {face}. The nearest face is {nearest}.",
            sides=wrong.sides,
            face=quote(wrong.word),
            nearest=wrong.nearest,
        )
    raise Refusal(problem)


def _throw(pool: Pool, count: int, dice: Dice) -> list[int]:
    if pool.sides == D66:
        return [10 * dice.roll(6) + dice.roll(6) for _die in range(count)]
    return dice.many(count, pool.sides)


def _read(pool: Pool, faces: list[int], replaced: dict[int, int]) -> Thrown:
    kept, dropped = faces, _NONE
    if pool.keep is not None:
        order = sorted(range(pool.count), key=faces.__getitem__, reverse=not pool.lowest)
        kept, dropped = [faces[place] for place in order[: pool.keep]], frozenset(order[pool.keep :])
    return Thrown(pool, faces, replaced, dropped, sum(map(pool.hits, kept) if pool.hits else kept))


def _added(expression: Expression, throws: list[Thrown], *, typed: bool) -> Rolled:
    total = expression.bonus
    for throw in throws:
        total += throw.pool.factor * throw.value
    return Rolled(expression, tuple(throws), total, typed)
