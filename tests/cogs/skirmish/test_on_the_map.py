"""A skirmish on the map, through its commands."""

from dataclasses import replace
from itertools import combinations
from math import dist

import pytest

from bot.cli import verify
from bot.games.skirmish.play import blasts, walks
from bot.play.luck import shares_of
from bot.play.proof import follows_from_dice
from bot.store import history
from bot.tabletop.play.kind import table_of
from tests.duel import everything_stored, exported
from tests.games.skirmish.squads import unit_of, upload

GERMANS = """name,type,tv,crew,leader,weapons
Puig,,5,,yes,MP40 2d6/1d6
Roca,,3,,,Rifle 2d6/1d6/1d6/1d6
MG,team,3,2,,MG42 2d6/1d6/1d6/1d6
Opel,truck,3,1,,
"""
AMERICANS = """name,type,tv,leader,weapons
Smith,,4,yes,Thompson 2d6/1d6
Jones,,3,,Garand 2d6/1d6/1d6/0
"""
SPOTS = {"Puig": "E3", "Roca": "G3", "MG": "K1", "Opel": "A3", "Smith": "E9", "Jones": "G6"}


@pytest.fixture
async def mustered(talk, tmp_path):
    """Zoe's Germans and Ben's Americans, a wood from G6 to H7 and a building at E6. Returns where each unit is."""
    await talk("as zoe", "/game new opponent:ben", f"/squad import file:{upload(tmp_path, GERMANS)}", "as ben")
    await talk(f"/squad import file:{upload(tmp_path, AMERICANS)}", "as zoe", "/map new")
    await talk("/map terrain kind:wood from:G6 to:H7", "/map terrain kind:building from:E6")

    async def read():
        return {piece.name: piece.at for piece in table_of(await talk.game()).pieces}

    return read


@pytest.fixture
async def where(talk, mustered):
    for name, square in SPOTS.items():
        await talk("as ben" if name in ("Smith", "Jones") else "as zoe", f"/map place piece:{name} at:{square}")
    await talk("as zoe")
    return mustered


async def test_a_squad_deploys_with_two_taps_or_one_command(talk, mustered):
    assert "Deploy" in (await talk("/map terrain kind:hill from:A9")).buttons
    said = await talk("/game status", "click Deploy", "click North")
    assert said.files and await mustered() == {"Puig": (60, 5), "Roca": (51, 5), "MG": (69, 5), "Opel": (42, 5)}
    assert "already on the map" in (await talk("/squad deploy at:south")).text
    assert "only they" in (await talk("/squad deploy at:south side:other")).text
    assert "Did you mean Smith" in (await talk("as ben", "/map place piece:Smiht at:A1")).text
    await talk("/squad deploy at:F11")
    assert (await mustered())["Smith"] == (55, 105) and len(await mustered()) == 6


async def test_a_move_rolls_when_committed_and_undo_takes_it_back(talk, where):
    talk.rig(4)
    assert "Wood −1d6" in (await talk("/map move piece:Roca to:40 S try:true")).text
    said = await talk("click Commit")
    assert "moves 36 cm" in said.text and "40 cm − [4] Wood = **36 cm**" in said.text
    assert (await where())["Roca"] == (65, 61)
    assert "impassable" in (await talk("/map move piece:Opel to:A6 > F6")).text
    assert (await where())["Opel"] == (36.5, 55)
    await talk("restart", "/game undo")
    assert (await where())["Opel"] == (5, 25)


async def test_markers_are_the_squads_and_casualties_leave_the_map(talk, where):
    await talk("/map mark piece:Roca marker:wounded", "/squad set unit:MG state:hidden")
    assert (await unit_of(talk, "Roca")).wounded
    worn = {piece.name: piece.markers for piece in table_of(await talk.game()).pieces}
    assert worn["Roca"] == ("shaken", "wounded") and worn["MG"] == ("hidden",)
    await talk("/map remove piece:MG marker:hidden", "/squad set unit:Roca state:out")
    assert not (await unit_of(talk, "MG")).hidden and "Roca" not in await where()
    await talk("/squad set unit:Opel state:immobilised")
    assert "cannot move" in (await talk("/map move piece:Opel to:5 S")).text


async def test_passengers_ride_and_get_off_where_the_vehicle_is(talk, where):
    talk.rig(1, 2)
    assert "gets into **Opel**" in (await talk("/map place piece:Puig at:B3", "/map move piece:Puig to:Opel")).text
    await talk("/squad set unit:Roca aboard:Opel", "/map move piece:Opel to:A9")
    assert {"Puig", "Roca"}.isdisjoint(await where())
    await talk("/map move piece:Puig to:15 E", "/squad set unit:Roca aboard:none")
    spots = await where()
    assert spots["Puig"] == (18, 85) and spots["Roca"] == pytest.approx((5, 85), abs=5)


def bars(said):
    return [line for line in said.text.splitlines() if "░" in line or "█" in line]


async def test_the_map_gives_a_shot_its_band_and_cover_and_typed_values_win(talk, where):
    said = await talk("/odds hit unit:Roca enemy:Jones")
    assert "27.5 cm · in sight · band up to 40 cm: 1d6 · Wood (2d6)" in said.text and "Our rulings" in said.text
    assert bars(said) == bars(await talk("/odds hit tv:3 weapon:1d6 cover:2"))
    said = await talk("/odds hit unit:Roca enemy:Jones weapon:2d6 cover:0")
    assert said.text.count("changed by hand") == 2
    assert bars(said) == bars(await talk("/odds hit tv:3 weapon:2d6"))


async def test_the_panel_measures_again_for_each_enemy_picked(talk, where):
    await talk("as ben", "/map place piece:Smith at:I3", "as zoe", "/squad show unit:Roca")
    await talk("click Shot")
    assert "1d6 weapon" in (said := await talk("pick Jones")).text and "2d6 Wood" in said.text
    assert "2d6 weapon" in (said := await talk("pick Smith")).text and "2d6 Wood" not in said.text
    talk.rig(1, 1, 1, 1, 1)
    assert "band up to 20 cm" in (await talk("click Roll")).text


async def test_a_long_move_counts_until_the_turn_is_passed_and_roll_again_measures_again(talk, where):
    talk.rig(*[1] * 6)
    first = await talk("/roll hit unit:Roca enemy:Jones")
    await talk("/map move piece:Roca to:13 E", "/map move piece:Roca to:G4")
    talk.rig(*[1] * 8)
    said = await talk.click(first.last, "Roll again")
    assert "moved over 25 cm" in said.text and "[1] [1] weapon" in said.text and "by hand" not in said.text
    assert (await talk("/game pass", "as ben", "/game pass", "as zoe", "/game status")).files
    assert "moved" not in (await talk("/odds hit unit:Roca enemy:Jones")).text


async def test_no_sight_or_range_is_queried_and_can_be_overruled_once(talk, where):
    before = (await talk.game()).seq
    asked = await talk("/roll hit unit:Puig enemy:Smith")
    assert asked.private and "building" in asked.text and "Out of range: 57.5 cm" in asked.text
    assert (await talk.game()).seq == before
    button = talk.button_id(asked.last, "Roll anyway")
    talk.rig(1, 1, 1, 1)
    assert "No line of sight" in (said := await talk("click Roll anyway")).text and not said.last.private
    await talk.click_id(button)
    assert (await talk.game()).seq == before + 1 and "No line of sight" in (await talk("/game log")).text
    assert "Out of range" not in (await talk("/odds hit unit:Puig enemy:Smith weapon:1d6")).text


async def test_a_units_card_lists_what_it_sees_and_shoots_with_a_tap(talk, where):
    assert "Smith" not in (await talk("/squad show unit:Puig")).text
    said = await talk("/squad show unit:Roca")
    # 4d6 + 3 − 2d6 ≥ 11 is 6d6 ≥ 22, which is (1 − 4332/46656) / 2.
    assert "**Jones** · 45.4% · 27.5 cm · Wood (2d6)" in said.text
    talk.rig(1, 1, 6, 6, 6, 6)
    assert not (await talk("pick Jones")).private and "Jones" not in await where()


async def test_a_friend_in_the_line_calls_for_the_aim_test(talk, where):
    await talk("/map place piece:Puig at:G4")
    assert "Friends in the line of fire: Puig" in (await talk("/odds hit unit:Roca enemy:Jones")).text
    talk.rig(2)
    assert "Aim" in (await talk("/squad show unit:Roca", "pick Jones")).text
    assert "Wood (2d6)" in (await talk("click Next: Shot")).text
    assert "Pick how far" in (await talk("/squad show unit:Roca", "click Move")).text


async def test_morale_measures_the_distance_to_a_leader(talk, where):
    said = await talk("/odds morale unit:Roca")
    assert "89.4%" in said.text and "Puig, at 17.5 cm" in said.text
    said = await talk("/odds morale unit:MG")
    assert "41.7%" in said.text and "too far" in said.text


async def test_a_blast_rolls_for_everyone_within_its_radius(talk, where):
    await talk("/map place piece:MG at:65/45")
    assert "Jones" in (said := await talk("/odds blast at:65/50 radius:4")).text and said.private
    assert "radius" in (await talk("/roll blast at:G5")).text
    assert "Nobody" in (await talk("/roll blast at:L12 radius:5")).text
    talk.rig(2, 3, 6)
    said = await talk("/roll blast at:65/50 radius:4")
    assert "team, hit off its base" in said.text and "in a building or wood" in said.text and said.files
    assert [man.shaken for man in (await unit_of(talk, "MG")).men] == [False, True]
    assert (await unit_of(talk, "Jones")).wounded and not (await unit_of(talk, "Roca")).shaken


async def test_a_whole_game_with_its_export_proof_luck_and_erasure(talk, where, tmp_path):
    await talk("/map move piece:Roca to:G6.2", "/roll blast at:K1 radius:2", "/roll spot unit:Roca enemy:Jones")
    passed = await talk("/game pass")
    assert passed.pings == ["ben"] and passed.files and (await talk("wait 49h")).files
    await talk("/odds hit unit:Roca enemy:Jones", "/roll morale unit:Puig", "/roll hit unit:Roca enemy:Jones")
    before, path = await where(), await exported(talk, tmp_path)
    assert "zoe" in (await talk("/game luck")).text
    await talk("in table-2", f"/game import file:{path}", "restart")
    assert await where() == before
    await talk("/privacy", "click Erase my data", "click Erase it for good", "as ben", "/game log all:true")
    stored = (await everything_stored(talk)).lower()
    assert "zoe" not in stored and "roca" not in stored and "puig" not in stored
    await talk("in table-1", "/game end", "click End the game")
    path = await exported(talk, tmp_path)
    assert verify.main([str(path)]) == verify.VERIFIED


async def test_proof_finds_a_move_or_a_blast_that_does_not_follow_from_its_dice(talk, where):
    talk.rig(4, 6)
    await talk("/map move piece:Roca to:40 S", "/roll blast enemy:Smith radius:2")
    game = await talk.game()
    moved, blasted = await history.events_between(talk.club.bot.store.database, game.id, game.seq - 1, game.seq)
    assert walks.replays(moved) and blasts.replays(blasted) and shares_of(moved, None).dice == [(moved.user_id, 6, 4)]
    assert not follows_from_dice(replace(moved, dice=((6, 1),))) and not follows_from_dice(
        replace(blasted, dice=((6, 1),))
    )
    moved.data["changes"][0]["length"], blasted.data["tests"][0]["outcomes"] = 40, ["safe"]
    assert not follows_from_dice(moved) and not follows_from_dice(blasted)


async def test_two_full_squads_fit_their_cards(talk):
    for user, edge in (("zoe", "F6"), ("ben", "F7")):
        await talk(f"as {user}", *(["/game new opponent:ben", "/map new"] if user == "zoe" else []))
        await talk(f"/squad add name:{user * 12} tv:3 type:team crew:10 count:25", f"/squad deploy at:{edge}")
    assert "more" in (await talk(f"/squad show unit:{'ben' * 12} 1")).text
    assert "more" in (await talk("/odds blast at:F6 radius:50")).text
    assert not (await talk("/roll blast at:F6 radius:50")).private
    assert "Blast at F6" in (await talk("/game log")).text


async def test_a_squad_is_not_offered_the_enemys_edge_and_takes_it_only_in_public(talk, mustered):
    await talk("/squad deploy at:north", "as ben")
    offered = (await talk("/squad deploy")).buttons
    assert "South" in offered and "North" not in offered
    for line in ("/squad deploy at:north", "/squad deploy at:B1", "/map place piece:Smith at:H2"):
        said = await talk(line)
        assert said.private and "along that edge (North)" in said.text and "Smith" not in await mustered()
    said = await talk("click Do it anyway")
    assert said.pings == ["zoe"] and "along that edge" in said.text and "Smith" in await mustered()


async def test_units_never_stack_but_may_swap_places(talk, where):
    await talk("/map place piece:Puig at:E9", "/map place piece:Roca at:E9", "/map move piece:MG to:K9 > E9")
    spots, radii = await where(), {"Smith": 1.25, "Puig": 1.25, "Roca": 1.25, "MG": 3}
    assert spots["Smith"] == (45, 85) and all(dist(spots[name], (45, 85)) < 6 for name in radii)
    assert all(dist(spots[a], spots[b]) > radii[a] + radii[b] - 0.02 for a, b in combinations(radii, 2))
    await talk("as ben", "/map place", 'fill lines="Smith: G6\nJones: E9"')
    assert ((await where())["Smith"], (await where())["Jones"]) == ((65, 55), (45, 85))
