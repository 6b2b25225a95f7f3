"""Discord's own rules, as the simulated server keeps them."""

import pytest

from bot.demo import internals
from bot.demo.chat import BadLine


@pytest.mark.parametrize("place", ["group-chat", "other-server"])
async def test_two_play_a_mission_where_the_bot_may_only_answer(talk, place):
    assert "ben" in (await talk(f"in {place}", "/mission setup mission:5 opponent:ben")).pings
    assert (await talk("/mission seal text:Tigers")).private
    told = await talk("click Tell my opponent")
    assert "ben" in told.pings and not told.last.private and "Tigers" not in told.text


async def test_a_forum_post_stays_open_until_its_deadline(talk):
    await talk('/mission post mission:1 channel:missions title:"Round #3" timezone:Madrid deadline:"in 15 days"')
    await talk("as ben", "in Round #3 · Free-for-All", "wait 14d")
    assert "table is ready" in (await talk("click Start a table")).text
    await talk("wait 14d")
    with pytest.raises(BadLine, match="archived"):
        await talk("click Start a table")


async def test_a_tables_thread_stays_open_while_its_game_is_played(talk):
    await talk("/mission post mission:1", "click Start a table")
    thread = internals.channels(talk.club.env, talk.club.guild)[-1]
    for archived in (False, True):
        await talk("wait 25d")
        assert internals.is_archived(talk.club.env, thread.id) is archived


async def test_a_posts_title_is_clean_and_its_notes_can_be_tapped(talk):
    said = await talk('/mission post mission:1 title:"Round #3" notes:"See https://example.org/a_b"')
    assert "\nRound #3\n" in said.text and "See <https://example.org/a_b>" in said.text
