"""What a unit does when its order cannot run as written, and what the beats then say."""

from dataclasses import replace

import pytest

from benchmarks import one_visit
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.rules.referee import Position, SkirmishRules
from bot.games.skirmish.rules.squads.units import Man
from bot.games.skirmish.rules.turn.beats import Began, Declared, Overridden, Stopped
from bot.games.skirmish.rules.turn.cautions import cautions
from bot.games.skirmish.rules.turn.defaults import HABITS
from bot.games.skirmish.rules.turn.needs import with_round
from bot.games.skirmish.rules.turn.orders import Orders
from bot.games.skirmish.rules.turn.reading import read_orders
from bot.rules.dice.source import ScriptedDice
from tests.games.skirmish.on_map import box, mapped
from tests.games.skirmish.squads import named

ABLE = {"name": "Able", "at": (20, 20), "weapons": "Rifle; Grenade"}
BAKER = {"name": "Baker", "at": (150, 10), "weapons": "Rifle"}
XAVER = {"name": "Xaver", "at": (20, 70), "weapons": "Rifle"}
YORK = {"name": "York", "at": (60, 54), "weapons": "Rifle"}
"""From Able he is 2.5 cm further than Xaver."""
ZELL = {"name": "Zell", "at": (190, 110), "weapons": "Rifle"}
HOUSE = ("building", box(170, 90, 180, 120))
"""Zell is behind it."""
IN_THE_WAY = {**BAKER, "at": (20, 45)}
SHAKEN, OUT = {"men": (Man(shaken=True),)}, {"men": (Man(out=True),)}


def table(own=(ABLE, BAKER), enemies=(XAVER, YORK, ZELL), terrain=(), edition=3, **markers):
    skirmish = mapped(own, enemies, (HOUSE, *terrain))
    for name, changes in markers.items():
        skirmish = skirmish.with_unit(replace(named(skirmish, name), **changes))
    return with_round(skirmish, number=1, initiative=0, side=0, edition=edition)


def typed(skirmish, text, side=0, **settings):
    reading = read_orders(skirmish, SKIRMISH.table(skirmish), side, text, Orders(1, **settings))
    assert not reading.faults
    return reading.orders


def played(skirmish, text, theirs="all: wait", faces=(1, 1, 2) * 30, **settings):
    """With these dice every shot misses."""
    position = Position(skirmish, {1: typed(skirmish, theirs, 1)})
    return SkirmishRules().apply(position, 0, typed(skirmish, text, **settings), ScriptedDice(faces))[1]


def told(skirmish, beats, name="Able"):
    """What it declared, and why that was not its order."""

    def short(action):
        return f"{action.verb} {skirmish.unit(action.enemy).name}" if action.enemy else action.verb

    unit = named(skirmish, name).id
    did = [short(each.action) for each in beats if isinstance(each, Declared) and each.action.unit == unit]
    return did, [each.why for each in beats if isinstance(each, Overridden) and each.ordered.unit == unit]


def stops(beats):
    return [each.why for each in beats if isinstance(each, Stopped)]


CASES = [
    ("rally", {"Able": SHAKEN}, "shoot Xaver", "rally", "shaken"),
    ("reload", {"Able": {"empty": (0,)}}, "shoot Xaver", "reload", "empty"),
    ("stand", {"Able": {"prone": True}}, "run H2", "stand", "prone"),
    ("retarget", {"Xaver": OUT}, "shoot Xaver", "shoot York", "target"),
    ("retarget", {}, "shoot Zell", "shoot Xaver", "target"),
    ("retarget", {"Xaver": OUT}, "move and shoot 5 E, Xaver", "move-shoot York", "target"),
    ("retarget", {}, "assault York", "shoot Xaver", "target"),
    ("retarget", {"own": (ABLE, IN_THE_WAY)}, "shoot Xaver", "shoot York", "friend"),
    ("hold", {}, "run 20/20", "shoot Xaver", "arrived"),
    ("hold", {}, "rally", "shoot Xaver", "needless"),
]


@pytest.mark.parametrize(("_habit", "scene", "order", "done", "why"), CASES)
def test_a_default_takes_the_orders_place_and_the_turn_ends(_habit, scene, order, done, why):
    skirmish = table(**scene)
    beats = played(skirmish, f"Able: {order}; rest: wait")
    assert told(skirmish, beats) == ([done], [why]) and Began(2) in beats and not stops(beats)


@pytest.mark.parametrize(("habit", "scene", "order", "_done", "_why"), CASES)
def test_with_that_default_off_the_turn_stops_and_gives_nothing_away(habit, scene, order, _done, _why):
    skirmish = table(**scene)
    beats = played(skirmish, f"Able: {order}; Baker: move 1 S", habits=tuple(each for each in HABITS if each != habit))
    assert told(skirmish, beats) == ([], []) and beats[-1] == Stopped(0, "impossible")


def test_a_game_that_began_without_defaults_stops_as_it_did():
    skirmish = table(edition=2, Xaver=OUT)
    beats = played(skirmish, "Able: shoot Xaver; Baker: move 1 S")
    assert told(skirmish, beats) == ([], []) and stops(beats) == ["impossible"]


def test_the_best_target_is_the_one_in_the_open_though_it_is_further():
    skirmish = table(terrain=[("wood", box(15, 66, 25, 75))])
    assert told(skirmish, played(skirmish, "Able: shoot Zell; rest: wait"))[0] == ["shoot York"]


def test_no_default_spends_a_weapon_of_one_use():
    skirmish = table(({**ABLE, "at": (20, 60), "weapons": "Panzerfaust; Grenade"}, BAKER))
    assert told(skirmish, played(skirmish, "Able: shoot Zell; rest: wait")) == ([], ["target"])


@pytest.mark.parametrize(("order", "habits"), [("shoot Xaver through friends", tuple(HABITS)), ("shoot Xaver", ())])
def test_he_fires_through_a_friend_when_told_to(order, habits):
    skirmish = table((ABLE, IN_THE_WAY))
    assert told(skirmish, played(skirmish, f"Able: {order}; rest: wait", habits=habits)) == (["shoot Xaver"], [])


@pytest.mark.parametrize(("watch", "did"), [("watch", []), ("watch, through friends", ["shoot Xaver"])])
def test_nor_does_a_standing_reaction_unless_told_to(watch, did):
    skirmish = table((ABLE, IN_THE_WAY))
    beats = played(skirmish, f"Able: {watch}; rest: wait", "Xaver: move 5 S; rest: wait", (6, 6, 1, 1, *(1, 1, 2) * 9))
    assert told(skirmish, beats)[0] == did


def test_a_man_who_holds_with_nobody_in_sight_fires_at_the_first_to_appear():
    skirmish = table(({**ABLE, "at": (150, 100)}, BAKER), ({**ZELL, "at": (183, 92)},))
    beats = played(skirmish, "Able: run 150/100; rest: wait", "Zell: run N", (6, 6, 1, 1, *(1, 1, 2) * 9))
    assert told(skirmish, beats) == (["shoot Zell"], ["reacted"])


def test_an_order_that_never_ran_is_told_only_when_the_turn_ends_and_without_its_route():
    skirmish = with_round(table(), side=1)
    beats = played(
        skirmish, "Baker: move 1 S; Able: run H2 > H9", "Xaver: shoot Able; rest: wait", (6, 6, 5, 6, *(6, 6, 6, 5) * 3)
    )
    able = named(skirmish, "Able").id
    (lapse,) = [each for each in beats if isinstance(each, Overridden)]
    assert (lapse.ordered.unit, lapse.ordered.to, lapse.ordered.place, lapse.why) == (able, (), "", "fallen")
    assert beats[beats.index(lapse) + 1] == Began(2)


@pytest.mark.parametrize(
    ("text", "asks", "why"),
    [
        ("Baker: move 1 S", ("unordered",), "unordered"),
        ("Baker: move 1 S; Able: something else", (), "by-hand"),
        ("Baker: move 1 S; Able: wait", ("attacked",), "attacked"),
    ],
)
def test_a_turn_that_stops_says_why(text, asks, why):
    assert played(table(), text, "Xaver: shoot Able; rest: wait", asks=asks)[-1] == Stopped(0, why)


def test_a_warning_foresees_the_friend_who_will_move_into_the_line_or_under_the_blast():
    skirmish = table(({**ABLE, "at": (20, 55)}, {**BAKER, "at": (30, 67)}))
    for shot in ("shoot Xaver", "grenade Xaver"):
        moving_first, firing_first = (
            cautions(skirmish, typed(skirmish, "; ".join([f"Able: {shot}", "Baker: move 20/66"][::step])))
            for step in (-1, 1)
        )
        (caution,) = moving_first.values()
        assert caution.grave and caution.friend and "Baker" in str(caution.text) and not firing_first


@pytest.mark.parametrize("writer", [one_visit.one_line, one_visit.named_targets])
def test_players_who_never_look_again_are_seldom_called_back(writer):
    tally = one_visit.measure(writer, 1)
    assert tally.turns > 20 and tally.revisited <= 0.05 * tally.turns
