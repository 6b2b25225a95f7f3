"""One member against the host: `python -m benchmarks.fairness [ROW...]`.

Each row starts the real `sitrep run`, and sends its load while other users roll in other channels. Linux only.
"""

import asyncio
import gc
import math
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import replace
from itertools import count, cycle, starmap
from pathlib import Path
from random import Random

from benchmarks import uploads
from benchmarks.actions.positions import with_pieces, with_terrain
from benchmarks.actions.rows import LARGEST
from benchmarks.crowd import FIRST_CHANNEL, lengthen_log
from benchmarks.gateway import Exchange, Gateway, open_gateway
from benchmarks.payloads import USER, Payload, click, slash
from benchmarks.process import Running, real_answer, run_bot
from bot.games.skirmish.rules.turn.scenarios import SCENARIOS
from bot.tabletop.play.free_table import FREE_TABLE
from bot.tabletop.rules.model import MAX_PIECES

MEMBER, RIVAL = USER + 1, USER + 2
FIRST_PLAYER, FIRST_BYSTANDER = USER + 1000, USER + 100_000
ROLL_EVERY = 0.1
MIN_SECONDS = 10
"""A load is sent again until this long has passed, so that a quick refusal does not end the test of it."""
PATIENCE = 120
DEADLINE, MAX_PERCENTILE, MAX_MEGABYTES = 3.0, 0.25, 350


class Club:
    """A bot with an empty database, and what its users have sent it."""

    bot: Running

    def __init__(self, gateway: Gateway, folder: Path) -> None:
        self.gateway, self._folder = gateway, folder
        self.database = folder / "sitrep.db"
        self.rolls: list[Exchange] = []
        """The bystanders'."""
        self.answers: Counter[str] = Counter()
        """How the load's answers began."""
        self.peak = 0.0
        self._channels = count(FIRST_CHANNEL + 1000)
        self._running = AsyncExitStack()

    async def start(self) -> None:
        self.bot = await self._running.enter_async_context(run_bot(self.gateway, self._folder))

    async def kill(self) -> None:
        await self._running.aclose()

    def channels(self, how_many: int) -> list[int]:
        """New ones."""
        return [next(self._channels) for _each in range(how_many)]

    def count(self, rows: str) -> int:
        with closing(sqlite3.connect(self.database)) as connection:
            return int(connection.execute(f"SELECT count(*) FROM {rows}").fetchone()[0])

    async def ask(self, command: Payload) -> Exchange:
        """A step that the row depends on, so it must not be refused."""
        exchange = await self.gateway.send(command)
        if (await exchange.answer(PATIENCE))["content"].startswith("⚠️"):
            raise RuntimeError(f"{command['data']} was refused: {exchange.text}")
        return exchange

    async def at_once(self, commands: Iterable[Payload]) -> list[Payload]:
        answers = []
        for exchange in [await self.gateway.send(each) for each in list(commands)]:
            answers.append(await real_answer(exchange, PATIENCE))
            exchange.files.clear()
            self.answers[_gist(exchange)] += 1
        return answers

    async def beside_play(self, load: Callable[[], Awaitable[object]]) -> None:
        async def play() -> None:
            for number in count():
                roll = slash("roll morale", FIRST_CHANNEL + 1 + number % 20, FIRST_BYSTANDER + number % 20, tv=4)
                self.rolls.append(await self.gateway.send(roll))
                await asyncio.sleep(ROLL_EVERY)

        playing, until = asyncio.create_task(play()), time.perf_counter() + MIN_SECONDS
        try:
            while time.perf_counter() < until:
                await asyncio.gather(load(), asyncio.sleep(1))
        finally:
            playing.cancel()
        for roll in self.rolls:
            await roll.answer(PATIENCE)
        self.peak = self.bot.memory("VmHWM")


def _gist(exchange: Exchange) -> str:
    content = exchange.messages[-1]["content"]
    return content[content.index("⚠️") :][:45] if "⚠️" in content else "served"


@asynccontextmanager
async def open_club() -> AsyncIterator[Club]:
    with tempfile.TemporaryDirectory() as folder:
        async with open_gateway() as gateway:
            club = Club(gateway, Path(folder))
            try:
                await club.start()
                yield club
            finally:
                await club.kill()


async def _one_roll_exported(club: Club) -> bytes:
    (channel,) = club.channels(1)
    await club.ask(slash("roll dice", channel, MEMBER, expression="2d6"))
    files = (await club.ask(slash("game export", channel, MEMBER))).files
    return next(data for name, data in files.items() if name.endswith(".json"))


async def _skirmish(club: Club, first: int = MEMBER, second: int = RIVAL) -> int:
    (channel,) = club.channels(1)
    await club.ask(slash("game new", channel, first))
    await club.ask(slash("game join", channel, second))
    return channel


async def quiet(club: Club) -> None:
    """No load: what the machine itself adds."""
    await club.beside_play(lambda: asyncio.sleep(0))


async def exports(club: Club) -> None:
    """50 exports of a 50,000-entry log, among 220 charts of luck in five channels."""
    await club.ask(slash("roll morale", FIRST_CHANNEL, MEMBER, tv=4))
    await club.kill()
    lengthen_log(club.database, 50_000)
    await club.start()
    channels = [FIRST_CHANNEL, *club.channels(4)]
    for channel in channels[1:]:
        await club.ask(slash("roll morale", channel, MEMBER, tv=4))

    async def load() -> None:
        commands = [slash("game luck", channels[n % 5], MEMBER) for n in range(220)]
        for n in range(50):  # Only the first few are served, and they should be of both kinds.
            commands.insert(3 * n, slash("game export", FIRST_CHANNEL, MEMBER))
        await club.at_once(commands)

    await club.beside_play(load)


async def boards(club: Club) -> None:
    """300 board games at once."""
    await club.beside_play(
        lambda: club.at_once(slash("solo new", channel, MEMBER, mode="board") for channel in club.channels(300))
    )


async def workbooks(club: Club) -> None:
    """50 imports of a workbook with 4,990 rows."""
    channel, file = await _skirmish(club), club.gateway.upload("squad.xlsx", uploads.long_workbook(4990))
    await club.beside_play(lambda: club.at_once(slash("squad import", channel, MEMBER, file=file) for _n in range(50)))


async def _import_notes(club: Club, note: str) -> None:
    file = club.gateway.upload("game.json.gz", uploads.stretched_game(await _one_roll_exported(club), 255, note))
    notice = await (await club.ask(slash("privacy", FIRST_CHANNEL, MEMBER))).answer()
    buttons = (item for row in notice["components"] for item in row["components"])
    export = next(button["label"] for button in buttons if ":privacy.export:" in button["custom_id"])

    async def load() -> None:
        await club.at_once(slash("game import", channel, MEMBER, file=file) for channel in club.channels(2))
        await club.at_once([click(notice, export, MEMBER)])

    await club.beside_play(load)


async def notes(club: Club) -> None:
    """Two imports at once of 255 entries with a 260 KB note each, then the privacy export."""
    await _import_notes(club, "x" * 260_000)


async def emoji(club: Club) -> None:
    """The same with an emoji in each note, which makes a text four times as large in memory."""
    await _import_notes(club, "🎲" + "x" * 260_000)


async def photos(club: Club) -> None:
    """A 169-megapixel progressive JPEG, a 25-megapixel WebP, the costliest pictures allowed, and twenty of 20 MB."""
    costly = [
        uploads.picture("JPEG", (13_000, 13_000), progressive=True),
        uploads.picture("WEBP", (5000, 5000), method=0),
        uploads.picture("WEBP", (3264, 2448), "RGBA", method=0, lossless=True),
        uploads.picture("PNG", (5000, 5000), compress_level=1),
        uploads.picture("JPEG", (4090, 3170), progressive=True, subsampling=0),
    ]
    bursts = [[club.gateway.upload("table", data) for data in each] for each in (costly, [uploads.phone_photo()] * 20)]

    async def load() -> None:
        for files in bursts:
            await club.at_once([slash("game pass", await _skirmish(club), MEMBER, photo=file) for file in files])

    await club.beside_play(load)


async def seals(club: Club) -> None:
    """30 sealed lists of 5 MB at once."""
    file = club.gateway.upload("list.pdf", b"x" * 5 * 2**20)

    async def load() -> None:
        (channel,) = club.channels(1)
        await club.ask(slash("mission setup", channel, MEMBER, mission="5"))
        await club.at_once(slash("mission seal", channel, MEMBER, file=file) for _each in range(30))

    await club.beside_play(load)


async def drafts(club: Club) -> None:
    """200 imports of a list over a squad, each of which asks a question and keeps a draft."""
    channel, file = await _skirmish(club), club.gateway.upload("squad.csv", uploads.SQUAD)

    async def load() -> None:
        for _each in range(200):
            await club.at_once([slash("squad import", channel, MEMBER, file=file)])

    await club.beside_play(load)


async def kill(club: Club) -> None:
    """A kill during the import of 50,000 entries. After the restart, the same import again."""
    file = club.gateway.upload("game.json.gz", uploads.stretched_game(await _one_roll_exported(club), 50_000))
    await club.gateway.send(slash("game import", FIRST_CHANNEL, MEMBER, file=file))
    async with asyncio.timeout(PATIENCE):
        while club.count("event") < 1000:  # noqa: ASYNC110  # Another process writes them.
            await asyncio.sleep(0.02)
    await club.kill()
    await club.start()
    await club.beside_play(lambda: club.at_once([slash("game import", club.channels(1)[0], MEMBER, file=file)]))
    if club.count("game WHERE open_in IS NULL AND closed_at IS NULL"):
        raise RuntimeError("the import that was cut short is still in the database")


async def mix(club: Club) -> None:
    """50 board games to their first turn, 50 briefs and 20 skirmishes at once, each from its own users."""
    users = count(FIRST_PLAYER)
    squad = club.gateway.upload("squad.csv", uploads.SQUAD)
    photo = club.gateway.upload("table.jpg", uploads.picture("JPEG", (4032, 3024)))

    async def board(channel: int, user: int) -> None:
        await club.at_once([slash("solo new", channel, user, mode="board")])
        await club.at_once([slash("solo bid", channel, user, amount=0)])
        await club.at_once([slash("solo end", channel, user)])

    async def brief(channel: int, user: int) -> None:
        mission, language = str(1 + user % 18), ("en", "es", "ca")[user // 18 % 3]
        await club.at_once([slash("mission brief", channel, user, mission=mission, language=language)])

    async def skirmish(first: int, second: int) -> None:
        channel = await _skirmish(club, first, second)
        await club.at_once(slash("squad import", channel, user, file=squad) for user in (first, second))
        await club.at_once([slash("roll morale", channel, first, tv=4)])
        await club.at_once([slash("game pass", channel, first, photo=photo)])

    await club.beside_play(
        lambda: asyncio.gather(
            *(board(channel, next(users)) for channel in club.channels(50)),
            *(brief(channel, next(users)) for channel in club.channels(50)),
            *(skirmish(next(users), next(users)) for _each in range(20)),
        )
    )


async def opponent(club: Club) -> None:
    """16 users at once each start a scenario against the hardest bot, take its suggested orders and send them."""
    users = count(FIRST_PLAYER)

    async def turn(channel: int, user: int, scenario: str) -> None:
        (card,) = await club.at_once([slash("game new", channel, user, ai="hard", scenario=scenario)])
        for label in ("Orders", "Suggest", "Send"):
            (card,) = await club.at_once([click(card, label, user)])

    await club.beside_play(
        lambda: asyncio.gather(*map(turn, club.channels(16), users, cycle(SCENARIOS))),
    )


def _fill_maps(database: Path) -> None:
    """Give every map all the terrain and pieces that it may have."""
    with closing(sqlite3.connect(database)) as connection, connection:
        for game, stored in connection.execute("SELECT id, state FROM game").fetchall():
            state, random = FREE_TABLE.decode(stored), Random(1944)
            table = with_pieces(with_terrain(state.tabletop, LARGEST, random), MAX_PIECES, random)
            state = replace(state, tabletop=table)
            connection.execute("UPDATE game SET state = ? WHERE id = ?", (FREE_TABLE.encode(state), game))


async def maps(club: Club) -> None:
    """Three users, each on the largest map over a photo, make ten moves and then ask for its picture and its replay."""
    places = list(zip(club.channels(3), count(FIRST_PLAYER)))
    photo = club.gateway.upload("table.jpg", uploads.picture("JPEG", (3000, 3000)))
    for place in places:
        await club.ask(slash("map new", *place, size="260x260", picture=photo))
    await club.kill()
    _fill_maps(club.database)
    await club.start()

    async def play(channel: int, user: int) -> None:
        for number in range(1, 11):
            await club.at_once([slash("map move", channel, user, piece=f"Piece {2 * number}", to="15 toward M13")])
        await club.at_once([slash("map show", channel, user), slash("map replay", channel, user, whole=True)])

    await club.beside_play(lambda: asyncio.gather(*starmap(play, places)))


_LOADS = quiet, exports, boards, workbooks, notes, emoji, photos, seals, drafts, kill, mix, opponent, maps
ROWS: dict[str, Callable[[Club], Awaitable[None]]] = {row.__name__: row for row in _LOADS}


def report(name: str, club: Club) -> bool:
    """Print a row's figures. False if it missed a target."""
    waits = sorted((roll.answered_at or math.inf) - roll.sent_at for roll in club.rolls)
    missed = sum(wait > DEADLINE for wait in waits) + sum(roll.private for roll in club.rolls)
    percentile = waits[math.ceil(0.99 * len(waits)) - 1]
    met = not missed and percentile < MAX_PERCENTILE and club.peak < MAX_MEGABYTES
    stored = sum(file.stat().st_size for file in club.database.parent.glob("sitrep.db*")) / 2**20
    print(
        f"{name}: {'met' if met else 'MISSED'}. {missed} of {len(waits)} rolls late or refused; median "
        f"{1000 * waits[len(waits) // 2]:.0f} ms, 99th percentile {1000 * percentile:.0f} ms, slowest "
        f"{1000 * waits[-1]:.0f} ms; peak {club.peak:.0f} MB; database {stored:.0f} MB"
    )
    for gist, times in club.answers.most_common():
        print(f"  {times:5} {gist}")
    if "Traceback" in club.bot.output:
        raise RuntimeError(f"the bot failed:\n{club.bot.output}")
    return met


async def measure(names: Sequence[str]) -> bool:
    met = []
    for name in names:
        async with open_club() as club:
            await ROWS[name](club)
            met.append(report(name, club))
        gc.collect()
    return all(met)


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(ROWS):
        sys.exit(f"No such row: {', '.join(sorted(unknown))}. The rows are {', '.join(ROWS)}.")
    gc.disable()  # A pause on this side would be counted against the bot.
    sys.exit(not asyncio.run(measure(sys.argv[1:] or list(ROWS))))
