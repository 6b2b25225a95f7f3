"""Posts one of each kind of message in a channel, thread or forum, names what Discord refuses, and removes them."""

import asyncio
import contextlib
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import discord
from PIL import Image

from bot.cli.doctor.installation import permission_names
from bot.cli.doctor.report import Report
from bot.client import Sitrep
from bot.present.card import MENU_SIZE, Button, Card, Field, File, Menu, Option, Picture, Tone
from bot.ui.message import MAX_ROWS, build_message
from bot.ui.reply import SEND_ERRORS, explain
from bot.ui.threads import A_WEEK, THREE_DAYS

NOTICE = "A sample from `sitrep doctor`. It is removed in a moment."

_SOURCE = Path(__file__).parents[3]
_SELECTOR = "\N{VARIATION SELECTOR-16}"
_SYMBOL = rf"(?:[0-9#*]{_SELECTOR}\u20e3|[\U0001f1e6-\U0001f1ff]{{2}}|[^\x00-\u00ff]{_SELECTOR}?)"
_SEQUENCE = re.compile(rf"{_SYMBOL}(?:\u200d{_SYMBOL})*")


@dataclass(frozen=True, slots=True)
class Sample:
    name: str
    card: Card
    needs: discord.Permissions
    emoji: Sequence[str] = ()
    """Those in its menus, in order."""


def _is_emoji(symbol: str) -> bool:
    """Unicode shows a symbol as an emoji if it is wide or a flag, or is followed by the selector."""
    first = symbol[0]
    pictured = unicodedata.east_asian_width(first) == "W" or first >= "\U0001f1e6"
    return _SELECTOR in symbol or (unicodedata.category(first) == "So" and pictured)


@cache
def emoji_in_use() -> tuple[str, ...]:
    """Every emoji written in the bot's source. The tests fail if a control carries any other."""
    files = (file for package in ("bot", "cogs") for file in (_SOURCE / package).rglob("*.py"))
    found = {symbol for file in files for symbol in _SEQUENCE.findall(file.read_text("utf-8"))}
    return tuple(sorted(filter(_is_emoji, found)))


def _picture() -> bytes:
    png = io.BytesIO()
    Image.new("RGB", (320, 80), f"#{Tone.NEUTRAL.value:06x}").save(png, "PNG")
    return png.getvalue()


def _emoji_sample(emoji: Sequence[str]) -> Sample:
    """Discord checks an emoji only on a control, and menus hold the most."""
    menus = [
        Menu(
            "Emoji", "dismiss", [Option(each, each, emoji=each) for each in emoji[start : start + MENU_SIZE]], (start,)
        )
        for start in range(0, len(emoji), MENU_SIZE)
    ]
    return Sample(f"menus with {len(emoji)} emoji", Card(content=NOTICE, rows=menus), discord.Permissions(), emoji)


def samples() -> list[Sample]:
    embeds, files = discord.Permissions(embed_links=True), discord.Permissions(attach_files=True)
    buttons = [Button(style, "dismiss", (style,), style) for style in ("primary", "secondary", "success", "danger")]
    buttons.append(Button("disabled", "dismiss", emoji="🎲", disabled=True))
    embed = Card("Sitrep", NOTICE, fields=[Field("Field", "Text")], author="Author", footer="Footer")
    picture = Card(text=NOTICE, picture=Picture("sample.png", "A plain rectangle", _picture))
    emoji, most = emoji_in_use(), MAX_ROWS * MENU_SIZE
    return [
        Sample("an embed", embed, embeds),
        Sample("a picture", picture, embeds | files),
        Sample("a file", Card(content=NOTICE, files=[File("sample.txt", NOTICE.encode())]), files),
        Sample("buttons", Card(content=NOTICE, rows=[buttons]), discord.Permissions()),
        *(_emoji_sample(emoji[start : start + most]) for start in range(0, len(emoji), most)),
    ]


MAX_REMOVAL_SECONDS = 12
THREAD_NAME = "sitrep doctor"

_REFUSED_OPTION = re.compile(r"components\.(\d+)\.components\.0\.options\.(\d+)\.emoji")
_IN_CHANNEL = discord.Permissions(view_channel=True, send_messages=True)
_IN_THREAD = discord.Permissions(view_channel=True, send_messages_in_threads=True)


class SamplePoster:
    """Keeps what it posts, in order to remove it."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._messages: list[discord.Message] = []
        self._thread: discord.Thread | None = None

    @contextlib.contextmanager
    def _trying(self, what: str, needs: discord.Permissions, emoji: Sequence[str] = ()) -> Iterator[None]:
        try:
            yield
        except discord.Forbidden as error:
            fix = f"Under Edit Channel, Permissions, allow the bot {permission_names(needs)}."
            self._report.problem(f"Discord refused {what} ({explain(error)}).", fix)
        except discord.HTTPException as error:
            refused = [emoji[int(row) * MENU_SIZE + int(n)] for row, n in _REFUSED_OPTION.findall(error.text)]
            what = f"the emoji {' '.join(refused)}" if refused else what
            fix = "Upgrade Sitrep, or report this line." if error.status == 400 else "Try again later."
            self._report.problem(f"Discord refused {what} ({explain(error)}).", fix)
        else:
            self._report.ok(f"Discord took {what}.")

    async def _post(self, place: Any, sample: Sample) -> None:
        needs = sample.needs | (_IN_THREAD if isinstance(place, discord.Thread) else _IN_CHANNEL)
        message = await build_message(sample.card, None)
        with self._trying(sample.name, needs, sample.emoji):
            sent = await place.send(**message.to_send())
            self._messages.append(sent)
            if len(sent.embeds) < len(message.embeds):  # Without the permission it may drop them in silence.
                self._report.problem("Discord dropped an embed.", "Allow the bot Embed Links in the channel.")

    async def _open_thread(self, home: discord.TextChannel | discord.ForumChannel) -> None:
        if isinstance(home, discord.ForumChannel):
            with self._trying("a forum post", _IN_CHANNEL):
                tags = [tag for tag in home.available_tags if not tag.moderated][:1] if home.flags.require_tag else []
                self._thread, first = await home.create_thread(name=THREAD_NAME, content=NOTICE, applied_tags=tags)
                self._messages.append(first)
            return
        with self._trying(
            "a thread with no first message", _IN_CHANNEL | discord.Permissions(create_public_threads=True)
        ):
            kind = discord.ChannelType.news_thread if home.is_news() else discord.ChannelType.public_thread
            self._thread = await home.create_thread(name=THREAD_NAME, type=kind, auto_archive_duration=A_WEEK)
        if self._thread:
            with self._trying("a message in the thread", _IN_THREAD):
                self._messages.append(await self._thread.send(NOTICE))

    async def _tend(self, thread: discord.Thread) -> None:
        """What a league does to a table's thread. The member that it adds is the bot itself, so nobody is called."""
        with self._trying("a new member of the thread", _IN_THREAD):
            await thread.add_user(discord.Object(thread.owner_id))
        with self._trying("the change that keeps a thread open", _IN_THREAD):
            await thread.edit(archived=False, auto_archive_duration=THREE_DAYS)

    async def run(self, place: Any) -> None:
        if isinstance(place, discord.TextChannel | discord.ForumChannel):
            await self._open_thread(place)
        if self._thread:
            await self._tend(self._thread)
        if target := self._thread if isinstance(place, discord.ForumChannel) else place:
            for sample in samples():
                await self._post(target, sample)
        if self._messages:
            with self._trying("an edit", _IN_CHANNEL):
                await self._messages[-1].edit(content=NOTICE, view=None)

    async def remove(self) -> None:
        left = {message.id: message for message in reversed(self._messages)}
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(MAX_REMOVAL_SECONDS):
                for message in list(left.values()):
                    with contextlib.suppress(*SEND_ERRORS):
                        await message.delete()
                        del left[message.id]
                await self._remove_thread()
        for message in left.values():
            self._report.problem("A sample could not be removed.", f"Delete it by hand: {message.jump_url}")
        if self._thread:
            self._report.note(
                "The empty thread and Discord's notice of it are left: only Manage Threads, which the bot does not "
                "need, can delete one.",
                f"Delete it by hand: {self._thread.jump_url}",
            )
        elif self._messages and not left:
            self._report.ok("The samples are removed.")

    async def _remove_thread(self) -> None:
        if (thread := self._thread) is None:
            return
        try:
            with contextlib.suppress(discord.NotFound):  # An empty one may go with its first message.
                await thread.delete()
            self._thread = None
        except SEND_ERRORS:
            with contextlib.suppress(*SEND_ERRORS):
                await thread.edit(archived=True)


async def check_channel(bot: Sitrep, channel_id: int, report: Report) -> None:
    try:
        place = await bot.fetch_channel(channel_id)
    except (discord.NotFound, discord.Forbidden):
        report.problem(
            f"The bot cannot see a channel {channel_id}.",
            "Copy the channel's link again, and allow the bot View Channel there.",
        )
        return
    if not isinstance(place, discord.TextChannel | discord.ForumChannel | discord.Thread):
        report.problem("That is no place for games.", "Name a text channel, a thread or a forum.")
        return
    poster = SamplePoster(report)
    try:
        await poster.run(place)
    finally:
        await poster.remove()
