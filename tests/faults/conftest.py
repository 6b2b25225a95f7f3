import asyncio
from types import SimpleNamespace

import discord
import pytest
import yarl
from discord.gateway import DiscordWebSocket

from benchmarks.gateway import TOKEN, open_gateway
from bot.client import Sitrep


@pytest.fixture
async def live(tmp_path, monkeypatch):
    """The real client in this process, connected to the loopback gateway."""
    async with open_gateway() as gateway:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{gateway.port}/api/v10")
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://127.0.0.1:{gateway.port}/gateway"))
        path = tmp_path / "sitrep.db"
        async with Sitrep(str(path), shard_count=1) as bot:
            await bot.login(TOKEN)
            connection = asyncio.create_task(bot.connect())
            await gateway.connected()

            async def events(channel):
                game = await bot.play.channels.current(channel)
                return await bot.store.games.events(game.id) if game else []

            yield SimpleNamespace(gateway=gateway, bot=bot, path=path, events=events)
            connection.cancel()
