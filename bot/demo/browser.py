"""The simulated server in the browser, with the list of channels and threads that simcord's page lacks."""

import asyncio
import contextlib
import threading
import webbrowser
from collections.abc import AsyncIterator, Iterator
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import discord
from aiohttp import web
from simcord import BackendError, SetupError
from simcord.actors import MemberActor
from simcord.builders import ChannelHandle
from simcord.preview import Preview
from simcord.results import InteractionResult

from bot.demo import internals
from bot.demo.chat import BadLine, Chat
from bot.demo.club import FORUM, ORGANISER, REFEREE, Club, open_club
from bot.errors import TEMPORARY, StartupError
from bot.markup import plain
from bot.store.database import database_url
from bot.store.migrate import name_of

_SCRIPT = Path(__file__).with_name("channel_picker.js")
_LOOK_EVERY_SECONDS = 0.3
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


def channel_picker(club: Club, turns: internals.Turns) -> contextlib.AbstractContextManager[None]:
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
                async with turns.lock:
                    await internals.show_channel(page, place)
        listed = [{"id": str(each.id), "name": label, "open": each.id == page.channel.id} for each, label in places]
        return web.json_response(listed, headers={"Cache-Control": "no-store"})

    return internals.serving_index(answer)


CHANNEL = "table-1"
PLAYERS = (ORGANISER, "ben", "carl", "dana")
VIEWERS = (*PLAYERS, REFEREE)

WELCOME = """The real bot, on a simulated server. Tap a game below, or type `/` for `/play`, `/help` and the rest.

**Viewing as** switches between four players and an organiser, and **Channel** opens a thread. Games are saved: after \
a restart, `/game status` shows yours.

This page has no direct messages and cannot skip time. For español or català, use `/settings language`."""


async def prepare(club: Club) -> None:
    """Set the server up for the page. Call it before the first message."""
    await club.catch_up()
    club.env.backend.bot_user.name = "Sitrep"
    club.bot.command_ids = {}  # Unlike Discord, the page would show a command's link in an embed as raw text.


async def _run_line(club: Club, viewer: MemberActor, channel: ChannelHandle, line: str) -> InteractionResult | str:
    chat = Chat(club)
    chat.user, chat.place = viewer.name, str(channel.id)
    try:
        return await chat.command(line)
    except (BadLine, SetupError, BackendError) as bad:
        return f"⚠️ {plain(str(bad))}"[:2000]


@contextlib.asynccontextmanager
async def open_page(
    club: Club, channel: str = CHANNEL, viewer: str = ORGANISER, port: int = 0
) -> AsyncIterator[Preview]:
    """Serve a channel on loopback, as `viewer` sees it. What the bot posts unasked appears by itself."""
    viewers = [club.member(name) for name in dict.fromkeys((viewer, *VIEWERS))]
    turns = internals.Turns(club.env)
    async with contextlib.AsyncExitStack() as stack:
        stack.enter_context(internals.names_in_embeds(club.env))
        stack.enter_context(internals.mended_page())
        stack.enter_context(internals.running_typed_lines(partial(_run_line, club)))
        stack.enter_context(turns.taken())
        stack.enter_context(channel_picker(club, turns))
        page = club.env.preview(club.channel(channel), viewers=viewers, layout="channel", port=port or None)
        try:
            await stack.enter_async_context(page)
        except SetupError as error:
            if isinstance(error.__cause__, OSError):
                raise StartupError(f"Port {port} is taken. Choose another with --port.", TEMPORARY) from None
            raise StartupError(str(error)) from None
        stack.callback(asyncio.create_task(_show_news(turns, page)).cancel)
        yield page


async def _show_news(turns: internals.Turns, page: Preview) -> None:
    while True:
        await asyncio.sleep(_LOOK_EVERY_SECONDS)
        with contextlib.suppress(SetupError, TimeoutError):  # The page has closed, or the bot is still at work.
            await turns.show_news(page)


async def welcome(club: Club) -> None:
    """Say what the page is, and open `/play` for everyone who can be viewed as."""
    channel = club.channel(CHANNEL)
    embed = discord.Embed(title="Welcome to Sitrep", description=WELCOME, colour=0x6B7F3A)
    await club.bot.get_partial_messageable(channel.id).send(embed=embed)
    for name in VIEWERS:
        await club.member(name).slash(channel, "play")


async def keep_time(club: Club) -> None:
    """The simulated clock stands still by itself. Bring it to the real time, and run the timers that fall due."""
    internals.set_clock(club.env, datetime.now(UTC))
    if await club.bot.store.timers.any_due(club.env.now()):
        await club.bot.scheduler.stop()
        club.bot.scheduler.start()
        await asyncio.sleep(1)


async def run_demo(database: str, *, port: int = 0, browse: bool = True) -> None:
    """Serve until cancelled, or until the page's own menu ends it."""
    async with open_club(database) as club:
        await prepare(club)
        await welcome(club)
        async with open_page(club, port=port) as page:
            print(f"The demo is at {page.url}")
            print(f"Its games are kept in {name_of(database_url(database))}. Ctrl+C stops it.", flush=True)
            if browse:  # In a thread, because opening some browsers waits until they are closed.
                threading.Thread(target=webbrowser.open, args=[page.url], daemon=True).start()
            closed = asyncio.create_task(page.wait_closed())
            while not closed.done():
                await keep_time(club)
                await asyncio.wait([closed], timeout=_LOOK_EVERY_SECONDS)
