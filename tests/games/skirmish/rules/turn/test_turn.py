"""The kept turn, against the sheet's tables and the rulings in docs/skirmish-rules.md.

Unless a test says otherwise a model has TV 3 and a +2 rifle, so its shot at a man in the open is 3d6 + 5.
"""

from dataclasses import replace

import pytest

from bot.engine.rules import GameResult, MoveNotOpen, WrongSeat
from bot.errors import Refusal
from bot.games.skirmish.rules.map.pieces import base_of, standing_at
from bot.games.skirmish.rules.rolling import KEEP
from bot.games.skirmish.rules.turn.orders import Orders
from bot.games.skirmish.rules.turn.scenarios import SCENARIOS, set_up
from bot.games.skirmish.rules.turn.state import Numbers, Objective
from tests.games.skirmish.on_map import box, mapped
from tests.games.skirmish.squads import named, skirmish_of
from tests.games.skirmish.turns import FIRST_WINS, SECOND_WINS, KeptTurn

MISS, SHAKE, WOUND, KILL = (1, 2, 2), (2, 2, 2), (3, 3, 3), (3, 4, 4)


def men(names, **cells):
    return [{"name": name, "weapons": "Rifle +2", **cells.get(name, {})} for name in names.split()]


def begun(first="Al Bo Cy Di Ed", second="Uwe Vik Wim Xan Yan", ask=False, **cells):
    """Off a map, with the first side to act."""
    return KeptTurn(skirmish_of(men(first, **cells), men(second, **cells)), *FIRST_WINS, ask=ask).first()


def on_a_map(terrain=(), **spots):
    """Names before M are the first side's, which is to act."""
    rows = [{"name": name, "weapons": "Rifle +2", "at": at} for name, at in spots.items()]
    sides = [[row for row in rows if (row["name"] >= "M") == bool(side)] for side in (0, 1)]
    return KeptTurn(mapped(*sides, terrain), *FIRST_WINS).first()


def harm(unit):
    return "out" if not unit.active else "wounded" if unit.wounded else "shaken" if unit.shaken else "unhurt"


@pytest.mark.parametrize(
    ("faces", "winner"),
    [((3, 3, 4, 3), 0), ((3, 3, 4, 5), 1), ((3, 3, 4, 4, 1, 1, 6, 6), 1), ((3, 3, 4, 4, 6, 6, 1, 1), 0)],
)
def test_the_initiative_adds_a_leaders_tv_and_a_tie_is_rolled_again(faces, winner):
    leaders = {"Al": {"leader": "yes", "tv": 5}, "Uwe": {"leader": "yes"}}
    game = KeptTurn(skirmish_of(men("Al Bo", **leaders), men("Uwe Vik", **leaders)), *faces)
    assert game.awaited == (winner, "first") and game.skirmish.round.number == 1


def test_the_initiatives_winner_may_make_the_other_act_first():
    assert KeptTurn(skirmish_of(men("Al"), men("Uwe")), *SECOND_WINS).first(False).awaited == (0, "act")


def test_sides_alternate_each_unit_acts_once_and_then_the_next_turn_begins():
    game = begun("Al Bo Cy", "Uwe")
    assert game.act("Al", "wait").awaited == (1, "act")
    assert game.act("Uwe", "wait").awaited == (0, "act")
    with pytest.raises(Refusal, match="already acted"):
        game.act("Al", "wait")
    assert game.act("Bo", "wait").awaited == (0, "act")
    assert game.act("Cy", "wait", faces=SECOND_WINS).awaited == (1, "first")
    assert (game.skirmish.round.number, game.skirmish.round.acted) == (2, ())


def test_a_side_that_has_passed_still_reacts():
    game = begun().pass_turn()
    assert game.act("Uwe", "run").awaited == (0, "react")
    assert game.let_go().awaited == (1, "act")


@pytest.mark.parametrize(
    ("total", "result"),
    [(10, "unhurt"), (11, "shaken"), (13, "shaken"), (14, "wounded"), (15, "wounded"), (16, "out")],
)
def test_a_shot_is_read_on_the_infantry_table_and_applied(total, result):
    third = (total - 5) // 3
    game = begun().act("Al", "shoot", "Uwe").let_go(third, third, total - 5 - 2 * third)
    assert harm(game["Uwe"]) == result


def test_a_second_wound_puts_a_man_out():
    game = begun().act("Al", "shoot", "Uwe").let_go(*WOUND).pass_turn()
    assert harm(game.act("Bo", "shoot", "Uwe").let_go(*WOUND)["Uwe"]) == "out"


def test_a_runner_takes_a_die_off_a_shot():
    game = begun().act("Al", "run").let_go().act("Uwe", "shoot", "Al")
    assert harm(game.let_go(3, *KILL)["Al"]) == "shaken"  # 16 − 3


@pytest.mark.parametrize(
    ("weapon", "shots"), [("Luger", 2), ("Garand", 2), ("Sten", 3), ("Bren", 4), ("MG42", 6), ("Mauser", 1)]
)
def test_a_weapon_fires_the_shots_of_its_kind(weapon, shots):
    game = begun(Al={"weapons": f"{weapon} +2"}).act("Al", "shoot", "Uwe").let_go(*MISS * shots)
    assert game.awaited == (1, "act")


def test_a_reaction_with_priority_can_cost_the_action():
    game = begun().act("Al", "shoot", "Uwe").act("Vik", "shoot").let_go(*SECOND_WINS, *SHAKE)
    assert (harm(game["Al"]), harm(game["Uwe"]), game.lost) == ("shaken", "unhurt", [("Al", "unable")])
    assert game.awaited == (1, "act") and game["Vik"].id in game.skirmish.round.acted


def test_a_tie_for_priority_goes_to_the_action():
    game = begun().act("Al", "shoot", "Uwe").act("Uwe", "shoot").let_go(3, 4, 4, 3, *KILL)
    assert (harm(game["Al"]), harm(game["Uwe"])) == ("unhurt", "out")


def test_the_third_reaction_is_the_last():
    game = begun().act("Al", "run").act("Uwe", "wait").act("Vik", "wait")
    assert game.awaited == (1, "react")
    assert game.act("Wim", "wait", faces=(6, 6, 1, 1, 1, 1, 1, 1)).awaited == (1, "act")


def test_a_shaken_man_cannot_shoot_and_rallies_with_his_action():
    game = begun().act("Al", "shoot", "Uwe").let_go(*SHAKE)
    with pytest.raises(Refusal, match="is shaken"):
        game.act("Uwe", "shoot", "Al")
    assert harm(game.act("Uwe", "rally").let_go()["Uwe"]) == "unhurt"


def test_the_winner_of_a_melee_reads_his_own_total_as_damage():
    game = begun().act("Al", "assault", "Uwe").let_go(4, 4, 4, 4, 4, 3)  # 15 against 14
    assert (harm(game["Al"]), harm(game["Uwe"])) == ("unhurt", "wounded")


def test_at_the_break_point_each_unit_needs_11_or_flees():
    game = begun(second="Uwe Vik Wim").act("Al", "shoot", "Uwe").let_go(*KILL).pass_turn()
    game = game.act("Bo", "shoot", "Vik").let_go(*KILL, 4, 4)
    assert game["Wim"].active and game.awaited == (0, "act")
    game = begun(second="Uwe Vik").act("Al", "shoot", "Uwe").let_go(*KILL, 4, 3)
    assert game["Vik"].fled and game.skirmish.finished


def test_off_a_map_a_squad_with_a_leader_is_asked_before_its_morale_test():
    game = begun(second="Uwe Vik", Vik={"leader": "yes"}).act("Al", "shoot", "Uwe").let_go(*KILL)
    assert game.awaited == (1, "morale")
    assert game.test_morale(6, 6).awaited == (1, "act")


@pytest.mark.parametrize(("answer", "faces", "result"), [(KEEP, (), "shaken"), (0, (6,), "out")])
def test_a_turn_stops_for_a_re_roll_and_goes_on_with_the_same_dice(answer, faces, result):
    game = begun(ask=True, Al={"attributes": "marksman"}).act("Al", "shoot", "Uwe").let_go(1, 2, 3)
    assert game.awaited == (0, "reroll") and harm(game["Uwe"]) == "unhurt"
    assert harm(game.reroll(answer, *faces)["Uwe"]) == result


def test_two_sets_of_orders_play_a_whole_turn():
    game = begun("Al Bo", "Uwe Vik").send(1, [("Uwe", "shoot", "Bo")], [("Vik", "moves")])
    assert game.awaited == (0, "act")
    # Al runs, and Vik's shot has priority and misses. Uwe shakes Bo, who rallies in place of shooting.
    faces = (*SECOND_WINS, *MISS, *SHAKE, *FIRST_WINS)
    game.send(0, [("Al", "run"), ("Bo", "shoot", "Uwe")], faces=faces, asks=())
    assert (game.skirmish.round.number, game.awaited, harm(game["Bo"])) == (2, (0, "first"), "unhurt")


def test_orders_stop_for_a_unit_that_has_none():
    game = begun("Al Bo", "Uwe").send(1, [("Uwe", "hide")]).send(0, [("Al", "hide")])
    assert game.awaited == (0, "act") and len(game.skirmish.round.acted) == 2


@pytest.mark.parametrize(("trigger", "fires"), [("moves", False), ("attacks", False), ("acts", True)])
def test_a_standing_reaction_fires_only_on_its_trigger(trigger, fires):
    game = begun(second="Uwe Vik").send(1, watches=[("Uwe", trigger)])
    game.act("Al", "hide", faces=(*SECOND_WINS, *SHAKE) * fires)
    assert game["Al"].shaken == fires


@pytest.mark.parametrize(("verb", "cm"), [("move", 10), ("run", 20)])
def test_a_move_stops_at_its_stride(verb, cm):
    game = on_a_map(Al=(10, 10), Uwe=(190, 110)).act("Al", verb, to=((100, 10),)).let_go()
    assert base_of(game.skirmish, game["Al"]).at == (10 + cm, 10)


def test_a_wall_takes_a_die_off_a_move():
    game = on_a_map([("wall", ((15, 0), (15, 20)))], Al=(10, 10), Uwe=(10, 110))
    game.act("Al", "run", to=((100, 10),)).let_go(4)
    assert base_of(game.skirmish, game["Al"]).at == (26, 10)


def test_nobody_is_asked_to_react_to_what_they_cannot_see():
    game = on_a_map([("building", box(40, 0, 70, 120))], Al=(10, 60), Bo=(10, 70), Uwe=(100, 60))
    assert game.act("Al", "move", to=((10, 50),)).awaited == (1, "act")
    with pytest.raises(Refusal, match="out of the sight"):
        game.act("Uwe", "shoot", "Al")


def ending_of(key, turns, **spots):
    """How the first turn of a scenario ends if both sides pass, with these men moved."""
    skirmish = set_up(SCENARIOS[key], numbers=Numbers(turns=turns))
    for name, at in spots.items():
        skirmish = standing_at(skirmish, named(skirmish, name), at)
    game = KeptTurn(skirmish, *SECOND_WINS).first().pass_turn()
    try:
        ending = game.pass_turn().skirmish.ending
    except LookupError:  # The next initiative.
        return None
    return ending.winner, ending.why, ending.points


@pytest.mark.parametrize(
    ("key", "turns", "spots", "ending"),
    [
        ("patrol", 2, {"Cole": (60, 60)}, None),
        ("patrol", 1, {"Cole": (60, 80)}, (0, "objective", (1, 0))),
        ("patrol", 1, {"Cole": (60, 80.1)}, (1, "turn-limit", None)),
        ("patrol", 1, {"Cole": (60, 60), "Hans": (55, 60), "Karl": (65, 60)}, (1, "objective", (1, 2))),
        ("farm", 2, {"Dunn": (60, 55)}, None),
        ("farm", 1, {"Dunn": (60, 55)}, (1, "turn-limit", None)),
        (
            "farm",
            2,
            {"Dunn": (60, 55), "Fw Brandt": (5, 5), "Hans": (10, 5), "Karl": (15, 5)},
            (0, "objective", None),
        ),
        ("breakout", 2, {"Hans": (60, 100)}, None),
        ("breakout", 2, {"Hans": (60, 100), "Karl": (65, 100)}, (0, "objective", None)),
        ("breakout", 1, {"Hans": (60, 100)}, (1, "turn-limit", None)),
    ],
)
def test_a_scenario_is_judged_when_a_turn_ends(key, turns, spots, ending):
    assert ending_of(key, turns, **spots) == ending


def test_a_tied_patrol_goes_to_the_side_with_more_men_left():
    skirmish = set_up(SCENARIOS["patrol"], numbers=Numbers(turns=1))
    skirmish = skirmish.with_unit(replace(named(skirmish, "Nils"), fled=True))
    assert KeptTurn(skirmish, *SECOND_WINS).first().pass_turn().pass_turn().skirmish.ending.winner == 0


def test_a_scenario_is_data_and_a_game_keeps_its_objective():
    elsewhere = replace(SCENARIOS["patrol"], objective=Objective("reach", (45, 8), 2), key=None)
    game = KeptTurn(set_up(elsewhere), *FIRST_WINS).first().pass_turn().pass_turn()
    assert game.rules.result(game.position) == GameResult(0)  # Sgt Hale starts there.


def test_the_rules_name_the_winner_of_a_rout():
    game = begun(second="Uwe")
    assert game.rules.result(game.position) is None
    assert game.rules.result(game.act("Al", "shoot", "Uwe").let_go(*KILL).position) == GameResult(0)
    assert not game.rules.legal_moves(game.position, 0)


def test_the_rules_refuse_a_wrong_side_and_a_decision_that_is_not_due():
    game = begun()
    al, uwe = game.action("Al", "run"), game.action("Uwe", "run")
    for side, decision in [(1, uwe), (1, al), (0, uwe), (1, "pass"), (1, Orders(1, (al,)))]:
        with pytest.raises(WrongSeat):
            game.decide(decision, side=side)
    for decision in ("first", "let-go", "morale", "go"):
        with pytest.raises(MoveNotOpen):
            game.decide(decision)


def test_a_view_shows_a_declared_move_and_not_the_rest_of_its_route():
    route = ((25, 10), (25, 50), (90, 50))
    game = on_a_map(Al=(10, 10), Uwe=(190, 110)).act("Al", "run", to=route)
    seen = [game.rules.view(game.position, seats).skirmish.round.declared[0].to for seats in ([0], [1], [])]
    assert seen == [route, ((25, 10), (25, 15)), ((25, 10), (25, 15))]
