"""The `sitrep` command: each subcommand names a module, whose `NAME_command(arguments)` returns the exit code.

Only the chosen job's module is imported, so that `--help` is quick and the extras stay optional.
"""

import argparse
import io
import os
import pkgutil
import re
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from bot.cli.collector import collect_seldom, loading_for_good
from bot.errors import StartupError
from bot.i18n import LANGUAGES
from bot.integers import number_between


def _port(typed: str) -> int:
    if (port := number_between(typed, 0, 65535)) is None:
        raise argparse.ArgumentTypeError("a port is a number up to 65535")
    return port


def _hash(name: str, typed: str) -> str:
    """The digits, or the link from the title of the card that published them."""
    if linked := re.search(f"[#&]{name}=([0-9a-f]+)", typed):
        typed = linked[1]
    if not re.fullmatch("[0-9a-f]{64}", cleaned := re.sub(r"[\s`]", "", typed).lower()):
        raise argparse.ArgumentTypeError("copy all 64 hexadecimal digits from the bot's message")
    return cleaned


def _channel(typed: str) -> int:
    found = re.fullmatch(r"(?:https://[\w.]+/channels/[0-9]+/|<#)?([0-9]{1,19})(?:>|/[0-9]*)?", typed.strip())
    if not found or not int(found[1]):
        raise argparse.ArgumentTypeError("give the channel's id or link: in Discord, right-click it and Copy Link")
    return int(found[1])


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="sitrep", description="A Discord bot for WW2 tabletop wargames.")
    jobs = parser.add_subparsers(title="commands", metavar="COMMAND")

    def job(name: str, module: str, summary: str) -> argparse.ArgumentParser:
        subcommand = jobs.add_parser(name, help=summary, description=summary)
        subcommand.set_defaults(function=f"bot.cli.{module}:{name}_command")
        return subcommand

    job("run", "run", "connect to Discord with DISCORD_TOKEN, from the environment or .env")

    doctor = job(
        "doctor",
        "doctor",
        "check the token, application, commands, database and permissions, safely while the bot runs",
    )
    doctor.epilog = "Exit status: 0 nothing to fix, 1 problems found, 78 a setting cannot be read."
    doctor.add_argument(
        "--channel", type=_channel, metavar="ID", help="also post sample messages there and remove them"
    )

    demo = job("demo", "demo", "try the bot on a simulated server in the browser, with no token")
    demo.add_argument("--port", type=_port, default=0, help="serve the page on this port (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="only print the page's address")

    console = job("console", "demo", "the simulated server in the terminal, interactive or from standard input")
    console.add_argument("--json", action="store_true", help="print one line of JSON for each line read")

    verify = job("verify", "verify", "check the dice of an exported game")
    verify.description = "Recompute the dice of a game exported with /game export."
    verify.epilog = "Exit status: 0 verified, 1 failed, 2 unreadable, 3 not closed, or a seed is missing."
    verify.add_argument("file", type=Path, metavar="FILE", help="the export's .json or .json.gz")
    verify.add_argument(
        "--fingerprint",
        type=partial(_hash, "fingerprint"),
        help="as the bot published it before the game's dice were rolled",
    )
    verify.add_argument("--digest", type=partial(_hash, "digest"), help="as the bot published it when the game closed")
    verify.add_argument(
        "--seed",
        type=partial(_hash, "seed"),
        action="append",
        default=[],
        help="a seed that the file lacks; repeatable",
    )
    verify.add_argument("--language", choices=LANGUAGES, default="en", help="of the verdict")

    backup = job("backup", "database", "copy the database to a file, safely while the bot runs")
    backup.add_argument("file", metavar="FILE", type=Path)

    restore = job("restore", "database", "put a backup in the database's place, with the bot stopped")
    restore.add_argument("file", metavar="FILE", type=Path)

    move = job("move", "database", "copy the SQLite database into an empty PostgreSQL one, with the bot stopped")
    move.add_argument("url", metavar="URL", help="postgresql://USER:PASSWORD@HOST/NAME")
    return parser


_EXTRAS = {"simcord": "demo", "asyncpg": "postgres"}
"""The extra that brings each optional package."""


def _dispatch(argv: Sequence[str] | None) -> int:
    parser = build_parser()
    arguments = parser.parse_args(argv)
    if "function" not in arguments:
        parser.print_help()
        return 2
    try:
        with loading_for_good():
            command = pkgutil.resolve_name(arguments.function)
        exit_code: int = command(arguments)
    except ModuleNotFoundError as missing:
        if (extra := _EXTRAS.get(missing.name or "")) is None:
            raise
        raise StartupError(
            f'This needs the extra "{extra}". In Sitrep\'s folder, run: pip install ".[{extra}]"'
        ) from None
    return exit_code


def main(argv: Sequence[str] | None = None) -> int:
    collect_seldom()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows gives a pipe or a file its old code page.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        return _dispatch(argv)
    except StartupError as error:
        print(error, file=sys.stderr)
        return error.exit_code
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # As under `| head`. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
