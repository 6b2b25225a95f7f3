"""The simulated server in the browser, with the list of channels and threads that simcord's page lacks."""

import asyncio
import contextlib
import threading
import webbrowser
from collections.abc import AsyncIterator, Iterator
from datetime import UTC, datetime
from pathlib import Path

import discord
from aiohttp import web
from simcord import SetupError
from simcord.builders import ChannelHandle
from simcord.preview import Preview

from bot.demo import internals
from bot.demo.chat import BadLine, Chat
from bot.demo.club import FORUM, ORGANISER, REFEREE, Club, open_club
from bot.errors import TEMPORARY, StartupError
from bot.store.database import database_url
from bot.store.migrate import name_of

_SCRIPT = Path(__file__).with_name("channel_picker.js")
_TAG = '<script type="module" src="/?script"></script>'


def _places(club: Club) -> Iterator[tuple[ChannelHandle, str]]:
    """Each channel followed by its threads, with their labels. The forum itself holds no messages."""
    everything = internals.channels(club.env, club.guild)
    for channel in everything:
        if internals.parent_of(club.env, channel.id) is None:
            if channel.name != FORUM:
                yield channel, f"#{channel.name}"
            threads = (each for each in everything if internals.parent_of(club.env, each.id) == channel.id)
            yield from ((thread, f"#{channel.name} / {thread.name}") for thread in threads)


def channel_picker(club: Club) -> contextlib.AbstractContextManager[None]:
    """Enter it before the page. `/?channels=ID` lists the places, after opening that one."""

    async def answer(page: Preview, request: web.Request, index: web.Response, trusted: bool) -> web.Response:
        if "script" in request.query:
            return web.Response(body=_SCRIPT.read_bytes(), content_type="application/javascript")
        if "channels" not in request.query:
            index.text = (index.text or "").replace("</body>", f"{_TAG}</body>")
            return index
        if not trusted:
            raise web.HTTPUnauthorized
        places = list(_places(club))
        for place, _label in places:
            if str(place.id) == request.query["channels"]:
                with contextlib.suppress(SetupError):  # The page is busy, and the list shows that it has not moved.
                    await internals.show_channel(page, place)
        listed = [{"id": str(each.id), "name": label, "open": each.id == page.channel.id} for each, label in places]
        return web.json_response(listed, headers={"Cache-Control": "no-store"})

    return internals.serving_index(answer)


CHANNEL = "table-1"
PLAYERS = (ORGANISER, "ben", "carl", "dana")
VIEWERS = (*PLAYERS, REFEREE)

WELCOME = """This is the real bot on a simulated server. Type `/` below, pick a command, and send it with the arrow.
### Try
- `/roll morale`: a test, with its odds as you set it up
- `/odds hit`: the exact chances of a shot
- `/game new`: a skirmish for two
- `/solo new`: a game against the AI
- `/mission brief`: a mission and its map
- `/settings language`: español, català or English
- `/help`: everything else
### A club
**Viewing as**, at the top, switches between four players (ana, who also manages the server, ben, carl and dana) \
and an organiser who does not play. As the organiser, try `/mission post`. As a player, press **Start a table**, \
and open its thread under **Channel**.

Games are saved: after a restart, `/game status` shows where you were."""


async def prepare(club: Club) -> None:
    """Set the server up for the page. Call it before the first message."""
    await club.catch_up()
    club.env.backend.bot_user.name = "Sitrep"
    club.bot.command_ids = {}  # Unlike Discord, the page would show a command's link in an embed as raw text.


@contextlib.asynccontextmanager
async def open_page(
    club: Club, channel: str = CHANNEL, viewer: str = ORGANISER, port: int = 0
) -> AsyncIterator[Preview]:
    """Serve a channel on loopback, as `viewer` sees it."""
    viewers = [club.member(name) for name in dict.fromkeys((viewer, *VIEWERS))]
    async with contextlib.AsyncExitStack() as stack:
        stack.enter_context(internals.names_in_embeds(club.env))
        stack.enter_context(channel_picker(club))
        page = club.env.preview(club.channel(channel), viewers=viewers, layout="channel", port=port or None)
        try:
            await stack.enter_async_context(page)
        except SetupError as error:
            if isinstance(error.__cause__, OSError):
                raise StartupError(f"Port {port} is taken. Choose another with --port.", TEMPORARY) from None
            raise StartupError(str(error)) from None
        yield page


async def _welcome(club: Club) -> None:
    channel = club.bot.get_partial_messageable(club.channel(CHANNEL).id)
    await channel.send(embed=discord.Embed(title="Welcome to Sitrep", description=WELCOME, colour=0x6B7F3A))


async def keep_time(club: Club, page: Preview) -> None:
    """The simulated clock stands still by itself. Bring it to the real time, and run the timers that fall due."""
    internals.set_clock(club.env, datetime.now(UTC))
    if await club.bot.store.timers.any_due(club.env.now()):
        await club.bot.scheduler.stop()
        club.bot.scheduler.start()
        await asyncio.sleep(1)
        with contextlib.suppress(SetupError):  # A click is being served, and that redraws the page too.
            await page.refresh()


async def run_pasted(club: Club, page: Preview, done: set[int]) -> None:
    """The page sends a whole line such as `/roll morale tv:4` as plain text. Run it, as Discord would have."""
    players = {club.member(name).id: name for name in VIEWERS}
    for message in internals.all_messages(club.env):
        if message.author_id in players and message.content.startswith("/") and message.id not in done:
            with contextlib.suppress(SetupError):  # The page is busy: try again at the next look.
                await club.env.settle()
                done.add(message.id)
                chat = Chat(club)
                chat.user, chat.place = players[message.author_id], str(message.channel_id)
                try:
                    await chat.enter(message.content)
                except BadLine as bad:
                    await club.bot.get_partial_messageable(message.channel_id).send(f"⚠️ {bad}"[:2000])
                await page.refresh()


async def run_demo(database: str, *, port: int = 0, browse: bool = True) -> None:
    """Serve until cancelled, or until the page's own menu ends it."""
    async with open_club(database) as club:
        await prepare(club)
        await _welcome(club)
        async with open_page(club, port=port) as page:
            print(f"The demo is at {page.url}")
            print(f"Its games are kept in {name_of(database_url(database))}. Ctrl+C stops it.", flush=True)
            if browse:  # In a thread, because opening some browsers waits until they are closed.
                threading.Thread(target=webbrowser.open, args=[page.url], daemon=True).start()
            closed, pasted = asyncio.create_task(page.wait_closed()), set[int]()
            while not closed.done():
                await keep_time(club, page)
                await run_pasted(club, page, pasted)
                await asyncio.wait([closed], timeout=0.3)
