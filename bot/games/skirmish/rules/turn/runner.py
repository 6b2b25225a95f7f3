"""Plays a turn on from a player's decision, through both sides' orders, until a player is needed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.engine.rules import SEATS
from bot.games.skirmish.rules.catalogue import TESTS, outcomes_of
from bot.games.skirmish.rules.map.pieces import base_of, with_moves_forgotten
from bot.games.skirmish.rules.request import Model, Request
from bot.games.skirmish.rules.result import RerollChoice, Result
from bot.games.skirmish.rules.rolling import LEAVE, ranking, resume
from bot.games.skirmish.rules.squads import known
from bot.games.skirmish.rules.squads.harm import Harm, play_out
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn import driving, mishaps
from bot.games.skirmish.rules.turn.allowed import reactors, require_possible
from bot.games.skirmish.rules.turn.beats import Beat, Began, Chose, Declared, Lost, Overridden, Tested
from bot.games.skirmish.rules.turn.firing import after_firing, as_declared, fire, shot_at
from bot.games.skirmish.rules.turn.needs import can_act, due, edition_of, need_of, ready, round_of, with_round
from bot.games.skirmish.rules.turn.orders import (
    Ask,
    Orders,
    explained,
    lapsed,
    next_action,
    standing_reaction,
    stopped,
    wants_a_say,
)
from bot.games.skirmish.rules.turn.resolving import advance, strike, with_rest_due
from bot.games.skirmish.rules.turn.scenarios import judged
from bot.games.skirmish.rules.turn.shelling import land
from bot.games.skirmish.rules.turn.state import Action, DueTest, Round
from bot.games.skirmish.rules.turn.verbs import VERBS
from bot.rules.dice.source import Dice, ResumedDice


class TurnRunner:
    """Give it a decision, if there is one, and then `run`. The caller checks that the decision is that side's."""

    def __init__(
        self,
        skirmish: Skirmish,
        dice: Dice,
        orders: Mapping[int, Orders] | None = None,
        *,
        ask: bool = False,
        strategy_high: bool = False,
    ) -> None:
        """`orders` are by side. With `ask`, players choose their own re-rolls. `strategy_high` is the house rule."""
        self.skirmish = with_round(skirmish)
        self.beats: list[Beat] = []
        self._dice, self._orders, self._ask = dice, orders or {}, ask
        self._strategy_high = strategy_high

    @property
    def now(self) -> Round:
        return round_of(self.skirmish)

    def _set(self, **changes: Any) -> None:
        self.skirmish = with_round(self.skirmish, **changes)

    def _orders_of(self, side: int) -> Orders | None:
        return orders if (orders := self._orders.get(side)) and orders.turn == self.now.number else None

    def _asks(self, side: int, ask: Ask) -> bool:
        return not (orders := self._orders_of(side)) or ask in orders.asks

    def choose_first(self, side: int, *, first: bool) -> None:
        self.beats.append(Chose(side, "first" if first else "second"))
        self._set(side=side if first else 1 - side)

    def declare(self, action: Action) -> None:
        """An action or, if one is waiting, a reaction to it."""
        now = self.now
        action = as_declared(
            self.skirmish, require_possible(self.skirmish, action), named=bool(action.enemy or action.at)
        )
        self.beats.append(Declared(action, bool(now.declared)))
        self._set(declared=(*now.declared, action), acted=(*now.acted, action.unit))

    def pass_turn(self, side: int) -> None:
        self.beats.append(Chose(side, "pass"))
        self._set(passed=tuple(sorted({*self.now.passed, side})))

    def let_go(self, side: int) -> None:
        if len(self.now.declared) == 1:
            self.beats.append(Chose(side, "let-go"))
        self._close_reactions()

    def answer(self, answer: int) -> None:
        """The re-roll that the first test waits for."""
        test, *later = self.now.tests
        self._set(tests=(replace(test, answers=(*test.answers, answer), chooser=None), *later))

    def test_morale(self, side: int) -> None:
        units = self.skirmish.squads[side].untested
        self._set(tests=tuple(due(self.skirmish, Request("morale"), unit) for unit in units))

    def run(self) -> None:
        while not self.skirmish.finished and self._step():
            pass
        if self.skirmish.finished and not self.skirmish.ending and self.now.edition > 2:
            self._cut_short()

    def _cut_short(self) -> None:
        """What became of the attacks and orders that were left when a side lost its last unit."""
        left = (each.unit for each in self.now.declared if each.enemy and not each.fired)
        self.beats += [Lost(unit, "gone") for unit in self._units(list(left))]
        self.beats += [each if each.why == "fallen" else replace(each, why="late") for each in self._lapsed()]

    def _lapsed(self) -> list[Overridden]:
        calm = with_round(self.skirmish, declared=())
        return [each for side in SEATS if (orders := self._orders_of(side)) for each in lapsed(calm, side, orders)]

    def _step(self) -> bool:
        """False if a player is needed."""
        need = need_of(self.skirmish)
        side, orders = need.side, self._orders_of(need.side)
        match need.what:
            case "reroll" if not self._asks(side, "rerolls"):
                self.answer(LEAVE)
            case "morale" if orders or self._knows_who_is_led(side):
                self.test_morale(side)
            case "react" if not reactors(self.skirmish):
                if not orders and self._goes_unseen(side):
                    self.beats.append(Chose(side, "blind"))
                self._close_reactions()
            case "react" if orders and len(self.now.declared) == 1 and not wants_a_say(self.skirmish, orders):
                while reaction := standing_reaction(self.skirmish, orders):
                    self.beats += explained(self.skirmish, side, orders, reaction)
                    self.declare(reaction)
                self._close_reactions()
            case "first" if not self._asks(side, "initiative"):
                self.choose_first(side, first=True)
            case "act" if orders and (action := next_action(self.skirmish, side, orders)) != "ask":
                self.beats += explained(self.skirmish, side, orders, action)
                if isinstance(action, Action):
                    self.declare(action)
                else:
                    self.pass_turn(side)
            case "go":
                self._go_on()
            case _:
                if orders and self.beats:
                    self.beats += stopped(self.skirmish, need, orders)
                return False
        return True

    def _goes_unseen(self, side: int) -> bool:
        first, *reactions = self.now.declared
        return bool(
            not reactions and first.verb != "wait" and self.now.numbers.reactions and ready(self.skirmish, side)
        )

    def _knows_who_is_led(self, side: int) -> bool:
        squad = self.skirmish.squads[side]
        return not squad.having("leader") or all(base_of(self.skirmish, unit) for unit in squad.active)

    def _go_on(self) -> None:
        now = self.now
        if now.tests:
            self._roll(*now.tests)
        elif now.resolving and now.declared:
            self._resolve(*now.declared)
        elif now.resolving:
            self._set(resolving=False, walked=(), side=1 - (now.side or 0))
        elif now.side is not None and can_act(self.skirmish, 1 - now.side):
            self._set(side=1 - now.side)
        else:
            self._end()

    def _end(self) -> None:
        self.beats += self._lapsed()
        if self.now.number and (ending := judged(self.skirmish)):
            self.skirmish = replace(self.skirmish, ending=ending)
        else:
            self._begin(self.now.number + 1)

    def _begin(self, number: int) -> None:
        if self.now.edition > 2 and number > self.now.number > 0:
            self.skirmish, beats = mishaps.new_turn(self.skirmish)
            self.beats += beats
        self.skirmish = with_moves_forgotten(self.skirmish)
        first, second = (known.commander(self.skirmish.squads[side]) for side in SEATS)
        assert first and second
        test = due(self.skirmish, Request("initiative"), first, second)
        self.beats.append(Began(number))
        self._set(
            edition=edition_of(self.skirmish),
            number=number,
            initiative=None,
            side=None,
            acted=(),
            passed=(),
            tests=(test,),
        )

    def _close_reactions(self) -> None:
        actions = tuple(each for each in self.now.declared if self.skirmish.unit(each.unit))
        self._set(resolving=True, declared=actions)
        if len(actions) > 1:
            actor, first, *others = self._units([each.unit for each in actions])
            seats = (known.fill(self.skirmish, Request("priority"), known.Cast(unit)) for unit in others)
            more = tuple(Model(each.tv or 0, each.mods) for each in seats)
            request = known.fill(self.skirmish, Request("priority", more=more), known.Cast(actor, first))
            self._set(tests=(DueTest(request, tuple(each.unit for each in actions)),))

    def _units(self, ids: Sequence[int]) -> list[Unit]:
        return [unit for each in ids if (unit := self.skirmish.unit(each))]

    def _resolve(self, action: Action, *later: Action) -> None:
        if (moving := self._awaited_move(action, later)) is not None:
            held = [each for each in later[moving + 1 :] if each.held]
            at = moving + 1 + len(held)
            self._set(declared=(*later[:at], replace(action, held=True), *later[at:]))
            return
        self._set(declared=later)
        before = self.skirmish
        if self.now.edition > 2 and driving.concerns(before, action):
            self.skirmish, beats = driving.carry_out(self.skirmish, action, self._dice)
        elif action.moved or not VERBS[action.verb].stride:
            self.skirmish, beats = strike(self.skirmish, action)
        else:
            self.skirmish, beats, rest = advance(self.skirmish, action, self._dice)
            if rest:
                self.skirmish = with_rest_due(self.skirmish, rest)
        self.beats += beats
        if self.now.edition > 2:
            self.skirmish, beats = driving.after_action(before, self.skirmish, action, beats)
            self.beats += beats

    def _awaited_move(self, action: Action, later: Sequence[Action]) -> int | None:
        """For a shot that cannot be taken yet: the place among the later actions of its target's move."""
        unit, enemy = self.skirmish.unit(action.unit), self.skirmish.unit(action.enemy)
        if action.verb not in ("shoot", "grenade") or not (unit and enemy):
            return None
        moves = (at for at, each in enumerate(later) if each.unit == enemy.id and VERBS[each.verb].stride)
        place = next((at for at in moves if not later[at].moved), None)
        return None if place is None or fire(self.skirmish, unit, enemy, action) else place

    def _roll(self, test: DueTest, *later: DueTest) -> None:
        self._set(tests=later)
        if len(units := self._units(test.units)) < len(test.units):  # One has been taken off its list meanwhile.
            if test.request.test == "initiative":
                self._begin(self.now.number)
            return
        before = self.skirmish
        if TESTS[test.request.test].house_rule:
            test = replace(test, request=replace(test.request, strategy_high=self._strategy_high))

        def chooser(choice: RerollChoice) -> int:
            return before.side_of(units[0]) ^ bool(choice.seat)

        def asks(choice: RerollChoice) -> bool:
            return self._ask and self._asks(chooser(choice), "rerolls")

        result, faces, answers = resume(test.request, self._dice, test.faces, test.answers, asks)
        test, rolled = replace(test, answers=answers), len(faces) - len(test.faces)
        if result.waiting:
            self._set(tests=(replace(test, faces=faces, chooser=chooser(result.waiting)), *later))
            self.beats.append(Tested(test, result, rolled, before, before))
            return
        harm = Harm(before, picking := ResumedDice((), self._dice))
        notes = [] if test.blast else play_out(harm, result, known.Cast(units[0], next(iter(units[1:]), None)))
        self.skirmish = harm.skirmish
        self._follow(test, result, self._units(test.units))
        rolled += len(picking.faces)
        tested = Tested(test, result, rolled, before, self.skirmish, harm.changes, notes)
        self.beats.append(tested)
        if test.request.test == "hit":
            self.skirmish, marks = after_firing(self.skirmish, test, result)
            self.skirmish, blasts = land(self.skirmish, test, result, self._dice)
            self.beats += [*marks, *blasts]
        if self.now.edition > 2:
            self.skirmish, beats = driving.follow(self.skirmish, tested, self._dice)
            self.beats += beats

    def _follow(self, test: DueTest, result: Result, units: Sequence[Unit]) -> None:
        """What a finished test does to the turn."""
        skirmish, now, (unit, *others) = self.skirmish, self.now, units
        outcome, outcomes = result.rolls[0].outcome, outcomes_of(test.request)
        follows = {outcomes[each.outcome].then for each in result.rolls if each.outcome in outcomes}
        match test.request.test:
            case "initiative":
                self._set(initiative=skirmish.side_of(unit if outcome == "won" else others[0]))
            case "priority":
                places = [test.units[seat] for seat in ranking(result.rolls[0].scores)]
                self._set(declared=tuple(each for first in places for each in now.declared if each.unit == first))
            case "morale":
                self.skirmish = skirmish.with_tested(skirmish.side_of(unit), [unit.id])
            case "aim" if outcome == "failed" and test.then:
                stray = shot_at(skirmish, unit, others[0], replace(test.then, cover=None, unseen=False, at=None))
                self._set(tests=(stray,) if stray else ())
            case "strategy" if outcome == "failed":
                self._set(tests=())
            case "comms" if outcome == "passed":
                self._set(located=(*(each for each in now.located if each != others[0].id), others[0].id))
            case "courage" if outcome == "passed" and not test.then:
                self._set(tests=(due(skirmish, Request("tank-assault"), unit, others[0]),))
            case _ if ("nerves", "enemy") in follows and others[0].active:
                self._set(tests=(due(skirmish, Request("nerves"), others[0]), *now.tests))
