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

from benchmarks.selfplay_players import Player, greedy_player, objective_player, random_player, rushing_player
from benchmarks.selfplay_referee import Foul, Referee
from bot.games.tactics.present.simulator.view import board_picture
from bot.games.tactics.rules.attitude import Ai
from bot.games.tactics.rules.cards import Side
from bot.games.tactics.rules.deck import Counts, take
from bot.games.tactics.rules.scenarios import SCENARIOS
from bot.games.tactics.rules.setup import Difficulty, Setup
from bot.games.tactics.rules.simulator import battle as rules
from bot.games.tactics.rules.simulator.actions import Verb
from bot.games.tactics.rules.simulator.battle import Battle, Phase
from bot.games.tactics.rules.simulator.engine import begin_turn, perform
from bot.games.tactics.rules.simulator.state import Board, BoardUnit, Seat
from bot.games.tactics.rules.starter import STARTER
from bot.rules.dice.source import Dice, SeededDice

STALL = 100
"""Turns after which a battle counts as stalled."""


@dataclass(frozen=True, slots=True)
class Result:
    winner: Seat | None
    side: Side
    """The winner's."""
    turns: int
    actions: int


def _result(board: Board, actions: int) -> Result:
    side = board.army(board.winner or Seat.AI).side
    return Result(board.winner, side, max(board.ai.turn, board.player.turn), actions)


def _laid_out(seed: int, difficulty: Difficulty, scenario: str = "") -> tuple[Battle, bool, Dice, Random]:
    """Sides alternate with the seed, and the player bids as the AI does."""
    dice, random = SeededDice(seed), Random(f"player {seed}")
    ai = SCENARIOS[scenario].objective.ai if scenario else Ai.VARIABLE
    setup = Setup(tuple(Side)[seed % 2], ai, difficulty, scenario=scenario)
    battle, _muster = rules.new_battle(1, setup, STARTER, dice)
    if scenario:
        return battle, False, dice, random
    battle, opening = rules.lay_out(battle, max(random.randint(1, 10) - 5, 0), dice)
    return battle, opening.bid.ai_starts, dice, random


def fight(seed: int, player: Player, difficulty: Difficulty = Difficulty.NORMAL, scenario: str = "") -> Result:
    """A player whose deck runs out reshuffles. Raises `Foul` on an illegal action."""
    battle, ai_plays, dice, random = _laid_out(seed, difficulty, scenario)
    referee, actions = Referee(battle.board, STARTER), 0
    while not battle.winner and battle.board.ai.turn < STALL:
        if battle.board.ai.turn or ai_plays or not scenario:  # A scenario opens in the player's first turn.
            battle = rules.ai_turn(battle, dice) if ai_plays else rules.player_turn(battle, dice)
            if battle.board.judged:
                break
            referee.begin(Seat.AI if ai_plays else Seat.PLAYER)
        if ai_plays:
            assert battle.last
            hand, reports = list(battle.last.cards), battle.last.reports
        else:
            battle = rules.reshuffle(battle, dice) if battle.phase is Phase.NO_CARDS else battle
            hand = list(battle.mine.hand)
            while action := player(battle.board, battle.hand, random):
                battle, _report = rules.act(battle, action, dice)
            reports = battle.done
        for report in reports:
            referee.see(report, hand)
        referee.agree(battle.board)
        ai_plays, actions = not ai_plays, actions + len(reports)
    return _result(battle.board, actions)


def duel(seed: int) -> Result:
    """The two starter sides on equal terms: a greedy player in each seat, with a player's income, deck and hand."""
    battle, ai_starts, dice, random = _laid_out(seed, Difficulty.EASY)
    board, seat, actions = battle.board, Seat.AI if ai_starts else Seat.PLAYER, 0
    decks = {each: rules.player_deck(STARTER, board.army(each).side, Counts(), dice) for each in Seat}
    hands = {each: [take(decks[each], dice) for _card in range(4)] for each in Seat}
    referee = Referee(board, STARTER)
    while not board.winner and board.ai.turn < STALL:
        board, hand = begin_turn(board, seat), hands[seat]
        referee.begin(seat)
        decks[seat] = decks[seat] or rules.player_deck(STARTER, board.army(seat).side, Counts(), dice)
        hand.append(take(decks[seat], dice))
        keys = [card.key for card in hand]
        while action := greedy_player(board, hand, random):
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
    board = rules.player_turn(battle, dice).board
    squares = [square for depth in range(1, 7) for square in board.row(Seat.AI, depth) if board.free(square)]
    cards = [card for card in STARTER if card.ground and card.life > 1]
    placed = tuple(
        BoardUnit(Seat.AI if place % 2 else Seat.PLAYER, random.choice(cards), square, wounds=int(place % 3 == 0))
        for place, square in enumerate(random.sample(squares, units))
    )
    return replace(battle, board=replace(board, units=placed, rules=replace(board.rules, hq_life=50)).paid(Seat.AI, 20))


def timings(boards: int) -> tuple[list[float], list[float]]:
    """Milliseconds of CPU for an AI turn and for its picture, on boards of 30 to 58 units."""
    turns, pictures = [], []
    for seed in range(-1, boards):
        battle, start = crowded(seed, 30 + seed % 29), time.process_time()
        battle = rules.end_turn(battle, SeededDice(seed))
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
    return sum(result.winner is Seat.AI for result in results) / len(results)


def allied_share(results: list[Result]) -> float:
    return sum(result.side is Side.ALLIES for result in results) / len(results)


def against(player: Player, difficulty: Difficulty, scenario: str = "") -> Callable[[int], Result]:
    return lambda seed: fight(seed, player, difficulty, scenario)


def main() -> int:
    parser = argparse.ArgumentParser(description="Seeded battles against the board's AI.")
    parser.add_argument("--battles", type=int, default=1000, help="for each pairing")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    seeds, faults = range(options.seed, options.seed + options.battles), list[str]()
    random = _series("random, normal", against(random_player, Difficulty.NORMAL), seeds, faults)
    greedy = [_series(f"greedy, {level}", against(greedy_player, level), seeds, faults) for level in Difficulty]
    rushed = [_series(f"rusher, {level}", against(rushing_player, level), seeds, faults) for level in Difficulty]
    staged = [_series(key, against(objective_player, Difficulty.NORMAL, key), seeds, faults) for key in SCENARIOS]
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
        "in each scenario the player wins 30–70%": all(0.3 <= ai_share(results) <= 0.7 for results in staged),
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
