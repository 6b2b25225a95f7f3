"""The panel of orders: its warnings, its defaults, and giving by taps what can be typed."""

import pytest

from bot.games.skirmish.play.secret_orders import read_sent_orders, sides_with_orders
from tests.cogs.skirmish.turn.playing import FIRST, SECOND, now, order
from tests.games.skirmish.squads import unit_of

WAITING = "all: wait"


async def type_and_send(talk, lines):
    await talk("/squad orders", "click Type them")
    talk.rig(*SECOND)
    return await talk(f'fill lines="{lines}" then=send')


async def sent(talk):
    return (await read_sent_orders(talk.club.bot.store, await talk.game())).by_side.get(0)


@pytest.fixture
async def in_line(talk, mapped):
    """Puig stands between Roca and Jones."""
    await talk("/map place", 'fill lines="Puig: F5"')


async def test_orders_with_nothing_wrong_go_at_once_and_loose_words_are_echoed(talk, mapped):
    said = await type_and_send(talk, "Roca: go to F6; rest: shoot")
    assert "I took “go to F6” as: **Move cautiously**" in said.text and await sent(talk)


async def test_the_receipt_names_the_units_that_the_turn_will_stop_for(talk, mapped):
    assert "those without orders: Puig, Vila" in (await type_and_send(talk, "Roca: run F6")).text
    assert "without orders" not in (await order(talk, "ana", "Roca: run F6; rest: watch")).text


@pytest.mark.parametrize(
    ("lines", "warning"),
    [("Roca: shoot Jones", "Puig is in the line of fire"), ("Roca: assault Jones", "out of the reach of Roca")],
)
async def test_a_warning_holds_them_for_one_tap(talk, in_line, lines, warning):
    said = await type_and_send(talk, lines)
    assert said.private and "Not sent yet" in said.text and warning in said.text and not await sent(talk)
    await talk("click Send")
    assert not (await sent(talk)).actions[0].through_friends


async def test_fire_anyway_gives_leave_only_to_the_unit_that_was_warned_of(talk, in_line):
    await type_and_send(talk, "Roca: shoot Jones; Puig: shoot Jones")
    said = await talk("click Fire anyway")
    assert "through friends" in said.text and "Fire anyway" not in said.buttons
    await talk("click Send")
    assert [each.through_friends for each in (await sent(talk)).actions] == [True, False]


async def test_one_order_for_all_is_not_held_for_a_man_who_will_rally(talk, mapped):
    await talk("/squad set unit:Roca state:shaken")
    assert "will rally instead" in (await type_and_send(talk, "Roca: shoot Jones")).text and not await sent(talk)
    await type_and_send(talk, "all: move and shoot south")
    assert len((await sent(talk)).actions) == 3


async def test_a_panel_that_is_out_of_date_warns_before_it_sends(talk, mapped):
    panel = await talk("/squad orders", "click Type them", 'fill lines="Roca: shoot Jones" then=check')
    await talk("/map place", 'fill lines="Puig: F5"')
    assert "Puig is in the line of fire" in (await talk.click(panel.last, "Send")).text and not await sent(talk)


async def test_defaults_are_changed_in_the_panel_and_last_from_turn_to_turn(talk, mapped):
    said = await talk("/squad orders", "click Defaults", "pick rally,careful")
    assert "✅ A shaken man rallies" in said.text and "❌ An empty weapon is reloaded" in said.text
    await order(talk, "ana", WAITING, *FIRST)
    await order(talk, "ben", WAITING, *SECOND)
    said = await talk("restart", "as ana", "/squad orders")
    assert (await now(talk)).number == 2 and "Turned off\nAn empty weapon" in said.text
    await talk("click The rest watch", "click Send")
    assert (await sent(talk)).habits == ("rally", "careful") and sides_with_orders(await talk.game()) == [0]


async def test_taps_give_the_orders_that_typing_does(talk, mapped):
    await talk("/squad orders", "click Type them")
    typed = await talk('fill lines="Roca: run for cover; Vila: watch through friends; rest: wait" then=check')
    await talk("click Clear", "pick Roca", "pick The nearest cover", "pick Vila", "pick Watch")
    await talk("pick Vila", "pick Fire even through friends", "pick Puig", "pick Watch", "pick Puig", "pick remove")
    assert (await talk("pick Puig", "pick Wait")).text == typed.text


async def test_all_get_one_order_by_taps_and_one_may_then_go_prone(talk, mapped):
    await talk("/squad orders", "pick All without orders")
    game = await talk.game()
    said = await talk("pick South")
    assert said.text.count("📍 South") == 3 and (await talk.game()).seq == game.seq
    await talk("click Type them", 'fill lines="Roca: run F5" then=check')
    assert "📍 F5 · prone" in (await talk("pick Roca", "pick then-prone")).text


async def test_squad_act_takes_the_same_words(talk, mapped):
    talk.rig(*FIRST)
    await talk('/squad act unit:Roca action:run to:"cap al sud i cos a terra"', "as ben", "click Let it go")
    roca = await unit_of(talk, "Roca")
    assert roca.prone and (await talk.game()).state.tabletop.piece(f"u{roca.id}").at == (55, 45)


async def test_off_the_map_a_shots_form_asks_who_is_in_the_way(talk, squads):
    await talk("/squad orders", "pick Roca", "pick shoot." + str((await unit_of(talk, "Jones")).id))
    puig = await unit_of(talk, "Puig")
    said = await talk(f'fill cover=1 clause="past {puig.ref}"')
    assert "past Puig" in said.text


async def test_the_picture_can_shade_what_a_unit_sees(talk, mapped):
    plain = await talk("/squad orders")
    shaded = await talk("pick sight." + str((await unit_of(talk, "Vila")).id))
    assert shaded.private and list(shaded.files.values()) != list(plain.files.values()) and "Send" in shaded.buttons


async def test_once_the_turn_is_over_the_receipt_leaves_the_rest_to_the_digest(talk, mapped):
    await order(talk, "ben", WAITING, *FIRST)
    said = await order(talk, "ana", "Vila: shoot; rest: wait", *FIRST)
    (receipt,), (digest,) = ([each for each in said if each.private == private] for private in (True, False))
    assert receipt.text == "✅ Sent." and "Vila" in digest.text.split("🖼")[0]
