"""Rolls that wait for a player. A skirmish lists them in its state, so that it knows whom to remind."""

from dataclasses import replace
from typing import TypeVar

from bot.errors import Refusal
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.orders import Order
from bot.games.skirmish.play.rolls import CALL, Rolled
from bot.games.skirmish.rules.squads.state import MAX_WAITS, SIDES, Skirmish, Wait
from bot.i18n import Domain
from bot.markup import mention
from bot.play.game import Game, Step
from bot.store.records import Event

_ = Domain("skirmish")

R = TypeVar("R")

WITHDRAWN = "roll.withdrawn"
_LISTED = "listed"
"""In the data of an entry that the state listed. An onlooker's is not, nor is one stored before states listed them."""


def no_longer_waiting(seq: int) -> Refusal:
    return Refusal(_.lazy("Roll {n} is no longer waiting for anyone. `/game log` shows what became of it.", n=seq))


def require_waiting(game: Game, event: Event) -> None:
    if _LISTED in event.data and not any(wait.seq == event.seq for wait in game.state_of(SKIRMISH).open_waits):
        raise no_longer_waiting(event.seq)


def _models(order: Order) -> tuple[str, ...]:
    return tuple(named.ref for named in (order.unit, order.enemy) if named)


def _with_wait(game: Game, skirmish: Skirmish, step: Step[R], order: Order, sides: tuple[int, ...]) -> Step[R]:
    kept = skirmish.open_waits
    if len(kept) >= MAX_WAITS:
        raise Refusal(_.lazy("{n} rolls are waiting already. Finish one first: `/game status` has them.", n=len(kept)))
    wait = Wait(game.seq + 1, order.request.test, sides, _models(order), call=step.action == CALL)
    return replace(step, data={**step.data, _LISTED: True}, state=replace(skirmish, waits=(*kept, wait)))


def after_call(game: Game, user_id: int, step: Step[Order]) -> Step[Order]:
    """The step, with the other side listed as owing its answer."""
    if game.kind != SKIRMISH.key or user_id not in game.players:
        return step
    skirmish = game.state_of(SKIRMISH)
    return _with_wait(game, skirmish, step, step.result, (1 - skirmish.side_for(user_id),))


def after_roll(game: Game, step: Step[Rolled], answered: Event | None) -> Step[Rolled]:
    """The step, with the list brought up to date. `answered` is the call or choice that it goes on from."""
    step = replace(step, data={key: value for key, value in step.data.items() if key != _LISTED}, continues=answered)
    if game.kind != SKIRMISH.key:
        return step
    skirmish, rolled = step.state or game.state_of(SKIRMISH), step.result
    playing, waits = rolled.roller in game.players, skirmish.waits
    if answered:
        waits = tuple(wait for wait in waits if wait.seq != answered.seq)
    elif playing:
        waits = tuple(replace(wait, dropped=True) if _replaces(rolled.order, wait) else wait for wait in waits)
    if waits != skirmish.waits:
        skirmish = replace(skirmish, waits=waits)
        step = replace(step, state=skirmish, undoable=True)
    if not (playing and rolled.result.waiting):
        return step
    sides = (skirmish.side_for(rolled.chooser),) if rolled.chooser else SIDES
    return _with_wait(game, skirmish, step, rolled.order, sides)


def _replaces(order: Order, wait: Wait) -> bool:
    """Whether the order rolls a called test with both sides typed in, so that the call needs no answer."""
    named = set(_models(order))
    return wait.call and wait.test == order.request.test and (named >= set(wait.models) if wait.models else not named)


def withdraw(game: Game, user_id: int, call: Event) -> Step[None]:
    """Take back a side that was stated and not answered."""
    skirmish = game.state_of(SKIRMISH)
    if not (wait := next((wait for wait in skirmish.open_waits if wait.seq == call.seq), None)):
        raise no_longer_waiting(call.seq)
    if user_id != (caller := skirmish.player(1 - wait.sides[0])):
        raise Refusal(_.lazy("{player} stated that side, so only they can withdraw it.", player=mention(caller)))
    waits = tuple(replace(each, dropped=True) if each == wait else each for each in skirmish.waits)
    return Step(WITHDRAWN, None, {"seq": call.seq}, replace(skirmish, waits=waits))
