"""A game that was played by steps, in the log, an export, an import and an erasure."""

import json
from dataclasses import replace

import pytest

from bot.cli import verify
from bot.games.missions.play.turn_log import TurnEntry, is_turn_step
from tests.cogs.missions.turn.test_start import change
from tests.duel import everything_stored, exported
from tests.games.missions.firefights import area, firefight, row

pytestmark = pytest.mark.usefixtures("undrawn")


def labelled(name, profiles, y, **more):
    platoon, spots = row(name, profiles, y, **more)
    return replace(platoon, profiles=tuple(replace(each, label=f"{name}-Kit") for each in platoon.profiles)), spots


OWN = [
    labelled("Zoes-Rifles", "rifles " * 12, 25, x=10),
    labelled("Zoes-Tanks", "medium-tank " * 3, 34, x=44),
    labelled("Zoes-Guns", "field-gun " * 3, 44, x=54),
]
ENEMY = [
    row("Rot", "rifles " * 8, 21, x=14),
    row("Panzers", "medium-tank " * 8, 16, x=44),
    row("Blau", "mortar " * 3, 4),
]


@pytest.fixture(autouse=True)
async def played(talk):
    """Zoe moves, shoots, bombards and assaults, and Ben fires back. The dice are the game's own."""
    await talk("as zoe", "/mission setup mission:5 ready:true opponent:ben")
    crops = area("crops", 40, 30, 52, 33)
    await change(talk, lambda state: firefight(OWN, ENEMY, crops, table=state).with_battle(phase="start", played=None))
    await talk("/mission status", "click Start the turn", "click Type orders", 'fill lines="Zoes-Tanks: 5 N"')
    await talk("click Make the moves", "/mission bombard shooter:Zoes-Guns at:Blau")
    await talk("/mission shoot shooter:Zoes-Tanks target:Panzers", "/mission assault attacker:Zoes-Rifles target:Rot")
    await talk("/mission turn", "as ben", "click Start the turn", "/mission shoot shooter:Panzers target:Zoes-Tanks")
    steps = [each for each in await talk.events() if is_turn_step(each)]
    kinds = {beat.kind for each in steps for beat in TurnEntry.read(each.data).beats}
    assert kinds >= {"platoon-moved", "tested", "bombarded", "shot", "charged"}


async def test_an_import_plays_on_and_its_export_verifies_until_a_die_is_changed(talk, tmp_path):
    original, path = await talk.game(), await exported(talk, tmp_path)
    await talk("in table-2", f"/game import file:{path}", "restart")
    assert (await talk.game()).state == original.state
    assert "**Panzers** → **Zoes-Tanks**" in (await talk("/game log")).text
    await talk("in table-1", "/game end", "click End the game", "as zoe", "click Agree to end it")
    path = await exported(talk, tmp_path)
    assert verify.main([str(path)]) == verify.VERIFIED
    forged = json.loads(path.read_text())
    faces = next(each for each in forged["events"] if each["action"] == "phase.fire")["data"]["beats"][0]["bursts"][0][
        "faces"
    ]
    faces[0] = 7 - faces[0]
    path.write_text(json.dumps(forged))
    assert verify.main([str(path)]) != verify.VERIFIED


async def test_erasure_leaves_none_of_a_players_words_and_the_dice_verify(talk, tmp_path):
    traces = ("zoe", str(talk.club.member("zoe").id))
    await talk("as zoe", "/privacy", "click Erase my data", "click Erase it for good", "as ben")
    stored = (await everything_stored(talk)).lower()
    assert not [line for line in stored.splitlines() if any(trace in line for trace in traces)]
    for line in ("/game status", "/game log all:true", "/game luck", "/mission shoot", "/game undo"):
        said = await talk(line)
        assert said and "zoe" not in f"{said.text} {said.files}".lower()
    await talk("/game end", "click End the game")
    path = await exported(talk, tmp_path)
    assert verify.main([str(path)]) == verify.VERIFIED and "Zoes-" not in path.read_text()


async def test_luck_gives_each_save_to_the_player_who_was_hit(talk):
    await talk("/mission turn", "as zoe", "click Start the turn")
    await change(talk, lambda state: firefight([row("Able", "hmg", 30)], [row("Rot", "rifles", 20)], table=state))
    talk.rig(6, 6, 1, 1, 1, 4, 5)
    await talk("/mission shoot shooter:Able target:Rot")
    event = (await talk.events())[-1]
    rolled = [each for beat in TurnEntry.read(event.data).beats for each in beat.rolled()]
    assert rolled == [(0, 6), (0, 6), (0, 1), (0, 1), (0, 1), (1, 4), (1, 5)]
    luck = (await talk("/game luck")).text
    assert "zoe" in luck and "ben" in luck
