import pytest

from bot.store.database import Unavailable
from bot.store.timers import Timers

LATER = "/mission post mission:6 when:in 2 hours title:Round 3 role:league"


def posts(talk):
    return [
        message
        for message in talk.everything()
        if not message.is_ephemeral and any(embed.get("title") == "Round 3" for embed in message.embeds)
    ]


@pytest.mark.parametrize("channel", ["table-2", "missions", "archived"])
async def test_a_scheduled_post_survives_a_restart_and_goes_out_once(talk, server, channel):
    thread = await server.thread("archived")
    server.backend.edit_channel(thread.id, {}, thread_metadata={"archived": True})
    assert (await talk(f"{LATER} channel:{channel}")).last.private
    (timer,) = await server.timers()
    assert (timer.guild_id, timer.channel_id, timer.user_id) == (
        server.id,
        talk.club.channel(channel).id,
        talk.actor.id,
    )
    assert not await talk("restart", "wait 119m")
    assert (await talk("wait 2m")).pings == ["league"]
    await talk("restart", "wait 1d")
    assert len(posts(talk)) == 1 and not await server.timers()


@pytest.mark.parametrize("channel", ["table-2", "missions"])
async def test_a_crash_after_sending_does_not_send_again(talk, server, monkeypatch, channel):
    async def crash(*_args):
        raise Unavailable("the disk is gone")

    await talk(f"{LATER} channel:{channel}")
    talk.strict = False
    with monkeypatch.context() as broken:
        broken.setattr(Timers, "finish", crash)
        await talk("wait 2h")
    assert len(posts(talk)) == 1 and await server.timers()
    await talk("restart", "wait 1h")
    assert len(posts(talk)) == 1 and not await server.timers()


async def test_a_passing_fault_at_discord_is_retried(talk, server):
    await talk(f"{LATER} channel:missions")
    talk.strict = False
    talk.club.env.inject_error("POST", "/channels/*/threads", status=503)
    await talk("wait 2h")
    assert not posts(talk)
    await talk("wait 3m")
    assert len(posts(talk)) == 1


async def demote(server):
    await server.change_role("organisers", permissions=0)


async def silence(server):
    await server.deny("ana", "table-2", "send_messages")


async def blind(server):
    await server.deny("ana", "table-2", "view_channel")


async def leave(server):
    server.club.guild.remove_member(server.club.member("ana"))


async def hobble(server):
    await server.deny("bot", "table-2", "embed_links")


async def delete(server):
    server.backend.delete_channel(server.club.channel("table-2").id)


async def reject(server):
    server.club.env.inject_error("POST", f"/channels/{server.club.channel('table-2').id}/messages", status=400)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (demote, "no longer has Manage Events"),
        (silence, "they lack: Send Messages"),
        (blind, "they lack: View Channel"),
        (leave, "has left the server"),
        (hobble, "I lack: Embed Links"),
        (delete, "it is gone"),
        (reject, "Discord would not take"),
    ],
)
async def test_rights_are_checked_again_and_a_failure_is_reported(talk, server, change, why):
    await talk(f"{LATER} channel:table-2")
    await change(server)
    said = await talk("wait 2h")
    assert not posts(talk)
    assert said.last.channel == "table-1" and "@ana, a mission post" in said.text and "Round 3" not in said.text
    (timer,) = await server.timers()
    assert why in timer.data["failure"]["en"]


async def test_a_private_thread_takes_posts_only_from_its_members(talk, server):
    secret = await server.thread("secret", type=12)
    for user in (talk.actor, server.backend.bot_user):
        server.backend.add_thread_member(secret.id, user.id)
    await talk(f"{LATER} channel:secret", "/mission post mission:6 title:Round 3 channel:secret")
    server.backend.remove_thread_member(secret.id, talk.actor.id)
    await talk("wait 2h")
    assert len(posts(talk)) == 1
    assert "they lack: View Channel" in (await talk("/mission scheduled")).text


async def test_a_failed_post_is_listed_for_two_weeks_and_never_sent(talk, server):
    await talk(f"{LATER} channel:table-2")
    await hobble(server)
    await talk("wait 2h", "/settings language language:ca scope:me")
    assert "em falta: Inserir enllaços" in (await talk("/mission scheduled")).text
    await server.deny("bot", "table-2")
    assert not await talk("wait 15d")
    assert not await server.timers()


async def test_a_ping_that_is_no_longer_allowed_is_left_out(talk, server):
    await talk(f"{LATER} channel:table-2")
    await server.change_role("league", mentionable=False)
    await server.deny("ana", "table-2", "mention_everyone")
    said = await talk("wait 2h")
    assert len(posts(talk)) == 1 and not said.pings


async def test_a_post_is_not_sent_after_its_own_deadline(talk, server):
    await talk(f"{LATER} deadline:in 1 day")
    await talk.club.bot.scheduler.stop()
    await talk("wait 2d", "restart")
    assert not posts(talk)
    assert "after its deadline" in (await talk("/mission scheduled")).text


async def test_erasure_takes_an_organisers_posts_zone_and_table(talk, server):
    store, ana = talk.club.bot.store, talk.actor.id
    await talk(f"{LATER} timezone:Madrid", "/mission post mission:4", "click Start a table")
    assert sorted(await store.documents.names(ana, "mission")) == ["table", "timezone"] and await server.timers()
    await talk("/privacy", "click Erase my data", "click Erase it for good")
    assert not await store.documents.names(ana, "mission") and not await server.timers()
    await talk("wait 3h")
    assert not posts(talk)
