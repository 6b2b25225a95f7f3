import pytest

from bot.store.timers import Timers

pytestmark = pytest.mark.usefixtures("with_toys")

NEW = "/duel new against:ben"


@pytest.fixture
async def waiting(talk):
    """A duel that waits for ben, in a channel that reminds after 2 hours."""
    await talk("/settings reminders hours:2", NEW, "/duel wait")
    return talk


async def timers(talk):
    return await talk.club.bot.store.timers.where()


async def test_the_default_is_two_days_and_the_reminder_carries_the_next_step(talk):
    assert not await talk(NEW, "/duel wait", "wait 47h")
    said = await talk("wait 1h")
    assert said.pings == ["ben"] and "waiting for you" in said.text
    talk.rig(3)
    await talk("as ben")
    assert "Total 3" in (await talk.click(said.last, "Lunge")).text


async def test_reminders_back_off_and_stop_whatever_restarts(waiting):
    hours = []
    for hour in range(1, 18):
        if hour in (2, 3, 7):
            assert not await waiting("restart")
        if said := await waiting("wait 1h"):
            hours.append((hour, said.pings, "last reminder" in said.text))
    assert hours == [(2, ["ben"], False), (6, ["ben"], False), (14, ["ben"], True)]
    assert not await timers(waiting)


async def test_a_move_starts_the_wait_again_and_the_end_stops_it(waiting):
    assert not await waiting("wait 90m", "as ben", "/duel wait", "wait 90m")
    assert (await waiting("wait 30m")).pings == ["ana"]
    assert not await waiting("/game end", "click End the game", "as ana", "click Agree to end it", "wait 1d")


async def test_a_crash_after_sending_does_not_repeat_the_reminder(waiting, monkeypatch):
    async def die(*arguments):
        """The process stops before it can record that the reminder went out."""

    await waiting("wait 119m")
    with monkeypatch.context() as patch:
        patch.setattr(Timers, "finish", die)
        assert (await waiting("wait 1m")).pings == ["ben"]
    assert not await waiting("restart", "wait 3h")
    assert (await waiting("wait 2h")).pings == ["ben"]


async def test_an_outage_delays_the_reminder_without_losing_it(waiting):
    waiting.strict = False
    waiting.club.env.inject_error("POST", "/channels/*/messages", status=503)
    assert not await waiting("wait 2h")
    assert (await waiting("wait 5m")).pings == ["ben"]


async def test_changing_the_interval_retimes_a_waiting_game(waiting):
    assert not await waiting("/settings reminders hours:0", "wait 10h")
    assert "ben" in (await waiting("/settings reminders hours:5")).pings


async def test_away_holds_one_players_reminders_until_it_ends(talk):
    said = await talk("/settings reminders hours:2", f"{NEW} both:true", "as ben", "/game away days:1")
    assert said.private and "You are away" in said.text
    assert (await talk("wait 23h")).pings == ["ana"] * 3
    assert (await talk("wait 1h")).pings == ["ben"]


async def test_coming_back_early_resumes_reminders(waiting):
    assert not await waiting("as ben", "/game away", "click 30 days", "wait 5h")
    assert "Reminders resume" in (await waiting("/game mine")).text
    assert "1 game is waiting for you" in (await waiting("click I'm back")).text
    assert (await waiting("wait 1h")).pings == ["ben"]


@pytest.mark.parametrize("days", [-1, 91, 10**12])
async def test_away_has_an_end(talk, days):
    assert "from 1 to 90 days" in (await talk(f"/game away days:{days}")).text


async def in_a_thread(talk):
    channel = talk.club.bot.get_channel(talk.channel.id)
    thread = await (await channel.send("Board")).create_thread(name="ladder")
    await talk("/settings reminders hours:2", "in ladder", NEW, "/duel wait")
    return thread


async def test_an_archived_thread_is_reached_at_its_parents_interval(talk):
    thread = await in_a_thread(talk)
    await thread.edit(archived=True)
    await talk("restart")
    assert [(seen.channel, seen.pings) for seen in await talk("wait 2h")] == [("ladder", ["ben"])]


async def test_a_locked_thread_is_left_alone(talk):
    thread = await in_a_thread(talk)
    await thread.edit(archived=True, locked=True)
    assert not await talk("wait 15h")
    assert not await timers(talk)


async def test_a_deleted_thread_stops_waiting(talk):
    await (await in_a_thread(talk)).delete()
    assert "No game is waiting" in (await talk("in table-1", "wait 2h", "as ben", "/game mine")).text
    assert not await timers(talk)


async def test_a_missing_permission_skips_one_reminder(waiting):
    waiting.club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    assert not await waiting("wait 5h")
    assert (await waiting("wait 1h")).pings == ["ben"]


async def test_no_reminder_is_sent_as_a_direct_message(talk):
    assert not await talk("in dm", NEW, "wait 3d")


async def test_the_language_is_the_channels_then_the_players_then_the_servers(waiting):
    waiting.club.env.backend.edit_guild(waiting.club.guild.id, {"preferred_locale": "es-ES"})
    assert "te está esperando" in (await waiting("wait 2h")).text
    assert "t'espera" in (await waiting("as ben", "/settings language language:ca scope:me", "wait 4h")).text
    assert "waiting for you" in (await waiting("as ana", "/settings language language:en", "wait 8h")).text


async def test_mine_links_the_games_that_wait_for_me_first(talk):
    assert "No game is waiting" in (await talk("/game mine")).text
    await talk(NEW, "/duel wait", "in table-2", NEW)
    said = await talk("/game mine")
    waits, others = said.text.split("Your other open games")
    assert said.private and f"https://discord.com/channels/{talk.club.guild.id}/{talk.channel.id}" in waits
    assert str(talk.club.channel("table-1").id) in others


async def test_players_with_spanish_clients_are_reminded_in_spanish(talk):
    await talk("as ben", "locale es-419", "as ana", "locale es-ES", NEW, "/duel wait", "restart")
    assert "te está esperando" in (await talk("wait 2d")).text
