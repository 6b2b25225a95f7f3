"""Tables that release 1 stored. The fixture has each card of each set-up, with what that release asked there."""

import gzip
import json
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from bot.errors import Refusal
from bot.games.missions.play.kind import MISSION, MissionEntry
from bot.games.missions.present.briefs import brief_card
from bot.games.missions.present.table.cards import table_card
from bot.games.missions.present.table.lines import seals_in, told
from bot.games.missions.rules.layout import Objectives
from bot.games.missions.rules.revisions import referenced
from bot.games.missions.rules.table.prompt import Ask, prompt
from bot.games.missions.rules.table.setup import new_table
from bot.rules.dice.source import SeededDice
from tests.games.missions.play.test_random_play import GAME, move

FIXTURE = Path(__file__).parents[3] / "fixtures" / "mission-tables-release-1.json.gz"
STORED = json.loads(gzip.decompress(FIXTURE.read_bytes()))


def tables(key):
    return [MISSION.decode(json.dumps(each["state"])) for each in STORED[key]]


def card_of(table):
    return table_card(replace(GAME, state=table))


@pytest.mark.parametrize("key", STORED)
def test_a_stored_table_stays_on_its_step_and_its_log_reads_the_same(key):
    for table, then in zip(tables(key), STORED[key], strict=True):
        now = prompt(table)
        assert (now.ask.name, list(now.seats), now.until) == (then["ask"], then["seats"], then["until"])
        assert [step.stage for step in now.steps] == then["stages"]
        entry, sealing = MissionEntry.read(then["entry"]), re.compile(r" Fingerprint: `(\w+)`")
        assert told(entry) == sealing.sub("", then["told"])
        assert set(sealing.findall(then["told"])) <= set(seals_in(entry).values())  # The log gives them a line each.
        assert card_of(table).rows


@pytest.mark.parametrize("key", ["no-mans-land", "roadblock", "island-landing", "seize-and-hold"])
def test_a_stored_set_up_plays_on_to_the_battle(key):
    for table in tables(key):
        random, dice = Random(1), SeededDice(1)
        for _move in range(100):
            with suppress(Refusal):
                table = table if table.battle else move(table, card_of(table), random, dice).state
        assert table.battle and table.revision == 1


def test_a_stored_trench_fight_keeps_its_objectives_between_the_trenches():
    table = next(each for each in tables("no-mans-land") if "The winner picks a flank" in card_of(each).text)
    card = card_of(table)
    assert "in no man's land" in card.text and "Between them" in card.picture.alt
    assert "in the enemy's half" in card_of(replace(table, revision=2)).text
    assert card.picture.draw() != card_of(replace(table, revision=2)).picture.draw()
    (brief,) = [button for button in card.rows[-1] if button.action == "mission.brief"]
    mission = referenced(*brief.args)
    assert {(each.area.top, each.area.bottom) for each in mission.layout.all(Objectives)} == {(12, 36)}
    assert {referenced(button.args[0]).revision for row in brief_card(mission).rows for button in row} == {1}
    assert not mission.lost_by_breaking


def test_only_a_new_island_landing_names_its_attacker_first():
    assert [prompt(each).ask for each in tables("island-landing")[:2]] == [Ask.LISTS, Ask.COMPANY]
    assert prompt(new_table("island-landing", 1, 2)[0]).ask is Ask.NAMED
