"""The `sitrep` command. Each job imports what it needs, so that `--help` is quick and the extras stay optional."""

import argparse
import asyncio
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from bot.cli.stopping import until_stopped
from bot.trouble import StartupError

DEMO_DATABASE = "sitrep-demo.db"
_EXTRAS = {"simcord": "demo", "asyncpg": "postgres"}
"""The extra that brings each optional package."""


def _run(_arguments: argparse.Namespace) -> None:
    from bot.cli.run import run
    from bot.cli.tuning import run_fast
    from bot.config import load_config

    run_fast(until_stopped(run(load_config())))


def _checked(setting: str, name: str) -> str:
    from bot.config import checked_database

    try:
        return checked_database(setting)
    except ValueError as error:
        raise StartupError(f"{name} {error}.") from None


def _demo_database() -> str:
    """Never from `.env`, which names the real bot's database: a simulated server would swallow its reminders."""
    return _checked(os.environ.get("DATABASE_URL") or DEMO_DATABASE, "DATABASE_URL")


def _demo(arguments: argparse.Namespace) -> None:
    from bot.demo.browser import run_demo

    asyncio.run(until_stopped(run_demo(_demo_database(), port=arguments.port, browse=not arguments.no_browser)))


def _console(arguments: argparse.Namespace) -> None:
    from bot.demo.console import run_console

    asyncio.run(until_stopped(run_console(_demo_database(), as_json=arguments.json)))


def _backup(arguments: argparse.Namespace) -> None:
    from bot.config import load_config
    from bot.store.backup import back_up

    asyncio.run(back_up(load_config().database_url, arguments.file))
    print(f"Saved {arguments.file}. It holds the seeds of open games and sealed lists, so keep it private.")


def _restore(arguments: argparse.Namespace) -> None:
    from bot.config import load_config
    from bot.store.backup import restore

    aside = asyncio.run(restore(arguments.file, load_config().database_url))
    print(f"Restored {arguments.file}." + (f" The database that it replaced is now {aside}." if aside else ""))


def _move(arguments: argparse.Namespace) -> None:
    from bot.config import load_config
    from bot.store.backup import move

    asyncio.run(move(load_config().database_url, _checked(arguments.url, "The new database")))
    print("Everything is copied. Set DATABASE_URL to the new database and start the bot.")


def _port(typed: str) -> int:
    if not (typed.isdecimal() and int(typed) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number up to 65535")
    return int(typed)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="sitrep", description="A Discord bot for WW2 tabletop wargames.")
    jobs = parser.add_subparsers(title="commands", metavar="COMMAND")

    def job(name: str, does: object, summary: str) -> argparse.ArgumentParser:
        added = jobs.add_parser(name, help=summary, description=summary)
        added.set_defaults(job=does)
        return added

    job("run", _run, "connect to Discord with DISCORD_TOKEN, from the environment or .env")
    demo = job("demo", _demo, "try the bot on a simulated server in the browser, with no token")
    demo.add_argument("--port", type=_port, default=0, help="serve the page on this port (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="only print the page's address")
    console = job("console", _console, "the simulated server in the terminal, interactive or from standard input")
    console.add_argument("--json", action="store_true", help="print one line of JSON for each line read")
    job("verify", None, "check the dice of an exported game")
    backup = job("backup", _backup, "copy the database to a file, safely while the bot runs")
    backup.add_argument("file", metavar="FILE", type=Path)
    restore = job("restore", _restore, "put a backup in the database's place, with the bot stopped")
    restore.add_argument("file", metavar="FILE", type=Path)
    move = job("move", _move, "copy the SQLite database into an empty PostgreSQL one, with the bot stopped")
    move.add_argument("url", metavar="URL", help="postgresql://USER:PASSWORD@HOST/NAME")
    return parser


def _dispatch(argv: Sequence[str]) -> int:
    if argv and argv[0] == "verify":  # It reads its own options.
        from bot.cli.verify import main as verify

        return verify(list(argv[1:]))
    parser = _parser()
    arguments = parser.parse_args(argv)
    if "job" not in arguments:
        parser.print_help()
        return 2
    try:
        arguments.job(arguments)
    except ModuleNotFoundError as missing:
        if (extra := _EXTRAS.get(missing.name or "")) is None:
            raise
        raise StartupError(
            f'This needs the extra "{extra}". In Sitrep\'s folder, run: pip install ".[{extra}]"'
        ) from None
    return 0


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows gives a pipe or a file its old code page.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        return _dispatch(sys.argv[1:] if argv is None else argv)
    except StartupError as trouble:
        print(trouble, file=sys.stderr)
        return trouble.exit_code
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # As under `| head`. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
