import pytest

from bot.present.views import describe


async def test_an_attitude_needs_no_game(talk):
    talk.rig(5)
    said = await talk("/solo attitude situation:yellow-alert supply_broken:true")
    assert "Total Defence" in said.text and "= **2**" in said.text and not said.private
    assert "before anything moves" in said.text and "50%" in said.text and "Our ruling" not in said.text
    said = await talk("/solo attitude situation:yellow-alert dice:1 ai:offensive")
    assert "plays as Reinforce" in said.text and "Our ruling" in said.text and "typed in" in said.text
    assert "Reinforce" in describe((await talk.events())[-1])


async def test_an_attitude_is_asked_for_and_rolled_once(talk):
    question = (await talk("/solo attitude", "click Its supply line")).last
    tap = talk.button_id(question, "Attack")
    talk.rig(7)
    assert "Total Attack" in (await talk("click Attack")).text
    assert "Already done" in (await talk.click_id(tap)).text and len(await talk.events()) == 1
    again = await talk("click Roll another attitude")
    assert again.private and "Its supply line: broken (−1)" in again.buttons


async def test_an_attitude_takes_the_games_ai_and_plays_no_turn(talk):
    said = await talk("/solo new ai:defensive", "/solo attitude situation:attack dice:10")
    assert "−2 (Defensive AI) = **11**" in said.text and (await talk.game()).state.turn == 0


async def test_the_wounded_roll(talk):
    talk.rig(5, 6, 1)
    assert "Falls back" in (await talk("/solo wounded")).text
    said = await talk("/solo wounded units:2")
    assert "✋ Holds its position: **#1**" in said.text and "↩️ Falls back: **#2**" in said.text
    said = await talk("/solo wounded dice:0")
    assert "Holds its position" in said.text and "🎲 10" in said.text and "typed in" in said.text
    assert "typed in" in describe((await talk.events())[-1])


async def test_a_die_chooses(talk):
    talk.rig(2, 4, 1)
    said = await talk("/solo choose options:left flank, @everyone, the bridge")
    assert "🎯 @\u200beveryone" in said.text and "d3: 2" in said.text and not said.pings
    assert "Option 4" in (await talk("/solo choose options:6")).text
    assert "d2: 1" in (await talk("/solo choose")).text
    assert describe((await talk.events())[-1]) == "Chose option 1 of 2"


async def test_bad_input_is_refused_and_rolls_nothing(talk):
    for line, problem in [
        ("/solo attitude dice:11", "not a d10 roll"),
        ("/solo attitude dice:3 4", "just 1 die"),
        ("/solo wounded units:3 dice:1 2", "one die for each"),
        ("/solo choose options:alone", "2 to 20 options"),
        ("/solo choose options:21", "2 to 20 options"),
        ("/solo turn", "no solo game"),
    ]:
        said = await talk(line)
        assert said.private and problem in said.text
    assert not await talk.events()


@pytest.mark.parametrize(
    ("language", "attitude", "wounded"), [("es", "Avance", "Retrocede"), ("ca", "Avanç", "Retrocedeix")]
)
async def test_the_rolls_in_spanish_and_catalan(talk, language, attitude, wounded):
    await talk(f"/settings language language:{language}")
    assert attitude in (await talk("/solitario actitud situación:Normalidad dados:6")).text
    assert wounded in (await talk("/solitario herida dados:2")).text
