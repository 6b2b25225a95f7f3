"""Orders in players' own words, for many units at once, and written back as text."""

from dataclasses import replace
from itertools import combinations
from math import dist
from pathlib import Path
from random import Random

import pytest

from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.secret_orders import ORDERS
from bot.games.skirmish.rules.map.pieces import base_of, standing_at
from bot.games.skirmish.rules.turn.cautions import cautions
from bot.games.skirmish.rules.turn.needs import ready
from bot.games.skirmish.rules.turn.options import offers_for
from bot.games.skirmish.rules.turn.orders import TRIGGERS, Orders, Watch
from bot.games.skirmish.rules.turn.reading import arranged, read_action, read_orders, write_orders
from bot.games.skirmish.rules.turn.scenarios import SCENARIOS, set_up
from bot.games.skirmish.rules.turn.shaken import cover_at
from bot.games.skirmish.rules.turn.verbs import VERBS
from bot.i18n import speaking
from bot.tabletop.rules.grid import square_name
from bot.tabletop.rules.measures import rounded
from tests.games.skirmish.squads import MIXED, named, skirmish_of

PATROL = set_up(SCENARIOS["patrol"])
COLE, HANS = named(PATROL, "Cole"), named(PATROL, "Hans")
LINES = Path(__file__).with_name("phrasings.txt").read_text(encoding="utf-8").splitlines()[1:]


def read(text, skirmish=PATROL, side=0, **settings):
    return read_orders(skirmish, SKIRMISH.table(skirmish), side, text, Orders(1, **settings))


def meant(text):
    reading = read(text)
    assert not reading.faults, str(reading.faults[0][1])
    return [replace(each, place="") for each in reading.orders.actions], reading.orders.watches


@pytest.mark.parametrize(("said", "plainly"), [line.split(" = ") for line in LINES])
def test_a_natural_phrasing_means_its_plain_form_or_is_refused(said, plainly):
    for line in (f"Cole: {said}", f"cole {said}"):
        if plainly == "?":
            assert read(line).faults and read(line).orders == Orders(1)
        else:
            assert meant(line) == meant(f"Cole: {plainly}")


def test_the_plain_forms_mean_what_they_say():
    x, y = base_of(PATROL, COLE).at
    expected = {
        "run F6, prone": {"verb": "run", "prone": True},
        "run N": {"to": ((x, 1.25),)},
        "move 8 S": {"verb": "move", "to": ((x, y + 8),)},
        "grenade E8": {"verb": "grenade", "at": (45, 75), "enemy": None},
        "shoot F8": {"verb": "shoot", "at": (55, 75)},
        "shoot Hans through friends": {"enemy": HANS.id, "through_friends": True},
        "move and shoot 8,5 S, Hans, cover 2": {"to": ((x, y + 8.5),), "enemy": HANS.id, "cover": 2},
        "shoot Hans, past Davies, not nearest": {"past": named(PATROL, "Davies").id, "not_nearest": True},
    }
    for text, fields in expected.items():
        (action,), _watches = meant(f"Cole: {text}")
        assert {key: getattr(action, key) for key in fields} == fields
    (back,), _watches = meant("Cole: run back")
    (cover,), _watches = meant("Cole: run cover")
    assert back.to[-1][1] < y and cover_at(PATROL, (cover.to or [(x, y)])[-1], 1.25)


def test_words_that_leave_the_pace_open_are_reported():
    assert read("Cole: go to F6; Davies: run F6; Evans: retírate").loose == [("go to F6", "move"), ("retírate", "run")]


@pytest.mark.parametrize("word", ["all", "rest", "Todos", "la resta"])
def test_one_line_orders_every_unit_with_no_line_of_its_own_in_its_place(word):
    reading = read(f"Cole: hide; Davies: ; {word}: run objective; Finch and Moss: shoot; Baker: watch")
    names = [PATROL.unit(each.unit).name for each in reading.orders.actions]
    assert not reading.faults and names[0] == "Cole" and names[-2:] == ["Finch", "Moss"]
    assert set(names[1:-2]) == {unit.name for unit in PATROL.squads[0].units} - {"Cole", "Finch", "Moss", "Baker"}
    assert {each.verb for each in reading.orders.actions[1:-2]} == {"run"}


def test_two_such_lines_are_refused_unless_one_is_a_reaction():
    assert [line for line, _why in read("all: hide; rest: wait").faults] == ["rest: wait"]
    assert [line for line, _why in read("all: hide; rest: watch; all: wait").faults] == ["all: wait"]


def test_a_passenger_stays_in_a_vehicle_that_is_sent_with_the_rest():
    ambush = set_up(SCENARIOS["ambush"])
    riders = [unit for squad in ambush.squads for unit in squad.units if unit.aboard]
    side = ambush.side_of(riders[0])
    moving, leaving = (
        {each.unit for each in read(text, ambush, side).orders.actions} for text in ("all: run N", "all: get out")
    )
    assert leaving == {unit.id for unit in riders} and not moving & leaving and riders[0].aboard in moving


def test_men_sent_to_the_objective_each_get_a_spot_in_it_and_prefer_cover():
    spots = [each.to[-1] for each in read("all: run objective").orders.actions]
    assert all(dist(at, (60, 60)) <= 20 for at in spots) and min(dist(*pair) for pair in combinations(spots, 2)) > 4
    assert sum(cover_at(PATROL, at, 1.25) for at in spots) > len(spots) / 2
    assert {each.to for each in read("all: run objective", habits=()).orders.actions} == {((60, 60),)}


def test_men_sent_to_one_square_stand_apart_in_it_and_stay_once_there():
    text = "Cole, Davies, Evans: run F4"
    skirmish, actions = PATROL, read(text).orders.actions
    assert {square_name(PATROL.tabletop, each.to[-1]) for each in actions} == {"F4"}
    assert min(dist(one.to[-1], other.to[-1]) for one, other in combinations(actions, 2)) >= 2.5
    for each in actions:
        skirmish = standing_at(skirmish, skirmish.unit(each.unit), each.to[-1])
    assert [each.to for each in read(text, skirmish).orders.actions] == [(), (), ()]


AWKWARD = [
    "All",
    "The Rest",
    "Prone",
    "Back",
    "La Haye",
    "F6",
    "Nearest",
    "Joe, Jr.",
    "Will",
    "With Gusto",
    "A; B",
    "🙂",
]


def renamed(skirmish, random):
    for squad in skirmish.squads:
        for unit, name in zip(squad.units[::2], random.sample(AWKWARD, len(AWKWARD)), strict=False):
            skirmish = skirmish.with_unit(replace(unit, name=name))
    return skirmish


def random_action(skirmish, unit, random):
    """One that is on offer, or one that a player asks for whether or not it is possible."""
    if random.random() < 0.3:
        action = random.choice(random.choice(list(offers_for(skirmish, unit))).moves)
        return replace(action, to=tuple(map(rounded, action.to)))
    verb, side = random.choice([*VERBS, "move", "run", "move-shoot", "shoot"]), skirmish.side_of(unit)
    doing, to, enemy, weapon = VERBS[verb], "", "", ""
    if doing.goes_to_a_place:
        to = random.choice(
            ["to the objective", "G7", "G7", "E5 > G7.3", "south", "2,5 cm E", "back", "cover", "30.5/18"]
        )
        to += random.choice(["", " and go prone"]) * (verb in ("move", "run"))
    if doing.second:
        enemy = random.choice(skirmish.squads[side ^ (doing.second == "enemy")].units).ref
    if doing.fires:
        enemy = random.choice([enemy, "", *["E8", "41/17.5"] * bool(skirmish.tabletop and not doing.stride)])
        enemy += random.choice(
            ["", ", through friends", f", past {random.choice(ready(skirmish, side)).ref}, not nearest"]
        )
        weapon = random.choice(["", *(f"#{number + 1}" for number in range(len(unit.weapons)))])
    cover = random.choice([None, 2]) if doing.fires else None
    return read_action(skirmish, SKIRMISH.table(skirmish), unit, verb, to=to, enemy=enemy, weapon=weapon, cover=cover)


@pytest.mark.parametrize("language", ["en", "es", "ca"])
@pytest.mark.parametrize("key", [*SCENARIOS, None])
def test_written_orders_read_back_to_themselves(key, language):
    random = Random(f"{key} {language}")
    for side in (0, 1):
        skirmish = set_up(SCENARIOS[key]) if key else skirmish_of(MIXED, MIXED)
        skirmish = renamed(skirmish, random) if random.random() < 0.5 else skirmish
        units = random.sample(ready(skirmish, side), len(ready(skirmish, side)))
        watches = (
            Watch(unit.id, random.choice(list(TRIGGERS)), random.choice([None, 1]), random.random() < 0.3)
            for unit in units[::3]
        )
        orders = Orders(1, tuple(random_action(skirmish, unit, random) for unit in units[1:]), tuple(watches))
        orders = arranged(skirmish, SKIRMISH.table(skirmish), orders)
        with speaking(language):
            text = "\n".join(write_orders(skirmish, side, orders))
        reading = read(text, skirmish, side)
        assert not reading.faults, [(line, str(why)) for line, why in reading.faults]
        assert reading.orders == orders, text


@pytest.mark.parametrize("key", ["ambush", "ridge", None])
def test_any_jumble_of_words_is_read_or_refused_and_what_is_read_can_be_kept(key):
    skirmish, random = set_up(SCENARIOS[key]) if key else skirmish_of(MIXED, MIXED), Random(str(key))
    names = [unit.name for squad in skirmish.squads for unit in squad.units]
    words = [
        *{word: 0 for line in LINES for word in line.split()},
        *names,
        *[",", ">", "-", ":", "0", "0/0", "9999", "past", "with", "#1"],
    ]
    openings = [" ".join(line.split(" = ")[0].split()[:2]) for line in LINES] + [*VERBS] * 3
    for _line in range(250):
        told = " ".join([random.choice(openings), *random.choices(words, k=random.randrange(4))])
        reading = read(f"{random.choice([*names[:6], 'all'])}: {told}", skirmish)
        assert ORDERS.validate_json(ORDERS.dump_json(reading.orders)) == reading.orders
        assert set(cautions(skirmish, reading.orders)) <= {each.unit for each in reading.orders.actions}
    assert "characters" in str(read("all: run " + "," * 3000, skirmish).faults[0][1])
