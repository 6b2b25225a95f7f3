"""Each of the 18 missions on the map, from the lists to the score. The rectangles are read from the pack, in inches."""

from typing import NamedTuple

import pytest

from bot.games.missions.rules.map import deployment, objectives
from bot.games.missions.rules.table.platoons import Location
from bot.games.missions.rules.table.prompt import Ask, prompt
from tests.cogs.missions.mapped import confirm, pieces, place, press, start
from tests.cogs.missions.tables import PLAYERS, card, end_turn, table

TOP, BOTTOM, LEFT, RIGHT = (0, 0, 72, 4), (0, 44, 72, 48), (0, 0, 4, 48), (68, 0, 72, 48)


class Facts(NamedTuple):
    picks: str
    """The buttons pressed, as they come up."""
    attacker: list
    defender: list
    objectives: list
    """The area of each that is left when the battle starts."""
    reserves: list = ()
    """Where the defender's come on, when every die is a 6."""


# Each choice is away from the way that the brief draws the mission.
PACK = {
    1: Facts("Zone: bottom", [(0, 36, 72, 48)], [(0, 0, 72, 12)], [(8, 40, 64, 48)] * 2 + [(8, 0, 64, 8)] * 2),
    2: Facts(
        "Zone: bottom",
        [(0, 36, 72, 48)],
        [(0, 0, 72, 12)],
        [(8, 40, 64, 48)] * 2 + [(8, 0, 64, 8)] * 2,
        [(0, 0, 16, 4), (0, 0, 4, 16)],
    ),
    3: Facts(
        "Zone: top right",
        [(44, 0, 72, 24)],
        [(0, 24, 28, 48)],
        [(44, 8, 64, 24)] * 2 + [(8, 24, 28, 40)] * 2,
        [(56, 44, 72, 48), (68, 32, 72, 48)],
    ),
    4: Facts("Zone: left", [(52, 0, 72, 48)], [(0, 0, 36, 48)], [(8, 8, 28, 40)] * 2, [LEFT]),
    5: Facts("Zone: left", [(52, 0, 72, 48)], [(0, 0, 36, 48)], [(8, 8, 28, 40)] * 2, [LEFT]),
    6: Facts("Zone: left|Reserves: top", [(52, 0, 72, 48)], [(0, 0, 36, 48)], [(0, 8, 28, 40)] * 2, [(0, 0, 36, 4)]),
    7: Facts("", [(0, 0, 8, 48), (64, 0, 72, 48)], [(24, 0, 48, 48)], [(28, 8, 44, 40)] * 2),
    8: Facts("Zone: top", [(0, 40, 72, 48)], [(0, 0, 72, 24)], [(8, 8, 64, 16)] * 3),
    9: Facts(
        "Zone: top",
        [(0, 36, 72, 48)],
        [(0, 0, 72, 16)],
        [(8, 40, 64, 48), (8, 0, 64, 12), (8, 0, 64, 12)],
        [(0, 0, 16, 4), (0, 0, 4, 16)],
    ),
    10: Facts("Zone: top", [(0, 0, 72, 48)], [(20, 0, 52, 24)], [(24, 8, 48, 20)] * 2, [BOTTOM]),
    11: Facts(
        "Zone: top left and bottom right|Zone: bottom left",
        [(0, 32, 28, 48)],
        [(0, 0, 36, 24), (36, 24, 72, 48)],
        [(44, 8, 64, 16)] * 2,
        [(0, 0, 16, 4), (56, 44, 72, 48)],
    ),
    12: Facts(
        "Zone: top right|Zone: top left",
        [(0, 0, 28, 16)],
        [(36, 0, 72, 24)],
        [(44, 8, 64, 16), (44, 32, 64, 40)],
        [(0, 44, 16, 48), (0, 32, 4, 48)],
    ),
    13: Facts(
        "Zone: bottom|Flank: left",
        [(0, 36, 72, 48), (0, 30, 28, 48)],
        [(0, 0, 72, 12), (44, 0, 72, 18)],
        [(8, 0, 28, 24), (44, 24, 64, 48)],
        [TOP],
    ),
    14: Facts(
        "Zone: bottom|Reserves: left", [(0, 32, 72, 40)], [(0, 0, 72, 32)], [(44, 32, 52, 40), (20, 32, 28, 40)], [TOP]
    ),
    15: Facts("Zone: left", [(39, 0, 72, 48)], [(0, 0, 47, 48)], [(8, 8, 21, 40)] * 2, [LEFT]),
    16: Facts("", [LEFT], [(16, 0, 72, 48)], [(28, 8, 52, 40)] * 2, [RIGHT]),
    17: Facts("", [LEFT], [(16, 0, 72, 48)], [(28, 8, 52, 40)] * 2, [RIGHT]),
    18: Facts("", [], [(0, 0, 72, 48)], [(16, 16, 56, 32)] * 2, [TOP, BOTTOM, LEFT, RIGHT]),
}
RESERVES = ("Charlie,Dog", "Gelb,Weiss")
WISHES = {"Able": "22/22", "Baker": "50/26", "Charlie": "30/20", "Dog": "44/28", "Major": "34/25"}
"""Near the middle of the table, which is seldom legal."""


def inside(piece, boxes):
    (x, y), r = piece.at, piece.radius - 0.01
    return any(
        left <= x - r and x + r <= right and top <= y - r and y + r <= bottom for left, top, right, bottom in boxes
    )


async def do_what_the_card_wants(talk, picks):
    await talk("/mission status")
    talk.user = PLAYERS[prompt(await table(talk)).seats[0]]
    if picks and any(picks[0] in label for label in card(talk).buttons):
        await press(talk, picks.pop(0))
    for each in deployment.objectives_owed(state := await table(talk)):
        talk.user = PLAYERS[state.seat_of(each.placed_by)]
        await place(talk, f"Objective {each.number}", f"{20 + 8 * each.number}/24")
    if (state := await table(talk)).battle is None and (extra := objectives.removable(state)[1]):
        await press(talk, f"Take away Objective {extra[0].number}", "ana")
    for seat, user in enumerate(PLAYERS):
        for platoon in deployment.platoons_owed(await table(talk), seat):
            talk.user = user
            await place(talk, platoon.name, WISHES.get(platoon.name, "36/24"))


async def set_up(talk, number):
    await start(talk, number)
    picks = [each for each in PACK[number].picks.split("|") if each]
    while not (state := await table(talk)).battle:
        await do_what_the_card_wants(talk, picks)
        talk.rig(6, 1, *[1] * 20)
        said = await confirm(talk, in_reserve=RESERVES[prompt(state).seats[0]], in_ambush="Blau")
        assert not said.private and any(name.startswith("map.") for name in said.files), said
    assert not picks


@pytest.mark.parametrize("number", PACK)
async def test_a_mission_is_played_on_the_map(talk, number):
    facts = PACK[number]
    await set_up(talk, number)
    placed = await pieces(talk)
    markers = sorted((each for each in placed.values() if each.seat is None), key=lambda each: each.name)
    assert len(markers) == len(facts.objectives)
    assert all(inside(marker, [box]) for marker, box in zip(markers, facts.objectives, strict=True))
    assert all(inside(each, facts[1 + each.seat]) for each in placed.values() if each.seat is not None)
    assert "Rot 3" in placed and ("Able 3" in placed) == (number != 18)

    if facts.reserves:
        while (state := await table(talk)).battle.active != 1 or state.forces[1].reserves == 2:
            await end_turn(talk, *[6] * 20)
        talk.user = "ben"
        await place(talk, "Gelb", "36/24")
        assert inside((await pieces(talk))["Gelb 2"], facts.reserves)
        assert (await table(talk)).forces[1].roster[3].post is Location.TABLE

    # The side that must take objectives walks onto them, once its enemy is gone.
    taker = int(number == 14)
    for name in ("Rot", "Blau", "Gelb", "Weiss", "Oberst") if not taker else ("Able", "Baker", "Major"):
        await talk(f"as {PLAYERS[1 - taker]}", f"/mission losses platoon:{name} teams:9")
    if number == 18:
        await end_turn(talk, *[1] * 30)
    talk.user, team = PLAYERS[taker], ("Able", "Rot")[taker]
    if number == 18:
        await place(talk, team, "36/24")
    await talk(f"/mission losses platoon:{('Baker', 'Blau')[taker]} teams:2")
    for n, marker in enumerate(markers[-2:], 1):
        said = await talk(f"/map move piece:{team} {n} to:{marker.name}")
        assert not said.private or not (await talk("click Do it anyway")).private
    for _turn in range(14):
        said = await end_turn(talk, *[1] * 30)
        if "looks like this" in said.text or prompt(await table(talk)).ask is not Ask.TURN:
            break
    state = await table(talk)
    assert state.battle.active == taker and (state.battle.turn == 6) == (number in (10, 11, 12, 14, 18))
    winner = ("attacker", "defender")[taker]
    said = await talk(f"as {PLAYERS[1 - taker]}", f"click Confirm: The {winner} wins")
    if number in (16, 17):
        assert (await table(talk)).score.points == (6, 1)
    else:
        assert f"The {winner} wins · {'6–1' if number == 15 else '5–2'}" in said.text
