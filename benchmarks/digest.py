"""How long a skirmish's digest is on a phone, over whole turns of every scenario.

python -m benchmarks.digest [--games 5] [--show LANGUAGE]

The normal planner writes both sides' orders. It counts lines of 38 characters over the title, call, story and footer,
with a mention as nine characters, and neither the picture nor the buttons. The target is a median of 25.
"""

import argparse
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from statistics import median, quantiles

from benchmarks.solo_turn import phone_lines
from bot.engine.rules import SEATS
from bot.games.skirmish.ai.planner import plan
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.turn_log import PLAYED, entry_data, side_entry
from bot.games.skirmish.present.turn.digest import digest_card
from bot.games.skirmish.rules.referee import Position, SkirmishRules
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.turn.orders import Orders
from bot.games.skirmish.rules.turn.scenarios import SCENARIOS, set_up
from bot.i18n import LANGUAGES, speaking
from bot.play.game import Game
from bot.present.card import Card
from bot.rules.dice.source import VerifiableDice
from bot.store.records import Event

PLAYERS = (1001, 1002)
MOST_TURNS = 12
_WHEN = datetime(2026, 1, 1, tzinfo=UTC)


def planned(skirmish: Skirmish, side: int) -> Orders:
    return plan(Position(skirmish), side, "normal").orders


def turns(
    skirmish: Skirmish, seed: int, orders: Callable[[Skirmish, int], Orders] = planned
) -> Iterator[tuple[Game, Event]]:
    """The game and the entry after each turn, in which both sides' orders are played in one run."""
    rules, key = SkirmishRules(), b"%d" % seed
    skirmish = rules.apply(Position(skirmish), 0, "go", VerifiableDice(key, 0, 0))[0].skirmish
    for seq in range(1, MOST_TURNS + 1):
        first, second = (orders(skirmish, side) for side in SEATS)
        dice = VerifiableDice(key, 0, seq)
        after, beats = rules.apply(Position(skirmish, {0: first}), 1, second, dice)
        data = {**entry_data(skirmish, beats), "sent": side_entry(skirmish, 1)}
        skirmish = after.skirmish
        game = Game("0", 0, None, _WHEN, _WHEN, key, SKIRMISH.key, skirmish, seq=seq)
        yield game, Event(seq, PLAYED, data, skirmish.player(1), "", seq, _WHEN, 0, tuple(dice.rolled))
        if skirmish.finished:
            return


def as_read(game: Game, event: Event) -> Card:
    """With the call above the card counted in its text, and each mention as a name."""
    card = digest_card(game, event, event.user_id)
    return replace(card, text=re.sub(r"<@\d+>", "@Somebody", f"{card.content}\n{card.text}".strip()))


def main() -> int:
    parser = argparse.ArgumentParser(description="How long a skirmish's digest is.")
    parser.add_argument("--games", type=int, default=5, help="of each scenario")
    parser.add_argument("--show", choices=LANGUAGES, help="print each digest in this language")
    asked = parser.parse_args()
    starts = [(set_up(each, PLAYERS), seed) for each in SCENARIOS.values() for seed in range(asked.games)]
    played, medians = [turn for start, seed in starts for turn in turns(start, seed)], []
    for language in LANGUAGES:
        with speaking(language):
            cards = [as_read(game, event) for game, event in played]
        if language == asked.show:
            print(*(f"{card.title} ({phone_lines(card)})\n{card.text}\n" for card in cards), sep="\n")
        lines = list(map(phone_lines, cards))
        medians.append(median(lines))
        tall = quantiles(lines, n=10)[-1]
        print(f"{language}, {len(lines)} turns: median {medians[-1]:g} lines, 90% within {tall:.0f}, most {max(lines)}")
    return 0 if max(medians) <= 25 else 1


if __name__ == "__main__":
    raise SystemExit(main())
