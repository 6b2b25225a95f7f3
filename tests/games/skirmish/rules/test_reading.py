from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.games.skirmish.rules.catalogue import TESTS
from bot.games.skirmish.rules.hands import check
from bot.games.skirmish.rules.reading import (
    read_cover,
    read_faces,
    read_mods,
    read_more,
    read_request,
    read_terrain,
    read_weapon,
)
from bot.games.skirmish.rules.request import Model, Request, Weapon
from bot.games.skirmish.rules.terrain import TERRAINS
from bot.i18n import LANGUAGES


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_name_reads_back_alone_and_in_a_list(code):
    for key, test in TESTS.items():
        for enemy, known in ((False, test.mods), (True, test.enemy_mods)):
            for modifier in known:
                for name in (modifier.name, *modifier.aliases):
                    assert read_mods(key, name.said_in(code).upper(), enemy=enemy) == {modifier.key}
            names = ", ".join(modifier.name.said_in(code) for modifier in known)
            assert read_mods(key, names, enemy=enemy) == {modifier.key for modifier in known}
    for key, terrain in TERRAINS.items():
        for name in (terrain.name, *terrain.aliases):
            assert read_terrain(name.said_in(code)) == (read_cover(name.said_in(code)),) == (key,)


@pytest.mark.parametrize(
    "typed",
    [
        "MALA REPUTACION,experimentat,",
        "experienced bad_reputation",
        " experienced ; bad reputation",
        "experienced, and bad reputation",
        "Experimentada y mala reputación",
        "mala reputació i experimentada",
    ],
)
def test_modifiers_as_people_type_them(typed):
    assert read_mods("morale", typed) == {"experienced", "bad-reputation"}


@pytest.mark.parametrize(
    ("typed", "dice", "bonus"),
    [("+2", 0, 2), ("2", 0, 2), ("−1", 0, -1), ("2D6", 2, 0), ("+d6", 1, 0), ("1d6 + 2", 1, 2), ("0", 0, 0)],
)
def test_weapons(typed, dice, bonus):
    assert read_weapon(typed) == read_weapon(str(Weapon(dice, bonus))) == Weapon(dice, bonus)


def test_cover_and_further_models():
    assert [read_cover(typed) for typed in ("0", "2d6", "Ligera", "heavy", "Wood (2d6)")] == [0, 2, 1, 3, "wood"]
    assert read_more("VT 4 veterano, herido; 3 / tv5") == (
        Model(4, frozenset({"veteran", "wounded"})),
        Model(3),
        Model(5),
    )


@pytest.mark.parametrize(
    ("test", "options", "words"),
    [
        ("morale", {"mods": "experiensed"}, "Did you mean `experienced`"),
        ("morale", {"mods": "soft-vehicle, armoured-vehicle"}, "contradict"),
        ("morale", {"mods": "and"}, "not a modifier"),
        ("morale", {"mods": "experienced, líder"}, "fill in `leader_tv`"),
        ("hit", {"mods": "wood"}, "fill in `cover`"),
        ("move", {"mods": "wood"}, "fill in `terrain`"),
        ("morale", {"mods": "x" * 601}, "too long"),
        ("melee", {"mods": "obstacle"}, "Put it in `enemy_mods`"),
        ("melee", {"enemy_mods": "charging"}, "Put it in `mods`"),
        ("hit", {"mods": "long-barrel, extra-long-barrel", "target": "heavy"}, "contradict"),
        ("hit", {"mods": "schurzen"}, "Add `target`"),
        ("hit", {"weapon": "2d8"}, "can't read"),
        ("hit", {"weapon": "2d66"}, "can't read"),
        ("hit", {"weapon": "7d6"}, "at most 6d6"),
        ("hit", {"cover": "4"}, "Did you mean `3`"),
        ("hit", {"cover": "wood (2d6), wall"}, "is neither"),
        ("hit", {"cover": "wood (1d6)"}, "is neither"),
        ("hit", {"weapon": "+1 2"}, "can't read"),
        ("hit", {"cover": "bosqe"}, "Did you mean `wood`"),
        ("blast", {"mods": "wall", "fire": "direct"}, "does not take “wall or building between”"),
        ("blast", {"mods": "sawn-off", "fire": "indirect"}, "does not take “sawn-off shotgun”"),
        ("collision", {"mods": "heavier, lighter"}, "contradict"),
        ("collision", {"drive": "infantry"}, "Only vehicles"),
        ("move", {"terrain": "road, wood"}, "whole move on the road"),
        ("move", {"terrain": "runis"}, "Did you mean `ruins`"),
        ("move", {"terrain": "wood," * 9}, "up to 8"),
        ("move", {"flat_tyres": 1, "drive": "tracked"}, "no tyres"),
        ("priority", {"more": "12"}, "TV from 0 to 9"),
        ("priority", {"more": "veteran"}, "TV from 0 to 9"),
        ("priority", {"more": "4," * 7}, "up to 6"),
    ],
)
def test_refusals_name_the_cause_and_the_fix(test, options, words):
    with pytest.raises(Refusal) as refusal:
        check(read_request(test, options))
    assert words in str(refusal.value)


SHOT = Request("hit", 4, cover=2)


@pytest.mark.parametrize(
    "typed", ["6 5 4 / 2 3", "6,5,4/2,3", "6 5 4 2 3", "[6] [5] [4] vs 2+3", "6-5-4 | 2-3", "654 / 23"]
)
def test_typed_dice(typed):
    assert read_faces(SHOT, typed) == ((6, 5, 4), (2, 3))


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("6 5 4", "takes 5 dice, and you typed 3"),
        ("6 5 7 / 1 1", "cannot show “7”"),
        ("654 / 12", "with spaces between"),
        ("65 / 423", "they go 3 / 2"),
        ("-1 2 3 / 4 5", "cannot show"),
        ("6 5 / 4 2 3", "they go 3 / 2"),
    ],
)
def test_wrong_typed_dice(typed, words):
    with pytest.raises(Refusal, match=words):
        read_faces(SHOT, typed)


_PIECES = [
    "@everyone",
    "<@1>",
    "wood",
    "veteran",
    "wounded",
    "d6",
    ",",
    "/",
    " ",
    "+",
    "-",
    "4",
    "٤",
    "²",
    "(",
    "9" * 30,
]


@given(st.text(max_size=40) | st.lists(st.sampled_from(_PIECES), max_size=12).map("".join))
def test_any_text_is_read_or_refused_without_a_ping(typed):
    places = [("morale", "mods"), ("hit", "weapon"), ("hit", "cover"), ("move", "terrain"), ("priority", "more")]
    for test, option in places:
        try:
            request = read_request(test, {option: typed})
        except Refusal as refusal:
            assert "@everyone" not in str(refusal) and "<@1>" not in str(refusal)
        else:
            assert Request.from_json(request.to_json()) == request
    with suppress(Refusal):
        assert list(map(len, read_faces(SHOT, typed))) == [3, 2]
