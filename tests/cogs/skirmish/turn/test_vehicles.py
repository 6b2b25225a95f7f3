"""Vehicles in a kept turn, as their players use them."""

import pytest

from bot.games.skirmish.play import turn_log
from bot.games.skirmish.rules.map.pieces import base_of, distance_cm
from tests.cogs.skirmish.turn.playing import FIRST, now, order
from tests.games.skirmish.squads import unit_of, upload

HEADINGS = "name,type,tv,armour,crew,weapons\n"
ALLIES = HEADINGS + "Sherman,tank,4,6,3,75mm 4d6; Bren 2d6\nTruck,truck,3,,2,\nCole,,4,,,Springfield 2d6\n"
GERMANS = HEADINGS + "Kubel,jeep,3,,1,\nOtto,,3,,,Kar98k 2d6\n"
SPOTS = {"ben": "Kubel: B7\nOtto: J7", "ana": "Sherman: B2\nTruck: F2\nCole: G2"}


@pytest.fixture
async def columns(talk, tmp_path):
    await talk("/game new opponent:ben", f"/squad import file:{upload(tmp_path, ALLIES)}", "as ben")
    await talk(f"/squad import file:{upload(tmp_path, GERMANS)}", "as ana")


async def spot(talk, name):
    return pytest.approx(base_of((await talk.game()).state, await unit_of(talk, name)).at, abs=0.1)


async def replay(talk):
    played = [each for each in await talk.events() if each.action == turn_log.PLAYED]
    return played and all(turn_log.replays(each, None) for each in played)


async def deploy(talk):
    await talk("/map new")
    for user, lines in SPOTS.items():
        await talk(f"as {user}", "/map place", f'fill lines="{lines}"')


async def play(talk, ana, ben, *faces, first=False):
    """A turn in which Ana has the initiative, as she does in the next."""
    await order(talk, "ben", ben, *(FIRST if first else ()))
    return await order(talk, "ana", ana, *faces, *FIRST)


async def test_a_whole_fight_by_orders(talk, columns):
    await deploy(talk)
    await play(talk, "Cole: board Truck; Truck: run F6; Sherman: run B5", "Kubel: wait; Otto: wait", 3, first=True)
    assert await spot(talk, "Cole") == (55, 55) and await spot(talk, "Sherman") == (15, 45)

    # Otto hits the running truck: 2 + 3 + 4, 1 + 2 for the rifle, whose 1 is re-rolled, and TV 3, less a die of 4.
    faces = (4, 2, 3, 4, 1, 2, 1, 3, 4)
    # Then the ram is 4 + 3 + TV 4. The tank's collision is 3 - 1, and the jeep's 6 + 1. Cole's die is 4.
    ana = "Sherman: ram Kubel; Cole: dismount H6; Truck: wait"
    said = await play(talk, ana, "Otto: shoot Truck; Kubel: wait", 4, 3, 3, 6, *faces, 4)
    truck, jeep, cole = [await unit_of(talk, name) for name in ("Truck", "Kubel", "Cole")]
    assert truck.tyres == 1 and await spot(talk, "Truck") == (55, 62) and "7 cm" in said.text
    assert jeep.immobile and jeep.shaken and await spot(talk, "Sherman") == (15, 57)
    assert not cole.aboard and distance_cm((await talk.game()).state, cole, truck) == 10 - 4
    assert (await now(talk)).number == 3

    await talk("restart")
    await order(talk, "ben", "Otto: wait; Kubel: wait")
    # The gun's 23 puts the driver out, so the Bren has nothing to fire at. Otto's morale is 1 + 2 + TV 3.
    said = await order(talk, "ana", "Sherman: shoot Kubel; Cole: wait; Truck: wait", 1, 2, 3, 3, 3, 3, 4, 1, 1, 1, 2)
    assert (await unit_of(talk, "Otto")).fled and "Winner: @ana" in said.text
    assert await replay(talk)


async def test_with_no_map_the_players_are_told_how_far_to_move(talk, columns):
    # Otto's shot is 2 + 3 + 4, 1 + 2 and TV 3, less 4, as above. Cole's die is 4.
    faces = (4, 2, 3, 4, 1, 2, 1, 3, 4)
    ana, ben = "Truck: run bridge; Cole: board Truck; Sherman: wait", "Otto: shoot Truck, cover 0; Kubel: wait"
    said = await play(talk, ana, ben, *faces, 4, first=True)
    assert "7 cm" in said.text and "6 cm" in said.text and (await unit_of(talk, "Cole")).aboard
    assert await replay(talk)


async def test_an_impossible_ram_is_refused_in_private(talk, columns):
    said = await talk("/squad act unit:Truck action:ram enemy:Kubel")
    assert said.private and "Only an armoured vehicle" in said.text


async def test_a_speed_that_both_agree_on_is_offered_and_driven(talk, columns):
    await deploy(talk)
    await order(talk, "ben", "Kubel: wait; Otto: wait", *FIRST)
    await talk("as ana", "/squad rules number:tracked value:24", "as ben", "click Agree to change it", "as ana")
    assert "Run, 24 cm" in (await talk("/squad act unit:Sherman")).text
    await talk("/squad act unit:Sherman action:run to:B6")
    assert await spot(talk, "Sherman") == (15, 39)


async def test_the_orders_are_read_in_spanish(talk, columns):
    await deploy(talk)
    await play(
        talk,
        "Cole: sube al Truck; Truck: conduce hasta F4; Sherman: corre B5",
        "Kubel: espera; Otto: espera",
        3,
        first=True,
    )
    assert await spot(talk, "Cole") == (55, 35)
    await play(talk, "Sherman: embiste a Kubel; Cole: baja; Truck: espera", "Kubel: espera; Otto: espera", 4, 3, 3, 1)
    assert not (await unit_of(talk, "Cole")).aboard and await spot(talk, "Sherman") == (15, 57)


async def test_on_a_map_a_sixth_vehicle_is_refused_until_one_is_taken_out(talk, columns):
    await talk("/squad add name:Jeep tv:3 type:light count:4", "/map new", "/squad deploy at:N")
    await talk("as ben", "/squad deploy at:S")
    said = await talk("/squad orders")
    assert "up to 5 vehicles a side, and one squad has 6" in said.text and said.last.private
    await talk("as ana", "/squad remove unit:Truck")
    await play(talk, "all: wait", "all: wait", first=True)
    assert (await now(talk)).number == 2
