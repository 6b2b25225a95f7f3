"""The advisor's steps: a solo game on the player's own table, played from what they say of it."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.errors import Refusal, UnknownControl
from bot.games.tactics.rules import advisor_state, advisor_turn
from bot.games.tactics.rules.advisor_state import AdvisedGame, Draw, Mark, new_table, place_bid, require_turns_left
from bot.games.tactics.rules.advisor_turn import AdvisedTurn, PlayedCard, TableReport
from bot.games.tactics.rules.attitude import AttitudeRoll, Situation
from bot.games.tactics.rules.cards import GameCard
from bot.games.tactics.rules.decisions import roll_column
from bot.games.tactics.rules.deck import BuiltDeck
from bot.games.tactics.rules.deployment import DeploymentPlan
from bot.games.tactics.rules.names import find_cards, named_hand
from bot.games.tactics.rules.setup import Placed, Setup
from bot.i18n import Domain
from bot.play.channels import Stale
from bot.play.game import Step
from bot.play.kinds import Kind
from bot.rules.dice.source import Dice, ScriptedDice
from bot.store.records import Event, Result

_ = Domain("solo")


class AdvisorKind(Kind[AdvisedGame]):
    can_be_won = True

    def players(self, state: AdvisedGame) -> tuple[int, ...]:
        return (state.player,)

    def awaited(self, state: AdvisedGame) -> tuple[int, ...]:
        return (state.player,)

    def result(self, state: AdvisedGame) -> Result | None:
        if (declared := super().result(state)) is None:
            return None
        detail = {"difficulty": state.setup.difficulty, "ai": state.setup.ai, "side": state.side}
        return Result(declared.seats, {**detail, "scenario": state.setup.scenario, "helped": state.helped})

    def undone(self, now: AdvisedGame, earlier: AdvisedGame) -> AdvisedGame:
        return replace(earlier, helped=True)

    def without(self, state: AdvisedGame, user_id: int, stand_in: int) -> AdvisedGame:
        if state.player != user_id:
            return state
        return replace(state, player=stand_in, cards=tuple(replace(card, name="") for card in state.cards))


ADVISOR = AdvisorKind(
    "solo",
    AdvisedGame,
    _.lazy("a solo game on your table"),
    _.lazy("There is no solo game in this channel. Start one with `/solo new`."),
)


def _logged(cards: Iterable[GameCard]) -> list[dict[str, Any]]:
    return [{"key": card.key, "role": card.role, "text": card.name} for card in cards]


def logged_roll(roll: AttitudeRoll, typed: bool) -> dict[str, Any]:
    return {
        "die": roll.die,
        "situation": roll.situation,
        "supply_broken": roll.supply_broken,
        "ai": roll.ai,
        "typed": typed,
    }


def start(player: int, setup: Setup, cards: Sequence[GameCard], draw: Draw, dice: Dice) -> Step[BuiltDeck]:
    table, built = new_table(player, setup, cards, draw, dice)
    data = {"side": table.side, "ai": setup.ai, "difficulty": setup.difficulty, "piles": list(built.piles)}
    data["scenario"] = setup.scenario
    return Step("solo.new", built, data, table)


def bid(table: AdvisedGame, amount: int, dice: Dice) -> Step[tuple[Placed, ...]]:
    table, placed = place_bid(table, amount, dice)
    assert table.bid is not None
    data = {"yours": amount, "its": table.bid.ai, "ai_starts": table.bid.ai_starts, "terrain": len(placed)}
    return Step("solo.bid", placed, data, table)


def play_turn(table: AdvisedGame, report: TableReport, dice: Dice) -> Step[AdvisedTurn]:
    table, played = advisor_turn.play_turn(table, report, dice)
    data = {
        "turn": table.turn,
        **logged_roll(played.roll, report.die is not None),
        "draw": report.draw,
        "extra_ap": report.extra_ap,
        "hand": _logged(played.hand),
        "played": _logged(each.play.card for each in played.played),
        "ap": table.ap,
    }
    return Step("solo.turn", played, data, table, revealing=True)


def replayed_turn(event: Event | None) -> tuple[AdvisedGame, AdvisedTurn]:
    """A logged turn, worked out again from the state before it and its dice."""
    if event is None or event.action != "solo.turn" or event.before is None:
        raise UnknownControl
    table, data = ADVISOR.decode(zlib.decompress(event.before)), event.data
    draw = Draw(data["draw"])
    named = tuple(table.by_key()[card["key"]] for card in data["hand"] if draw is Draw.NAMED)
    die = data["die"] if data["typed"] else None
    report = TableReport(Situation(data["situation"]), data["supply_broken"], data["extra_ap"], draw, named, die)
    return advisor_turn.play_turn(table, report, ScriptedDice(face for _sides, face in event.dice))


def column(table: AdvisedGame, dice: Dice) -> Step[tuple[int, ...]]:
    faces = roll_column(range(1, table.setup.columns + 1), dice)
    return Step("solo.column", faces, {"column": faces[-1]})


def take_back(table: AdvisedGame, key: str, dice: Dice) -> Step[tuple[DeploymentPlan, tuple[PlayedCard, ...]]]:
    table, plan, played = advisor_turn.take_back(table, key, dice)
    data = {
        "cards": _logged([table.by_key()[key]]),
        "played": _logged(play.card for play in plan.plays),
        "ap": table.ap,
    }
    return Step("solo.take-back", (plan, played), data, table)


def mark(table: AdvisedGame, marks: Sequence[tuple[Mark, int, str]]) -> Step[None]:
    """A mark is the change, the unit's number and its card's key."""
    if not marks:
        raise UnknownControl
    cards, logged = table.by_key(), []
    for change, number, key in marks:
        table = advisor_state.mark(table, number, key, change)
        logged.append({"mark": change, "number": number, **_logged([cards[key]])[0]})
    return Step("solo.mark", None, {"units": logged}, table)


def correct(table: AdvisedGame, ap: int, added: Sequence[GameCard]) -> Step[None]:
    """Set the AI's AP, and add units that were put on the table without the bot."""
    return Step("solo.correct", None, {"ap": ap, "cards": _logged(added)}, advisor_state.correct(table, ap, added))


def named_units(table: AdvisedGame, typed: str) -> Sequence[GameCard]:
    return find_cards([card for card in table.cards if card.ground], typed)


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


def answered_turn(
    table: AdvisedGame, situation: Situation, answers: TurnAnswers, cards: str, dice: Dice
) -> Step[AdvisedTurn]:
    require_current(table, answers)
    named = named_hand(table.cards, cards) if answers.draw is Draw.NAMED else ()
    report = TableReport(situation, answers.broken, answers.extra_ap, answers.draw, named, answers.die or None)
    return play_turn(table, report, dice)
