"""A table that opens at turn 1."""

from bot.games.missions.rules.table.platoons import Location
from tests.cogs.missions.tables import table
from tests.games.missions.ready import start_ready


async def test_a_ready_table_opens_at_turn_1_with_its_map(talk):
    said = await start_ready(talk)
    state = await table(talk)
    assert (state.battle.turn, state.battle.active, state.attacker) == (1, 0, 0)
    assert state.tabletop.features and said.files
    assert all(state.on_map(0, each) for each in state.forces[0].roster)
    assert [each.name for each in state.forces[1].roster if each.post is Location.AMBUSH] == ["Tank Hunters"]
    assert said.pings == ["ana"]


async def test_one_person_can_try_a_mission(talk):
    said = await talk.click_id("sr:mission.try::0")
    state = await table(talk)
    assert state.solo and state.battle.turn == 1
    assert "Start the turn" in said.buttons
