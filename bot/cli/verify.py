"""`sitrep verify`: recompute the dice of an exported game."""

import sys
from argparse import Namespace

from bot.cli import build_parser
from bot.errors import Refusal
from bot.i18n import speaking
from bot.play import archive, proof
from bot.present.export import failure_lines, is_complete, success_lines, unreadable_line

VERIFIED, FAILED, UNREADABLE, INCOMPLETE = range(4)


def verify_command(arguments: Namespace) -> int:
    with speaking(arguments.language):
        try:
            with arguments.file.open("rb") as source:
                game = archive.read(source.read(archive.MAX_UNPACKED + 1))
        except (OSError, Refusal) as error:
            reason = error.strerror if isinstance(error, OSError) else str(error).replace("\\", "")
            print(unreadable_line(arguments.file, reason), file=sys.stderr)
            return UNREADABLE
        found = proof.check(
            game,
            published_fingerprint=arguments.fingerprint or "",
            published_digest=arguments.digest or "",
            seeds=map(bytes.fromhex, arguments.seed),
        )
        if found.faults:
            print(*failure_lines(found), sep="\n")
            return FAILED
        print(*success_lines(found, digest=bool(arguments.digest), fingerprint=bool(arguments.fingerprint)), sep="\n")
        return VERIFIED if is_complete(found) else INCOMPLETE


def main(argv: list[str]) -> int:
    """`sitrep verify` with these options, for callers in Python."""
    return verify_command(build_parser().parse_args(["verify", *argv]))
