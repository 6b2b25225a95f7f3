from datetime import timedelta
from zoneinfo import ZoneInfo

import discord
import pytest

POST = "/mission post mission:6"


@pytest.mark.parametrize(
    ("code", "done", "name", "points", "button"),
    [
        ("en", "Posted", "6 · Pincer", "1,750", "Start a table"),
        ("es", "Publicada", "6 · Pinza", "1.750", "Abrir una mesa"),
        ("ca", "Publicada", "6 · Pinça", "1.750", "Obre una taula"),
    ],
)
async def test_a_post_goes_out_now_with_its_terms_and_its_ping(talk, code, done, name, points, button):
    await talk(f"/settings language language:{code} scope:server")
    year = talk.now.year
    terms = f'title:J3 notes:"No aircraft" points:1750 deadline:31/12/{year} timezone:Barcelona role:league'
    said = await talk(f"{POST} channel:table-2 {terms}")
    (post,) = [seen for seen in said if not seen.private]
    assert post.channel == "table-2" and post.pings == ["league"] and button in post.buttons
    for part in ("J3", name, "No aircraft", points, f"{year}-12-31 22:59 UTC"):
        assert part in post.text
    assert "pincer.png" in post.files
    (receipt,) = [seen for seen in said if seen.private]
    assert done in receipt.text and "Europe/Madrid" in receipt.text and str(post.source.id) in str(receipt.links)


async def test_a_post_speaks_its_channels_language_unless_told(talk):
    await talk("in table-2", "/settings language language:ca", "in table-1")
    assert "6 · Pinça" in (await talk(f"{POST} channel:table-2 when:now")).text
    assert "6 · Pinza" in (await talk(f"{POST} channel:table-2 language:es")).text
    assert "6 · Pinça" in (await talk("in table-2", f"{POST} channel:table-1")).text  # It has none of its own.


async def test_overwhelming_force_gives_the_attacker_a_quarter_more(talk):
    assert "Defender 1,500, attacker 1,875" in (await talk("/mission post mission:17 points:1500")).text


async def test_an_organisers_words_stay_words(talk):
    said = await talk(f'{POST} title:"**@everyone**" notes:"<@&1> [x](https://example.org) {{Name}}"')
    assert not said.pings and "@everyone" not in said.text and "https://example" not in said.text
    assert "{Name}" in said.text


async def test_bad_options_are_refused_and_nothing_goes_out(talk, server):
    for options, why in [
        ("title:" + "x" * 81, "`title` to 80"),
        ("notes:" + "x" * 1001, "`notes` to 1000"),
        ("points:0", "from 1 to"),
        ("when:19:00", "Whose clock"),
        ("when:19:00 timezone:Madird", "Did you mean `Europe/Madrid`"),
        ("when:in 3 days deadline:tomorrow 9:00 timezone:UTC+1 tags:x", "has no tags"),
        ("when:in 30 days deadline:01/01/2020 timezone:UTC", "deadline must come after"),
        ("role:everyone", "don't ping the whole server"),
    ]:
        said = await talk(f"{POST} {options}")
        assert said.private and why in said.text, options
    assert not await server.timers()


async def test_only_organisers_in_a_server_may_post_or_list(talk, server):
    for line in (POST, "/mission scheduled"):
        said = await talk("as ben", line)
        assert said.private and "Manage Events or Manage Server" in said.text
    await server.change_role("organisers", permissions=discord.Permissions(manage_events=True).value)
    assert "Posted" in (await talk("as ana", POST)).text
    assert "need a server" in (await talk("in dm", POST)).text


async def test_the_organiser_needs_their_own_right_to_post(talk, server):
    await server.deny("ana", "table-2", "send_messages")
    said = await talk(f"{POST} channel:table-2")
    assert said.private and "they lack: Send Messages." in said.text


async def test_a_locked_thread_is_respected(talk, server):
    locked = await server.thread("locked")
    server.backend.edit_channel(locked.id, {}, thread_metadata={"locked": True})
    assert "they lack: Manage Threads" in (await talk(f"{POST} channel:locked")).text


async def test_all_that_the_bot_lacks_is_named_when_scheduling(talk, server):
    await server.deny("bot", "table-2", "send_messages", "attach_files", "create_public_threads")
    said = await talk(f"{POST} channel:table-2 when:in 1 hour")
    assert "I lack: Send Messages, Create Public Threads and Attach Files." in said.text
    assert not await server.timers()


async def test_a_role_that_not_everyone_may_ping_needs_the_right_of_both(talk, server):
    await server.change_role("league", mentionable=False)
    assert (await talk(f"{POST} role:league")).pings == ["league"]
    await server.deny("bot", "table-2", "mention_everyone")
    assert "I can't ping league" in (await talk(f"{POST} role:league channel:table-2")).text
    await server.deny("ana", "table-2", "mention_everyone")
    assert "You may not ping league" in (await talk(f"{POST} role:league channel:table-2")).text


async def test_a_forum_post_carries_the_tags_that_it_needs(talk, server, tags_required):
    await server.tag_forum("Lliga", "Campaña", "Official", moderated=["Official"])
    line = f"{POST} channel:missions title:Round 3"
    assert "need a tag. Add `tags`: it has Lliga, Campaña and Official" in (await talk(line)).text
    assert "no tag “Copa”" in (await talk(f"{line} tags:Copa")).text
    assert "for moderators" in (await talk(f"{line} tags:official")).text
    assert list(await talk.suggestions(line, "tags", "Lliga, cam")) == ["Lliga, Campaña"]
    said = await talk(f"{line} tags:lliga, campana role:league")
    (thread,) = server.threads("missions")
    assert (thread.name, thread.applied_tags) == ("Round 3 · Pincer", [1, 2])
    assert said.pings == ["league"] and "pincer.png" in said.files


async def test_the_time_zone_is_suggested_and_remembered(talk, server):
    assert await talk.suggestions(POST, "timezone", "barcel") == {"Europe/Madrid": "Europe/Madrid"}
    await talk(f"{POST} when:tomorrow 9:00 timezone:Asia/Tokyo", f"{POST} when:tomorrow 9:00 timezone:UTC+3", "restart")
    assert "Asia/Tokyo" in (await talk(f"{POST} when:tomorrow 10:00")).text
    assert sorted(timer.due_at.hour for timer in await server.timers()) == [0, 1, 6]


async def test_a_guessed_zone_and_hour_are_each_confirmed_with_a_tap(talk, server):
    asked = await talk(f"{POST} when:mañana a las 6 deadline:in 9 days timezone:Córdoba role:league")
    assert asked.private and [label.split(" (")[0] for label in asked.buttons] == ["Spain", "Argentina"]
    asked = await talk.click(asked.last, asked.buttons[0])
    assert [label[-5:] for label in asked.buttons] == ["06:00", "18:00"] and not await server.timers()
    assert "Europe/Madrid" in (await talk.click(asked.last, asked.buttons[1])).text
    (timer,) = await server.timers()
    assert timer.due_at.astimezone(ZoneInfo("Europe/Madrid")).hour == 18


async def test_a_missing_zone_is_one_tap(talk, server):
    asked = await talk(f"{POST} when:tomorrow 19:00 channel:table-2")
    assert "Atlantic/Canary" in (await talk.click(asked.last, asked.buttons[1])).text


async def test_a_deadline_counts_from_the_post(talk, server):
    await talk(f"{POST} when:in 3 days deadline:in 2 weeks")
    (timer,) = await server.timers()
    assert timer.data["deadline"] == int((timer.due_at + timedelta(days=14)).timestamp())


async def test_scheduled_posts_are_previewed_listed_and_cancelled(talk, server):
    assert "None is waiting" in (await talk("/mission scheduled")).text
    await talk(f"{POST} when:in 2 hours title:Second")
    receipt = await talk(f"{POST} when:in 1 hour title:First role:league language:ca")
    preview = await talk("click Preview")
    assert preview.private and "6 · Pinça" in preview.text and not preview.pings and not preview.buttons
    listed = await talk("/mission scheduled")
    assert listed.private and "1. **First · Pincer** · #table-1" in listed.text
    left = await talk("pick 2. Second · Pincer")
    assert "It will not go out" in left.text and "Second" not in left.text
    cancel = talk.button_id(receipt.last, "Cancel it")
    await talk("as ben")
    assert "Manage Events" in (await talk.click_id(cancel)).text
    await talk("as ana", "click Cancel it")
    assert "already gone out, or was cancelled" in (await talk.click_id(cancel)).text
    assert not await talk("wait 3h")


async def test_another_organisers_post_in_a_hidden_channel_is_not_listed(talk, server):
    receipt = await talk(f"{POST} when:in 1 hour channel:table-2")
    server.backend.add_member_role(server.id, talk.club.member("ben").id, talk.club.guild.roles["organisers"].id)
    assert "Pincer" in (await talk("as ben", "/mission scheduled")).text
    await server.deny("ben", "table-2", "view_channel")
    assert "None is waiting" in (await talk("/mission scheduled")).text
    await talk.click_id(talk.button_id(receipt.last, "Cancel it"))
    assert len(await server.timers()) == 1


async def test_a_server_has_only_so_many_waiting(talk, monkeypatch):
    monkeypatch.setattr("bot.games.missions.play.posts.MAX_WAITING", 1)
    assert "already has 1 posts" in (await talk(*[f"{POST} when:in 1 hour"] * 2)).text
