import contextlib
import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from benchmarks.selfplay import crowded
from benchmarks.selfplay_players import random_player, seated
from bot.engine.headless import play_out
from bot.errors import Refusal
from bot.games.tactics.play.simulator import SIMULATOR
from bot.games.tactics.present.simulator.cards import battle_card
from bot.games.tactics.present.simulator.panel import panel_card
from bot.games.tactics.rules.cards import EFFECTS, GROUND, TYPE_OF, GameCard, Role, Side
from bot.games.tactics.rules.deck import Counts
from bot.games.tactics.rules.setup import Setup, Square
from bot.games.tactics.rules.simulator import battle as rules
from bot.games.tactics.rules.simulator import legal
from bot.games.tactics.rules.simulator.actions import Action, Verb
from bot.games.tactics.rules.simulator.ai import turn
from bot.games.tactics.rules.simulator.battle import Phase, Piles, require_sound
from bot.games.tactics.rules.simulator.board import BoardSeat
from bot.games.tactics.rules.simulator.corrections import BoardCorrection, Fix, correct
from bot.games.tactics.rules.simulator.interface import BATTLE_RULES, EndTurn
from bot.games.tactics.rules.simulator.requests import read_square, resolve
from bot.games.tactics.rules.starter import NAMES, STARTER
from bot.rules.dice.source import SeededDice
from tests.games.tactics.rules.simulator.field import Loaded


def test_the_starter_set_gives_both_sides_every_role():
    assert {card.key for card in STARTER} == set(NAMES)
    for side in Side:
        assert {card.role for card in STARTER if card.serves(side)} == set(Role)


@pytest.mark.parametrize(("bid", "die", "ai_starts"), [(2, 6, False), (2, 8, True)])
def test_the_bid_is_paid_buys_terrain_and_decides_who_starts(bid, die, ai_starts):
    battle, _muster = rules.new_battle(Setup(Side.AXIS), STARTER, SeededDice(1))
    battle, opening = rules.open_battle(battle, bid, Loaded(die))
    assert (battle.last is not None) == ai_starts
    assert (battle.board.player.points, len(battle.hand), len(battle.mine.deck)) == (5 - bid + 1, 4, 24)
    for placed, cost, rows in ((opening.mine, bid, {4, 5}), (opening.theirs, die - 5, {2, 3})):
        assert sum(piece.card.cost for piece in placed) == cost
        assert {piece.square.row for piece in placed} <= rows


def test_an_empty_deck_stops_play_and_a_reshuffle_leaves_out_units_on_the_board():
    battle = crowded(0, 1)
    unit = battle.board.units[0].card.key
    battle = rules.player_turn(replace(battle, mine=Piles(discard=(unit, "mines"))), SeededDice(0))
    assert battle.phase is Phase.NO_CARDS
    assert rules.reshuffle(battle, SeededDice(0)).mine == Piles((), ("mines",), (unit,))


def odd_cards(random):
    """A list such as a player might import: any role, with any numbers."""
    cards = []
    for number, role in enumerate([*Role, *random.choices(list(Role), k=20)]):
        numbers = {
            name: random.choice([0, 1, 2, 3, 7]) for name in ("move", "range", "penetration", "damage", "defence")
        }
        numbers |= {"to_hit": random.randint(0, 10), "kill": random.randint(0, 10), "strength": random.randint(0, 3)}
        effect = random.choice([None, *EFFECTS.get(TYPE_OF[role], ())])
        name, life, fits = f"@everyone *{number}*".ljust(40, "_"), random.randint(1, 6), tuple(random.sample(GROUND, 2))
        cards.append(
            GameCard(f"n{number}", role, random.randint(0, 4), name, life=life, effect=effect, fits=fits, **numbers)
        )
    return tuple(cards)


@pytest.mark.parametrize("seed", range(25))
def test_with_any_cards_the_ai_acts_only_from_the_legal_list_and_no_card_is_lost(seed, monkeypatch):
    perform = turn.perform

    def policed(board, action, dice):
        assert action in legal.actions(board, [action.card] if action.card and action.verb != Verb.EQUIP else [])
        return perform(board, action, dice)

    def counted(battle):
        return [Counter((*piles.deck, *piles.hand, *piles.discard)) for piles in (battle.mine, battle.theirs)]

    monkeypatch.setattr(turn, "perform", policed)
    dice, random = SeededDice(seed), Random(seed)
    setup = Setup(counts=Counts(4, 2, 2, 3, 2, 4), columns=random.choice([8, 10]))
    start, _muster = rules.new_battle(setup, odd_cards(random), dice)
    battle = replace(start, user=1)
    for played in play_out(BATTLE_RULES, battle, [seated(random_player, random)], dice):
        if isinstance(played.move, Action):
            assert resolve(battle, played.move) == played.move
        battle = require_sound(played.state) if played.move == EndTurn() else played.state
        if battle.board.ai.turn >= 15:
            break
    assert counted(battle) == counted(start)
    assert SIMULATOR.decode(SIMULATOR.encode(battle)) == battle
    assert "@everyone" not in "".join(field.text for field in battle_card(battle).fields)
    erased = SIMULATOR.encode(SIMULATOR.without(battle, 1, 9000))
    assert "everyone" not in erased
    assert SIMULATOR.decode(erased).user == 9000


BUSY = rules.end_turn(replace(crowded(3, 24), user=1), SeededDice(3))
SQUARES = st.none() | st.builds(Square, st.integers(1, 6), st.integers(1, 10))
CARDS = st.none() | st.sampled_from([*BUSY.hand, *STARTER])


@given(st.lists(st.builds(Action, st.sampled_from(Verb), SQUARES, SQUARES, CARDS, st.booleans()), min_size=10))
def test_any_request_is_legal_or_refused(requests):
    allowed = legal.actions(BUSY.board, BUSY.hand)
    for asked in requests:
        with contextlib.suppress(Refusal):
            assert resolve(BUSY, asked) in allowed


@given(
    st.lists(
        st.builds(
            BoardCorrection,
            st.sampled_from(Fix),
            SQUARES,
            SQUARES,
            CARDS,
            st.sampled_from(BoardSeat),
            st.integers(0, 60),
        ),
        min_size=10,
    )
)
def test_any_correction_leaves_a_sound_battle_or_is_refused(corrections):
    battle = BUSY
    for asked in corrections:
        with contextlib.suppress(Refusal):
            battle, _made = correct(battle, asked)
    assert require_sound(battle) is battle


@given(st.text(max_size=6) | st.from_regex(r"[a-zA-Z] ?[0-9]{1,3}", fullmatch=True))
def test_any_text_is_a_square_on_the_board_or_refused(typed):
    with contextlib.suppress(Refusal):
        assert BUSY.board.holds(read_square(BUSY.board, typed))


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("board.units.0.square", [9, 9]),
        ("board.units.0.square", [1, 5]),
        ("board.units.0.wounds", 30),
        ("board.units.0.card.range", 15),
        ("board.units.0.rider", json.loads(SIMULATOR.encode(BUSY))["board"]["units"][1]),
        ("board.ai.points", -1),
        ("board.ai.speed", 10**9),
        ("board.rules.hq_life", 0),
        ("board.active", "ai"),
        ("board.columns", 500),
        ("mine.hand", ["unknown"]),
        ("mine.deck", ["wood"]),
        ("last.reports.0.card", "unknown"),
        ("last.reports.0.target", [1, 99]),
        ("phase", "bid"),
        ("user", 0),
    ],
)
def test_an_impossible_state_is_not_loaded(path, value):
    state = place = json.loads(SIMULATOR.encode(BUSY))
    *steps, last = [int(step) if step.isdigit() else step for step in path.split(".")]
    for step in steps:
        place = place[step]
    place[last] = value
    with pytest.raises(ValidationError):
        SIMULATOR.decode(json.dumps(state))


def test_a_loaded_battle_can_be_shown_and_played():
    battle = SIMULATOR.decode(SIMULATOR.encode(BUSY))
    assert panel_card(battle).rows == panel_card(BUSY).rows
    assert rules.end_turn(battle, SeededDice(1)) == rules.end_turn(BUSY, SeededDice(1))
