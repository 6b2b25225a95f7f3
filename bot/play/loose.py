"""Loose rolls, such as a dice expression's: they are logged in whatever the channel plays, and change no state."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, TypeVar

from bot.markup import clip, tidy
from bot.play.game import Game, Step
from bot.play.kinds import FREE, KINDS
from bot.rules.dice.expression import Expression, Rolled, enter, roll
from bot.rules.dice.notation import parse_logged
from bot.rules.dice.source import Dice
from bot.store.records import Event, Json

R = TypeVar("R")


FREE_DICE = "roll.dice"
MAX_LABEL = 100
MAX_LISTED = 60
"""More dice than this are summarised."""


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


def label_of(expression: Expression, label: str) -> str:
    return clip(" · ".join(filter(None, (label, expression.comment))), MAX_LABEL)


def throw_dice(expression: Expression, label: str, typed: str, dice: Dice) -> LooseRoll[Rolled]:
    """With the `typed` faces, if there are any."""
    rolled = enter(expression, typed) if typed else roll(expression, dice)
    return LooseRoll(FREE_DICE, rolled, logged(rolled, label), rolled.typed, Undoable.IF_GAME_ALLOWS)


def logged(rolled: Rolled, label: str) -> Json:
    """An event's data. The event itself holds every die that the bot rolled; typed faces are only here."""
    data: dict[str, object] = {
        "expression": str(rolled.expression),
        "total": rolled.total,
        "label": label,
        "typed": rolled.typed,
    }
    if rolled.typed or rolled.expression.count <= MAX_LISTED:
        data["faces"] = rolled.faces
    return data


def dice_asked_in(event: Event) -> tuple[Expression, str]:
    """The expression and label of a logged roll. The event may come from an imported file."""
    return parse_logged(str(event.data.get("expression"))), tidy(str(event.data.get("label", "")))[:MAX_LABEL]
