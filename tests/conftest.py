import asyncio
import json
import logging
from contextlib import nullcontext
from random import Random
from types import SimpleNamespace

import pytest
from discord import app_commands
from hypothesis import HealthCheck, settings
from simcord import Env

from bot import client
from bot.demo.club import open_club
from bot.play import declarations
from bot.rules.dice.source import VerifiableDice
from bot.ui.scheduler import Scheduler
from tests.clocks import PATIENCE, lift_time_limits
from tests.databases import TALK_ON, empty_database
from tests.discord_spec import CHECK_EVERY_TEST, OPENAPI, violations_in
from tests.talk import Talk

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

_PAYLOADS = {}
_SHORT_WAIT_SECONDS = 30


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """However slow the machine, no time limit runs out, and only `wait` brings on a long timer of a simulated bot.

    simcord would also fire each timer by the real clock, and sit out any that is shorter than its own patience.
    """
    schedule = Env._schedule_timer

    def only_if_short(env, timer, *more):
        if timer.when - env.backend.clock.elapsed < _SHORT_WAIT_SECONDS:
            schedule(env, timer, *more)

    lift_time_limits(monkeypatch)
    monkeypatch.setattr("bot.demo.club._SETTLE_SECONDS", PATIENCE)
    monkeypatch.setattr(Env, "_schedule_timer", only_if_short)


@pytest.fixture
def rigged(monkeypatch):
    """Faces that the channel's dice show next. Once they run out the real dice take over, from a fixed seed."""
    faces, roll, random = [], VerifiableDice.roll, Random(1944)

    def rigged_roll(dice, sides):
        if not faces:
            return roll(dice, sides)
        assert 1 <= faces[0] <= sides, f"a d{sides} cannot show {faces[0]}"
        dice.counter += 1
        dice.rolled.append((sides, faces[0]))
        return faces.pop(0)

    monkeypatch.setattr(VerifiableDice, "roll", rigged_roll)
    seeded = SimpleNamespace(token_bytes=random.randbytes, token_hex=lambda size: random.randbytes(size).hex())
    monkeypatch.setattr("bot.play.game.secrets", seeded)
    return faces


@pytest.fixture
def translated_once(monkeypatch):
    """Translating the command tree is half of a start, and gives the same every time."""
    translate = app_commands.Group.get_translated_payload

    async def remembered(group, tree, translator):
        if group.qualified_name not in _PAYLOADS:
            _PAYLOADS[group.qualified_name] = json.dumps(await translate(group, tree, translator))
        return json.loads(_PAYLOADS[group.qualified_name])

    monkeypatch.setattr(app_commands.Group, "get_translated_payload", remembered)


@pytest.fixture
def add_game(monkeypatch):
    """Have the bot find a module's `DECLARATION` as if it were in `bot/games`, and its `setup` as if in `cogs`."""

    def add(module):
        declared, cogs = declarations.declaration_modules(), client.load_cogs()
        monkeypatch.setattr(declarations, "declaration_modules", lambda: [*declared, module])
        monkeypatch.setattr(client, "load_cogs", lambda: [*cogs, module] if hasattr(module, "setup") else cogs)
        declarations.load_games.cache_clear()

    yield add
    declarations.load_games.cache_clear()


class Complaints(logging.Handler):
    def __init__(self):
        super().__init__(logging.WARNING)
        self.lines = []

    def emit(self, record):
        if record.name.startswith(("bot", "cogs")) or record.levelno >= logging.ERROR:
            self.lines.append(self.format(record))


@pytest.fixture
async def database(tmp_path):
    async with empty_database(TALK_ON, tmp_path) as url:
        yield url


@pytest.fixture
def talk(hosted):
    """The real bot on a simulated server: `said = await talk("/roll morale tv:4")`."""
    with hosted.club.env.time_context():  # The bot's code reads the simulated clock when a test calls it, too.
        yield hosted


@pytest.fixture
async def hosted(database, rigged, translated_once, monkeypatch):
    complaints = Complaints()
    logging.getLogger().addHandler(complaints)
    opened, over = asyncio.Future(), asyncio.Event()

    def wake_as_the_bot(scheduler, due, wake_by=Scheduler._wake_by):
        """When a test stores a timer itself, the alarm would otherwise be set on the real clock."""
        with opened.result().env._bot_scope() if opened.done() else nullcontext():
            wake_by(scheduler, due)

    monkeypatch.setattr(Scheduler, "_wake_by", wake_as_the_bot)

    # simcord must be entered and left in one task, and a fixture's set-up and teardown run in two.
    async def host():
        async with open_club(database) as club:
            opened.set_result(club)
            await over.wait()

    hosting = asyncio.create_task(host())
    try:
        await asyncio.wait([opened, hosting], return_when=asyncio.FIRST_COMPLETED)
        yield Talk(opened.result(), rigged, complaints.lines)
        if CHECK_EVERY_TEST or OPENAPI.exists():
            assert not violations_in(opened.result().env, forms_only=not CHECK_EVERY_TEST)
    finally:
        over.set()
        logging.getLogger().removeHandler(complaints)
        await hosting
