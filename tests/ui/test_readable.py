"""What the reply path does to every card so that it reads right on a phone."""

import discord
import pytest

from bot.demo import internals
from bot.i18n import speaking
from bot.markup import for_title, plain, plain_with_links
from bot.present.card import FIELD_SIZE, Card, Field
from bot.ui.links import with_links
from bot.ui.message import build_message


async def linked(talk, card, language, client="en"):
    with speaking(language):
        return with_links(talk.club.bot, await build_message(card, None), client)


async def test_a_spanish_reply_names_a_command_as_the_picker_does_beside_its_english_link(talk):
    link = f"</roll hit:{talk.club.bot.command_ids['roll']}>"
    for language, client, expected in (
        ("en", "es", link),
        ("ca", "en", link),
        ("ca", "es", f"`/tirar impactar` ({link})"),
        ("es", "en", f"`/tirar impactar` ({link})"),
    ):
        assert (await linked(talk, Card(content="`/roll hit`"), language, client)).content == expected
    example = await linked(talk, Card(content="`/roll hit dice:3 4`, `/roll`, `/nothing`"), "es")
    assert example.content == "`/tirar impactar dados:3 4`, `/tirar`, `/nothing`"
    padding = "x" * (FIELD_SIZE - 20)
    full = await linked(talk, Card(fields=[Field("Full", padding + "`/roll hit`")]), "es")
    assert full.embeds[0]["fields"][0]["value"] == padding + "`/tirar impactar`"


async def test_embeds_name_their_players_even_after_a_restart(talk):
    for lines in (["/game new opponent:ben"], ["/game pass", "as ben", "/game pass", "restart", "/game status"]):
        embeds = str((await talk(*lines)).last.source.embeds)
        assert "@ana" in embeds and "@ben" in embeds and "<@" not in embeds


async def test_a_roll_from_a_button_says_who_rolled(talk):
    assert "ana" not in (await talk("/roll dice expression:2d6")).text
    assert (await talk("as ben", "click Roll again")).text.endswith("Roll 2 · ben")


async def test_a_users_app_says_when_the_server_hides_its_answers(talk):
    await talk("as ben", "in other-server")
    denied = discord.Permissions(use_external_apps=True)
    for channel in ("other-server", "table-1"):
        internals.deny(talk.club.env, talk.club.channel(channel), talk.actor.id, denied)
    assert "Use External Apps" in (await talk("/roll dice expression:2d6")).text
    for channel in ("table-1", "group-chat"):
        assert "Use External Apps" not in (await talk(f"in {channel}", "/roll dice expression:2d6")).text


@pytest.mark.parametrize("title", ["Round #3", "1. Kursk [north] > south", "my_list", "- 5* -"])
def test_a_title_shows_no_backslash(title):
    assert for_title(plain(title)) == title


def test_a_title_still_cannot_be_formatted():
    assert for_title(plain("*a* #1")) == r"\*a\* #1"


def test_an_address_in_notes_can_be_tapped_but_not_disguised():
    notes = "*Rules*: https://example.org/a_b#c.\n[safe](https://example.org/x)"
    first, second = plain_with_links(notes).splitlines()
    assert first == r"\*Rules\*: <https://example.org/a_b#c>."
    assert "://" not in second and second.startswith(r"\[safe\]")
