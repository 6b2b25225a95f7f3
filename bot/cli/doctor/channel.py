"""Posts one of each kind of message in a channel, thread or forum, names what Discord refuses, and removes them."""

import asyncio
import contextlib
import re
from collections.abc import Iterator, Sequence
from typing import Any

import discord
from discord.abc import Messageable

from bot.cli.doctor.installation import permission_names
from bot.cli.doctor.report import Report
from bot.cli.doctor.samples import NOTICE, Sample, samples
from bot.client import Sitrep
from bot.present.card import MENU_SIZE
from bot.ui.message import build_message
from bot.ui.reply import SEND_ERRORS, explain
from bot.ui.threads import A_WEEK, THREE_DAYS

MAX_REMOVAL_SECONDS = 8
THREAD_NAME = "sitrep doctor"

_REFUSED_OPTION = re.compile(r"components\.(\d+)\.components\.0\.options\.(\d+)\.emoji")
_IN_CHANNEL = discord.Permissions(view_channel=True, send_messages=True)
_IN_THREAD = discord.Permissions(view_channel=True, send_messages_in_threads=True)


class SamplePoster:
    """Keeps what it posts, in order to remove it.

    discord.py waits out Discord's limits on posting and on deleting, which are separate. So each sample is deleted
    once the next is up: the two waits overlap, and little is left to remove when time runs out.
    """

    def __init__(self, report: Report) -> None:
        self._report = report
        self._messages: list[discord.Message] = []
        self._thread: discord.Thread | None = None
        self._forbidden: list[discord.Permissions] = []
        """What each refused request needed."""

    @contextlib.contextmanager
    def _trying(self, what: str, needs: discord.Permissions, emoji: Sequence[str] = ()) -> Iterator[None]:
        try:
            yield
        except discord.Forbidden as error:
            self._forbidden.append(needs)
            fix = f"Under Edit Channel, Permissions, allow the bot {permission_names(needs)}."
            self._report.problem(f"Discord refused {what} ({explain(error)}).", fix)
        except discord.HTTPException as error:
            refused = [emoji[int(row) * MENU_SIZE + int(n)] for row, n in _REFUSED_OPTION.findall(error.text)]
            what = f"the emoji {' '.join(refused)}" if refused else what
            fix = "Upgrade Sitrep, or report this line." if error.status == 400 else "Try again later."
            self._report.problem(f"Discord refused {what} ({explain(error)}).", fix)
        else:
            self._report.ok(f"Discord took {what}.")

    async def _post(self, place: Messageable, sample: Sample, needs: discord.Permissions) -> discord.Message | None:
        message, sent = await build_message(sample.card, sample.game), None
        with self._trying(sample.name, needs, sample.emoji):
            sent = await place.send(**message.to_send())
            self._messages.append(sent)
            if len(sent.embeds) < len(message.embeds):  # Without the permission it may drop them in silence.
                self._forbidden.append(needs)
                self._report.problem("Discord dropped an embed.", "Allow the bot Embed Links in the channel.")
        return sent

    async def _post_samples(self, place: Any) -> None:
        self._forbidden.clear()
        shown, skipped = None, 0
        for sample in samples():
            needs = sample.needs | (_IN_THREAD if isinstance(place, discord.Thread) else _IN_CHANNEL)
            if any(needs >= each for each in self._forbidden):
                skipped += 1
            elif sent := await self._post(place, sample, needs):
                if shown:
                    await self._delete(shown)
                shown = sent
        if skipped:
            self._report.note(
                f"{skipped} more samples were not tried, as they need the same permissions.",
                "Allow those, and run this again.",
            )

    async def _delete(self, message: discord.Message) -> None:
        with contextlib.suppress(*SEND_ERRORS):
            with contextlib.suppress(discord.NotFound):
                await message.delete()
            self._messages.remove(message)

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
            await self._post_samples(target)
        if self._messages:
            with self._trying("an edit", _IN_CHANNEL):
                await self._messages[-1].edit(content=NOTICE, view=None)

    async def remove(self) -> None:
        posted = self._messages[::-1]
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(MAX_REMOVAL_SECONDS):
                for message in posted:
                    await self._delete(message)
                await self._remove_thread()
        for message in self._messages:
            self._report.problem("A sample could not be removed.", f"Delete it by hand: {message.jump_url}")
        if self._thread:
            self._report.note(
                "The empty thread and Discord's notice of it are left: only Manage Threads, which the bot does not "
                "need, can delete one.",
                f"Delete it by hand: {self._thread.jump_url}",
            )
        elif posted and not self._messages:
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
