"""The figures, and the targets that they are held against."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from statistics import median

from benchmarks.actions.meter import Cost

SIZES = USUAL, LARGE, LARGEST = "usual", "large", "largest"
USUAL_MS, PICTURE_MS, HOLD_MS, MOST_MS = 50, 100, 100, 5000
WHOLE_LOG = ("/game import", "game.import", "/game export", "game.export", "privacy.export")
"""These cost in proportion to the log, so only their hold has a target."""


@dataclass(frozen=True)
class Row:
    game: str = ""
    size: str = ""
    name: str = ""
    cost: Cost = field(default_factory=Cost)
    refusal: str = ""

    @property
    def shares(self) -> dict[str, float]:
        """Of each target that applies to it."""
        cost = self.cost
        shares = {"hold": cost.hold / HOLD_MS, "total": (cost.cpu + cost.picture) / MOST_MS}
        if self.name in WHOLE_LOG:
            del shares["total"]
        elif self.size == USUAL:
            shares |= {"cpu": cost.cpu / USUAL_MS, "picture": cost.picture / (cost.pictures or 1) / PICTURE_MS}
        return shares

    @property
    def share(self) -> float:
        return max(self.shares.values())

    def __str__(self) -> str:
        cost, missed = self.cost, [name for name, share in self.shares.items() if share >= 1]
        notes = [f"missed: {', '.join(missed)}"] * bool(missed) + ["refused"] * bool(self.refusal)
        return (
            f"{self.game:9}{self.size:8}{self.name:30}{cost.cpu:7.0f}{cost.picture:8.0f}{cost.hold:6.0f}"
            f"{cost.memory:5.0f}{cost.stored / 1000:7.0f}  {'; '.join(notes)}"
        )


HEADING = f"{'game':9}{'size':8}{'row':30}{'CPU ms':>7}{'picture':>8}{'hold':>6}{'MB':>5}{'KB':>7}"


def worst_first(rows: Iterable[Row]) -> list[Row]:
    """The worst of each action in each game. A refusal stands for it only if it was never accepted."""
    ranked = sorted(rows, key=lambda row: (not row.refusal or row.share >= 1, row.share))
    worst = {(row.game, row.size, row.name): row for row in ranked}
    return sorted(worst.values(), key=lambda row: -row.share)


def summary(rows: Iterable[Row]) -> Iterator[str]:
    for size, group in groupby(sorted(rows, key=lambda row: SIZES.index(row.size)), lambda row: row.size):
        found = list(group)
        costs = [row.cost for row in found]
        pictures = [each.picture / each.pictures for each in costs if each.pictures] or [0]
        yield (
            f"{size}: {len(found)} rows, {sum(row.share >= 1 for row in found)} missed. "
            f"CPU: median {median(each.cpu for each in costs):.0f} ms, most {max(each.cpu for each in costs):.0f}. "
            f"A picture: median {median(pictures):.0f} ms, most {max(pictures):.0f}. "
            f"Longest hold: {max(each.hold for each in costs):.0f} ms."
        )
