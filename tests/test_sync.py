import pytest
from discord import app_commands

from bot.sync import sync_commands


@pytest.fixture
def sent(talk, monkeypatch):
    """The names in each list of commands that is sent from now on."""
    lists, http = [], talk.club.bot.http
    send = http.bulk_upsert_global_commands

    async def noting(application, payload):
        lists.append([command["name"] for command in payload])
        return await send(application, payload)

    monkeypatch.setattr(http, "bulk_upsert_global_commands", noting)
    return lists


async def test_unchanged_commands_are_not_sent_but_their_ids_are_known(talk, sent):
    bot = talk.club.bot
    bot.command_ids = {}
    assert await sync_commands(bot)
    assert sent == []
    assert bot.command_ids == {command.name: command.id for command in await bot.tree.fetch_commands()}
    assert "help" in bot.command_ids


async def test_a_changed_tree_is_sent_once(talk, sent):
    async def extra(interaction): ...

    bot = talk.club.bot
    bot.tree.add_command(app_commands.Command(name="extra", description="More", callback=extra))
    assert await sync_commands(bot) and await sync_commands(bot)
    assert len(sent) == 1 and "extra" in sent[0] and "extra" in bot.command_ids


async def test_commands_that_discord_lacks_are_sent_whatever_the_database_says(talk, sent):
    bot = talk.club.bot
    await bot.http.bulk_upsert_global_commands(bot.application_id, [])
    assert await sync_commands(bot)
    assert "help" in sent[1]


async def test_a_process_without_shard_0_waits_for_the_commands(talk, sent, monkeypatch):
    bot = talk.club.bot
    monkeypatch.setattr(bot, "shard_ids", [1])
    assert await sync_commands(bot)
    await bot.http.bulk_upsert_global_commands(bot.application_id, [])
    assert not await sync_commands(bot)
    assert sent == [[]]
