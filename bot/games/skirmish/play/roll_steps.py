"""Rolling a test in a channel, whatever it is playing: at once, or a choice at a time."""

from dataclasses import replace
from datetime import timedelta
from typing import Any

from bot.errors import Refusal, UnknownControl
from bot.games.skirmish.play import waits
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.orders import Order
from bot.games.skirmish.play.rolls import CALL, FINISHED, PENDING, Rolled, faces_so_far, roller, said
from bot.games.skirmish.play.squad_rolls import apply, fill, with_owners
from bot.games.skirmish.rules import rolling
from bot.games.skirmish.rules.catalogue import TESTS
from bot.games.skirmish.rules.checks import check
from bot.games.skirmish.rules.map.measured import Measured
from bot.games.skirmish.rules.request import RULING
from bot.games.skirmish.rules.result import Result
from bot.i18n import Domain
from bot.markup import mention
from bot.play.game import Game, Step
from bot.play.kinds import FREE
from bot.play.loose import Undoable
from bot.play.settings import Settings
from bot.rules.dice.source import Dice
from bot.store.records import Event

_ = Domain("skirmish")

PATIENCE = timedelta(hours=24)
"""How long a re-roll waits for its player before the bot chooses."""


class Doubted(Refusal):
    """The map finds no line of sight, or the enemy out of range. The player may overrule it."""

    def __init__(self, measured: Measured) -> None:
        super().__init__(_.lazy("By the map, that enemy is out of sight or out of range."))
        self.measured = measured


def completed(game: Game, user_id: int, order: Order) -> Order:
    """The order with all that the game knows: its models' values, and who plays each side."""
    if order.unit or order.enemy:
        order = fill(game, user_id, order)
    if game.kind == SKIRMISH.key and user_id in game.players:
        order = with_owners(game.state_of(SKIRMISH), order)
    if order.opponent is None and game.kind != FREE and TESTS[order.request.test].involves_opponent:
        others = [player for player in game.players if player != user_id]
        if len(others) == 1 and user_id in game.players:
            order = replace(order, opponent=others[0])
    return order


def with_house_rules(order: Order, settings: Settings) -> Order:
    if not (rule := TESTS[order.request.test].house_rule):
        return order
    return replace(order, request=replace(order.request, strategy_high=settings.house_rule(rule)))


def begin(
    game: Game,
    dice: Dice,
    user_id: int,
    asked: Order,
    *,
    ask: bool,
    settled: bool = False,
    called: Event | None = None,
    overruled: bool = False,
) -> Step[Rolled]:
    """Roll a test. A `settled` request was seen in full by its player, and the squads add nothing more to it.

    `called` is the entry in which its first side was stated.
    """
    asked = replace(asked, request=replace(asked.request, ruling=RULING))  # It may come from an old entry.
    order = completed(game, user_id, asked)
    if settled:
        order = replace(order, request=asked.request)
    check(order.request)
    if order.measured and order.measured.doubtful and not (overruled or called):
        raise Doubted(order.measured)
    data = order.to_json()
    if order.request != asked.request:
        data["asked"] = asked.request.to_json()
    if ask and not order.typed:
        data["answers"] = []
    step = _step(game, dice, user_id, order, rolling.roll(order.request, dice, order.typed, data.get("answers")), data)
    return waits.after_roll(game, step, called)


def resume(game: Game, dice: Dice, pending: Event, answer: int | None) -> Step[Rolled]:
    """Go on from a choice. `None` means that it timed out, and the bot makes all the remaining choices."""
    waits.require_waiting(game, pending)
    order, earlier = Order.from_json(pending.data), faces_so_far(pending)
    data = {**pending.data, "follows": pending.seq, "earlier": earlier, "user": roller(pending)}
    if answer is None:
        data["timed_out"] = True
    given = [*pending.data["answers"], *([] if answer is None else [answer])]
    result, _faces, answers = rolling.resume(order.request, dice, earlier, given, lambda _choice: answer is not None)
    step = _step(game, dice, roller(pending), order, result, {**data, "answers": list(answers)})
    return waits.after_roll(game, step, pending)


def call(game: Game, user_id: int, asked: Order, *, settled: bool) -> Step[Order]:
    """State one side of an opposed test, and leave the other to its player."""
    if not TESTS[asked.request.test].opposed:
        raise UnknownControl
    order = completed(game, user_id, asked)
    if settled:
        order = replace(order, request=asked.request)
    if order.owner not in (None, user_id):
        raise Refusal(
            _.lazy(
                "That side is for {player} to state. Name your own model in `unit`.", player=mention(order.owner or 0)
            )
        )
    undoable = Undoable.IF_GAME_ALLOWS.holds(game, user_id)
    return waits.after_call(game, user_id, Step(CALL, order, order.to_json(), undoable=undoable))


def _step(game: Game, dice: Dice, user_id: int, order: Order, result: Result, data: dict[str, Any]) -> Step[Rolled]:
    data.update(said(result))
    undoable = Undoable.IF_GAME_ALLOWS.holds(game, user_id)
    if result.waiting:
        return Step(PENDING, Rolled(order, result, user_id), data, undoable=undoable, revealing=True)
    applied = apply(game, user_id, order, result, dice)
    if applied:
        data["applied"] = applied.data
    rolled = Rolled(order, result, user_id, data.get("applied"), "timed_out" in data)
    return Step(FINISHED, rolled, data, applied.state if applied else None, undoable, revealing=True)
