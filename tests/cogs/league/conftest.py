import csv
import io
from random import Random
from types import SimpleNamespace

import pytest

from bot.league.play.leagues import League

HOME = "table-1"


class Season:
    """A league in `table-1`, run by `organiser`, who does not play."""

    def __init__(self, talk):
        self.talk = talk

    async def begin(self, *players, options=""):
        await self.talk("as organiser", f"in {HOME}", f"/league new name:Winter {options}")
        for player in players:
            await self.talk(f"as {player}", "/league join")
        await self.talk("as organiser")

    async def publish(self, options="mission:4"):
        return await self.talk("as organiser", f"in {HOME}", f"/league round {options}", "click Publish")

    async def stored(self):
        return League.from_row(await self.talk.club.bot.store.leagues.in_channel(self.talk.club.channel(HOME).id))

    async def tables(self, number=0):
        """The names and the thread of each table, of the latest round by default."""
        season = (await self.stored()).season
        return [
            (*(season.entrant(each).name for each in match.entrants), match.thread)
            for match in season.rounds[number - 1].matches
        ]

    async def sheet(self, name):
        place = self.talk.place
        said = await self.talk(f"in {HOME}", "/league export")
        self.talk.place = place
        return list(csv.DictReader(io.StringIO(said.files[f"{name}.csv"].decode("utf-8-sig"))))

    async def results(self):
        return [(row["points_a"], row["points_b"], row["status"]) for row in await self.sheet("games")]

    async def points(self):
        return {row["player"]: int(row["points"]) for row in await self.sheet("standings")}

    def threads(self, parent=HOME):
        backend, home = self.talk.club.env.backend, self.talk.club.channel(parent).id
        return [each for each in backend.channels.values() if each.parent_id == home]

    def posted(self, title):
        return [
            message
            for message in self.talk.everything()
            if not message.is_ephemeral and any(title in embed.get("title", "") for embed in message.embeds)
        ]


@pytest.fixture
def league(talk, monkeypatch):
    random = Random(1943)
    seeded = SimpleNamespace(token_bytes=random.randbytes, token_hex=lambda size: random.randbytes(size).hex())
    monkeypatch.setattr("bot.league.play.leagues.secrets", seeded)
    return Season(talk)
