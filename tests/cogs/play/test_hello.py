"""The hello that a server gets when it adds the bot."""

import pytest

from bot.store.tables import PREFERENCES
from tests.cogs.play.places import deny, threads


async def join(talk):
    bot = talk.club.bot
    with talk.club.env._bot_scope():
        bot.dispatch("guild_join", bot.get_guild(talk.club.guild.id))
    await talk.club.env.settle()
    return talk.checked(talk.news())


async def test_it_says_hello_once_with_the_buttons_of_play(talk):
    assert talk.everything() == []
    (hello,) = await join(talk)
    assert hello.channel == "table-1" and not hello.private and not hello.pings
    assert hello.buttons == [*(await talk("/play")).buttons, "Español", "Català"]
    await talk("restart")
    assert await join(talk) == []


async def test_it_passes_over_a_channel_in_which_it_cannot_write_or_says_nothing(talk):
    for channel in ("table-1", "table-2"):
        await deny(talk, "bot", channel, "send_messages")
    assert await join(talk) == []
    await talk("in general")
    assert (await join(talk)).last.channel == "general"


async def test_only_a_manager_sets_the_servers_language(talk):
    (hello,) = await join(talk)
    await talk("as ben")
    said = await talk.click(hello, "Català")
    assert said.private and "A què juguem?" in said.text
    assert "What shall we play?" in (await talk("as carl", "/play")).text
    await talk("as ana")
    said = await talk.click(hello, "Español")
    assert said.last.edited and "Hola, soy Sitrep" in said.text and said.buttons[-2:] == ["Català", "English"]
    assert "¿A qué jugamos?" in (await talk("as carl", "in table-2", "/play")).text


async def test_its_games_go_to_threads_and_it_stays_for_the_next_member(talk):
    (hello,) = await join(talk)
    for name in ("ana", "ben"):
        await talk(f"as {name}")
        said = await talk.click(hello, "Solo battle")
        assert [each.private for each in said if each.links] == [True] and not any(each.edited for each in said)
    assert len(threads(talk)) == 2 and await talk.game() is None
    assert (await talk.click(hello, "Open games")).private and (await talk.click(hello, "Challenge someone")).private


async def test_a_member_who_cannot_write_there_is_sent_elsewhere(talk):
    (hello,) = await join(talk)
    await deny(talk, "ben", "table-1", "send_messages", "create_public_threads")
    await talk("as ben")
    said = await talk.click(hello, "Solo battle")
    assert said.private and "can't write here" in said.text and not threads(talk) and await talk.game() is None


@pytest.mark.parametrize(("days", "on_record", "hellos"), [(6, False, 1), (8, False, 0), (1, True, 0)])
async def test_a_server_that_added_it_while_it_was_offline_is_greeted_and_no_older_one(talk, days, on_record, hellos):
    await talk(f"wait {days}d")
    if not on_record:
        async with talk.club.bot.store.database.transaction() as connection:
            await connection.execute(PREFERENCES.delete())
    await talk("restart", "restart")
    assert len(talk.everything()) == hellos
