"""The commands that work with no table."""

import pytest

from tests.cogs.missions.tables import table, to_battle


async def test_attacker(talk):
    for options, verdict in [
        ("company:infantry enemy_company:tank", "Force B attacks · Tank company"),
        ("company:infantry rule:always-attack enemy_company:tank", "Force A attacks · Infantry company"),
        ("company:tank rule:always-defend enemy_company:fortified", "Always Defend settles it"),
        ("mission:17", "The Allies attack"),
    ]:
        assert verdict in (await talk(f"/mission attacker {options}")).text
    talk.rig(2, 5)
    said = await talk("/mission attacker company:tank enemy_company:tank")
    assert "Force B attacks" in said.text
    assert "Force A [2] · Force B [5]" in said.text
    talk.rig(2, 5)
    said = await talk("/mission attacker mission:Encounter company:tank enemy_company:infantry")
    assert "Force B attacks" in said.text
    talk.rig(6, 5)
    assert "Force A attacks" in (await talk("/mission attacker mission:18", "click Both airborne")).last.text
    assert "Force A [6] · Force B [5]" in (await talk("/game log")).text


async def test_attacker_asks_for_the_companies_that_were_not_given(talk):
    said = await talk("/mission attacker")
    assert said.private
    said = await talk("pick Infantry company · Always Attack", "pick Tank company")
    assert not said.last.private
    assert "Force A attacks · Infantry company" in said.last.text
    said = await talk("/mission attacker enemy_company:tank mission:4", "pick Mechanised company")
    assert "Force B attacks · Tank company" in said.last.text
    said = await talk("/mission attacker company:tank", "pick Mechanised company")
    assert "Force A attacks · Tank company" in said.last.text


async def test_attacker_with_two_fortified_companies(talk):
    both = "/mission attacker company:fortified enemy_company:fortified"
    question = (await talk(both)).last
    assert "No Man's Land" in question.text
    talk.rig(1, 4)
    said = await talk("click Play No Man's Land")
    assert "the mission is now 13 · No Man's Land" in said.last.text
    assert "Force B attacks" in said.last.text
    said = await talk(both, "click Give up fortifications · Force B")
    assert "Force B attacks · Infantry company" in said.last.text


async def test_attacker_with_optional_rights(talk):
    said = await talk("/mission attacker company:infantry rule:may-attack enemy_company:tank enemy_rule:may-attack")
    assert "Does Force A use its optional right?" in said.text
    assert "Does Force B" in (await talk("click Use the right")).last.text
    assert "Force A attacks" in (await talk("click Waive it")).last.text


async def test_reserves_turn_after_turn(talk):
    talk.rig(5, 4, 3)
    said = await talk("/mission reserves turn:4 kind:delayed waiting:3 scattered:true")
    assert "1 platoon arrives" in said.text
    assert "[**5**] [4] needing 5+\n• Platoon 1 [3]: anywhere on your long edge" in said.text
    talk.rig(6, 6, 6, 1, 5)
    said = await talk("restart", "click Roll for turn 5")
    assert "2 platoons arrive" in said.last.text
    assert "No reserves are left" in said.last.text
    assert said.last.buttons == ["Details"]


async def test_reserves_by_kind_or_by_mission(talk):
    for options, faces, words in [
        ("turn:3 interdiction:true", (5, 5, 5), "one platoon always arrives"),
        ("turn:2 kind:delayed", (), "not rolled for until turn 3"),
        ("turn:1 kind:rescue waiting:4", (), "2 platoons arrive"),
        ("turn:1 kind:airborne", (5, 2), "at the Pathfinder marker"),
        ("turn:3 mission:17", (5,), "because of Interdiction"),
        ("turn:1 mission:9 side:attacker", (5,), "own long edge"),
        ("turn:1 mission:18 side:defender", (5, 2), "look the die up"),
        ("turn:1 mission:9", (), "Name the side"),
        ("turn:1 mission:1", (), "no reserves to roll for"),
        ("turn:1 mission:4 kind:delayed", (), "not both"),
        ("turn:1 kind:rescue", (), "how many platoons are waiting"),
        ("", (), "Give the turn"),
    ]:
        talk.rig(*faces)
        assert words in (await talk(f"/mission reserves {options}")).text, options
    talk.rig(*[6] * 99)
    assert "25 platoons arrive" in (await talk("/mission reserves turn:99 kind:airborne")).text


async def test_score(talk):
    for options, words in [
        ("lost:0", "The winner scores 6–1"),
        ("winner:defender lost:1", "The defender wins · 5–2"),
        ("winner:attacker lost:5", "The attacker wins · 4–3"),
        ("lost:2 platoons:9", "5–2"),
        ("lost:1 mission:15", "6–1"),
        ("winner:nobody lost:0 enemy_lost:2", "Nobody wins · 3–1"),
        ("objectives:both-early", "The attacker wins · 6–1"),
        ("mission:17 objectives:inland", "The defender wins · 5–2"),
        ("winner:attacker", "Give the platoons that the winner lost"),
        ("points:lots", "can't read “lots”"),
        ("", "Landings, the attacker's points first"),
    ]:
        assert words in (await talk(f"/mission score {options}")).text, options


async def test_a_loose_roll_leaves_the_table_alone(talk):
    await to_battle(talk, 4)
    before = await table(talk)
    for line in ("/mission reserves turn:3", "/mission attacker mission:1", "/mission score mission:2 lost:0"):
        assert "changes nothing at this channel's table" in (await talk(line)).text
    assert await table(talk) == before


@pytest.mark.parametrize(("language", "words"), [("es", "Ataca la Fuerza B"), ("ca", "Ataca la Força B")])
async def test_in_other_languages(talk, language, words):
    await talk(f"/settings language language:{language}")
    assert words in (await talk("/misión atacante compañía:infantry compañía_rival:tank")).text
    assert "5–2" in (await talk("/misión puntuar perdidos:1")).text
