"""What the player tells the advisor about the table before the AI's turn, and the turn played from it."""

from dataclasses import dataclass

from bot.errors import Refusal
from bot.games.tactics.play import advisor
from bot.games.tactics.rules.advisor.state import AdvisedGame, Draw, require_turns_left
from bot.games.tactics.rules.advisor.turn import TableReport, Turn
from bot.games.tactics.rules.attitude import Situation
from bot.games.tactics.rules.lookup import named_hand
from bot.i18n import Domain
from bot.play.channels import Stale
from bot.play.game import Step
from bot.rules.dice.source import Dice

_ = Domain("solo")


@dataclass(frozen=True, slots=True)
class TurnAnswers:
    """The answers so far. The controls carry them in their ids."""

    turn: int
    """The turn that is about to be played."""
    broken: bool
    """Whether the AI's supply line is broken."""
    extra_ap: int
    draw: Draw
    die: int = 0
    """The attitude's d10 as rolled on the table, or 0 if the bot is to roll it."""
    draft: str = ""
    """The draft that holds the names of five cards, if they came with the command."""


def first_answers(
    table: AdvisedGame, broken: bool, extra_ap: int | None, die: int, draw: Draw | None, cards: str
) -> TurnAnswers:
    """From the options of `/solo turn`. Extra AP and the deck default to the last turn's."""
    require_turns_left(table)
    if cards:
        if draw not in (None, Draw.NAMED):
            raise Refusal(_.lazy("You named its cards, so leave out the deck option."))
        named_hand(table.cards, cards)  # Refuses a bad name before the player is asked anything else.
    extra = table.extra_ap if extra_ap is None else extra_ap
    return TurnAnswers(table.turn + 1, broken, extra, Draw.NAMED if cards else draw or table.draw, die)


def require_current(table: AdvisedGame, answers: TurnAnswers) -> None:
    """Answers stay valid while units are marked, and go stale once their turn has been played."""
    if answers.turn != table.turn + 1:
        raise Stale


def answered_turn(table: AdvisedGame, situation: Situation, answers: TurnAnswers, cards: str, dice: Dice) -> Step[Turn]:
    require_current(table, answers)
    named = named_hand(table.cards, cards) if answers.draw is Draw.NAMED else ()
    report = TableReport(situation, answers.broken, answers.extra_ap, answers.draw, named, answers.die or None)
    return advisor.play_turn(table, report, dice)
