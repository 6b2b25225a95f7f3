"""The yardstick: a bare discord.py `/roll morale` that makes one durable SQLModel commit and answers."""

import asyncio
import os
import random
from typing import Any

import discord
from discord import app_commands
from sqlalchemy import event
from sqlalchemy.ext.asyncio import create_async_engine
from sqlalchemy.orm import registry
from sqlmodel import Field, SQLModel
from sqlmodel.ext.asyncio.session import AsyncSession


class Base(SQLModel, registry=registry()):
    pass


class Roll(Base, table=True):
    id: int | None = Field(default=None, primary_key=True)
    channel_id: int
    total: int


def _durable(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    cursor.execute("PRAGMA journal_mode=WAL")
    cursor.execute("PRAGMA synchronous=FULL")
    cursor.close()


async def serve() -> None:
    engine = create_async_engine("sqlite+aiosqlite:///bare.db")
    event.listen(engine.sync_engine, "connect", _durable)
    async with engine.begin() as connection:
        await connection.run_sync(Base.metadata.create_all)
    client = discord.Client(intents=discord.Intents(guilds=True))
    group = app_commands.Group(name="roll", description="Roll")
    writing = asyncio.Lock()  # Without it, SQLite fails most of a burst with "database is locked".

    @group.command()
    async def morale(interaction: discord.Interaction, tv: int) -> None:
        total = random.randint(1, 6) + random.randint(1, 6) + tv
        async with writing, AsyncSession(engine, expire_on_commit=False) as session:
            session.add(Roll(channel_id=interaction.channel_id or 0, total=total))
            await session.commit()
        await interaction.response.send_message(f"Morale: {total}")

    app_commands.CommandTree(client).add_command(group)
    await client.start(os.environ["DISCORD_TOKEN"])


def main() -> None:
    asyncio.run(serve())
