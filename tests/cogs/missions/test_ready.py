"""A table that opens at turn 1."""

import pytest

from bot.games.missions.rules.table.platoons import Location
from bot.tabletop.play.kind import table_of
from tests.cogs.missions.tables import table
from tests.games.missions.ready import start_ready


async def test_a_ready_table_opens_at_turn_1_with_its_map(talk):
    said = await start_ready(talk)
    state = await table(talk)
    assert (state.battle.turn, state.battle.active, state.attacker) == (1, 0, 0)
    assert state.tabletop.features and said.files
    assert all(state.on_map(0, each) for each in state.forces[0].roster)
    assert [each.name for each in state.forces[1].roster if each.post is Location.AMBUSH] == ["Tank Hunters"]
    assert "@ana: it is your turn" in said.text


async def test_the_bot_plays_a_whole_turn_only_for_one_who_runs_both_sides(talk):
    assert "Let the bot play this turn" not in (await start_ready(talk)).buttons
    await talk("in table-2")
    await start_ready(talk, 5, "solo:true")
    game, before = await talk.game(), await table(talk)
    button = f"sr:mission.bot-turn:{game.id}:{game.version}"
    await talk("as ben")
    assert (await talk.click_id(button)).private and await table(talk) == before
    said = await talk("as ana", "click Let the bot play this turn")
    assert (await table(talk)).battle.elapsed == 1 and "Turn 1 · Defender" in said.text
    assert (await talk.click_id(button)).private and (await table(talk)).battle.elapsed == 1


async def test_it_asks_before_it_ends_a_game_and_is_still_ready(talk):
    await talk("/mission setup mission:4 opponent:ben")
    assert (await start_ready(talk)).private
    await talk("click End it and start anew")
    assert (await table(talk)).battle.turn == 1


@pytest.mark.parametrize("size", ["72x48 units:in", "180x120 units:cm"])
async def test_terrain_that_was_laid_out_beforehand_is_kept(talk, size):
    await talk(f"/map new size:{size} terrain:village")
    laid_out = table_of(await talk.game()).features
    await start_ready(talk)
    assert (await table(talk)).tabletop.features == laid_out


async def test_an_open_seat_takes_over_its_whole_force(talk):
    await start_ready(talk, 5, "")
    roster = (await table(talk)).forces[1].roster
    await talk("as ben", "click Join")
    assert (await table(talk)).forces[1].roster == roster and len((await talk.game()).players) == 2
