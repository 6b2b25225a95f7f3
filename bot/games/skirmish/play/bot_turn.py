"""The bot's part in a step: it plans each turn once, from its seat's view, and answers all that is asked of it.

It plans before its opponent's decision is applied. Its plan is a secret like a player's orders, until the turn ends.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce

from pydantic import TypeAdapter

from bot.bots import Level
from bot.errors import Refusal
from bot.games.skirmish.ai import planner
from bot.games.skirmish.ai.planner import Plan
from bot.games.skirmish.ai.reasons import Reason
from bot.games.skirmish.play.bot_seat import WHY, bot_is_next, bot_opens, bot_side, deployed, level_at
from bot.games.skirmish.play.fire_marks import with_fire_marked
from bot.games.skirmish.play.turn_log import entry_data, joined
from bot.games.skirmish.rules.referee import Decision, Position, SkirmishRules, require_playable, turn_to_order
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.turn.allowed import require_possible
from bot.games.skirmish.rules.turn.beats import Beat
from bot.games.skirmish.rules.turn.needs import Need, is_kept, need_of, round_of, with_round
from bot.games.skirmish.rules.turn.state import Action, Sent, Verb
from bot.play.game import Game
from bot.rules.dice.source import Dice
from bot.store import Store
from bot.store.records import Json, Secret


@dataclass(frozen=True, slots=True)
class Explained:
    """A turn of the bot's, as the log tells it once it is over."""

    turn: int
    verbs: Mapping[int, Verb]
    reasons: Mapping[int, Reason]
    """Both are by unit."""


_PLAN, _EXPLAINED = TypeAdapter(Plan), TypeAdapter(list[Explained])


def _key(entry: int) -> str:
    return f"plan.{entry}"


async def read_plan(store: Store, game: Game) -> Plan | None:
    """The bot's latest. An import leaves it behind, and the bot then plans anew."""
    entry = round_of(game.state).planned.entry
    secret = await store.games.secret(game.id, _key(entry)) if entry else None
    return _PLAN.validate_json(secret.data) if secret else None


def explained_in(data: Json) -> list[Explained]:
    return _EXPLAINED.validate_python(data[WHY])


def plan_for(skirmish: Skirmish, side: int, level: Level) -> Plan:
    """From the side's view. Not even whether orders have been sent reaches the planner."""
    unsent = with_round(skirmish, sent=(Sent(), Sent()), planned=Sent())
    return planner.plan(SkirmishRules().view(Position(unsent), [side]), side, level)


class PlayedOn:
    """A step's decision and all that follows from it, until a person is needed. It serves games with no bot too."""

    def __init__(self, rules: SkirmishRules, position: Position, plan: Plan | None, dice: Dice) -> None:
        self._rules, self._position, self._dice = rules, position, dice
        self._seat = bot_side(position.skirmish)
        self._stored = plan
        self._plans = [plan] if plan and plan.orders.turn == turn_to_order(position.skirmish) else []
        self._runs: list[tuple[Skirmish, list[Beat]]] = [(position.skirmish, [])]
        """The beats, in a run for each turn in which a decision was made, each with the state before it."""

    @property
    def skirmish(self) -> Skirmish:
        return self._position.skirmish

    @property
    def beats(self) -> Sequence[Beat]:
        return [beat for _before, beats in self._runs for beat in beats]

    def decide(self, side: int, decision: Decision) -> None:
        """A person's decision. The bot opens a new turn at once for one who plays without orders."""
        began = self.skirmish
        if self._seat is None or (decision == "go" and not is_kept(began)):
            self._apply(side, decision)
            return
        if bot_is_next(began) and (decision == "go" or isinstance(decision, Action)):
            self._after_the_bot(side, decision)
        else:
            require_playable(began)
            self._plan(self._seat)
            self._apply(side, decision)
        self.answer(opening=not self._has_orders(side, began))

    def _has_orders(self, side: int, skirmish: Skirmish) -> bool:
        return bool((orders := self._position.orders.get(side)) and orders.turn == turn_to_order(skirmish))

    def _after_the_bot(self, side: int, decision: Decision) -> None:
        """An action stands if the bot's own leaves it possible, and calls for no reaction."""
        if isinstance(decision, Action):
            require_possible(self.skirmish, decision)
        self.answer(opening=True)
        if isinstance(decision, Action) and need_of(self.skirmish) == Need("act", side):
            with suppress(Refusal):
                self._apply(side, decision)

    def answer(self, *, opening: bool) -> None:
        """Make the bot's decisions. Unless it is `opening`, it does not open a turn that has no orders yet."""
        seat, sent = self._seat, None
        while seat is not None and bot_is_next(self.skirmish):
            if bot_opens(self.skirmish) and not (opening or self._has_orders(1 - seat, self.skirmish)):
                return
            if need_of(self.skirmish).what == "deploy":
                self._position = replace(self._position, skirmish=deployed(self.skirmish, seat))
            require_playable(self.skirmish)
            if (plan := self._plan(seat)) is not sent:
                self._apply(seat, (sent := plan).orders)
            else:
                view = self._rules.view(self._position, [seat])
                self._apply(seat, planner.decide(view, seat, level_at(self.skirmish, seat)))

    def _plan(self, seat: int) -> Plan:
        if not self._plans or self._plans[-1].orders.turn != turn_to_order(self.skirmish):
            self._plans.append(plan_for(self.skirmish, seat, level_at(self.skirmish, seat)))
        self._position = replace(self._position, orders={**self._position.orders, seat: self._plans[-1].orders})
        return self._plans[-1]

    def _apply(self, side: int, decision: Decision) -> None:
        before = self.skirmish
        self._position, beats = self._rules.apply(self._position, side, decision, self._dice)
        if turn_to_order(before) != turn_to_order(self._runs[-1][0]):
            self._runs.append((before, []))
        self._runs[-1][1].extend(beats)

    def _is_over(self, plan: Plan) -> bool:
        return self.skirmish.finished or plan.orders.turn < round_of(self.skirmish).number

    def data(self) -> Json:
        """For the log."""
        data = reduce(joined, (entry_data(before, beats) for before, beats in self._runs))
        over = [
            Explained(plan.orders.turn, {each.unit: each.verb for each in plan.orders.actions}, plan.reasons)
            for plan in self._plans
            if self._is_over(plan)
        ]
        return {**data, WHY: _EXPLAINED.dump_python(over, mode="json", exclude_defaults=True)} if over else data

    def stored_as(self, entry: int) -> tuple[Skirmish, list[Secret]]:
        """The state to store with this entry of the log, and any new plan that it names."""
        after = with_fire_marked(self.skirmish, self.beats)
        if self._seat is None or not self._plans or (plan := self._plans[-1]) is self._stored or self._is_over(plan):
            return after, []
        secret = Secret(
            _key(entry), after.player(self._seat), "plan.json", _PLAN.dump_json(plan, exclude_defaults=True)
        )
        return with_round(after, planned=Sent(entry, plan.orders.turn)), [secret]
