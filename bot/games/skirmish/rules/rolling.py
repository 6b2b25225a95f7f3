"""Rolling each family of test. A test that waits for a choice is resumed by rolling it again with the same dice."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from bot.games.skirmish.rules.catalogue import TESTS, Family
from bot.games.skirmish.rules.dice_tray import DiceTray, TraySide, Waiting
from bot.games.skirmish.rules.hands import Plan, passing, plan_of
from bot.games.skirmish.rules.outcomes import INFANTRY, REPULSED, TIE, bands_of, first, outcomes_of
from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.result import Effect, Result, Roll, Score
from bot.rules.dice.source import Dice

LOW, HIGH = (1, 2, 3), (4, 5, 6)
FATAL_DOUBLES = ((1, 1), (2, 2))


def roll(
    request: Request, dice: Dice, typed: Iterable[Sequence[int]] = (), answers: Iterable[int] | None = None
) -> Result:
    """Roll a checked request. With `answers`, players choose their re-rolls, and the result waits when they run out."""
    table, plan, rule = DiceTray(dice, typed, answers), plan_of(request), _RULES[TESTS[request.test].family]
    rolls: list[Roll] = []
    try:
        for _each in range(request.repeats):
            rolls.append(_follow_through(request, rule(request, plan, table), dice))
    except Waiting as waiting:
        return Result(request, tuple(rolls), waiting.choice)
    finally:
        del table.standing  # It refers back to the table, which would leave every roll to the garbage collector.
    return Result(request, tuple(rolls))


def _follow_through(request: Request, rolled: Roll, dice: Dice) -> Roll:
    outcome = outcomes_of(request).get(rolled.outcome)
    if not (outcome and outcome.causes):
        return rolled
    effects = []
    for cause in outcome.causes:
        faces = tuple(dice.many(cause.count, cause.sides)) if cause.sides else ()
        effects.append(Effect(cause.kind, cause.on, sum(faces) or cause.count, faces))
    return replace(rolled, effects=tuple(effects))


def _check(request: Request, plan: Plan, table: DiceTray) -> Roll:
    (seat,) = table.throw(plan.hands)
    needed, high = passing(request)

    def passed() -> bool:
        return seat.total >= needed if high else seat.total <= needed

    table.standing = lambda: table.roll("passed" if passed() else "failed", seat.total)
    while table.offer(seat, forced=passed(), low=not high):
        pass
    return table.standing()


def ranking(scores: Sequence[Score | TraySide]) -> list[int]:
    """Seats from the highest total down. A tie goes to the one listed first."""
    return sorted(range(len(scores)), key=lambda seat: -scores[seat].total)


def _opposed(request: Request, plan: Plan, table: DiceTray) -> Roll:
    if request.test == "initiative":
        return _initiative(plan, table)
    seats = table.throw(plan.hands)

    def standing() -> Roll:
        leader = ranking(seats)[0]
        outcome = first(leader) if request.test == "priority" else "failed" if leader else "passed"
        return table.roll(outcome, seats[leader].total)

    table.standing = standing
    if len(seats) == 2:
        while table.offer(seats[ranking(seats)[1]]):
            pass
    else:
        unasked = list(seats)
        while behind := [seat for seat in unasked if seat.number != ranking(seats)[0]]:
            unasked.remove(behind[0])
            table.offer(behind[0], worth=LOW)
    return standing()


def _initiative(plan: Plan, table: DiceTray) -> Roll:
    ties: list[tuple[Score, ...]] = []
    while True:
        own, enemy = table.throw(plan.hands)
        outcome = TIE.key if own.total == enemy.total else "won" if own.total > enemy.total else "lost"
        rolled = table.roll(outcome, max(own.total, enemy.total))
        if outcome != TIE.key or table.by_hand:
            return replace(rolled, ties=tuple(ties))
        ties.append(rolled.scores)


def _melee(request: Request, plan: Plan, table: DiceTray) -> Roll:
    attacker, defender = seats = table.throw(plan.hands)

    def lead() -> int:
        return (attacker.total > defender.total) - (attacker.total < defender.total)

    def standing() -> Roll:
        best, side = max(attacker.total, defender.total), "won" if lead() > 0 else "lost"
        return table.roll(f"{side}-{INFANTRY.read(best).key}" if lead() else TIE.key, best)

    def spends(seat: TraySide, was: int) -> bool:
        if not was:
            return table.offer(seat, worth=())
        if seat.total < seats[1 - seat.number].total:
            return table.offer(seat)
        return seat.total < INFANTRY.starts[-1] and table.offer(seat, worth=(1,))

    table.standing = standing
    was = None
    while was != lead():
        # The loser, then the winner. Whenever the lead changes, both have a say again.
        was = lead()
        for seat in sorted(seats, key=lambda seat: seat.total):
            while lead() == was and spends(seat, was):
                pass
    return standing()


def _hit(request: Request, plan: Plan, table: DiceTray) -> Roll:
    shooter, target = table.throw(plan.hands, last_first=True)
    bands = bands_of(request)

    def total() -> int:
        return shooter.total - target.total

    table.standing = lambda: table.roll(bands.read(total()).key, total())
    table.offer(target, forced=True, worth=HIGH)
    while total() < bands.starts[-1] and table.offer(shooter, worth=LOW):
        pass
    while total() >= bands.starts[0] and table.offer(shooter, forced=True, worth=HIGH):
        pass
    return table.standing()


def _on_table(request: Request, plan: Plan, table: DiceTray) -> Roll:
    (seat,) = table.throw(plan.hands)
    fatal = request.test == "tank-assault" and tuple(seat.open) in FATAL_DOUBLES
    return table.roll((REPULSED if fatal else bands_of(request).read(seat.total)).key, seat.total)


def _damage(request: Request, plan: Plan, table: DiceTray) -> Roll:
    return Roll(bands_of(request).read(request.total or 0).key, request.total or 0)


def _move(request: Request, plan: Plan, table: DiceTray) -> Roll:
    if plan.barred:
        return Roll(plan.barred.key, 0)
    (seat,) = table.throw(plan.hands)
    return table.roll(str(max(seat.total, 0)), max(seat.total, 0))


_RULES: dict[Family, Callable[[Request, Plan, DiceTray], Roll]] = {
    "check": _check,
    "opposed": _opposed,
    "melee": _melee,
    "hit": _hit,
    "tank-assault": _on_table,
    "blast": _on_table,
    "collision": _on_table,
    "damage": _damage,
    "move": _move,
}
