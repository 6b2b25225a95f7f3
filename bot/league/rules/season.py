"""A league's state. It is stored as JSON, so a new field needs a default. Times are in seconds since 1970."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Literal

from bot.engine.rules import SEATS
from bot.i18n import Language

MAX_PLAYERS = 256
MAX_ROUNDS = 20
MAX_PENALTIES = 200
MAX_SCORE = 999
MAX_ARMY_POINTS = 100_000
MAX_NAME = 60
MAX_CLUB = 40
MAX_SIDE = 24
MAX_REASON = 200
MAX_NOTES = 1000


class System(StrEnum):
    SWISS = "swiss"
    ROUND_ROBIN = "round-robin"


class Ranking(StrEnum):
    """Which measures rank the players: see `standings.MEASURES`."""

    WINS = "wins"
    POINTS = "points"
    OPPONENTS = "opponents"
    DIFFERENCE = "difference"


@dataclass(frozen=True, slots=True)
class Entrant:
    id: int
    user: int
    name: str
    """Empty once they are erased."""
    entered_at: int = 0
    club: str = ""
    seal: str = ""
    """The key of the list that they have handed in."""
    dropped: bool = False
    side: int | None = None
    """Its place in `Season.sides`. None leaves it to `sides.placed`, when their first round is published."""


@dataclass(frozen=True, slots=True)
class Score:
    """By seat. A game can end with no winner and uneven points."""

    points: tuple[int, int]
    winner: int | None
    absent: tuple[int, ...] = ()
    """The seats that forfeited. Such a game is worth what the league's settings say, whatever `points` holds."""

    @classmethod
    def forfeited_by(cls, *seats: int) -> "Score":
        return cls((0, 0), 1 - seats[0] if len(seats) == 1 else None, seats)


@dataclass(frozen=True, slots=True)
class Report:
    """A result that one player has given to the league. It is a claim, and counts nowhere until it stands."""

    serial: int
    seat: int
    score: Score
    disputed: bool = False
    attacker: int | None = None
    at: int = 0


@dataclass(frozen=True, slots=True)
class TableClaim:
    """A copy of the claim that a table's game holds."""

    seat: int
    score: Score | None
    """None if it would not finish the game."""
    disputed: bool
    at: int


@dataclass(frozen=True, slots=True)
class Ruling:
    serial: int
    by: int
    score: Score
    reason: str = ""


Status = Literal["open", "reported", "disputed", "played", "confirmed", "unanswered", "ruled", "forfeit"]


@dataclass(frozen=True, slots=True)
class Match:
    """One table of a round."""

    table: int
    entrants: tuple[int, int]
    thread: int | None = None
    """Set, with `game`, once the table is open and its players have been called."""
    game: str = ""
    played: Score | None = None
    """A copy of the game's own result, which outlives the game."""
    attacker: int | None = None
    """The seat that attacked in that game, if it had such roles."""
    mission: str = ""
    """What that game turned out to be, which its rules can change from the round's."""
    named_attacker: int | None = None
    """The seat that attacked according to a confirmed report or a ruling."""
    report: Report | None = None
    agreed: Score | None = None
    ruling: Ruling | None = None
    claim: TableClaim | None = None
    by_hand: Score | None = None
    """A copy of a result that its game reached with no referee. It counts only through the report that it makes."""
    opposed: Report | None = None
    """The other player's earlier report, which `report` contradicts."""
    contested: bool = False
    """A report has been disputed here, so none stands for want of an answer."""
    unanswered: bool = False
    """`agreed` is a report that stood because nobody answered it."""

    @property
    def score(self) -> Score | None:
        """What counts: an organiser's word, or else the players', or else the table's."""
        return self.ruling.score if self.ruling else self.agreed or self.played

    @property
    def overrides_table(self) -> bool:
        """Whether it has a result that nothing played or claimed at its table can change."""
        return bool(self.ruling or self.agreed)

    @property
    def reports(self) -> list[Report]:
        """One for each player at most, the latest last."""
        return [each for each in (self.opposed, self.report) if each]

    def report_by(self, seat: int) -> Report | None:
        return next((each for each in self.reports if each.seat == seat), None)

    @property
    def claims(self) -> list[Report | TableClaim]:
        """The results that wait for an answer or a ruling, wherever they were entered."""
        return [*([self.claim] if self.claim and not self.overrides_table else []), *self.reports]

    @property
    def disputed(self) -> bool:
        return any(each.disputed for each in self.claims)

    @property
    def claim_status(self) -> Status:
        return "disputed" if self.disputed else "reported" if self.claims else "open"

    @property
    def status(self) -> Status:
        if self.score is None:
            return self.claim_status
        if self.score.absent:
            return "forfeit"
        if self.ruling or not self.agreed:
            return "ruled" if self.ruling else "played"
        return "unanswered" if self.unanswered else "confirmed"


@dataclass(frozen=True, slots=True)
class RoundPlan:
    """What an organiser sets for a round."""

    mission: str = ""
    """As the game resolved it."""
    titles: Mapping[Language, str] = field(default_factory=dict)
    """The mission's name in each language."""
    when: int | None = None
    deadline: int | None = None
    points: int | None = None
    notes: str = ""
    terrain: Mapping[str, Any] | None = None
    """As the map stores a choice of terrain."""
    language: Language | None = None


@dataclass(frozen=True, slots=True)
class LeagueRound:
    number: int
    serial: int
    by: int
    plan: RoundPlan
    matches: tuple[Match, ...] = ()
    bye: int | None = None
    basis: str = ""
    """A digest of the field that it was paired from."""
    dice: tuple[tuple[int, int], ...] = ()
    """(sides, face) of each die that shuffled the field."""
    swaps: tuple[tuple[int, int], ...] = ()
    published_at: int = 0
    announced: bool = False
    """Its brief and pairings have been posted."""

    @property
    def unsettled(self) -> list[Match]:
        return [match for match in self.matches if match.score is None]

    @property
    def unopened(self) -> list[Match]:
        return [match for match in self.unsettled if match.thread is None]

    def match_of(self, entrant: int) -> Match | None:
        return next((match for match in self.matches if entrant in match.entrants), None)


@dataclass(frozen=True, slots=True)
class Penalty:
    serial: int
    by: int
    entrant: int
    points: int
    reason: str = ""
    waiting: bool = False
    """An organiser who plays gave it, and it counts only once somebody else confirms it."""


def round_robin_rounds(entrants: int) -> int:
    return entrants - 1 + entrants % 2


@dataclass(frozen=True, slots=True)
class Season:
    name: str
    game: str
    organiser: int
    """Who is told of disputes, late tables and finished rounds."""
    language: Language = "en"
    """Its founder's, for a channel that has none."""
    system: System = System.SWISS
    length: int | None = None
    """In rounds. None follows the size of the field, and lets a Swiss league go on for longer."""
    points: int | None = None
    order: Ranking = Ranking.WINS
    bye_points: int = 0
    bye_wins: bool = True
    averages_opponents: bool = False
    """Opponents' wins is an average. A league that began with their sum keeps it."""
    suggestions: bool = False
    """Its players may have the bot suggest their moves, in a game where it can."""
    sides: tuple[str, ...] = ()
    """The names of its two sides, or none."""
    lists_by: int | None = None
    entrants: tuple[Entrant, ...] = ()
    readers: tuple[int, ...] = ()
    """Organisers who have read a sealed list, and so cannot enter."""
    rounds: tuple[LeagueRound, ...] = ()
    draft: LeagueRound | None = None
    scheduled: LeagueRound | None = None
    penalties: tuple[Penalty, ...] = ()
    serial: int = 0
    """The last number given to an entrant, draft, report, ruling or penalty. Controls name things by it."""
    signup_message: int | None = None
    standings_message: int | None = None
    standings_buried: bool = False
    """A round has been posted below that message."""
    ended_at: int | None = None

    @property
    def active(self) -> list[Entrant]:
        return [each for each in self.entrants if not each.dropped]

    @property
    def drawn(self) -> bool:
        """Whether an organiser has seen pairings that are yet to be published."""
        return bool(self.draft or self.scheduled)

    @property
    def planned(self) -> int:
        """How many rounds it will have. Swiss needs enough to leave one player unbeaten."""
        swiss = max(len(self.entrants) - 1, 1).bit_length()
        usual = swiss if self.system is System.SWISS else round_robin_rounds(len(self.active))
        return self.length or max(min(usual, MAX_ROUNDS), len(self.rounds), 1)

    def entrant(self, entrant_id: int) -> Entrant:
        return next(each for each in self.entrants if each.id == entrant_id)

    def entrant_of(self, user_id: int) -> Entrant | None:
        return next((each for each in self.entrants if each.user == user_id), None)

    def users_at(self, match: Match) -> tuple[int, int]:
        return self.entrant(match.entrants[0]).user, self.entrant(match.entrants[1]).user

    def matches(self) -> Iterator[tuple[LeagueRound, Match]]:
        return ((round_, match) for round_ in self.rounds for match in round_.matches)

    def claimed(self) -> list[tuple[LeagueRound, Match]]:
        """The tables with an open claim or dispute."""
        return [(round_, match) for round_, match in self.matches() if match.claims]

    @property
    def penalties_in_force(self) -> list[Penalty]:
        return [each for each in self.penalties if not each.waiting]

    def has_played(self, entrant_id: int) -> bool:
        """Whether a published round names them."""
        return any(round_.bye == entrant_id or round_.match_of(entrant_id) for round_ in self.rounds)

    def counted(self, score: Score) -> Score:
        """The score as the standings take it. A forfeit gives the winner a bye's points."""
        if not score.absent:
            return score
        first, second = (0 if seat in score.absent else self.bye_points for seat in SEATS)
        return replace(score, points=(first, second))

    def numbered(self) -> tuple["Season", int]:
        return replace(self, serial=self.serial + 1), self.serial + 1

    def with_entrant(self, entrant_id: int, **changes: Any) -> "Season":
        entrants = (replace(each, **changes) if each.id == entrant_id else each for each in self.entrants)
        return replace(self, entrants=tuple(entrants))

    def with_round(self, number: int, **changes: Any) -> "Season":
        rounds = (replace(each, **changes) if each.number == number else each for each in self.rounds)
        return replace(self, rounds=tuple(rounds))

    def with_match(self, number: int, table: int, **changes: Any) -> "Season":
        matches = (
            replace(each, **changes) if each.table == table else each for each in self.rounds[number - 1].matches
        )
        return self.with_round(number, matches=tuple(matches))
