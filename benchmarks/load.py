"""The real `sitrep run` under load, over the loopback gateway: `python -m benchmarks.load [PART...]`.

Bots that are compared run side by side and take turns, so that a busy machine slows them alike. Linux only.
"""

import asyncio
import compileall
import gc
import resource
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median, quantiles

from benchmarks.crowd import FIRST_CHANNEL, lengthen_log, multiply_games
from benchmarks.gateway import Exchange, Gateway, open_gateway
from benchmarks.payloads import USER, Payload, slash
from benchmarks.process import ROOT, SITREP, Running, real_answer, run_bot

BARE = ("benchmarks.bare",)
OLD_DATABASE = ROOT / "tests/fixtures/release-2/sitrep.db"
BURST, CHANNELS = 2000, 1000
BURST_ROUNDS = 9
ROUND_TRIP_SECONDS = 0.1
READINGS, ROLLS_A_READING, PICTURES_A_READING = 10, 20_000, 100


@dataclass
class Rig:
    gateway: Gateway
    bot: Running
    database: Path

    async def burst(self, commands: Iterable[Payload]) -> list[Exchange]:
        exchanges = [await self.gateway.send(each) for each in list(commands)]
        for exchange in exchanges:
            await exchange.answer(120)
        self.gateway.exchanges.clear()
        return exchanges

    def stored(self) -> int:
        with closing(sqlite3.connect(self.database)) as connection:
            return int(connection.execute("SELECT count(*) FROM event").fetchone()[0])


def morale(channel: int, user: int | None = None) -> Payload:
    return slash("roll morale", FIRST_CHANNEL + channel, USER + (channel if user is None else user), tv=4)


def spread(commands: int, channels: int, first: int = 0) -> list[Payload]:
    return [morale(first + number % channels, first * 2 + number) for number in range(commands)]


@asynccontextmanager
async def rig(program: Sequence[str] = SITREP, grow: Callable[[Path], None] | None = None) -> AsyncIterator[Rig]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        async with open_gateway() as gateway:
            if grow:
                async with run_bot(gateway, folder, program):
                    await gateway.ask(morale(0))
                grow(folder / "sitrep.db")
            async with run_bot(gateway, folder, program) as bot:
                for _warm in range(50):
                    await gateway.ask(morale(0))
                yield Rig(gateway, bot, folder / "sitrep.db")


def wait(exchange: Exchange) -> float:
    assert exchange.answered_at and "⚠️" not in exchange.messages[0]["content"], exchange.text
    return exchange.answered_at - exchange.sent_at


def slowest_acknowledgement(exchanges: list[Exchange]) -> float:
    """From the start of the burst, as if every command had been typed at that instant."""
    return max(each.acknowledged_at or 0 for each in exchanges) - exchanges[0].sent_at


def rate(exchanges: list[Exchange]) -> float:
    return len(exchanges) / (max(each.answered_at or 0 for each in exchanges) - exchanges[0].sent_at)


def busy(exchanges: list[Exchange]) -> int:
    return sum(each.private for each in exchanges)


async def in_turns(*turns: tuple[Rig, Callable[[int], Payload]], rounds: int = 1000) -> list[float]:
    """Each one's median milliseconds from gateway event to reply."""
    waits = [[wait(await each.gateway.ask(command(n))) for each, command in turns] for n in range(rounds)]
    return [1000 * median(column) for column in zip(*waits, strict=True)]


async def start() -> None:
    """Until the bot is connected and has sat idle for a second. A first start also makes the database."""
    with tempfile.TemporaryDirectory() as new, tempfile.TemporaryDirectory() as old:
        with closing(sqlite3.connect(shutil.copyfile(OLD_DATABASE, Path(old, "sitrep.db")))) as database, database:
            database.execute("DELETE FROM timer")  # They are long overdue, and a bot that runs them is not idle.
        for folder, titles in ((new, ("first start", "start", "start")), (old, ("start that upgrades",))):
            async with open_gateway() as gateway:
                for title in titles:
                    async with run_bot(gateway, Path(folder)) as bot:
                        await asyncio.sleep(1)
                        seconds, idle = bot.cpu(), bot.memory()
                        await gateway.ask(morale(0))
                        print(
                            f"{title}: {seconds:.2f} s of CPU (under 3), idle at {idle:.0f} MB (under 125); "
                            f"{bot.memory():.0f} MB after a roll"
                        )


async def cpu() -> None:
    """What a roll costs the bot's own process. A busy machine disturbs this less than it does the times."""

    async def one_by_one(each: Rig) -> None:
        for _roll in range(BURST):
            await each.gateway.ask(morale(0))

    async def at_once(each: Rig) -> None:
        await each.burst(spread(BURST, CHANNELS, CHANNELS))

    async def cost(each: Rig, send: Callable[[Rig], Awaitable[None]]) -> float:
        before = each.bot.cpu()
        await send(each)
        return 1000 * (each.bot.cpu() - before) / BURST

    async with rig(BARE) as bare, rig() as ours:
        for title, send in (("one by one", one_by_one), ("in a burst", at_once)):
            rounds = [[await cost(each, send) for each in (bare, ours)] for _round in range(3)]
            theirs, mine = map(median, zip(*rounds, strict=True))
            print(f"CPU of a roll, {title}: {mine:.2f} ms against {theirs:.2f} ms: {mine / theirs:.2f} times")


async def latency() -> None:
    async with rig(BARE) as bare, rig() as ours:
        theirs, mine = await in_turns((bare, lambda n: morale(0)), (ours, lambda n: morale(0)))
        print(f"latency: {mine:.2f} ms against the bare bot's {theirs:.2f}: {mine / theirs:.2f} times (at most 1.15)")
        theirs, mine = await in_turns((bare, lambda n: morale(n + 1)), (ours, lambda n: morale(n + 1)))
        print(f"  a channel's first command ever: {mine:.2f} ms against {theirs:.2f} ms: {mine / theirs:.2f} times")


async def burst() -> None:
    async with rig(BARE) as bare, rig() as ours:
        for title, step in (("new channels", CHANNELS), ("channels in use", 0)):
            rounds = []
            for number in range(1, BURST_ROUNDS + 1):
                first = number * step or CHANNELS
                rounds.append([await each.burst(spread(BURST, CHANNELS, first)) for each in (bare, ours)])
            theirs, mine = (median(map(rate, column)) for column in zip(*rounds, strict=True))
            print(
                f"burst, {title}: {mine:.0f} a second against {theirs:.0f}: {mine / theirs:.2f} times (at least 2); "
                f"{sum(busy(pair[1]) for pair in rounds)} refused"
            )


async def deadline() -> None:
    """Whether a burst is acknowledged inside Discord's 3 seconds when every request takes a round trip."""
    async with rig() as ours:
        ours.gateway.latency = ROUND_TRIP_SECONDS
        rounds = [await ours.burst(spread(BURST, CHANNELS, n * CHANNELS)) for n in range(1, BURST_ROUNDS + 1)]
        lasts = [slowest_acknowledgement(each) for each in rounds]
        print(
            f"deadline: {BURST} at once with {1000 * ROUND_TRIP_SECONDS:.0f} ms of latency, last acknowledged at "
            f"{median(lasts):.2f} s in the median burst and {max(lasts):.2f} s in the worst (at most 3); "
            f"{sum(map(busy, rounds))} refused"
        )


async def overload() -> None:
    async with rig() as ours:
        before = ours.stored()
        exchanges = await ours.burst(spread(5 * BURST, CHANNELS, 1))
        served = len(exchanges) - busy(exchanges)
        print(
            f"overload: of {len(exchanges)} at once, {served} rolled and {ours.stored() - before} stored, "
            f"{busy(exchanges)} told busy; last acknowledged at {slowest_acknowledgement(exchanges):.2f} s; "
            f"peak {ours.bot.memory('VmHWM'):.0f} MB"
        )


async def flood() -> None:
    async def others(ours: Rig) -> list[float]:
        waits = []
        for number in range(400):
            waits.append(1000 * wait(await ours.gateway.ask(morale(1 + number % 10))))
            await asyncio.sleep(0.007)
        return waits

    async def flooding(ours: Rig, a_second: int) -> None:
        for _command in range(20 * a_second):
            await ours.gateway.send(morale(0))
            await asyncio.sleep(1 / a_second)

    async with rig() as ours:
        for a_second in (0, 50, 500):
            flooder = asyncio.create_task(flooding(ours, a_second))
            waits = await others(ours)
            flooder.cancel()
            print(
                f"flood of {a_second} a second from one user: other channels wait {median(waits):.2f} ms, "
                f"and {quantiles(waits, n=100)[-1]:.1f} ms at the 99th percentile"
            )


def _in(channel: int, name: str, options: Payload, _round: int = 0) -> Payload:
    return slash(name, channel, **options)


async def scale() -> None:
    async with AsyncExitStack() as stack:

        async def grown(grow: Callable[[Path, int], None], size: int) -> Rig:
            return await stack.enter_async_context(rig(grow=lambda path: grow(path, size)))

        rigs = [await grown(grow, size) for grow in (multiply_games, lengthen_log) for size in (10, 100_000)]
        few, many = await in_turns(*((each, lambda n: morale(n % 10)) for each in rigs[:2]))
        print(f"100,000 games: {many:.2f} ms against {few:.2f} ms with ten: {many / few:.2f} times (at most 1.2)")
        few, many = await in_turns(*((each, lambda n: morale(10 + n * 97)) for each in rigs[:2]))
        print(f"  a channel not in memory: {many:.2f} ms against {few:.2f} ms: {many / few:.2f} times")
        for name, options in (("roll morale", {"tv": 4}), ("game status", {}), ("game log", {})):
            command = partial(_in, FIRST_CHANNEL, name, options)
            few, many = await in_turns(*((each, command) for each in rigs[2:]), rounds=500)
            print(f"100,000 events, /{name}: {many:.2f} ms against {few:.2f} ms: {many / few:.2f} times (at most 1.2)")


def _with_pictures(number: int) -> list[Payload]:
    """One user's commands in a new channel. Each kind of play has its turn, and no table is drawn twice."""
    place = FIRST_CHANNEL - 1 - number, USER + 1 + number
    turn, kind = divmod(number, 4)
    mission, language = str(1 + turn % 18), ("en", "es", "ca")[turn // 18 % 3]
    return [
        [slash("mission brief", *place, mission=mission, language=language)],
        [slash("solo new", *place, mode="board"), slash("solo bid", *place, amount=0), slash("solo end", *place)],
        [slash("map new", *place, terrain="random"), slash("map place", *place, piece="Hans", at="C3")],
        [slash("mission setup", *place, mission=mission, solo=True, ready=True)],
    ][kind]


async def _pictures_for(ours: Rig, number: int) -> int:
    drawn = 0
    for command in _with_pictures(number):
        exchange = await ours.gateway.send(command)
        assert "⚠️" not in (await real_answer(exchange, 120))["content"], exchange.text
        drawn += len(exchange.files)
    return drawn


async def memory() -> None:
    """Each reading follows rolls in channels and by users never seen before, and pictures for eight users at a time."""
    users, pictures = count(), 0
    async with rig() as ours:
        print(f"memory at the start: {ours.bot.memory():.0f} MB")
        for reading in range(1, READINGS + 1):
            for number in range((reading - 1) * ROLLS_A_READING // BURST, reading * ROLLS_A_READING // BURST):
                assert not busy(await ours.burst(spread(BURST, CHANNELS, (1 + number) * CHANNELS)))
            while pictures < reading * PICTURES_A_READING:
                pictures += sum(await asyncio.gather(*(_pictures_for(ours, next(users)) for _user in range(8))))
            print(
                f"  after {reading * ROLLS_A_READING:,} rolls and {pictures:,} pictures: {ours.bot.memory():.0f} MB; "
                f"peak {ours.bot.memory('VmHWM'):.0f} MB"
            )


PARTS: dict[str, Callable[[], Awaitable[None]]] = {
    part.__name__: part for part in (start, cpu, latency, burst, deadline, overload, flood, scale, memory)
}


async def measure(names: Sequence[str]) -> None:
    for name in names:
        await PARTS[name]()
        gc.collect()


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"No such part: {', '.join(sorted(unknown))}. The parts are {', '.join(PARTS)}.")
    for package in ("bot", "cogs"):  # As an installation does. Otherwise a start may include compiling the source.
        compileall.compile_dir(ROOT / package, quiet=1)
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))  # The bare bot opens a connection for each reply.
    gc.disable()  # A pause on this side would be counted against the bot.
    asyncio.run(measure(sys.argv[1:] or list(PARTS)))
