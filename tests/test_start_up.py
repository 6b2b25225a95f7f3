"""What a start leaves unloaded. Each of these costs megabytes that most commands never need."""

import subprocess
import sys

from benchmarks.process import ROOT
from bot.store import Store
from bot.store.migrate import migrate

HEAVY = {"PIL", "numpy", "shapely", "rustworkx", "openpyxl", "chardet", "alembic", "asyncpg", "simcord"}
START = """
import asyncio, sys
import babel.localedata
import bot.cli.run
from bot.client import Sitrep

async def start():
    bot = Sitrep(sys.argv[1])
    await bot.open_store()
    await bot.load_commands()
    await bot.store.database.close()

asyncio.run(start())
print(*sys.modules, *(f"locale:{name}" for name in babel.localedata._cache))
"""


async def test_a_start_with_nothing_to_upgrade_loads_no_heavy_library(tmp_path):
    database = Store(path := str(tmp_path / "sitrep.db")).database
    await migrate(database)
    await database.close()
    started = subprocess.run([sys.executable, "-c", START, path], cwd=ROOT, capture_output=True, text=True)
    loaded = set(started.stdout.split())
    assert "cogs.dice" in loaded, started.stderr
    assert not loaded & HEAVY, "import it inside the function that uses it"
    assert not {name for name in loaded if name.startswith("locale:")}, "ask Babel at first use, not at import"
