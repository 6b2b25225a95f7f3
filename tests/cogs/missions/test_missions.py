"""Each of the 18 missions, from set-up to score through the cogs. The expected facts are read from the pack."""

from typing import NamedTuple

import pytest

from bot.demo.transcript import BUTTON, controls
from bot.games.missions.rules.catalogue import MISSIONS
from bot.games.missions.rules.table.prompt import Ask, prompt
from tests.cogs.missions.tables import PLAYERS, answer, card, dice_of_last, end_turn, on_last_card, start, table, tap

NEVER = 99


class Facts(NamedTuple):
    cards: str
    """Who acts on each card after step 3: Attacker, Defender, Both, or the roll-off's Winner and Loser.
    Letters that stand together are one step, taken in turn."""
    first: str
    held: tuple[int, int]
    """The attacker's and the defender's reserves, in forces of 8 platoons. So too for the pairs below."""
    rolls_from: tuple[int, int]
    asked_from: tuple[int, int]
    ambush: int = 0
    """Platoons still in ambush as the battle starts, if the defender takes all that are allowed."""


PACK = {
    1: Facts("A AD B AD DA B", "roll", (0, 0), (NEVER, NEVER), (1, 1)),
    2: Facts("A ADAD AD B AD DA B", "roll", (4, 4), (3, 3), (1, 1)),
    3: Facts("A ADAD AD B AD DA B", "roll", (4, 4), (3, 3), (1, 1)),
    4: Facts("D DA D A DA DA B", "A", (0, 4), (NEVER, 1), (1, 6), 1),
    5: Facts("D DA D A DA DA B", "A", (0, 4), (NEVER, 3), (1, 6), 2),
    6: Facts("D DA D A DA D DA B", "A", (0, 4), (NEVER, 3), (1, 6), 1),
    7: Facts("D A D A DA D DA B", "A", (0, 0), (NEVER, NEVER), (1, 6)),
    8: Facts("D A D A DA DA B", "A", (0, 0), (NEVER, NEVER), (1, 8), 1),
    9: Facts("D A D A DA D DA B", "A", (4, 4), (1, 3), (1, 1)),
    10: Facts("D A D A A DA D DA B", "D", (4, 4), (1, 3), (6, 6)),
    11: Facts("D A D A DA DA B", "A", (1, 4), (3, 1), (6, 6)),
    12: Facts("D A D A D A DA DA B", "A", (0, 4), (NEVER, 1), (6, 6), 1),
    13: Facts("A DA DA B D DA AD W L W L DA B", "roll", (4, 4), (3, 3), (1, 1)),
    14: Facts("A D A D AD B", "A", (5, 4), (NEVER, 1), (6, 6)),
    15: Facts("D A D A A A B", "A", (0, 4), (NEVER, 1), (1, 6)),
    16: Facts("DA D A A B", "A", (4, 4), (NEVER, 3), (1, NEVER)),
    17: Facts("DA D A A A B", "A", (4, 4), (NEVER, 3), (1, NEVER)),
    18: Facts("D A D A D A A B", "A", (4, 4), (1, 1), (6, 6)),
}
PINGED = {"A": ["ana"], "D": ["ben"], "B": ["ana", "ben"], "W": ["ben"], "L": ["ana"]}


def test_every_mission_is_played_below():
    assert [mission.number for mission in MISSIONS.values()] == list(PACK)


async def set_up(talk, number, facts):
    await start(talk, number, lambda state: state.attacker is not None and state.step > 1)
    assert (await table(talk)).attacker == 0
    for place, who in enumerate(facts.cards.replace(" ", ""), 1):
        state = await table(talk)
        assert [PLAYERS[seat] for seat in prompt(state).seats] == PINGED[who], f"card {place}"
        seen = card(talk)
        assert seen.body.startswith("@" + PINGED[who][0])
        assert all(f"@{name}" in seen.body.splitlines()[0] for name in PINGED[who])
        last = on_last_card(state)
        talk.rig(*((1, 6) if number == 13 or (last and facts.first == "roll") else ()), *[1] * 40)
        await answer(talk)
    assert last


@pytest.mark.parametrize("number", PACK)
async def test_a_mission_from_set_up_to_score(talk, number):
    facts = PACK[number]
    await talk(f"/settings language language:{('en', 'es', 'ca')[number % 3]}")
    await set_up(talk, number, facts)
    state = await table(talk)
    assert state.battle.first == {"A": 0, "D": 1, "roll": 1}[facts.first]
    assert state.forces[1].ambush == facts.ambush

    waiting = list(facts.held)
    for elapsed in range(14):
        state, turn = await table(talk), elapsed // 2 + 1
        seat = (state.battle.first + elapsed) % 2
        assert (state.battle.turn, state.battle.active) == (turn, seat)
        # Every die shows 1, so a platoon arrives only when three or more are rolled.
        due = max(turn - facts.rolls_from[seat] + 1, 0) if waiting[seat] else 0
        arrivals = [report for report in state.news if report.kind == "arrivals"]
        assert sum(len(each.faces) for each in arrivals) == due
        rescued = min(waiting[0], 2 if waiting[0] >= 4 else 1) if (number, seat) == (14, 0) else 0
        waiting[seat] -= rescued + (due >= 3)
        assert state.forces[seat].reserves == waiting[seat]
        asked = any(":ending:" in button["custom_id"] for button in controls(card(talk).source, BUTTON))
        assert asked == (turn >= facts.asked_from[seat])
        if prompt(state).ask is Ask.WITHDRAWAL:
            await talk("as ben", "pick 4")
        said = await end_turn(talk, *[1] * 40)
        assert said.pings == [PLAYERS[1 - seat]]
        assert set(await dice_of_last(talk)) <= {1}

    winner = (await table(talk)).battle.active
    talk.user = PLAYERS[winner]
    said = await tap(talk, ":ending:")
    if number not in (16, 17):
        said = await talk.click(said.last, said.buttons[2])
        if said.private:
            said = await talk.click(said.last, said.buttons[0])
    assert said.pings == [PLAYERS[1 - winner]] and (await talk.game()).running
    talk.user = PLAYERS[1 - winner]
    said = await tap(talk, ":claim.confirm:")
    score = (await table(talk)).score
    expected = (6, 1) if number in (16, 17) else (5, 2) if number == 15 else (4, 3)
    assert score.points == (expected[::-1] if winner else expected)
    assert "{}–{}".format(*expected) in said.last.text
    assert said.pings == [PLAYERS[winner]]
    assert not (await talk.game()).running
    assert "cannot read" not in (await talk("/game log all:true")).text
