"""A newcomer's first games, played by pressing only what is on the screen."""

import re
from random import Random

import pytest

from bot.games.skirmish.present.turn.sentences import tested_for as rolled_for
from tests.screen import Screen, leading_button

HINT = re.compile(r"🎓 .*\n(.*)")


def hints(screen):
    given = [HINT.findall(seen.text) for seen in screen.history if seen.private or not seen.edited]
    assert all(len(each) <= 1 for each in given)
    return [text for each in given for text in each]


def as_the_hints_say(screen):
    suggested = "💡 *" in screen.text
    return screen.find("Go to the game", "Send" if suggested else "Suggest", "Orders")


async def begin(talk, label):
    screen = Screen(talk)
    await screen.open("/play")
    await screen.tap(label)
    return screen


async def has_fired(talk):
    beats = [beat for event in await talk.events() for beat in event.data.get("beats", ())]
    return any(rolled_for(beat) == "hit" and beat["models"][0]["side"] == 0 for beat in beats)


@pytest.mark.parametrize("initiative", [(6, 5, 1, 2), (1, 2, 6, 5)])
@pytest.mark.parametrize("taken, taps", [(False, 5), (True, 6)])
async def test_the_first_shot_comes_within_seven_taps_and_the_game_ends_by_buttons(talk, initiative, taken, taps):
    if taken:
        await talk("as ben", "/mission setup mission:1", "as ana")
    talk.rig(*initiative)
    screen = await begin(talk, "Skirmish against the bot")
    await screen.play(as_the_hints_say, until=lambda: has_fired(talk))
    assert screen.taps == taps
    told = hints(screen)
    assert [re.findall(r"\*\*(\w+)\*\*", each)[0] for each in told] == ["Orders", "Suggest", "Send", "Details"]
    await screen.play(as_the_hints_say, until=screen.game_is_over, most=40)
    assert (await talk.game()).result and screen.find("Rematch") and len(hints(screen)) == len(set(hints(screen)))


@pytest.mark.parametrize("seed", range(3))
async def test_one_who_ignores_the_hints_and_acts_man_by_man_also_gets_to_the_end(talk, seed):
    random = Random(seed)

    def wander(screen):
        options = [each for each in screen.controls if each.value not in (None, "typed")]
        moves = screen.find("I act first", "Action by action", "Let it go", "No more reactions", "Keep the roll")
        return random.choice(options) if options else moves or screen.find("Test the squad's morale", "Carry on")

    screen = await begin(talk, "Skirmish against the bot")
    await screen.play(wander, until=screen.game_is_over, most=300)
    assert (await talk.game()).result and any("Act with…" in each for each in hints(screen))


async def test_a_hint_is_given_once_to_each_person_and_only_in_the_first_game(talk):
    assert "🎓" not in (await talk("/game new ai:normal")).text
    assert "🎓" not in (await talk("/game new ai:easy scenario:patrol")).text
    assert "🎓" not in (await talk("in a", "/game new scenario:contact opponent:ben")).text
    assert "🎓" in (await talk("in b", "/game new ai:easy")).text
    assert "🎓" not in (await talk("restart", "in c", "/game new ai:easy")).text
    assert "🎓 Consell" in (await talk("as ben", "in d", "/settings language language:ca", "/game new ai:easy")).text


async def test_an_onlooker_uses_up_no_hint(talk):
    await talk("/play", "click Solo battle", "as ben")
    assert "🎓" not in (await talk("/game status")).text
    assert "**Bid 0**" in (await talk("in table-2", "/play", "click Solo battle")).text


async def test_a_first_solo_battle_ends_by_buttons(talk):
    screen = await begin(talk, "Solo battle")
    await screen.tap("Bid 0")
    await screen.play(leading_button, until=screen.game_is_over, most=600)
    told = hints(screen)
    assert (await talk.game()).result and screen.find("Rematch") and len(told) == len(set(told))
    assert all(any(mark in each for each in told) for mark in ("**Take my turn**", "🪖", "👣", "🎯", "**End turn**"))


async def test_a_first_mission_turn_ends_by_buttons(talk):
    screen = await begin(talk, "Try a mission")
    assert screen.taps == 2 and screen.find("Start the turn") and (await talk.game()).state.battle.turn == 1
    assert "**Start the turn**" in hints(screen)[0]

    async def is_the_others_turn():
        return (await talk.game()).state.battle.elapsed > 0

    await screen.play(leading_button, until=is_the_others_turn, most=15)
    assert screen.find("Start the turn")


@pytest.mark.parametrize("faces", [(6, 5, 1, 2), (1, 2, 6, 5)])
async def test_a_scenarios_first_card_says_each_thing_once(talk, faces):
    talk.rig(*faces)
    text = (await talk("/game new scenario:contact opponent:ben")).text
    assert [text.count(each) for each in ("First contact", "Turn 1", "you have the initiative", "wins the")] == [
        1,
        1,
        1,
        0,
    ]
    assert "Scenario: First contact" in (await talk("/game log")).text


async def test_asking_for_suggest_and_turning_it_off_leave_the_panel_its_buttons(talk):
    panel = (await talk("/game new scenario:contact opponent:ben", "/squad orders")).last
    said = await talk("click Suggest")
    assert said.pings == ["ben"] and not any(each.edited for each in said)
    said = await talk("as ben", "/squad orders", "click Suggest")
    assert said[0].edited and {"Send", "Turn Suggest off"} <= set(said[0].buttons)
    said = await talk("click Turn Suggest off")
    assert said[0].edited and "Turn Suggest off" not in said[0].buttons and {"Send", "Suggest"} <= set(said[0].buttons)
    await talk("as ana")
    assert "Orders for turn 1" in (await talk.click(panel, "The rest watch")).text
