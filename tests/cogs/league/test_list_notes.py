"""A skirmish league's list is remarked on when it is handed in, and reaches the table as the receipt said."""

from bot.games.skirmish.rules.request import Weapon
from tests.games.skirmish.squads import unit_of


async def test_the_receipt_names_what_was_assumed_or_left_out(talk, league):
    await league.begin("ben", "carl", options="game:skirmish")
    said = await talk("as ben", '/league list text:"name,tv,weapons,points\\nHans,4,MP40,20"')
    (receipt,) = [seen for seen in said if "MP40" in seen.text]
    assert receipt.private and "MP40 had no dice" in receipt.text and "don't use: points" in receipt.text
    await talk("as carl", '/league list text:"name,tv\\nJoe,3"', "as organiser")
    await league.publish("terrain:village")
    await talk(f"in {(await league.tables())[0][2]}")
    assert (await unit_of(talk, "Hans")).weapons[0].bonuses == (Weapon(2), Weapon(1))
