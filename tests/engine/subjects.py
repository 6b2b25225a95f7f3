"""What the random-play test needs to know of a game. Each game's `SUBJECT` is in `tests/games/NAME/subject.py`."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.engine.rules import GameRules


@dataclass(frozen=True)
class Subject:
    rules: GameRules
    start: Callable
    """From a seed to a first state, with no user ids. The seeds 0 to `games` - 1 cover the game's set-ups."""
    games: int
    with_other_secrets: Callable
    """From a state and a seat to the same state with that seat's secrets changed, or to None if it has none now."""
    has_secrets: bool = True
    warns_of: Callable = lambda state, seat, move: False
    """Whether the rules object to a move in place of refusing it, so that its player may make it anyway."""
