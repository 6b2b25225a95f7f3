"""The page's list of channels and threads, which simcord lacks."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from aiohttp import web
from simcord import SetupError
from simcord.builders import ChannelHandle
from simcord.preview import Preview

from bot.demo import internals
from bot.demo.club import FORUM, Club

_SCRIPT = Path(__file__).with_suffix(".js")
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
