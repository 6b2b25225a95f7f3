"""Challenges, and the list of free seats."""

import discord
import pytest

from bot.games.missions.rules.catalogue import MISSIONS
from bot.play import challenges
from bot.play.declarations import load_games
from bot.present import rivals
from bot.present.card import Option
from tests.cogs.play.places import deny, follow, lose_the_next_call, threads, user_id

SEATS = ("/play", "click Open games")


async def challenge(talk, rival="ben", scenario="patrol"):
    return await talk(
        "/play", "click Challenge someone", f"pick {scenario}", f"fill rival={rival}" if rival else "fill"
    )


def users(talk, *names):
    return tuple(name and user_id(talk, name) for name in names)


@pytest.mark.parametrize("scenario, kind", [("patrol", "skirmish"), ("own", "skirmish"), ("encounter", "mission")])
async def test_the_rival_accepts_with_one_tap_and_only_once(talk, scenario, kind):
    said = await challenge(talk, scenario=scenario)
    assert said.pings == ["ben"] and await talk.game() is None
    accept = talk.button_id(said.last, "Accept")
    said = await talk("restart", "as ben", "click Accept")
    game = await talk.game()
    assert (game.kind, game.seats) == (kind, users(talk, "ana", "ben")) and said.pings == ["ana"]
    assert not said[0].buttons and "has accepted" in said[0].text
    assert "has been answered" in (await talk.click_id(accept)).text
    assert await talk.game() == game and not threads(talk)


async def test_every_scenario_on_offer_opens(talk):
    menus = (await talk("/play", "click Challenge someone")).last.menus
    assert [len(each) for each in menus.values()] == [9, len(MISSIONS)]
    for contest in load_games().contests.values():
        for option in (await contest.scenarios(talk.club.bot.store, None))():
            assert (
                len(option.value) <= 30 and (await contest.table(talk.club.bot.store, None, option.value, (1, 2))).name
            )


async def test_a_long_list_of_scenarios_turns_its_pages(talk, monkeypatch):
    async def many(_contest, _store, _guild_id):
        return lambda: [Option(f"Mission {number}", f"m{number}") for number in range(40)]

    monkeypatch.setattr(type(load_games().contests["missions"]), "scenarios", many)
    said = await talk("/play", "click Challenge someone", "pick More…")
    assert "Mission 39" in said.text and "Patrol" in said.text


async def test_nobody_else_answers_or_withdraws(talk):
    await challenge(talk)
    for name, labels in {"ana": "Accept Decline", "organiser": "Accept Decline Withdraw", "ben": "Withdraw"}.items():
        for label in labels.split():
            said = await talk(f"as {name}", f"click {label}")
            assert said.private and "Only @" in said.text
    assert await talk.game() is None and "accepts" in (await talk("as ben", "click Accept")).text


@pytest.mark.parametrize(
    "lines, pinged",
    [(("as ben", "click Decline"), ["ana"]), (("click Withdraw",), []), (("wait 8d",), [])],
    ids=["declined", "withdrawn", "lapsed"],
)
async def test_one_that_is_over_starts_nothing(talk, lines, pinged):
    accept = talk.button_id((await challenge(talk)).last, "Accept")
    assert (await talk(*lines)).pings == pinged
    assert "challenges you" not in (await talk("as ben", "/play")).text
    assert (await talk.click_id(accept)).private and await talk.game() is None


async def test_a_new_challenge_replaces_the_last_so_that_the_rival_gets_what_they_saw(talk):
    old = (await challenge(talk)).last
    await challenge(talk, scenario="farm")
    await talk("as ben")
    assert "replaced" in (await talk.click(old, "Accept")).text and await talk.game() is None


@pytest.mark.parametrize("name", ["ana", "ben"])
async def test_erasing_either_player_erases_the_challenge(talk, name):
    await challenge(talk)
    said = await talk(f"as {name}", "/privacy", "click Erase")
    await talk(f"click {said.buttons[0]}")
    assert await talk.club.bot.store.timers.in_server(talk.club.guild.id, challenges.CHALLENGE) == []


async def test_the_rival_finds_it_in_play(talk):
    sent = (await challenge(talk)).last.source
    said = await talk("as ben", "in table-2", "/play")
    assert "@ana challenges you" in said.text
    assert said.last.links["1. See the challenge"].endswith(f"/{sent.channel_id}/{sent.id}")
    assert not (await talk("as carl", "/play")).last.links


async def test_in_a_taken_channel_it_gets_one_thread_even_if_the_line_drops(talk, monkeypatch):
    await challenge(talk)
    await talk("as carl", "/play", "click Solo battle", "as ben")
    lose_the_next_call(monkeypatch)
    talk.strict = False
    await talk("click Accept")
    assert "has begun" in (await talk("click Decline")).text
    said = await talk("click Accept")
    assert len(threads(talk)) == 1 and said.pings == ["ana"] and (await talk.game()).kind == "board"
    follow(talk, said[0])
    assert (await talk.game()).seats == users(talk, "ana", "ben")


async def test_a_challenge_that_could_not_be_played_is_not_posted(talk):
    assert "yourself" in (await challenge(talk, "ana")).text
    await deny(talk, "carl", "table-1", "view_channel")
    said = await challenge(talk, "carl")
    assert said.private and "can't see this channel" in said.text
    await deny(talk, "ben", "table-1", "send_messages_in_threads")
    await talk("/play", "click Solo battle")
    said = await challenge(talk)
    assert said.private and "@ben needs: Send Messages in Threads" in said.text
    assert (await talk("in dm", "/play")).private and "Nobody else" in (
        await talk.click_id("sr:play.challenge::0")
    ).text


async def test_a_bot_cannot_be_challenged(talk):
    env = talk.club.env
    robot = talk.club.guild.add_member(env.create_user("robot", bot=True))
    await talk("/play", "click Challenge someone", "pick patrol")
    talk.result = await talk.actor.submit_modal(talk.result, {"rival": [robot]})
    said = talk.checked(talk.news())
    assert said.private and "A bot can't accept" in said.text


async def test_a_member_has_only_so_many_waiting(talk, monkeypatch):
    monkeypatch.setattr(challenges, "MAX_PENDING", 1)
    await challenge(talk)
    assert (await challenge(talk, "carl")).private and (await challenge(talk, "ben", "farm")).pings == ["ben"]


async def test_it_works_in_a_group_chat(talk):
    await talk("in group-chat")
    await challenge(talk)
    await talk("as ben", "click Accept")
    assert (await talk.game()).seats == users(talk, "ana", "ben")


@pytest.mark.parametrize("scenario, name", [("patrol", "Patrol"), ("encounter", "Encounter")])
async def test_a_seat_offered_to_anyone_is_listed_and_taken_with_a_tap(talk, scenario, name):
    assert "No seat is free" in (await talk(*SEATS)).text
    assert "looking for a rival" in (await challenge(talk, None, scenario)).text
    said = await talk(*SEATS)
    assert "yours" in said.text and "Join 1" not in said.buttons
    late = (await talk("in table-2", "as carl", *SEATS)).last
    said = await talk("as ben", *SEATS)
    assert said.private and f"**{name}** · @ana" in said.text
    join = talk.button_id(said.last, "Join 1")
    said = await talk("click Join 1")
    again = await talk.click_id(join)
    assert again.private and "The seat is yours" in again.text
    assert said.pings == ["ana"] and said.last.channel == "table-1" and await talk.game() is None
    await talk("as carl")
    assert "no longer free" in (await talk.click(late, "Join 1")).text
    follow(talk, said[0])
    assert (await talk.game()).seats == users(talk, "ana", "ben")


async def test_a_seat_in_this_very_channel_is_taken_here(talk):
    said = await talk("/game new", "as ben", *SEATS, "click Join 1")
    assert said.pings == ["ana"] and (await talk.game()).seats == users(talk, "ana", "ben")


async def test_only_seats_that_are_free_and_in_sight_are_listed(talk):
    await talk("in a", "/game new ai:easy", "in b", "/game new opponent:carl", "in c", "/game new opponent:ana")
    await talk("in d", "/game new ai:easy", "click Another game", "pick own", "in dm", "/game new")
    await talk(
        "in e",
        "/game new scenario:farm",
        "/game new scenario:farm opponent:carl",
        "click End it",
        "in secret",
        "/game new scenario:patrol",
    )
    listed = (await talk("as ben", "in table-2", *SEATS)).last
    assert [each for each in listed.buttons if each.startswith("Join")] == ["Join 1"] and "Patrol" in listed.text
    await deny(talk, "ben", "secret", "view_channel")
    assert "no longer free" in (await talk.click(listed, "Join 1")).text
    assert "No seat is free" in (await talk(*SEATS)).text
    assert (await talk("as ana", "in secret")) == [] and (await talk.game()).seats == users(talk, "ana", None)


async def test_a_seat_in_a_private_thread_shows_only_to_its_members(talk):
    home = talk.club.bot.get_channel(talk.channel.id)
    thread = await home.create_thread(name="den", type=discord.ChannelType.private_thread)
    for name in ("ana", "carl"):
        await thread.add_user(discord.Object(user_id(talk, name)))
    await talk("in den", "/game new", "in table-2")
    assert "Join 1" in (await talk("as carl", *SEATS)).buttons
    assert "No seat is free" in (await talk("as ben", *SEATS)).text


async def test_a_seat_where_the_user_cannot_write_is_not_given(talk):
    await talk("/game new")
    await deny(talk, "ben", "table-1", "send_messages")
    assert "Send Messages" in (await talk("as ben", "in table-2", *SEATS, "click Join 1")).text
    await talk("in table-1")
    assert (await talk.game()).seats == users(talk, "ana", None)


async def test_a_listed_seat_does_not_lead_into_the_channels_next_game(talk):
    listed = (await talk("/game new scenario:patrol", "as ben", "in table-2", *SEATS)).last
    await talk("as ana", "in table-1", "/game new scenario:farm", "click End it", "as ben", "in table-2")
    assert "no longer free" in (await talk.click(listed, "Join 1")).text


async def test_many_seats_come_a_page_at_a_time(talk):
    for number in range(rivals.SEATS_A_PAGE + 1):
        await talk(f"in room-{number}", "/game new")
    assert "Join 5" in (await talk("as ben", *SEATS)).buttons
    assert (await talk("click More…")).buttons == ["Join 6", "Challenge someone", "Back"]
