import pytest

from bot.present.help import TOPICS
from bot.ui.commands import leaves

PUBLIC = "/settings rerolls mode:auto"
PRIVATE = "/help"


async def test_the_clients_locale_is_the_last_resort(talk):
    assert "I know the rules" in (await talk(PRIVATE)).text
    assert "Me sé las reglas" in (await talk("locale es-419", PRIVATE)).text
    assert "I know the rules" in (await talk("locale fr", PRIVATE)).text


async def test_public_replies_put_the_channel_first_and_private_ones_the_user(talk):
    assert (await talk("/settings language language:ca scope:me")).private
    assert "Configurat per a aquest canal" in (await talk(PUBLIC)).text
    await talk("/settings language language:es scope:server")
    assert "Ajustado para este canal" in (await talk(PUBLIC)).text
    await talk("/settings language language:en", "restart")
    assert "Set for this channel" in (await talk(PUBLIC)).text
    assert "Em sé les regles" in (await talk(PRIVATE)).text
    assert "I know the rules" in (await talk("as ben", PRIVATE)).text
    assert "Me sé las reglas" in (await talk("in table-2", PRIVATE)).text


async def test_a_language_can_be_unset(talk):
    await talk("/settings language language:ca", "/settings language language:auto")
    assert "I know the rules" in (await talk(PRIVATE)).text


async def test_a_thread_follows_its_channel(talk):
    await talk("/settings language language:ca")
    await talk.club.bot.get_channel(talk.channel.id).create_thread(name="round-1")
    thread = talk.club.channel("round-1")
    talk.club.env.backend.add_thread_member(thread.id, talk.actor.id)
    assert "Em sé les regles" in (await talk("in round-1", PRIVATE)).text


@pytest.mark.parametrize(
    "line", ["language language:es", "rerolls mode:ask", "house-rule rule:strategy-high", "reminders hours:5"]
)
async def test_the_servers_settings_need_manage_server(talk, line):
    said = await talk("as ben", f"/settings {line} scope:server")
    assert said.private and "Manage Server" in said.text
    assert "this server" not in (await talk("/settings show")).text
    assert "no server here" in (await talk("in dm", f"/settings {line} scope:server")).text


async def test_an_outsider_cannot_change_a_running_games_settings(talk):
    said = await talk("/game new opponent:ben", "as cleo", "/settings rerolls mode:ask")
    assert said.private and "A game is running here" in said.text


async def test_show_names_each_setting_and_its_source(talk):
    await talk("/settings house-rule rule:strategy-high scope:server", "/settings reminders hours:1")
    said = await talk("/settings show")
    assert "House rule · this server\nThe strategy roll passes on 11 or more" in said.text
    assert "Reminders · this channel\nWhoever is awaited gets a reminder after 1 hour." in said.text
    assert (await talk("restart", "/settings show")).hashes == [(await talk.game()).fingerprint]


async def test_a_channel_can_turn_off_the_servers_house_rule(talk):
    await talk("/settings house-rule rule:strategy-high scope:server", "/settings show", "pick strategy-high=0")
    assert (
        "House rule · this channel\nThe strategy roll passes on 11 or less" in (await talk("click All settings")).text
    )


@pytest.mark.parametrize(("value", "result"), [("ca", "català"), ("ask", "picks the die"), ("0", "Nobody is reminded")])
async def test_the_menus_change_the_channels_settings(talk, value, result):
    said = await talk("/settings show", f"pick {value}")
    assert result in said.text and not said.private


@pytest.mark.parametrize("code", ["es", "ca", "en"])
async def test_help_lists_every_command_in_every_language(talk, code):
    await talk(f"/settings language language:{code}", "/settings show", "/help")
    pages = "".join([(await talk(f"pick {topic}")).text for topic in TOPICS])
    names = [leaf.qualified_name for leaf in leaves(talk.club.bot.tree)]
    assert [name for name in names if f"`/{name}`" not in pages and not name.startswith(("odds", "help"))] == []


async def test_help_switches_the_users_language_in_one_tap(talk):
    assert "Joc en solitari" in (await talk("/help topic:solo", "click Català")).text
    assert "Configuració d'aquest canal" in (await talk("in table-2", "/settings show")).text


async def test_a_command_named_in_a_reply_is_a_link_only_if_it_can_be_run(talk):
    fields = str((await talk("/help")).last.source.embeds[0]["fields"])
    assert f"</settings show:{talk.club.bot.command_ids['settings']}>" in fields
    assert "`/squad`" in fields
