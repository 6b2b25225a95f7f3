"""The verdict of `sitrep verify`, as lines of plain text."""

from collections.abc import Iterator
from pathlib import Path

from bot.i18n import Domain
from bot.play import proof

_ = Domain("record")

_MAX_FAULTS = 20


def unreadable_line(file: Path, reason: str | None) -> str:
    return _("Cannot read {file}: {reason}", file=file, reason=reason)


def is_complete(found: proof.Proof) -> bool:
    """Whether the game is closed and every one of its dice was recomputed."""
    return found.closed and all(part.recomputed or not part.dice for part in found.stretches)


def failure_lines(found: proof.Proof) -> Iterator[str]:
    yield _("FAILED: this file is not a true record of the game.")
    yield from (f"- {fault}" for fault in found.faults[:_MAX_FAULTS])
    if (more := len(found.faults) - _MAX_FAULTS) > 0:
        yield _.ngettext("…and {n} more.", "…and {n} more.", more)


def success_lines(found: proof.Proof, *, digest: bool, fingerprint: bool) -> Iterator[str]:
    own, dice = found.stretches[-1], sum(part.dice for part in found.stretches if part.recomputed)
    if not own.recomputed:
        yield _("STILL RUNNING: the seed is secret, so the dice cannot be checked yet. Export again after `/game end`.")
    elif not found.closed:
        yield _("PARTLY VERIFIED: this file was exported before the game ended, so it may lack the last rolls.")
    elif is_complete(found):
        yield _.ngettext(
            "VERIFIED: {n} die recomputed, and it matches.", "VERIFIED: {n} dice recomputed, and all match.", dice
        )
    else:
        yield _("PARTLY VERIFIED: some dice were rolled before an import, with a seed that this file lacks.")
        yield _("End the game that it was exported from, and pass that game's seed with --seed.")
    for part in found.stretches:
        values = {"first": part.first, "last": part.stretch.last, "dice": part.dice}
        if part.recomputed:
            yield _("Entries {first}–{last}: in order. Dice recomputed: {dice}.", **values)
        else:
            yield _("Entries {first}–{last}: in order. Dice not checked: {dice}.", **values)
        yield "  " + _("Fingerprint: {hash}", hash=part.stretch.fingerprint)
    yield "  " + _("Digest: {hash}", hash=own.stretch.digest)
    if not own.recomputed:
        return
    if digest:
        yield _("The digest is the published one, so no entry was changed, dropped or moved.")
    else:
        yield _(
            "No entry was changed, dropped or moved, unless the file's own digest was recomputed too. "
            "To rule that out, pass --digest with the one that the bot posted."
        )
    if fingerprint:
        yield _("The fingerprint is the published one.")
    else:
        yield _("To check that the seed was fixed before play, pass --fingerprint with the one that the bot posted.")
    yield _("Not checked: who rolled, times, labels, notes and the final position.")
