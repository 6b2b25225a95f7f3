"""A player's finished games of every kind, each from their side."""

from dataclasses import dataclass
from typing import Literal

from bot.bots import BOT_LEVELS
from bot.markup import STAND_INS
from bot.play.kinds import KINDS
from bot.play.report import reporter_of
from bot.store import Store
from bot.store.games import StoredResult
from bot.store.records import Outcome

Against = Literal["person", "bot", "erased", "unconfirmed"]
"""`bot` includes a solo game's AI. `unconfirmed` is somebody whom only an imported file names."""


@dataclass(frozen=True, slots=True)
class Played:
    stored: StoredResult
    outcome: Outcome
    points: tuple[int, int] | None
    """The player's own first."""
    against: Against
    opponent: int | None
    """None for a solo game's AI, and for anyone unconfirmed."""


async def games_of(store: Store, user_id: int) -> list[Played]:
    """The oldest first. A game in which they ran both sides, or had nobody to play, is no result of theirs."""
    results = await store.results.of_user(user_id)
    only_named = await store.results.only_named(user_id) if any(each.imported for each in results) else set()
    found = []
    for each in (each for each in results if each.kind in KINDS):
        own, other = sorted(each.result.seats, key=lambda seat: seat.user_id != user_id)
        opponent = other.user_id
        against: Against = "erased" if opponent and opponent in STAND_INS else "person"
        if opponent in BOT_LEVELS or reporter_of(each.kind).against_ai:
            against = "bot"
        elif opponent is None or opponent == user_id:
            continue
        elif against == "person" and (each.game_id, opponent) in only_named:
            against, opponent = "unconfirmed", None
        points = None if own.points is None or other.points is None else (own.points, other.points)
        found.append(Played(each, own.outcome, points, against, opponent))
    return found
