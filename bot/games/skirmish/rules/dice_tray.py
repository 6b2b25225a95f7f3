"""Dice on the table while a test is rolled, and who decides each re-roll."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from operator import mul

from bot.games.skirmish.rules.hands import Hand
from bot.games.skirmish.rules.modifiers import Modifier
from bot.games.skirmish.rules.result import Choice, Reroll, Roll, Score, Thrown
from bot.rules.dice.source import Dice

KEEP = -1
"""An answer to a `Choice`: re-roll nothing. An answer from 0 up is the die to re-roll."""
LEAVE = -2
"""An answer to a `Choice`: the bot decides this, and the rest of that player's re-rolls in the test."""


class Waiting(Exception):
    def __init__(self, choice: Choice) -> None:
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
        return [die[-1] for die in self.dice[: self.hand.open]]

    def score(self) -> Score:
        dice = map(tuple, self.dice)
        thrown = tuple(Thrown(tuple(islice(dice, pool.count)), pool.reason, pool.sign) for pool in self.hand.pools)
        return Score(thrown, self.hand.terms, self.total)


class DiceTray:
    """Typed faces, if given, stand for the throws and leave nothing to re-roll. Without answers nobody is asked."""

    def __init__(self, dice: Dice, typed: Iterable[Sequence[int]], answers: Iterable[int] | None) -> None:
        self.dice = dice
        self._typed = list(typed)
        self.by_hand = bool(self._typed)
        self._answers = None if answers is None else list(answers)
        self._left_to_bot: set[int] = set()
        self.seats: list[TraySide] = []
        self.rerolls: list[Reroll] = []
        self.standing: Callable[[], Roll] = lambda: Roll("", 0)
        """The roll as it stands. The rule being played sets it."""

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
        return Roll(outcome, total, tuple(seat.score() for seat in self.seats), tuple(self.rerolls))

    def offer(
        self, seat: TraySide, *, forced: bool = False, worth: Iterable[int] = range(1, 7), low: bool = False
    ) -> bool:
        """Give the next re-roll of a seat's dice to whoever has it, and say whether it was spent.

        The bot re-rolls the lowest die, or the highest if it wants a `low` total or is forcing, and only if that die
        shows a face `worth` re-rolling.
        """
        grants = seat.forced if forced else seat.rerolls
        if not grants or self.by_hand:
            return False
        faces, high = seat.open, forced or low
        obvious = max(faces) if high else min(faces)
        if obvious == (1 if high else 6):
            return False
        answer = self._ask(seat, forced, grants, obvious)
        if answer == LEAVE:
            answer = faces.index(obvious) if obvious in worth else KEEP
        if answer == KEEP:
            return False
        # A starred re-roll is the narrower one, so it goes first when it can.
        grant = next((one for one in grants if one.starred == (faces[answer] == obvious)), grants[0])
        grants.remove(grant)
        new = self.dice.roll(6)
        seat.dice[answer].append(new)
        seat.total += new - faces[answer]
        self.rerolls.append(Reroll(seat.number, faces[answer], new, grant.name, forced))
        return True

    def _ask(self, seat: TraySide, forced: bool, grants: list[Modifier], obvious: int) -> int:
        chooser = int(not seat.number) if forced else seat.number
        if self._answers is None or chooser in self._left_to_bot:
            return LEAVE
        faces, free = seat.open, not all(grant.starred for grant in grants)
        allowed = tuple(index for index, face in enumerate(faces) if free or face == obvious)
        if not self._answers:
            reasons = tuple(grant.name for grant in grants)
            raise Waiting(Choice(chooser, seat.number, tuple(faces), allowed, reasons, self.standing()))
        answer = self._answers.pop(0)
        if answer not in (KEEP, LEAVE, *allowed):
            raise ValueError(f"die {answer} cannot be re-rolled")
        if answer == LEAVE:
            self._left_to_bot.add(chooser)
        return answer
