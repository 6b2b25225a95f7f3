"""The subcommands of `sitrep` and their options. Each is carried out by the module of the same name."""

import argparse
import re
from pathlib import Path

from bot.i18n import LANGUAGES
from bot.integers import number_between


def _port(typed: str) -> int:
    if (port := number_between(typed, 0, 65535)) is None:
        raise argparse.ArgumentTypeError("a port is a number up to 65535")
    return port


def _hash(typed: str) -> str:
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
    jobs = parser.add_subparsers(title="commands", metavar="COMMAND", dest="job")

    def job(name: str, summary: str) -> argparse.ArgumentParser:
        return jobs.add_parser(name, help=summary, description=summary)

    job("run", "connect to Discord with DISCORD_TOKEN, from the environment or .env")

    doctor = job(
        "doctor", "check the token, application, commands, database and permissions, safely while the bot runs"
    )
    doctor.epilog = "Exit status: 0 nothing to fix, 1 problems found, 78 a setting cannot be read."
    doctor.add_argument(
        "--channel", type=_channel, metavar="ID", help="also post sample messages there and remove them"
    )

    demo = job("demo", "try the bot on a simulated server in the browser, with no token")
    demo.add_argument("--port", type=_port, default=0, help="serve the page on this port (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="only print the page's address")

    console = job("console", "the simulated server in the terminal, interactive or from standard input")
    console.add_argument("--json", action="store_true", help="print one line of JSON for each line read")

    verify = job("verify", "check the dice of an exported game")
    verify.description = "Recompute the dice of a game exported with /game export."
    verify.epilog = "Exit status: 0 verified, 1 failed, 2 unreadable, 3 not closed, or a seed is missing."
    verify.add_argument("file", type=Path, metavar="FILE", help="the export's .json or .json.gz")
    verify.add_argument("--fingerprint", type=_hash, help="as the bot published it before the game's dice were rolled")
    verify.add_argument("--digest", type=_hash, help="as the bot published it when the game closed")
    verify.add_argument(
        "--seed", type=_hash, action="append", default=[], help="a seed that the file lacks; repeatable"
    )
    verify.add_argument("--language", choices=LANGUAGES, default="en", help="of the verdict")

    backup = job("backup", "copy the database to a file, safely while the bot runs")
    backup.add_argument("file", metavar="FILE", type=Path)

    restore = job("restore", "put a backup in the database's place, with the bot stopped")
    restore.add_argument("file", metavar="FILE", type=Path)

    move = job("move", "copy the SQLite database into an empty PostgreSQL one, with the bot stopped")
    move.add_argument("url", metavar="URL", help="postgresql://USER:PASSWORD@HOST/NAME")
    return parser
