import re

from benchmarks.actions.__main__ import measure
from benchmarks.actions.meter import Cost
from benchmarks.actions.rows import Row, worst_first
from benchmarks.actions.scenes import GAMES
from bot.demo import internals
from tests.crowd import leaf_commands


async def test_every_command_has_a_row(talk):
    lines = [line for game in GAMES.values() for visit in game.lines for line in visit.split(" | ")]
    commands = dict(leaf_commands(internals.commands(talk.club.env, talk.actor.id, talk.channel.id)))
    assert [name for name in commands if not any(re.match(rf"{name}( |$)", line) for line in lines)] == []


async def test_a_run_times_a_command_its_suggestions_and_its_controls(monkeypatch):
    monkeypatch.setattr("gc.freeze", lambda: None)
    rows = []
    await measure(["map"], ["usual"], 0, "^/map (show$|measure)", rows.append)
    found = {row.name: row for row in rows if row.game == "map"}
    assert {"/map show", "/map measure", "/map measure from:…", "map.text", "map.lines"} <= set(found)
    assert not found["/map measure"].refusal
    assert (found["/map show"].cost.pictures, found["/map measure"].cost.pictures) == (1, 0)


def test_rows_are_ranked_by_the_target_that_they_come_nearest_to():
    rows = [
        Row("map", "usual", "a", Cost(cpu=40)),
        Row("map", "usual", "a", Cost(cpu=45), refusal="No."),
        Row("map", "largest", "b", Cost(cpu=1000, hold=10)),
        Row("map", "largest", "c", Cost(cpu=120, hold=120)),
        Row("map", "usual", "d", Cost(cpu=5, picture=180, pictures=2)),
    ]
    assert [(row.name, row.share) for row in worst_first(rows)] == [("c", 1.2), ("d", 0.9), ("a", 0.8), ("b", 0.2)]
