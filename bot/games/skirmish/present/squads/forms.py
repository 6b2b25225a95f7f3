"""The forms that add or edit a unit."""

from bot.games.skirmish.play.enlisting import Cells
from bot.games.skirmish.present.squads.unit import FORMS, edit_fields, unit_form
from bot.games.skirmish.rules.squads.lists import cells_of
from bot.games.skirmish.rules.squads.traits import TRAITS
from bot.games.skirmish.rules.squads.units import Unit
from bot.i18n import Domain
from bot.present.card import Form

_ = Domain("squads")


def add_form(kind: str, other: bool, draft: str, cells: Cells) -> Form:
    title = {"model": _("Add a model"), "team": _("Add a team")}.get(kind) or _("Add a vehicle")
    return unit_form(title, "squad.add", (kind, int(other), draft), FORMS[kind], cells)


def edit_form(unit: Unit) -> Form:
    """Filled in with the unit's values."""
    cells = cells_of(unit)
    if "leader" in unit.traits:  # The form has no field of its own for it.
        cells["attributes"] = f"{TRAITS['leader']}, {cells['attributes']}".removesuffix(", ")
    return unit_form(_("Edit a unit"), "squad.edited", (unit.id,), edit_fields(unit), cells)
