"""What a mission's table insists on: corrections in a battle, Strategic Withdrawal and the bombardment's saves."""

from dataclasses import replace

import pytest

from bot.games.missions.play.kind import MISSION
from bot.games.missions.rules.table.favour import may_favour
from bot.games.missions.rules.table.platoons import Location, apply_losses
from bot.games.missions.rules.table.prompt import Ask, prompt
from tests.cogs.missions.mapped import pieces, press
from tests.cogs.missions.tables import card, end_turn, on_last_card, skip_turns, start, table, to_battle
from tests.cogs.missions.test_map_missions import set_up
from tests.games.missions.driver import A, D, Driver

pytestmark = pytest.mark.usefixtures("undrawn")


async def test_a_battle_is_refereed_once_a_force_is_named(talk):
    await to_battle(talk, 4)
    assert not MISSION.referees(await table(talk))
    await talk("as ben", '/mission force text:"Rot: 3"', "as ana")
    said = await talk("/mission losses platoon:Rot")
    assert "Allow it" in said.buttons and len((await table(talk)).forces[1].roster[0].alive) == 3
    for line in ("/game pass", "as ben", "/game pass", "as ana", "/mission turn"):
        assert "orrection" not in (await talk(line)).text
    assert (await table(talk)).battle.active == 1


def marked(marker):
    return lambda platoon: platoon.with_teams([platoon.teams[0].marked(marker)])


@pytest.mark.parametrize("change", [lambda platoon: apply_losses(platoon, 1), marked("pinned"), marked("bailed-out")])
def test_only_harm_to_ones_own_force_or_help_to_the_enemys_cannot_favour(change):
    game = Driver("free-for-all").until(Ask.TURN)
    game.name(A, "Able: 3")
    before = game.table
    after = before.with_platoons(A, change(before.forces[A].roster[0]))
    assert [may_favour(before, after, seat) for seat in (A, D)] == [False, True]
    assert [may_favour(after, before, seat) for seat in (A, D)] == [True, False]


def test_digging_in_and_any_change_to_the_counts_may_favour():
    game = Driver("free-for-all").until(Ask.TURN)
    game.name(A, "Able: 3")
    before = game.table
    assert may_favour(before, before.with_platoons(A, marked("dug-in")(before.forces[A].roster[0])), A)
    assert may_favour(before, before.with_force(A, platoons=9), A)
    assert may_favour(before, replace(before, battle=replace(before.battle, elapsed=3)), A)


async def test_a_named_force_is_counted_for_its_withdrawal_and_the_platoon_must_go(talk):
    await to_battle(talk, 8, platoons=6)
    await talk("as ben", '/mission force text:"Rot: 1; Blau: 1; Gelb: 1; Weiss: 1; Lila: 1; Grau: 1"')
    await talk("/mission losses platoon:Grau")
    said = await skip_turns(talk, 5)
    assert "5 on the table + 0 on the delay counter = 5" in said.text and "Withdrawn: 0" in said.text
    assert "End turn" not in said.buttons
    assert "pick the platoon that withdraws" in (await talk("as ben", "/mission turn")).text
    assert "waiting for @ben" in (await talk("as ana", "pick Blau")).text
    said = await talk("as ben", "pick Blau")
    assert "Withdrawn: 1" in said.text and "End turn" in said.buttons
    assert (await table(talk)).forces[1].roster[1].post is Location.WITHDRAWN
    said = await skip_turns(talk, 2)
    assert "4 on the table + 0 on the delay counter = 4" in said.text and "End turn" in said.buttons


async def test_the_objectives_go_before_the_attacker_can_take_them(talk):
    await set_up(talk, 8)
    for name in ("Gelb", "Weiss", "Rot"):
        await talk("as ben", f"/mission losses platoon:{name} teams:9")
    said = await skip_turns(talk, 11)
    assert "Turn 6 · Defender" in said.text and "End turn" not in said.buttons
    assert "pick the objective" in (await end_turn(talk)).text
    await press(talk, "Take away Objective 3", "ben")
    assert "Objective 3" not in (await end_turn(talk)).text
    assert "takes away **Objective 2**" in (await end_turn(talk)).text
    assert [name for name in await pieces(talk) if name.startswith("Objective")] == ["Objective 1"]


@pytest.mark.parametrize(("faces", "saves"), [((4, 1, 6), True), ((3, 1, 2), False)])
async def test_the_bombardment_waits_for_the_defenders_saves_if_it_hits(talk, faces, saves):
    await start(talk, 17, Ask.TEAMS)
    talk.rig(*faces)
    said = await talk("as ana", "click Roll the bombardment", "fill teams=3")
    assert ("The saves are done" in said.buttons) == saves
    if saves:
        assert said.pings == ["ben"] and "teams hit: 2 of 3" in said.text
        assert "waiting for @ben" in (await talk("click The saves are done")).text
        assert (await talk("restart", "wait 49h")).pings == ["ben"]
        await talk("as ben", "click The saves are done")
    state = await table(talk)
    assert prompt(state).ask is Ask.DONE and not state.saves_due and "The saves are done" not in card(talk).buttons


async def test_platoons_added_after_deployment_are_told_and_earn_no_free_loss_once_there_is_one(talk):
    await start(talk, 4, on_last_card)
    assert "Do it anyway" not in (await talk("as ana", '/mission force text:"Able: 3; Baker: 3"')).buttons
    more = "; ".join(f"Spare {letter}: 1" for letter in "ABCDEFG")
    said = await talk("/mission losses platoon:Able teams:3", f'/mission force text:"{more}"')
    assert said.private and "already deployed" in said.text and len((await table(talk)).forces[0].roster) == 2
    assert "ben" in (await talk("click Do it anyway")).pings
    assert "5–2" in (await talk("/mission score winner:attacker")).text
