"""The `sitrep` command. `parser.py` declares the jobs, and each has a module with `execute(arguments) -> exit code`.

Only the chosen job's module is imported, so that `--help` is quick and the extras stay optional.
"""

import importlib
import io
import os
import sys
from collections.abc import Sequence

from bot.cli.parser import build_parser
from bot.errors import StartupError

_EXTRAS = {"simcord": "demo", "asyncpg": "postgres"}
"""The extra that brings each optional package."""


def _dispatch(argv: Sequence[str] | None) -> int:
    parser = build_parser()
    arguments = parser.parse_args(argv)
    if arguments.job is None:
        parser.print_help()
        return 2
    try:
        exit_code: int = importlib.import_module(f"bot.cli.{arguments.job}").execute(arguments)
    except ModuleNotFoundError as missing:
        if (extra := _EXTRAS.get(missing.name or "")) is None:
            raise
        raise StartupError(
            f'This needs the extra "{extra}". In Sitrep\'s folder, run: pip install ".[{extra}]"'
        ) from None
    return exit_code


def main(argv: Sequence[str] | None = None) -> int:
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
