"""Each player's dice and results in a log, set against what fair dice would give."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from bot.bots import BOT_LEVELS
from bot.errors import UNREADABLE
from bot.play import loose
from bot.play.declarations import AI, UNNAMED, Shares, divided, for_action, load_games
from bot.rules import luck
from bot.rules.dice.notation import parse_logged
from bot.store.history import with_previous
from bot.store.records import Event

CHARTED_SIDES = (6, 10)
"""The games' own dice."""
MAX_PLAYERS = 4


@dataclass(frozen=True, slots=True)
class Faces:
    counts: Sequence[int]
    typed: bool
    total_chance: float
    evenness_chance: float | None

    @property
    def sample(self) -> int:
        return sum(self.counts)

    @property
    def average(self) -> float:
        return sum(face * count for face, count in enumerate(self.counts, 1)) / self.sample

    @property
    def fair_average(self) -> float:
        return (len(self.counts) + 1) / 2

    @property
    def chances(self) -> tuple[float, ...]:
        return (self.total_chance,) if self.evenness_chance is None else (self.total_chance, self.evenness_chance)


@dataclass(frozen=True, slots=True)
class Results:
    sample: int
    won: int
    expected: float
    typed: bool
    chance: float

    @property
    def chances(self) -> tuple[float, ...]:
        return (self.chance,)


@dataclass(frozen=True, slots=True)
class PlayerLuck:
    user_id: int
    """Or `AI` or `UNNAMED`."""
    name: str
    measures: Sequence[Faces | Results]


@dataclass(frozen=True, slots=True)
class Luck:
    players: Sequence[PlayerLuck]
    left_out: int

    def verdict(self, measure: Faces | Results) -> luck.Verdict:
        comparisons = sum(len(each.chances) for player in self.players for each in player.measures)
        return luck.judge(min(measure.chances), measure.sample, comparisons)


@dataclass(slots=True)
class _Sample:
    """One owner's dice and results, either typed or the bot's."""

    dice: Counter[tuple[int, int]] = field(default_factory=Counter)
    chances: list[float] = field(default_factory=list)
    won: int = 0

    def measures(self, typed: bool) -> Iterator[Faces | Results]:
        for sides in CHARTED_SIDES:
            if any(counts := [self.dice[sides, face] for face in range(1, sides + 1)]):
                yield Faces(counts, typed, luck.total_chance(counts), luck.evenness_chance(counts))
        if chances := self.chances:
            yield Results(len(chances), self.won, sum(chances), typed, luck.results_chance(chances, self.won))


def shares_of(event: Event, previous: Event | None) -> Shares:
    """`previous` is the event that this one `follows`. An event that cannot be read adds nothing."""
    declared = for_action(load_games().dice_owners, event.action)
    try:
        return declared(event, previous) if declared else _authors_shares(event)
    except UNREADABLE:
        return Shares()


def _authors_shares(event: Event) -> Shares:
    data = event.data
    if event.action == loose.FREE_DICE and data.get("typed"):
        sides = parse_logged(data["expression"]).sides(len(data["faces"]))
        return Shares([(event.user_id, *die) for die in zip(sides, map(int, data["faces"]), strict=True)], typed=True)
    return Shares(divided(event, event.user_id))


def tally(events: Sequence[Event], first: Sequence[int]) -> Luck:
    """Of the users in `first` and then the busiest. Undone rolls count: leaving them out would bend the figures.

    Slow: call it in a thread.
    """
    names = {AI: "", **{event.user_id: event.user_name for event in events}}
    samples: defaultdict[int, tuple[_Sample, _Sample]] = defaultdict(lambda: (_Sample(), _Sample()))

    def known(owner: int) -> int:
        """An opponent's name is only known once they have acted."""
        return AI if owner in BOT_LEVELS else owner if owner in names else UNNAMED

    for event, previous in with_previous(events):
        shares = shares_of(event, previous)
        for owner, sides, face in shares.dice:
            if sides in CHARTED_SIDES and 1 <= face <= sides:
                samples[known(owner)][shares.typed].dice[sides, face] += 1
        for owner, chance, went_well in shares.results:
            if 0 < chance < 1:
                sample = samples[known(owner)][shares.typed]
                sample.chances.append(float(chance))
                sample.won += went_well

    def rank(owner: int) -> tuple[bool, bool, int]:
        return owner not in first, owner == UNNAMED, -sum(sample.dice.total() for sample in samples[owner])

    owners, players = sorted(samples, key=rank), []
    for owner in owners[:MAX_PLAYERS]:
        rolled, typed = samples[owner]
        players.append(PlayerLuck(owner, names.get(owner, ""), [*rolled.measures(False), *typed.measures(True)]))
    return Luck(players, sum(owner > 0 for owner in owners[MAX_PLAYERS:]))
