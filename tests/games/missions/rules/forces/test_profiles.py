"""Our profiles and ready forces, a profile's typed numbers, and giving profiles to teams."""

from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from bot.errors import Refusal
from bot.games.missions.rules.forces import fitting
from bot.games.missions.rules.forces.fitting import Spec
from bot.games.missions.rules.forces.generic import GENERIC, profile_name
from bot.games.missions.rules.forces.numbers import read_profile, read_weapon, typed_numbers
from bot.games.missions.rules.forces.ready import ready_roster
from bot.games.missions.rules.table.platoons import Platoon, Ratings, Roster, Team, TeamKind, Weapon, check_roster
from bot.games.missions.rules.table.profiles import MAX_PROFILE_NAME, Plating, WeaponProfile
from bot.i18n import LANGUAGES, speaking
from bot.matching import fold

TANK = TeamKind.TANK
MEDIUM = GENERIC["medium-tank"].profile


def tanks(count, **fields):
    return Platoon(1, "Steel", tuple(Team(n, f"Steel {n}", TANK) for n in range(1, count + 1)), **fields)


@pytest.mark.parametrize("code", LANGUAGES)
def test_each_generic_profile_reads_back_from_its_form_in_any_language(code):
    blank = {"weapons": (), "move": 1, "rough": 0, "armour": None}
    for each in GENERIC.values():
        with speaking(code):
            typed = typed_numbers(each.profile)
            assert len(profile_name(each.profile)) <= MAX_PROFILE_NAME
        assert read_profile(typed, each.kind, replace(each.profile, **blank)) == each.profile


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_ready_forces_are_whole_and_can_share_a_table(code):
    with speaking(code):
        rosters = [ready_roster(seat) for seat in (0, 1)]
    names = [fold(each.name) for roster in rosters for platoon in roster for each in (platoon, *platoon.teams)]
    assert len(set(names)) == len(names)
    for roster in rosters:
        check_roster(roster)
        stored = TypeAdapter(Roster)
        assert stored.validate_json(stored.dump_json(roster)) == roster
        assert (len(roster), sum(each.counts for each in roster)) == (8, 7)
        assert all(each.ratings.skill and each.ratings.motivation for each in roster)
        keys = {platoon.profile_of(team).key for platoon in roster for team in platoon.teams}
        assert keys >= {"rifles-mg", "medium-tank", "at-gun", "field-gun"}


@pytest.mark.parametrize(
    ("line", "carrier", "weapon"),
    [
        ("gun 32 2 10 3+", TANK, ("gun", 32, 2, 10, 3)),
        ('75mm gun 32"/80cm 2 10 3+', TANK, ("gun", 32, 2, 10, 3)),
        ("7.5cm gun: 32, 2, 10, 3", TANK, ("gun", 32, 2, 10, 3)),
        ("Gun, FP 3+, anti-tank 10, rate of fire 2, range 32", TANK, ("gun", 32, 2, 10, 3)),
        ("Anti-tank gun 24 3 7 4+", TeamKind.GUN, ("gun", 24, 3, 7, 4)),
        ("cañón alcance 32 cadencia 2 antitanque 10 potencia de fuego 3+", TANK, ("gun", 32, 2, 10, 3)),
        ("Hull MG", TANK, ("vehicle-mg", 16, 3, 2, 6)),
        ("machine gun 24 6 2 6", TeamKind.GUN, ("small-arms", 24, 6, 2, 6)),
        ("Fusells 16/1/2/6", TeamKind.INFANTRY, ("small-arms", 16, 1, 2, 6)),
        ("Artillery 72 - 4 4+ smoke", TeamKind.GUN, ("artillery", 72, 1, 4, 4, True)),
        ("morter 40 2 2 6 fum", TeamKind.GUN, ("artillery", 40, 1, 2, 6, True)),
    ],
)
def test_a_weapon_is_read_as_players_write_it(line, carrier, weapon):
    assert read_weapon(line, carrier) == WeaponProfile(*weapon)


@pytest.mark.parametrize(
    ("key", "typed"),
    [
        *(
            ("weapons", line)
            for line in (
                "32 2 10 3", "gun 32 2 10", "gun 32 2 10 3 4", "gun 80cm 2 10 3", "gun 32 2.5 10 3", "gun 32 2 -10 3",
                "gun 32 2 10 7", "gun 0 2 10 3", "gun AT 3 AT 4 32 2", "artilery 72 1 3 4", "gun 32 2 10 3 smoke",
                "mg;mg;mg;mg;mg", "gun " + "9" * 300 + " 2 10 3",
            )
        ),
        *(("move", text) for text in ("", "fast", "8/12", "30cm", "12/8/4", "99")),
        *(("armour", text) for text in ("", "6", "6/4", "6/4/-1", "60/4/1")),
    ],
)  # fmt: skip
def test_numbers_that_could_be_misread_are_refused(key, typed):
    with pytest.raises(Refusal):
        read_profile(typed_numbers(MEDIUM) | {key: typed}, TANK, MEDIUM)


def test_what_is_proposed_keeps_the_numbers_that_a_stored_platoon_has():
    stored = tanks(3, ratings=Ratings(armour=3), weapons=(Weapon(6, 3, anti_tank=9, firepower=2),))
    profile = fitting.proposed(stored, TANK)
    assert (profile.armour, profile.weapons[0].anti_tank, profile.weapons[0].firepower) == (Plating(3, 2, 1), 9, 2)


@pytest.mark.parametrize(
    ("name", "kind", "key"),
    [("Tigers", TANK, "heavy-tank"), ("Morteros", TeamKind.GUN, "mortar"), ("Tigers", TeamKind.INFANTRY, "rifles-mg")],
)
def test_what_is_proposed_goes_by_a_name_that_fits_the_teams_kind(name, kind, key):
    assert fitting.proposed(Platoon(1, name, (Team(1, name, kind),)), kind) == GENERIC[key].profile


def test_a_platoon_keeps_one_copy_of_each_profile_in_use_and_no_more_than_it_can_store():
    variants = [Spec(TANK, replace(MEDIUM, move=n + 10)) for n in range(9)]
    platoon = fitting.fitted(tanks(9), [*variants[:8], variants[0]])
    assert [platoon.profile_of(team).move for team in platoon.teams] == [*range(10, 18), 10]
    assert len(fitting.given(platoon, range(1, 9), variants[8]).profiles) == 2
    with pytest.raises(Refusal):
        fitting.given(platoon, [8], variants[8])
