"""Rolling each family of test, and who decides each re-roll. One that waits is resumed with the same dice."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import islice
from operator import mul
from typing import NamedTuple

from bot.games.skirmish.rules.catalogue import TESTS, bands_of, outcomes_of
from bot.games.skirmish.rules.declaration import Family
from bot.games.skirmish.rules.hands import DicePlan, Hand, passing, plan_of
from bot.games.skirmish.rules.modifiers import Modifier
from bot.games.skirmish.rules.outcomes import INFANTRY, TIE
from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.result import Effect, Reroll, RerollChoice, Result, Roll, Score, Thrown
from bot.rules.dice.source import Dice, ResumedDice

KEEP = -1
"""An answer to a `Choice`: re-roll nothing. An answer from 0 up is the die to re-roll."""
LEAVE = -2
"""An answer to a `Choice`: the bot decides this, and the rest of that player's re-rolls in the test."""


class Waiting(Exception):
    """Stops a roll at a re-roll that its player has not answered yet."""

    def __init__(self, choice: RerollChoice) -> None:
        self.choice = choice


class TraySide:
    """One side's thrown dice, and the re-rolls not yet spent on them."""

    def __init__(self, number: int, hand: Hand, faces: Sequence[int]) -> None:
        self.number = number
        self.hand = hand
        self.dice = [[face] for face in faces]
        self.rerolls, self.forced = list(hand.rerolls), list(hand.forced)
        self.total = hand.bonus + sum(map(mul, hand.signs, faces))

    @property
    def open(self) -> list[int]:
        """The current faces of the dice that can be re-rolled."""
        return [die[-1] for die in self.dice[: self.hand.open]]

    def score(self) -> Score:
        dice = map(tuple, self.dice)
        thrown = tuple(Thrown(tuple(islice(dice, pool.count)), pool.reason, pool.sign) for pool in self.hand.pools)
        return Score(thrown, self.hand.terms, self.total)


class DiceTray:
    """Throws each side's dice and spends their re-rolls.

    `typed` faces replace the throws and are never re-rolled. If `answers` is None, the bot chooses every re-roll.
    """

    def __init__(self, dice: Dice, typed: Iterable[Sequence[int]], answers: Iterable[int] | None) -> None:
        self.dice = dice
        self._typed = list(typed)
        self.by_hand = bool(self._typed)
        self._answers = None if answers is None else list(answers)
        self._left_to_bot: set[int] = set()
        self.seats: list[TraySide] = []
        self.rerolls: list[Reroll] = []
        self.standing: Callable[[], Roll] = lambda: Roll("", 0)
        """Gives the roll so far, for a `Choice`. Each routine in `rolling` sets it before it offers a re-roll."""

    def throw(self, hands: Sequence[Hand], *, last_first: bool = False) -> list[TraySide]:
        faces: Sequence[Sequence[int]]
        if self.by_hand:
            faces = [self._typed.pop(0) if hand.count else () for hand in hands]
        else:
            step = -1 if last_first else 1
            faces = [self.dice.many(hand.count) for hand in hands[::step]][::step]
        self.seats = [TraySide(number, hand, faces[number]) for number, hand in enumerate(hands)]
        self.rerolls = []
        return self.seats

    def roll(self, outcome: str, total: int) -> Roll:
        return Roll(outcome, total, tuple(side.score() for side in self.seats), tuple(self.rerolls))

    def offer(
        self, side: TraySide, *, forced: bool = False, worth: Iterable[int] = range(1, 7), low: bool = False
    ) -> bool:
        """Give the next re-roll of a side's dice to whoever has it, and say whether it was spent.

        The bot re-rolls the lowest die, or the highest if it wants a `low` total or is forcing, and only if that die
        shows a face `worth` re-rolling.
        """
        grants = side.forced if forced else side.rerolls
        if not grants or self.by_hand:
            return False
        faces, high = side.open, forced or low
        best_pick = max(faces) if high else min(faces)
        if best_pick == (1 if high else 6):
            return False
        answer = self._ask(side, forced, grants, best_pick)
        if answer == LEAVE:
            answer = faces.index(best_pick) if best_pick in worth else KEEP
        if answer == KEEP:
            return False
        # A starred re-roll is the narrower one, so it goes first when it can.
        grant = next((one for one in grants if one.starred == (faces[answer] == best_pick)), grants[0])
        grants.remove(grant)
        new = self.dice.roll(6)
        side.dice[answer].append(new)
        side.total += new - faces[answer]
        self.rerolls.append(Reroll(side.number, faces[answer], new, grant.name, forced))
        return True

    def _ask(self, side: TraySide, forced: bool, grants: list[Modifier], best_pick: int) -> int:
        chooser = int(not side.number) if forced else side.number
        if self._answers is None or chooser in self._left_to_bot:
            return LEAVE
        faces, free = side.open, not all(grant.starred for grant in grants)
        allowed = tuple(index for index, face in enumerate(faces) if free or face == best_pick)
        if not self._answers:
            reasons = tuple(grant.name for grant in grants)
            raise Waiting(RerollChoice(chooser, side.number, tuple(faces), allowed, reasons, self.standing()))
        answer = self._answers.pop(0)
        if answer not in (KEEP, LEAVE, *allowed):
            raise ValueError(f"die {answer} cannot be re-rolled")
        if answer == LEAVE:
            self._left_to_bot.add(chooser)
        return answer


LOW, HIGH = (1, 2, 3), (4, 5, 6)


def roll(
    request: Request, dice: Dice, typed: Iterable[Sequence[int]] = (), answers: Iterable[int] | None = None
) -> Result:
    """Roll a checked request. With `answers`, players choose the re-rolls; it stops at the first unanswered one."""
    tray, plan, rule = DiceTray(dice, typed, answers), plan_of(request), _RULES[TESTS[request.test].family]
    rolls: list[Roll] = []
    try:
        for _each in range(request.repeats):
            rolls.append(_follow_through(request, rule(request, plan, tray), dice))
    except Waiting as waiting:
        return Result(request, tuple(rolls), waiting.choice)
    finally:
        del tray.standing  # It refers back to the tray, which would leave every roll to the garbage collector.
    return Result(request, tuple(rolls))


class Resumed(NamedTuple):
    result: Result
    faces: tuple[int, ...]
    """All that the test has rolled, from its start."""
    answers: tuple[int, ...]
    """Likewise, with those that were left to the bot."""


def resume(
    request: Request, dice: Dice, faces: Sequence[int], answers: Sequence[int], asks: Callable[[RerollChoice], bool]
) -> Resumed:
    """Roll on from these faces and answers, to the end or to a choice that its player `asks` to make."""
    again, given = ResumedDice(faces, dice), list(answers)
    while (choice := (result := roll(request, again.rewound(), (), given)).waiting) and not asks(choice):
        given.append(LEAVE)
    return Resumed(result, tuple(again.faces), tuple(given))


def _follow_through(request: Request, rolled: Roll, dice: Dice) -> Roll:
    """The roll with its outcome's effects, and the dice that they call for."""
    outcome = outcomes_of(request).get(rolled.outcome)
    if not (outcome and outcome.causes):
        return rolled
    effects = []
    for cause in outcome.causes:
        faces = tuple(dice.many(cause.count, cause.sides)) if cause.sides else ()
        effects.append(Effect(cause.kind, cause.on, sum(faces) or cause.count, faces))
    return replace(rolled, effects=tuple(effects))


def _check(request: Request, plan: DicePlan, tray: DiceTray) -> Roll:
    (side,) = tray.throw(plan.hands)
    needed, high = passing(request)

    def passed() -> bool:
        return side.total >= needed if high else side.total <= needed

    tray.standing = lambda: tray.roll("passed" if passed() else "failed", side.total)
    while tray.offer(side, forced=passed(), low=not high):
        pass
    return tray.standing()


def ranking(scores: Sequence[Score | TraySide]) -> list[int]:
    """The sides' indexes, from the highest total down. A tie goes to the one listed first."""
    return sorted(range(len(scores)), key=lambda seat: -scores[seat].total)


def _opposed(request: Request, plan: DicePlan, tray: DiceTray) -> Roll:
    ties: list[tuple[Score, ...]] = []
    while (rolled := _contest(request, plan, tray)).outcome == TIE.key and not tray.by_hand:
        ties.append(rolled.scores)
    return replace(rolled, ties=tuple(ties)) if ties else rolled


def _contest(request: Request, plan: DicePlan, tray: DiceTray) -> Roll:
    """One throw by every side, and its re-rolls."""
    sides, wins, can_tie = tray.throw(plan.hands), list(outcomes_of(request)), TESTS[request.test].repeats_ties

    def tied() -> bool:
        return can_tie and sides[0].total == sides[1].total

    def standing() -> Roll:
        totals = [side.total for side in sides]
        best = max(totals)
        return tray.roll(TIE.key if tied() else wins[totals.index(best)], best)

    tray.standing = standing
    if len(sides) == 2:
        own, enemy = sides
        while not tied() and tray.offer(own if own.total < enemy.total else enemy):
            pass
    else:
        unasked = list(sides)
        while behind := [side for side in unasked if side.number != ranking(sides)[0]]:
            unasked.remove(behind[0])
            tray.offer(behind[0], worth=LOW)
    return standing()


def _melee(request: Request, plan: DicePlan, tray: DiceTray) -> Roll:
    attacker, defender = sides = tray.throw(plan.hands)

    def lead() -> int:
        return (attacker.total > defender.total) - (attacker.total < defender.total)

    def standing() -> Roll:
        best, verdict = max(attacker.total, defender.total), "won" if lead() > 0 else "lost"
        return tray.roll(f"{verdict}-{INFANTRY.read(best).key}" if lead() else TIE.key, best)

    def spends(side: TraySide, was: int) -> bool:
        if not was:
            return tray.offer(side, worth=LOW if request.rerolls_ties else ())
        if side.total < sides[1 - side.number].total:
            return tray.offer(side)
        return side.total < INFANTRY.starts[-1] and tray.offer(side, worth=(1,))

    tray.standing = standing
    was = None
    while was != lead():
        # The loser, then the winner; in a tie, the attacker first. Whenever the lead changes, both have a say again.
        was = lead()
        for side in sorted(sides, key=lambda side: side.total):
            while lead() == was and spends(side, was):
                pass
    return standing()


def _hit(request: Request, plan: DicePlan, tray: DiceTray) -> Roll:
    shooter, target = tray.throw(plan.hands, last_first=True)
    bands = bands_of(request)

    def total() -> int:
        return shooter.total - target.total

    tray.standing = lambda: tray.roll(bands.read(total()).key, total())
    tray.offer(target, forced=True, worth=HIGH)
    while total() < bands.starts[-1] and tray.offer(shooter, worth=LOW):
        pass
    while total() >= bands.starts[0] and tray.offer(shooter, forced=True, worth=HIGH):
        pass
    return tray.standing()


def _on_table(request: Request, plan: DicePlan, tray: DiceTray) -> Roll:
    (side,) = tray.throw(plan.hands)
    fumble = TESTS[request.test].fumble
    outcome = fumble.outcome if fumble and tuple(side.open) in fumble.throws else bands_of(request).read(side.total)
    return tray.roll(outcome.key, side.total)


def _damage(request: Request, plan: DicePlan, tray: DiceTray) -> Roll:
    return Roll(bands_of(request).read(request.total or 0).key, request.total or 0)


def _move(request: Request, plan: DicePlan, tray: DiceTray) -> Roll:
    if plan.barred:
        return Roll(plan.barred.key, 0)
    (side,) = tray.throw(plan.hands)
    return tray.roll(str(max(side.total, 0)), max(side.total, 0))


_RULES: dict[Family, Callable[[Request, DicePlan, DiceTray], Roll]] = {
    "check": _check,
    "opposed": _opposed,
    "melee": _melee,
    "hit": _hit,
    "table": _on_table,
    "damage": _damage,
    "move": _move,
}
