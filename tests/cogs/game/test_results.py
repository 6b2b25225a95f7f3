"""Conceding, recording a result and the end card, in every kind of game. Ana is an organiser."""

import pytest

from bot.cli import verify
from tests.duel import everything_stored, exported

FOR_TWO = {
    "skirmish": ("as ben", "/game new opponent:carl"),
    "mission": ("as ben", "/mission setup mission:1 opponent:carl"),
    "map": ("as ben", "/map new", "/map place piece:Tiger at:B2", "as carl", "/map place piece:Stuart at:H5", "as ben"),
}
SOLO = {"solo": ("as ben", "/solo new mode:table"), "board": ("as ben", "/solo new mode:board")}
GAMES = FOR_TWO | SOLO


async def stored(talk, name):
    user = talk.club.member(name).id
    seats = [seat for each in await talk.club.bot.store.results.of_user(user) for seat in each.result.seats]
    return [(seat.outcome, seat.points) for seat in seats if seat.user_id == user]


@pytest.mark.parametrize("kind", GAMES)
async def test_a_concession_in_the_set_up_is_a_loss_until_it_is_undone(talk, kind):
    asked = await talk("as carl", *GAMES[kind], "/game concede")
    assert asked.private and await stored(talk, "ben") == []
    again = talk.button_id(asked.last, "Concede")
    said = await talk("click Concede")
    assert "🏆" in said.text and ("the AI" if kind in SOLO else "@carl") in said.text
    assert said.pings == ([] if kind in SOLO else ["carl"])
    assert bool(said.files) == (kind in ("map", "board"))
    assert await stored(talk, "ben") == [("lost", 1 if kind == "mission" else None)]
    assert "out of date" in (await talk.click_id(again)).text
    assert "already has a result" in (await talk("/game concede")).text
    assert "Conceded by @ben" in (await talk("restart", "/game log all:true")).text
    await talk("/game undo")
    if kind in FOR_TWO:
        assert await stored(talk, "carl") == [("won", 6 if kind == "mission" else None)]
        await talk("as carl", "click Allow undo")
    assert await stored(talk, "ben") == [] and (await talk.game()).running


@pytest.mark.parametrize("kind", FOR_TWO)
async def test_a_result_takes_the_opponents_yes(talk, kind, tmp_path):
    said = await talk("as carl", *GAMES[kind], "as carl", "/game result winner:carl points:2-5")
    assert said.pings == ["ben"] and "Winner: @carl" in said.text and "5–2" in said.text
    assert "opponent must answer" in (await talk("click Confirm")).text
    assert "Only @ben and @carl" in (await talk("as guest", "click Confirm")).text
    assert await stored(talk, "carl") == []
    assert (await talk("restart", "as ben", "click Confirm")).pings == ["carl"]
    assert (await stored(talk, "carl"), await stored(talk, "ben")) == ([("won", 5)], [("lost", 2)])
    said = await talk("/game end")
    assert "🏆" in said.text and "Game closed" in said.text
    assert verify.main([str(await exported(talk, tmp_path))]) == verify.VERIFIED
    await talk("as carl", "/privacy", "click Erase my data", "click Erase it for good")
    assert str(talk.actor.id) not in await everything_stored(talk)


async def test_an_organiser_records_alone_only_where_she_does_not_play(talk):
    said = await talk("as carl", *GAMES["skirmish"], "as ana", "/game result", "click Draw")
    assert sorted(said.pings) == ["ben", "carl"] and await stored(talk, "ben") == [("drawn", None)]
    assert "Only @ben and @carl" in (await talk("/game concede")).text
    said = await talk("in table-2", "/game new opponent:ben", "/game result", "click I won")
    assert "Confirm" in said.buttons and await stored(talk, "ana") == []


async def test_a_solo_player_records_a_win_on_a_real_table(talk):
    assert "Winner: @ben" in (await talk(*GAMES["solo"], "/game result", "click I won")).text
    assert await stored(talk, "ben") == [("won", None)]
    assert "This game is over" in (await talk("/solo bid amount:1")).text


async def test_one_person_on_both_sides_names_the_side(talk):
    said = await talk("/game new opponent:ana", "/game concede", "click Concede: Side 1")
    assert "Winner: Side 2" in said.text and "Conceded by Side 1" in said.text


@pytest.mark.parametrize(("opponent", "winner"), [("ben", "@ana"), ("ana", "Side 1")])
async def test_the_last_casualty_brings_the_end_card(talk, opponent, winner):
    await talk(f"/game new opponent:{opponent}", "/squad add name:Puig tv:4", f"as {opponent}")
    await talk("/squad add name:Fritz tv:3 side:other" if opponent == "ana" else "/squad add name:Fritz tv:3", "as ana")
    said = await talk('/roll hit unit:Puig enemy:Fritz weapon:+10 cover:1 dice:"6 6 6 / 1"')
    assert f"Winner: {winner}" in said.last.text and "The other side has no units left" in said.last.text
    assert said.last.pings == (["ben"] if opponent == "ben" else [])


@pytest.mark.parametrize("kind", GAMES)
async def test_an_ended_game_shows_its_final_position(talk, kind):
    said = await talk("as carl", *GAMES[kind], "as ana", "/game end", "click End the game")
    (final,) = [each for each in said if "Game over" in each.text]
    assert "no winner" in final.text and not final.buttons and "Game closed" in said.last.text
    assert final.files or kind not in ("map", "board")


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (("/game concede",), "no game to win"),
        ((*GAMES["skirmish"], "/game result winner:ana"), "@ana is not playing here"),
        ((*GAMES["skirmish"], "/game result points:lots"), "two numbers"),
        ((*GAMES["mission"], "/game result winner:ben points:20-0"), "from 0 to"),
        ((*GAMES["skirmish"], "/game concede", "click Concede", "/game pass"), "This game is over"),
    ],
)
async def test_refusals(talk, lines, words):
    said = await talk("as carl", "as ana", *lines)
    assert said.private and words in said.text
