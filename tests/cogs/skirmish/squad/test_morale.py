import pytest

from tests.games.skirmish.squads import muster, unit_of


@pytest.fixture(autouse=True)
async def broken(talk, tmp_path):
    """Ana owes a test for Sgt. Puig (TV 4, leader), García (TV 3, near him) and the MG (TV 3)."""
    await muster(talk, tmp_path)
    await talk("/squad set break_point:1", "/squad set unit:García near_leader:true", "/squad set unit:Núñez state:out")


async def squad(talk):
    return (await talk.game()).state.squads[0]


async def test_units_tested_by_command_settle_what_is_due(talk):
    assert "2 units have still" in (await talk('/roll morale unit:Puig dice:"6 6"')).text
    await talk('/roll morale unit:MG dice:"6 6"', "restart")
    assert "1 unit has still" in (await talk("/game status")).text
    await talk('/roll morale unit:García dice:"6 6"')
    assert not (await squad(talk)).morale_due and not (await unit_of(talk, "García")).near_leader


async def test_nobody_is_tested_twice_and_a_leader_who_fled_still_counts(talk):
    await talk('/roll morale unit:Puig dice:"1 1"')
    talk.rig(3, 4, 4, 4)  # García 7 + the leader's 4; MG 8 + 3
    assert "García** stays" in (await talk("click Test the rest")).text
    assert [unit.name for unit in (await squad(talk)).active] == ["García", "MG"]


async def test_another_loss_starts_the_tests_again(talk):
    await talk('/roll morale unit:Puig dice:"6 6"', "/squad set unit:MG state:out man:1")
    assert len((await squad(talk)).untested) == 3


@pytest.mark.parametrize("code", ["en", "es", "ca"])
async def test_a_channel_that_asks_is_asked(talk, code):
    await talk("/settings rerolls mode:ask", f"/settings language language:{code}")
    status = await talk("/game status")
    talk.rig(6, 6, 6, 6, 1, 3, 4)
    plain = await talk.click(status.last, status.buttons[0])  # Puig and the MG have no re-rolls.
    assert "García" not in plain.text
    choice = await talk.click(plain.last, plain.buttons[0])
    for label in plain.buttons[:2]:  # Neither button rolls García's dice a second time.
        again = await talk.click(plain.last, label)
        assert again.private and again.buttons == choice.buttons
    await talk("restart")
    assert "**11**" in (await talk.click(choice.last, choice.buttons[0])).text  # [1 → 4] 3 + the leader's 4
    assert not (await squad(talk)).morale_due and len((await squad(talk)).active) == 3


async def test_a_bad_reputation_is_the_opponents_choice(talk):
    await talk("/settings rerolls mode:ask", "as ben", '/squad set unit:Jones attributes:"bad reputation"', "as ana")
    talk.rig(5, 5)
    assert (await talk("/game status", "click Test the squad's morale")).pings == ["ben"]
