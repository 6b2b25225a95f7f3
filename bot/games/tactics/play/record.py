"""A player's wins and losses against the AI."""

from collections import Counter
from dataclasses import dataclass, field

from bot.games.tactics.play.advisor import ADVISOR
from bot.games.tactics.play.simulator import SIMULATOR
from bot.games.tactics.rules.scenarios import SCENARIOS
from bot.games.tactics.rules.setup import Difficulty
from bot.store import Store
from bot.store.records import Outcome


@dataclass(slots=True)
class Tally:
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    helped: Counter[Outcome] = field(default_factory=Counter)
    """Those of them that used undo or corrections, were claimed before the board decided, or came from a file."""


Record = dict[tuple[str, Difficulty], Tally]
"""By scenario, with "" for pitched battles, and difficulty. In the order of `SCENARIOS` and from the easiest."""


async def record_of(store: Store, user_id: int) -> Record:
    record: Record = {(key, level): Tally() for key in ("", *SCENARIOS) for level in Difficulty}
    for each in await store.results.of_user(user_id):
        if each.kind in (SIMULATOR.key, ADVISOR.key):
            detail, outcome = each.result.detail, each.result.seats[0].outcome
            tally = record[detail.get("scenario", ""), Difficulty(detail["difficulty"])]
            tally.outcomes[outcome] += 1
            claimed = detail.get("why") == "recorded" and outcome is not Outcome.LOST
            tally.helped[outcome] += bool(detail.get("helped") or claimed or each.imported)
    return {key: tally for key, tally in record.items() if tally.outcomes}
