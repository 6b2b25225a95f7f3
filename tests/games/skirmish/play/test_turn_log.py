"""Whole random games with every kind of unit: each entry is proved, owned and told."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random
from typing import get_args

import pytest

from benchmarks.digest import as_read, turns
from benchmarks.solo_turn import phone_lines
from bot.games.skirmish.play import turn_log
from bot.games.skirmish.present.turn.digest import details_card
from bot.games.skirmish.present.turn.lines import story_lines, workings
from bot.games.skirmish.rules.map.pieces import base_of, standing_at
from bot.games.skirmish.rules.turn import beats
from bot.games.skirmish.rules.turn.allowed import hindrance
from bot.games.skirmish.rules.turn.needs import ready, round_of
from bot.games.skirmish.rules.turn.orders import Orders, Watch
from bot.games.skirmish.rules.turn.scenarios import SCENARIOS, set_up
from bot.games.skirmish.rules.turn.state import Action, Verb
from bot.games.skirmish.rules.turn.verbs import VERBS
from bot.i18n import LANGUAGES, speaking
from bot.play.proof import follows_from_dice
from bot.tabletop.rules.layouts import ready_layout
from bot.tabletop.rules.model import Tabletop
from tests.games.skirmish.squads import skirmish_of

EVERY_KIND = [
    {"name": "Leader", "leader": "yes", "weapons": "MP40; Grenade", "attributes": "veteran"},
    {"name": "Medic", "attributes": "medic", "weapons": "Rifle; Grenade"},
    {"name": "Team", "type": "team", "crew": 3, "weapons": "MG42"},
    {"name": "Mortar", "type": "team", "crew": 2, "weapons": "Mortar"},
    {"name": "Tank", "type": "tank", "armour": 3, "crew": 4, "weapons": "75mm; MG34"},
    {"name": "Truck", "type": "truck", "crew": 2},
    {"name": "Bike", "type": "motorcycle", "crew": 1},
    {"name": "Bazooka", "weapons": "Bazooka"},
]
SEEDS = range(12)


def random_action(skirmish, unit, random):
    side = skirmish.side_of(unit)
    verb = random.choice([*(each for each in VERBS if each != "other"), "shoot", "shoot", "run"])
    enemy = random.choice(skirmish.squads[1 - side].active)
    second = enemy if VERBS[verb].second == "enemy" else random.choice(skirmish.squads[side].active)
    to = (base.at,) if VERBS[verb].goes_to_a_place and (base := base_of(skirmish, enemy)) else ()
    return Action(unit.id, verb, to, VERBS[verb].second and second.id, through_friends=random.random() < 0.7)


def random_orders(random):
    def orders(skirmish, side):
        """Most can be carried out, and the rest are left to the defaults."""
        actions, watches = [], []
        for unit in ready(skirmish, side):
            tried = [random_action(skirmish, unit, random) for _try in range(8)]
            actions.append(next((each for each in tried if not hindrance(skirmish, each)), tried[0]))
            watches += [Watch(unit.id, "acts")] * (random.random() < 0.2)
        return Orders(round_of(skirmish).number, tuple(actions), tuple(watches), asks=())

    return orders


@cache
def game(seed):
    """Two in three are on a map."""
    random = Random(seed)
    skirmish = skirmish_of(*([{**row, "name": row["name"] + side} for row in EVERY_KIND] for side in "AB"))
    if seed % 3:
        table = Tabletop(120, 120)
        skirmish = replace(skirmish, tabletop=replace(table, features=ready_layout("farmland", table) * (seed % 3 - 1)))
        for side, squad in enumerate(skirmish.squads):
            for place, unit in enumerate(random.sample(squad.units, len(squad.units))):
                skirmish = standing_at(skirmish, unit, (18 + 12 * place, random.uniform(36, 52) + 32 * side))
    return list(turns(skirmish, seed, random_orders(random)))


def entries():
    return [event for seed in SEEDS for _game, event in game(seed)]


def first_with(holds):
    """It plays further games if it must, so that a change of rules does not lose a rare beat."""
    events = (event for seed in range(4 * len(SEEDS)) for _game, event in game(seed))
    return next((event, beat) for event in events for beat in event.data["beats"] if holds(beat))


def with_beat(event, old, **changes):
    changed = [{**each, **changes} if each is old else each for each in event.data["beats"]]
    return replace(event, data={**event.data, "beats": changed})


def test_the_games_reach_every_kind_of_beat():
    logged = [beat for event in entries() for beat in event.data["beats"]]
    kinds = {each.__name__.lower() for each in get_args(beats.Beat)} - {"skipped", "stopped", "tested"}
    assert {beat["beat"] for beat in logged} == {*kinds, "test"}
    assert {beat["roll"]["request"]["test"] for beat in logged if "roll" in beat} >= {
        *("hit", "blast", "aim", "strategy", "melee", "comms", "morale", "nerves", "ram", "collision", "courage")
    }


@pytest.mark.parametrize("seed", SEEDS)
def test_every_die_is_accounted_for_and_is_a_players(seed):
    for _game, event in game(seed):
        assert turn_log.replays(event, None)
        assert not follows_from_dice(replace(event, dice=(*event.dice, (6, 1))), None)
        assert not event.dice or not follows_from_dice(replace(event, dice=event.dice[:-1]), None)
        owned = turn_log.shares(event, None).dice
        assert Counter(die[1:] for die in owned) == Counter(event.dice) and {die[0] for die in owned} <= {1, 2}


def test_a_die_cannot_be_hidden_in_a_test():
    event = entries()[0]
    last = event.data["beats"][-1]
    assert not follows_from_dice(
        replace(with_beat(event, last, dice=last["dice"] + 1), dice=(*event.dice, (6, 1))), None
    )


def test_a_blast_lands_only_where_its_dice_say_and_they_are_its_firers():
    event, blast = first_with(lambda beat: "drift" in beat)
    assert not follows_from_dice(with_beat(event, blast, landed=blast["aimed"]), None)
    assert not follows_from_dice(with_beat(event, blast, drift=[blast["drift"][0] % 10 + 1, blast["drift"][1]]), None)
    assert (blast["user"], 12, blast["drift"][1]) in turn_log.shares(event, None).dice


def test_a_vehicle_swerves_as_far_as_its_own_dice_say():
    event, swerve = first_with(lambda beat: beat["beat"] == "swerved" and beat["dice"])
    assert not follows_from_dice(with_beat(event, swerve, cm=swerve["cm"] + 1), None)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("seed", SEEDS)
def test_the_story_names_every_unit_that_had_an_order_and_shows_no_die(seed, language):
    for _game, event in game(seed):
        with speaking(language):
            story, details = "\n".join(story_lines(event)), details_card(event, 0)
        assert not re.search(r"[{}🎲]|\[\d\]", story) and details.text
        for beat in event.data["beats"]:
            assert beat["beat"] not in ("declared", "overridden") or f"**{beat['label']}**" in story


def every_reason():
    unit = {"unit": 1, "side": 0, "user": 1, "label": "Roca"}
    yield from ({"beat": "lost", "why": why, **unit} for why in get_args(beats.Loss))
    yield from ({"beat": "changed", "what": what, **unit} for what in get_args(beats.Marker))
    yield from ({"beat": "stopped", "why": why, "side": 0, "user": 1, "label": "Roca"} for why in get_args(beats.Stop))
    for why in get_args(beats.Override):
        yield from ({"beat": "overridden", "why": why, "verb": "shoot", "dropped": each, **unit} for each in (0, 1))
    yield from ({"beat": "declared", "verb": verb, "reaction": False, **unit} for verb in get_args(Verb))


def test_every_reason_has_a_sentence_of_its_own_in_each_language():
    for beat in every_reason():
        told = set()
        for language in LANGUAGES:
            with speaking(language):
                (line,) = workings(replace(entries()[0], data={"beats": [beat]}, dice=()))
            told.add(line)
            assert "**Roca**" in line and "{" not in line
        assert len(told) > 1, beat


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_median_turn_of_eighteen_men_fits_25_phone_lines(language):
    with speaking(language):
        lines = sorted(phone_lines(as_read(*turn)) for turn in patrols())
    assert lines[len(lines) // 2] <= 25


@cache
def patrols():
    return [turn for seed in range(2) for turn in turns(set_up(SCENARIOS["patrol"], (1, 2)), seed)]


def test_a_long_story_tells_a_vehicles_move_before_its_swerve():
    truck, man = ({"unit": at, "side": 0, "user": 1, "label": name} for at, name in enumerate(("Truck", "Roca")))
    ran = {"beat": "moved", "verb": "run", "square": "B2", "length": 40, "units": "cm", **truck}
    routine = [{"beat": "changed", "what": "prone", **man}] * 7
    story = story_lines(
        replace(entries()[0], data={"beats": [ran, *routine, {"beat": "swerved", "cm": 7, **truck}]}, dice=())
    )
    assert story[:2] == ["🔵 **Truck** runs.", "🔵 **Truck** runs out of control for 7 cm."]
