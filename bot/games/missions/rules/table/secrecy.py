"""What the opponent may know of a force's make-up."""

from bot.games.missions.rules.procedure import Task
from bot.games.missions.rules.table.platoons import Platoon, Post
from bot.games.missions.rules.table.state import MissionTable


def is_hidden(table: MissionTable, seat: int) -> bool:
    """A force is secret while its list is sealed, and while either player may still write one against it."""
    sealing = any(step.task is Task.LISTS for step in table.script[table.step :]) and not table.verdict
    return table.forces[seat].secret or sealing


def _given_away(table: MissionTable, seat: int, platoon: Platoon) -> bool:
    """Reserves are public, and so is whatever has been seen on the table."""
    if platoon.post is Post.AMBUSH:
        return False
    seen = platoon.alive != platoon.teams or table.on_map(seat, platoon)
    return seen or platoon.post is not Post.TABLE or platoon.came_from is not None


def known_platoons(table: MissionTable, seat: int) -> tuple[Platoon, ...]:
    roster = table.forces[seat].roster
    return tuple(each for each in roster if _given_away(table, seat, each)) if is_hidden(table, seat) else roster


def platoons_seen_by(table: MissionTable, seat: int, owner: int) -> tuple[Platoon, ...]:
    return table.forces[owner].roster if seat == owner or table.solo else known_platoons(table, owner)
