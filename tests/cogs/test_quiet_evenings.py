"""An evening of each game, and how often the bot repeats itself in it."""

import re
from collections import Counter

import pytest

from tests.screen import Screen, leading_button

OURS = re.compile(r"(?i)\bours?\b")


async def by_buttons(talk, label, choose, taps):
    screen = Screen(talk)
    await screen.open("/play")
    await screen.tap(label)

    async def done():
        return screen.taps >= taps or await screen.game_is_over()

    await screen.play(choose, until=done)
    return screen.history


async def solo_battle(talk):
    return await by_buttons(talk, "Solo battle", lambda screen: screen.find("Bid 0") or leading_button(screen), 50)


async def mission(talk):
    return await by_buttons(talk, "Try a mission", leading_button, 36)


async def skirmish(talk):
    await talk("/game new opponent:ben", "/squad add name:Miller tv:4 weapons:Garand", "as ben")
    await talk("/squad add name:Weber tv:4 weapons:MP40", "as ana", "/map new", "/map place piece:Miller at:B2")
    await talk("as ben", "/map place piece:Weber at:B11", "as ana")
    seen = []
    for _turn in range(8):
        talk.rig(*[1] * 12)
        for line in ("/roll hit unit:Miller enemy:Weber", "/odds hit unit:Miller enemy:Weber", "/squad show"):
            seen += await talk(line)
    return seen


@pytest.mark.parametrize("evening", [solo_battle, mission, skirmish])
async def test_no_ruling_is_given_twice_and_no_hash_is_spelt_out(talk, evening):
    seen = await evening(talk)
    # A message that only loses its buttons says nothing again.
    bodies = [body for _id, body in dict.fromkeys((each.source.id, each.body) for each in seen)]
    counts = Counter(line for body in bodies for line in body.splitlines())
    rulings = {line: n for line, n in counts.items() if OURS.search(line)}
    assert len(bodies) >= 24 and set(rulings.values()) == {1}
    assert not re.search("[0-9a-f]{64}", "".join(bodies))
    assert any("Details" in each.buttons for each in seen)
