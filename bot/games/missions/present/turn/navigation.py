"""The buttons that lead from one step of a turn to another."""

from bot.games.missions.present.table.placing import deploy_buttons
from bot.games.missions.present.turn.words import PHASE_NAMES
from bot.games.missions.rules.table.platoons import Phase
from bot.games.missions.rules.table.state import MissionTable
from bot.games.missions.rules.turn.phases import PHASES
from bot.i18n import Domain
from bot.present.card import Button

_ = Domain("phases")

_ICONS: dict[Phase, str] = {"moving": "👣", "shooting": "🎯", "assault": "⚔️"}


def step_row(table: MissionTable, here: Phase) -> list[Button]:
    """The last row of the panel for `here`: the other steps that are still open, and the end of the turn."""
    assert table.battle is not None
    still_open = PHASES[PHASES.index(table.battle.played or "start") :]
    steps = [
        Button(str(PHASE_NAMES[each]), "phase.panel", (each,), emoji=icon)
        for each, icon in _ICONS.items()
        if each != here and each in still_open
    ]
    return [
        *(deploy_buttons(table) if here == "moving" else ()),
        *steps,
        Button(_("End turn"), "phase.end", style="primary" if here == "over" else "secondary"),
    ]
