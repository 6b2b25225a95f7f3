"""A secret belongs to a person, not a seat. Ana is an organiser, and ben and carl play."""

import pytest

from bot.games.missions.rules.table.prompt import Ask, prompt
from tests.cogs.missions.tables import start, table, to_battle

pytestmark = pytest.mark.usefixtures("undrawn")

SECRETS = ("Tigers", "Panthers", "Ben's list")


async def secret_table(talk):
    """Past the sealing, with ben defending, his list sealed and his platoons named."""
    await talk("as carl", "/mission setup mission:4 opponent:ben", "click Go on without", "as ben")
    await talk('/mission force text:"Tigers: 2 tanks; Panthers: 2 tanks"', '/mission seal text:"Ben\'s list"')
    await talk("as carl", "pick t0", "as ben", "pick i0")


async def all_that_is_shown(talk, user):
    """To this user, by the commands that show a force and in both exports."""
    talk.user = user
    said = [await talk(line) for line in ("/mission status", "/mission force", "/game log all:true", "/game export")]
    said.append(await talk("/privacy", "click Export my data"))
    return str([(each.text, each.files) for each in said])


@pytest.mark.parametrize(
    ("user", "lines"),
    [
        ("ana", ["as ana", "/mission replace player:ben substitute:ana"]),
        ("ana", ["as ana", "/mission replace player:ben", "click Join"]),
        ("guest", ["as ana", "/mission replace player:ben substitute:guest"]),
        ("guest", ["as ben", "/mission replace player:ben", "as guest", "click Join"]),
        ("carl", ["as ben", "/mission replace player:ben"]),
        ("carl", ["as ben", "/mission replace player:ben", "as carl", "click Run both sides"]),
        ("carl", ["as ben", "/mission replace player:ben substitute:carl"]),
    ],
    ids=str,
)
async def test_whoever_takes_a_seat_reads_nothing_that_was_not_handed_over(talk, user, lines):
    await secret_table(talk)
    await talk(*lines)
    shown = await all_that_is_shown(talk, user)
    assert not any(secret in shown for secret in SECRETS)
    force = (await table(talk)).forces[1]
    assert not force.roster and (force.user is None or not force.seal)
    assert "nothing to undo" in (await talk("/game undo")).text


async def test_a_substitute_whom_the_player_names_gets_the_list_and_the_platoons(talk):
    await secret_table(talk)
    seal = (await table(talk)).forces[1].seal
    await talk("/mission replace player:ben substitute:guest")
    assert "Tigers" in await all_that_is_shown(talk, "guest") and "Tigers" not in await all_that_is_shown(talk, "carl")
    assert (await table(talk)).forces[1].seal == seal


async def test_an_organisers_substitute_keeps_what_was_public_and_plays_on(talk):
    await secret_table(talk)
    while prompt(state := await table(talk)).ask is not Ask.COUNT:
        await talk(f"as {('carl', 'ben')[prompt(state).seats[0]]}", "click Done")
    await talk("as ben", "click Count platoons", "fill in_reserve=Panthers", "as ana")
    await talk("/mission replace player:ben substitute:guest", "as guest")
    said = await talk('/mission force text:"Rifles: 5"')
    assert "Panthers" in said.text and "Rifles" in said.text and "Tigers" not in said.text
    assert (await table(talk)).forces[1].reserves == 1


async def test_leaving_and_coming_back_does_not_shed_a_list(talk):
    await secret_table(talk)
    seal = (await table(talk)).forces[1].seal
    await talk("/mission replace player:ben", "click Join")
    assert (await talk("/mission seal text:Another")).private and (await table(talk)).forces[1].seal == seal


@pytest.mark.parametrize("substitute", ["", " substitute:guest"])
async def test_an_organiser_stops_playing_only_with_her_opponents_yes(talk, substitute):
    await start(talk, 4, Ask.COUNT)
    before = await table(talk)
    said = await talk("as ana", f"/mission replace player:ana{substitute}")
    assert said.pings == ["ben"] and "could then rule on this game" in said.text
    assert "your opponent must answer" in (await talk("click Let them leave")).text
    assert "Only an organiser" in (await talk("/mission replace player:ben substitute:guest")).text
    assert await table(talk) == before
    await talk("restart", "as ben", "click Let them leave")
    assert talk.club.member("ana").id not in (await talk.game()).players


async def test_nobody_leaves_a_claim_or_a_result_to_another(talk):
    await to_battle(talk, 4)
    leave = "/mission replace player:ben substitute:guest"
    assert "must be settled" in (await talk("as ana", "/mission score points:6-1", "as ben", leave)).text
    assert "seats no longer change" in (await talk("click Confirm", leave)).text
    assert talk.club.member("ben").id in (await talk.game()).players
