"""The simulator's steps: a solo battle on a board in chat. The log is public, so no step names a card in the hand."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated, Any, cast

from pydantic import AfterValidator, TypeAdapter

from bot.engine.rules import GameResult
from bot.errors import Refusal
from bot.games.tactics.play.advisor import logged_roll
from bot.games.tactics.rules.cards import GameCard
from bot.games.tactics.rules.deck import BuiltDeck
from bot.games.tactics.rules.scenarios import SCENARIOS
from bot.games.tactics.rules.setup import Setup
from bot.games.tactics.rules.simulator.actions import Action, Report
from bot.games.tactics.rules.simulator.battle import Battle, Opening, new_battle, require_sound
from bot.games.tactics.rules.simulator.board import BoardSeat, BoardUnit, cause
from bot.games.tactics.rules.simulator.corrections import BoardCorrection, change_setting, correct
from bot.games.tactics.rules.simulator.interface import BATTLE_RULES, PLAYER_SEAT, Concede, EndTurn, MakeBid, Reshuffle
from bot.i18n import Domain
from bot.play.game import Step
from bot.play.kinds import RuledKind
from bot.rules.dice.source import Dice
from bot.rules.ending import Ending
from bot.store.records import Event, Json

_ = Domain("board")

REPORTS = TypeAdapter(tuple[Report, ...])


class SimulatorKind(RuledKind[Battle]):
    rules = BATTLE_RULES
    can_be_won = True
    secret_dice = True

    def players(self, state: Battle) -> tuple[int, ...]:
        return (state.user,)

    def ended(self, state: Battle, ending: Ending) -> Battle:
        if state.winner:
            raise Refusal(_.lazy("The board has decided this battle. `/game undo` takes back its last action."))
        return super().ended(state, ending)

    def result_detail(self, state: Battle) -> Json:
        detail = {"difficulty": state.difficulty, "ai": state.ai, "side": state.board.player.side}
        return {**detail, "scenario": state.scenario, "helped": state.helped, **super().result_detail(state)}

    def result_told(self, entry: Event) -> GameResult | None:
        winner = BoardSeat.AI if entry.action == "board.concede" else entry.data.get("winner")
        return GameResult(BoardSeat(winner).number) if winner and entry.action.startswith("board.") else None

    def undone(self, now: Battle, earlier: Battle) -> Battle:
        return replace(earlier, helped=True)

    def without(self, state: Battle, user_id: int, stand_in: int) -> Battle:
        if state.user != user_id:
            return state
        cards, board = {card.key: replace(card, name="") for card in state.cards}, state.board

        def unnamed(unit: BoardUnit) -> BoardUnit:
            gear = tuple(cards[piece.key] for piece in unit.gear)
            return replace(unit, card=cards[unit.card.key], gear=gear, rider=unit.rider and unnamed(unit.rider))

        board = replace(
            board,
            units=tuple(map(unnamed, board.units)),
            terrain=tuple(replace(feature, card=cards[feature.card.key]) for feature in board.terrain),
            shop=tuple(cards[piece.key] for piece in board.shop),
        )
        return replace(state, user=stand_in, cards=tuple(cards.values()), board=board)


def _require_storable(battle: Battle) -> Battle:
    """A channel's battle also has a user, and any scenario of it has texts to show."""
    if not 0 < battle.user < 2**63:
        raise ValueError("impossible player")
    if battle.board.objective and battle.scenario not in SCENARIOS:
        raise ValueError("impossible scenario")
    return require_sound(battle)


SIMULATOR = SimulatorKind(
    "board",
    cast("type[Battle]", Annotated[Battle, AfterValidator(_require_storable)]),
    _.lazy("a solo battle on a board in chat"),
    _.lazy("This channel has no battle on a board. Start one with `/solo new`, choosing the board mode."),
)


def _cards(cards: Iterable[GameCard]) -> list[Json]:
    return [
        {"key": card.key, "role": card.role, "effect": card.effect, "text": card.name} for card in dict.fromkeys(cards)
    ]


def _verdict(battle: Battle) -> Json:
    return {"winner": battle.winner, "cause": cause(battle.board)} if battle.winner else {"winner": None}


def _reports(battle: Battle, reports: Sequence[Report]) -> Json:
    keys = (key for report in reports for key in (report.card, report.other, report.rider) if key)
    return {
        "reports": REPORTS.dump_python(tuple(reports), mode="json", exclude_defaults=True),
        "cards": _cards(battle.card[key] for key in keys),
        **_verdict(battle),
    }


def _ai_turn(battle: Battle) -> Json:
    if (last := battle.last) is None:
        return _verdict(battle)
    order = [[tie.sides, tie.face] for tie in last.order]
    return {"turn": last.number, "order": order, **logged_roll(last.roll, False), **_reports(battle, last.reports)}


def start(user: int, setup: Setup, cards: Sequence[GameCard], dice: Dice) -> Step[BuiltDeck]:
    battle, built = new_battle(setup, tuple(cards), dice)
    data = {
        "side": battle.board.player.side,
        "ai": setup.ai,
        "difficulty": setup.difficulty,
        "scenario": setup.scenario,
    }
    return Step("board.new", built, data, replace(battle, user=user))


def bid(battle: Battle, amount: int, dice: Dice) -> Step[Opening]:
    battle, opening = BATTLE_RULES.apply(battle, PLAYER_SEAT, MakeBid(amount), dice)
    assert isinstance(opening, Opening)
    return Step("board.bid", opening, {"yours": amount, "its": opening.bid.ai, **_ai_turn(battle)}, battle)


def act(battle: Battle, asked: Sequence[Action], dice: Dice) -> Step[list[Report]]:
    """Carries out the actions in order. If one is refused, none is kept."""
    reports: list[Report] = []
    for each in asked:
        if reports and battle.winner:
            break
        battle, report = BATTLE_RULES.apply(battle, PLAYER_SEAT, each, dice)
        assert isinstance(report, Report)
        reports.append(report)
    return Step("board.act", reports, _reports(battle, reports), battle)


def end_turn(battle: Battle, dice: Dice) -> Step[tuple[Report, ...]]:
    """The result is what the player did in the turn."""
    after, _report = BATTLE_RULES.apply(battle, PLAYER_SEAT, EndTurn(), dice)
    return Step("board.end", battle.done, _ai_turn(after), after)


def out_of_cards(battle: Battle, move: Reshuffle | Concede, dice: Dice) -> Step[None]:
    battle, _report = BATTLE_RULES.apply(battle, PLAYER_SEAT, move, dice)
    return Step("board.reshuffle" if isinstance(move, Reshuffle) else "board.concede", None, state=battle)


def fix(battle: Battle, asked: BoardCorrection) -> Step[None]:
    battle, made = correct(battle, asked)
    data: dict[str, Any] = {"fix": made.fix, "square": made.square, "to": made.to, "seat": made.seat}
    data |= {"amount": made.amount, "cards": _cards([made.card] if made.card else []), **_verdict(battle)}
    return Step("board.correct", None, data, replace(battle, helped=True))


def set_rule(battle: Battle, name: str, value: int) -> Step[None]:
    changed = replace(change_setting(battle, name, value), helped=True)
    return Step("board.rule", None, {"setting": name, "value": value}, changed)
