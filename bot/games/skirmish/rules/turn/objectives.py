"""Who has won a scenario when a turn ends."""

from math import dist

from bot.games.skirmish.rules.map.pieces import base_of, table_of
from bot.games.skirmish.rules.squads.state import SIDES, Skirmish
from bot.games.skirmish.rules.turn.needs import round_of
from bot.games.skirmish.rules.turn.scenarios import objective_of
from bot.games.skirmish.rules.turn.state import Objective
from bot.rules.ending import Ending


def in_objective(skirmish: Skirmish, objective: Objective) -> tuple[int, int]:
    """How many units each side has with the centre of their base in the circle."""

    def count(side: int) -> int:
        spots = [base.at for unit in skirmish.squads[side].active if (base := base_of(skirmish, unit))]
        return sum(table_of(skirmish).to_cm(dist(at, objective.centre)) <= objective.radius_cm for at in spots)

    return count(0), count(1)


def judged(skirmish: Skirmish) -> Ending | None:
    """None if the game goes on."""
    now = round_of(skirmish)
    if not (objective := objective_of(skirmish)):
        return None
    first, second = held = in_objective(skirmish, objective)
    if first >= objective.needed and (objective.rule == "reach" or (objective.rule == "seize" and not second)):
        return Ending(0, "objective")
    if not 0 < now.numbers.turns <= now.number:
        return None
    if objective.rule != "hold":
        return Ending(1, "turn-limit")
    winner = max(SIDES, key=lambda side: (held[side], len(skirmish.squads[side].active), side == now.initiative))
    return Ending(winner, "turn-limit" if first == second else "objective", None if first == second else held)
