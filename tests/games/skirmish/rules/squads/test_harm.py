from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.rolling import roll
from bot.games.skirmish.rules.squads.harm import Harm, play_out
from bot.games.skirmish.rules.squads.known import Cast
from bot.games.skirmish.rules.squads.units import Man
from bot.rules.dice.source import ScriptedDice, SeededDice
from tests.games.skirmish.squads import named, skirmish_of

FIT, SHAKEN, WOUNDED, OUT = Man(), Man(shaken=True), Man(shaken=True, wounded=True), Man(out=True)
GAME = skirmish_of(
    [
        {"name": "Man"},
        {"name": "Team", "crew": 3},
        {"name": "Truck", "type": "truck", "crew": 2},
        {"name": "Bike", "type": "motorcycle"},
        {"name": "Tank", "type": "tank", "crew": 3},
        {"name": "Puma", "type": "heavy", "drive": "wheeled", "crew": 1},
        {"name": "Hanomag", "type": "half-track", "crew": 1},
    ]
)


def played(game, name, request, *faces):
    """The faces are the test's own, and then those that pick who is hit."""
    dice = ScriptedDice(faces)
    result, harm = roll(request, dice), Harm(game, dice)
    play_out(harm, result, Cast(named(game, name)))
    assert not dice.left
    return harm.skirmish


def damaged(game, name, total, *faces):
    return played(game, name, Request("damage", total=total, target=named(game, name).target), *faces)


def riding(vehicle, game=GAME):
    return game.with_unit(replace(named(game, "Team"), aboard=named(game, vehicle).id))


@pytest.mark.parametrize(
    ("totals", "man"),
    [
        ([10], FIT),
        ([11], SHAKEN),
        ([13, 13], SHAKEN),
        ([14], WOUNDED),
        ([15, 11], WOUNDED),
        ([14, 15], OUT),
        ([16], OUT),
    ],
)
def test_a_model(totals, man):
    game = GAME
    for total in totals:
        game = damaged(game, "Man", total)
    assert named(game, "Man").men == (man,)


def test_a_team_lasts_until_its_last_man():
    game = damaged(damaged(GAME, "Team", 14, 2), "Team", 14, 3)
    assert named(game, "Team").men == (FIT, WOUNDED, WOUNDED)
    game = damaged(damaged(game, "Team", 14, 2), "Team", 16, 2)
    team = named(game, "Team")
    assert (team.men, team.active, team.wounded) == ((FIT, OUT, OUT), True, False)
    assert not named(damaged(game, "Team", 16), "Team").active


@pytest.mark.parametrize(("name", "flats"), [("Truck", 3), ("Bike", 2), ("Hanomag", 3)])
def test_flat_tyres_immobilise(name, flats):
    game = GAME
    for flat in range(1, flats + 1):
        game = damaged(game, name, 11, 1, 1)
        assert (named(game, name).tyres, named(game, name).immobile) == (flat, flat == flats)


def test_tracks_and_axles():
    once = damaged(GAME, "Tank", 13, 1, 1)
    assert (named(once, "Tank").can_move, named(once, "Tank").immobile) == (False, False)
    assert named(damaged(once, "Tank", 14, 1, 1), "Tank").immobile
    assert named(damaged(GAME, "Puma", 13, 1, 1), "Puma").immobile
    assert played(GAME, "Tank", Request("damage", total=11, target="light"), 1, 1) == GAME


def test_a_light_vehicles_occupants():
    assert named(damaged(riding("Truck"), "Truck", 13, 1, 1, 4), "Team").men == (FIT, SHAKEN, FIT)
    stopped = damaged(riding("Truck"), "Truck", 17, 1, 1)
    assert (named(stopped, "Truck").men, named(stopped, "Truck").immobile) == ((OUT, FIT), True)
    assert named(damaged(stopped, "Truck", 17, 1, 1, 2), "Team").men == (OUT, FIT, FIT)


def test_a_heavy_vehicles_crew_and_then_its_passengers():
    assert named(damaged(GAME, "Tank", 11, 2, 3, 1), "Tank").men == (SHAKEN, FIT, SHAKEN)
    assert named(damaged(GAME, "Tank", 15, 3, 2), "Tank").men == (SHAKEN, OUT, SHAKEN)
    assert named(damaged(riding("Tank"), "Tank", 17, 2, 6, 3, 1, 1), "Team").men == (FIT,) * 3
    blown = damaged(riding("Tank"), "Tank", 17, 3, 1, 1, 1, 2)
    assert (named(blown, "Tank").active, named(blown, "Team").men) == (False, (OUT, FIT, WOUNDED))
    assert named(damaged(riding("Puma"), "Puma", 15, 1, 3, 1), "Team").men == (SHAKEN, FIT, OUT)


def test_collisions():
    assert named(played(GAME, "Truck", Request("collision", drive="wheeled"), 5), "Truck").tyres == 2
    assert named(played(GAME, "Hanomag", Request("collision", drive="mixed"), 5), "Hanomag").tracks == 1
    wreck = played(riding("Truck"), "Truck", Request("collision", drive="wheeled", mods=frozenset({"lighter"})), 6)
    assert named(wreck, "Truck").immobile
    assert named(wreck, "Truck").men + named(wreck, "Team").men == (SHAKEN,) * 5


def test_a_blast_gives_each_man_his_own_die():
    assert named(played(GAME, "Team", Request("blast", models=3), 1, 4, 6), "Team").men == (FIT, WOUNDED, OUT)
    assert named(played(GAME, "Man", Request("blast", models=2), 2, 6), "Man").men == (SHAKEN,)


def test_failed_nerves_riding_morale_and_tank_assault():
    assert named(played(GAME, "Tank", Request("nerves", 3), 1, 2), "Tank").men == (SHAKEN,) * 3
    assert named(played(GAME, "Bike", Request("riding", 3), 4), "Bike").men == (OUT,)
    assert named(played(GAME, "Team", Request("morale", 3), 1, 2), "Team").fled
    assert named(played(GAME, "Man", Request("tank-assault", 3), 2, 2), "Man").men == (OUT,)


NAMES = st.sampled_from([unit.name for unit in GAME.squads[0].units])


@given(st.lists(st.tuples(NAMES, st.integers(10, 17), st.sampled_from(["infantry", "light", "heavy"])), max_size=25))
def test_any_run_of_hits_leaves_a_state_that_can_be_stored(hits):
    game, dice = riding("Tank"), SeededDice(1)
    for name, total, table in hits:
        harm = Harm(game, dice)
        play_out(harm, roll(Request("damage", total=total, target=table), dice), Cast(named(game, name)))
        assert harm.skirmish.squads[0].losses >= game.squads[0].losses
        game = harm.skirmish
    assert SKIRMISH.decode(SKIRMISH.encode(game)) == game
