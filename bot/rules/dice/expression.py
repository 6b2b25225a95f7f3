"""What a dice expression means, and rolling one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, islice
from typing import Literal, NamedTuple

from bot.errors import Refusal
from bot.i18n import Domain
from bot.markup import quote
from bot.rules.dice.faces import D66, NotANumber, NotOnTheDie, TypedFaces, WrongCount, count_faces, faces_of, read_faces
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
        return f"{self.number}+" if self.sign == ">=" and self.number >= 0 else f"{self.sign}{self.number}"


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
            text += _reroll(self.again)
        return text if abs(self.factor) == 1 else f"{text} × {abs(self.factor)}"


def _reroll(faces: Test) -> str:
    return f" r{'' if faces.sign == '=' else faces.sign}{faces.number}"


@dataclass(frozen=True, slots=True)
class Stage:
    """A die for each success so far. Those that pass go on, unless they are `saves`: then those that fail do."""

    test: Test
    saves: bool = False
    again: Test | None = None

    def pool(self, count: int, sides: int) -> Pool:
        return Pool(count, sides, again=self.again, hits=self.test)

    def __str__(self) -> str:
        return f"{'save' if self.saves else 'then'} {self.test}{_reroll(self.again) if self.again else ''}"


@dataclass(frozen=True)
class Expression:
    pools: tuple[Pool, ...]
    bonus: int = 0
    goal: Test | None = None
    """What the total must be to pass."""
    comment: str = ""
    doubtful: bool = False
    """The unused words hold what may have been meant as part of the roll."""
    stages: tuple[Stage, ...] = ()
    """Only after a plain count of hits, on dice of one kind."""
    unused: str = ""
    """The part of the comment that was not marked as one. A reply must name it."""

    @cached_property
    def count(self) -> int:
        return sum(pool.count for pool in self.pools)

    @property
    def counts_hits(self) -> bool:
        return self.pools[0].hits is not None

    def sides(self, count: int) -> list[int]:
        """Of each die, without re-rolls: the pools', and then the stages' until there are `count` in all."""
        first = [pool.sides for pool in self.pools for _die in range(pool.count)]
        return first + [first[0]] * (count - len(first)) if self.stages else first

    def __str__(self) -> str:
        return self.canonical

    @cached_property
    def canonical(self) -> str:
        """In the notation's plainest form, without the comment. It parses back to the same roll."""
        text = " ".join(f"{'-' if pool.factor < 0 else '+'} {pool}" for pool in self.pools).removeprefix("+ ")
        if self.bonus:
            text = f"({text})" if self.counts_hits else text
            text += f" {'-' if self.bonus < 0 else '+'} {abs(self.bonus)}"
        text += "".join(f" {stage}" for stage in self.stages)
        if self.goal:
            text += f" total {self.goal}"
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


class Staged(NamedTuple):
    stage: Stage
    thrown: Thrown
    """Its value is how many dice passed."""

    @property
    def left(self) -> int:
        """The successes that go on."""
        return self.thrown.pool.count - self.thrown.value if self.stage.saves else self.thrown.value


class Rolled(NamedTuple):
    expression: Expression
    throws: tuple[Thrown, ...]
    total: int
    typed: bool = False
    stages: tuple[Staged, ...] = ()

    @property
    def hits(self) -> int:
        """The total before any stages."""
        return self.stages[0].thrown.pool.count if self.stages else self.total

    @property
    def faces(self) -> list[int]:
        """Of every die, in order and after any re-rolls."""
        return [face for thrown in (*self.throws, *(each.thrown for each in self.stages)) for face in thrown.faces]

    @property
    def passed(self) -> bool | None:
        return self.expression.goal(self.total) if self.expression.goal else None


def roll(expression: Expression, dice: Dice) -> Rolled:
    return _rolled(expression, lambda pool: roll_pool(pool, dice), typed=False)


def roll_pool(pool: Pool, dice: Dice) -> Thrown:
    faces = _throw(pool, pool.count, dice)
    replaced = {place: face for place, face in enumerate(faces) if pool.again(face)} if pool.again else {}
    if replaced:
        for place, face in zip(replaced, _throw(pool, len(replaced), dice), strict=True):
            faces[place] = face
    return _read(pool, faces, replaced)


def enter(expression: Expression, typed: str) -> Rolled:
    """The result of faces rolled on a real table, after any re-rolls. Each stage's follow those of the one before."""
    given = _typed_faces(expression, typed)
    left, counts = iter(given.faces), []

    def next_faces(pool: Pool) -> Thrown:
        counts.append(pool.count)
        if len(faces := list(islice(left, pool.count))) < pool.count:
            raise _wrong_stages(expression, counts, len(given.faces))
        return _read(pool, faces, {})

    rolled = _rolled(expression, next_faces, typed=True)
    if expression.stages and not given.splits <= set(accumulate(counts)):
        raise _wrong_stages(expression, counts, len(given.faces))
    return rolled


def _wrong_stages(expression: Expression, counts: list[int], typed: int) -> Refusal:
    return Refusal(
        _.lazy(
            "With those faces `{roll}` takes {counts} dice so far, and you typed {typed}. "
            "Type a face for each die of each stage, with `/` between the stages.",
            roll=expression,
            counts=" / ".join(map(str, counts)),
            typed=typed,
        )
    )


def _typed_faces(expression: Expression, typed: str) -> TypedFaces:
    try:
        return read_faces(typed, expression.sides(count_faces(typed, expression.pools[0].sides)))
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


def _rolled(expression: Expression, throw: Callable[[Pool], Thrown], *, typed: bool) -> Rolled:
    throws = tuple(map(throw, expression.pools))
    total = expression.bonus + sum(thrown.pool.factor * thrown.value for thrown in throws)
    stages: list[Staged] = []
    for stage in expression.stages:
        stages.append(Staged(stage, throw(stage.pool(total, expression.pools[0].sides))))
        total = stages[-1].left
    return Rolled(expression, throws, total, typed, tuple(stages))
