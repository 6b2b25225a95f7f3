"""The steps of a kept turn: a player's decisions, and what the two agree about its numbers and who keeps it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.engine.rules import WrongSeat
from bot.errors import Refusal
from bot.games.skirmish.ai.planner import Plan
from bot.games.skirmish.play.bot_seat import (
    SEATED,
    bot_is_next,
    bot_opens,
    bot_side,
    has_the_bot,
    invited_bot,
    with_invited_seated,
)
from bot.games.skirmish.play.bot_turn import PlayedOn, read_plan
from bot.games.skirmish.play.kind import SKIRMISH, free_seat
from bot.games.skirmish.play.list_steps import require_owner
from bot.games.skirmish.play.secret_orders import SentOrders, as_secret, read_sent_orders, sides_with_orders
from bot.games.skirmish.play.turn_log import PLAYED, entry_data, side_entry
from bot.games.skirmish.rules import referee
from bot.games.skirmish.rules.referee import Decision, Position, SkirmishRules
from bot.games.skirmish.rules.squads.state import Skirmish
from bot.games.skirmish.rules.turn.beats import Tested
from bot.games.skirmish.rules.turn.needs import (
    awaits_a_player,
    edition_of,
    is_kept,
    need_of,
    round_of,
    with_round,
    with_sent,
)
from bot.games.skirmish.rules.turn.orders import Orders, setbacks
from bot.games.skirmish.rules.turn.scenarios import SCENARIOS, set_up
from bot.games.skirmish.rules.turn.state import Action, Numbers, Round, ScenarioKey, Sent
from bot.games.skirmish.rules.turn.verbs import NUMBERS, numbers_in
from bot.i18n import Domain, Text
from bot.markup import STAND_INS, mention
from bot.play.changes import IN_REPLY
from bot.play.channels import Stale
from bot.play.game import END, Game, Step
from bot.rules.dice.source import Dice
from bot.store import Store
from bot.store.records import Event
from bot.tabletop.rules.layouts import ready_layout

_ = Domain("seats")

Setbacks = Mapping[int, Text]
"""By unit, why an order that has just been sent will not run. Only its player may read it."""


class Overtaken(Exception):
    """Orders were sent or undone after they were read. Read them again."""


@dataclass(frozen=True, slots=True)
class Visit:
    """What a player's step needs beside the game."""

    user_id: int
    orders: SentOrders
    rules: SkirmishRules
    """With the channel's settings."""
    plan: Plan | None
    planned: Sent
    """The bot's, and where the state had it when it was read."""

    @classmethod
    async def read(cls, store: Store, game: Game, user_id: int, rules: SkirmishRules) -> "Visit":
        orders = await read_sent_orders(store, game)
        return cls(user_id, orders, rules, await read_plan(store, game), round_of(game.state).planned)


def _resumed(skirmish: Skirmish, dice: Dice, visit: Visit) -> PlayedOn:
    return PlayedOn(visit.rules, Position(skirmish, visit.orders.by_side), visit.plan, dice)


def _current(game: Game, visit: Visit) -> Skirmish:
    skirmish = game.state_of(SKIRMISH)
    if (round_of(skirmish).sent, round_of(skirmish).planned) != (visit.orders.sent, visit.planned):
        raise Overtaken
    return skirmish


def _stored(game: Game, played: PlayedOn, unmet: Setbacks) -> Step[Setbacks]:
    after, secrets = played.stored_as(game.seq + 1)
    if tests := [beat for beat in played.beats if isinstance(beat, Tested)]:
        after = with_round(after, paused_in=game.seq + 1 if tests[-1].result.waiting else 0)
    seated = {SEATED: bot_id} if (bot_id := invited_bot(game.state)) else {}
    return Step(PLAYED, unmet, {**played.data(), **seated}, replace(after, note=""), secrets=secrets, move=True)


def _decided(game: Game, dice: Dice, visit: Visit, before: Skirmish, side: int, decision: Decision) -> Step[Setbacks]:
    was = round_of(before)
    if not is_kept(before) and before.open_waits:
        raise Refusal(_.lazy("A roll is still waiting. Finish it first: `/game status` has the button for it."))
    played = _resumed(before, dice, visit)
    played.decide(side, decision)
    unmet = setbacks(played.skirmish, side, decision, played.beats) if isinstance(decision, Orders) else {}
    step = _stored(game, played, unmet)
    after = with_round(step.state, undecided=_undecided(before, side))
    only_sent = with_round(played.skirmish, passed=was.passed) == before and not step.data["beats"]
    if isinstance(decision, Orders) and only_sent and need_of(after) == need_of(before):
        return replace(step, state=replace(after, note=before.note), aside=True)
    # Even what the opponent's orders did not do says something of them, so taking it back needs their yes.
    consulted = any(before.player(each) != visit.user_id for each in sides_with_orders(game))
    return replace(step, state=after, revealing=consulted)


def _undecided(before: Skirmish, side: int) -> int | None:
    """`Round.undecided`, once this side has made a decision."""
    if not is_kept(before):
        return 1 - side if len(before.players) > 1 and not has_the_bot(before) else None
    return None if (waiting := round_of(before).undecided) == side else waiting


def play(game: Game, dice: Dice, visit: Visit, decision: Decision) -> Step[Setbacks]:
    skirmish = _current(game, visit)
    skirmish = with_invited_seated(_on_a_map(skirmish) if decision == "go" and invited_bot(skirmish) else skirmish)
    unit = skirmish.unit(decision.unit) if isinstance(decision, Action) else None
    side = skirmish.side_of(unit) if unit else side_to_play(skirmish, visit.user_id)
    require_owner(skirmish, side, visit.user_id)
    try:
        return _decided(game, dice, visit, skirmish, side, decision)
    except WrongSeat as wrong:
        if unit:
            raise _waiting_for(skirmish, wrong) from None
        require_owner(skirmish, wrong.seats[0], visit.user_id)
        raise


def send(game: Game, dice: Dice, visit: Visit, side: int, orders: Orders) -> Step[Setbacks]:
    """Put these in place of the side's orders, and play on."""
    skirmish, entry = with_invited_seated(_current(game, visit)), game.seq + 1
    require_owner(skirmish, side, visit.user_id)
    step = _decided(game, dice, visit, skirmish, side, orders)
    return replace(
        step,
        data={**step.data, "sent": side_entry(skirmish, side)},
        state=with_sent(step.state, side, Sent(entry, orders.turn)),
        secrets=[*step.secrets, as_secret(entry, visit.user_id, orders)],
    )


def _on_a_map(skirmish: Skirmish) -> Skirmish:
    table = SKIRMISH.usual_table
    return (
        skirmish
        if skirmish.tabletop
        else SKIRMISH.laid(skirmish, replace(table, features=ready_layout("village", table)))
    )


def bot_owes_play(game: Game) -> bool:
    """Whether something other than a move, such as a correction, has left the turn to the bot."""
    if game.kind != SKIRMISH.key or not game.running or not bot_is_next(skirmish := game.state):
        return False
    return all(squad.active for squad in skirmish.squads) and (bool(sides_with_orders(game)) or not bot_opens(skirmish))


def bot_plays(game: Game, dice: Dice, visit: Visit, cause: Event | None) -> Step[Setbacks]:
    """One undo takes it back with its `cause`. With none that can be undone, neither can this."""
    played = _resumed(_current(game, visit), dice, visit)
    if not bot_owes_play(game):
        raise Stale
    played.answer(opening=not sides_with_orders(game))
    step = _stored(game, played, {})
    return (
        replace(step, data={**step.data, IN_REPLY: True}, continues=cause) if cause else replace(step, undoable=False)
    )


def begin_scenario(
    key: ScenarioKey, users: tuple[int, int | None], dice: Dice, numbers: Numbers | None = None
) -> Step[None]:
    """A new game, with its first initiative rolled."""
    deployed = set_up(SCENARIOS[key], users, numbers)
    begun, beats = SkirmishRules().apply(Position(deployed), 0, "go", dice)
    seated = {} if (side := bot_side(deployed)) is None else {SEATED: users[side]}
    return Step(PLAYED, None, {**entry_data(deployed, beats), "scenario": key, **seated}, begun.skirmish)


def rematch(finished: Skirmish, dice: Dice) -> Step[None]:
    """The same scenario and numbers. Two players change sides, and an erased one leaves a free seat."""
    now = round_of(finished)
    if not (now.scenario and finished.finished):
        raise Stale
    first, *second = [squad.user for squad in finished.squads[::-1] if squad.user and squad.user not in STAND_INS]
    step = begin_scenario(now.scenario, (first, next(iter(second), None)), dice, now.numbers)
    return replace(step, state=with_round(step.state, suggesting=now.suggesting and bool(second)))


def side_to_play(skirmish: Skirmish, user_id: int) -> int:
    """The user's side or, if they run both, the one that is awaited."""
    awaited = need_of(skirmish).side
    theirs = skirmish.player(awaited) == user_id and not awaits_a_player(skirmish, awaited)
    return awaited if theirs else skirmish.side_for(user_id)


def require_moment(skirmish: Skirmish, side: int) -> None:
    """Raise unless this side may act or react now, naming the player who is awaited. The bot is never waited for."""
    if bot_is_next(skirmish):
        return
    try:
        referee.require_moment(skirmish, side)
    except WrongSeat as wrong:
        raise _waiting_for(skirmish, wrong) from None


def _waiting_for(skirmish: Skirmish, wrong: WrongSeat) -> Refusal:
    if awaits_a_player(skirmish, wrong.seats[0]):
        return free_seat()
    return wrong.reworded(
        _.lazy(
            "The turn is waiting for {player}. Meanwhile you can queue your actions with `/squad orders`.",
            player=mention(skirmish.player(wrong.seats[0])),
        )
    )


RENUMBERED, BY_HAND = "turn.numbers", "turn.by_hand"
"""Each is both an entry's action and the matter of the request for it."""
REMATCH = f"{END}.rematch"


def renumber(skirmish: Skirmish, key: str, value: int) -> Step[None]:
    now, (name, allowed) = round_of(skirmish), NUMBERS[key]
    if key not in numbers_in(edition_of(skirmish)):
        text = _.lazy("This game began under rules without “{name}”. `/squad rules` shows the numbers that it uses.")
        raise Refusal(text.format(name=name))
    if key == "turns" and not now.scenario:
        raise Refusal(_.lazy("Only a scenario has a last turn. End any other game with `/game result`."))
    if value not in allowed:
        raise Refusal(_.lazy("“{name}” goes from {low} to {high}.", name=name, low=allowed[0], high=allowed[-1]))
    if (old := getattr(now.numbers, key)) == value:
        raise Refusal(_.lazy("“{name}” is already {value}, so nothing has changed.", name=name, value=value))
    after = with_round(skirmish, numbers=replace(now.numbers, **{key: value}))
    return Step(RENUMBERED, None, {"key": key, "old": old, "value": value}, after, move=True)


def by_hand(skirmish: Skirmish) -> Step[None]:
    """Go back to passing turns. Orders lapse, and so does a scenario's objective."""
    if skirmish.finished or not is_kept(skirmish):
        raise Stale
    if bot_side(skirmish) is not None:
        raise Refusal(
            _.lazy("The bot plays only in a turn that it keeps. To play by hand, start a game with `/game new`.")
        )
    numbers = replace(round_of(skirmish).numbers, turns=0)
    after = replace(
        skirmish, turn=need_of(skirmish).side, round=Round(numbers=numbers, suggesting=round_of(skirmish).suggesting)
    )
    return Step(BY_HAND, None, state=after, move=True)


def is_bound(skirmish: Skirmish, user_id: int) -> bool:
    """Whether they began the kept turn or have taken part in it, and so need a yes to leave it."""
    return round_of(skirmish).undecided != skirmish.side_for(user_id)
