"""Seeded battles against the board's AI, each action checked by an independent referee.

python -m benchmarks.selfplay [--battles 1000] [--seed 0]
"""

import argparse
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random
from statistics import median

from benchmarks.selfplay_players import (
    Script,
    greedy_player,
    objective_player,
    random_bid,
    random_player,
    rushing_player,
    seated,
)
from benchmarks.selfplay_referee import Foul, Referee
from bot.engine.headless import Player, play_out
from bot.games.tactics.present.simulator.view import board_picture
from bot.games.tactics.rules.cards import Side
from bot.games.tactics.rules.deck import Counts, take
from bot.games.tactics.rules.scenarios import SCENARIOS
from bot.games.tactics.rules.setup import Difficulty, Setup
from bot.games.tactics.rules.simulator import legal
from bot.games.tactics.rules.simulator.actions import Report, Verb
from bot.games.tactics.rules.simulator.battle import Battle, Opening, lay_out, new_battle, player_deck, player_turn
from bot.games.tactics.rules.simulator.board import Board, BoardSeat, BoardUnit
from bot.games.tactics.rules.simulator.effects import begin_turn, perform
from bot.games.tactics.rules.simulator.interface import BATTLE_RULES, PLAYER_SEAT, EndTurn, Move
from bot.games.tactics.rules.starter import STARTER
from bot.rules.dice.source import Dice, SeededDice

STALL = 100
"""Turns after which a battle counts as stalled."""


@dataclass(frozen=True, slots=True)
class Result:
    winner: BoardSeat | None
    side: Side
    """The winner's."""
    turns: int
    actions: int


def _result(board: Board, actions: int) -> Result:
    side = board.army(board.winner or BoardSeat.AI).side
    return Result(board.winner, side, max(board.ai.turn, board.player.turn), actions)


def _new_battle(seed: int, difficulty: Difficulty, scenario: str = "") -> tuple[Battle, Dice, Random]:
    """Sides alternate with the seed."""
    dice = SeededDice(seed)
    battle, _muster = new_battle(Setup(tuple(Side)[seed % 2], difficulty=difficulty, scenario=scenario), STARTER, dice)
    return battle, dice, Random(f"player {seed}")


def _laid_out(seed: int, difficulty: Difficulty) -> tuple[Battle, bool, Dice, Random]:
    """After the bid and before either side's first turn."""
    battle, dice, random = _new_battle(seed, difficulty)
    battle, opening = lay_out(battle, random_bid(random), dice)
    return battle, opening.bid.ai_starts, dice, random


def fight(seed: int, script: Script, difficulty: Difficulty = Difficulty.NORMAL, scenario: str = "") -> Result:
    return refereed(seed, lambda random: seated(script, random), difficulty, scenario)


def refereed(
    seed: int, player: Callable[[Random], Player[Battle, Move]], difficulty: Difficulty, scenario: str
) -> Result:
    """Raises `Foul` on an illegal action."""
    battle, dice, random = _new_battle(seed, difficulty, scenario)
    referee, actions = Referee(battle.board, STARTER), 0
    for played in play_out(BATTLE_RULES, battle, [player(random)], dice):
        before, battle, report = battle, played.state, played.report
        if isinstance(report, Opening):
            referee.bid(report.bid.player, report.bid.ai, battle.board)
        elif isinstance(report, Report):
            referee.see(report, list(before.mine.hand))
            actions += 1
        if battle.last and battle.last is not before.last:
            referee.begin(BoardSeat.AI)
            hand = list(battle.last.cards)
            for each in battle.last.reports:
                referee.see(each, hand)
            actions += len(battle.last.reports)
        if battle.board.player.turn > before.board.player.turn:
            referee.begin(BoardSeat.PLAYER)
        referee.agree(battle.board)
        if battle.board.ai.turn >= STALL:
            break
    return _result(battle.board, actions)


def duel(seed: int) -> Result:
    """The two starter sides on equal terms: a greedy player in each seat, with a player's income, deck and hand.

    The rules give the AI's seat to the sheet, so this plays on the bare board.
    """
    battle, ai_starts, dice, random = _laid_out(seed, Difficulty.EASY)
    board, seat, actions = battle.board, BoardSeat.AI if ai_starts else BoardSeat.PLAYER, 0
    decks = {each: player_deck(STARTER, board.army(each).side, Counts(), dice) for each in BoardSeat}
    hands = {each: [take(decks[each], dice) for _card in range(4)] for each in BoardSeat}
    referee = Referee(board, STARTER)
    while not board.winner and board.ai.turn < STALL:
        board, hand = begin_turn(board, seat), hands[seat]
        referee.begin(seat)
        decks[seat] = decks[seat] or player_deck(STARTER, board.army(seat).side, Counts(), dice)
        hand.append(take(decks[seat], dice))
        keys = [card.key for card in hand]
        while action := greedy_player(board, legal.actions(board, hand), random):
            board, report = perform(board, action, dice)
            referee.see(report, keys)
            actions += 1
            if action.card and action.verb is not Verb.EQUIP:
                hand.remove(action.card)
        referee.agree(board)
        seat = seat.other
    return _result(board, actions)


def crowded(seed: int, units: int) -> Battle:
    """A battle with so many units scattered over the board, a third of them wounded, and 20 AP for the AI."""
    battle, _ai_starts, dice, random = _laid_out(seed, Difficulty.NORMAL)
    board = player_turn(battle, dice).board
    squares = [square for depth in range(1, 7) for square in board.row(BoardSeat.AI, depth) if board.free(square)]
    cards = [card for card in STARTER if card.ground and card.life > 1]
    placed = tuple(
        BoardUnit(
            BoardSeat.AI if place % 2 else BoardSeat.PLAYER, random.choice(cards), square, wounds=int(place % 3 == 0)
        )
        for place, square in enumerate(random.sample(squares, units))
    )
    return replace(
        battle, board=replace(board, units=placed, rules=replace(board.rules, hq_life=50)).paid(BoardSeat.AI, 20)
    )


def timings(boards: int) -> tuple[list[float], list[float]]:
    """Milliseconds of CPU for an AI turn and for its picture, on boards of 30 to 58 units."""
    turns, pictures = [], []
    for seed in range(-1, boards):
        battle, start = crowded(seed, 30 + seed % 29), time.process_time()
        battle = BATTLE_RULES.apply(battle, PLAYER_SEAT, EndTurn(), SeededDice(seed))[0]
        played = time.process_time()
        board_picture(battle).draw()
        turns.append(1000 * (played - start))
        pictures.append(1000 * (time.process_time() - played))
    return turns[1:], pictures[1:]  # The first picture also draws the symbols, once for the process.


def _series(name: str, play: Callable[[int], Result], seeds: Iterable[int], faults: list[str]) -> list[Result]:
    results = []
    for seed in seeds:
        try:
            results.append(play(seed))
        except Foul as foul:
            faults.append(f"{name}, seed {seed}: illegal ({foul})")
        else:
            faults += [] if results[-1].winner else [f"{name}, seed {seed}: stalled"]
    turns = [result.turns for result in results]
    print(
        f"{name:18} AI seat wins {ai_share(results):6.1%}  Allies win {allied_share(results):6.1%}  "
        f"turns: median {median(turns):g}, most {max(turns)}  actions checked {sum(r.actions for r in results):,}",
        flush=True,
    )
    return results


def ai_share(results: list[Result]) -> float:
    return sum(result.winner is BoardSeat.AI for result in results) / len(results)


def allied_share(results: list[Result]) -> float:
    return sum(result.side is Side.ALLIES for result in results) / len(results)


def against(script: Script, difficulty: Difficulty, scenario: str = "") -> Callable[[int], Result]:
    return lambda seed: fight(seed, script, difficulty, scenario)


def main() -> int:
    parser = argparse.ArgumentParser(description="Seeded battles against the board's AI.")
    parser.add_argument("--battles", type=int, default=1000, help="for each pairing")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    seeds, faults = range(options.seed, options.seed + options.battles), list[str]()
    random = _series("random, normal", against(random_player, Difficulty.NORMAL), seeds, faults)
    greedy = [_series(f"greedy, {level}", against(greedy_player, level), seeds, faults) for level in Difficulty]
    rushed = [_series(f"rusher, {level}", against(rushing_player, level), seeds, faults) for level in Difficulty]
    for key in SCENARIOS:
        _series(key, against(objective_player, Difficulty.NORMAL, key), seeds, faults)
    duels = _series("greedy v greedy", duel, seeds, faults)
    turns, pictures = timings(min(options.battles, 200))
    for name, times in (("AI turn", turns), ("picture", pictures)):
        print(f"{name} on a full board: median {median(times):.0f} ms, slowest {max(times):.0f} ms")
    targets = {
        "no illegal action or stall": not faults,
        "the AI beats the random player at least 90% of the time": ai_share(random) >= 0.9,
        "it beats the rusher at least 70% of the time on normal": ai_share(rushed[1]) >= 0.7,
        "its share against the greedy player and the rusher rises with difficulty": all(
            ai_share(easier) < ai_share(harder) or ai_share(harder) == 1
            for levels in (greedy, rushed)
            for easier, harder in pairwise(levels)
        ),
        "each side wins 45–55%": all(0.45 <= allied_share(results) <= 0.55 for results in (duels, greedy[1])),
        "the median battle is under 15 turns": all(
            median(result.turns for result in results) < 15 for results in (random, *greedy, duels)
        ),
        "an AI turn takes under 50 ms": max(turns) < 50,
        "its picture takes under 150 ms": max(pictures) < 150,
    }
    print(*faults, *(f"{'met   ' if met else 'MISSED'} {target}" for target, met in targets.items()), sep="\n")
    return 0 if all(targets.values()) else 1


if __name__ == "__main__":
    raise SystemExit(main())
