"""Reading a force from a text or a file, whatever its layout.

The plain form and a plain sheet give platoons at once. Any other list gives a `Proposal` for its player to check.
"""

import re
from contextlib import suppress
from dataclasses import dataclass

from bot.errors import Refusal
from bot.games.missions.rules.forces.listed import KINDS, ListedPlatoon
from bot.games.missions.rules.forces.models import model_of
from bot.games.missions.rules.forces.pasted import read_pasted
from bot.games.missions.rules.forces.phrases import PLATOON, SECTION
from bot.games.missions.rules.forces.proposal import Proposal
from bot.games.missions.rules.forces.sheet import is_plain, propose_from_sheet, read_file
from bot.games.missions.rules.forces.splitting import require_short
from bot.games.missions.rules.forces.typed import read_typed, typed_lines
from bot.i18n import Domain
from bot.sheets import MissingColumns, Sheet, check_accents

_ = Domain("lists")


@dataclass(frozen=True, slots=True)
class Reading:
    force: list[ListedPlatoon] | Proposal
    sheet: Sheet | None = None
    text: str = ""
    """The list, if it came as text."""
    accented: tuple[str, ...] = ()
    """Of a text file that is not Unicode, the names with accents as they were read."""

    def notes(self) -> list[str]:
        """About the file, as Markdown in the current language."""
        return [
            *(self.sheet.notes() if self.sheet else ()),
            *([str(check_accents(self.accented))] * bool(self.accented)),
        ]


def read_plain(text: str) -> list[ListedPlatoon] | None:
    """None for a text that needs `read_text`. A slip in the plain form is refused, or asked about."""
    try:
        listed = read_typed(text)
    except Refusal:
        if _keeps_to_plain_form(text):
            raise
        return None
    return None if any(map(_says_more, listed)) else listed


def _keeps_to_plain_form(text: str) -> bool:
    """Whether each line is a name and a colon, and then names no model or section."""
    for line in typed_lines(text):
        name, colon, rest = line.replace("=", ":").partition(":")
        if not colon or re.match(r"total|[0-9]+ ?[x×] |[^\w↳#]", name, re.I) or "[" in name:
            return False
        words = " ".join(word for word in re.split(r"[ ,]+", rest) if not KINDS.find(word))
        model = model_of(words)
        if (model and (model.named or not model.vague)) or SECTION.within(words) or PLATOON.within(words):
            return False
    return True


def _says_more(platoon: ListedPlatoon) -> bool:
    """Whether the plain form would lose its side armour, or take `Shermans: 4` for infantry."""
    model = model_of(platoon.name)
    mistaken = platoon.assumed and model is not None and model.kind not in platoon.teams
    return mistaken or any(re.fullmatch(r"[0-9]+ ?[/–-] ?[0-9]+|(?:side|lateral) .*", each) for each in platoon.unused)


def read_text(text: str) -> Reading:
    """Call it off the event loop."""
    require_short(text)
    if (listed := read_plain(text)) is not None:
        return Reading(listed, text=text)
    try:
        table = _read_sheet(text.encode("utf-8-sig", "replace"))
    except MissingColumns:
        return Reading(_proposed(text), text=text)
    return Reading(table.force, table.sheet, text)


def _proposed(text: str) -> Proposal:
    if not (proposal := read_pasted(text)).platoons:
        raise Refusal(
            _.lazy(
                "I found no platoon there. Give each a line with its teams, as in `1st Troop: 3 Sherman, 1 Firefly`."
            )
        )
    return proposal


def _read_sheet(data: bytes) -> Reading:
    sheet, proposal = propose_from_sheet(data)
    if is_plain(sheet):
        with suppress(MissingColumns):
            plain, listed = read_file(data)
            if not any(each.assumed or each.unused for each in listed):
                return Reading(listed, plain)
    return Reading(proposal, sheet)


def read_upload(data: bytes) -> Reading:
    """A spreadsheet or a text file. Call it off the event loop."""
    try:
        return _read_sheet(data)
    except MissingColumns as missing:
        if missing.found:
            raise
        source = missing.source
        reading = read_text(source.text)
    force = reading.force
    names = [each.name for each in (force.platoons if isinstance(force, Proposal) else force)]
    names += [group.label for each in force.platoons for group in each.groups] if isinstance(force, Proposal) else []
    accented = tuple(dict.fromkeys(name for name in names if not name.isascii()))
    for name in accented:
        source.require_legible(name, _.lazy("Save it as UTF-8, or paste its text."))
    return Reading(force, reading.sheet, reading.text, () if source.unicode else accented)
