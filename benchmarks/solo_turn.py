"""How light a solo turn is: taps and height on the board, and lines of orders on a real table.

python -m benchmarks.solo_turn [--battles 200]
"""

import argparse
from collections.abc import Iterator
from random import Random
from statistics import median

from bot.games.tactics.play import simulator
from bot.games.tactics.present.advisor_turn import orders_card
from bot.games.tactics.present.simulator.panel import quick_card
from bot.games.tactics.rules.advisor_state import Draw, Mark, mark, new_table, place_bid
from bot.games.tactics.rules.advisor_turn import TableReport, play_turn
from bot.games.tactics.rules.attitude import Situation
from bot.games.tactics.rules.setup import Setup
from bot.games.tactics.rules.simulator.battle import Battle, Phase, new_battle
from bot.games.tactics.rules.simulator.board import BoardSeat
from bot.games.tactics.rules.simulator.requests import read_action
from bot.games.tactics.rules.starter import STARTER
from bot.i18n import LANGUAGES, speaking
from bot.present.card import Card, Menu
from bot.rules.dice.source import Dice, SeededDice

LINE = 38
"""Characters in a line of a card, as the demo shows it 390 px wide."""


def phone_lines(card: Card) -> int:
    parts = [card.title, card.text, card.footer, *(f"{field.name}\n{field.text}" for field in card.fields)]
    return sum(len(line) // LINE + 1 for part in parts for line in part.replace("*", "").splitlines())


def tapped_turn(battle: Battle, dice: Dice) -> tuple[Battle, int]:
    """Opens the short panel, presses its first suggestion until it has none, and ends the turn."""
    taps, start = 2, 0
    while not battle.winner and not isinstance(row := quick_card(battle, start).rows[0], Menu) and row:
        place, *steps = row[0].args
        step = simulator.act(battle, [read_action(battle, str(each).split(".")) for each in steps], dice)
        battle, start, taps = step.state, int(place), taps + 1
    return battle if battle.winner else simulator.end_turn(battle, dice).state, taps


def board_taps(seed: int) -> Iterator[int]:
    """The taps of each turn, from the third on, that the player begins with three units."""
    dice = SeededDice(seed)
    battle = simulator.bid(new_battle(Setup(), STARTER, dice)[0], 0, dice).state
    while not battle.winner and battle.phase is Phase.PLAY:
        counts = battle.board.player.turn >= 3 and len(battle.board.troops(BoardSeat.PLAYER)) == 3
        battle, taps = tapped_turn(battle, dice)
        if counts:
            yield taps


def table_lines(seed: int) -> Iterator[int]:
    """Twelve turns in random situations. The oldest unit is wounded, and all but the newest six are destroyed."""
    chance, dice = Random(seed), SeededDice(seed)
    game, _placed = place_bid(new_table(1, Setup(), STARTER, Draw.BOT, dice)[0], 2, dice)
    for _turn in range(12):
        game, turn = play_turn(game, TableReport(chance.choice(list(Situation)), extra_ap=2), dice)
        yield phone_lines(orders_card(game, turn, 1))
        for unit in game.units[:-6]:
            game = mark(game, unit.number, unit.card, Mark.DESTROYED)
        if game.units and not (first := game.units[0]).wounded:
            game = mark(game, first.number, first.card, Mark.WOUNDED)


def main() -> int:
    parser = argparse.ArgumentParser(description="How light a solo turn is.")
    parser.add_argument("--battles", type=int, default=200)
    seeds = range(parser.parse_args().battles)
    taps = [count for seed in seeds for count in board_taps(seed)]
    within = sum(count <= 10 for count in taps) / len(taps)
    print(f"board, {len(taps)} turns: median {median(taps):g} taps, most {max(taps)}, at most 10 in {within:.1%}")
    medians = []
    for language in LANGUAGES:
        with speaking(language):
            lines = [count for seed in seeds for count in table_lines(seed)]
        medians.append(median(lines))
        print(f"table, {language}: median {medians[-1]:g} lines, most {max(lines)}")
    return 0 if median(taps) <= 10 and max(medians) <= 30 else 1


if __name__ == "__main__":
    raise SystemExit(main())
