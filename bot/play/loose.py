"""Loose rolls: those that are logged in whatever the channel is playing, and change no state."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, TypeVar

from bot.play.game import Game, Step
from bot.play.kinds import FREE, KINDS
from bot.store.records import Json

R = TypeVar("R")


class Undoable(Enum):
    """When a loose roll becomes the entry that undo takes back. Otherwise undo reaches past it."""

    IF_GAME_ALLOWS = auto()
    """When a player rolled it, beside no game or one whose `Kind` has `loose_rolls_undoable`."""
    IF_PLAYERS = auto()
    """When a player rolled it. An onlooker's dice must not come between the players and their undo."""

    def holds(self, game: Game, user_id: int) -> bool:
        if self is Undoable.IF_GAME_ALLOWS and game.kind != FREE and not KINDS[game.kind].loose_rolls_undoable:
            return False
        return game.open_to(user_id)


@dataclass(frozen=True, slots=True)
class LooseRoll(Generic[R]):
    """`action`, `result` and `data` are as in a `Step`."""

    action: str
    result: R
    data: Json
    typed: bool = False
    """The faces came from a real table. They count as revealing, as the bot's own dice do."""
    undoable: Undoable = Undoable.IF_PLAYERS

    def step(self, game: Game, user_id: int) -> Step[R]:
        undoable = self.undoable.holds(game, user_id)
        return Step(self.action, self.result, self.data, undoable=undoable, revealing=self.typed)
