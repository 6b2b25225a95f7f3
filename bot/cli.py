"""The `sitrep` command."""

import argparse
import asyncio
import os


def main() -> int:
    parser = argparse.ArgumentParser(prog="sitrep")
    console = parser.add_subparsers(dest="job", required=True).add_parser("console")
    console.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    from bot.demo.console import run_console

    asyncio.run(run_console(os.environ.get("DATABASE_URL", "sitrep-demo.db"), as_json=arguments.json))
    return 0
