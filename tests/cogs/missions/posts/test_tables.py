import asyncio
import json

import discord
import pytest

from bot.demo.transcript import BUTTON, controls
from bot.play.actions import Play
from bot.store.database import Unavailable
from bot.ui import tables as opening
from bot.ui.controls import ACTIONS
from cogs.missions import post_tables


async def game_in(talk, thread):
    return await talk.club.bot.play.channels.current(thread.id)


@pytest.mark.parametrize(
    ("code", "button", "name"),
    [("en", "Start a table", "Pincer"), ("es", "Abrir una mesa", "Pinza"), ("ca", "Obre una taula", "Pinça")],
)
async def test_the_button_starts_a_table_for_two_in_its_own_thread(talk, server, code, button, name):
    await talk(f"/settings language language:{code}", "/mission post mission:6", "restart", "as ben")
    said = await talk(f"click {button}")
    (thread,) = server.threads("table-1")
    assert thread.name == f"{name} · ben" and talk.actor.id in thread.thread_members
    assert [seen.channel for seen in said if seen.files or seen.buttons][-2:] == [thread.name] * 2
    assert any(seen.private and f"#{thread.name}" in seen.text for seen in said)
    assert await talk.game() is None
    await talk("as ana", f"in {thread.name}")
    card = [seen for seen in said if seen.buttons][-1]
    (join, *_both) = [each for each in controls(card.source, BUTTON) if "mission.join" in each["custom_id"]]
    await talk.click(card, join["label"])
    assert set((await game_in(talk, thread)).players) == {talk.club.member(each).id for each in ("ana", "ben")}


async def test_a_second_click_finds_the_first_table(talk, server):
    await talk("/mission post mission:6", "click Start a table", "restart")
    again = await talk("click Start a table")
    assert again.private and "already have a table" in again.text and len(server.threads("table-1")) == 1
    await talk.click(again.last, "Start another")
    await talk.click(again.last, "Start another")
    assert len(server.threads("table-1")) == 2
    await talk("as ben", "click Start a table", "click Start a new table")
    assert len(server.threads("table-1")) == 3


async def test_two_clicks_at_once_make_one_table(talk, server, monkeypatch):
    async def twice(ctx, *args):
        await asyncio.gather(post_tables.new_table(ctx, *args), post_tables.new_table(ctx, *args))

    known = ACTIONS["mission.new-table"]
    monkeypatch.setitem(ACTIONS, "mission.new-table", type(known)(twice, known.binding, known.parameters))
    said = await talk("/mission post mission:6", "click Start a table")
    assert len(server.threads("table-1")) == 1 and "already have a table" in said.text


async def test_a_deleted_table_is_replaced(talk, server):
    await talk("/mission post mission:6", "click Start a table")
    server.backend.delete_channel(server.threads("table-1")[0].id)
    assert "Your table is ready" in (await talk("wait 1s", "click Start a table")).text


async def test_a_start_that_failed_half_way_reuses_its_thread(talk, server, monkeypatch):
    async def fail(*_args):
        raise OSError

    talk.strict = False
    with monkeypatch.context() as broken:
        broken.setattr(Play, "start", fail)
        await talk("/mission post mission:6", "click Start a table")
    await talk("click Start a table")
    (thread,) = server.threads("table-1")
    assert (await game_in(talk, thread)).running


STEPS = {
    "the bare thread": (discord.TextChannel, "create_thread", 1),
    "the forum post": (opening, "forum_post", 1),
    "the first message": (opening, "post", 1),
    "the game": (Play, "start", 1),
    "the table's card": (opening, "post", 2),
    "the post's record": (post_tables, "save_sent_post", 1),
}


async def cut_short(talk, monkeypatch, step, *lines):
    owner, name, fatal = STEPS[step]
    real, calls = getattr(owner, name), []

    async def dying(*args, **options):
        calls.append(await real(*args, **options))
        if len(calls) == fatal:
            raise Unavailable("killed")
        return calls[-1]

    talk.strict = False
    with monkeypatch.context() as broken:
        broken.setattr(owner, name, dying)
        assert "Your table is ready" not in (await talk(*lines)).text
    assert len(calls) == fatal
    talk.complaints.clear()
    talk.strict = True


@pytest.mark.parametrize("after", STEPS)
async def test_an_opening_that_is_cut_short_is_finished_exactly_once(talk, server, monkeypatch, after):
    home, place = ("missions", "Pincer") if after == "the forum post" else ("table-1", "table-1")
    await talk(f"/mission post mission:6 channel:{home} language:en", f"in {place}", "as ben")
    await cut_short(talk, monkeypatch, after, "click Start a table")
    assert "Your table is ready" in (await talk("restart", "wait 10m", "click Start a table")).text
    (thread,) = [each for each in server.threads(home) if each.name != "Pincer"]
    assert len([each for each in talk.everything() if each.channel_id == thread.id]) == 2
    assert talk.actor.id in thread.thread_members
    assert "already have a table" in (await talk("click Start a table")).text
    assert "@ben" in (await talk("as ana", "click Start a table")).text
    await talk(f"in {thread.id}")
    assert [(event.action, event.user_name) for event in await talk.events()] == [("mission.setup", "ben")]


async def test_a_retry_leaves_another_table_of_the_same_name_alone(talk, server, monkeypatch):
    await talk("/mission post mission:6", "click Start a table", "click Start a table")
    first = await game_in(talk, server.threads("table-1")[0])
    await cut_short(talk, monkeypatch, "the bare thread", "click Start another")
    server.backend.delete_channel(server.threads("table-1")[1].id)
    await talk("wait 1s", "click Start another")
    old, new = [await game_in(talk, each) for each in server.threads("table-1")]
    assert old == first and new.running


@pytest.mark.parametrize("fate", ["ended", "deleted"])
async def test_a_half_open_table_that_is_gone_is_replaced(talk, server, monkeypatch, fate):
    await talk("/mission post mission:6")
    await cut_short(talk, monkeypatch, "the game", "click Start a table")
    (gone,) = server.threads("table-1")
    if fate == "ended":
        await talk(f"in {gone.id}", "/game end", "click End the game", "in table-1")
    else:
        server.backend.delete_channel(gone.id)
    await talk("wait 1s", "click Start a table")
    thread = server.threads("table-1")[-1]
    assert thread.id != gone.id and (await game_in(talk, thread)).running


async def test_a_forum_post_gets_a_sibling_with_its_tags(talk, server, tags_required):
    await server.tag_forum("Cup", "League")
    await talk("/mission post mission:6 channel:missions title:Round 3 tags:League", "in Round 3 · Pincer")
    await talk("as ben", "click Start a table")
    _post, table = server.threads("missions")
    assert (table.name, table.applied_tags) == ("Round 3 · Pincer · ben", [2])
    assert (await game_in(talk, table)).players == (talk.actor.id,)


async def test_a_post_in_a_thread_gets_a_sibling(talk, server):
    await server.thread("news")
    await talk("in news", "/mission post mission:6", "click Start a table")
    assert [thread.name for thread in server.threads("table-2")] == ["news", "Pincer · ana"]


async def test_no_table_is_made_where_it_could_not_be_played(talk, server):
    await talk("/mission post mission:6")
    await server.deny("ben", "table-1", "send_messages_in_threads")
    assert "you need: Send Messages in Threads" in (await talk("as ben", "click Start a table")).text
    await server.deny("bot", "table-1", "create_public_threads")
    assert "I lack: Create Public Threads" in (await talk("as ana", "click Start a table")).text
    assert not server.threads("table-1")


ROUND = '/mission post mission:6 title:Round 3 points:1750 deadline:in 2 days notes:"Late war only" language:ca'


async def test_a_table_keeps_the_details_of_its_post(talk, server):
    await talk(ROUND, "restart", "as ben")
    said = await talk("click Obre una taula")
    (thread,) = server.threads("table-1")
    assert thread.name == "Round 3 · Pinça · ben"
    opening, card = [seen for seen in said if seen.channel == thread.name]
    assert "Late war only" in opening.text and "Obre una taula" not in opening.buttons
    status = await talk(f"in {thread.name}", "/mission status")
    for text in (opening.text, card.text, status.text):
        assert all(each in text for each in ("Round 3", "1.750", "Data límit", "Pinça")), text


async def test_a_posts_details_last_400_days_from_its_last_table(talk, server):
    await talk("/mission post mission:6 title:Cup")
    for player, days, name in (("ana", 399, "Cup · Pincer"), ("ben", 399, "Cup · Pincer"), ("guest", 401, "Pincer")):
        await talk(f"wait {days}d", "in table-1", f"as {player}", "click Start a table")
        assert server.threads("table-1")[-1].name == f"{name} · {player}"
        await talk(f"in {name} · {player}", "/game end", "click End the game")


async def test_a_post_is_in_its_organisers_export_and_goes_with_their_data(talk, server):
    said = await talk("/mission post mission:6 title:Cup", "/privacy", "click Export my data")
    (post,) = json.loads(said.files["sitrep-my-data.json"])["posts"]
    assert (post["guild_id"], post["data"]["post"]["title"]) == (server.id, "Cup")
    await talk("/privacy", "click Erase my data", "click Erase it for good", "as ben", "click Start a table")
    assert [thread.name for thread in server.threads("table-1")] == ["Pincer · ben"]


async def test_a_table_past_the_deadline_is_warned_of_first(talk, server):
    said = await talk(ROUND.removesuffix(" language:ca"), "wait 3d", "click Start a table")
    assert said.private and "The deadline passed" in said.text and not server.threads("table-1")
    said = await talk("click Start a new table")
    assert any("The deadline passed" in seen.text and not seen.private for seen in said)


async def test_two_paired_players_end_at_one_table(talk, server):
    await talk("/mission post mission:6", "click Start a table")
    late = await talk("as guest", "click Start a table")
    said = await talk("as ben", "click Start a table")
    assert said.private and "@ana" in said.text
    said = await talk("pick Pincer · ana")
    (thread,) = server.threads("table-1")
    assert (await game_in(talk, thread)).players == (talk.club.member("ana").id, talk.actor.id)
    assert "@ben takes a seat" in said.text and talk.actor.id in thread.thread_members
    assert "already have a table" in (await talk("click Start a table")).text
    assert late.private and "Both seats are taken" in (await talk("as guest", "pick Pincer · ana")).text
    assert "Your table is ready" in (await talk("click Start a table")).text
