"""The forms and replies for uploading, exporting and saving a squad's list."""

from collections.abc import Sequence

from bot.games.skirmish.rules.squads.units import MAX_NAME
from bot.i18n import Domain
from bot.markup import plain
from bot.present.card import Card, File, Form, Input, Tone

_ = Domain("squads")


def upload_form(other: bool) -> Form:
    inputs = [
        Input("file", _("CSV or xlsx file"), "file", required=False),
        Input("rows", _("Or paste the rows, headers first"), "paragraph", required=False, max_length=4000),
    ]
    return Form(_("Import a list"), "squad.uploaded", inputs, (int(other),))


def exported_card(files: Sequence[File]) -> Card:
    return Card(text=_("The list, without its damage. `/squad import` reads either file."), files=files)


def save_form(side: int, squad_name: str) -> Form:
    name = Input("name", _("Name of the list"), value=squad_name, max_length=MAX_NAME)
    return Form(_("Save for another game"), "squad.save", [name], (side,))


def saved_card(name: str, *, replaced: bool) -> Card:
    lines = [_("Bring it into any game, unharmed, with `/squad import`.")]
    lines += [_("It replaces your earlier list of that name.")] if replaced else []
    return Card("💾 " + _("Saved as {name}", name=plain(name)), " ".join(lines), Tone.GOOD)


def deleted_card(name: str) -> Card:
    return Card(text=_("Your saved list {name} is deleted.", name=plain(name)))
