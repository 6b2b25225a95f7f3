"""The story of a turn, as the channel, the log and the export tell it."""

from pathlib import Path

import pytest

from bot.cli import verify
from bot.games.skirmish.rules.turn.scenarios import in_objective, objective_of
from tests.cogs.skirmish.turn.playing import FIRST, order
from tests.duel import exported

MISS, KILL = (1, 2, 1, 1), (6, 6, 5, 6)
"""A rifle's dice beyond 20 cm."""
ANAS = "Puig: shoot Smith; Roca: shoot Jones; Vila: move L1"
BENS = "Smith: run B11; Jones: shoot Roca; Brown: run K11"
STORIES = {
    "en": """💀 Losses: 🔵 **Roca**
⚠️ @ana: 1 loss from breaking
🔵 **Puig** misses **Smith** in the open.
🔵 **Roca** misses **Jones** in the open.
🟧 💀 **Jones** takes out **Roca** in the open.
🔵 **Vila** moves.
🟧 **Smith** and **Brown** run.
🔔 **Turn 2** · initiative: 🔵""",
    "es": """💀 Bajas: 🔵 **Roca**
⚠️ @ana: a 1 baja de la ruptura
🔵 **Puig** falla contra **Smith** al descubierto.
🔵 **Roca** falla contra **Jones** al descubierto.
🟧 💀 **Jones** abate a **Roca** al descubierto.
🔵 **Vila** se mueve.
🟧 **Smith** y **Brown** corren.
🔔 **Turno 2** · iniciativa: 🔵""",
    "ca": """💀 Baixes: 🔵 **Roca**
⚠️ @ana: a 1 baixa de la ruptura
🔵 **Puig** falla contra **Smith** al descobert.
🔵 **Roca** falla contra **Jones** al descobert.
🟧 💀 **Jones** abat **Roca** al descobert.
🔵 **Vila** es mou.
🟧 **Smith** i **Brown** corren.
🔔 **Torn 2** · iniciativa: 🔵""",
}


async def test_it_opens_with_the_losses_folds_the_moves_and_keeps_the_dice_for_details(talk, mapped):
    await order(talk, "ana", ANAS, *FIRST)
    said = await order(talk, "ben", BENS, *MISS, *MISS, *KILL, *FIRST)
    assert f"⚔️ Turn 1\n{STORIES['en']}\n" in said.last.text and "our rulings" not in said.text
    details = (await talk("click Details")).text
    assert "**Smith** runs 20 cm to B11" in details and "[6] [6] [5] + [6] weapon + 3 TV = **26**" in details
    assert "our rulings" in details


@pytest.mark.parametrize("language", ["es", "ca"])
async def test_the_translation_the_log_and_the_report_tell_the_same_story(talk, mapped, language):
    await order(talk, "ana", ANAS, *FIRST)
    await talk(f"/settings language language:{language} scope:me")
    said = await order(talk, "ben", BENS, *MISS, *MISS, *KILL, *FIRST)
    assert STORIES[language] in said.last.text  # It calls Ana, so it is in her language.
    assert STORIES["en"] in (await talk.click(said.last, "English")).text
    assert STORIES[language] in (await talk("as ana", "/game log")).text
    (report,) = (data.decode() for name, data in (await talk("/game export")).files.items() if ".txt" in name)
    in_words = STORIES[language].replace("🔵", "[ana]").replace("🟧", "[ben]").replace("💀 ", "").replace("🔔 ", "")
    assert all(line.replace("*", "") in report for line in in_words.splitlines()[2:])


async def test_a_friendly_fire_death_reads_as_one(talk, mapped):
    await talk("/map place piece:Puig at:F6")
    talk.rig(*FIRST)
    await talk("/squad act unit:Roca enemy:Jones")
    talk.rig(5, *KILL)
    said = await talk("as ben", "click Let it go")
    assert "⚠️ **Friendly fire!** **Roca** takes out **Puig** while firing at **Jones**." in said.text
    assert "💀 Losses: 🔵 **Puig**" in said.text


async def test_a_blast_says_where_it_fell_and_whom_it_hurt(talk, mapped):
    await talk('/squad set unit:Roca weapons:"Grenade"', "as ben", "/map place piece:Jones at:F5", "as ana")
    await order(talk, "ben", "Smith: wait; Jones: wait; Brown: wait", *FIRST)
    # Off target: it drifts 6 cm south, and the blast table's 5, less 1 for the miss, wounds.
    said = await order(talk, "ana", "Roca: grenade Jones; Puig: wait; Vila: wait", *MISS, 6, 6, 5, *FIRST)
    assert "💥 **Roca** throws a grenade at **Jones**, and it lands in F6: **Jones** is wounded." in said.text
    assert "it drifts [6] cm, in direction [6]" in (await talk("click Details")).text


async def test_it_says_what_became_of_an_order_that_gave_way(talk, mapped):
    await talk("/squad set unit:Puig state:shaken")
    await order(talk, "ben", "Smith: wait; Jones: wait; Brown: wait", *FIRST)
    said = await order(talk, "ana", "Puig: shoot Smith; Vila: shoot Brown; Roca: wait", *FIRST)
    assert "**Puig** has to rally" in said.last.text and "**Vila** has no target" in said.last.text


async def test_the_call_says_why_the_orders_stopped(talk, mapped):
    await order(talk, "ben", "Smith: wait", *FIRST, asks="leader")
    said = await talk("as ana", "/squad act unit:Puig enemy:Smith")
    assert said.last.text.startswith("@ben: do you react? The leader is under attack.\n") and said.pings == ["ben"]
    assert (
        "the orders stop here. The leader is under attack." in (await talk("/game log all:true", "click Latest")).text
    )


async def test_a_turns_end_counts_the_units_in_the_circle_and_the_game_verifies(talk, tmp_path):
    await talk("/game new opponent:ben scenario:farm")
    await talk("/squad orders", "click The rest watch", "click Send")
    await talk("as ben", "/squad orders", "click The rest watch", "click Send")
    held = in_objective(state := (await talk.game()).state, objective_of(state))
    assert held[1] and f"🎯 In the circle: 🔵 {held[0]} 🟧 {held[1]}" in (await talk("as ana", "/game log")).text
    await talk("/game concede", "click Concede", "click Close the game", "as ben", "click Agree to close it")
    assert verify.main([str(await exported(talk, tmp_path, "click Export"))]) == verify.VERIFIED


async def test_the_last_digest_counts_the_circle_though_nobody_moved(talk):
    await talk("/game new opponent:ana scenario:patrol", "/squad rules number:turns value:1")
    for side in ("mine", "other"):
        said = await talk(f"/squad orders side:{side}", "click The rest watch", "click Send")
    assert "🎯 In the circle: 🔵 0 🟧 0" in said.text and "Winner" in said.last.text


async def test_the_second_releases_turns_are_told_too(talk):
    await talk(f"/game import file:{Path(__file__).parents[3] / 'fixtures' / 'release-2' / 'orders.json'}")
    said = await talk("/game log all:true")
    assert (
        "**Sgt Hale** wins the initiative" in said.text
        and "**Cole** runs · 📍 B3" in said.text
        and "cannot read" not in said.text
    )
