"""An assault through the rules interface. The scores are those of docs/mission-rulings.md."""

from dataclasses import replace
from itertools import combinations
from math import dist
from random import Random

import pytest

from bot.engine.rules import MoveNotOpen
from bot.errors import Refusal
from bot.games.missions.play.turn_log import TurnEntry
from bot.games.missions.rules.forces.generic import GENERIC
from bot.games.missions.rules.table.game import RULES, objections_to
from bot.games.missions.rules.table.moves import MoveCasualties
from bot.games.missions.rules.table.platoons import Location, Role
from bot.games.missions.rules.turn import pathing
from bot.games.missions.rules.turn.assault import Assault, GaveWay, SetStance, prospects, suggestions
from bot.games.missions.rules.turn.assault_plan import Said, gaps
from bot.games.missions.rules.turn.assault_rounds import Fought
from bot.games.missions.rules.turn.going import Going
from bot.games.missions.rules.turn.house import HouseRules
from bot.games.missions.rules.turn.volley_dice import Shot
from bot.rules.dice.source import ScriptedDice, SeededDice
from bot.tabletop.rules.model import Feature, Piece
from tests.games.missions.assaults import facing_off, platoon, unprofiled
from tests.games.missions.driver import Driver

BATTLE = Driver("free-for-all").until_turn(2, 0).table
WOOD = Feature(1, "wood", ((10, 18), (40, 18), (40, 26), (10, 26)))
CHARGE = Assault(1, 1)
UNOPPOSED = Assault(1, 1, Said(shots=0))


def rifles(name, teams, **more):
    return platoon(name, *["rifles"] * teams, **more)


def tanks(name, teams, **more):
    return platoon(name, *["medium-tank"] * teams, **more)


def scene(own, enemy, house=None, **more):
    sides = (each if isinstance(each, list) else [each] for each in (own, enemy))
    return facing_off(replace(BATTLE, house=house or HouseRules()), *sides, **more)


def fight(table, *faces, move=CHARGE):
    """It must use exactly these dice."""
    dice = ScriptedDice(faces)
    after, report = RULES.apply(table, 0, move, dice)
    assert not dice.left
    assert tuple(face for beat in report.beats for _seat, face in beat.rolled()) == faces
    return after, report.beats


def of_kind(beats, kind):
    return [each for each in beats if isinstance(each, kind)]


def ending(beats):
    return next((each.who.label, each.reason) for each in of_kind(beats, GaveWay))


def left(table):
    return [len(table.platoon(seat, 1).alive) for seat in (0, 1)]


def apart(table):
    return min(gaps(table, 0, table.platoon(0, 1).alive, table.platoon(1, 1).alive).values())


def marked(table, seat, marker):
    return [marker in team.markers for team in table.platoon(seat, 1).alive]


@pytest.mark.parametrize("scale", [1, 2.5])
def test_an_assault_runs_from_the_charge_to_the_winners_move(scale):
    table = scene(rifles("Able", 4), rifles("Red", 4, skill="veteran"), scale=scale)
    fire, saves, first, nerve, back, own_nerve, third = (3, 3, 2, 1), (3, 2), (4, 3, 3), 4, (3, 2, 2), 4, (4, 1)
    after, beats = fight(table, *fire, *saves, *first, nerve, *back, own_nerve, *third, 3)
    assert [(each.who.label, each.needs, each.hits) for each in of_kind(beats, Fought)] == [
        ("Able", 4, 1),
        ("Red", 3, 1),
        ("Able", 4, 1),
    ]
    assert (beats[0].won, ending(beats), left(after)) == (True, ("Red", "nerve"), [2, 2])
    assert all(marked(after, 1, "pinned"))
    assert not any(marked(after, 0, "pinned"))
    assert min(y for _x, y in pathing.positions(after, 0, after.platoon(0, 1).alive).values()) < 24 * scale
    assert apart(after) > 2
    assert after.battle.phase == "over"


def test_five_hits_drive_infantry_back_though_all_are_saved():
    table = scene(rifles("Able", 4), rifles("Red", 5))
    after, beats = fight(table, *[3] * 10)
    assert (ending(beats), left(after), marked(after, 0, "pinned")) == (("Able", "repelled"), [4, 5], [True] * 4)
    assert dist(*after.tabletop.trails[-1].path) == pytest.approx(2, abs=0.02)
    assert apart(after) > 1.5


def test_the_hits_of_every_platoon_within_eight_inches_add_up_and_are_spread():
    table = scene(rifles("Able", 5), [rifles("Red", 3), rifles("Near", 2), rifles("Far", 4)])
    _after, beats = fight(table, *[3] * 10)
    shots = of_kind(beats, Shot)
    assert [each.who.label for each in shots] == ["Red", "Near"]
    assert len({strike.team.id for each in shots for strike in each.strikes}) == 5
    assert ending(beats) == ("Able", "repelled")


def test_hits_from_earlier_in_the_turn_do_not_count():
    table = scene(rifles("Able", 2, hits=4), rifles("Red", 1))
    _after, beats = fight(table, 3, 3, 4, 1)
    assert beats[0].won


def test_two_tanks_stopped_drive_tanks_back():
    table = scene(tanks("Able", 4), platoon("Red", "at-gun"))
    after, beats = fight(table, 3, 3, 1, 1, 3, 2)
    assert (ending(beats), left(after)) == (("Able", "repelled"), [3, 1])
    assert sum(marked(after, 0, "bailed-out")) == 1


def test_infantry_that_fail_tank_terror_stay_where_they_are_and_cannot_try_again():
    table = scene(rifles("Able", 3), tanks("Red", 1))
    after, beats = fight(table, 3)
    assert (ending(beats), after.tabletop) == (("Able", "terror"), table.tabletop)
    assert "already assaulted" in str(objections_to(after, 0, CHARGE)[0])
    assert not prospects(after, 0)


def test_the_company_commander_rerolls_tank_terror():
    table = scene([rifles("Able", 1), rifles("HQ", 1, role=Role.WARRIOR)], tanks("Red", 1))
    _after, beats = fight(table, 3, 3)
    assert beats[1].rerolls == (3,)


@pytest.mark.parametrize(
    ("profile", "save", "destroyed", "bailed"),
    [("rifles", 1, 0, 1), ("rifles", 2, 0, 0), ("at-team", 3, 1, 0), ("at-team", 4, 0, 1), ("at-team", 5, 0, 0)],
)
def test_top_armour_saves_against_the_tank_assault_rating(profile, save, destroyed, bailed):
    """Top armour 1 against 2 for rifles, and 5 for an anti-tank team."""
    after, _beats = fight(scene(platoon("Able", profile), tanks("Red", 2)), 4, 4, save, 1, move=UNOPPOSED)
    assert left(after)[1] == 2 - destroyed - bailed  # The bailed-out tank is captured.
    assert [each.captured for each in of_kind(_beats, GaveWay)] == [bailed]


def test_a_second_bail_out_takes_a_motivation_test():
    table = scene(rifles("Able", 2), tanks("Red", 1, markers=("bailed-out",)))
    after, beats = fight(table, 4, 1, 1, 3)
    assert (left(after), of_kind(beats, GaveWay), beats[0].won) == ([2, 0], [], True)


def test_tanks_do_not_hit_tanks_unless_the_table_says_so():
    with pytest.raises(Refusal, match="Tanks do not hit tanks"):
        fight(scene(tanks("Able", 1), tanks("Red", 1)))
    table = scene(tanks("Able", 1), tanks("Red", 1), HouseRules(tanks_hit_tanks=True))
    assert left(fight(table, 4, 1, move=UNOPPOSED)[0]) == [1, 0]


@pytest.mark.parametrize("where", [{"features": [WOOD]}, {"gap": None}])
def test_a_tank_that_bogs_down_in_the_charge_does_not_fight(where):
    move = Assault(1, 1, Said(shots=0, going=Going.DIFFICULT))
    after, beats = fight(scene(tanks("Able", 2), rifles("Red", 1), **where), 1, 2, 4, move=move)
    assert (marked(after, 0, "bogged"), left(after)) == ([True, False], [2, 0])
    _after, beats = fight(scene(tanks("Able", 1), rifles("Red", 1), **where), 1, move=move)
    assert ending(beats) == ("Able", "no-contact")


def test_only_teams_within_two_inches_strike_or_fall_and_the_rest_join_later():
    far = {"Able 3": (26, 33), "Red 2": (23, 19), "Red 3": (26, 8)}
    table = scene(rifles("Able", 3), rifles("Red", 3), at=far)
    after, beats = fight(table, 6, 6, 4, 1, 1, 1, 6, 4, move=UNOPPOSED)
    rounds = [(len(each.faces), each.felled) for each in of_kind(beats, Fought)]
    assert (rounds, ending(beats)) == ([(2, 1), (1, 0), (3, 1)], ("Red", "overrun"))
    assert [team.name for team in after.platoon(1, 1).alive] == ["Red 3"]


def test_standing_orders_break_off_with_no_die():
    table, _report = RULES.apply(scene(rifles("Able", 1), rifles("Red", 2)), 1, SetStance((1,)), ScriptedDice(()))
    assert table.battle == BATTLE.battle
    assert ending(fight(table, 1, move=UNOPPOSED)[1]) == ("Red", "orders")
    with pytest.raises(MoveNotOpen):
        RULES.apply(table, 1, SetStance((2,)), ScriptedDice(()))


def test_guns_that_cannot_move_are_captured():
    after, beats = fight(scene(rifles("Able", 2), platoon("Red", *["heavy-at-gun"] * 2)), 4, 1, 3, move=UNOPPOSED)
    assert (left(after), of_kind(beats, GaveWay)[0].captured) == ([2, 0], 1)


def test_the_attacker_breaks_off_after_twelve_rounds():
    _after, beats = fight(scene(rifles("Able", 1), rifles("Red", 1)), *[1] * 12, move=UNOPPOSED)
    assert ending(beats) == ("Able", "stalemate")


def test_platoon_morale_follows():
    after, beats = fight(scene(rifles("Able", 3), rifles("Red", 3)), 4, 4, 1, 3, 3, move=UNOPPOSED)
    assert (beats[-2].trial, beats[-1].what, left(after)) == ("platoon-morale", "fled", [3, 0])


def test_the_owner_can_move_the_losses_afterwards():
    after, _beats = fight(scene(rifles("Able", 1), platoon("Red", "rifles", "at-team"), gap=None), 4, 3, move=UNOPPOSED)
    assert [team.profile for team in after.platoon(1, 1).alive] == ["at-team"]
    after, _report = RULES.apply(after, 1, MoveCasualties(1, [2], []), ScriptedDice(()))
    assert [team.profile for team in after.platoon(1, 1).alive] == ["rifles"]


def test_the_winner_heads_for_a_near_objective_or_stays():
    table = scene(rifles("Able", 1), rifles("Red", 1))
    table = replace(table, tabletop=table.tabletop.with_piece(Piece("o1", "", None, (30, 24.77), 1, "objective")))
    moved, stayed = (fight(table, 4, move=replace(UNOPPOSED, advance=each))[0] for each in (True, False))
    assert moved.tabletop.piece("a1").at == pytest.approx((24, 24.77), abs=0.05)
    assert stayed.tabletop.piece("a1").at == pytest.approx((20, 24.77), abs=0.05)


def test_what_breaks_our_rules_is_an_objection_and_is_never_proposed():
    hurried = rifles("Able", 5).with_teams([replace(rifles("Able", 5).teams[0], pace="double")])
    cases = {
        "pinned down": scene(rifles("Able", 5, markers=("pinned",)), rifles("Red", 1)),
        "at the double": scene(hurried, rifles("Red", 1)),
        "only guns": scene(platoon("Able", "hmg"), rifles("Red", 1)),
        "is 4.5″ from": scene(rifles("Able", 5), rifles("Red", 1), gap=4.5),
    }
    for words, table in cases.items():
        assert [words in str(each) for each in objections_to(table, 0, CHARGE)] == [True]
        assert not suggestions(table, 0)
        assert fight(table, *[4] * CHARGE.planned(table, 0).in_contact(0), move=UNOPPOSED)[1][0].won


def test_unknown_numbers_are_never_invented():
    table = scene(unprofiled(rifles("Able", 2)), unprofiled(tanks("Red", 1)))
    assert prospects(table, 0)[0].missing == ["shots", "enemy_top"]
    with pytest.raises(Refusal, match="no profile"):
        fight(table)
    after, _beats = fight(table, 4, 1, 1, 4, 1, 1, move=Assault(1, 1, Said(shots=2, enemy_top=0)))
    assert left(after) == [2, 0]


def test_a_platoon_in_ambush_neither_fires_nor_can_be_charged():
    table = scene(rifles("Able", 1), [rifles("Red", 1), rifles("Hidden", 3, post=Location.AMBUSH)], gap=None)
    assert len(of_kind(fight(table, 1, 4, move=Assault(1, 1, Said(supporting=(2,))))[1], Shot)) == 1
    with pytest.raises(MoveNotOpen):
        fight(table, move=Assault(1, 2))


def test_the_likeliest_win_is_proposed_first_and_a_hopeless_one_not_at_all():
    at = {"Weak": (26, 34)}
    table = scene(rifles("Able", 3), [platoon("Strong", *["hmg"] * 3), rifles("Weak", 1)], at=at)
    assert {each.plan.target.name for each in prospects(table, 0)} == {"Strong"}
    assert not suggestions(table, 0)
    table = scene([rifles("Able", 1), rifles("Baker", 6)], rifles("Red", 2), at={"Able": (20, 20), "Baker 1": (20, 27)})
    assert [each.plan.attacker.name for each in prospects(table, 0)] == ["Baker", "Able"]
    assert suggestions(table, 0)[0] == Assault(2, 1)


@pytest.mark.parametrize("seed", range(40))
def test_any_assault_ends_cleanly_and_can_be_logged(seed):
    chance = Random(seed)

    def any_platoon(name):
        kinds = [*chance.sample(sorted(GENERIC), 2), "rifles-mg"]
        return platoon(name, *chance.choices(kinds, k=chance.randint(1, 6)), "rifles")

    features = [WOOD] * (seed % 2)
    table = scene(
        any_platoon("Able"), [any_platoon("Red"), any_platoon("Blue")], gap=seed % 5 or None, features=features
    )
    try:
        after, report = RULES.apply(table, 0, CHARGE, SeededDice(seed))
    except Refusal as refusal:
        assert "Tanks do not hit tanks" in str(refusal)
        return
    assert all(each.is_consistent() for each in TurnEntry.read({"seat": 0, "turn": 2, "beats": report.beats}).beats)
    bases = [each for seat in (0, 1) for each in pathing.bases(after, seat).values()] if after.tabletop else []
    assert all(dist(one, other) >= size + theirs - 0.05 for (one, size), (other, theirs) in combinations(bases, 2))


def test_in_a_crowd_only_the_shortest_charges_are_weighed():
    sides = [[rifles(f"{name}{n}", 1) for n in range(12)] for name in "AB"]
    at = {f"{name}{n}": (20 + 2 * n, y) for name, y in (("A", 26), ("B", 23)) for n in range(12)}
    found = prospects(scene(*sides, at=at), 0)
    assert len(found) > 50
    assert 0 < sum(each.odds is not None for each in found) < 6
