import io
from dataclasses import replace
from fractions import Fraction

import pytest
from PIL import Image

from bot.play.declarations import AI
from bot.play.luck import shares_of

pytestmark = pytest.mark.usefixtures("with_toys")


async def test_no_dice_and_few_dice_are_not_judged(talk):
    assert "No dice to judge" in (await talk("/game luck")).text
    talk.rig(5, 6)
    said = await talk("/roll dice expression:2d6", "/game luck")
    assert "Too few dice to tell" in said.text and "Average 5.50, against 3.5" in said.text and "%" not in said.text


async def test_each_player_is_judged_on_their_own_dice(talk):
    talk.rig(*[1, 2, 3, 4, 5, 6] * 4, *[6] * 12)
    assert "Nothing unusual in these dice" in (await talk("/roll dice expression:24d6", "/game luck")).text
    said = await talk("as ben", "/roll dice expression:12d6", "/game end", "click Luck")
    assert "**12 d6** · ⚠️ Very unusual" in said.text and "**24 d6** · Nothing unusual" in said.text
    assert "ana, 24 d6: 4, 4, 4, 4, 4, 4." in said.text
    assert Image.open(io.BytesIO(said.files["luck.png"])).width == 960


async def test_uneven_faces_are_noticed_when_the_average_is_right(talk):
    talk.rig(*[1, 6] * 30)
    said = await talk("/roll dice expression:60d6", "/game luck")
    assert "Average 3.50" in said.text and "spread this unevenly <0.1%" in said.text


async def test_results_are_set_against_their_odds_with_typed_dice_apart(talk):
    talk.rig(6, 6, 6, 5, 1, 1)
    said = await talk(*["/roll morale tv:4"] * 3, '/roll morale tv:4 dice:"1 2"', "/game luck")
    assert "2 went well, against 1.8 expected" in said.text  # 3 × 7/12
    assert "**6 d6**" in said.text and "**2 typed d6**" in said.text and "0 went well, against 0.6" in said.text


async def test_a_crowded_channel_shows_the_asker_and_the_busiest(talk):
    for name in ("p1", "p2", "p3", "p4", "p5"):
        await talk(f"as {name}", "/roll dice expression:2d6+2d10", "/roll morale tv:4", '/roll morale tv:4 dice:"1 2"')
    said = await talk("as ben", "/duel loose", "/game luck")
    assert "ben, 1 d6" in said.text and "2 other players are not shown" in said.text
    assert Image.open(io.BytesIO(said.files["luck.png"])).height < 1600


async def test_typed_dice_of_every_command_are_charted(talk):
    await talk(
        '/roll dice expression:1d6+1d10 dice:"2 9"', "/solo attitude situation:normal dice:3", "/solo wounded dice:3"
    )
    said = await talk("/game luck")
    assert "ana, 1 typed d6: 0, 1, 0, 0, 0, 0. ana, 1 typed d10: 0, 0, 0, 0, 0, 0, 0, 0, 1, 0." in said.text
    assert "The AI, 2 typed d10: 0, 0, 2, 0, 0, 0, 0, 0, 0, 0." in said.text


async def test_a_squads_morale_counts_one_result_for_each_unit(talk):
    await talk("/game new", *(f"/squad add name:{name} tv:4" for name in "ABC"))
    await talk("/squad set unit:A state:out", "/squad set unit:B state:out")
    talk.rig(6, 6)
    assert "1 went well, against 0.6 expected" in (await talk("click morale", "/game luck")).text


async def test_an_opposed_test_gives_each_player_their_own_dice_and_result(talk):
    await talk("/game new", "as ben", "/game join", "as ana")
    talk.rig(2, 2, 1, 3, 6, 6, 1, 1)  # A tie, and then ana wins.
    said = await talk("/roll initiative tv:4 enemy_tv:4", "/game luck")
    assert "ana, 4 d6: 0, 2, 0, 0, 0, 2. ana, 1 result: 1 went well, against 0.5" in said.text
    assert "ben, 4 d6: 3, 0, 1, 0, 0, 0. ben, 1 result: 0 went well, against 0.5" in said.text


async def test_cover_dice_are_the_targets_even_if_nobody_is_named(talk):
    talk.rig(1, 2, 6, 6, 6)  # The target's dice are rolled first.
    shot = "/roll hit tv:4 weapon:+0 cover:2"
    said = await talk(shot, f'{shot} dice:"5 5 5 / 3 4"', "/game luck")
    assert "ana, 3 d6: 0, 0, 0, 0, 0, 3." in said.text and "ana, 3 typed d6: 0, 0, 0, 0, 3, 0." in said.text
    assert "The other side, 2 d6: 1, 1, 0, 0, 0, 0. The other side, 2 typed d6: 0, 0, 1, 1, 0, 0." in said.text


async def test_dice_on_both_sides_of_a_choice_count_once(talk):
    await talk("/settings rerolls mode:ask", "/game new", "as ben", "/game join", "as ana")
    talk.rig(1, 1, 2, 2, 1, 1, 5)
    said = await talk("/roll hit tv:0 weapon:+0 cover:3 mods:marksman", "/game luck")
    assert "ana, 3 d6: 2, 1, 0, 0, 0, 0." in said.text and "ben, 3 d6: 2, 1, 0, 0, 0, 0." in said.text
    said = await talk("click 1", "/game luck")
    assert "ana, 4 d6: 2, 1, 0, 0, 1, 0." in said.text and "ben, 3 d6: 2, 1, 0, 0, 0, 0." in said.text


async def test_a_roll_off_gives_each_player_their_die_whoever_tapped(talk):
    await talk("/mission setup mission:1 opponent:ben", "/mission seal text:a", "as ben", "/mission seal text:b")
    talk.rig(6, 2)
    said = await talk("click Roll", "/game luck")
    assert "ana, 1 d6: 0, 0, 0, 0, 0, 1." in said.text and "ben, 1 d6: 0, 1, 0, 0, 0, 0." in said.text


async def test_the_ais_dice_are_its_own_and_cards_drawn_are_not_dice(talk):
    said = await talk("/solo new mode:table", "/solo bid amount:1", *["/solo turn situation:normal"] * 3, "/game luck")
    assert "The AI, 3 d10" in said.text and "ana," not in said.text and " d6" not in said.text


async def test_on_the_board_a_shot_is_the_firers_and_flak_the_defenders(talk):
    await talk("/solo new mode:board")
    (event,) = await talk.events()
    raid = {"seat": "ai", "verb": "fire", "card": "fighter", "die": 9, "need": 4, "flak": 2}
    shares = shares_of(replace(event, action="board.end", data={"die": 6, "reports": [raid]}), None)
    assert shares.dice == [(AI, 10, 6), (AI, 10, 9), (event.user_id, 10, 2)]
    assert shares.results == [(AI, Fraction(7, 10), True)]


@pytest.mark.parametrize("faces", [[1, 2, 3, 4, 5, 6] * 2, [1] * 5 + [2] * 4 + [3, 4, 5]])
async def test_the_counts_keep_clear_of_the_dashed_line(talk, faces):
    talk.rig(*faces)
    said = await talk("/roll dice expression:12d6", "/game luck")
    chart = Image.open(io.BytesIO(said.files["luck.png"])).convert("L")
    dark = [sum(chart.crop((0, y, chart.width, y + 1)).histogram()[:90]) for y in range(chart.height)]
    line = [y for y, pixels in enumerate(dark) if pixels > chart.width / 3]
    assert line and not any(dark[line[0] - 12 : line[0] - 1] + dark[line[-1] + 2 : line[-1] + 12])
