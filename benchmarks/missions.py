"""Scripted players fight each mission with the ready forces: `python -m benchmarks.missions [GAMES] [NUMBER...]`."""

import sys
import time
from collections import Counter
from dataclasses import dataclass
from statistics import median

from bot.engine.headless import play_out
from bot.games.missions.ai.player import CLOSING_TIME, scripted
from bot.games.missions.ai.ready import random_map, with_ready_forces
from bot.games.missions.rules.catalogue import MISSIONS
from bot.games.missions.rules.mission import Mission
from bot.games.missions.rules.table.game import RULES
from bot.games.missions.rules.table.state import MissionTable
from bot.rules.dice.source import SeededDice


@dataclass(frozen=True, slots=True)
class Fought:
    table: MissionTable
    moves: Counter[str]
    ending: str
    seconds: float

    @property
    def turns(self) -> int:
        return self.table.battle.turn if self.table.battle else 0

    @property
    def teams_lost(self) -> int:
        return sum(team.destroyed for force in self.table.forces for each in force.roster for team in each.teams)


def fight(mission: Mission, seed: int) -> Fought:
    dice, began = SeededDice(seed), time.process_time()
    played = list(play_out(RULES, with_ready_forces(mission, random_map(dice)), [scripted, scripted], dice))
    table, last = played[-1].state, played[-1].move.name
    late = table.battle and table.battle.turn > CLOSING_TIME
    ending = {"start": "morale", "ending": "objectives"}.get(last, "closing time" if late else "time limit")
    return Fought(table, Counter(each.move.name for each in played), ending, time.process_time() - began)


def main() -> None:
    games, *numbers = [int(each) for each in sys.argv[1:]] or [3]
    for mission in (each for each in MISSIONS.values() if not numbers or each.number in numbers):
        fought = [fight(mission, seed) for seed in range(games)]
        winners = Counter(str((each.table.verdict and each.table.verdict.winner) or "nobody") for each in fought)
        endings = Counter(each.ending for each in fought)
        print(
            f"{mission.number:2} {mission.key}: won by {dict(winners)}, on {dict(endings)}; "
            f"median {median(each.turns for each in fought):g} turns, "
            f"{median(each.teams_lost for each in fought):g} teams lost, "
            f"{median(each.seconds for each in fought):.1f} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
