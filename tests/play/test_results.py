"""A finished game's result as stored rows, through the commands that make, change and remove it."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from bot.games.tactics.play.simulator import SIMULATOR
from bot.games.tactics.rules.simulator.battle import Phase
from bot.markup import STAND_INS
from bot.play.erasure import erase_server
from bot.play.game import Actor
from bot.store.backup import restore
from bot.store.records import Outcome, Result, SeatResult
from tests.cogs.missions.tables import to_battle
from tests.cogs.tactics.test_simulator import stage
from tests.databases import TALK_ON, empty_database
from tests.duel import everything_stored, exported
from tests.games.skirmish.squads import muster
from tests.test_releases import FIXTURES

WON, LOST, DRAWN = Outcome
ERASE = ("/privacy", "click Erase my data", "click Erase it for good")
AGREED_UNDO = ("/game undo", "as ben", "click Allow undo", "as ana")
CONCEDE = ("/solo end", "click Accept defeat")


def users(talk):
    return talk.club.member("ana").id, talk.club.member("ben").id


async def stored(talk):
    return await talk.club.bot.store.results.of_game((await talk.game()).id)


async def record_of(talk, name, kind=None):
    return await talk.club.bot.store.results.of_user(talk.club.member(name).id, kind)


async def test_a_missions_result_follows_its_score_and_outlives_the_game(talk):
    await to_battle(talk, 4)
    (ana, ben), game = users(talk), await talk.game()
    assert await stored(talk) is None
    await talk("/mission score winner:defender points:5-2", "as ben", "click Confirm", "as ana")
    first = await stored(talk)
    seats = SeatResult(ana, LOST, 2), SeatResult(ben, WON, 5)
    assert first.result == Result(seats, {"mission": game.state.mission, "attacker": 0})
    assert (first.kind, first.channel_id, first.guild_id) == ("mission", game.channel_id, game.guild_id)

    await talk("wait 1h", "/mission score points:3-3", "as ben", "click Confirm", "as ana")
    corrected = await stored(talk)
    assert corrected.result.seats == (SeatResult(ana, DRAWN, 3), SeatResult(ben, DRAWN, 3))
    assert corrected.finished_at == first.finished_at
    await talk(*AGREED_UNDO)
    assert await stored(talk) == first
    await talk(*AGREED_UNDO)
    assert await stored(talk) is None and await record_of(talk, "ben") == []

    await talk("/mission score points:6-1", "as ben", "click Confirm", "as ana", "/game end", "restart")
    (kept,) = await record_of(talk, "ben")
    assert (kept.game_id, kept.result.seats[1]) == (game.id, SeatResult(ben, LOST, 1))
    assert await record_of(talk, "ben", "skirmish") == [] and await record_of(talk, "eva") == []


async def test_a_skirmish_is_won_by_the_squad_that_is_left(talk, tmp_path):
    await muster(talk, tmp_path)
    ana, ben = users(talk)
    await talk("/squad set break_point:1", "/squad set unit:Núñez state:out")
    talk.rig(*[1] * 6)
    await talk("click Test the squad's morale")
    assert (await stored(talk)).result == Result((SeatResult(ana, LOST), SeatResult(ben, WON)), {"by_hand": True})


async def test_a_battle_on_the_board_names_the_ai_and_the_difficulty(talk):
    await stage(talk, deck=[])
    await talk(*CONCEDE)
    seats = SeatResult(users(talk)[0], LOST), SeatResult(None, WON)
    assert (await stored(talk)).result == Result(
        seats, {"difficulty": "normal", "ai": "variable", "side": "allies", "scenario": "", "helped": False}
    )


async def test_an_imported_game_is_counted_once(talk, tmp_path):
    await stage(talk, deck=[])
    original, unfinished = await talk.game(), await exported(talk, tmp_path)
    await talk("in table-2", f"/game import file:{unfinished}", *CONCEDE)
    copy = await stored(talk)
    assert copy.imported and copy.origin == original.id
    await talk("wait 1h", "in table-3", f"/game import file:{await exported(talk, tmp_path)}")
    assert (await stored(talk)).origin == original.id
    assert await record_of(talk, "ana") == [copy]
    await talk("in table-1", *CONCEDE)
    assert [(each.game_id, each.imported) for each in await record_of(talk, "ana")] == [(original.id, False)]


async def test_games_that_only_share_imported_loose_rolls_are_two(talk, tmp_path):
    await talk("/roll dice expression:d6")
    path = await exported(talk, tmp_path)
    for channel in ("table-2", "table-3"):
        await talk(f"in {channel}", f"/game import file:{path}")
        await stage(talk, deck=[])
        await talk(*CONCEDE)
    await talk("in table-4", f"/game import file:{await exported(talk, tmp_path)}")
    assert [each.imported for each in await record_of(talk, "ana")] == [False, False]


@pytest.mark.parametrize("closed", [False, True])
async def test_a_result_is_exported_and_erased_with_its_player(talk, closed):
    await to_battle(talk, 4)
    ana, ben = users(talk)
    await talk("/mission score points:6-1", "as ben", "click Confirm", *["/game end"] * closed)
    mine = json.loads((await talk("/privacy", "click Export my data")).files["sitrep-my-data.json"])
    assert [each["result"]["seats"][1] for each in mine["results"]] == [
        {"user_id": ben, "outcome": "lost", "points": 1}
    ]
    await talk(*ERASE)
    assert str(ben) not in await everything_stored(talk)
    (kept,) = await record_of(talk, "ana")
    assert kept.result.seats == (SeatResult(ana, WON, 6), SeatResult(STAND_INS[0], LOST, 1))


async def test_a_servers_purge_takes_its_results(talk):
    await stage(talk, deck=[])
    await talk(*CONCEDE)
    (result,) = await record_of(talk, "ana")
    await erase_server(talk.club.bot.play, Actor(0, "", 0, result.guild_id, 0, talk.now))
    assert result.game_id not in await everything_stored(talk)


class TestAfterAnUpgrade:
    @pytest.fixture
    async def database(self, tmp_path):
        """Release 1's database, with its battle on the board conceded."""
        file = shutil.copy(FIXTURES / "release-1" / "sitrep.db", tmp_path / "then.db")
        with closing(sqlite3.connect(file)) as then, then:
            (state,) = then.execute("SELECT state FROM game WHERE kind = 'board'").fetchone()
            conceded = SIMULATOR.encode(replace(SIMULATOR.decode(state), phase=Phase.CONCEDED))
            then.execute("UPDATE game SET state = ? WHERE kind = 'board'", [conceded])
        async with empty_database(TALK_ON, tmp_path) as url:
            await restore(file, url)
            yield url

    async def test_games_that_were_already_finished_get_their_results(self, talk):
        await talk("wait 1h", "in board")
        game, store = await talk.game(), talk.club.bot.store
        (result,) = await store.results.of_user(game.state.user)
        assert (result.game_id, result.finished_at) == (game.id, game.updated_at)
        assert [seat.outcome for seat in result.result.seats] == [LOST, WON]
        assert "backfill-result" not in {timer.kind for timer in await store.timers.where()}
