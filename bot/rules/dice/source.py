"""Where dice come from. Rules are handed one of these and never roll any other way."""

import hashlib
import hmac
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")

_SPAN = 1 << 64


class Dice(ABC):
    @abstractmethod
    def roll(self, sides: int) -> int:
        """One face, from 1 to `sides`."""

    def many(self, count: int, sides: int = 6) -> list[int]:
        return [self.roll(sides) for _die in range(count)]

    def pick(self, options: Sequence[T]) -> T:
        """One of the options, each as likely. A single option needs no die."""
        return options[self.roll(len(options)) - 1] if len(options) > 1 else options[0]


class VerifiableDice(Dice):
    """A channel's dice, which anyone can recompute once the seed is revealed.

    Die number `counter` is the first 8 bytes of HMAC-SHA256(seed, "counter:interaction:attempt"), big-endian, modulo
    its sides, plus 1. A value in the uneven tail of the range is discarded for the next attempt, so there is no bias.
    """

    def __init__(self, seed: bytes, counter: int, interaction_id: int) -> None:
        self._keyed = hmac.new(seed, digestmod="sha256")
        self._interaction_id = interaction_id
        self.counter = counter
        self.rolled: list[tuple[int, int]] = []
        """Each die so far, as (sides, face)."""

    def roll(self, sides: int) -> int:
        even = _SPAN - _SPAN % sides
        attempt = 0
        while True:
            mac = self._keyed.copy()
            mac.update(b"%d:%d:%d" % (self.counter, self._interaction_id, attempt))
            value = int.from_bytes(mac.digest()[:8])
            if value < even:
                break
            attempt += 1
        face = value % sides + 1
        self.counter += 1
        self.rolled.append((sides, face))
        return face


def fingerprint(seed: bytes) -> str:
    """The public commitment to a secret seed."""
    return hashlib.sha256(seed).hexdigest()


class ScriptedDice(Dice):
    """Faces known in advance, in order: a test's script, or a logged roll replayed."""

    def __init__(self, faces: Iterable[int]) -> None:
        self.left = list(faces)

    def roll(self, sides: int) -> int:
        if not self.left:
            raise LookupError(f"the script has no face left for a d{sides}")
        if not 1 <= self.left[0] <= sides:
            raise LookupError(f"a d{sides} cannot show {self.left[0]}")
        return self.left.pop(0)


class SeededDice(Dice):
    """Repeatable dice for simulations."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def roll(self, sides: int) -> int:
        return self._random.randrange(sides) + 1


class ResumedDice(Dice):
    """The faces already rolled for a test that stopped at a choice, and then new ones. It keeps them all."""

    def __init__(self, earlier: Sequence[int], then: Dice) -> None:
        self.faces, self._then, self._next = list(earlier), then, 0

    def roll(self, sides: int) -> int:
        if self._next == len(self.faces):
            self.faces.append(self._then.roll(sides))
        self._next += 1
        return self.faces[self._next - 1]

    def rewound(self) -> "ResumedDice":
        self._next = 0
        return self
