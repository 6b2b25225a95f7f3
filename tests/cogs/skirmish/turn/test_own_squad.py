"""A scenario played with a player's own squad."""

import pytest

from bot.cli import verify
from bot.games.skirmish.rules.map.pieces import base_of
from tests.cogs.skirmish.turn.playing import SECOND, now, order
from tests.duel import exported

BEGIN = "/game new opponent:ben scenario:patrol"
OWN = "click Use my own squad"
PASTE = ("click Upload or paste", 'fill rows="Name,TV,Weapons\\nPuig,5,MP40\\nVila,3,Rifle"')


async def names(talk, side):
    return [unit.name for unit in (await talk.game()).state.squads[side].units]


async def spots(talk, side):
    skirmish = (await talk.game()).state
    return [base_of(skirmish, unit).at for unit in skirmish.squads[side].units]


async def test_it_waits_for_the_opponent_who_sees_its_values_and_then_it_is_deployed_and_plays(talk, tmp_path):
    said = await talk(BEGIN, OWN, *PASTE)
    assert said.pings == ["ben"] and "Puig: Model, TV 5, MP40" in said.text and "Cole" in await names(talk, 0)
    assert (await talk("click Allow it")).private
    said = await talk("as ben", "click Allow it")
    assert await names(talk, 0) == ["Puig", "Vila"] and await spots(talk, 0) == [(45, 8), (83, 5)]
    assert "British" not in said.text and "Hans" in await names(talk, 1)
    await order(talk, "ana", "Puig: run objective")
    await order(talk, "ben", "Hans: run objective")
    assert (await spots(talk, 0))[0] != (45, 8)
    await talk("/game concede", "click Concede", "click Close the game", "as ana", "click Agree to close it")
    assert verify.main([str(await exported(talk, tmp_path, "click Export"))]) == verify.VERIFIED


async def test_a_saved_list_keeps_its_name_and_takes_its_players_side(talk):
    await talk("as ben", "/squad add name:Pons tv:4", "/squad save name:Els meus", "/game end", "click End the game")
    await talk("as ana", BEGIN, "as ben", OWN, "pick Els meus", "as ana", "click Allow it")
    assert (await talk.game()).state.squads[1].title == "Els meus" and await spots(talk, 1) == [(75, 112)]


async def test_against_the_bot_nobody_is_asked_and_undo_brings_the_ready_squad_back(talk):
    await talk("/game new ai:easy scenario:farm", OWN, *PASTE)
    assert await names(talk, 0) == ["Puig", "Vila"]
    await talk("/game undo")
    assert (await spots(talk, 0))[0] == (52, 107) and (await talk.game()).state.squads[0].title == "Americans"


@pytest.mark.parametrize("against", ["opponent:ana", "ai:easy"])
async def test_whoever_plays_alone_may_bring_both_squads(talk, against):
    await talk(f"/game new {against} scenario:contact", OWN, *PASTE, OWN, "click The other side", *PASTE)
    assert await names(talk, 0) == await names(talk, 1) == ["Puig", "Vila"]


async def test_a_persons_squad_is_not_theirs_to_replace(talk):
    said = await talk(BEGIN)
    own = talk.button_id(said.last, "Use my own squad")
    assert "The other side" not in (await talk(OWN)).buttons and own.endswith("0")
    assert "belongs to @ben" in (await talk.click_id(own[:-1] + "1")).text


async def test_replacing_a_squad_by_its_command_deploys_it_too(talk):
    await talk("/game new opponent:ana scenario:patrol", "/squad import", *PASTE, "click Replace the squad")
    assert await spots(talk, 0) == [(45, 8), (83, 5)]


async def test_orders_for_the_ready_squad_lapse(talk):
    talk.rig(*SECOND)
    await talk(BEGIN)
    await order(talk, "ana", "Cole: run objective")
    assert (await now(talk)).sent[0].entry
    await talk("/game status", OWN, *PASTE, "as ben", "click Allow it")
    assert not (await now(talk)).sent[0].entry


async def test_the_first_action_ends_the_offer_and_any_request_that_waits(talk):
    talk.rig(*SECOND)
    begun = await talk(BEGIN)
    asked = await talk(OWN, *PASTE)
    said = await talk("as ben", "/squad act unit:Hans action:wait")
    assert "Use my own squad" not in said.buttons
    assert (await talk.click(asked.last, "Allow it")).private and "Cole" in await names(talk, 0)
    said = await talk.click(begun.last, "Use my own squad")
    assert said.private and "before a scenario's first action" in said.text


async def test_it_is_offered_once_there_is_an_opponent_to_ask_and_only_to_the_players(talk):
    assert "Use my own squad" not in (await talk("/game new scenario:patrol")).buttons
    assert "Use my own squad" in (await talk("as ben", "click Join")).buttons
    said = await talk("as carl", OWN)
    assert said.private and not said.buttons


@pytest.mark.parametrize(
    ("key", "rows", "why"),
    [
        ("breakout", "Name,TV\\nPuig,4", "at least two"),
        ("ambush", "Name,TV,Type,Quantity\\nTiger,4,tank,20", "no room for Tiger"),
    ],
)
async def test_a_squad_that_cannot_play_the_scenario_is_refused(talk, key, rows, why):
    said = await talk(f"/game new opponent:ben scenario:{key}", OWN, PASTE[0], f'fill rows="{rows}"')
    assert said.private and why in said.text and (await talk.game()).request is None


@pytest.mark.parametrize("padding", [0, 5])
async def test_the_opponent_can_read_the_last_unit_of_a_long_list(talk, tmp_path, padding):
    more = "".join(f"; Spare weapon with a long name {letter} 1d6/1d6" for letter in "ABCDE"[:padding])
    rows = [f'Man {letter},3,"Gun {letter} 1d6{more}"' for letter in "ABCDEFGHIJKLMNOPQRS"]
    (path := tmp_path / "long.csv").write_text("\n".join(["Name,TV,Weapons", *rows, "Ringer,9,Rifle"]))
    said = await talk(BEGIN, OWN, "click Upload or paste", f"fill file={path}")
    assert "TV 9" in said.last.text + "".join(data.decode() for data in said.last.files.values())
    assert "Allow it" in (await talk("as ben", "/game status")).buttons
    await talk("click Allow it", "/game log")
    assert (await names(talk, 0))[-1] == "Ringer"
