"""The solo board for the random-play test: each scenario, and then pitched battles."""

from dataclasses import replace

from bot.games.tactics.rules.deck import Counts
from bot.games.tactics.rules.scenarios import SCENARIOS
from bot.games.tactics.rules.setup import Difficulty, Setup
from bot.games.tactics.rules.simulator.battle import new_battle
from bot.games.tactics.rules.simulator.interface import BATTLE_RULES, PLAYER_SEAT
from bot.games.tactics.rules.starter import STARTER
from bot.rules.dice.source import SeededDice
from tests.engine.subjects import Subject

SETUPS = (
    *(Setup(scenario=key) for key in SCENARIOS),
    *(Setup(difficulty=level) for level in Difficulty),
    Setup(columns=8),
    Setup(counts=Counts(2, 1, 1, 1, 1, 1)),  # Its deck soon runs out.
)


def start(seed):
    return new_battle(SETUPS[seed % len(SETUPS)], STARTER, SeededDice(seed))[0]


def with_other_hand(battle, seat):
    """A card of the hand changes places with a different one of the deck."""
    deck, hand = list(battle.mine.deck), list(battle.mine.hand)
    other = next((key for key in deck if hand and key != hand[0]), None)
    if seat != PLAYER_SEAT or other is None:
        return None
    deck[deck.index(other)], hand[0] = hand[0], other
    return replace(battle, mine=replace(battle.mine, deck=tuple(sorted(deck)), hand=tuple(hand)))


SUBJECT = Subject(BATTLE_RULES, start, len(SETUPS), with_other_hand)
