from dataclasses import replace

import pytest

from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.squads.known import Cast, cast_for, fill
from bot.games.skirmish.rules.squads.markers import marked
from tests.games.skirmish.squads import named, skirmish_of

GAME = skirmish_of(
    [
        {
            "name": "Boss",
            "tv": 5,
            "leader": "x",
            "attributes": "veteran, binoculars, eagle eye",
            "weapons": "Knife (sharp)",
        },
        {"name": "Sniper", "tv": 4, "attributes": "sniper, experienced", "weapons": "Rifle; Pistol"},
        {"name": "Hunter", "weapons": "Panzerfaust"},
        {"name": "PaK", "crew": 3, "weapons": "Gun (extra-long barrel)"},
        {"name": "Bike", "type": "motorcycle", "attributes": "trained"},
        {"name": "Hanomag", "type": "half-track", "armour": 2, "attributes": "closed up"},
    ],
    [
        {"name": "Brute", "tv": 2, "attributes": "strong, camouflage, bad reputation, commissar"},
        {"name": "Tank", "type": "tank", "armour": 7, "crew": 4, "attributes": "schürzen, extra armour"},
        {"name": "Truck", "type": "truck"},
    ],
)


def filled(test, unit, enemy=None, game=GAME, arm=0, **stated):
    own, other = (named(game, name) if name else None for name in (unit, enemy))
    cast = cast_for(game, test, own, other)
    return fill(game, Request(test, **stated), replace(cast, arm=own.weapons[arm] if own and own.weapons else None))


def changed(name, game=GAME, **fields):
    return game.with_unit(replace(named(game, name), **fields))


@pytest.mark.parametrize(
    ("test", "unit", "enemy", "mods", "enemy_mods"),
    [
        ("hit", "Sniper", "Brute", "marksman", ""),
        ("hit", "Sniper", "Tank", "marksman small-arms extra-armour", ""),
        ("hit", "Hunter", "Tank", "small-arms schurzen extra-armour", ""),
        ("hit", "PaK", "Tank", "extra-long-barrel extra-armour", ""),
        ("hit", "PaK", "Truck", "", ""),
        ("hit", "Tank", "Bike", "", ""),
        ("melee", "Boss", "Brute", "blade", "strong"),
        ("melee", "Hunter", "Truck", "", "in-cover"),
        ("spot", "Boss", "Brute", "binoculars eagle-eye", "camouflage"),
        ("spot", "Hanomag", "Tank", "closed-up vehicle", ""),
        ("priority", "Brute", "Boss", "", "veteran"),
        ("morale", "Sniper", None, "experienced bad-reputation", ""),
        ("morale", "Tank", None, "commissar armoured-vehicle", ""),
        ("nerves", "Truck", None, "soft-vehicle", ""),
        ("riding", "Bike", None, "trained", ""),
        ("ram", "Tank", "Bike", "soft-target", ""),
        ("ram", "Tank", "Hanomag", "", ""),
        ("collision", "Tank", "Hanomag", "heavier", ""),
        ("collision", "Hanomag", "Tank", "lighter", ""),
        ("blast", None, "Tank", "armoured-vehicle", ""),
    ],
)
def test_modifiers(test, unit, enemy, mods, enemy_mods):
    request = filled(test, unit, enemy)
    assert (request.mods, request.enemy_mods) == (set(mods.split()), set(enemy_mods.split()))


def test_values_are_filled_and_stated_ones_stand():
    assert filled("hit", "Tank", "Hanomag") == Request("hit", 3, armour=2, target="light")
    assert filled("hit", "Tank", "Hanomag", tv=9, armour=0) == Request("hit", 9, armour=0, target="light")
    assert filled("hit", "Tank", "Hanomag", target="infantry").armour is None
    assert filled("move", "Bike", game=changed("Bike", tyres=1)) == Request("move", drive="two-wheel", flat_tyres=1)
    assert filled("blast", None, "PaK").models == 3
    assert filled("nerves", "Tank", mods=frozenset({"soft-vehicle"})).mods == {"soft-vehicle"}
    assert not filled("blast", None, "Tank", fire="direct").mods


def test_a_marksman_needs_his_first_weapon():
    assert not filled("hit", "Sniper", "Brute", arm=1).mods


def test_markers_become_modifiers():
    game = GAME.with_unit(marked(named(GAME, "PaK"), "wounded", 2))
    assert "wounded" in filled("hit", "PaK", "Brute", game).mods
    melee = filled("melee", "Brute", "PaK", game)
    assert ("enemy-shaken" in melee.mods, melee.enemy_mods) == (True, {"wounded"})
    assert "hidden" in filled("hit", "Hunter", "Brute", changed("Brute", hidden=True)).mods


def test_a_leader_counts_when_marked_near_or_in_the_same_vehicle():
    assert filled("morale", "Hunter").leader_tv is None
    assert filled("morale", "Hunter", game=changed("Hunter", near_leader=True)).leader_tv == 5
    assert filled("morale", "Boss", game=changed("Boss", near_leader=True)).leader_tv is None
    assert filled("nerves", "Hanomag", game=changed("Boss", aboard=named(GAME, "Hanomag").id)).leader_tv == 5


def test_initiative_is_the_leaders_or_the_best_left_at_minus_one():
    assert filled("initiative", "Hunter", "Brute") == Request("initiative", 5, enemy_tv=2)
    game = GAME.with_unit(marked(named(GAME, "Boss"), "out"))
    assert fill(game, Request("initiative"), cast_for(game, "initiative", named(game, "Hunter"), None)) == Request(
        "initiative", 4, frozenset({"leaderless"})
    )
    assert Cast(named(game, "Hunter")).victim("hit") is None
