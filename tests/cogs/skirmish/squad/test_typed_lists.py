"""What a reply says of typed and uploaded weapons and names, and how the weapons then shoot."""

import pytest

from bot.games.skirmish.rules.request import Weapon
from tests.games.skirmish.squads import unit_of, upload


async def test_a_weapon_of_the_scenarios_gets_their_dice_and_the_reply_says_so(talk):
    added = await talk('/squad add name:Boyd tv:3 weapons:"Bren; Luger 1d6 x2"')
    assert "Bren had no dice" in added.text and "did not use “x2”" in added.text
    assert (await unit_of(talk, "Boyd")).weapons[0].bonuses == (Weapon(2), Weapon(1), Weapon(1), Weapon(1))
    changed = await talk("/squad set unit:Boyd weapons:Sten")
    assert "those of our table" in changed.text
    assert (await unit_of(talk, "Boyd")).weapons[0].bonuses == (Weapon(2), Weapon())


async def test_unclear_dice_are_asked_about_in_a_command_and_in_a_form(talk):
    asked = await talk('/squad add name:Boyd tv:3 weapons:"Knife (sharp); Owen 2d6-1d6"')
    assert asked.private and asked.buttons == ["Owen 2d6/1d6"]
    await talk("click Owen 2d6/1d6")
    assert [arm.bonuses for arm in (await unit_of(talk, "Boyd")).weapons] == [(), (Weapon(2), Weapon(1))]
    await talk("click Add a model", 'fill name=Dunn tv=3 weapons="Owen 2 1"', "click Owen 2/1")
    assert (await unit_of(talk, "Dunn")).weapons[0].bonuses == (Weapon(0, 2), Weapon(0, 1))


async def test_a_name_that_may_be_a_quantity_is_remarked_on_in_a_command_too(talk):
    assert "write `x3`" in (await talk('/squad add name:"3 Scouts" tv:3')).text


async def test_a_file_is_remarked_on_once_and_before_it_replaces_a_squad(talk, tmp_path):
    sheet = upload(tmp_path, "name;tv;weapons\nPeña;3;Bren\nRoca;3;Bren\n".encode("cp1252"))
    for said in [await talk(f"/squad import file:{sheet}") for _time in range(2)]:
        assert said.text.count("Bren had no dice") == 1 and "check its accents: Peña." in said.text


async def test_a_list_full_of_remarks_still_fits_a_reply(talk, tmp_path):
    rows = [f"{'Peña ' * 7}{n};3;" + ", ".join(f"Arma {n}-{m}b x2" for m in range(6)) for n in range(25)]
    sheet = upload(tmp_path, "\n".join(["name;tv;weapons", *rows]).encode("cp1252"))
    said = await talk(f"/squad import file:{sheet}")
    assert "25 units added" in said.text and "more notes do not fit" in said.text


@pytest.mark.parametrize("command", ["/squad import", "/solo cards"])
async def test_a_mac_file_is_refused_in_private_with_the_fix(talk, tmp_path, command):
    sheet = upload(tmp_path, "name;tv;cost;type\nPeña;3;3;tank\n".encode("mac_roman"))
    said = await talk(f"{command} file:{sheet}")
    assert said.private and "Pe–a" in said.text and "“CSV UTF-8” or xlsx" in said.text


async def test_solo_cards_from_a_windows_file_show_their_accents(talk, tmp_path):
    sheet = upload(tmp_path, "name;cost;type\nPeña;3;tank\n".encode("cp1252"))
    assert "check its accents: Peña." in (await talk(f"/solo cards file:{sheet}")).text


@pytest.mark.parametrize(
    ("weapon", "square", "said"),
    [
        ("Morter -/-/2d6/1d6", "A5", "Too close: 37.5 cm, and the weapon has no shot up to 40 cm"),
        ("Morter -/-/2d6/1d6", "A6", "band up to 60 cm: 2d6"),
        ("Morter -/-/2d6/1d6", "A9", "band up to 160 cm: 1d6"),
        ("Owen 3d6/-/-/-", "A3", "band up to 20 cm: 3d6"),
        ("Owen 3d6/-/-/-", "A4", "Out of range: 27.5 cm, and the weapon reaches 20 cm"),
    ],
)
async def test_a_range_marked_as_no_shot_has_none_on_the_map(talk, weapon, square, said):
    await talk(f'/squad add name:Boyd tv:3 weapons:"{weapon}"', "/squad add name:Hans tv:3 side:other", "/map new")
    await talk("/map place piece:Boyd at:A1", f"/map place piece:Hans at:{square}")
    assert said in (await talk("/odds hit unit:Boyd enemy:Hans")).text
