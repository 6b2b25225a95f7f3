"""A stated side and a waiting re-roll: who is awaited, and what undo takes back."""

import pytest

from bot.games.skirmish.rules.squads.state import MAX_WAITS
from tests.duel import exported
from tests.games.skirmish.squads import muster, unit_of

CALL = "/roll melee unit:García opponent:ben"
FORCED = "/roll hit unit:García enemy:Jones mods:hidden"
"""Ben may force a re-roll."""


@pytest.fixture(autouse=True)
async def squads(talk, tmp_path):
    await muster(talk, tmp_path)
    await talk("/settings rerolls mode:ask")


async def awaited(talk):
    """Those whom `/game mine` says that a game waits for. Ana speaks next."""
    found = [name for name in ("ben", "ana") if "1 game is waiting" in (await talk(f"as {name}", "/game mine")).text]
    return sorted(found)


async def test_a_stated_side_is_awaited_and_answered_from_the_reminder(talk):
    await talk(CALL, "restart")
    assert await awaited(talk) == ["ben"]
    reminder = await talk("wait 49h")
    assert reminder.pings == ["ben"] and "waiting for @ben to state their side" in reminder.text
    await talk("as ben")
    await talk.click(reminder.last, "State my side")
    talk.rig(1, 1, 1, 4, 4, 3)
    await talk("pick Jones", "click Roll")  # 11 + TV 3 is a wound
    assert (await unit_of(talk, "García")).wounded and await awaited(talk) == ["ana"]


@pytest.mark.parametrize(
    ("code", "button"), [("en", "Choose the re-roll"), ("es", "Elegir la repetición"), ("ca", "Tria la repetició")]
)
async def test_a_waiting_reroll_is_awaited_and_offered_by_the_status(talk, code, button):
    talk.rig(2, 6, 4, 1)
    await talk(FORCED)
    assert await awaited(talk) == ["ben"]
    choice = await talk(f"/settings language language:{code}", "as ben", "/game status", f"click {button}")
    assert not (await talk.click(choice.last, choice.buttons[1])).private
    assert (await talk.game()).state.waits == ()


async def test_the_bot_choosing_ends_the_wait(talk):
    talk.rig(2, 6, 4, 1)
    await talk(FORCED, "wait 25h")
    assert await awaited(talk) == ["ana"]


async def test_undo_offers_the_waiting_shot_and_then_it_cannot_go_on(talk):
    talk.rig(2, 6, 4)
    shot = await talk("/squad set unit:MG state:hidden", FORCED)
    asked = await talk("/game undo")
    assert "García → Jones" in asked.text and asked.pings == ["ben"]
    await talk("as ben", "click Allow undo")
    assert "no longer waiting" in (await talk.click(shot.last, "Keep the roll")).text
    assert "Nobody chose" not in (await talk("wait 25h")).text
    assert (await unit_of(talk, "MG")).hidden and not (await unit_of(talk, "Jones")).harmed
    assert await awaited(talk) == ["ana"]


async def test_one_undo_takes_back_a_shot_with_its_choices(talk):
    talk.rig(2, 6, 4)
    await talk("/squad set unit:MG state:hidden", FORCED, "as ben", "click Keep the roll")
    assert (await unit_of(talk, "Jones")).harmed
    await talk("/game undo", "as ana", "click Allow undo")
    assert not (await unit_of(talk, "Jones")).harmed and await awaited(talk) == ["ana"]
    await talk("/game undo", "as ben", "click Allow undo")
    assert not (await unit_of(talk, "MG")).hidden


async def test_a_side_is_withdrawn_only_by_whoever_stated_it(talk):
    call = await talk(CALL)
    assert "only they can" in (await talk("as ben", "/game status", "click Withdraw the challenge")).text
    await talk("as ana", "click Withdraw the challenge")
    assert await awaited(talk) == ["ana"]
    await talk("as ben")
    assert "no longer waiting" in (await talk.click(call.last, "State my side")).text
    await talk("as ana", "/game undo")
    assert await awaited(talk) == ["ben"]


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("/game undo", "ana"),
        ('/roll melee unit:García enemy:Jones dice:"3 3 3 / 1 1 1"', "ana"),
        ("/squad set unit:García state:out", "ana"),
        ('/roll melee unit:Núñez enemy:Jones dice:"3 3 3 / 1 1 1"', "ben"),
    ],
)
async def test_a_call_that_needs_no_answer_stops_counting(talk, line, left):
    await talk(CALL, line)
    assert await awaited(talk) == [left]


async def test_an_onlooker_makes_nobody_awaited(talk):
    await talk("as carl", "/roll melee tv:4 opponent:ben")
    assert await awaited(talk) == ["ana"]


async def test_a_stated_side_survives_export_and_import(talk, tmp_path):
    await talk(CALL)
    path = await exported(talk, tmp_path)
    talk.rig(4, 4, 3, 1, 1, 1)
    await talk("in table-2", f"/game import file:{path}", "as ben", "/game status", "click State my side")
    await talk("pick Jones", "click Roll")
    assert (await unit_of(talk, "Jones")).wounded


async def test_only_so_many_rolls_wait_at_once(talk):
    await talk(*[CALL] * MAX_WAITS)
    assert "25 rolls are waiting already" in (await talk(CALL)).text
    assert "23 more rolls" in (await talk("/game status")).text
