"""What the pictures of a kept turn show, read from their descriptions."""

import pytest

from bot.demo.transcript import MENU, controls
from bot.tabletop.play.kind import table_of
from bot.tabletop.play.replay import changes
from tests.cogs.skirmish.turn.playing import FIRST, order

KILL, MISS = (6, 6, 5, 6), (1, 2, 1, 1)
"""A rifle's dice beyond 20 cm."""


def described(said):
    """Of the last picture that these messages carry."""
    return [file["description"] for seen in said if seen.source for file in seen.source.attachments][-1]


async def shoot(talk, faces):
    """Roca fires at Jones, who lets it go."""
    talk.rig(*FIRST)
    await talk("/squad act unit:Roca action:shoot enemy:Jones", "as ben")
    talk.rig(*faces)
    return await talk("click Let it go")


async def test_a_kill_is_a_hit_and_a_cross_until_it_is_undone(talk, mapped):
    before = table_of(await talk.game())
    alt = described(await shoot(talk, KILL))
    assert "Fire: Roca hits Jones. Fallen: Jones F9." in alt and alt.count("Jones") == 2
    assert [each.what for each in changes(before, table_of(await talk.game()))] == ["hit"]
    text = (await talk("/map show", "click As text")).text
    assert "Roca hits Jones" in text and "Fallen" in text
    await talk("/game undo", "as ana", "click Allow undo")
    alt = described(await talk("/game status"))
    assert "Fire:" not in alt and "Fallen" not in alt and "Planned: Roca fires at Jones." in alt


async def test_fire_is_shown_until_its_viewer_acts_and_the_fallen_for_good(talk, mapped):
    await shoot(talk, KILL)
    await talk("/squad act unit:Smith action:wait")
    alt = described(await talk("/map show"))
    assert "Fire:" not in alt and "Fallen: Jones F9." in alt


async def test_a_small_action_is_framed_and_the_whole_table_is_a_tap_away(talk, mapped):
    said = await shoot(talk, MISS)
    assert described(said).startswith("Close-up") and "Roca misses Jones" in described(said)
    assert "Vila" not in described(said)
    whole = await talk("as carl", "click Whole table")
    assert whole.private and described(whole).startswith("Table of") and "Vila K1" in described(whole)
    assert "Roca misses Jones" in described(whole)


async def test_a_wide_action_shows_the_whole_table_and_offers_no_other(talk, mapped):
    await order(talk, "ana", "Puig: run B1\nVila: run L1\nRoca: wait", *FIRST)
    said = await order(talk, "ben", "Smith: wait\\nJones: wait\\nBrown: wait")
    assert described(said).startswith("Table of") and "Whole table" not in said.buttons


async def test_planned_moves_and_shots_are_in_the_private_panel_and_in_no_public_picture(talk, mapped):
    await talk("as ben", "/squad orders", "click Type them")
    panel = await talk('fill lines="Smith: run B11\nJones: shoot Roca" then=check')
    assert panel.private and "Planned: Smith B9 → B11, Jones fires at Roca." in described(panel)
    talk.rig(*FIRST)
    await talk("click Send", "as ana")

    async def public():
        said = [await talk(line) for line in ("/game status", "/map show")]
        return [(described(each), each.files) for each in said]

    sealed = await public()
    assert not any("Planned" in alt or "B11" in alt for alt, _files in sealed)
    await order(talk, "ben", "Smith: run D9\nJones: shoot Puig")
    await talk("as ana")
    assert await public() == sealed


@pytest.mark.parametrize(
    ("name", "seen"), [("Roca", "Enemies in sight: Smith, Jones, Brown."), ("Vila", "No enemy is")]
)
async def test_a_units_panel_shades_what_it_does_not_see(talk, mapped, name, seen):
    said = await talk("/squad orders", f"pick {name}")
    assert said.private and f"Shaded: Out of sight of {name}. {seen}" in described(said)


async def test_a_grenade_is_a_blast_and_no_line_of_fire(talk, mapped):
    await talk("/squad set unit:Roca weapons:Grenade")
    talk.rig(*FIRST)
    said = await talk("/squad act unit:Roca action:grenade to:F5", "as ben")
    talk.rig(6, 6, 5, 6)
    said = await talk("click Let it go")
    assert "Fire: a blast at F5." in described(said)
    (blast,) = [each for each in table_of(await talk.game()).trails if each.fired]
    assert (blast.path, blast.radius) == (((55, 25), (55, 45)), 5)


async def test_symbols_follow_rank_weapon_and_job(talk, mapped):
    await talk("/squad set unit:Roca weapons:Kar98k; Panzerfaust")
    symbols = {piece.name: piece.symbol for piece in table_of(await talk.game()).pieces}
    assert [symbols[name] for name in ("Puig", "Roca", "Vila", "Jones")] == ["leader", "launcher", "medic", "rifle"]


async def test_the_prone_and_empty_markers_are_the_units_own(talk, mapped):
    await talk("/map mark piece:Roca marker:prone")
    said = await talk("/map mark piece:Roca marker:empty")
    roca = (await talk.game()).state.squads[0].units[1]
    assert roca.prone and roca.empty == (0,) and "Roca F3 (Prone, Empty weapon)" in described(said)
    said = await talk("/map mark piece:Roca marker:carrying")
    assert said.private and "cannot be changed by hand" in said.text


async def test_a_scenarios_circle_is_its_objective(talk):
    assert "The objective is around G7." in described(await talk("/game new opponent:ben scenario:patrol"))


async def test_the_orders_panel_shades_from_the_end_of_a_move_in_its_readers_language(talk, mapped):
    await talk("/settings language language:ca", "/squad orders", "click Escriu-les")
    panel = (await talk('fill lines="Vila: run K3" then=check')).last.source
    (menu,) = [each for each in controls(panel, MENU) if each["placeholder"] == "Mostra què veu una unitat…"]
    (vila,) = [option["value"] for option in menu["options"] if option["label"] == "Què veu Vila"]
    await talk.actor.select(talk._clickable(panel), [vila], custom_id=menu["custom_id"])
    alt = described(talk.news())
    assert "El que Vila no veurà després de moure's. Enemics a la vista: Smith, Jones, Brown." in alt
    assert "Previst: Vila K1 → K3." in alt
