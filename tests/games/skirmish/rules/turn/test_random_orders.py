"""Whole games on random orders, checked against the turn's rules from their beats alone."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.rules.referee import Position, SkirmishRules
from bot.games.skirmish.rules.turn.beats import Chose, Declared, Moved, Skipped
from bot.games.skirmish.rules.turn.needs import need_of, ready
from bot.games.skirmish.rules.turn.orders import TRIGGERS, Orders, Watch, setbacks
from bot.games.skirmish.rules.turn.scenarios import SCENARIOS, set_up
from bot.games.skirmish.rules.turn.state import Action
from bot.games.skirmish.rules.turn.verbs import VERBS
from bot.rules.dice.source import SeededDice
from bot.tabletop.rules.measures import length
from tests.games.skirmish.squads import MIXED, skirmish_of
from tests.games.skirmish.subject import start

STRIDES = {"move": 10, "run": 20, "move-shoot": 15, "assault": 15}
ROAD_BONUS = 6
DRIVES = {"two-wheel": 50, "wheeled": 40, "mixed": 35, "tracked": 30}


def furthest(beat, verb):
    """Two dice push a vehicle that is out of control, and a road gives it up to two."""
    if beat.unit.vehicle:
        return 12 + (0 if beat.forced else DRIVES[beat.unit.drive] * {"run": 1, "move": 0.5}.get(verb, 0.75))
    return STRIDES["move" if verb in ("board", "dismount") else verb] + ROAD_BONUS


def random_orders(skirmish, side, turn, random):
    actions, watches = [], []
    for unit in ready(skirmish, side):
        verb = random.choice([*(each for each in VERBS if each != "other"), *["move-shoot", "shoot", "assault"] * 3])
        seconds = skirmish.squads[side ^ (verb != "first-aid")].units
        enemy = random.choice([None, random.choice(seconds).id]) if VERBS[verb].second else None
        to = ((random.uniform(40, 80), random.uniform(40, 80)),) * bool(
            skirmish.tabletop and VERBS[verb].goes_to_a_place
        )
        actions.append(Action(unit.id, verb, to, enemy))
        watches += [Watch(unit.id, random.choice(list(TRIGGERS)))] * (random.random() < 0.4)
    return Orders(turn, tuple(actions), tuple(watches), asks=())


def check_turn(skirmish, told):
    declared = [beat for beat in told if isinstance(beat, Declared)]
    assert max(Counter(each.action.unit for each in declared).values(), default=1) == 1
    verbs, reactions, last, done = {each.action.unit: each.action.verb for each in declared}, 0, None, set()
    for beat in told:
        if isinstance(beat, Chose) and beat.what == "pass":
            done.add(beat.side)
        elif isinstance(beat, Moved):
            assert length(beat.move.path) <= furthest(beat, verbs.get(beat.unit.id)) + 0.1
        elif isinstance(beat, Declared):
            side = skirmish.side_of(skirmish.unit(beat.action.unit))
            reactions = reactions + 1 if beat.reaction else 0
            assert reactions <= 3 and (side != last if beat.reaction else side not in done)
            last = last if beat.reaction else side


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("key", [*SCENARIOS, None])
def test_orders_that_never_ask_play_each_turn_to_its_end(key, seed):
    random, dice = Random(seed), SeededDice(seed)
    skirmish = set_up(SCENARIOS[key], (1, 2)) if key else skirmish_of(MIXED, MIXED)
    for turn in range(1, 9):
        fresh = replace(skirmish, round=skirmish.round and replace(skirmish.round, acted=()))
        orders = [random_orders(fresh, side, turn, random) for side in (0, 1)]
        position, told = SkirmishRules().apply(Position(skirmish, {0: orders[0]}), 1, orders[1], dice)
        check_turn(skirmish, told)
        skirmish = SKIRMISH.decode(SKIRMISH.encode(position.skirmish))
        assert skirmish == position.skirmish
        if skirmish.finished:
            break
        assert skirmish.round.number == turn + 1 and need_of(skirmish).what == "first"
    assert not key or any(seat.outcome == "won" for seat in SKIRMISH.result(skirmish).seats)


def ran(beats, action):
    return any(
        isinstance(beat, Declared)
        and not beat.reaction
        and (beat.action.unit, beat.action.verb) == (action.unit, action.verb)
        for beat in beats
    )


@pytest.mark.parametrize("seed", range(12))
def test_an_order_that_is_sent_runs_unless_its_sender_is_told_or_the_fight_stops_it(seed):
    """Both sides send and replace orders at random moments, some with no action at all, and some stop by hand."""
    random, dice, rules = Random(seed), SeededDice(seed), SkirmishRules()
    position, _beats = rules.apply(start(seed), 0, "go", dice)
    promised, kept = {0: [], 1: []}, 0
    for _decision in range(40):
        before, need = position.skirmish, need_of(position.skirmish)
        if before.finished:
            break
        side, turn = random.choice([need.side, 0, 1]), before.round.number
        if side == need.side and (need.what in ("morale", "react") or random.random() < 0.2):
            move = {"first": "first", "act": "pass", "react": "let-go", "morale": "morale"}[need.what]
            promised[side] *= move != "pass"
        else:
            move = random_orders(before, side, turn, random)
            move = replace(move, actions=move.actions[: random.randrange(4)], asks=random.choice([(), ("unordered",)]))
        position, beats = rules.apply(position, side, move, dice)
        after = position.skirmish
        over = after.finished or after.round.number > turn
        if isinstance(move, Orders):
            told = setbacks(after, side, move, beats)
            promised[side] = [each for each in move.actions if each.verb != "wait" and each.unit not in told]
            assert not any(ran(beats, each) for each in move.actions if each.unit in told)
            assert not over or all(ran(beats, each) for each in promised[side])
        # What happens after it is sent may still use the unit up, or make its order impossible.
        stopped = {beat.action.unit for beat in beats if isinstance(beat, Skipped | Declared)}
        for seat, waiting in promised.items():
            kept += sum(ran(beats, each) for each in waiting)
            promised[seat] = [each for each in waiting if each.unit not in stopped and after.unit(each.unit).active]
            assert after.finished or not (over and promised[seat])
    assert kept
