"""Reads a dice expression as wargamers type it, in English, Spanish or Catalan."""

import re
import unicodedata
from dataclasses import replace
from functools import lru_cache

from bot.errors import Refusal
from bot.i18n import Domain
from bot.markup import quote, tidy
from bot.rules.dice.expression import Expression, Pool, Test

_ = Domain("dice")

MAX_DICE = 1000
MAX_SIDES = 1000
MAX_POOLS = 10
MAX_NUMBER = 1_000_000
MAX_LENGTH = 300
_SMALL_TEST = 3
"""With up to this many dice, a target that no single die can reach is read against their total."""

_SIGNS = str.maketrans("−–—×", "---*")
_N = r"([0-9]+)"
_END = r"(?![^\W\d])"
_DIE_WORD = r"(?:dados?|daus?|dice|die)"
# The plus of `4+`, as against that of `4+2` or `4 + d6`.
_OR_MORE = r"(?:\+(?![0-9(]|d[0-9%])| \+(?! ?(?:[0-9(]|d ?[0-9%]))| ?(?:o mas|o mes|or more|or better)\b)"
_COUNT = rf"(?: ?{_N}(?![0-9]|{_OR_MORE}))?"
_HIGH = r"(?:highest|high|best|mejor(?:es)?|millors?|mayor(?:es)?|majors?|(?:mas |mes )?alto?s?)"
_LOW = r"(?:lowest|low|worst|peor(?:es)?|pitjors?|menor(?:es|s)?|(?:mas |mes )?(?:bajos?|baix(?:os)?))"
_THE = r"(?:(?:the|el|los|els) )?"
_KEEP = r"(?:keep|guardar?|quedar?(?:me|se)?(?: con)?|mantener|manten|mantenir|conservar?)"
_DROP = r"(?:drop|descartar?|quitar?|treu(?:re)?)"


def _rx(pattern: str) -> re.Pattern[str]:
    return re.compile(" ?" + pattern)


_DICE = _rx(
    rf"{_N}? ?(?:{_DIE_WORD}(?: de {_N}(?: (?:caras|cares))?| d{_N})?{_END}"
    rf"|d(?:([0-9]+|%)(?:s\b)?| ([0-9]+(?![0-9]|\+(?: |$)(?![0-9(d]))|%)|(?<=[0-9]d)(?= )|(?= ?[+\-<>=]|$)))"
)
_NUMBER = _rx(_N)
_SIGN = _rx(r"([+-])(?! [0-9]+(?:st|nd|rd|th|er|[ºª]))(?= ?(?:[0-9(]|d(?: ?[0-9%]|$)|dado|dau))")
_PLUS_MINUS = _rx(r"\+(?= ?-)")
_TIMES = _rx(rf"[*x] ?{_N}(?![0-9]| ?d[0-9])")
_STAR = _rx(r"\*")
_OPEN, _CLOSE = _rx(r"\("), _rx(r"\)")
_SHORT_KEEP = _rx(rf"(k ?h|k ?l|k|dh|dl)(?![a-qs-z]){_COUNT}")
_LONG_KEEP = _rx(rf"(?:,? ?(?:{_KEEP}|({_DROP})) ?)?{_THE}(?:{_N} )?(?:{_HIGH}|({_LOW})){_END}{_COUNT}")
_PLAIN_KEEP = _rx(rf"(?:{_KEEP}|({_DROP})) ?{_N}")
_AGAIN = _rx(r",? ?(?:re-?roll(?:ing)?|repetir|repite|repitiendo|repeteix|repetint|rep|ro|rr|r) ?" + _THE)
_ONES = _rx(r"(?:ones|unos|uns)\b")
_MISSES = _rx(r"(?:misses|fails|failures|failed|fallos|fallidos|fallades|fallats|errades)\b")
_FACE = _rx(rf"(?:(?:(?<= )1-|1(?:'?s)?(?:, ?| y | i | and ))(2)|{_N})(?:'?s\b)?(?![0-9]|d[0-9])")
_ONCE = _rx(r"(?:once|una vez|un cop|una vegada)\b")
_TOTAL = _rx(r"(?:total|suma|sum)" + _END)
_HITTING = r"(?:(?:to )?hit(?:s|ting)?|need(?:s|ing)?|(?:para |per )?impact(?:a[rn]?|ando|ant|en|os?|es))"
_LEAD = rf"(?:[,:] ?)?(?:{_HITTING} ?)?(?:(?:on|at|vs\.?|a|al|con|amb|para|per|contra) ?)?"
_BRACKETED = _rx(rf"\({_N}\+\)")
_COMPARED = _rx(rf"{_LEAD}(> ?=|=>|≥|< ?=|=<|≤|!=|==|>|<|=) ?(-?[0-9]+)(?:\+(?= |$)(?! [0-9(d]))?")
_SUFFIXED = _rx(rf"{_LEAD}{_N}(?:({_OR_MORE})|-(?= |$)(?! [0-9(])| (?:o menos|o menys|or less)\b)")
_COMMENT = re.compile(r"(?:[,;:.]| -+| ?//)? +(?=[^+\-*/^<>=!%)]|<[@:a])|[,;:.]?$| ?//|(?<=\+)(?=[a-z])")
_UNFINISHED = re.compile(r"[0-9 .,+\-]+$|[0-9]* ?d ?[0-9]|\([0-9d +\-]+\)?$|x ?[0-9]")
_DOUBTFUL = re.compile(
    r"^(?:vs\.? ?|contra )?[0-9]+s?\b|\b[0-9]*d[0-9]|[+\-<>=] ?[0-9]|[0-9]\+"
    r"|\bre-?roll|\brep[ei]t|\bkeep|\bexplo|\bk[hl]"
)


@lru_cache(maxsize=1024)
def parse(typed: str) -> Expression:
    """Raises a `Refusal` that points at what it could not read."""
    if len(typed) > MAX_LENGTH:
        raise Refusal(_.lazy("That expression is over {limit} characters. Shorten it.", limit=MAX_LENGTH))
    text, _mark, marked = tidy(typed).strip("`").partition("#")
    reader = _Reader(text.strip())
    expression = reader.expression()
    if reader.finished and not marked:
        return expression
    unmarked = reader.comment()
    return replace(
        expression, comment=f"{unmarked} {marked.strip()}".strip(), doubtful=bool(_DOUBTFUL.search(_simple(unmarked)))
    )


def _simple(text: str) -> str:
    """Lower case and without accents, character for character, so that places in it match the original's."""
    if text.isascii():
        return text.lower()
    return "".join(c if c == "≠" else unicodedata.normalize("NFD", c.lower())[0] for c in text).translate(_SIGNS)


class _Reader:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.text = _simple(typed)
        self.at = 0
        self.added = False
        """Whether a plain number has been read."""

    @property
    def finished(self) -> bool:
        return self.at == len(self.text)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def stuck(self) -> Refusal:
        rest = self.typed[self.at :].strip() or self.typed
        return Refusal(
            _.lazy(
                "I can't read “{rest}” as dice. Try `2d6+3`, `6d6 4+`, `4d6kh3`, `6d6 4+ r1` or `d66`, "
                "and put `#` before a comment.",
                rest=quote(rest),
            )
        )

    def comment(self) -> str:
        found = _COMMENT.match(self.text, self.at)
        if not found or _UNFINISHED.match(self.text, found.end()):
            raise self.stuck()
        return self.typed[found.end() :].strip()

    def expression(self) -> Expression:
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
        before = self.at
        stated = bool(self.take(_TOTAL))
        if not (goal := self.test()):
            self.at = before
        return _settled(pools, bonus, goal, stated=stated and bool(goal), added=self.added)

    def sum(self) -> tuple[list[Pool], int]:
        pools: list[Pool] = []
        bonus, sign = 0, self.take(_SIGN)
        while True:
            more, number = self.term()
            factor = -1 if sign and sign[1] == "-" else 1
            while times := self.take(_TIMES):
                factor *= _number(times[1])
            if not factor:
                raise self.stuck()
            pools += _times(more, factor)
            bonus += number * factor
            self.take(_PLUS_MINUS)
            if not (sign := self.take(_SIGN)):
                return pools, bonus

    def term(self) -> tuple[list[Pool], int]:
        if self.text.count("(", 0, self.at) < MAX_POOLS and self.take(_OPEN):
            inner = self.sum()
            if not self.take(_CLOSE):
                raise self.stuck()
            return inner
        if dice := self.take(_DICE):
            return [self.pool(dice)], 0
        if not (found := self.take(_NUMBER)):
            raise self.stuck()
        number = _number(found[1])
        if number and self.take(_STAR):
            pools, bonus = self.term()
            return _times(pools, number), bonus * number
        self.added = True
        return [], number

    def pool(self, dice: re.Match[str]) -> Pool:
        named = next((group for group in dice.groups()[1:] if group), "6")
        pool = Pool(int(dice[1] or 1), 100 if named == "%" else int(named))
        if pool.count > MAX_DICE:
            raise _too_many()
        if not pool.count or not 1 <= pool.sides <= MAX_SIDES:
            raise Refusal(_.lazy("Roll at least one die, with 1 to {limit} sides, such as `1d6`.", limit=MAX_SIDES))
        misses = False
        while not self.finished:
            before = self.at
            if pool.keep is None and (keep := self.keep(pool)):
                pool = keep
            elif not (pool.again or misses) and self.take(_AGAIN):
                misses = bool(self.take(_MISSES))
                if not (misses or (again := self.faces_again())):
                    self.at = before
                    break
                pool = pool if misses else replace(pool, again=again)
                self.take(_ONCE)
            elif not pool.hits and (hits := self.test()):
                pool = replace(pool, hits=hits)
            else:
                break
        if misses:
            if not (pool.hits and _possible(pool, pool.hits)):
                raise Refusal(_.lazy("To re-roll misses, say what hits: `6d6 4+ reroll misses`."))
            pool = replace(pool, again=pool.hits.opposite())
        elif pool.again and not _possible(pool, pool.again):
            raise Refusal(
                _.lazy("No face of a d{sides} would be re-rolled. To re-roll 1s, write `r1`.", sides=pool.sides)
            )
        return pool

    def keep(self, pool: Pool) -> Pool | None:
        before = self.at
        if found := self.take(_SHORT_KEEP):
            drop, low, count = found[1][0] == "d", found[1][-1] == "l", found[2]
        elif found := self.take(_LONG_KEEP):
            drop, low, count = bool(found[1]), bool(found[3]), found[2] or found[4]
            # `2d6 high ground` and `2d6 mayor Ruiz` are comments.
            if not count and found[0].strip().isalpha() and re.match(r" [^\W\d]", self.text[self.at :]):
                self.at = before
                return None
        elif found := self.take(_PLAIN_KEEP):
            drop, low, count = bool(found[1]), bool(found[1]), found[2]
        else:
            return None
        kept = pool.count - int(count or 1) if drop else int(count or 1)
        if not 1 <= kept <= pool.count:
            raise Refusal(
                _.lazy(
                    "You can keep from 1 to {count} of those dice. `4d6kh3` keeps the highest 3 of 4.", count=pool.count
                )
            )
        return replace(pool, keep=kept, lowest=low != drop)

    def faces_again(self) -> Test | None:
        if self.take(_ONES):
            return Test("=", 1)
        if test := self.test(suffixed=False):
            return test
        if found := self.take(_FACE):
            return Test("<=", 2) if found[1] else Test("=", _number(found[2]))
        return None

    def test(self, *, suffixed: bool = True) -> Test | None:
        if found := self.take(_COMPARED):
            sign, number = found[1].replace(" ", ""), _number(found[2])
            if sign in (">", ">=", "=>", "≥"):
                return Test(">=", number + (sign == ">"))
            if sign in ("<", "<=", "=<", "≤"):
                return Test("<=", number - (sign == "<"))
            return Test("!=" if sign == "!=" else "=", number)
        if suffixed and (found := self.take(_BRACKETED)):
            return Test(">=", _number(found[1]))
        if suffixed and (found := self.take(_SUFFIXED)):
            return Test(">=" if found[2] else "<=", _number(found[1]))
        return None


def _settled(pools: list[Pool], bonus: int, goal: Test | None, *, stated: bool, added: bool) -> Expression:
    """Decide whether a target at the end is for each die or for the total."""
    last, others = pools[-1], pools[:-1]
    if last.hits and not goal and not any(pool.hits for pool in others):
        beyond = last.hits.number > last.faces[-1]
        alone = not others and not added
        if (beyond and (last.kept <= _SMALL_TEST or not alone)) or (others and (added or last.factor < 0)):
            last, goal = replace(last, hits=None), last.hits
    pools = [*others, last]
    if len({pool.hits is None for pool in pools}) > 1:
        raise Refusal(
            _.lazy("Is that target for each die or for the total? Write `2d6 4+ + 1d8 4+` or `2d6 + 1d8 total 4+`.")
        )
    for pool in pools:
        if pool.hits and not _possible(pool, pool.hits):
            raise Refusal(
                _.lazy(
                    "No face of a d{sides} makes `{target}`. To test the sum, write `{dice} total {target}`.",
                    sides=pool.sides,
                    target=pool.hits,
                    dice=replace(pool, hits=None),
                )
            )
    many = not others and last.kept > 1 and not last.hits
    if goal and not stated and many and goal.sign == ">=" and goal.number <= min(last.sides, last.kept + bonus):
        raise Refusal(
            _.lazy(
                "That total always passes. To modify each die, move the target instead: `{roll}`.",
                roll=replace(last, hits=Test(">=", max(1, goal.number - bonus))),
            )
        )
    return Expression(tuple(pools), bonus, goal)


def _times(pools: list[Pool], factor: int) -> list[Pool]:
    return pools if factor == 1 else [replace(pool, factor=pool.factor * factor) for pool in pools]


def _possible(pool: Pool, test: Test) -> bool:
    return any(map(test, pool.faces))


def _number(digits: str) -> int:
    if abs(number := int(digits)) > MAX_NUMBER:
        raise Refusal(_.lazy("Numbers in a roll go up to a million. Use a smaller one."))
    return number


def _too_many() -> Refusal:
    return Refusal(_.lazy("I roll up to 1,000 dice at once. Split it into several rolls."))
