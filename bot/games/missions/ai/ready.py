"""A table at turn 1, with our two ready forces deployed on a map."""

from dataclasses import replace

from bot.engine.rules import SEATS
from bot.games.missions.ai.preparing import set_up_move
from bot.games.missions.rules.forces.ready import ready_roster
from bot.games.missions.rules.layout import LENGTH, WIDTH
from bot.games.missions.rules.map.ground import lay
from bot.games.missions.rules.mission import Mission
from bot.games.missions.rules.table.game import RULES
from bot.games.missions.rules.table.roles import Company, CompanyType
from bot.games.missions.rules.table.setup import new_table, plan
from bot.games.missions.rules.table.state import MissionTable
from bot.rules.dice.source import Dice
from bot.tabletop.rules.layouts import random_layout
from bot.tabletop.rules.model import Tabletop

BARE_TABLE = Tabletop(LENGTH, WIDTH, "in")
_COMPANIES = Company(CompanyType.MECHANISED), Company(CompanyType.INFANTRY)


def with_ready_forces(mission: Mission, tabletop: Tabletop | None) -> MissionTable:
    """At the first step, with no players. Seat 0 will attack, unless a die decides."""
    table = new_table(mission.key, None, None, club=mission.club)[0]
    for seat in SEATS:
        table = plan(table.with_force(seat, roster=ready_roster(seat)), seat, _COMPANIES[seat], None)
    return lay(table, tabletop) if tabletop else table


def random_map(dice: Dice) -> Tabletop:
    return replace(BARE_TABLE, features=tuple(random_layout(BARE_TABLE, dice)))


def deployed(table: MissionTable, dice: Dice) -> MissionTable:
    """Once the scripted player has made both sides' set-up."""
    while table.battle is None:
        seat = RULES.awaited(table)[0].seat
        table, _report = RULES.apply(table, seat, set_up_move(table, seat), dice)
    return replace(table, tabletop=table.tabletop and replace(table.tabletop, trails=(), unseen=(0, 0)))


def ready_table(
    mission: Mission, dice: Dice, users: tuple[int | None, int | None] = (None, None), tabletop: Tabletop | None = None
) -> MissionTable:
    """The dice lay out the terrain, unless a `tabletop` is given, and make the set-up's rolls."""
    table = deployed(with_ready_forces(mission, tabletop or random_map(dice)), dice)
    return table.with_force(0, user=users[0]).with_force(1, user=users[1])
