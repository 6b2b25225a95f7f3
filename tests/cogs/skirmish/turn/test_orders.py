"""Orders: what they do, when they stop, and that they stay secret."""

import re

import pytest

from bot.store.timers import Timers
from bot.ui.context import Answered, Context
from tests.cogs.skirmish.turn.playing import FIRST, SECOND, awaited, now, order
from tests.duel import everything_stored, exported
from tests.games.skirmish.squads import unit_of

SECRET = "Puig: reload; Roca: run Hideout; Vila: wait"


async def test_both_queues_are_played_in_alternation_as_one_digest(talk, squads):
    said = await order(talk, "ana", "Roca: run left; Puig: move up; Vila: hide", *FIRST)
    assert said.pings == ["ben"]
    said = await order(talk, "ben", "Brown: run right; Jones: hide; Smith: move down", *FIRST)
    (digest,) = [each for each in said if not each.private]
    told = [beat["unit"] for beat in (await talk.events())[-1].data["beats"] if beat["beat"] == "declared"]
    assert told == [(await unit_of(talk, name)).id for name in ("Brown", "Puig", "Jones", "Vila", "Smith")]
    assert (await now(talk)).number == 2 and digest.pings == ["ana"]


async def test_orders_leak_nowhere_and_survive_a_restart(talk, squads, tmp_path):
    await order(talk, "ana", SECRET, *SECOND)
    await talk("restart")
    for user in ("ben", "organiser", "carl"):
        await talk(f"as {user}")
        for line in ("/game status", "/game log all:true", "/squad orders", "/squad orders side:other", "/privacy"):
            assert "Hideout" not in (await talk(line)).text
    for user in ("ben", "organiser", "ana"):
        await talk(f"as {user}")
        assert b"Hideout" not in (await exported(talk, tmp_path)).read_bytes()
    assert "Hideout" not in str([each.embeds for each in talk.everything() if not each.is_ephemeral])
    assert "Hideout" in (await talk("as ana", "/squad orders")).text
    assert "**Roca** runs · 📍 Hideout" in (await order(talk, "ben", "Smith: wait; Jones: wait; Brown: wait")).text


async def test_the_opponent_cannot_open_or_send_them_by_their_buttons(talk, squads):
    await order(talk, "ana", SECRET, *SECOND)
    game = await talk.game()
    await talk("as ben")
    for control in ("send", "form", "clear", "again"):
        said = await talk.click_id(f"sr:orders.{control}:{game.id}:{game.version}:0:1")
        assert said.private and "Hideout" not in said.text and not talk.result.modal
    assert (await talk.game()).seq == game.seq


async def test_they_can_be_changed_until_carried_out_and_an_undo_brings_the_old_ones_back(talk, squads):
    await order(talk, "ana", SECRET, *SECOND)
    waiting = await talk("as ben", "/game status")
    said = await order(talk, "ana", "Puig: reload; Roca: run Barn; Vila: wait")
    assert not said.pings
    await talk("/game undo", "as ben")
    assert "earlier orders stand" in (await talk("as ana", "/squad orders")).text
    said = await order(talk, "ben", "Smith: wait; Jones: wait; Brown: wait")
    assert "Hideout" in said.text and "Barn" not in said.text and waiting.buttons


async def test_sending_orders_leaves_the_opponents_buttons_working(talk, squads):
    asked = await order(talk, "ana", SECRET, *SECOND)
    await order(talk, "ana", "Puig: reload")
    await talk("as ben")
    assert "your action" in (await talk.click(asked.last, "I act first")).text


async def test_erasure_and_closing_delete_them(talk, squads):
    await order(talk, "ana", SECRET, *SECOND)
    await talk("/privacy", "click Erase my data", "click Erase")
    assert "Hideout" not in await everything_stored(talk)
    assert "your action" in (await talk("as ben", "/game status", "click I act first")).text


async def test_a_standing_reaction_fires_at_the_first_enemy_seen_to_move(talk, mapped):
    await order(talk, "ben", "Jones: watch; Smith: wait; Brown: wait", *FIRST)
    assert "**Jones**" not in (await talk("as ana", "/squad act unit:Vila action:move to:L1")).text
    assert "**Jones**" not in (await talk("/squad act unit:Puig action:reload")).text
    talk.rig(*SECOND, 6, 6, 6, 6)
    said = await talk("/squad act unit:Roca action:run to:F5")
    assert "**Jones** takes out **Roca** in the open" in said.text and not (await unit_of(talk, "Roca")).active


@pytest.mark.parametrize(("target", "waits_for"), [("Smith", ["ben"]), ("Jones", ["ana"])])
async def test_a_player_can_ask_to_be_told_only_if_their_leader_is_shot_at(talk, mapped, target, waits_for):
    await order(talk, "ben", "Smith: wait", *FIRST, asks="leader")
    talk.rig(*[1] * 4)
    await talk("as ana", f"/squad act unit:Roca enemy:{target}")
    assert await awaited(talk) == waits_for


async def test_with_that_default_off_a_lost_target_stops_the_turn_and_only_its_player_learns_whose(talk, mapped):
    await order(talk, "ben", "Smith: wait; Jones: wait; Brown: wait", *FIRST)
    await talk("as ana", "/squad orders", "click Defaults", "pick rally")
    said = await order(talk, "ana", "Roca: shoot Jones; Puig: shoot Jones; Vila: move L1", 6, 6, 5, 6)
    assert "Puig" not in said.last.text.split("🖼")[0] and (await unit_of(talk, "Vila")).id in (await now(talk)).acted
    assert (await talk.events())[-1].data["beats"][-1]["why"] == "impossible"
    assert await awaited(talk) == ["ana"] and "no longer in the fight" in (await talk("/squad orders")).text


async def test_every_bad_line_is_named_and_the_text_is_kept(talk, mapped):
    said = await order(talk, "ana", "Roca: dance; Smith: run H5; Puig: run Z99; Vila: reload")
    assert said.private and said.text.count("⚠️") == 3 and not await now(talk)
    assert "Roca: dance" in (await talk("click Edit my lines")).text


@pytest.mark.parametrize(
    ("locale", "lines"),
    [
        ("en", "Roca runs 10 S; Puig: fires at Smith; Vila: return fire"),
        ("es", "Roca: corre 10 al sur; Puig dispara a Smith; Vila: devolver el fuego"),
        ("ca", "Roca: corre 10 cap al sud; Puig: dispara a Smith; Vila: respon al foc"),
    ],
)
async def test_orders_are_read_in_each_language_and_read_back_as_written(talk, mapped, locale, lines):
    await talk("/squad orders", "click Type them")
    first = await talk(f'fill lines="{lines}" then=check')
    assert "1. **Roca** runs" in first.text and "2. **Puig** fires at **Smith**" in first.text
    await talk(f"/settings language language:{locale}", "/squad orders")
    game = await talk.game()
    await talk.click_id(f"sr:orders.form:{game.id}:{game.version}:0:1")
    written = talk.result.modal["components"][0]["component"]["value"]
    await talk(f'fill lines="{written}" then=check', "/settings language language:en")
    assert (await talk("/squad orders")).text == first.text


async def test_orders_by_taps_alone(talk, mapped):
    await talk("/squad orders", "pick Roca", "pick South", "pick Puig", "pick shoot.0")
    game = await talk.game()
    said = await talk("click The rest watch")
    assert "1. **Roca** runs" in said.text or "1. **Roca** moves" in said.text
    assert "**Vila** · Fires at the first enemy seen to move" in said.text and game.seq == (await talk.game()).seq
    assert "None this turn" in (await talk("click Clear")).text


async def test_last_turns_orders_can_be_repeated_but_not_sent_late(talk, mapped):
    await order(talk, "ben", "Smith: wait; Jones: wait; Brown: wait", *FIRST)
    old = await talk("as ana", "/squad orders")
    send = talk.button_id(old.last, "Send")
    await order(talk, "ana", "Roca: move 10 S; Puig: move B4; Vila: wait", *FIRST)
    assert "were for turn 1" in (await talk.click_id(send)).text
    said = await talk("/squad orders", "click As last turn")
    assert "**Roca** moves cautiously · 📍 10 S" in said.text and "Puig is already there" in said.text


async def test_taking_back_an_action_that_met_the_opponents_orders_needs_their_yes(talk, squads):
    await order(talk, "ben", "Smith: wait; Jones: wait; Brown: wait", *FIRST)
    await talk("as ana", "/squad act unit:Roca action:run")
    assert (await talk("/game undo")).pings == ["ben"]


async def test_an_imported_game_goes_on_without_them(talk, squads, tmp_path):
    await order(talk, "ana", SECRET, *SECOND)
    path = await exported(talk, tmp_path)
    await talk("in table-2", f"/game import file:{path}")
    assert "orders sent" not in (await talk("/game status")).text
    assert (await talk("as ben", "/squad act unit:Jones action:run")).pings == ["ana"]


async def test_a_side_that_had_stopped_comes_back_in_with_new_orders(talk, mapped):
    await order(talk, "ana", "Puig: watch; Roca: watch; Vila: watch", *FIRST)
    asked = await talk("as ben", "/game status")
    said = await order(talk, "ana", "Puig: watch; Roca: watch; Vila: move L1")
    assert "✅ Sent" in said.text and await awaited(talk) == ["ben"]
    await talk("as ben")
    assert "**Vila** moves 10 cm to L1" in (await talk.click(asked.last, "No more actions")).text


async def test_the_receipt_says_in_private_which_orders_will_not_run(talk, mapped):
    said = await order(talk, "ana", "Roca: hide; Vila: shoot; Puig: wait", *FIRST, asks="leader")
    (receipt,), (digest,) = ([each for each in said if each.private == private] for private in (True, False))
    assert "Roca must be in or beside cover" in receipt.text and "Vila has no enemy in sight" in receipt.text
    assert "Roca" not in digest.text.split("🖼")[0] and "hide" not in str((await talk.events())[-1].data)


async def test_a_channel_that_asks_stops_a_turn_of_orders_at_a_reroll(talk, squads):
    await talk("/settings rerolls mode:ask", "/squad set unit:Roca attributes:marksman")
    await order(talk, "ana", "Roca: shoot Jones, cover 0; Puig: wait; Vila: wait", *FIRST)
    said = await order(talk, "ben", "Smith: wait; Jones: wait; Brown: wait", 1, 2, 2, 2, 2)
    assert said.pings == ["ana"] and "Re-roll the 1" in said.buttons


async def test_a_route_that_waits_for_a_reaction_shows_only_as_far_as_this_move(talk, mapped, tmp_path):
    await order(talk, "ana", "Roca: run F5 > F7 > A7", *FIRST)
    last = (await now(talk)).declared[0].to[-1]
    await talk("as ben", "/squad set unit:Roca state:out")  # Its request holds a whole state.
    shown = [(await talk(line)).text for line in ("/game status", "/game log all:true", "/map show")]
    shown += [data.decode() for data in (await talk("/privacy", "click Export my data")).files.values()]
    for user in ("ben", "organiser"):
        await talk(f"as {user}")
        shown.append((await exported(talk, tmp_path)).read_text())
    point = re.compile(rf"\bA7\b|\[\s*{last[0]:g}(\.0)?,\s*{last[1]:g}(\.0)?\s*\]")
    assert len(shown) >= 6 and not any(map(point.search, shown))
    await talk("as ana")
    assert point.search((await exported(talk, tmp_path)).read_text())


def digests(talk, words):
    return [each for each in talk.everything() if not each.is_ephemeral and words in str(each.embeds)]


@pytest.mark.parametrize("dies_in", ["show", "cancel", None])
async def test_a_stored_run_is_posted_once_whenever_the_bot_dies(talk, squads, monkeypatch, dies_in):
    async def die(*_args, **_kwargs):
        raise Answered

    with monkeypatch.context() as patch:
        if dies_in:
            patch.setattr({"show": Context, "cancel": Timers}[dies_in], dies_in, die)
        await order(talk, "ana", "Roca: run Barn", *FIRST)
    assert len(digests(talk, "Barn")) == (dies_in != "show")
    said = await talk("restart", "wait 2m")
    assert said.pings == (["ben"] if dies_in == "show" else [])
    await talk("wait 30m")
    assert len(digests(talk, "Barn")) == 1
    assert "your action" in (await talk("as ben", "click Let it go")).text
