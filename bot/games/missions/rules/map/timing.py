"""Where a table stands in its script, for the rules that depend on a step."""

from collections.abc import Callable

from bot.games.missions.rules.procedure import Instruction
from bot.games.missions.rules.table.prompt import actors, prompt
from bot.games.missions.rules.table.state import MissionTable

Test = Callable[[Instruction], bool]


def now(table: MissionTable, seat: int | None, test: Test) -> bool:
    """Whether the current card has such a step, for this seat or for either."""
    card = prompt(table)
    if table.attacker is None or (card.goes and seat not in (None, *card.seats)):
        return False
    return any(test(step) and seat in (None, *actors(table, step)) for step in card.steps)


def reached(table: MissionTable, seat: int | None, test: Test) -> bool:
    """Whether such a step is on the current card or behind it. One taken in turn is, once this seat's go has come."""
    card = prompt(table)
    waiting = card.goes and seat not in (None, *card.goes[: table.go + 1])
    so_far = table.script[: table.step if waiting else max(table.step, card.until)]
    return table.attacker is not None and any(test(step) and seat in (None, *actors(table, step)) for step in so_far)


def laid_in_battle(table: MissionTable) -> bool:
    """Then the players are copying a position, and no zone says where a team stands."""
    return table.bearings.laid_at == len(table.script)
