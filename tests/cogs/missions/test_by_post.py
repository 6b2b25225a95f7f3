"""Hand-overs at a mission's table: steps taken in turn, planning ahead, and passing inside a turn."""

import io
import re
import zlib

import pytest
from PIL import Image

from bot.games.missions.rules.procedure import Stage
from bot.games.missions.rules.table.prompt import Ask, prompt
from bot.play import archive
from tests.cogs.missions import mapped
from tests.cogs.missions.tables import answer, card, end_turn, start, table, to_battle, until
from tests.duel import everything_stored, exported


def at(stage):
    return lambda state: state.attacker is not None and any(step.stage is stage for step in prompt(state).steps)


async def seal(talk, user, answers=""):
    return await talk(f"as {user}", "/mission seal", f"fill text=List {answers}")


async def test_defender_first_really_hands_over(talk):
    await start(talk, 5, at(Stage.OBJECTIVES))
    assert card(talk).pings == ["ben"] and "waiting for @ben" in (await talk("as ana", "click Done")).text
    said = await talk("as ben", "click Done")
    assert said.pings == ["ana"] and "Now: @ana (2 of 2)" in said.text
    assert "Now: @ben (1 of 2)" in (await talk("/game undo")).text


async def test_two_objectives_each_go_down_in_four_goes_the_own_half_first(talk):
    await mapped.start(talk, 2)
    await mapped.press(talk, "Done", "ana")
    halves = []
    for user in ("ana", "ben", "ana", "ben"):
        await talk(f"as {user}")
        refused = (await mapped.press(talk, "Done")).text
        name = refused.partition("on the map: ")[2].partition(".")[0]
        await mapped.place(talk, name, f"{20 + 8 * len(halves)}/24")
        halves.append((await mapped.pieces(talk))[name].at[1] < 24)
        await mapped.press(talk, "Done")
    assert halves == [True, False, False, True] and prompt(await table(talk)).ask is Ask.COUNT


async def test_a_company_given_with_the_list_is_secret_until_both_are_in(talk, tmp_path):
    await talk("/mission setup mission:5 opponent:ben")
    said = await seal(talk, "ana", "company=t0")
    await talk("as ben")
    seen = (await talk("/game log all:true")).text + (await talk("/mission status")).text + said.text
    assert "tank" not in seen.lower() and not re.search(rb"\btank\b", (await exported(talk, tmp_path)).read_bytes())
    assert "@ana attacks and @ben defends" in (await seal(talk, "ben", "company=i0")).text


async def test_the_receipt_of_a_list_asks_for_the_company(talk):
    await talk("/mission setup mission:5 opponent:ben", "/mission seal text:List", "pick i0")
    await talk("as ben", "click Go on without a list")
    assert prompt(await table(talk)).seats == (1,)
    assert "@ben attacks" in (await talk("click Plan ahead", "pick t0")).last.text


async def test_a_fair_fight_declares_only_a_fortified_company(talk):
    await talk("/mission setup mission:1 opponent:ben")
    await seal(talk, "ana", "company=t0")
    said = await seal(talk, "ben", "company=f0")
    assert "@ben has a fortified company" in said.text and (await table(talk)).forces[0].company is None


async def test_nobody_is_waited_for_at_the_steps_that_they_waived(talk):
    await talk("/mission setup mission:5 opponent:ben")
    await seal(talk, "ana", "company=t0")
    await seal(talk, "ben", "company=i0 waivers=independents,recce,reveal")
    await until(talk, at(Stage.INDEPENDENTS))
    while not (state := await table(talk)).battle:
        assert 0 in prompt(state).seats
        await answer(talk)
    log = (await talk("/game log all:true", "click Latest")).text
    assert "@ben makes no recce moves" in log and all(force.revealed for force in state.forces)


async def test_a_named_force_without_warriors_skips_their_step(talk):
    await start(talk, 5, at(Stage.OBJECTIVES))
    await talk(
        "as ana", "/mission force text:Able: 3", "as ben", '/mission force text:"Rot: 3; Blau: 3; Boss: warrior"'
    )
    await until(talk, at(Stage.INDEPENDENTS), in_reserve="Blau")
    assert "@ana has no independent teams" in (await talk("as ben", "click Done")).text


@pytest.mark.parametrize("user", ["organiser", "carl"])
async def test_only_a_player_plans_and_never_for_the_other(talk, user):
    await talk("/mission setup mission:5 opponent:ben")
    game = await talk.game()
    for name in (user, "ana"):
        await talk(f"as {name}")
        assert not (await talk.click_id(f"sr:mission.plan:{game.id}:{game.version}:1")).last.menus


async def test_a_pass_inside_a_turn_moves_the_reminder_and_the_turn_goes_on(talk):
    await to_battle(talk, 4)
    said = await talk("as ana", "/game pass note:your saves @everyone")
    assert said.pings == ["ben"] and "your saves" in said.text and "Turn 1 · Attacker" in said.text
    assert "already waiting" in (await talk("/game pass")).text and (await talk("as carl", "/game pass")).private
    assert (await talk("wait 3d")).pings[-1] == "ben"
    assert (await talk("as ben", "/mission turn")).private
    assert (await talk("/mission status", "click Hand it back", "fill note=two lost")).pings == ["ana"]
    said = await end_turn(talk)
    assert said.pings == ["ben"] and "two lost" not in said.text


def photo(tmp_path, colour):
    Image.new("RGB", (40, 30), colour).save(path := tmp_path / f"{colour}.png")
    return path


async def red_shown(talk):
    (data,) = (await talk("/mission status", "click Latest photo")).files.values()
    return Image.open(io.BytesIO(data)).getpixel((5, 5))[0] > 200


async def test_the_latest_photo_stays_on_the_status_through_turns_a_restart_and_an_undo(talk, tmp_path):
    await to_battle(talk, 4)
    await talk("as ana", f"/game pass photo:{photo(tmp_path, 'red')}", "as ben", "/game pass", "restart")
    await end_turn(talk)
    assert await red_shown(talk)
    await talk("as ben", f"/game pass photo:{photo(tmp_path, 'blue')}")
    assert not await red_shown(talk)
    await talk("/game undo")
    assert await red_shown(talk)
    await talk("as ana", "/privacy", "click Erase my data", "click Erase", "as ben")
    assert "no longer hold" in (await talk("/mission status", "click Latest photo")).text
    assert "table-1.jpg" not in await everything_stored(talk)


async def test_a_map_passes_too_and_a_solo_game_does_not(talk):
    await talk("/map new", "/map place piece:Tiger at:B2", "as ben", "/map place piece:Stuart at:H5")
    said = await talk("/game pass note:Your move")
    assert said.pings == ["ana"] and "> Your move" in said.text
    assert "nobody to pass to" in (await talk("in table-2", "/solo new mode:table", "/game pass")).text


async def test_a_table_that_had_secrets_imports_once_they_are_out_and_undo_stops_short_of_them(talk, tmp_path):
    await talk("/mission setup mission:4 opponent:ben", "as ben", '/mission force text:"Draft: 3; Spare: 3"')
    await talk('/mission force text:"Rot: 3; Blau: 3"')
    await seal(talk, "ben", "company=i0 waivers=recce,reveal")
    await seal(talk, "ana", "company=t0")
    assert "cannot be imported" in (await talk("/game export")).text
    early = await exported(talk, tmp_path)
    assert b"Blau" not in early.read_bytes()
    assert "once its secrets have been revealed" in (await talk("in table-2", f"/game import file:{early}")).text

    await talk("in table-1")
    while not (await table(talk)).battle:
        await mapped.confirm(talk, platoons=4, reserves=2, ambush=1, in_reserve="Blau", in_ambush="Rot")
    at_the_start = await table(talk)
    await end_turn(talk, 1)
    before, path = await table(talk), await exported(talk, tmp_path)
    snapshots = [zlib.decompress(event.before) for event in archive.read(path.read_bytes()).events if event.before]
    assert len(snapshots) == 1 and b"Draft" not in path.read_bytes() + snapshots[0]
    await talk("in table-2", f"/game import file:{path}")
    assert await table(talk) == before
    await talk("as organiser", "/game undo")
    assert await table(talk) == at_the_start
    assert "nothing to undo" in (await talk("/game undo")).text
