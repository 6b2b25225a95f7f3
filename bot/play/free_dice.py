"""A dice expression as a loose roll, and its entry in the log."""

from bot.markup import clip, tidy
from bot.play.loose import LooseRoll, Undoable
from bot.rules.dice.expression import Expression, Rolled, enter, roll
from bot.rules.dice.notation import parse_logged
from bot.rules.dice.source import Dice
from bot.store.records import Event, Json

ACTION = "roll.dice"
MAX_LABEL = 100
MAX_LISTED = 60
"""More dice than this are summarised."""


def label_of(expression: Expression, label: str) -> str:
    return clip(" · ".join(filter(None, (label, expression.comment))), MAX_LABEL)


def throw(expression: Expression, label: str, typed: str, dice: Dice) -> LooseRoll[Rolled]:
    """With the `typed` faces, if there are any."""
    rolled = enter(expression, typed) if typed else roll(expression, dice)
    return LooseRoll(ACTION, rolled, logged(rolled, label), rolled.typed, Undoable.IF_GAME_ALLOWS)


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


def asked_in(event: Event) -> tuple[Expression, str]:
    """The expression and label of a logged roll. The event may come from an imported file."""
    return parse_logged(str(event.data.get("expression"))), tidy(str(event.data.get("label", "")))[:MAX_LABEL]
