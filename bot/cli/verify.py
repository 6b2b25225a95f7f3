"""`sitrep verify`."""

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from bot.errors import Refusal
from bot.i18n import LANGUAGES, Domain, speaking
from bot.play import archive, proof

_ = Domain("record")

VERIFIED, FAILED, UNREADABLE, INCOMPLETE = range(4)
_MAX_FAULTS = 20


def _hash(typed: str) -> str:
    if not re.fullmatch("[0-9a-f]{64}", cleaned := re.sub(r"[\s`]", "", typed).lower()):
        raise argparse.ArgumentTypeError("copy all 64 hexadecimal digits from the bot's message")
    return cleaned


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="sitrep verify",
        description="Recompute the dice of a game exported with /game export.",
        epilog="Exit status: 0 verified, 1 failed, 2 unreadable, 3 not closed, or a seed is missing.",
    )
    parser.add_argument("file", type=Path, metavar="FILE", help="the export's .json or .json.gz")
    parser.add_argument("--fingerprint", type=_hash, help="as the bot published it before the game's dice were rolled")
    parser.add_argument("--digest", type=_hash, help="as the bot published it when the game closed")
    parser.add_argument(
        "--seed", type=_hash, action="append", default=[], help="a seed that the file lacks; repeatable"
    )
    parser.add_argument("--language", choices=LANGUAGES, default="en", help="of the verdict")
    return parser


def main(argv: list[str]) -> int:
    arguments = _parser().parse_args(argv)
    with speaking(arguments.language):
        try:
            with arguments.file.open("rb") as source:
                game = archive.read(source.read(archive.MAX_UNPACKED + 1))
        except (OSError, Refusal) as error:
            reason = error.strerror if isinstance(error, OSError) else str(error).replace("\\", "")
            print(_("Cannot read {file}: {reason}", file=arguments.file, reason=reason), file=sys.stderr)
            return UNREADABLE
        found = proof.check(
            game,
            published_fingerprint=arguments.fingerprint or "",
            published_digest=arguments.digest or "",
            seeds=map(bytes.fromhex, arguments.seed),
        )
        if found.faults:
            print(*_failure(found), sep="\n")
            return FAILED
        print(*_success(found, digest=bool(arguments.digest), fingerprint=bool(arguments.fingerprint)), sep="\n")
        return VERIFIED if _complete(found) else INCOMPLETE


def _complete(found: proof.Proof) -> bool:
    return found.closed and all(part.recomputed or not part.dice for part in found.stretches)


def _failure(found: proof.Proof) -> Iterator[str]:
    yield _("FAILED: this file is not a true record of the game.")
    yield from (f"- {fault}" for fault in found.faults[:_MAX_FAULTS])
    if (more := len(found.faults) - _MAX_FAULTS) > 0:
        yield _.ngettext("…and {n} more.", "…and {n} more.", more)


def _success(found: proof.Proof, *, digest: bool, fingerprint: bool) -> Iterator[str]:
    own, dice = found.stretches[-1], sum(part.dice for part in found.stretches if part.recomputed)
    if not own.recomputed:
        yield _("STILL RUNNING: the seed is secret, so the dice cannot be checked yet. Export again after `/game end`.")
    elif not found.closed:
        yield _("PARTLY VERIFIED: this file was exported before the game ended, so it may lack the last rolls.")
    elif _complete(found):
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
