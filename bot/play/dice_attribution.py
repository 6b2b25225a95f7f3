"""Whose each die and result in a log is. One command often rolls for both sides."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction

from bot.store.records import Event

AI, UNNAMED = -1, -2
"""Owners that are not users. `UNNAMED` is an enemy model whose player the roll did not name."""


@dataclass(frozen=True, slots=True)
class Shares:
    """What one event adds to its owners' luck."""

    dice: list[tuple[int, int, int]] = field(default_factory=list)
    """(owner, sides, face)."""
    results: list[tuple[int, Fraction, bool]] = field(default_factory=list)
    """(owner, the chance of going well for them, whether it did)."""
    typed: bool = False


def divided(event: Event, user: int, claims: Iterable[tuple[int, int]] = ()) -> list[tuple[int, int, int]]:
    """The event's dice: the d6 that are claimed as (owner, face), and the rest as the user's."""
    left, dice = Counter(event.dice), []
    for owner, face in claims:
        if left[6, face]:
            left[6, face] -= 1
            dice.append((owner, 6, face))
    return dice + [(user, sides, face) for sides, face in left.elements()]
