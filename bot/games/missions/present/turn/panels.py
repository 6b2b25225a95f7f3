"""A player's private panel for each step of their turn."""

from collections.abc import Callable, Iterable

from bot.games.missions.present.table.words import turn_name
from bot.games.missions.present.turn import assault, deploying, moving, shooting
from bot.games.missions.present.turn.navigation import step_row
from bot.games.missions.present.turn.words import PHASE_NAMES
from bot.games.missions.rules.table.game import TURN_SUGGESTIONS
from bot.games.missions.rules.table.platoons import Phase
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn import deploy
from bot.games.missions.rules.turn.assault_plan import charges_in_reach
from bot.games.missions.rules.turn.phases import PHASES, phase_of
from bot.i18n import Domain
from bot.present.card import Card

_ = Domain("phases")


def _last_panel(table: MissionTable, _seat: int) -> Card:
    text = _("That is the whole turn. End it, and I will hand over with the map.")
    if table.tabletop is None:
        text = _("That is the whole turn. End it, and I will hand over.")
    return Card(f"✅ {PHASE_NAMES['over']}", text, author=turn_name(table), rows=[step_row(table, "over")])


PANELS: dict[Phase, Callable[[MissionTable, int], Card]] = {
    "moving": moving.panel,
    "shooting": shooting.panel,
    "assault": assault.panel,
    "over": _last_panel,
}
"""Each is a fresh proposal, made from what its seat may see."""
_CHANCES: dict[Phase, Callable[[MissionTable, int], Iterable[object]]] = {
    "shooting": TURN_SUGGESTIONS["shooting"],
    "assault": charges_in_reach,
}


def next_phase(table: MissionTable, seat: int) -> Phase:
    """The step that the turn has reached. It passes over any in which a map shows that nothing can be done."""
    known = table.tabletop and all(each.profiles for each in table.forces[seat].roster if each.in_action)

    def is_idle(phase: Phase) -> bool:
        return bool(known and phase in _CHANCES and not any(_CHANCES[phase](table, seat)))

    reached = max(map(PHASES.index, (phase_of(table), (table.battle and table.battle.played) or "start")))
    return next(each for each in PHASES[reached:] if each in PANELS and not is_idle(each))


def next_panel(table: MissionTable, seat: int) -> Card:
    """Platoons that are due come on before the others move."""
    if phase_of(table) == "moving" and deploy.is_owed(table, seat):
        return deploying.panel(table, seat)
    return PANELS[next_phase(table, seat)](table, seat)
