"""What the reply to a typed or uploaded force says, and asks."""

from tests.cogs.missions.tables import table
from tests.games.skirmish.squads import upload


async def roster(talk):
    return [
        (each.name, [team.kind for team in each.teams], each.ratings.armour, each.counts)
        for each in (await table(talk)).forces[0].roster
    ]


async def test_unused_numbers_and_assumed_kinds_are_named(talk):
    await talk("/mission setup mission:4 opponent:ben")
    said = await talk('/mission force text:"Able: 3 tanks, armour 7, veteran 3+ (18); Baker: 2x2"')
    assert said.private and "Able: “3+ · (18)”" in said.text.replace("\\", "") and "as infantry: Baker" in said.text
    assert await roster(talk) == [("Able", ["tank"] * 3, 7, True), ("Baker", ["infantry"] * 4, None, True)]


async def test_a_stray_number_is_asked_about_in_a_command_and_in_the_form(talk):
    await talk("/mission setup mission:4 opponent:ben")
    asked = await talk('/mission force text:"Rifles: 1; Able: 1 tank, 2"')
    assert asked.private and "what “2” is" in asked.text and not await roster(talk)
    await talk("click 2 guns")
    assert (await roster(talk))[1] == ("Able", ["tank", "gun", "gun"], None, True)
    await talk("click Name platoons", 'fill text="Able: 1 tank, 18"', "click Leave it out")
    assert await roster(talk) == [("Able", ["tank"], None, True)]


async def test_tanks_with_another_armour_stay_one_platoon_and_survive_the_form(talk):
    await talk("/mission setup mission:4 opponent:ben")
    said = await talk('/mission force text:"Able: 2 tanks armour 5, 1 tank armour 8"')
    mixed = [("Able", ["tank"] * 2, 5, True), ("Able B", ["tank"], 8, False)]
    assert "platoons: 1" in said.text and await roster(talk) == mixed
    assert "Able B" in (await talk("click Name platoons", "fill")).text and await roster(talk) == mixed


async def test_a_sheet_shows_its_accents_and_what_was_assumed(talk, tmp_path):
    await talk("/mission setup mission:4 opponent:ben")
    sheet = upload(tmp_path, "Secció;Equips;Blindatge\nLleó;3;7/4/2\n".encode("cp1252"))
    said = await talk(f"/mission force file:{sheet}")
    assert all(words in said.text for words in ("check its accents: Lleó.", "3 × Medium tank", "armour 7/4/2"))
    assert not await roster(talk)
    await talk("click Use this force")
    assert await roster(talk) == [("Lleó", ["tank"] * 3, 7, True)]


async def test_a_club_missions_garbled_name_is_refused(talk, tmp_path):
    text = '{"format": "sitrep-mission", "version": 1, "based_on": 5, "name": "La Peña"}'
    said = await talk("as organiser", f"/mission create file:{upload(tmp_path, text.encode('mac_roman'), 'm.json')}")
    assert said.private and "Macintosh or MS-DOS" in said.text and "Save it as UTF-8" in said.text
    assert "La Peña" in (await talk(f"/mission create file:{upload(tmp_path, text.encode('cp1252'), 'm.json')}")).text
