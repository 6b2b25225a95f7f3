"""The forms that add or edit a unit, and the way back to one that was refused."""

from bot.games.skirmish.play.enlisting import Cells
from bot.games.skirmish.present.squads.unit import FORMS, edit_fields, unit_form
from bot.games.skirmish.rules.squads.lists import cells_of
from bot.games.skirmish.rules.squads.traits import TRAITS
from bot.games.skirmish.rules.squads.units import Unit
from bot.i18n import Domain, Text
from bot.present.card import Args, Button, Card, Form

_ = Domain("squads")


def add_form(kind: str, other: bool, draft: str, cells: Cells) -> Form:
    title = {"model": _("Add a model"), "team": _("Add a team")}.get(kind) or _("Add a vehicle")
    return unit_form(title, "squad.add", (kind, int(other), draft), FORMS[kind], cells)


def edit_form(unit: Unit, drafted: Cells) -> Form:
    """Filled in with the unit's values, except for those `drafted` in an earlier try."""
    cells = cells_of(unit)
    if "leader" in unit.traits:  # The form has no field of its own for it.
        cells["attributes"] = f"{TRAITS['leader']}, {cells['attributes']}".removesuffix(", ")
    return unit_form(_("Edit a unit"), "squad.edited", (unit.id,), edit_fields(unit), {**cells, **drafted})


def retry_card(problem: Text, action: str, args: Args) -> Card:
    return Card(content=f"⚠️ {problem}", rows=[[Button(_("Fix it"), action, args, "primary")]])
