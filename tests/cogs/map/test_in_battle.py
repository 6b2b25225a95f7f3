"""The map's commands in a mission. Ana attacks, and has the first turn of mission 4."""

from itertools import combinations
from math import dist

import pytest

from bot.games.missions.rules.map import deployment
from bot.games.missions.rules.procedure import Stage
from bot.games.missions.rules.table.prompt import prompt
from bot.games.missions.rules.table.reports import Survey
from tests.cogs.missions.mapped import FORCES, confirm, pieces, place, start
from tests.cogs.missions.tables import end_turn, skip_turns, table, to_battle
from tests.cogs.missions.test_map_missions import PACK, RESERVES, do_what_the_card_wants, set_up


@pytest.fixture
async def battle(talk):
    await set_up(talk, 4)
    await talk("as ana")


async def warned(talk, line, words):
    """Whether it is only warned of, in private."""
    before, said = await pieces(talk), await talk(line)
    return said.private and words in said.text and "Do it anyway" in said.buttons and await pieces(talk) == before


async def quietly(talk, line):
    said = await talk(line)
    return not (said.private or said.pings or "orrection" in said.text)


async def test_a_move_is_free_until_a_turns_moves_add_up_to_too_much(talk, battle):
    for to in ("8 N", "8 S"):
        assert await quietly(talk, f"/map move piece:Able to:{to}")
    assert await warned(talk, "/map move piece:Able to:1 N", "over 16″")
    assert "over 16″" in (await talk("/map move piece:Able to:1 N try:true")).text
    said = await talk("click Commit", "click Do it anyway")
    assert said.pings == ["ben"] and said.last.text.count("over 16″") == 1
    assert await quietly(talk, "/map move piece:Charlie to:10 N > 20 S")
    assert await warned(talk, "/map move piece:Charlie to:3 N", "over 32″")
    await end_turn(talk, *[1] * 9)
    talk.user = "ana"
    assert await warned(talk, "/map move piece:Able to:1 N", "other player's turn")
    await end_turn(talk, *[1] * 9)
    talk.user = "ana"
    assert await quietly(talk, "/map move piece:Able to:6 N")


async def test_a_team_that_cannot_move_is_warned_and_does_not_shed_its_marker_alone(talk, battle):
    for piece, marker in (("Able", "pinned"), ("Charlie 1", "bailed-out"), ("Charlie 2", "bogged")):
        assert await quietly(talk, f"/map mark piece:{piece} marker:{marker}")
        assert await warned(talk, f"/map move piece:{piece} to:2 N", marker.replace("-", " "))
        before = await pieces(talk)
        assert "Allow it" in (await talk(f"/map remove piece:{piece} marker:{marker}")).buttons
        assert await pieces(talk) == before
    await talk("/map move piece:Baker to:2 N")
    assert await warned(talk, "/map mark piece:Baker marker:dug-in", "has moved")
    talk.rig(1, 1)
    await talk("/mission shoot shooter:Major shots:1 hit:4 save:3 firepower:6 target:Rot")
    assert await warned(talk, "/map mark piece:Major marker:gone-to-ground", "has fired")
    await talk("/map remove piece:Major marker:dug-in", "/mission test kind:skill needs:4 platoon:Major")
    assert await warned(talk, "/map mark piece:Major marker:dug-in", "failed a skill test")
    assert await warned(talk, "/map place piece:Baker at:36/24", "already deployed")


async def test_the_enemy_the_objectives_and_the_ground_change_only_with_a_yes(talk, battle):
    before = await pieces(talk)
    own = next(name for name, each in before.items() if each.seat is None and each.author == 0)
    for lines, words in (
        (["/map move piece:Rot 1 to:3 N", "click Correct it"], "Rot 1 moves 3″"),
        (["/map remove piece:Rot 1", "click Correct it"], "Rot 1 is destroyed"),
        ([f"/map move piece:{own} to:4 N"], f"{own} moves 4″"),
        ([f"/map remove piece:{own}"], f"{own} leaves the table"),
        (["/map place piece:Decoy at:B2 symbol:objective"], "Decoy is placed at B2"),
        (["/map terrain kind:wall from:A1 to:D1"], "A1 → D1"),
        (["/map new", "click Replace the map"], f"its pieces ({len(before)})"),
    ):
        said = await talk(*lines)
        assert words in said.text.replace("*", "") and said.pings == ["ben"] and "Allow it" in said.buttons
        assert await pieces(talk) == before
    assert "cannot wait" in (await talk("/map new terrain:random")).text
    assert "Able 1 is destroyed" in (await talk("/map remove piece:Able 1")).text.replace("*", "")
    assert "Able 1" not in await pieces(talk)


async def test_reserves_come_on_in_their_own_turn(talk, battle):
    await end_turn(talk, *[6] * 9)
    await talk("as ben", "/map place")
    assert "Gelb" in str(talk.result.modal) and "Rot" not in str(talk.result.modal)
    assert not (await place(talk, "Gelb", "36/24")).pings
    assert await warned(talk, "/map place piece:Weiss at:2/2", "no more platoons are due")


@pytest.mark.parametrize("symbol", ["", "symbol:tank"])
async def test_smoke_is_no_team_and_takes_no_objective(talk, battle, symbol):
    for name in ("Rot", "Oberst"):
        await talk("as ben", f"/mission losses platoon:{name} teams:9")
    await talk("as ana")
    assert await quietly(talk, f"/map place piece:Smoke at:Objective 1 {symbol}")
    await end_turn(talk, *[1] * 9)
    await end_turn(talk, *[1] * 9)
    (survey,) = (each for each in (await table(talk)).news if isinstance(each, Survey))
    assert survey.winner is None and not any(each.near for each in survey.objectives)


async def test_with_no_named_force_a_new_piece_in_the_battle_is_a_team_only_if_it_has_a_symbol(talk):
    await to_battle(talk, 4)
    await talk("as ana", "/map new", "/map place piece:Smoke at:F6", "/map place piece:Tiger at:F8 symbol:tank")
    await talk("as ben", "/map place piece:Smoke at:B2")
    assert {name: each.seat for name, each in (await pieces(talk)).items()} == {"Smoke": None, "Tiger": 0}
    assert len((await table(talk)).tabletop.pieces) == 3


async def test_teams_that_are_brought_back_return_to_the_map(talk, battle):
    before = await pieces(talk)
    await talk("/mission losses platoon:Able teams:3", "/mission losses platoon:Able teams:-3")
    await talk("as ben", "click Allow it")
    after = await pieces(talk)
    assert all(after[f"Able {n}"].at == before[f"Able {n}"].at for n in (1, 2, 3))
    await talk("as ana", "/mission losses platoon:Able teams:1")
    for _turn in range(2):
        await end_turn(talk, *[1] * 9)
    await talk("as ana", "/map move piece:Able to:9 N", "/mission losses platoon:Able teams:-1")
    await talk("as ben", "click Allow it")
    after = await pieces(talk)
    assert 1.49 < dist(after["Able 3"].at, after["Able 1"].at) < 2


async def test_the_set_up_keeps_its_order(talk):
    await start(talk, 4)
    listed = []
    while not (state := await table(talk)).battle:
        if owed := deployment.objectives_owed(state):
            await talk(f"as {('ana', 'ben')[state.seat_of(owed[0].placed_by)]}", "/map place")
            listed.append(talk.result.modal["components"][0]["component"]["value"])
        await do_what_the_card_wants(talk, [])
        if prompt(state).seats == (0,) and any(step.stage is Stage.MOVES for step in prompt(state).steps):
            await talk("as ben")
            assert await warned(talk, "/map move piece:Rot to:1 N", "battle has not begun")
            assert await warned(talk, "/map remove piece:Rot", "once its step is over")
            await talk("as ana")
            assert await quietly(talk, "/map move piece:Charlie to:4 N")
            listed.append("moves")
        talk.rig(6, *[1] * 20)
        await confirm(talk, in_reserve=RESERVES[prompt(state).seats[0]], in_ambush="Blau")
    assert [each.split()[0] for each in listed] == ["Objective", "Objective", "moves"]


@pytest.mark.parametrize("number", range(1, 19))
async def test_a_full_platoon_goes_down_at_the_first_try_in_every_mission(talk, monkeypatch, number):
    monkeypatch.setitem(FORCES, "ana", "Able: 10; Baker: 5 tanks; Charlie: 2 tanks; Dog: 2")
    monkeypatch.setitem(FORCES, "ben", "Rot: 10; Blau: 2 guns; Gelb: 5 tanks; Weiss: 2")
    await start(talk, number)
    picks = [each for each in PACK[number].picks.split("|") if each]
    while not (state := await table(talk)).battle and not {"Able 1", "Rot 1"} <= set(await pieces(talk)):
        for seat, (user, name) in enumerate((("ana", "Able"), ("ben", "Rot"))):
            if any(each.name == name for each in deployment.platoons_owed(state, seat)):
                await talk(f"as {user}")
                at = await legal_spot(talk, f"{name} 1")
                assert not (await talk(f"/map place piece:{name} at:{at[0]:.2f}/{at[1]:.2f}")).private
        await do_what_the_card_wants(talk, picks)
        talk.rig(6, 1, *[1] * 40)
        await confirm(talk, in_reserve=RESERVES[prompt(state).seats[0]], in_ambush="Blau")
    teams = [each for each in (await pieces(talk)).values() if each.group in ("Able", "Rot")]
    assert len(teams) == (10 if number == 18 else 20)
    assert all(dist(one.at, other.at) > 1.48 for one, other in combinations(teams, 2))


async def legal_spot(talk, team):
    """The nearest to the middle of the table, so that a platoon around it would stand half outside its zone."""
    await place(talk, team, "36/24")
    at = (await pieces(talk))[team].at
    await talk("/game undo")
    return at


@pytest.mark.parametrize("name", ["Smoke", "Smoke screen 2", "Humo", "Cortina de fum", "Ranged-in marker"])
async def test_smoke_is_no_team_before_the_battle_either(talk, name):
    await talk("/mission setup mission:4 opponent:ben", "/map new", f'/map place piece:"{name}" at:F6')
    assert (await pieces(talk))[name].seat is None


async def test_a_platoon_digs_in_after_a_skill_test_that_it_passed_in_this_turn(talk, battle):
    await talk("/map move piece:Able to:1 N", "/map move piece:Baker to:1 N")
    await skip_turns(talk, 2)
    talk.user = "ana"
    assert await warned(talk, "/map mark piece:Able marker:dug-in", "must pass a skill test")
    for name in ("Able", "Baker"):
        talk.rig(6)
        await talk(f"/mission test kind:skill needs:4 platoon:{name}")
    assert await quietly(talk, "/map mark piece:Able marker:dug-in")
    await skip_turns(talk, 2)
    talk.user = "ana"
    assert await warned(talk, "/map mark piece:Baker marker:dug-in", "must pass a skill test")


@pytest.mark.parametrize("claim", ["/game result winner:ana", "/game result winner:ana points:6-1"])
async def test_a_result_recorded_as_in_any_game_shows_what_the_table_knows(talk, battle, claim):
    said = await talk("/mission losses platoon:Able teams:3", claim)
    assert (
        all(each in said.text for each in ("6–1", "My count", "Turn 1", "objectives 1")) and "Confirm" in said.buttons
    )


@pytest.mark.parametrize(("mission", "prepared"), [(1, False), (4, True)])
async def test_before_the_battle_only_prepared_positions_dig_a_platoon_in(talk, mission, prepared):
    await start(talk, mission)
    await talk("as ana", "/map place piece:Able at:F6", "click Do it anyway")
    assert await warned(talk, "/map mark piece:Able marker:dug-in", "does not start the mission dug in") != prepared
