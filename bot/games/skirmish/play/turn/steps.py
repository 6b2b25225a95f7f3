"""A player's decisions in a turn. Each is one step, which goes on through the orders until a player is needed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.errors import Refusal, UnknownControl
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.list_steps import require_owner
from bot.games.skirmish.play.turn.entries import PLAYED, side_entry, stretch
from bot.games.skirmish.play.turn.sealed import Unsealed, sealed, sides_with_orders
from bot.games.skirmish.rules.dice_tray import KEEP, LEAVE
from bot.games.skirmish.rules.squads.finding import gone
from bot.games.skirmish.rules.squads.state import SIDES, Skirmish
from bot.games.skirmish.rules.squads.units import Unit
from bot.games.skirmish.rules.turn.allowed import checked, reactors
from bot.games.skirmish.rules.turn.beats import Tested
from bot.games.skirmish.rules.turn.engine import Engine
from bot.games.skirmish.rules.turn.needs import (
    Need,
    What,
    is_kept,
    need_of,
    present,
    ready,
    round_of,
    with_round,
    with_sent,
)
from bot.games.skirmish.rules.turn.orders import Orders
from bot.games.skirmish.rules.turn.scenarios import set_up
from bot.games.skirmish.rules.turn.state import Action, Numbers, ScenarioKey, Sent
from bot.i18n import Domain
from bot.markup import STAND_INS, mention, plain
from bot.play.channels import Stale
from bot.play.game import Game, Step
from bot.rules.dice.source import Dice

_ = Domain("turn")

Decision = Callable[[Engine, int], None]
"""Checks that this user may decide, and tells the engine."""


class Overtaken(Exception):
    """Orders were sent or undone after they were read. Read them again."""


@dataclass(frozen=True, slots=True)
class Visit:
    """What a player's step needs beside the game."""

    user_id: int
    orders: Unsealed
    ask: bool
    """Whether players here choose their own re-rolls."""


def require_playable(skirmish: Skirmish) -> None:
    if skirmish.finished:
        raise Refusal(_.lazy("This skirmish is over. `/game new` starts another."))
    if not all(squad.active for squad in skirmish.squads):
        raise Refusal(_.lazy("Both sides need units first: use `/squad add`, or `/game new` with a scenario."))
    if not all(present(skirmish, side) for side in SIDES):
        raise Refusal(_.lazy("Both squads must be on the map first: use `/squad deploy`."))


def _engine(game: Game, dice: Dice, visit: Visit, more: Mapping[int, Orders] | None = None) -> Engine:
    skirmish = game.state_of(SKIRMISH)
    require_playable(skirmish)
    if round_of(skirmish).sent != visit.orders.sent:
        raise Overtaken
    return Engine(skirmish, dice, {**visit.orders.by_side, **(more or {})}, ask=visit.ask)


def _step(game: Game, engine: Engine, user_id: int) -> Step[None]:
    before, after = game.state_of(SKIRMISH), engine.skirmish
    data = stretch(before, engine.beats)
    if tests := [beat for beat in engine.beats if isinstance(beat, Tested)]:
        after = with_round(after, paused_in=game.seq + 1 if tests[-1].result.waiting else 0)
    # Even what the opponent's orders did not do says something of them, so taking it back needs their yes.
    consulted = any(before.player(side) != user_id for side in sides_with_orders(game))
    return Step(PLAYED, None, data, replace(after, note=""), revealing=consulted)


def play(game: Game, dice: Dice, visit: Visit, decide: Decision) -> Step[None]:
    engine = _engine(game, dice, visit)
    decide(engine, visit.user_id)
    engine.run()
    if engine.skirmish == game.state:
        raise Stale
    return _step(game, engine, visit.user_id)


def send(game: Game, dice: Dice, visit: Visit, side: int, orders: Orders) -> Step[None]:
    """Put these in place of the side's orders, and play on."""
    skirmish, entry = game.state_of(SKIRMISH), game.seq + 1
    require_owner(skirmish, side, visit.user_id)
    require_turn(skirmish, orders.turn)
    engine = _engine(game, dice, visit, {side: orders})
    engine.run()
    step = _step(game, engine, visit.user_id)
    if engine.skirmish == skirmish:
        step = replace(step, state=skirmish, revealing=False, aside=True)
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
    engine = Engine(deployed := set_up(key, users, numbers), dice)
    engine.run()
    return Step(PLAYED, None, {**stretch(deployed, engine.beats), "scenario": key}, engine.skirmish)


def rematch(finished: Skirmish, dice: Dice) -> Step[None]:
    """The same scenario and numbers. Two players change sides, and an erased one leaves a free seat."""
    now = round_of(finished)
    if not (now.scenario and finished.finished):
        raise Stale
    first, *second = [squad.user for squad in finished.squads[::-1] if squad.user and squad.user not in STAND_INS]
    return begin_scenario(now.scenario, (first, next(iter(second), None)), dice, now.numbers)


def turn_to_order(skirmish: Skirmish) -> int:
    return max(1, round_of(skirmish).number)


def require_turn(skirmish: Skirmish, turn: int) -> None:
    if turn != (number := turn_to_order(skirmish)):
        raise Refusal(
            _.lazy(
                "Those orders were for turn {old}, and this is turn {now}. Open `/squad orders` again.",
                old=turn,
                now=number,
            )
        )


def _needed(engine: Engine, user_id: int, *whats: What) -> int:
    """The side that this user decides for."""
    if (need := need_of(engine.skirmish)).what not in whats:
        raise Stale
    require_owner(engine.skirmish, need.side, user_id)
    return need.side


def carry_on(_engine: Engine, _user_id: int) -> None:
    """No decision: either player may set the turn going."""


def side_to_play(skirmish: Skirmish, user_id: int) -> int:
    """The user's side or, if they run both, the one that is awaited."""
    awaited = need_of(skirmish).side
    return awaited if skirmish.player(awaited) == user_id else skirmish.side_for(user_id)


def require_moment(skirmish: Skirmish, side: int) -> None:
    """Raise unless this side may act or react now."""
    need = need_of(skirmish)
    if not is_kept(skirmish) or (need.side == side and need.what in ("first", "act", "react")):
        return
    if need.side == side or need.what == "go":
        raise Refusal(_.lazy("The turn has something to settle first. `/game status` has the button for it."))
    raise Refusal(
        _.lazy(
            "The turn is waiting for {player}. Meanwhile you can queue your actions with `/squad orders`.",
            player=mention(skirmish.player(need.side)),
        )
    )


def _own_side(skirmish: Skirmish, action: Action, user_id: int) -> tuple[Unit, int]:
    if not (unit := skirmish.unit(action.unit)):
        raise gone()
    require_owner(skirmish, side := skirmish.side_of(unit), user_id)
    return unit, side


def acting(action: Action) -> Decision:
    """An action or a reaction. A game's first begins turn 1, and stands if its side wins the initiative."""

    def decide(engine: Engine, user_id: int) -> None:
        unit, side = _own_side(engine.skirmish, action, user_id)
        if not is_kept(engine.skirmish):
            checked(engine.skirmish, action)
            engine.run()
            if need_of(engine.skirmish) != Need("first", side):
                return
        require_moment(engine.skirmish, side)
        if need_of(engine.skirmish).what == "first":
            engine.choose_first(side, first=True)
        if engine.now.declared and unit in ready(engine.skirmish, side) and unit not in reactors(engine.skirmish):
            raise Refusal(_.lazy("{name} cannot react: it does not see that action.", name=plain(unit.name)))
        engine.declare(action)

    return decide


def firing_back(units: Sequence[int]) -> Decision:
    """These units react by firing at the one that acts, and no more reactions follow."""

    def decide(engine: Engine, user_id: int) -> None:
        side = _needed(engine, user_id, "react")
        if not units or len(engine.now.declared) + len(units) > 1 + engine.now.numbers.reactions:
            raise UnknownControl
        for unit in units:
            acting(Action(unit, "shoot"))(engine, user_id)
        engine.let_go(side)

    return decide


def going(*, first: bool) -> Decision:
    return lambda engine, user_id: engine.choose_first(_needed(engine, user_id, "first"), first=first)


def letting_go(engine: Engine, user_id: int) -> None:
    engine.let_go(_needed(engine, user_id, "react"))


def passing(engine: Engine, user_id: int) -> None:
    engine.pass_turn(_needed(engine, user_id, "act"))


def testing_morale(engine: Engine, user_id: int) -> None:
    engine.test_morale(_needed(engine, user_id, "morale"))


def rerolling(answer: int) -> Decision:
    def decide(engine: Engine, user_id: int) -> None:
        _needed(engine, user_id, "reroll")
        choice = engine.now.tests[0].choice
        if choice is None or answer not in (KEEP, LEAVE, *choice.allowed):
            raise UnknownControl
        engine.answer(answer)

    return decide
