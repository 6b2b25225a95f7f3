"""Whole `patrol` skirmishes between two simple scripts, with no bot: `python -m benchmarks.patrol [GAMES]`."""

import statistics
import sys
import time
from collections.abc import Iterator
from math import dist

from bot.engine.headless import Player, play_out
from bot.games.skirmish.rules.map.pieces import base_of
from bot.games.skirmish.rules.referee import Decision, Position, SkirmishRules
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.allowed import hindrance, shooters
from bot.games.skirmish.rules.turn.needs import need_of, ready, round_of
from bot.games.skirmish.rules.turn.orders import Orders, Watch
from bot.games.skirmish.rules.turn.scenarios import SCENARIOS, set_up
from bot.games.skirmish.rules.turn.state import Action
from bot.rules.dice.source import SeededDice

PATROL = SCENARIOS["patrol"]


def _action(skirmish: Skirmish, unit: Unit) -> Action:
    """It rallies, or advances firing, or fires from inside the objective."""
    base, objective = base_of(skirmish, unit), PATROL.objective
    if unit.shaken:
        return Action(unit.id, "rally")
    if base and dist(base.at, objective.centre) > objective.radius_cm:
        return Action(unit.id, "move-shoot", (objective.centre,))
    return Action(unit.id, "shoot")


def by_orders(view: Position, seat: int) -> Decision:
    """Sends a whole turn's orders, in which every unit also fires at will."""
    skirmish = view.skirmish
    if need_of(skirmish).what == "go":
        return "go"
    units = ready(skirmish, seat)
    actions = tuple(_action(skirmish, unit) for unit in units)
    return Orders(round_of(skirmish).number, actions, tuple(Watch(unit.id, "acts") for unit in units), asks=())


def by_actions(view: Position, seat: int) -> Decision:
    """Makes each decision as it comes, and fires back whenever it can."""
    skirmish = view.skirmish
    match need_of(skirmish).what:
        case "act":
            actions = (_action(skirmish, unit) for unit in ready(skirmish, seat))
            return next((each for each in actions if not hindrance(skirmish, each)), "pass")
        case "react":
            return Action(units[0].id, "shoot") if (units := shooters(skirmish)) else "let-go"
        case "first":
            return "first"
        case "morale":
            return "morale"
    return "go"


def play(script: Player[Position, Decision], seed: int) -> Position:
    """From setting up to the result. The table is built afresh, so nothing measured on another game's is reused."""
    *_earlier, last = play_out(SkirmishRules(), Position(set_up(PATROL)), (script, script), SeededDice(seed))
    return last.state


def _milliseconds(script: Player[Position, Decision], games: int) -> Iterator[float]:
    for seed in range(games):
        start = time.process_time()
        play(script, seed)
        yield 1000 * (time.process_time() - start)


def main() -> None:
    games = int(sys.argv[1]) if sys.argv[1:] else 20
    for script in (by_orders, by_actions):
        times = list(_milliseconds(script, games))
        print(f"{script.__name__}: {statistics.mean(times):.0f} ms of CPU a game, and {times[0]:.0f} for the first")


if __name__ == "__main__":
    main()
