"""`/mission assault`, its panel and standing orders. The scores are those of docs/mission-rulings.md."""

import re

import pytest

from bot.demo.transcript import MENU, controls
from bot.games.missions.play import turn_log
from bot.games.missions.rules.table.platoons import Location
from tests.cogs.missions.tables import dice_of_last, end_turn, table, to_battle
from tests.cogs.missions.turn.test_start import change
from tests.games.missions.assaults import FRONT, facing_off, platoon, unprofiled

ABLE = platoon("Able", *["rifles"] * 4)
RED = platoon("Red", *["rifles"] * 3, skill="veteran")
PANZERS = platoon("Panzers", "medium-tank", "medium-tank")
TYPED = "/mission assault attacker:Able target:Red"
A_WIN = (3, 1, 1, 3, 4, 1, 1, 1, 3)
"""One hit, which is saved; one hit in the first round; and Red fails its motivation."""


async def battle(talk, own=(ABLE,), enemies=(RED,), **where):
    """Ana's turn."""
    await to_battle(talk, 1, 6, 1)
    if (await table(talk)).battle.active:
        await end_turn(talk)
    await change(talk, lambda state: facing_off(state, own, enemies, **where))
    await talk("as ana")


async def left(talk):
    state = await table(talk)
    return [len(state.platoon(seat, 1).alive) for seat in (0, 1)]


def without_rulings(said):
    """As it reads the second time."""
    return "\n".join(line for line in said.text.split("\n") if not line.startswith("⚖️"))


def public(said):
    return "\n".join(seen.text for seen in said if not seen.private)


async def test_one_tap_fights_the_proposed_assault_and_calls_nobody(talk):
    await battle(talk)
    shown = await talk("/mission assault")
    assert shown.private
    assert re.search(r"Chance to win: about \d\d%", shown.text)
    assert all(
        each in shown.text for each in ("Able → Red", "A charge of 3″", "4 against 3", "3 from Red", "simulated")
    )
    talk.rig(*A_WIN)
    said = await talk("click Charge")
    record = public(said)
    assert all(each in record for each in ("the assault wins", "1 hit of 4", "**Red**: breaks off", "pinned down"))
    assert (said.pings, await left(talk), await dice_of_last(talk)) == ([], [4, 2], list(A_WIN))
    assert "End turn" in said.buttons
    event = (await talk.events())[-1]
    assert turn_log.replays(event)
    assert "Round 1, skill 4+: [**4**] [1] [1] [1]" in (await talk("click Details")).text


async def test_the_command_fights_at_once_on_a_map_and_its_odds_roll_nothing(talk):
    await battle(talk)
    before = await talk.game()
    first, second = [await talk(TYPED + " odds:true") for _time in range(2)]
    assert first.private
    assert without_rulings(first) == second.text
    assert await talk.game() == before
    talk.rig(*A_WIN)
    assert "the assault wins" in public(await talk(TYPED))


async def test_a_hopeless_charge_needs_few_rehearsals_and_is_not_called_about_under_one_per_cent(talk):
    """Twenty shots that hit on 3+ fall short of the five hits that repel it once in 40,000 times."""
    await battle(talk, enemies=[platoon("Red", *["rifles-mg"] * 10)])
    shown = await talk("/mission assault")
    assert "Chance to win: <1%" in shown.text and "over 250 assaults" in shown.text


async def test_a_second_tap_fights_no_second_assault(talk):
    await battle(talk)
    charge = talk.button_id((await talk("/mission assault")).last, "Charge")
    talk.rig(*A_WIN)
    await talk("click Charge")
    entries = len(await talk.events())
    assert (await talk.click_id(charge)).private
    assert len(await talk.events()) == entries


async def test_other_assaults_in_reach_are_in_a_menu_and_follow_on(talk):
    baker = platoon("Baker", "rifles")
    await battle(talk, (ABLE, baker), at={"Baker": (20, 20)})
    assert "Able → Red" in (await talk("/mission assault")).text
    assert "Baker → Red" in (await talk("pick 2.1")).text
    talk.rig(3, 3, 3, 1, 1, 1)
    said = await talk("click Charge")
    assert "the assault fails" in public(said)
    assert (await table(talk)).battle.phase == "assault"


async def test_the_winner_can_be_told_to_stay(talk):
    await battle(talk)
    await talk("/mission assault", "click Move 4″/10\N{NO-BREAK SPACE}cm after a win")
    talk.rig(*A_WIN)
    assert "moves up" not in public(await talk("click Charge"))
    assert (await table(talk)).tabletop.piece("a1").at[1] == pytest.approx(24.75, abs=0.05)


async def test_with_no_map_it_asks_by_taps_and_tells_the_channel_what_was_said(talk):
    tanks = platoon("Able", "medium-tank", "medium-tank", "medium-tank")
    await battle(talk, (tanks,), (RED, platoon("Guns", "at-gun")), gap=None)
    assert "Pick the two platoons" in (await talk("/mission assault")).text
    asked = await talk(TYPED)
    assert asked.private
    assert "I cannot see your table" in asked.text
    shown = await talk("click Positions", "fill chargers=2 defenders=1 going=1 concealed=yes supporting=2")
    assert all(each in shown.text for each in ("2 against 1", "Bogging checks: 3", "2 from Guns"))
    # One tank bogs down; concealed, 3s miss; the other hits; Red fails its motivation.
    talk.rig(1, 2, 2, 3, 3, 4, 3)
    record = public(await talk("click Charge"))
    assert "By the attacker's word: Teams in the first round: 2 against 1 · Difficult going" in record
    assert "may now move 4″" in record
    assert (await left(talk), await dice_of_last(talk)) == ([3, 2], [1, 2, 2, 3, 3, 4, 3])


async def test_a_form_sent_as_the_map_filled_it_overrules_nothing(talk):
    await battle(talk, enemies=(RED, platoon("Near", "rifles")))
    first = await talk("/mission assault")
    assert (await talk("click Positions", "fill")).text == without_rulings(first)


async def test_teams_with_no_profile_are_asked_about(talk):
    await battle(talk, (unprofiled(ABLE),), (unprofiled(PANZERS),))
    asked = await talk("/mission assault attacker:Able target:Panzers")
    assert asked.private
    assert "give: Defensive shots · Defender's top armour" in asked.text
    refused = await talk("click Numbers", "fill shots=lots enemy_top=1")
    assert refused.private
    assert "lots" in refused.text
    assert "Chance to win" in (await talk("click Correct the numbers", "fill shots=2")).text
    talk.rig(4, 1, 1, 4, 1, 1, 1, 2, 3)
    record = public(await talk("click Charge"))
    assert all(each in record for each in ("Defensive shots: 2", "Defender's top armour: 1", "the armour holds"))


async def test_a_charge_from_too_far_is_warned_of_and_done_in_public(talk):
    await battle(talk, gap=6)
    assert "No platoon that may assault is within 4″" in (await talk("/mission assault")).text
    warned = await talk(TYPED)
    assert warned.private
    assert "is 6″ from **Red**" in warned.text
    assert await left(talk) == [4, 3]
    talk.rig(*A_WIN)
    said = await talk("click Do it anyway")
    assert "is 6″ from **Red**" in public(said)
    assert await left(talk) == [4, 2]


async def test_the_defender_sets_standing_orders_out_of_turn_and_the_attackers_panel_still_works(talk):
    hidden = platoon("Hidden", "rifles", post=Location.AMBUSH)
    await battle(talk, enemies=(RED, hidden), gap=None)
    panel = (await talk(TYPED)).last
    orders = await talk("as ben", "/mission assault")
    assert orders.private
    assert "Every platoon counterattacks" in orders.text
    said = await talk("pick 1,2")
    assert said.private
    assert "To break off: **Red** and **Hidden**" in said.text
    assert "Hidden" not in str((await talk.events())[-1].data)
    assert "New standing orders" in (await talk("/game log")).text
    talk.user = "ana"
    talk.rig(1, 1, 1, 1, 1, 1, 1)
    assert "by its standing orders" in public(await talk.click(panel, "Charge"))


async def test_nobody_else_sets_a_platoons_standing_orders(talk):
    await battle(talk)
    orders = await talk("/mission status", "as ben", "click Standing orders")
    await talk("pick 1")
    own = next(controls(orders.last.source, MENU))["custom_id"]
    for user in ("ana", "guest"):
        talk.user = user
        assert (await talk.click_id(own)).private
    assert (await table(talk)).platoon(1, 1).stance == "break-off"


async def test_the_defender_moves_the_losses_later(talk):
    await battle(talk)
    talk.rig(*A_WIN)
    await talk(TYPED, "/mission turn", "as ben", "click Move the losses", "fill destroyed=1")
    assert [team.name for team in (await table(talk)).platoon(1, 1).alive] == ["Red 2", "Red 3"]


async def test_what_cannot_be_done_says_why(talk):
    assert (await talk(TYPED)).private
    await battle(talk, (platoon("Able", "medium-tank"), platoon("Lorries", "truck")), (PANZERS,))
    for options, words in (
        ("attacker:Able target:Panzers", "Tanks do not hit tanks"),
        ("attacker:Lorries target:Panzers", "no team that can charge"),
        ("attacker:Able target:Zebras", "Zebras"),
    ):
        said = await talk(f"/mission assault {options}")
        assert said.private
        assert words in said.text


async def test_each_option_suggests_its_own_side(talk):
    await battle(talk)
    assert list(await talk.suggestions("/mission assault", "attacker")) == ["Able"]
    assert list(await talk.suggestions("/mission assault", "target")) == ["Red"]


@pytest.mark.parametrize(
    ("language", "charge", "orders", "asked"),
    [("es", "Cargar", "Órdenes permanentes", "Posiciones"), ("ca", "Carrega", "Ordres permanents", "Posicions")],
)
async def test_the_panel_and_its_forms_in_other_languages(talk, language, charge, orders, asked):
    await battle(talk, (platoon("Able", "rifles", "medium-tank"),), (RED, PANZERS), gap=None)
    await talk(f"/settings language language:{language} scope:me")
    assert {charge, orders} <= set((await talk(TYPED, f"click {asked}", "fill going=2")).buttons)
    talk.rig(*[1] * 30)
    assert "Terren" in public(await talk(f"click {charge}"))


async def test_one_who_runs_both_sides_orders_both_before_the_battle(talk):
    await talk("/mission setup mission:1 solo:true", '/mission force text:"Able: 3"', '/mission force text:"Red: 3"')
    await talk("/mission assault", "pick Red")
    state = await table(talk)
    assert [state.platoon(seat, 1).stance for seat in (0, 1)] == ["counterattack", "break-off"]
    assert "The battle has not begun" in (await talk(TYPED)).text


async def test_the_form_fits_however_many_platoons_lack_their_weapons(talk):
    names = [f"Grenadier platoon number {each}" for each in "ABCD"]
    beside = {f"{name} 1": (17 + 3 * place, FRONT - 3) for place, name in enumerate(names[1:])}
    await battle(talk, enemies=[unprofiled(platoon(name, "rifles", "rifles")) for name in names], at=beside)
    form = await talk(f"/mission assault attacker:Able target:{names[0]}", "click Numbers")
    assert f"In all, from {names[0]}, {names[1]}" in form.text


async def test_the_panel_reads_as_sentences_in_spanish(talk):
    await battle(talk, gap=3)
    said = await talk("/settings language language:es", f"{TYPED} odds:true")
    assert "Disparos defensivos: 3 de Red" in said.text and "Si recibe impactos: Able contraataca" in said.text
    assert "\N{NO-BREAK SPACE}%**" in said.text
