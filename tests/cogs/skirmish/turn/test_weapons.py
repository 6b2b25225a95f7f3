"""Blasts, ammunition and going prone as the players meet them: typed orders, the digest, the cards and the proof."""

import pytest

from bot.games.skirmish.play import turn_log
from tests.cogs.skirmish.turn.playing import FIRST, order
from tests.games.skirmish.squads import unit_of, upload

GERMANS = "name,tv,leader,weapons\nPuig,4,yes,Thompson; Grenade x2\nRoca,3,,Rifle\nTubo,3,,60mm mortar\nVila,3,,Rifle\n"
AMERICANS = "name,tv,weapons\nSmith,3,Rifle\nJones,3,Rifle\nBrown,3,Rifle\nGreen,3,Rifle\n"
SPOTS = {
    "ana": "Puig: C5\nRoca: E4\nTubo: H1\nVila: A1",
    "ben": "Smith: C7\nJones: H7\nBrown: L12\nGreen: A12",
}


@pytest.fixture
async def lists(talk, tmp_path):
    await talk("/game new opponent:ben", f"/squad import file:{upload(tmp_path, GERMANS)}", "as ben")
    await talk(f"/squad import file:{upload(tmp_path, AMERICANS)}", "as ana")


@pytest.fixture
async def table(talk, lists):
    """Smith is 20 cm from Puig, and Jones 60 from Tubo."""
    await talk("/map new")
    for user, lines in SPOTS.items():
        await talk(f"as {user}", "/map place", f'fill lines="{lines}"')


async def test_a_grenade_and_a_mortar_bomb_that_drifts(talk, table):
    await order(talk, "ben", "all: wait", *FIRST)
    # 4 + 8 is on target, and a 4 wounds. 3 + 7 is not: 3 cm to the east, where a 6 less 1 wounds.
    faces = (1, 2, 2, 3, 4, 1, 2, 2, 2, 3, 3, 6)
    await order(talk, "ana", "Puig: grenade C7; Tubo: shoot H7; Roca: prone; Vila: wait", *faces, *FIRST)
    smith, jones = await unit_of(talk, "Smith"), await unit_of(talk, "Jones")
    assert smith.wounded and jones.wounded
    assert turn_log.replays((await talk.events())[-1], None)
    status = (await talk("/game status")).text
    assert "used up: Grenade" in status and "**Roca** · TV 3 · prone" in status


async def test_a_units_card_gives_our_numbers_only_once_the_turn_is_kept(talk, table):
    assert "our table" not in (await talk("as ana", "/squad show unit:Tubo")).text
    await order(talk, "ana", "all: wait", *FIRST)
    assert "1d6 · 1 shot · 40 to 80 cm · indirect blast of 10 cm" in (await talk("/squad show unit:Tubo")).text
    card = (await talk("locale es-ES", "/squad show unit:Puig")).text
    assert "**Thompson** · 2d6/1d6 · 3 disparos · hasta 40 cm" in card
    assert "Criterio nuestro" in (await talk("click Detalles")).text


async def test_an_empty_weapon_shows_and_filling_it_by_hand_needs_a_yes(talk, lists):
    await order(talk, "ben", "all: wait", *FIRST)
    await order(talk, "ana", "Roca: shoot Smith, cover 0; rest: wait", 1, 1, 1, 1, 1, *FIRST)
    assert "empty: Rifle" in (await talk("/squad show unit:Roca")).text
    assert (await talk("click All weapons ready")).pings == ["ben"] and (await unit_of(talk, "Roca")).empty
    await order(talk, "ben", "all: wait")
    await order(talk, "ana", "Roca: reload; rest: wait", *FIRST)
    assert not (await unit_of(talk, "Roca")).empty


@pytest.mark.parametrize(("rule", "faces", "wounded"), [(False, (), False), (True, (2, 2, 3, 2, 2), True)])
async def test_with_no_map_an_order_calls_for_the_strategy_roll_under_the_channels_rule(
    talk, lists, rule, faces, wounded
):
    await talk(f"/settings house-rule rule:strategy-high enabled:{rule}")
    await order(talk, "ben", "all: wait", *FIRST)
    await order(talk, "ana", "Roca: shoot Smith, cover 0, not nearest; rest: wait", 4, 5, *faces, *FIRST)
    assert (await unit_of(talk, "Smith")).wounded == wounded


async def test_two_grenades_are_listed_once_with_their_number(talk, lists):
    assert "Thompson; Grenade ×2" in (await talk("/squad show")).text
    assert "Thompson; Grenade ×2" in (await talk("/squad set unit:Puig", "click Edit")).text
    await talk('fill weapons="Sten; Grenade ×2"')
    assert [arm.name for arm in (await unit_of(talk, "Puig")).weapons] == ["Sten", "Grenade", "Grenade"]
    await order(talk, "ben", "all: wait", *FIRST)
    shown = (await talk("as ana", "/squad set unit:Puig")).text
    assert shown.count("**Grenade") == 1 and "**Grenade ×2**" in shown
    form = await talk("/squad orders", "pick Puig", "pick typed")
    assert sum(each.startswith("Grenade") for each in form.last.menus["weapon"].values()) == 1
