"""A club's own missions, through their commands."""

import io
import json

import pytest
from PIL import Image

from bot.games.missions.play import library
from bot.games.missions.rules.catalogue import MISSIONS
from bot.games.missions.rules.club.building import unchanged
from bot.games.missions.rules.club.design import ClubMission
from bot.games.missions.rules.table.prompt import Ask, prompt
from tests.cogs.missions import mapped
from tests.cogs.missions.tables import end_turn, table, to_battle, until
from tests.duel import everything_stored, exported
from tests.games.skirmish.squads import upload


@pytest.fixture
async def ours(talk):
    await talk("/mission create based_on:5")
    return await talk('fill name="Pont del Diable" story="*Hold* it @everyone" club_rules="No aircraft"')


async def edit(talk, part, answers):
    return await talk("as ana", "/mission edit mission:101", f"click {part}", f"fill {answers}")


async def with_red_picture(talk, tmp_path):
    Image.new("RGB", (600, 400), "red").save(tmp_path / "map.png")
    return await edit(talk, "Map picture", f"picture={tmp_path / 'map.png'}")


def is_red(said):
    (data,) = said.files.values()
    return Image.open(io.BytesIO(data)).convert("RGB").getpixel((5, 5))[1] < 20


def file_of(tmp_path, **values):
    document = {"format": "sitrep-mission", "version": 1, "based_on": 5, "name": "From a file", **values}
    return upload(tmp_path, json.dumps(document), "mission.json")


async def test_it_is_listed_found_and_briefed_like_the_packs(talk, ours):
    assert ours.private and "101 · Pont del Diable" in ours.text
    await edit(talk, "Distances", 'gap="30 cm"')
    assert "**101** Pont del Diable" in (await talk("restart", "as ben", "/mission list")).text
    said = await talk("/mission brief mission:pont del diable")
    assert "based on 5 · Hold the Line" in said.text and "No aircraft" in said.text
    assert "\\*Hold\\*" in said.last.source.embeds[0]["description"] and not said.pings
    assert "12″/30\xa0cm or more from the centre line" in (await talk("click Set-up")).text
    assert "no mission “101”" in (await talk("in dm", "/mission brief mission:101")).text


@pytest.mark.parametrize("line", ["create based_on:5", "edit mission:101", "delete mission:101", "edit", "create"])
async def test_only_organisers_make_or_change_one(talk, ours, line):
    assert "Manage Events" in (await talk("as ben", f"/mission {line}")).text
    for label in ("Distances", "Delete"):
        assert "Manage Events" in (await talk.click_id(talk.button_id(ours.last, label))).text


async def test_a_refused_form_names_the_fault_and_comes_back_as_typed(talk, ours):
    assert "does not go with" in (await edit(talk, "Special rules", "rules=darkness,dawn")).text
    assert "✓ Darkness" in (await talk("click Correct it")).text
    for name, words in (
        ("Pinza", "already names"),
        ("pont del diable", "already names"),
        ("7", "already"),
        ("<@1>", "none of"),
    ):
        assert words in (await talk("/mission create", "pick 6", f'fill name="{name}" story=Kept')).text
    assert "Kept" in (await talk("click Correct it")).text


async def test_a_table_plays_its_reserves_and_rules_and_an_edit_does_not_reach_it(talk, ours, tmp_path):
    await edit(talk, "Reserves", "attacker=normal defender=none ambush=1")
    await edit(talk, "Special rules", "rules=darkness,intense-battle")
    said = await to_battle(talk, 101, 5)
    assert "1 platoon arrives" in said.text and "behind their own zone" in said.text and "Night:" in said.text
    assert "No aircraft" in said.text and "Prepared Positions" not in said.text
    await edit(talk, "Name and texts", "name=Other")
    await edit(talk, "Reserves", "attacker=none defender=normal ambush=1")
    await talk("/mission delete mission:101", "click Delete", "restart")
    assert "Reserves" not in (await end_turn(talk)).text
    assert (
        "rolled from turn 1" in (await talk("click Brief")).text
        and "Pont del Diable" in (await talk("click Set-up")).text
    )
    assert "101 · Pont del Diable" in (await talk("/game log all:true")).text
    path = await exported(talk, tmp_path)
    await talk("in table-2", f"/game import file:{path}")
    assert "6–1" in (await talk("/mission score winner:attacker lost:1")).text


@pytest.mark.parametrize("base", range(1, 19))
async def test_each_base_reaches_its_battle_with_every_step_that_can_be_added(talk, tmp_path, base):
    rules = ["preliminary-bombardment", "prepared-positions", *["immediate-ambush"] * (base != 14)]
    rules += ["night-attack"] * (base not in (13, 16, 17, 18))
    reserves = {
        "attacker": "base" if base in (14, 16, 17, 18) else "delayed",
        "defender": "base" if base == 18 else "normal",
    }
    await talk(f"/mission create file:{file_of(tmp_path, based_on=base, special_rules=rules, reserves=reserves)}")
    await talk("/mission setup mission:101 opponent:ben")
    asked = set()
    await until(talk, lambda state: asked.add(prompt(state).ask) or state.battle)
    assert {Ask.COUNT, Ask.TEAMS} <= asked
    assert (await table(talk)).forces[1].reserves in (3, 4)  # One may have come on, if the defender began.


async def test_the_shared_map_checks_its_distances(talk, ours):
    await edit(talk, "Distances", "from_centre=20")
    await mapped.start(talk, 101)
    await mapped.press(talk, "Done", "ben")
    await mapped.place(talk, "Objective 1", "46/24")
    assert (await mapped.pieces(talk))["Objective 1"].at[0] == pytest.approx(36 + 20 + 1, abs=0.05)


async def test_its_picture_shows_in_briefs_posts_and_tables(talk, ours, tmp_path):
    assert is_red(await with_red_picture(talk, tmp_path)) and is_red(await talk("/mission brief mission:101"))
    assert is_red(await talk("/mission post mission:101"))
    await talk("/mission setup mission:101 opponent:ben")
    await until(talk, lambda state: state.attacker is not None)
    assert is_red(await talk("/mission status"))
    assert not is_red(await edit(talk, "Map picture", ""))
    await talk("/mission delete mission:101", "click Delete")
    assert not is_red(await talk("/mission status")) and "'kind': 'picture'" not in await everything_stored(talk)


async def test_a_post_keeps_the_version_that_it_was_scheduled_with(talk, ours):
    await talk("/mission post mission:101 when:in 2 hours")
    await edit(talk, "Name and texts", "name=Other")
    assert "Pont del Diable" in (await talk("wait 3h")).text
    await talk("/mission delete mission:101", "click Delete")
    said = await talk("as ben", "click Start a table")
    assert any(each.channel == "Pont del Diable · ben" and "Step 1 of 14" in each.text for each in said)


async def test_a_league_round_plays_it(talk, ours):
    await talk("/league new name:Winter", "as ben", "/league join", "as carl", "/league join", "as ana")
    await talk("/league round", "pick 101 · Pont del Diable (Defensive Battle)")
    said = await talk("click Publish")
    assert any("101 · Pont del Diable" in each.text and "Step 1 of 14" in each.text for each in said)


async def test_its_file_exports_and_imports_the_same(talk, ours, tmp_path):
    await with_red_picture(talk, tmp_path)
    await edit(talk, "Distances", "gap=12")
    ((name, first),) = (await talk("as ben", "/mission export", "pick 101")).files.items()
    assert name == "pont-del-diable.mission.json" and json.loads(first)["distances"]["gap"] == 12
    path = upload(tmp_path, first, name)
    assert "already names" in (await talk("as ana", f"/mission create file:{path}")).text
    await talk("/mission delete mission:101", "click Delete")
    assert is_red(await talk(f"/mission create file:{path}"))
    assert (await talk("/mission export mission:101")).files[name] == first
    assert "101 · From a file" in (await talk(f"/mission edit mission:101 file:{file_of(tmp_path)}")).text


async def test_one_of_the_packs_exports_as_a_file_to_start_from(talk, tmp_path):
    (data,) = (await talk("/mission export mission:10")).files.values()
    saved_by_notepad = data.decode().replace("\n", "\r\n").encode("utf-16")
    assert "Cauldron II" in (await talk(f"/mission create file:{upload(tmp_path, saved_by_notepad)}")).text


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"version": 2}, "newer Sitrep"),
        ({"format": "other"}, "not a mission's file"),
        ({"colour": "red", "reserves": {"attacker": "late"}}, "reserves.attacker and colour"),
        ({"based_on": 19}, "no mission “19”"),
        ({"distances": {"gap": 0}}, "from 1 to 72"),
        ({"story": "x" * 501}, "Shorten “Story”"),
        ({"special_rules": ["flying"]}, "no special rule “flying”"),
        ({"picture": "AAAA"}, "can't open that picture"),
    ],
)
async def test_a_bad_file_is_refused_with_its_cause(talk, tmp_path, values, words):
    said = await talk(f"/mission create file:{file_of(tmp_path, **values)}")
    assert said.private and words in said.text and "101" not in (await talk("/mission list")).text


async def test_a_server_has_fifty_and_they_all_fit_the_list(talk, tmp_path):
    for number in range(library.MAX_MISSIONS):
        design = unchanged(MISSIONS["pincer"], f"{'Long name ' * 5}{number}")
        await library.save(
            talk.club.bot.store, ClubMission(talk.club.guild.id, 101 + number, design), [], None, talk.now
        )
    assert "can have 50 missions" in (await talk("/mission create based_on:5")).text
    assert "can have 50 missions" in (await talk(f"/mission create file:{file_of(tmp_path)}")).text
    assert "**150**" in (await talk("/mission list")).text


async def test_an_old_delete_button_spares_a_later_mission_with_its_number(talk, ours, tmp_path):
    asked = await talk("/mission delete", "pick 101")
    delete = talk.button_id(asked.last, "Delete")
    await talk("click Delete", f"/mission create file:{file_of(tmp_path)}")
    assert "no longer has" in (await talk.click_id(delete)).text
    assert "From a file" in (await talk("/mission list")).text


async def test_an_old_panel_never_reaches_the_mission_that_took_its_number(talk, ours):
    await edit(talk, "Distances", 'gap="30 cm"')
    distances = talk.button_id(ours.last, "Distances")
    await talk.click_id(distances)
    assert "Saved" in (await talk('fill gap="40 cm"')).text
    controls = [talk.button_id(ours.last, label) for label in ("Distances", "Export", "Delete")]
    await talk("/mission delete mission:101", "click Delete", "/mission create based_on:5", "fill name=Other")
    form = distances.replace("club.edit", "club.edited").removesuffix(":")
    for control in (*controls, form):
        assert "no longer has that club mission" in (await talk.click_id(control)).text


async def test_a_file_whose_name_was_misread_is_refused(talk, tmp_path):
    document = '{"format": "sitrep-mission", "version": 1, "based_on": 5, "name": "La Peña"}'
    (tmp_path / "mission.json").write_bytes(document.encode("cp850"))
    assert "Save it as UTF-8" in (await talk(f"/mission create file:{tmp_path}/mission.json")).text
    (tmp_path / "mission.json").write_bytes(document.encode("cp1252"))
    assert "La Peña" in (await talk(f"/mission create file:{tmp_path}/mission.json")).text
