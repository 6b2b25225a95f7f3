from dataclasses import replace

import pytest

from bot.engine.headless import play_out
from bot.engine.rules import GameResult, ResultDeclared, WrongSeat
from bot.errors import Refusal
from bot.games.tactics.rules.attitude import Ai
from bot.games.tactics.rules.scenarios import SCENARIOS, Aim, Objective, StartingPiece
from bot.games.tactics.rules.setup import Setup
from bot.games.tactics.rules.simulator.actions import Action, Verb
from bot.games.tactics.rules.simulator.battle import Phase, Piles, new_battle, require_sound
from bot.games.tactics.rules.simulator.interface import BATTLE_RULES, Concede, EndTurn, MakeBid, Reshuffle
from bot.games.tactics.rules.starter import STARTER
from bot.rules.dice.source import ScriptedDice, SeededDice
from bot.rules.ending import Ending
from tests.games.tactics.rules.simulator.field import RIFLES, TRUCK, at, board, mine

BIDDING = new_battle(Setup(), STARTER, SeededDice(0))[0]
PLAYING = replace(BIDDING, board=board(mine(RIFLES, "A6")), phase=Phase.PLAY, mine=Piles(("rifles",)))
NO_CARDS = replace(PLAYING, phase=Phase.NO_CARDS, mine=Piles(discard=("mines",)))
UP, RIGHT = (Action(Verb.MOVE, at("A6"), at(square)) for square in ("A5", "B6"))
OPEN = {
    "bid": (BIDDING, [MakeBid(amount) for amount in (0, 1, 2, 3, 4, 5)]),
    "play": (PLAYING, [UP, RIGHT, EndTurn()]),
    "no-cards": (NO_CARDS, [Reshuffle(), Concede()]),
}
MOVES = [MakeBid(-1), MakeBid(6), *(move for _battle, moves in OPEN.values() for move in moves)]


def listed(battle, seat):
    return [move for offer in BATTLE_RULES.legal_moves(battle, seat) for move in offer.moves]


@pytest.mark.parametrize("phase", OPEN)
def test_each_phase_takes_its_own_moves_and_refuses_the_others_before_any_die(phase):
    battle, moves = OPEN[phase]
    assert BATTLE_RULES.awaited(battle) == [(0, phase)]
    assert listed(battle, 0) == moves
    for move in MOVES:
        if move in moves:
            assert BATTLE_RULES.apply(battle, 0, move, SeededDice(0))[0] != battle
        else:
            with pytest.raises(Refusal):
                BATTLE_RULES.apply(battle, 0, move, ScriptedDice([]))


@pytest.mark.parametrize("phase", OPEN)
def test_nobody_moves_for_the_ai(phase):
    battle, moves = OPEN[phase]
    assert listed(battle, 1) == []
    for move in moves:
        with pytest.raises(WrongSeat) as refused:
            BATTLE_RULES.apply(battle, 1, move, ScriptedDice([]))
        assert refused.value.seats == (0,)


@pytest.mark.parametrize(
    ("battle", "result"),
    [
        (BATTLE_RULES.apply(NO_CARDS, 0, Concede(), ScriptedDice([]))[0], GameResult(1)),
        (replace(PLAYING, board=replace(PLAYING.board, ai=replace(PLAYING.board.ai, damage=10))), GameResult(0)),
        (replace(PLAYING, ending=Ending(None, "recorded", (2, 2))), GameResult(None, (2, 2))),
    ],
)
def test_a_battle_with_a_result_awaits_nobody_and_takes_no_move(battle, result):
    assert BATTLE_RULES.result(battle) == result
    assert not BATTLE_RULES.awaited(battle) and not listed(battle, 0)
    for move in MOVES:
        with pytest.raises(Refusal):
            BATTLE_RULES.apply(battle, 0, move, ScriptedDice([]))


def test_a_legal_move_after_a_declared_result_is_told_of_that_result():
    with pytest.raises(ResultDeclared):
        BATTLE_RULES.apply(replace(PLAYING, ending=Ending(1, "conceded")), 0, UP, ScriptedDice([]))


def test_a_scenario_of_ones_own_is_passed_in_and_played_with_no_user():
    dash = replace(
        SCENARIOS["convoy"],
        objective=Objective(Aim.ESCORT, False, 1, (at("D6"),)),
        terrain=(),
        mine=(StartingPiece(TRUCK, at("A6"), vital=True),),
        theirs=(),
    )
    battle = require_sound(new_battle(Setup(), STARTER, SeededDice(0), dash)[0])
    assert (battle.user, battle.ai, battle.board.objective) == (0, Ai.OFFENSIVE, dash.objective)
    with pytest.raises(Refusal, match="no bid"):
        BATTLE_RULES.apply(battle, 0, MakeBid(0), ScriptedDice([]))
    won, _report = BATTLE_RULES.apply(battle, 0, Action(Verb.MOVE, at("A6"), at("D6")), ScriptedDice([]))
    assert BATTLE_RULES.result(won) == GameResult(0)
    *_earlier, last = play_out(BATTLE_RULES, battle, [lambda view, seat: EndTurn()], SeededDice(0))
    assert BATTLE_RULES.result(last.state) == GameResult(1)
