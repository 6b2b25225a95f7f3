"""Random legal play: no table gets stuck, and every state and entry survives storage and can be shown."""

import json
from dataclasses import replace
from datetime import UTC, datetime
from random import Random

import pytest
from pydantic import ValidationError

from bot.errors import Refusal
from bot.games.missions.play.kind import MISSION, MissionEntry, to_step
from bot.games.missions.play.moves import move_step
from bot.games.missions.present.table import forms
from bot.games.missions.present.table.cards import table_card
from bot.games.missions.present.table.lines import told
from bot.games.missions.rules.catalogue import MISSIONS
from bot.games.missions.rules.table import setup
from bot.games.missions.rules.table.moves import Answer
from bot.games.missions.rules.table.prompt import Ask, prompt
from bot.games.missions.rules.table.reserves import ForceNumbers
from bot.i18n import LANGUAGES, speaking
from bot.play.game import Actor, Game
from bot.present.card import Menu
from bot.rules.dice.source import SeededDice

ACTOR = Actor(1, "ana", 1, 1, 1, datetime(2026, 1, 1, tzinfo=UTC))
GAME = replace(Game.fresh(ACTOR), kind=MISSION.key)


def offered(card):
    for row in card.rows:
        if isinstance(row, Menu):
            yield from ((row.args[0], row.args[1] + option.value, row.args[2]) for option in row.options[:4])
        else:
            yield from (button.args for button in row if button.action in ("mission.step", "mission.answer"))


def move(table, card, random, dice):
    waiting = prompt(table)
    seat = random.choice(waiting.seats)
    if waiting.ask is Ask.LISTS and random.random() < 0.6:
        return to_step("seal", table, setup.seal(table, seat, random.randbytes(32).hex()))
    if waiting.ask is Ask.TEAMS:
        return to_step("bombard", table, setup.bombard(table, random.choice([0, 7, 200]), dice))
    if waiting.ask is Ask.COUNT:
        form = forms.count_form(table, seat)
        assert len(form.inputs) <= 5
        assert all(len(each.label) <= 45 and len(each.description) <= 100 for each in form.inputs)
        gliders = (3, 1) if any(each.key == "gliders" for each in form.inputs) and random.random() < 0.5 else ()
        held, ambush = (random.choice([None, random.randint(0, most)]) for most in (9, 2))
        said = ForceNumbers(random.randint(1, 12), held, ambush, random.randint(0, 3), random.randint(0, 3), gliders)
        return to_step("count", table, setup.take_count(table, seat, said, dice))
    choices = list(offered(card))
    name, value, named = random.choice(
        [each for each in choices if each[0] != "ending" or random.random() < 0.1] or choices
    )
    actor = replace(ACTOR, user_id=table.forces[seat].user)
    return move_step(table, actor, Answer(name, value), dice, None if named < 0 else named)


def states(key, seed):
    random, dice = Random(seed), SeededDice(seed)
    table = to_step("setup", None, setup.new_table(key, 1, random.choice([1, 2]))).state
    for _move in range(400):
        with speaking(LANGUAGES[seed % 3]):
            card = table_card(replace(GAME, state=table))
            yield table, card
            if table.score:
                return
            try:
                step = move(table, card, random, dice)
            except Refusal:
                continue
            assert told(MissionEntry.read(json.loads(json.dumps(step.data))))
        table = step.state
    raise AssertionError("the game never ends")


@pytest.mark.parametrize("key", MISSIONS)
def test_random_games_reach_a_score(key):
    for seed in range(3):
        for table, card in states(key, seed):
            assert MISSION.decode(MISSION.encode(table)) == table
            assert bool(MISSION.awaited(table)) != MISSION.finished(table)
            assert len(card.text) <= 4096
            assert all(len(field.text) <= 1024 for field in card.fields)
            assert len(card.rows) <= 5


@pytest.mark.parametrize(
    "damage",
    [
        {"mission": "the-moon"},
        {"step": 999},
        {"step": 3},
        {"attacker": None},
        {"attacker": 2},
        {"battle": None},
        {"battle": {"first": 0, "elapsed": 10**6}},
        {"forces": [{"user": None}, {"user": None}]},
        {"forces": [{"user": 1, "platoons": 2, "reserves": 3}, {"user": 2}]},
        {"forces": [{"user": 1, "seal": "@everyone"}, {"user": 2}]},
        {"news": [{"kind": "roll", "purpose": "dawn", "faces": [7]}]},
    ],
)
def test_a_damaged_state_is_refused(damage):
    table = next(table for table, _card in states("no-retreat", 1) if table.battle)
    with pytest.raises(ValidationError):
        MISSION.decode(json.dumps(json.loads(MISSION.encode(table)) | damage))
