from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.games.skirmish.rules.request import Weapon
from bot.games.skirmish.rules.squads.finding import find_unit
from bot.games.skirmish.rules.squads.lists import COLUMNS, WRITTEN, Typed, cells_of, edited, examples, read_listed_unit
from bot.games.skirmish.rules.squads.units import TRAIT_NAMES, TRAITS, Arm, Man
from bot.games.skirmish.rules.squads.weapons import chosen_weapon, read_weapons
from bot.i18n import LANGUAGES, speaking
from bot.sheets import Row, read_list, write_csv, write_xlsx
from tests.games.skirmish.squads import named, skirmish_of


def unit(**cells):
    return read_listed_unit(Typed({"name": "A", "tv": 3, **cells})).unit


@pytest.mark.parametrize(
    ("typed", "arms"),
    [
        ("Fusil +2", [Arm("Fusil", (Weapon(0, 2),))]),
        ("Fusil+2, MP 40", [Arm("Fusil", (Weapon(0, 2),)), Arm("MP 40")]),
        ("Kar-98: 2D6+1", [Arm("Kar-98", (Weapon(2, 1),))]),
        ("MG42 (+3)", [Arm("MG42", (Weapon(0, 3),))]),
        ("Rifle 2/0/−1", [Arm("Rifle", (Weapon(0, 2), Weapon(), Weapon(0, -1)))]),
        ("7,5 cm PaK 97/38 (cañón largo, devastador)", [Arm("7,5 cm PaK 97/38", (), ("long-barrel", "devastating"))]),
        ("Bazooka 3d6", [Arm("Bazooka", (Weapon(3),), ("anti-tank",))]),
        ("()", []),
        ("2,0", [Arm("", (Weapon(0, 2),))]),
    ],
)
def test_weapons(typed, arms):
    assert list(read_weapons(typed)) == arms


@pytest.mark.parametrize(
    ("typed", "bonus", "arm", "used"),
    [
        ("", None, "Rifle", 2),
        ("", 5, "MG", 5),
        ("", 7, "Rifle", 7),
        ("mg", None, "MG", 5),
        ("Rifle +1", None, "Rifle", 1),
        ("#2 +4", None, "MG", 4),
    ],
)
def test_choosing_a_weapon(typed, bonus, arm, used):
    found = chosen_weapon(unit(weapons="Rifle +2/+1; MG +5"), typed, bonus and Weapon(0, bonus))
    assert (found[0].name, found[1]) == (arm, Weapon(0, used))


def test_every_attribute_is_known_by_its_own_name_in_every_language():
    assert all(TRAIT_NAMES.find(name) == key for key, title in TRAITS.items() for name in title.everywhere())


def test_attributes_in_a_mix_of_languages_and_notes():
    read = unit(attributes="Francotirador; ull d'àguila y VETERANO, infiltrado", leader="Sí")
    assert (read.traits, read.notes) == (("leader", "marksman", "eagle-eye", "veteran"), ("infiltrado",))


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ({}, ("model", "infantry", 1)),
        ({"crew": "3,0"}, ("team", "infantry", 3)),
        ({"type": "Semioruga", "crew": 2}, ("light", "mixed", 2)),
        ({"type": "vehículo pesado", "drive": "rodado", "crew": 4}, ("heavy", "wheeled", 4)),
        ({"type": "moto"}, ("light", "two-wheel", 1)),
    ],
)
def test_types(cells, expected):
    read = unit(**cells)
    assert (read.type, read.drive, len(read.men)) == expected


@pytest.mark.parametrize(
    ("cells", "why"),
    [
        ({"tv": 10}, "TV: “10” is not a whole number from 0 to 9"),
        ({"type": "vehicle"}, "not a type"),
        ({"armour": 5}, "need its type"),
        ({"type": "model", "crew": 2}, "one man"),
        ({"type": "team", "drive": "tracked"}, "does not go with"),
        ({"weapons": "MG (devastatng)"}, "Did you mean “devastating”"),
        ({"weapons": "a,b,c,d,e,f,g"}, "up to 6 weapons"),
        ({"weapons": "Gun 9d6"}, "at most 6d6"),
        ({"bonus": "big"}, "only the first weapon's bonus"),
        ({"attributes": "q,w,e,r,t,u,p"}, "up to 6 attributes"),
    ],
)
def test_refusals(cells, why):
    with pytest.raises(Refusal) as refused:
        unit(**cells)
    assert why in str(refused.value)


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("write", [write_csv, write_xlsx])
def test_a_written_list_reads_back_in_any_language(code, write):
    units = [read_listed_unit(Typed(cells)).unit for cells in examples()]
    units += [unit(name="=1+1", weapons="+2", attributes=", ".join(TRAITS)), unit(type="half-track", weapons="-1")]
    with speaking(code):
        data = write(WRITTEN, map(cells_of, units))
    assert [read_listed_unit(row).unit for row in read_list(data, COLUMNS, 25, Row.use_all)[0].rows] == units


def test_an_edit_keeps_the_damage_that_still_makes_sense():
    truck = replace(unit(type="truck", crew=2), tyres=2, men=(Man(out=True), Man()))
    assert edited(truck, {"tv": 5}) == replace(truck, tv=5)
    tank = edited(truck, {"type": "tank", "crew": 3})
    assert (tank.tyres, tank.drive, tank.men) == (0, "tracked", (Man(out=True), Man(), Man()))


def test_namesakes_are_numbered_and_names_are_found():
    skirmish = skirmish_of(
        [{"name": "Fusilero", "count": 2}, {"name": "Sgt. Núñez"}, {"name": "💥"}], [{"name": "Núñez"}]
    )
    assert [each.name for each in skirmish.squads[0].units][:2] == ["Fusilero 1", "Fusilero 2"]
    for typed, name in {
        "nunez": "Sgt. Núñez",
        "SGT": "Sgt. Núñez",
        "💥": "💥",
        "🟢 Fusilero 2 · TV 3": "Fusilero 2",
    }.items():
        assert find_unit(skirmish, typed, 0) == named(skirmish, name)
    assert find_unit(skirmish, "nunez", 1) == named(skirmish, "Núñez")
    for typed, why in {"fusilero": "could be Fusilero 1 or Fusilero 2", "Nunes": "Did you mean Núñez"}.items():
        with pytest.raises(Refusal) as refused:
            find_unit(skirmish, typed, 0)
        assert why in str(refused.value)


WORDS = st.lists(
    st.sampled_from(
        [*["MG", "+2", "-1", "2d6", "0", "/", "(", ")", ",", ";", ":", "gun", "tank", "líder", "7,5", "#1"], " "]
    )
    | st.text(max_size=2),
    max_size=7,
)


@settings(max_examples=300)
@given(st.dictionaries(st.sampled_from([column.key for column in COLUMNS]), WORDS.map("".join), max_size=2))
def test_any_cells_are_read_or_refused_and_what_is_read_can_be_saved(cells):
    try:
        read = unit(**cells)
    except Refusal as refused:
        assert all(refused.text.everywhere())
    else:
        assert read_listed_unit(Typed(cells_of(read))).unit == read


@pytest.mark.parametrize(
    ("typed", "kind", "men", "traits"),
    [
        ("Líder", "model", 1, ("leader",)),
        ("Francotirador", "model", 1, ("marksman",)),
        ("Fusilero", "model", 1, ()),
        ("Equipo MG (3)", "team", 3, ()),
        ("Anti-tank team", "team", 2, ()),
        ("Moto con sidecar", "light", 1, ()),
        ("Vehículo blindado", "heavy", 4, ()),
    ],
)
def test_types_as_players_write_them(typed, kind, men, traits):
    read = unit(type=typed)
    assert (read.type, len(read.men), read.traits) == (kind, men, traits)


@pytest.mark.parametrize("typed", ["tank crew", "light machine gun", "vehículo"])
def test_a_doubtful_type_is_refused(typed):
    with pytest.raises(Refusal):
        unit(type=typed)


def test_an_armour_value_does_not_make_a_truck_or_a_motorcycle_armoured():
    kinds = ("camión", "jeep", "moto", "vehículo no blindado", "half-track", "tank")
    assert [unit(type=kind, armour=2).armoured for kind in kinds] == [False, False, False, False, True, True]
    assert edited(unit(type="truck", armour=2), {"type": "half-track"}).armoured


def test_weapons_joined_by_a_word_are_two():
    assert [(arm.name, arm.traits) for arm in read_weapons("Kar98k +1 + Panzerfaust y Cuchillo (afilado y melee)")] == [
        ("Kar98k", ()),
        ("Panzerfaust", ("anti-tank",)),
        ("Cuchillo", ("blade", "close-weapon")),
    ]
    assert read_weapons("MG42 + d6") == (Arm("MG42", (Weapon(1, 0),)),)


def test_a_gun_is_known_by_its_name():
    arms = read_weapons("PaK40; Cañón 37; 57 mm gun; Bren gun; Machine gun")
    assert ["gun" in arm.traits for arm in arms] == [True, True, True, False, False]
