from unittest.mock import Mock

import pytest

from bot.store.database import Unavailable
from tests import toy


@pytest.fixture(autouse=True)
def with_toy(add_game):
    add_game(toy)


async def test_buttons_and_the_game_outlive_a_restart(talk):
    talk.rig(4, 5)
    await talk("/toy new", "click Run", "restart")
    assert "Total 9" in (await talk("click Run")).text


async def test_a_second_click_changes_nothing_and_shows_the_state(talk):
    first = (await talk("/toy new")).last
    talk.rig(4, 5)
    await talk.click(first, "Run")
    said = await talk.click(first, "Run")
    assert said.private and "out of date" in said.text and "Total 4" in said.text
    assert [event.action for event in await talk.events()] == ["race.new", "race.run"]


async def test_only_the_player_can_act(talk):
    said = await talk("/toy new", "as ben", "click Run")
    assert said.private and "Only @ana" in said.text


async def test_a_button_does_not_reach_another_channel(talk):
    button = talk.button_id((await talk("/toy new")).last, "Run")
    await talk("in table-2", "/toy new")
    assert "out of date" in (await talk.click_id(button)).text
    assert (await talk.game()).state.total == 0
    await talk("in table-1")
    assert (await talk.game()).state.total == 0


async def test_starting_over_asks_first_and_reveals_the_old_seed(talk):
    await talk("/toy new", "pick Far")
    old = await talk.game()
    assert (await talk("/toy new")).private
    await talk("click Keep it")
    assert (await talk.game()).state.total == 50
    said = await talk("/toy new", "click End it and start anew")
    assert old.seed.hex() in said.hashes and "Total 0" in said.last.text
    assert (await talk.game()).seed != old.seed


async def test_a_finished_game_is_replaced_without_asking(talk):
    said = await talk("/toy new", "pick Far", "pick 50", "/toy new")
    assert "Total 0" in said.last.text and not said.last.private


async def test_a_menu_edits_its_message(talk):
    said = await talk("/toy new", "pick Near")
    assert [seen.edited for seen in said] == [True] and "Total 1" in said.text


async def test_a_form_is_answered_after_a_restart_with_its_file(talk, tmp_path):
    (tmp_path / "a.txt").write_text("!")
    said = await talk("/toy new", "click Shout", "restart", f"fill words=*hi* file={tmp_path / 'a.txt'}")
    assert said.text == "a:b%\n\\*hi\\*\\*hi\\*!"


async def test_an_upload_over_the_limit_is_refused(talk, tmp_path):
    (tmp_path / "a.txt").write_text("!" * (2**20 + 1))
    said = await talk("/toy new", "click Shout", f"fill words=x file={tmp_path / 'a.txt'}")
    assert said.private and "limit of 1 MB" in said.text


async def test_a_refusal_is_private(talk):
    said = await talk("/toy refuse why:apple")
    assert said.private and said.text == "⚠️ No: a"


async def test_a_crash_shows_no_detail_and_is_logged(talk):
    talk.strict = False
    said = await talk("/toy crash")
    assert said.private and "Something went wrong" in said.text and "secret detail" not in said.text
    assert "/toy crash" in talk.complaints[0] and "secret detail" in talk.complaints[0]


@pytest.mark.parametrize("deferred_privately", [True, False])
@pytest.mark.parametrize("private", [True, False])
async def test_a_deferral_never_decides_who_sees_the_reply(talk, deferred_privately, private):
    said = await talk(f"/toy slow deferred_privately:{deferred_privately} private:{private}")
    signature = "\nana" if deferred_privately and not private else ""
    assert [(seen.text, seen.private) for seen in said] == [("At last" + signature, private)]


async def test_a_reply_too_long_for_discord_comes_whole_as_a_file(talk):
    talk.strict = False
    said = await talk("/toy long")
    assert said.files["sitrep.txt"].endswith(b"word end")
    assert "was cut" in talk.complaints[0]


LAPSED = ["sr:nothing::0", "sr:race.form::0:extra", "sr:correct::0:t000000000:0", "sr:panel.roll::0:~d000000000"]


@pytest.mark.parametrize("custom_id", LAPSED)
async def test_a_lapsed_button_answers_with_the_current_card(talk, custom_id):
    talk.rig(4)
    await talk("/toy new", "click Run")
    before, said = await talk.game(), await talk.click_id(custom_id)
    assert said.private and "has lapsed" in said.text and "Total 4" in said.text and "Run" in said.buttons
    assert await talk.game() == before


@pytest.mark.parametrize("custom_id", LAPSED)
async def test_with_no_game_a_lapsed_button_says_what_to_run(talk, custom_id):
    said = await talk.click_id(custom_id)
    assert said.private and "has lapsed" in said.text and "Run the command again" in said.text
    assert "/play" in said.text and not await talk.events()


@pytest.mark.parametrize("action", ["panel.roll:{}:~{}", "correct:{}:{}:0", "map.over:{}:{}", "squad.settle:{}:{}:0"])
@pytest.mark.parametrize("stored", ["text", [1], {"order": 3}, {"size": "", "units": None, "renamed": 1}])
async def test_a_draft_that_does_not_read_has_lapsed(talk, action, stored):
    await talk("/toy new")
    before = await talk.game()
    draft = await talk.club.bot.store.documents.draft(talk.actor.id, stored, before.updated_at)
    said = await talk.click_id("sr:" + action.format(f"{before.id}:{before.version}", draft))
    assert said.private and "has lapsed" in said.text and await talk.game() == before


async def test_it_works_in_a_direct_message(talk):
    talk.rig(6)
    assert "Total 6" in (await talk("in dm", "/toy new", "click Run")).text


async def test_an_outsider_may_replace_a_finished_game_only_after_a_day(talk):
    assert "Only @ana" in (await talk("/toy new", "pick Far", "pick Far", "as ben", "/toy new")).text
    assert "Total 0" in (await talk("wait 25h", "/toy new")).last.text


async def test_a_private_update_never_lands_in_a_public_answer(talk):
    said = await talk("/toy panel", "click Both")
    assert [(seen.text, seen.private) for seen in said] == [("For all", False), ("For you", True)]


async def test_a_database_fault_after_the_commit_does_not_invite_a_second_roll(talk, monkeypatch):
    await talk("/toy new")
    monkeypatch.setattr("tests.toy.status", Mock(side_effect=Unavailable("gone")))
    talk.strict = False
    assert "That was saved" in (await talk("click Run")).text
    assert len(await talk.events()) == 2
