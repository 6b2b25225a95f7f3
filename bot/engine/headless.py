"""Plays any game between any two players, with no bot: for tests, benchmarks and simulations."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic

from bot.engine.rules import GameRules, M, R, S
from bot.rules.dice.source import Dice

Player = Callable[[S, int], M]
"""Picks a move from its seat's view and its seat. It is given no die of the game."""


@dataclass(frozen=True, slots=True)
class Played(Generic[S, M, R]):
    seat: int
    move: M
    report: R
    state: S
    """After the move."""


def play_out(
    rules: GameRules[S, M, R], state: S, players: Sequence[Player[S, M]], dice: Dice
) -> Iterator[Played[S, M, R]]:
    """Yields each move until there is a result. Of two awaited seats, the one that the rules list first moves."""
    while rules.result(state) is None:
        seat = rules.awaited(state)[0].seat
        move = players[seat](rules.view(state, [seat]), seat)
        state, report = rules.apply(state, seat, move, dice)
        yield Played(seat, move, report, state)


def random_player(rules: GameRules[S, M, Any], seed: int) -> Player[S, M]:
    """Picks an offer and then one of its moves, so that an offer with many moves is no likelier than another."""
    random = Random(seed)
    return lambda view, seat: random.choice(random.choice(rules.legal_moves(view, seat)).moves)
