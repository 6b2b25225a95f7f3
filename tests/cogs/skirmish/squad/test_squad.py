import pytest

from bot.games.skirmish.rules.squads.units import Man
from tests.games.skirmish.squads import AMERICANS, GERMANS, muster, unit_of, upload


async def names(talk, side=0):
    return [unit.name for unit in (await talk.game()).state.squads[side].units]


@pytest.mark.parametrize(
    ("code", "added"), [("en", "2 units added"), ("es", "2 unidades añadidas"), ("ca", "2 unitats afegides")]
)
async def test_adding_starts_the_game_and_the_second_player_joins(talk, code, added):
    said = await talk(f"/settings language language:{code}", "/squad add name:Rifle tv:3 count:2")
    assert added in said.text and (await talk.game()).fingerprint in said.hashes
    await talk("as ben", "/squad add name:Smith tv:4 leader:true")
    assert (await names(talk), await names(talk, 1)) == (["Rifle 1", "Rifle 2"], ["Smith"])
    status = (await talk("/game status")).text
    assert "Rifle 2" in status and "Smith" in status
    assert (await talk("/squad add name:Spy tv:3 side:other")).private


async def test_a_side_in_use_is_not_joined_by_accident(talk):
    await talk("/squad add name:A tv:3", "/squad add name:B tv:3 side:other", "as ben")
    assert (await talk("/squad add name:C tv:3")).private
    await talk("/game join", "/squad add name:C tv:3")
    assert await names(talk, 1) == ["B", "C"]


async def test_another_kind_of_game_is_left_alone(talk):
    said = await talk("/solo new mode:table", "/squad add name:A tv:3")
    assert said.private and "another channel" in said.text
    assert (await talk.game()).kind != "skirmish"


async def test_forms_keep_what_was_typed(talk):
    await talk("/squad add name:Puig leader:true")
    assert "from 0 to 9" in (await talk('fill tv=x weapons="MP40 +2"')).text
    assert await talk.game() is None
    await talk("restart", "click Fix it", "fill tv=4")
    puig = await unit_of(talk, "Puig")
    assert (puig.tv, puig.traits, puig.weapons[0].name) == (4, ("leader",), "MP40")
    added = await talk("click Add a vehicle", 'fill name=Hanomag type=half-track tv=3 armour=2 weapons="MG42 +3"')
    assert "MG42 +3" in added.text and "counts as armoured" in added.text
    assert "Crew 2 → 3" in (await talk("pick 3")).text
    await talk.click(added.last, "Edit")
    assert "Weapons" in (await talk('fill weapons="MG34 +2" tv=4')).text
    hanomag = await unit_of(talk, "Hanomag")
    assert (hanomag.drive, hanomag.tv, hanomag.armour, len(hanomag.men), len(hanomag.weapons)) == ("mixed", 4, 2, 3, 1)
    await talk("/squad show unit:Puig", "click Edit", "fill attributes=medic")
    assert (await unit_of(talk, "Puig")).traits == ("medic",)


async def test_a_bad_file_changes_nothing(talk, tmp_path):
    for text, why in (
        (GERMANS.replace("García;;3", "García;;tres"), "Row 3, column “VT”"),
        ("name,tv\n" + "A,3\n" * 26, "limit is 25"),
        ("name,tv,quantity\nA,3,20\nB,3,20", "up to 25"),
        (bytes(2**20 + 1), "1 MB"),
    ):
        said = await talk(f"/squad import file:{upload(tmp_path, text)}")
        assert said.private and why in said.text
    assert await talk.game() is None


async def test_importing_over_a_squad_asks_and_applies_once(talk, tmp_path):
    await talk("/squad add name:Old tv:3")
    asked = await talk(f"/squad import file:{upload(tmp_path, AMERICANS)}")
    await talk.click(asked.last, "Add to the squad")
    assert (await talk.click(asked.last, "Add to the squad")).private
    assert len(await names(talk)) == 5
    await talk(f"/squad import file:{upload(tmp_path, GERMANS)}", "click Replace the squad")
    assert await names(talk) == ["Sgt. Puig", "García", "Núñez", "MG"]


@pytest.mark.parametrize("code", ["en", "es", "ca"])
async def test_the_template_and_an_export_import_again(talk, tmp_path, code):
    files = (await talk(f"/settings language language:{code}", "/squad import")).files
    workbook = next(data for name, data in files.items() if name.endswith(".xlsx"))
    await talk(f"/squad import file:{upload(tmp_path, workbook, 'list.xlsx')}")
    first = (await talk.game()).state.squads[0].units
    exported = next(data for name, data in (await talk("/squad export")).files.items() if name.endswith(".csv"))
    await talk("in table-2", f"/squad import file:{upload(tmp_path, exported)}")
    assert len(first) == 5 and (await talk.game()).state.squads[0].units == first


async def test_pasted_rows(talk):
    await talk("/game new", "click Import a list", "click Upload or paste")
    assert "one list at a time" in (await talk('fill rows=" "')).text
    await talk("click Upload or paste", 'fill rows="Nom\tVT\\nPuig\t4"')
    assert await names(talk) == ["Puig"]


async def test_a_saved_list_is_reused_unharmed_and_is_private(talk, tmp_path):
    await muster(talk, tmp_path)
    await talk("/squad set unit:Puig state:out", "/squad set break_point:5", "/squad show", "click Save for another")
    assert "Saved as Granaderos" in (await talk("fill name=Granaderos")).text
    assert "replaces" in (await talk("/squad save name:granaderos")).text
    await talk("restart", "in table-2", "/squad import", "pick Granaderos")
    squad = (await talk.game()).state.squads[0]
    assert (squad.name, len(squad.units), squad.losses, squad.break_point) == ("Granaderos", 4, 0, 5)
    assert list(await talk.suggestions("/squad import", "list", "gra")) == ["Granaderos"]
    assert "Did you mean Granaderos" in (await talk("/squad import list:Granadero")).text
    assert "no saved lists" in (await talk("as ben", "/squad import list:Granaderos")).text
    assert "deleted" in (await talk("as ana", "/squad remove list:granaderos")).text
    assert not await talk.suggestions("/squad import", "list")


async def test_a_units_card_sets_its_markers(talk, tmp_path):
    await muster(talk, tmp_path)
    await talk("/game status", "pick Sherman", "pick Gunner 1")
    assert "**Sherman** (gunner 1) · Out of action" in (await talk("click Out of action")).text
    await talk("/squad show unit:Sherman", "click Broken track")
    assert (await unit_of(talk, "Sherman")).tracks == 1
    await talk("click Repaired", "/squad set unit:Jeep", "click Flat tyre", "/squad show unit:Jones", "pick In Jeep")
    assert (await unit_of(talk, "Sherman")).men == (Man(), Man(out=True), Man())
    status = (await talk("/game status")).text
    assert "1 flat tyre" in status and "in Jeep" in status and "broken track" not in status
    await talk("as ben", "/squad remove unit:Jeep")
    assert (await unit_of(talk, "Jones")).aboard is None
    await talk("click Undo")
    assert (await unit_of(talk, "Jones")).aboard


async def test_set_and_its_refusals(talk, tmp_path):
    await muster(talk, tmp_path)
    assert "TV 3 → 5" in (await talk("/squad set unit:García tv:5 near_leader:true")).text
    for line, why in {
        "/squad set unit:Smith tv:0": "belongs to",
        "/squad remove unit:Smith": "belongs to",
        "/squad set unit:García name:núñez": "already has",
        "/squad set unit:MG state:out man:4": "only 3 men",
        "/squad set unit:MG flat_tyres:1": "no tyres",
        "/squad set unit:Jeep broken_tracks:1": "no tracks",
        "/squad set unit:MG aboard:Jeep": "its own squad",
        "/squad set unit:MG state:repaired": "not a vehicle",
        "/squad set unit:MG break_point:2": "of their own",
        "/squad set tv:3": "which unit",
        "/squad remove": "just one thing",
    }.items():
        said = await talk(line)
        assert said.private and why in said.text
    await talk("/squad remove all:true")
    assert not await names(talk)


@pytest.mark.parametrize("code", ["en", "es", "ca"])
async def test_the_largest_squads_fit_every_reply_and_ping_nobody(talk, tmp_path, code):
    name = "@everyone" + "*" * 29
    attributes = ",".join(
        ["experienced,commissar,political officer,bad reputation,leader", *["_" * 39 + n for n in "123456"]]
    )
    weapons = ";".join(f"{'~' * 39}{n} +1/+2/+3/2d6 (devastating, nowhere to hide)" for n in range(6))
    rows = "".join(f'{name}{n:02},half-track,3,30,10,"{attributes}","{weapons}"\n' for n in range(25))
    file = upload(tmp_path, "name,type,tv,armour,crew,attributes,weapons\n" + rows)
    await talk(f"/settings language language:{code}")
    for line in (
        f"/squad import file:{file}",
        f"/squad import file:{file} side:other",
        f"/squad set squad_name:{name} break_point:1",
        f"/squad set squad_name:{name} break_point:1 side:other",
        "/roll blast unit:#1 enemy:#26 models:1 dice:6",
        "/roll hit unit:#27 enemy:#2 armour:0 target:heavy shots:10 weapon:+30",
        "/squad set unit:#3 state:wounded flat_tyres:1 broken_tracks:1 near_leader:true",
        f'/game pass note:"{"*" * 1000}"',
        "/squad show",
        "/squad show unit:#3",
        "/squad save",
    ):
        said = await talk(line)
        assert said and not said.pings and "⚠️" not in said.text and "sitrep.txt" not in said.files
    shown = await talk("/squad show")
    assert shown.text != (await talk.click(shown.last, shown.buttons[3])).text
    status = await talk("/game status")
    assert not (await talk.click(status.last, status.buttons[0])).private
    assert (await talk("/game log all:true")).private
