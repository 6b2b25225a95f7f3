"""The map's commands while the bot keeps a skirmish's turn."""

from dataclasses import replace
from math import dist

import pytest

from bot.games.skirmish.rules.map.movement import move
from bot.games.skirmish.rules.map.pieces import standing_at
from bot.games.skirmish.rules.turn.needs import round_of
from bot.games.skirmish.rules.turn.scenarios import SCENARIOS, in_objective, set_up
from bot.rules.dice.source import ScriptedDice
from bot.tabletop.play.kind import table_of
from bot.tabletop.rules.reading import Reader
from tests.games.skirmish.squads import named

BEGIN = ("as zoe", "/game new opponent:ben scenario:breakout")


async def table(talk):
    return table_of(await talk.game())


async def spot(talk, name):
    return next(piece.at for piece in (await table(talk)).pieces if piece.name == name)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        # Hans starts at 30/11, and F10 is 55/95.
        (["/map place piece:Hans at:F10"], "Hans is put down 87.6 cm away: D2 → F10"),
        (["/map move piece:Hans to:70 S"], "Hans moves 70 cm: D2 → D9"),
        (["/map move piece:Hans to:70 S try:true", "click Commit"], "Hans moves 70 cm: D2 → D9"),
        (["/map remove piece:Hans"], "Hans leaves the table at D2"),
        (["/map remove piece:Cole", "click Correct it"], "Cole leaves the table at D10"),
        (["/map mark piece:Hans marker:hidden"], "Hans gets a marker: Hidden"),
        (["/map terrain kind:wood from:E9 to:H11"], "New terrain at E9–H11: Wood"),
    ],
)
async def test_a_change_by_hand_says_what_it_does_and_waits_for_the_opponent(talk, lines, words):
    await talk(*BEGIN)
    before = await table(talk)
    said = await talk(*lines)
    assert words in said.text.replace("*", "") and said.pings == ["ben"] and await table(talk) == before
    said = await talk("as ben", "click Allow it")
    assert await table(talk) != before and not (await talk.events())[-1].dice
    assert (await talk("/game log")).text.count("orrection") == 1


async def test_the_longest_of_many_corrections_comes_first(talk):
    said = await talk(*BEGIN, "/map move", "click Several at once", 'fill lines="Otto: 1 S\nHans: 70 S\nTimo: 2 E"')
    assert said.text.index("Hans") < said.text.index("Timo") < said.text.index("Otto")


async def test_notes_on_the_map_are_free_and_ping_nobody(talk):
    await talk(*BEGIN)
    for line in ("place piece:Smoke at:F10", "move piece:Smoke to:F5", "mark piece:Hans marker:radio"):
        said = await talk(f"/map {line}")
        assert not said.private and not said.pings and "orrection" not in said.text
    assert await spot(talk, "Smoke") == (55, 45) and (await table(talk)).pieces[-1].seat is None
    assert not (await talk("/map remove piece:Smoke")).pings and (await talk.game()).request is None


async def test_no_card_offers_a_move_by_hand(talk):
    await talk(*BEGIN)
    for line in ("/game status", "/map show"):
        assert not {"Move", "Place", "Pass the turn"} & {*(await talk(line)).buttons}
    assert "would be a correction" in (await talk("/map move piece:Hans to:5 S try:true")).text


async def test_a_scenarios_map_is_not_offered_for_replacing(talk):
    said = await talk(*BEGIN, "/map new")
    assert said.private and "keeps its map" in said.text and not said.buttons


@pytest.mark.parametrize("key", ["patrol", "farm"])
def test_two_men_sent_to_a_square_on_the_circles_rim_both_end_inside_it(key):
    skirmish, objective = set_up(SCENARIOS[key]), SCENARIOS[key].objective
    men, before = skirmish.squads[0].units[:2], in_objective(skirmish, objective)[0]
    ends = []
    for man, start in zip(men, ((40, 36), (36, 40)), strict=True):
        skirmish = standing_at(skirmish, man, start)
        path = Reader.of(skirmish.tabletop).path(replace(skirmish.tabletop.piece(f"u{man.id}"), radius=1.25), "E5")
        moved = move(skirmish, named(skirmish, man.name), path, ScriptedDice([1] * 4), 20)
        skirmish = moved.skirmish
        ends.append(moved.path[-1])
    assert dist((45, 45), objective.centre) > objective.radius_cm
    assert in_objective(skirmish, objective)[0] == before + 2 and dist(*ends) > 2.49


async def test_markers_cannot_crowd_the_units_off_the_map(talk):
    lines = "\n".join(f"Smoke {n}: A1" for n in range(30))
    assert not (await talk(*BEGIN, "/map place", f'fill lines="{lines}"')).private
    assert "30 pieces" in (await talk("/map place piece:Fire at:A2")).text
    assert not (await talk("as ben", "/map place piece:Fire at:A2")).private


async def test_deploying_by_a_free_edge_before_the_first_action_is_a_move(talk):
    await talk("as zoe", "/game new opponent:ben", "/map new", "/squad add name:Hans tv:3", "/squad deploy at:north")
    await talk("as ben", "/squad add name:Tom tv:3 count:3", "/map place piece:Tom 1 at:A12", "as zoe")
    talk.rig(1, 1, 6, 6)
    await talk("/squad orders", "click Send", "as ben")
    assert round_of((await talk.game()).state).number == 1
    assert "orrection" not in (await talk("/map place piece:Tom 2 at:F11")).text
    assert await spot(talk, "Tom 2") == (55, 105)
    assert "orrection" in (await talk("/map place piece:Tom 3 at:F6")).text
    assert "Allow it" in (await talk("/map place piece:Tom 2 at:L12")).buttons
