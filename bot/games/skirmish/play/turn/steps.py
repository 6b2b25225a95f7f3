"""A player's decisions in a turn. Each is one step, which goes on through the orders until a player is needed."""

from dataclasses import dataclass, replace

from bot.engine.rules import WrongSeat
from bot.errors import Refusal
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.list_steps import require_owner
from bot.games.skirmish.play.turn.entries import PLAYED, side_entry, stretch
from bot.games.skirmish.play.turn.sealed import Unsealed, sealed, sides_with_orders
from bot.games.skirmish.rules import referee
from bot.games.skirmish.rules.referee import Decision, Position, SkirmishRules
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.turn.beats import Tested
from bot.games.skirmish.rules.turn.needs import (
    need_of,
    round_of,
    with_round,
    with_sent,
)
from bot.games.skirmish.rules.turn.orders import Orders
from bot.games.skirmish.rules.turn.scenarios import SCENARIOS, set_up
from bot.games.skirmish.rules.turn.state import Action, Numbers, ScenarioKey, Sent
from bot.i18n import Domain
from bot.markup import STAND_INS, mention
from bot.play.channels import Stale
from bot.play.game import Game, Step
from bot.rules.dice.source import Dice

_ = Domain("turn")


class Overtaken(Exception):
    """Orders were sent or undone after they were read. Read them again."""


@dataclass(frozen=True, slots=True)
class Visit:
    """What a player's step needs beside the game."""

    user_id: int
    orders: Unsealed
    ask: bool
    """Whether players here choose their own re-rolls."""


def _decided(game: Game, dice: Dice, visit: Visit, side: int, decision: Decision) -> Step[None]:
    before = game.state_of(SKIRMISH)
    if round_of(before).sent != visit.orders.sent:
        raise Overtaken
    position, beats = SkirmishRules(visit.ask).apply(Position(before, visit.orders.by_side), side, decision, dice)
    after = position.skirmish
    if isinstance(decision, Orders) and after == before:
        return Step(PLAYED, None, stretch(before, beats), before, aside=True)
    if tests := [beat for beat in beats if isinstance(beat, Tested)]:
        after = with_round(after, paused_in=game.seq + 1 if tests[-1].result.waiting else 0)
    # Even what the opponent's orders did not do says something of them, so taking it back needs their yes.
    consulted = any(before.player(each) != visit.user_id for each in sides_with_orders(game))
    return Step(PLAYED, None, stretch(before, beats), replace(after, note=""), revealing=consulted)


def play(game: Game, dice: Dice, visit: Visit, decision: Decision) -> Step[None]:
    skirmish = game.state_of(SKIRMISH)
    unit = skirmish.unit(decision.unit) if isinstance(decision, Action) else None
    side = skirmish.side_of(unit) if unit else side_to_play(skirmish, visit.user_id)
    require_owner(skirmish, side, visit.user_id)
    try:
        return _decided(game, dice, visit, side, decision)
    except WrongSeat as wrong:
        if unit:
            raise _waiting_for(skirmish, wrong) from None
        require_owner(skirmish, wrong.seats[0], visit.user_id)
        raise


def send(game: Game, dice: Dice, visit: Visit, side: int, orders: Orders) -> Step[None]:
    """Put these in place of the side's orders, and play on."""
    skirmish, entry = game.state_of(SKIRMISH), game.seq + 1
    require_owner(skirmish, side, visit.user_id)
    step = _decided(game, dice, visit, side, orders)
    return replace(
        step,
        data={**step.data, "sent": side_entry(skirmish, side)},
        state=with_sent(step.state, side, Sent(entry, orders.turn)),
        secrets=[sealed(entry, visit.user_id, orders)],
    )


def begin_scenario(
    key: ScenarioKey, users: tuple[int, int | None], dice: Dice, numbers: Numbers | None = None
) -> Step[None]:
    """A new game, with its first initiative rolled. The squads are named in the current language."""
    deployed = set_up(SCENARIOS[key], users, numbers)
    begun, beats = SkirmishRules().apply(Position(deployed), 0, "go", dice)
    return Step(PLAYED, None, {**stretch(deployed, beats), "scenario": key}, begun.skirmish)


def rematch(finished: Skirmish, dice: Dice) -> Step[None]:
    """The same scenario and numbers. Two players change sides, and an erased one leaves a free seat."""
    now = round_of(finished)
    if not (now.scenario and finished.finished):
        raise Stale
    first, *second = [squad.user for squad in finished.squads[::-1] if squad.user and squad.user not in STAND_INS]
    return begin_scenario(now.scenario, (first, next(iter(second), None)), dice, now.numbers)


def side_to_play(skirmish: Skirmish, user_id: int) -> int:
    """The user's side or, if they run both, the one that is awaited."""
    awaited = need_of(skirmish).side
    return awaited if skirmish.player(awaited) == user_id else skirmish.side_for(user_id)


def require_moment(skirmish: Skirmish, side: int) -> None:
    """Raise unless this side may act or react now, naming the player who is awaited."""
    try:
        referee.require_moment(skirmish, side)
    except WrongSeat as wrong:
        raise _waiting_for(skirmish, wrong) from None


def _waiting_for(skirmish: Skirmish, wrong: WrongSeat) -> Refusal:
    return wrong.reworded(
        _.lazy(
            "The turn is waiting for {player}. Meanwhile you can queue your actions with `/squad orders`.",
            player=mention(skirmish.player(wrong.seats[0])),
        )
    )
