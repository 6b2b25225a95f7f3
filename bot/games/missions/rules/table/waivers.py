"""The steps at which a set-up need not wait for a player."""

from bot.games.missions.rules.mission import FIRST_REVISION
from bot.games.missions.rules.procedure import Stage, Task
from bot.games.missions.rules.table.platoons import Post, Role, piece_id
from bot.games.missions.rules.table.state import MissionTable, Waiver

WAIVED_AT: dict[Stage, Waiver] = {Stage.INDEPENDENTS: "independents", Stage.MOVES: "recce"}


def in_turns(table: MissionTable) -> bool:
    """Whether a step that says who goes first hands over. A table from before that ruling does such steps together."""
    return not table.solo and table.revision > FIRST_REVISION


def on_offer(table: MissionTable) -> list[Waiver]:
    """Where either player can confirm the deployment for both, no list opens without its owner's word."""
    if not in_turns(table) or table.battle or table.verdict:
        return []
    ahead = {step.stage for step in table.script[table.step + 1 :] if step.first}
    offered = [waiver for stage, waiver in WAIVED_AT.items() if stage in ahead]
    return offered if table.procedure.has(Task.ALTERNATE) else [*offered, "reveal"]


def is_idle(table: MissionTable, seat: int, stage: Stage) -> bool:
    """Whether a player has nothing to do in their go. A named force answers for its independent teams."""
    force = table.forces[seat]
    waived = WAIVED_AT.get(stage) in force.waivers
    if stage is not Stage.INDEPENDENTS or not force.roster:
        return waived
    loose = [each for each in force.roster if each.role is not Role.PLATOON and each.post is Post.TABLE]
    if table.tabletop is None:
        return waived or not loose
    return all(table.placed(piece_id(seat, team)) for each in loose for team in each.alive)
