"""Settling what a well-formed expression means. Where it could mean two things, the player is asked."""

from collections.abc import Sequence
from dataclasses import replace

from bot.errors import Refusal
from bot.i18n import Domain, Text
from bot.rules.dice.expression import Expression, Pool, Stage, Test

_ = Domain("dice")

SMALL_TEST = 3
"""With up to this many dice, a target that means nothing for a single die is read against their total."""


class Ambiguous(Exception):
    """Each reading is a label, and the expression to put in the place of all that has been read so far."""

    def __init__(self, text: Text, *readings: tuple[Text, object]) -> None:
        self.text, self.readings = text, readings


def possible(pool: Pool, test: Test) -> bool:
    return any(map(test, pool.faces))


def settled(pools: Sequence[Pool], bonus: int, *, added: bool, worded: bool) -> Expression:
    """Decide whether the last group's target is for each die or for the total.

    `added` is whether a plain number was typed, and `worded` whether the target was a comparison in words.
    """
    *others, last = pools
    if last.hits and not any(pool.hits for pool in others):
        on_total = Expression((*others, replace(last, hits=None)), bonus, last.hits)
        beyond = last.hits.number > last.faces[-1] - (last.hits.sign == "<=")
        alone = not others and not added
        if (beyond and (last.kept <= SMALL_TEST or not alone)) or (others and (added or last.factor < 0)):
            return on_total
        if worded and alone and 1 < last.kept <= SMALL_TEST:
            raise Ambiguous(
                _.lazy("Is `{target}` for each die or for the total?", target=last.hits),
                (_.lazy("Each die"), last),
                (_.lazy("The total"), on_total),
            )
    return Expression(tuple(pools), bonus)


def require_clear_targets(expression: Expression) -> None:
    pools = expression.pools
    if len({pool.hits is None for pool in pools}) > 1:
        each = tuple(replace(pool, hits=pool.hits or pools[-1].hits) for pool in pools)
        total = Expression(tuple(replace(pool, hits=None) for pool in pools), expression.bonus, pools[-1].hits)
        readings = [(_.lazy("Each die"), Expression(each, expression.bonus)), (_.lazy("The total"), total)]
        raise Ambiguous(
            _.lazy("Is that target for each die or for the total? Write `2d6 4+ + 1d8 4+` or `2d6 + 1d8 total 4+`."),
            *(readings if pools[-1].hits else ()),
        )
    for pool in pools:
        if pool.hits and not possible(pool, pool.hits):
            summed = Expression((replace(pool, hits=None),), expression.bonus, pool.hits)
            raise Ambiguous(
                _.lazy(
                    "No face of a d{sides} makes `{target}`. To test the sum, write `{dice} total {target}`.",
                    sides=pool.sides,
                    target=pool.hits,
                    dice=summed.pools[0],
                ),
                *([(_.lazy("The total"), summed)] if len(pools) == 1 else []),
            )


def _modified(pool: Pool, target: Test, bonus: int) -> Pool:
    """The dice with a bonus on each, which moves their target."""
    hits = Test(target.sign, max(1, target.number - bonus) if target.sign == ">=" else target.number - bonus)
    return replace(pool, hits=hits, again=hits.opposite() if pool.again == target.opposite() else pool.again)


def bonus_question(expression: Expression) -> Ambiguous:
    """For `6d6 4+ +1`."""
    bonus = f"{expression.bonus:+}"
    each = Expression(tuple(_modified(pool, pool.hits, expression.bonus) for pool in expression.pools if pool.hits))
    return Ambiguous(
        _.lazy(
            "Is the {bonus} for each die (`{each}`) or for the number of hits (`{count}`)?",
            bonus=bonus,
            each=each,
            count=expression,
        ),
        (_.lazy("Each die"), each),
        (_.lazy("The number of hits"), expression),
    )


def require_likely_goal(expression: Expression) -> None:
    """For a target on a sum that did not say `total`: `6d6+1 4+` more likely modifies each die."""
    goal, (pool, *others) = expression.goal, expression.pools
    if not goal or others or pool.kept == 1 or goal.sign != ">=" or goal.number > pool.sides:
        return
    if pool.kept > SMALL_TEST or goal.number <= pool.kept + expression.bonus:
        each = _modified(pool, goal, expression.bonus)
        raise Ambiguous(
            _.lazy("Is that for each die (`{each}`) or for the total (`{total}`)?", each=each, total=expression),
            (_.lazy("Each die"), each),
            (_.lazy("The total"), expression),
        )


def second_target_question(expression: Expression, target: Test) -> Ambiguous:
    """For `10d6 4+ 3+`."""
    then, save = Stage(target), Stage(target, saves=True)
    return Ambiguous(
        _.lazy(
            "What is the `{target}` for? `then {target}` rolls the successes again and keeps those that pass. "
            "`save {target}` rolls them again and keeps those that fail. `total {target}` tests how many there are.",
            target=target,
        ),
        (_.lazy("Then {target}", target=target), f"{expression} {then}"),
        (_.lazy("Save on {target}", target=target), f"{expression} {save}"),
        (_.lazy("{target} hits to pass", target=target), replace(expression, goal=target)),
    )


def with_stage(expression: Expression, stage: Stage) -> Expression:
    """With one more stage. If the dice had no target yet, this is theirs."""
    first, *others = pools = expression.pools
    if not expression.counts_hits and not (others or expression.bonus or expression.goal):
        passing = replace(first, hits=stage.test, again=first.again or stage.again)
        if not (stage.saves or (first.again and stage.again)):
            return Expression((passing,))
        raise Ambiguous(
            _.lazy("Shall I count the dice that make `{target}`, or those that fail?", target=stage.test),
            (_.lazy("Those that pass"), passing),
            (_.lazy("Those that fail"), replace(passing, hits=stage.test.opposite())),
        )
    if expression.bonus or any(not pool.hits or pool.factor != 1 or pool.sides != first.sides for pool in pools):
        raise Refusal(
            _.lazy("`then` and `save` follow a plain count of hits on dice of one kind, as in `10d6 4+ save 3+`.")
        )
    if not possible(first, stage.test):
        raise Refusal(_.lazy("No face of a d{sides} makes `{stage}`. Leave it out.", sides=first.sides, stage=stage))
    return replace(expression, stages=(*expression.stages, stage))
