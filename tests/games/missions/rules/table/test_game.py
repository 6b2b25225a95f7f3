"""Who is asked what, who may answer, and the result. The expected values are the pack's and our rulings'."""

from dataclasses import replace
from itertools import groupby

import pytest

from bot.engine.rules import MoveNotOpen, WrongSeat
from bot.errors import Refusal
from bot.games.missions.rules.catalogue import MISSIONS
from bot.games.missions.rules.club.building import built, unchanged
from bot.games.missions.rules.club.design import ClubMission
from bot.games.missions.rules.procedure import Light, Side, Stage, Task
from bot.games.missions.rules.table.game import RULES
from bot.games.missions.rules.table.moves import Answer, Pass, PlanAhead, RecordLosses, Shoot
from bot.games.missions.rules.table.platoons import Location
from bot.games.missions.rules.table.prompt import Ask, prompt
from bot.games.missions.rules.table.reserves import ForceNumbers
from bot.games.missions.rules.table.setup import new_table
from bot.games.missions.rules.table.shooting import Volley
from tests.games.missions.driver import A, D, Driver

# Who is awaited, in order, to place objectives, platoons and independent teams and to make recce moves; then who has
# the first turn. B is both at once. A dash is not compared: the pack has no such step, or folds it into another.
ORDER = {
    "free-for-all": "AD B AD DA A",
    "encounter": "ADAD B AD DA A",
    "dust-up": "ADAD B AD DA A",
    "no-retreat": "DA DA DA DA A",
    "hold-the-line": "DA DA DA DA A",
    "pincer": "DA DA DA DA A",
    "surrounded": "A DA DA DA A",
    "fighting-withdrawal": "DA DA DA DA A",
    "hasty-attack": "DA DA DA DA A",
    "cauldron": "A DA DA DA D",
    "breakthrough": "A DA DA DA A",
    "counterattack": "DA DA DA DA A",
    "no-mans-land": "AD - DA - A",
    "roadblock": "D AD D AD A",
    "river-crossing": "A DA - A A",
    "island-landing": "DA DA - - A",
    "hit-the-beach": "DA DA - - A",
    "seize-and-hold": "DA D - - A",
}


@pytest.mark.parametrize("key", ORDER)
def test_who_is_awaited_at_each_step(key):
    game = Driver(key)
    asked = {stage: [] for stage in (Stage.OBJECTIVES, Stage.PLATOONS, Stage.INDEPENDENTS, Stage.MOVES)}
    while not game.table.battle:
        for step in prompt(game.table).steps:
            if step.stage in asked and step.task not in (Task.ASIDE, Task.ROLL_OFF, Task.PLACE_AMBUSH):
                asked[step.stage].append("B" if len(game.awaited) == 2 else "AD"[game.awaited[0]])
        game.go_on()
    found = ["".join(side for side, _run in groupby(sides)) for sides in (*asked.values(), "AD"[game.awaited[0]])]
    expected = ORDER[key].split()
    assert [got if wanted != "-" else "-" for got, wanted in zip(found, expected, strict=True)] == expected


@pytest.mark.parametrize("key", ORDER)
def test_only_the_awaited_seat_confirms_a_step_or_ends_a_turn(key):
    game = Driver(key)
    while not (game.table.battle and game.table.battle.turn == 2):
        if game.ask in (Ask.DONE, Ask.TURN) and len(game.awaited) == 1:
            with pytest.raises(WrongSeat):
                game.answer(1 - game.awaited[0], "done" if game.ask is Ask.DONE else "turn")
        with pytest.raises(MoveNotOpen):
            game.answer(game.awaited[0], "done" if game.table.battle else "turn")
        assert game.result is None
        game.go_on()


def test_both_answer_for_their_lists_and_companies_in_either_order():
    game = Driver("no-retreat")
    game.answer(1, "no-list")
    assert (game.ask, game.awaited) == (Ask.LISTS, [0])
    game.seal(0)
    assert (game.ask, game.awaited) == (Ask.COMPANY, [0, 1])
    game.answer(1, "company", "t0")
    with pytest.raises(WrongSeat):
        game.answer(1, "company", "i0")
    with pytest.raises(Refusal):
        game.seal(1)
    assert game.answer(0, "company", "i0") == 0
    assert (game.table.attacker, game.awaited) == (1, [0])


@pytest.mark.parametrize(("faces", "attacker"), [([5, 2], 0), ([3, 3, 1, 4], 1)])
def test_the_higher_die_attacks_in_a_fair_fight(faces, attacker):
    game = Driver("free-for-all").until(Ask.DIE)
    assert game.answer(1, "die", faces=faces) == len(faces)
    assert (game.table.attacker, game.awaited) == (attacker, [attacker])


def fortified():
    game = Driver("pincer").until(Ask.COMPANY)
    game.answer(0, "company", "f0")
    game.answer(1, "company", "f0")
    assert (game.ask, game.awaited) == (Ask.FORTIFICATIONS, [0, 1])
    game.answer(0, "keep", "yes")
    return game


def test_two_fortified_companies_play_no_mans_land_unless_one_gives_way():
    kept, given_up = fortified(), fortified()
    kept.answer(1, "keep", "yes", [1, 6])
    given_up.answer(1, "keep", "no")
    assert (kept.table.mission, kept.table.attacker, kept.table.light) == ("no-mans-land", 1, Light.DARKNESS)
    assert (given_up.table.mission, given_up.table.attacker) == ("pincer", 1)


@pytest.mark.parametrize(("use", "attacker"), [("yes", 1), ("no", 0)])
def test_an_optional_right_is_its_owners_choice(use, attacker):
    game = Driver("pincer").until(Ask.COMPANY)
    game.answer(0, "company", "t0")
    game.answer(1, "company", "i3")
    with pytest.raises(WrongSeat):
        game.answer(0, "right", use)
    game.answer(1, "right", use)
    assert game.table.attacker == attacker


@pytest.mark.parametrize(("finished", "first"), [("attacker", A), ("defender", D)])
def test_whoever_finished_deploying_first_adds_one_for_the_first_turn(finished, first):
    game = Driver("free-for-all").until(Ask.FINISHED_FIRST)
    game.answer(D, "finished", finished)
    while not game.table.battle:
        game.answer(game.awaited[0], "done", faces=[3, 3])
    assert game.awaited == [first]


@pytest.mark.parametrize(("key", "dice"), [("no-retreat", [1, 2, 3, 4]), ("hold-the-line", [0, 0, 1, 2])])
def test_reserves_take_one_more_die_each_turn(key, dice):
    game = Driver(key)
    assert [game.until_turn(turn, A).answer(A, "turn") for turn in range(1, 5)] == dice


def test_strategic_withdrawal_asks_the_defender_in_turns_3_to_7_and_ends_in_the_8th():
    game, asked, withdrawn = Driver("fighting-withdrawal"), [], []
    for turn in range(1, 9):
        asked.append(game.until_turn(turn, D).ask)
        if game.ask is Ask.WITHDRAWAL:
            with pytest.raises(WrongSeat):
                game.answer(A, "withdraw", "5")
            game.answer(D, "withdraw", str(5 - game.table.battle.withdrawn))
            withdrawn.append(game.table.battle.withdrawn)
    assert asked == [Ask.TURN] * 2 + [Ask.WITHDRAWAL] * 5 + [Ask.TIME_UP]
    assert withdrawn == [1, 1, 2, 2, 2]
    with pytest.raises(MoveNotOpen):
        game.answer(D, "turn")


@pytest.mark.parametrize(
    ("key", "seat", "turn"),
    [("no-retreat", D, 6), ("cauldron", A, 6), ("breakthrough", A, 6), ("roadblock", D, 6), ("seize-and-hold", A, 6)],
)
def test_an_ending_opens_in_its_turn(key, seat, turn):
    game, side = Driver(key).until_turn(turn - 1, seat), ("attacker", "defender")[seat]
    with pytest.raises(MoveNotOpen):
        game.answer(seat, "ending", side)
    game.until_turn(turn, seat).answer(seat, "ending", side)
    assert (game.ask, game.awaited, game.result) == (Ask.LOSSES, [seat], None)


@pytest.mark.parametrize(
    ("platoons", "lost", "points"), [(8, "0", (6, 1)), (8, "1", (5, 2)), (8, "2", (4, 3)), (9, "1f", (6, 1))]
)
def test_the_winners_losses_give_the_score_and_either_seat_may_give_them(platoons, lost, points):
    game = Driver("encounter").until(Ask.TURN, platoons)
    game.answer(A, "ending", "attacker")
    game.answer(D, "losses", f"0.{lost}")
    assert (game.result, game.awaited) == ((A, points), [])


def test_points_go_by_seat_when_seat_1_attacks():
    game = Driver("free-for-all").until(Ask.DIE)
    game.answer(0, "die", faces=[1, 6])
    game.until(Ask.TURN).answer(0, "broken", "defender")
    game.answer(1, "losses", "1.1")
    assert game.result == (1, (2, 5))


def test_only_a_fair_fight_ends_without_a_winner():
    with pytest.raises(MoveNotOpen):
        Driver("no-retreat").until(Ask.TURN).answer(A, "winner", "nobody")
    game = Driver("encounter").until(Ask.TURN)
    game.answer(D, "winner", "nobody")
    game.answer(A, "losses", "0.2")
    assert game.awaited == [D]
    game.answer(D, "losses", "1.0")
    assert game.result == (None, (1, 3))


@pytest.mark.parametrize(("turn", "points"), [(8, (6, 1)), (9, (5, 2))])
def test_a_landing_is_scored_by_when_it_takes_both_objectives(turn, points):
    game = Driver("hit-the-beach").until_turn(turn, A)
    with pytest.raises(MoveNotOpen):
        game.answer(A, "broken", "defender")
    game.answer(A, "ending", "attacker")
    assert game.result == (A, points)


def test_a_landing_ends_in_the_attackers_twelfth_turn():
    game = Driver("hit-the-beach").until(Ask.TIME_UP)
    assert (game.table.battle.turn, game.awaited) == (12, [A])
    game.answer(A, "foothold", "inland")
    assert game.result == (D, (2, 5))


def test_the_bombardment_is_the_attackers_and_rolls_a_die_for_each_team():
    game = Driver("river-crossing").until(Ask.TEAMS)
    with pytest.raises(WrongSeat):
        game.bombard(D, 7)
    assert game.bombard(A, 7) == 7


def test_reserves_are_public_and_the_rest_is_secret_until_both_are_ready_to_reveal():
    game = Driver("no-retreat")
    game.name(D, "Rifles: 7; Guns: 2 guns; Tanks: 3 tanks; Mortars: 2")
    game.seal(A)
    game.seal(D)
    assert game.platoons_seen(A, D) == []
    game.until(Ask.COUNT).count(D, ForceNumbers(0), {Location.RESERVE: [3, 4], Location.AMBUSH: [2]})
    game.until(Ask.REVEAL).answer(D, "reveal")
    assert (game.awaited, game.platoons_seen(A, D)) == ([A], ["Tanks", "Mortars"])
    game.answer(A, "reveal")
    assert game.platoons_seen(A, D) == game.platoons_seen(D, D) == ["Rifles", "Guns", "Tanks", "Mortars"]


def test_a_mission_outside_the_catalogue_is_played_as_given():
    base = MISSIONS["no-retreat"]
    own = replace(base, number=40, key="last-stand", procedure=replace(base.procedure, first_turn=Side.DEFENDER))
    game = Driver(own).until(Ask.TURN)
    assert game.awaited == [D]
    game.answer(D, "broken", "attacker")
    game.answer(D, "losses", "1.1")
    assert game.result == (D, (2, 5))


def test_a_clubs_mission_is_played_as_given():
    design = replace(unchanged(MISSIONS["no-retreat"], "Late"), reserves=("base", "delayed"))
    game = Driver(built(ClubMission(1, 101, design)))
    assert [game.until_turn(turn, A).answer(A, "turn") for turn in range(1, 4)] == [0, 0, 1]


def test_nobody_answers_for_the_other_seat_too():
    with pytest.raises(WrongSeat):
        Driver("pincer").make(0, Answer("no-list", for_both=True))


def test_a_pass_lasts_until_it_is_handed_back():
    game = Driver("pincer").until(Ask.TURN)
    game.make(A, Pass())
    assert game.awaited == [D]
    with pytest.raises(WrongSeat):
        game.make(A, Pass())
    game.make(D, Pass())
    assert game.awaited == [A]


@pytest.mark.parametrize("move", [RecordLosses(D, 1, 1), Shoot(Volley(1, 4, save=3), None, 1, {})])
def test_a_secret_platoon_cannot_be_picked_by_the_enemy(move):
    game = Driver("pincer")
    game.name(D, "Rifles: 7")
    with pytest.raises(MoveNotOpen):
        game.make(A, move)
    game.until(Ask.TURN).make(A, move, [4, 2])
    assert len(game.table.forces[D].roster[0].alive) == 6


def test_a_seat_is_asked_to_reveal_in_its_own_view_when_both_have_waived_that():
    game = Driver("pincer")
    for seat in (A, D):
        game.make(seat, PlanAhead(waivers=["reveal"]))
        game.seal(seat)
    assert RULES.view(game.table, [A]).forces[D].waivers == ()
    game.until(Ask.REVEAL)
    assert "reveal" in [each.what for each in RULES.legal_moves(RULES.view(game.table, [A]), A)]


def test_whoever_runs_both_sides_is_offered_names_that_the_other_force_does_not_use():
    game = Driver("pincer")
    game.table, _reports = new_table("pincer", 1, 1)
    game.name(D, "A1: 3")
    game.make(A, next(each for each in RULES.legal_moves(game.table, A) if each.what == "force").moves[0])
    game.make(A, Answer("no-list", for_both=True))
    assert game.ask is Ask.COMPANY
