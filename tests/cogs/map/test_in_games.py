"""The map inside a skirmish and a mission."""

import pytest

from bot.tabletop.play.kind import table_of
from tests.duel import everything_stored

STARTS = {"mission": "/mission setup mission:1 opponent:ben", "skirmish": "/game new opponent:ben"}
both = pytest.mark.parametrize("kind", STARTS)


@both
async def test_a_move_leaves_the_games_buttons_and_its_reminder_alone(talk, kind):
    await talk("as zoe", STARTS[kind])
    before = await talk.game()
    await talk("/map new", "wait 44h", "/map place piece:Zoes-Own at:E5", "/map move piece:Zoes-Own to:4 N", "restart")
    game = await talk.game()
    assert (game.kind, game.version) == (kind, before.version)
    assert table_of(game).width == {"mission": 72, "skirmish": 120}[kind] and len(table_of(game).pieces) == 1
    reminded = await talk("wait 5h")
    assert "zoe" in reminded.pings and reminded.files
    assert (await talk("/game status")).files
    await talk("/privacy", "click Erase my data", "click Erase it for good")
    assert "zoe" not in (await everything_stored(talk)).lower()


@both
async def test_a_game_started_over_a_bare_map_keeps_its_terrain(talk, kind):
    await talk("/map new size:6x4 ft", "/map terrain kind:wood from:C3 name:Bosc")
    assert (await talk(STARTS[kind])).files
    game = await talk.game()
    assert game.kind == kind and [each.name for each in table_of(game).features] == ["Bosc"]


async def test_a_map_asks_before_it_replaces_a_game_that_cannot_have_one(talk):
    assert (await talk("/solo new mode:table", "/map new size:90")).private
    await talk("click End it and start anew")
    assert table_of(await talk.game()).width == 90
