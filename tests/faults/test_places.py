"""Rolls outside a plain text channel, with the payloads that Discord sends from each place."""

import pytest

from benchmarks import payloads
from benchmarks.payloads import GUILD, USER, click, slash
from tests.faults.test_faults import until

PARENT, HERE = 600_000_000_000_000_001, 600_000_000_000_000_002
TEXT, PUBLIC_THREAD, PRIVATE_THREAD, FORUM = 0, 11, 12, 15
STRANGERS = GUILD + 1
"""A server that the bot is not in."""


def in_thread(interaction, kind=PUBLIC_THREAD):
    about = {"archived": False, "auto_archive_duration": 1440, "archive_timestamp": "2026-01-01T00:00:00+00:00"}
    counts = {"message_count": 1, "member_count": 1}
    thread = {"type": kind, "parent_id": str(PARENT), "owner_id": str(USER), "thread_metadata": about, **counts}
    return {**interaction, "channel": {**interaction["channel"], **thread}}


def as_users_app(interaction):
    place = {"guild_id": str(STRANGERS), "channel": {**interaction["channel"], "guild_id": str(STRANGERS)}}
    guild = {"id": str(STRANGERS), "locale": "en-US", "features": []}
    return {**interaction, **place, "guild": guild, "authorizing_integration_owners": {"1": str(USER)}}


PLACES = {
    "thread": (TEXT, in_thread),
    "private thread": (TEXT, lambda interaction: in_thread(interaction, PRIVATE_THREAD)),
    "forum post": (FORUM, in_thread),
    "user's app": (None, as_users_app),
    "user's app in a thread": (None, lambda interaction: as_users_app(in_thread(interaction))),
}


@pytest.mark.parametrize("place", PLACES)
async def test_a_roll_its_button_and_the_panel_need_only_the_interaction(live, place, caplog):
    parent, there = PLACES[place]
    if parent is not None:
        await live.gateway.dispatch("CHANNEL_CREATE", {**payloads.channel(PARENT, GUILD), "type": parent})

    async def use(interaction):
        return await live.gateway.ask(there(interaction))

    first = await use(slash("roll morale", HERE, tv=4, dice="3 4"))
    assert "Morale · Passed" in first.text and not first.private
    again = await use(click(first.messages[0], "Roll again"))
    assert "roll 2" in again.text and not again.private
    panel = await use(slash("roll morale", HERE))
    assert "58.3%" in panel.text and panel.private
    rolled = await use(click(panel.messages[0], "Roll"))
    await until(lambda: "roll 3" in rolled.text)
    assert not rolled.messages[-1]["flags"]

    assert len(await live.events(HERE)) == 3 and not await live.events(PARENT)
    assert not [request for request in live.gateway.requests if "/channels/" in request or "/guilds/" in request]
    assert not [record for record in caplog.get_records("call") if record.levelname in ("WARNING", "ERROR")]


async def test_a_forum_post_follows_its_forums_settings(live):
    await live.gateway.ask(slash("settings language", PARENT, language="ca"))
    said = await live.gateway.ask(in_thread(slash("roll morale", HERE, tv=4, dice="3 4")))
    assert "Superat" in said.text
