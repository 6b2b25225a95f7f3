"""Where a table stands in its script, for the rules that depend on a step."""

from collections.abc import Callable

from bot.games.missions.rules.procedure import Instruction
from bot.games.missions.rules.table.prompt import actors, prompt
from bot.games.missions.rules.table.state import MissionTable

Test = Callable[[Instruction], bool]


def _own(table: MissionTable, seat: int | None, step: Instruction) -> bool:
    return seat is None or seat in actors(table, step)


def now(table: MissionTable, seat: int | None, test: Test) -> bool:
    """Whether the current card has such a step, for this seat or for either."""
    return table.attacker is not None and any(test(step) and _own(table, seat, step) for step in prompt(table).steps)


def reached(table: MissionTable, seat: int | None, test: Test) -> bool:
    """Whether such a step is on the current card or behind it."""
    so_far = table.script[: max(table.step, prompt(table).until)]
    return table.attacker is not None and any(test(step) and _own(table, seat, step) for step in so_far)


def laid_in_battle(table: MissionTable) -> bool:
    """Then the players are copying a position, and no zone says where a team stands."""
    return table.bearings.laid_at == len(table.script)
