"""The dice of a test while it is rolled, and who decides each re-roll."""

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
    """Stops a roll at a re-roll that its player has not answered yet."""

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
            raise Waiting(Choice(chooser, side.number, tuple(faces), allowed, reasons, self.standing()))
        answer = self._answers.pop(0)
        if answer not in (KEEP, LEAVE, *allowed):
            raise ValueError(f"die {answer} cannot be re-rolled")
        if answer == LEAVE:
            self._left_to_bot.add(chooser)
        return answer
