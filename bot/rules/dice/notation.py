"""Reads a dice expression as wargamers type it, in English, Spanish or Catalan.

The reader moves one cursor from left to right, and only a pattern of `words` moves it. All that is past the cursor when
it stops is refused, or handed back as `Expression.unused`.
"""

import re
from dataclasses import replace
from functools import lru_cache

from bot.errors import Correctable, Correction, Refusal
from bot.i18n import Domain
from bot.markup import quote, tidy
from bot.rules.dice import readings, words
from bot.rules.dice.expression import Expression, Pool, Stage, Test
from bot.rules.dice.readings import Ambiguous, possible
from bot.rules.dice.words import simplified, value_of

_ = Domain("dice")

MAX_DICE = 1000
"""In a roll with stages, each die counts once more for each stage."""
MAX_SIDES = 1000
MAX_POOLS = 10
MAX_STAGES = 4
MAX_NUMBER = 1_000_000
MAX_LENGTH = 300
_D666 = 666


@lru_cache(maxsize=1024)
def parse(typed: str) -> Expression:
    """Raises a `Refusal` that points at what it could not read, or a `Correctable` that offers each reading."""
    whole = _tidied(typed)
    if several := words.SEVERAL_ROLLS.match(simplified(whole)):
        raise _several_rolls(typed, value_of(several[1]), whole[several.end() :])
    text, mark, marked = whole.partition("#")
    reader = _Reader(text.strip())
    try:
        expression = reader.expression()
    except Ambiguous as doubt:
        rest = f"{reader.typed[reader.at :]} {mark}{marked}".rstrip()
        offers = [Correction(label, f"{reading}{rest}") for label, reading in doubt.readings]
        raise Correctable(doubt.text, offers, typed=typed, question=len(offers) > 1) from None
    unused = reader.unused()
    return replace(
        expression,
        comment=f"{unused} {marked.strip()}".strip(),
        unused=unused,
        doubtful=bool(words.DOUBTFUL.search(simplified(unused))),
    )


@lru_cache(maxsize=1024)
def parse_logged(canonical: str) -> Expression:
    """An expression from a log, as any release wrote it. Its meaning was settled then, so nothing is asked."""
    return _Reader(_tidied(canonical, 2 * MAX_LENGTH), from_log=True).logged()


def _tidied(typed: str, limit: int = MAX_LENGTH) -> str:
    if len(typed) > limit:
        raise Refusal(_.lazy("That expression is over {limit} characters. Shorten it.", limit=limit))
    return tidy(typed).strip("`")


def _several_rolls(typed: str, times: int, roll: str) -> Correctable:
    return Correctable(
        _.lazy(
            "I make one roll at a time. For {times} rolls, make the first and tap **Roll again**. "
            "To multiply one roll, write `{times}*2d6`.",
            times=times,
        ),
        [Correction(_.lazy("One roll"), roll), Correction(_.lazy("Times {times}", times=times), f"{times}*{roll}")],
        typed=typed,
    )


class _Reader:
    def __init__(self, typed: str, *, from_log: bool = False) -> None:
        self.typed = typed
        self.text = simplified(typed)
        self.at = 0
        self.from_log = from_log
        self.added = False
        """Whether a plain number has been read."""
        self.bracketed = False
        """Whether a count of hits was set apart, which shows that a number beside it is not for each die."""
        self.worded = False
        """Whether a comparison was in words."""

    @property
    def finished(self) -> bool:
        return self.at == len(self.text)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def clause_ends(self) -> bool:
        return bool(words.CLAUSE_ENDS.match(self.text, self.at))

    def stuck(self) -> Refusal:
        rest = self.typed[self.at :].strip() or self.typed
        text = _.lazy(
            "I can't read “{rest}” as dice. Try `2d6+3`, `6d6 4+`, `4d6kh3`, `6d6 4+ r1` or `d66`, "
            "and put `#` before a comment.",
            rest=quote(rest),
        )
        if not self.at and (label := words.LABEL_FIRST.match(self.text)):
            turned = f"{self.typed[label.end() :]} # {self.typed[: label.end(1)]}"
            return Correctable(text, [Correction(turned, turned)], typed=self.typed)
        return Refusal(text)

    def unused(self) -> str:
        found = words.COMMENT.match(self.text, self.at)
        if not found or words.UNFINISHED.match(self.text, found.end()):
            raise self.stuck()
        return self.typed[found.end() :].strip()

    def logged(self) -> Expression:
        pools, bonus = self.dice()
        expression = Expression(tuple(pools), bonus)
        while stage := self.stage(pools[0]):
            expression = _within_limits(replace(expression, stages=(*expression.stages, stage)))
        expression = replace(expression, goal=self.total())
        if not self.finished:
            raise self.stuck()
        return expression

    def expression(self) -> Expression:
        self.take(words.ROLL)
        pools, bonus = self.dice()
        if any(pool.sides == _D666 for pool in pools):
            digits = [(_.lazy("Three d6 as digits"), "d6x100 + d6x10 + d6")]
            raise Ambiguous(
                _.lazy("For three d6 read as digits, write `d6x100 + d6x10 + d6`."),
                *(digits if pools == [Pool(1, _D666)] and not bonus else ()),
            )
        expression = readings.settled(pools, bonus, added=self.added, worded=self.worded)
        readings.require_clear_targets(expression)
        if expression.goal:
            return expression
        if expression.counts_hits and bonus and not self.bracketed:
            raise readings.bonus_question(expression)
        while stage := self.stage(pools[0]):
            expression = _within_limits(readings.with_stage(expression, stage))
            readings.require_clear_targets(expression)
        if goal := self.total():
            return replace(expression, goal=goal)
        if not expression.counts_hits:
            readings.require_likely_goal(expression := replace(expression, goal=self.test()))
            return expression
        goal = Test(">=", _number(found[1])) if (found := self.take(words.NEXT_TARGET)) else self.test()
        if goal and possible(pools[0], goal):
            raise readings.second_target_question(expression, goal)
        return replace(expression, goal=goal)

    def dice(self) -> tuple[list[Pool], int]:
        pools, bonus = self.sum()
        if not pools:
            self.at = 0
            raise self.stuck()
        if len(pools) > MAX_POOLS:
            raise Refusal(
                _.lazy("That is more than {limit} groups of dice. Split it into several rolls.", limit=MAX_POOLS)
            )
        if sum(pool.count for pool in pools) > MAX_DICE:
            raise _too_many()
        for size in (bonus, *(pool.factor for pool in pools)):
            _number(str(size))
        return pools, bonus

    def sum(self) -> tuple[list[Pool], int]:
        pools: list[Pool] = []
        bonus, sign = 0, self.take(words.SIGN)
        while True:
            more, number = self.term()
            self.take(words.LENGTH_UNIT)
            factor = -1 if sign and any(sign.groups()) else 1
            while times := self.take(words.TIMES):
                factor *= _number(times[1] or times[2])
            if not factor:
                raise self.stuck()
            pools += _times(more, factor)
            bonus += number * factor
            self.take(words.PLUS_MINUS)
            if not (sign := self.take(words.SIGN)):
                return pools, bonus

    def term(self) -> tuple[list[Pool], int]:
        if self.text.count("(", 0, self.at) < MAX_POOLS and self.take(words.OPEN):
            pools, bonus = self.sum()
            if not self.take(words.CLOSE):
                raise self.stuck()
            self.bracketed |= bool(pools) and not bonus
            return pools, bonus
        if dice := self.take(words.DICE):
            return [self.pool(dice)], 0
        if not (found := self.take(words.NUMBER)):
            raise self.stuck()
        number = _number(found[1])
        if number and self.take(words.STAR):
            pools, bonus = self.term()
            return _times(pools, number), bonus * number
        self.added = True
        return [], number

    def pool(self, dice: re.Match[str]) -> Pool:
        named = next((group for group in dice.groups()[1:] if group), "6")
        pool = Pool(value_of(dice[1] or "1"), 100 if named == "%" else value_of(named))
        if pool.count > MAX_DICE:
            raise _too_many()
        if not pool.count or not 1 <= pool.sides <= MAX_SIDES:
            raise Refusal(_.lazy("Roll at least one die, with 1 to {limit} sides, such as `1d6`.", limit=MAX_SIDES))
        again: Test | bool | None = None
        while not self.finished:
            if not pool.hits and (hits := self.test()):
                pool = replace(pool, hits=hits)
                self.take(words.TO_HIT)
            elif pool.keep is None and (keep := self.keep(pool)):
                pool = keep
            elif again is not None or (again := self.again()) is None:
                break
        if self.from_log and isinstance(again, Test):  # `1+ reroll misses` was logged as `r<=0`.
            return replace(pool, again=again)
        return replace(pool, again=_faces_again(pool, again))

    def keep(self, pool: Pool) -> Pool | None:
        before = self.at
        if found := self.take(words.SHORT_KEEP):
            drop, low, count = found[1][0] == "d", found[1][-1] in "ld", found[2]
        elif found := self.take(words.LONG_KEEP):
            drop, low, count = bool(found["drop"]), bool(found["low"]), found[3] or found[5]
            # `2d6 high ground` and `2d6 el alto del cerro` are comments.
            if not (count or drop or found["keep"] or self.clause_ends()):
                self.at = before
                return None
        elif found := self.take(words.PLAIN_KEEP):
            drop, low, count = bool(found[1]), bool(found[1]), found[2]
        else:
            return None
        kept = pool.count - value_of(count or "1") if drop else value_of(count or "1")
        if not 1 <= kept <= pool.count:
            raise Refusal(
                _.lazy(
                    "You can keep from 1 to {count} of those dice. `4d6kh3` keeps the highest 3 of 4.", count=pool.count
                )
            )
        return replace(pool, keep=kept, lowest=low != drop)

    def again(self) -> Test | bool | None:
        """The faces to re-roll, or else True for the hits and False for the misses."""
        before = self.at
        if not (verb := self.take(words.AGAIN)):
            return None
        if verb[1] and self.take(words.SOME_DICE):
            raise Refusal(
                _.lazy(
                    "I re-roll by face, not a number of dice. Roll first and then roll that die by itself, "
                    "or write `r1` to re-roll every 1."
                )
            )
        again: Test | bool | None
        if self.take(words.MISSES):
            again = False
        elif self.take(words.HITS):
            again = True
        elif found := self.take(words.LOWEST_FACES):
            again = Test("<=", _number(found[1] or found[2]))
        elif verb[1] and (found := self.take(words.SUFFIXED)):
            again = Test(">=" if found[2] else "<=", _number(found[1]))
        elif (again := self.comparison()) is None and (found := self.take(words.FACES) or self.take(words.FACE)):
            again = Test("=", _number(found[1]))
        if again is None:
            self.at = before
        else:
            self.take(words.ONCE)
        return again

    def stage(self, like: Pool) -> Stage | None:
        before = self.at
        if found := self.take(words.NAMED_AFTER):
            saves, test = found[2], Test(">=", _number(found[1]))
        elif (found := self.take(words.STAGE)) and (target := self.test() or self.stage_target()):
            saves, test = found[1], target
        else:
            self.at = before
            return None
        return Stage(test, bool(saves), _faces_again(Pool(1, like.sides, hits=test), self.again()))

    def stage_target(self) -> Test | None:
        return Test(">=", _number(found[1])) if (found := self.take(words.STAGE_TARGET)) else None

    def total(self) -> Test | None:
        before = self.at
        if self.take(words.TOTAL) and (goal := self.test() or self.stage_target()):
            return goal
        self.at = before
        return None

    def test(self) -> Test | None:
        if test := self.comparison():
            return test
        if found := self.take(words.SUFFIXED):
            return Test(">=" if found[2] else "<=", _number(found[1]))
        if found := self.take(words.BRACKETED) or self.take(words.BARE_TARGET):
            return Test(">=", _number(next(filter(None, found.groups()))))
        return None

    def comparison(self) -> Test | None:
        if found := self.take(words.COMPARED):
            return _compared(found[1].replace(" ", ""), _number(found[2]))
        for sign, pattern in words.WORDED:
            if found := self.take(pattern):
                self.worded = True
                return _compared(sign, _number(found[1]))
        return None


def _compared(sign: str, number: int) -> Test:
    if sign in (">", ">=", "=>", "≥"):
        return Test(">=", number + (sign == ">"))
    if sign in ("<", "<=", "=<", "≤"):
        return Test("<=", number - (sign == "<"))
    return Test("!=" if sign == "!=" else "=", number)


def _faces_again(pool: Pool, again: Test | bool | None) -> Test | None:
    if isinstance(again, bool):
        if not (pool.hits and possible(pool, pool.hits)):
            raise Refusal(_.lazy("To re-roll misses, say what hits: `6d6 4+ reroll misses`."))
        faces = pool.hits if again else pool.hits.opposite()
        return faces if possible(pool, faces) else None
    if again and not possible(pool, again):
        raise Refusal(_.lazy("No face of a d{sides} would be re-rolled. To re-roll 1s, write `r1`.", sides=pool.sides))
    return again


def _within_limits(expression: Expression) -> Expression:
    if len(expression.stages) > MAX_STAGES:
        raise Refusal(_.lazy("That is more than {limit} stages. Split it into several rolls.", limit=MAX_STAGES))
    if expression.count * (1 + len(expression.stages)) > MAX_DICE:
        raise _too_many()
    return expression


def _times(pools: list[Pool], factor: int) -> list[Pool]:
    return pools if factor == 1 else [replace(pool, factor=pool.factor * factor) for pool in pools]


def _number(typed: str) -> int:
    if abs(number := value_of(typed)) > MAX_NUMBER:
        raise Refusal(_.lazy("Numbers in a roll go up to a million. Use a smaller one."))
    return number


def _too_many() -> Refusal:
    return Refusal(_.lazy("I roll up to 1,000 dice at once. Split it into several rolls."))
