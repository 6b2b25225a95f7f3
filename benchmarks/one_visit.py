"""How many turns need a second visit: `python -m benchmarks.one_visit [GAMES]`.

Both players write a turn's orders the first time that it waits for them, with the default settings, and do not look
again. Any other wait in that turn is a second visit, whether for an order, a reaction, a re-roll or a morale test.
"""

import sys
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from math import dist
from random import Random

from bot.games.skirmish.ai.planner import plan
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.rules.map.pieces import base_of
from bot.games.skirmish.rules.referee import Decision, Position, RerollAnswer, SkirmishRules
from bot.games.skirmish.rules.rolling import LEAVE
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.allowed import exposed, targets
from bot.games.skirmish.rules.turn.needs import need_of, ready, round_of, with_round
from bot.games.skirmish.rules.turn.orders import Orders
from bot.games.skirmish.rules.turn.reading import read_orders
from bot.games.skirmish.rules.turn.scenarios import SCENARIOS, Scenario, objective_of, set_up
from bot.games.skirmish.rules.turn.state import Action
from bot.rules.dice.source import SeededDice

Writer = Callable[[Position, int, Random], Orders]


def _typed(skirmish: Skirmish, side: int, lines: Sequence[str]) -> Orders:
    read = read_orders(skirmish, SKIRMISH.table(skirmish), side, "\n".join(lines), Orders(round_of(skirmish).number))
    assert not read.faults, read.faults
    return read.orders


def one_line(view: Position, seat: int, _random: Random) -> Orders:
    """Never looks at the table."""
    return _typed(view.skirmish, seat, ["all: move and shoot objective"])


def _line(skirmish: Skirmish, unit: Unit, random: Random) -> str:
    base, objective = base_of(skirmish, unit), objective_of(skirmish)
    assert base and objective
    moves = ["run objective", "go to the objective", "move and shoot objective", "take cover", "watch"]
    choices = [*moves, *[f"shoot {each.ref}" for each in targets(skirmish, unit, Action(unit.id, "shoot"))[:2]] * 4]
    for enemy in exposed(skirmish, 1 - skirmish.side_of(unit)):
        if (other := base_of(skirmish, enemy)) and dist(base.at, other.at) < 18 and not unit.vehicle:
            choices.append(f"assault {enemy.ref}")
            choices += [f"grenade {enemy.ref}"] * 2 * any("grenade" in arm.name.lower() for arm in unit.weapons)
    return f"{unit.ref}: {random.choice(choices)}"


def named_targets(view: Position, seat: int, random: Random) -> Orders:
    """Types a line for each unit, names its targets, and heeds neither markers nor warnings."""
    skirmish = with_round(view.skirmish, declared=())
    return _typed(skirmish, seat, [_line(skirmish, unit, random) for unit in ready(skirmish, seat)])


def suggested(view: Position, seat: int, _random: Random) -> Orders:
    """Sends what **Suggest** would."""
    orders = plan(view, seat, "normal").orders
    return Orders(orders.turn, orders.actions, orders.watches)


@dataclass
class Tally:
    turns: int = 0
    revisited: int = 0
    causes: Counter[str] = field(default_factory=Counter)

    def __str__(self) -> str:
        causes = ", ".join(f"{cause} {count}" for cause, count in self.causes.most_common()) or "none"
        return f"{1 - self.revisited / self.turns:.1%} of {self.turns} turns; second visits: {causes}"


def play(
    tally: Tally, scenario: Scenario, writer: Writer, seed: int, *, ask: bool = False, habits: bool = True
) -> None:
    """Adds one game. A second visit only lets the turn go on."""
    rules, dice, random = SkirmishRules(ask), SeededDice(seed), Random(seed)
    position, revisited = rules.apply(Position(set_up(scenario)), 0, "go", dice)[0], set()
    while not position.skirmish.finished:
        need, turn = need_of(position.skirmish), round_of(position.skirmish).number
        move: Decision
        if (sent := position.orders.get(need.side)) and sent.turn == turn:
            revisited.add(turn)
            tally.causes[need.what] += 1
            move = RerollAnswer(LEAVE) if need.what == "reroll" else replace(sent, asks=())
        else:
            move = writer(rules.view(position, [need.side]), need.side, random)
            move = move if habits else replace(move, habits=())
        position, _beats = rules.apply(position, need.side, move, dice)
    tally.turns += round_of(position.skirmish).number
    tally.revisited += len(revisited)


def measure(writer: Writer, games: int, **settings: bool) -> Tally:
    """So many games of each scenario."""
    tally = Tally()
    for scenario in SCENARIOS.values():
        for seed in range(games):
            play(tally, scenario, writer, seed, **settings)
    return tally


def main() -> None:
    games = int(sys.argv[1]) if sys.argv[1:] else 10
    for writer in (one_line, named_targets, suggested):
        print(f"{writer.__name__}: {measure(writer, games)}", flush=True)
    print(f"named_targets, with the defaults off: {measure(named_targets, games, habits=False)}", flush=True)
    print(f"named_targets, in a channel that asks about re-rolls: {measure(named_targets, games, ask=True)}")


if __name__ == "__main__":
    main()
