"""Each of our rulings is given once a game, and stays within reach."""

from bot.games.skirmish.present.working import OURS
from bot.present.card import Button, Card, Field, Menu, Option
from bot.present.rulings import rulings_on, without_rulings
from bot.store.database import Unavailable

STAND_INS = "our own stand-ins"
BREAK_POINT = "the break point is half"


async def test_a_ruling_is_given_once_then_kept_behind_details_even_after_a_restart(talk):
    first = await talk("/play", "click Solo battle")
    assert f"⚖️ The base rules and starter cards are {STAND_INS}" in first.text and "Details" not in first.buttons
    assert STAND_INS not in (await talk("restart", "/game status")).text
    details = await talk("restart", "as ben", "/settings language language:ca scope:me", "click Details")
    assert details.private and "Els nostres criteris" in details.text and details.text.count("\n- ") == 1


async def test_each_game_is_given_it_anew(talk):
    await talk("/play", "click Solo battle")
    assert STAND_INS in (await talk("as ben", "in table-2", "/play", "click Solo battle")).text


async def test_a_private_reply_gives_it_only_to_its_reader(talk):
    await talk("/game new opponent:ben", "/squad add name:Miller tv:4")
    assert BREAK_POINT in (await talk("/squad show")).text
    assert BREAK_POINT not in (await talk("/squad show")).text
    assert BREAK_POINT in (await talk("/settings show", "click Our rulings")).text
    assert "None has come up" in (await talk("as ben", "/settings show", "click Our rulings")).text
    await talk("/squad add name:Weber tv:4")
    assert BREAK_POINT in (await talk("/squad show")).text


async def test_a_brief_spells_out_its_rulings_every_time(talk):
    await talk("/mission setup mission:3")
    for _again in range(2):
        assert "which centre line" in (await talk("/mission brief mission:3", "click Set-up")).text


async def test_a_roll_with_no_ruling_stores_nothing_and_a_failing_database_keeps_the_ruling(talk, monkeypatch):
    await talk("/game new opponent:ben", "/squad add name:Miller tv:4")
    tried = []

    async def failing(*args):
        tried.append(args[1])
        raise Unavailable("down")

    monkeypatch.setattr(talk.club.bot.store.preferences, "set", failing)
    await talk("/roll morale tv:4")
    assert "rulings" not in tried
    for _again in range(2):
        assert BREAK_POINT in (await talk("/squad show")).text


def test_it_is_taken_out_of_any_part_of_a_card_with_its_markup():
    card = Card(text=f"Hit\n> *{OURS}*\nEnd", fields=[Field("Notes", f"*{OURS}*")], footer=f"{OURS} · ana")
    keys = rulings_on(card)
    assert without_rulings(card, keys, []) == Card(text=card.text, fields=[], footer="ana")
    quiet = without_rulings(card, keys, keys)
    assert (quiet.text, quiet.fields, quiet.footer) == ("Hit\nEnd", [], "ana")
    assert [[button.label for button in row] for row in quiet.rows] == [["Details"]]


def test_a_full_card_keeps_its_controls_and_says_where_the_ruling_is():
    menus, buttons = [Menu("", "x", [Option("a", "a")])] * 4, [Button("b", "x")] * 5
    keys = rulings_on(Card(footer=str(OURS)))
    roomy = without_rulings(Card(footer=str(OURS), rows=[buttons[:4], *menus]), keys, keys)
    assert roomy.rows[0][-1].label == "Details" and len(roomy.rows) == 5
    full = without_rulings(Card(footer=str(OURS), rows=[buttons, *menus]), keys, keys)
    assert full.rows == [buttons, *menus] and "`/settings show`" in full.text and not full.footer
