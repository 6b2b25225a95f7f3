"""The note and the photo that go with a pass of the turn."""

from bot.games.skirmish.rules.squads.state import MAX_NOTE
from bot.i18n import Domain
from bot.markup import tidy
from bot.present.card import Form, Input

_ = Domain("squads")

NOTE_HINT = _.lazy("What you did, or what your opponent should know")
PHOTO_HINT = _.lazy("A photo of the table, up to 20 MB")
MAX_NOTE_LINES = 20


def pass_form() -> Form:
    inputs = [
        Input("note", _("Note"), "paragraph", required=False, description=str(NOTE_HINT), max_length=MAX_NOTE),
        Input("photo", _("Photo"), "file", required=False, description=str(PHOTO_HINT)),
    ]
    return Form(_("Pass the turn"), "skirmish.passed", inputs)


def tidy_note(typed: str) -> str:
    """A note without blank lines. Any lines after `MAX_NOTE_LINES` are joined into one."""
    lines = [line for line in map(tidy, typed[:MAX_NOTE].splitlines()) if line]
    return "\n".join([*lines[:MAX_NOTE_LINES], " ".join(lines[MAX_NOTE_LINES:])]).strip()
