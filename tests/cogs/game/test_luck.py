import io

from PIL import Image

from tests.duel import with_toys  # noqa: F401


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
    assert "1 typed d6: 0, 1, 0, 0, 0, 0." in said.text and "3 typed d10: 0, 0, 2, 0, 0, 0, 0, 0, 1, 0." in said.text


async def test_a_squads_morale_counts_one_result_for_each_unit(talk):
    await talk("/game new", *(f"/squad add name:{name} tv:4" for name in "ABC"))
    await talk("/squad set unit:A state:out", "/squad set unit:B state:out")
    talk.rig(6, 6)
    assert "1 went well, against 0.6 expected" in (await talk("click morale", "/game luck")).text
