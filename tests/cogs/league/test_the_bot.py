"""A league's skirmishes, with suggested orders and with a stand-in."""

import pytest

from bot.games.skirmish.play.secret_orders import read_sent_orders

pytestmark = pytest.mark.usefixtures("undrawn")


@pytest.fixture
async def table(talk, league):
    await league.begin(options="game:skirmish")
    await talk("as ben", '/league list text:"name,tv\\nHans,4"', "as carl", '/league list text:"name,tv\\nJoe,3"')
    await league.publish("")
    return f"in {(await league.tables())[0][2]}"


async def test_suggest_is_off_until_an_organiser_allows_it(talk, league, table):
    said = await talk(table, "as ben", "/squad orders", "click Suggest")
    assert said.private and "league plays without" in said.text and (await talk.game()).request is None
    assert (await talk("in table-1", "/league settings", "click Allow suggested orders")).private
    assert not (await league.stored()).season.suggestions
    assert "Allowed" in (await talk("as organiser", "/league settings", "click Allow suggested orders")).text
    said = await talk(table, "as ben", "/squad orders", "click Suggest")
    assert "Turn Suggest off" not in said.buttons
    await talk("click Send")
    (sent,) = (await read_sent_orders(talk.club.bot.store, await talk.game())).by_side.values()
    assert len(sent.actions) == 1


async def test_a_game_with_a_stand_in_counts_for_nobody(talk, league, table):
    await talk(table, "as ben", "/squad orders", "click The rest watch", "click Send")
    await talk("/game status", "click Let the bot play for me", "as carl", "click Play the bot")
    await talk("/game concede", "click Concede")
    assert (await talk.game()).result and await league.points() == {"ben": 0, "carl": 0}
