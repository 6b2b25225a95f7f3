"""What every timed job of a league needs: the league as it is now, its channel, and a way to post once."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import discord
from discord.utils import utcnow

from bot.errors import Refusal
from bot.i18n import Language
from bot.league.play import leagues
from bot.league.play.agenda import Job
from bot.league.play.leagues import League
from bot.league.play.tables import with_results
from bot.league.rules.season import Round, Season
from bot.play.game import Game
from bot.store.records import Timer
from bot.ui.base import BaseBot
from bot.ui.context import Render
from bot.ui.message import Message
from bot.ui.places import Place, find_place
from bot.ui.post import post, prepare, settings_in
from bot.ui.scheduler import on_timer

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Errand:
    bot: BaseBot
    timer: Timer
    league: League
    place: Place
    language: Language

    @classmethod
    async def of(cls, bot: BaseBot, timer: Timer, league: League) -> "Errand":
        """Raises `Refusal` if the league's channel is gone or hidden."""
        await bot.wait_until_ready()  # Permissions and threads' parents come from the servers' cache.
        if (guild := bot.get_guild(league.guild_id)) and guild.unavailable:
            raise ConnectionError("the server is unavailable")
        place = await find_place(bot, league.channel_id)
        settings = await settings_in(bot, place, None, league.season.language)
        return cls(bot, timer, league, place, settings.language(private=False))

    @property
    def season(self) -> Season:
        return self.league.season

    @property
    def round(self) -> Round:
        return self.season.rounds[int(self.timer.data["round"]) - 1]

    async def say(self, step: str, render: Render, where: Place | None = None) -> discord.Message:
        """Post in the league's channel, or in one of its threads."""
        where = where or self.place
        assert not isinstance(where, discord.ForumChannel)
        return await post(self.bot, where, await self.prepare(render), self.timer.for_step(step))

    async def prepare(self, render: Render, game: Game | None = None) -> Message:
        return await prepare(render, self.language, game, self.bot.store)

    async def change(self, do: Callable[[Season], Season]) -> None:
        self.league = await leagues.change(self.bot.store, self.league.id, utcnow(), do, even_ended=True)


Work = Callable[[Errand], Awaitable[Timer | None]]


def job(kind: Job, *, even_ended: bool = False) -> Callable[[Work], Work]:
    """Register what a league's timer does. Where the bot is shut out, trying again would not help."""

    def register(work: Work) -> Work:
        @on_timer(kind.value)
        async def run(bot: BaseBot, timer: Timer) -> Timer | None:
            league = await leagues.load(bot.store, timer.data["league"])
            if league is None or (league.season.ended_at and not even_ended):
                return None
            try:
                return await work(await Errand.of(bot, timer, await with_results(bot.store, league, utcnow())))
            except (Refusal, discord.Forbidden, discord.NotFound) as error:
                log.info("Job %s was not done: %s", timer.key, type(error).__name__)
                return None

        return work

    return register
