"""What a start leaves unloaded. Each of these costs megabytes that most commands never need."""

import asyncio
import subprocess
import sys

import pytest

from benchmarks.gateway import open_gateway
from benchmarks.process import environment_for
from tests.databases import open_store

HEAVY = {"PIL", "numpy", "shapely", "rustworkx", "openpyxl", "chardet", "alembic", "mako", "asyncpg", "simcord"}
START = """
import gc, sys
import babel.localedata
from benchmarks.launch import point_at
from bot.cli import main
from bot.client import Sitrep

async def report(bot):
    print(*sys.modules, *(f"locale:{name}" for name in babel.localedata._cache), f"collecting:{gc.isenabled()}")

Sitrep.connect = report
point_at(int(sys.argv[1]))
sys.exit(main(["run"]))
"""


@pytest.mark.parametrize("first", [True, False])
async def test_a_start_with_nothing_to_upgrade_loads_no_heavy_library(tmp_path, first):
    if not first:
        async with open_store(str(tmp_path / "sitrep.db")):
            pass
    async with open_gateway() as gateway:
        command = [sys.executable, "-c", START, str(gateway.port)]
        environment = environment_for(tmp_path)
        started = await asyncio.to_thread(
            subprocess.run, command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
    loaded = set(started.stdout.split())
    assert {"cogs.dice", "collecting:True"} <= loaded, started.stderr
    assert not loaded & HEAVY, "import it inside the function that uses it"
    assert not {name for name in loaded if name.startswith("locale:")}, "ask Babel at first use, not at import"
