"""Rolling a test in a channel, at once or a choice at a time. A skirmish lists those that wait, for its reminders."""

from dataclasses import replace
from datetime import timedelta
from typing import Any, TypeVar

from bot.bots import BOT_LEVELS
from bot.engine.rules import SEATS
from bot.errors import Refusal, UnknownControl
from bot.games.skirmish.play.bot_seat import answers_no_call
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.rolls import CALL, FINISHED, PENDING, AskedTest, Rolled, faces_so_far, roller, said
from bot.games.skirmish.play.squad_rolls import apply, fill, with_owners
from bot.games.skirmish.rules import rolling
from bot.games.skirmish.rules.catalogue import TESTS
from bot.games.skirmish.rules.hands import check
from bot.games.skirmish.rules.map.shots import Measured
from bot.games.skirmish.rules.request import RULING
from bot.games.skirmish.rules.result import Result
from bot.games.skirmish.rules.squads.state import MAX_WAITS, Skirmish, Wait
from bot.games.skirmish.rules.turn.needs import is_kept
from bot.i18n import Domain
from bot.markup import mention
from bot.play.game import Game, Step
from bot.play.kinds import FREE
from bot.play.loose import Undoable
from bot.play.settings import Settings
from bot.rules.dice.source import Dice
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


def _models(asked_test: AskedTest) -> tuple[str, ...]:
    return tuple(named.ref for named in (asked_test.unit, asked_test.enemy) if named)


def _with_wait(game: Game, skirmish: Skirmish, step: Step[R], asked_test: AskedTest, sides: tuple[int, ...]) -> Step[R]:
    if is_kept(skirmish):  # The roll is no part of the turn, so nobody is awaited for it.
        return step
    kept = skirmish.open_waits
    if len(kept) >= MAX_WAITS:
        raise Refusal(_.lazy("{n} rolls are waiting already. Finish one first: `/game status` has them.", n=len(kept)))
    wait = Wait(game.seq + 1, asked_test.request.test, sides, _models(asked_test), call=step.action == CALL)
    return replace(step, data={**step.data, _LISTED: True}, state=replace(skirmish, waits=(*kept, wait)))


def after_call(game: Game, user_id: int, step: Step[AskedTest]) -> Step[AskedTest]:
    """The step, with the other side listed as owing its answer."""
    if game.kind != SKIRMISH.key or user_id not in game.players:
        return step
    skirmish = game.state_of(SKIRMISH)
    return _with_wait(game, skirmish, step, step.result, (1 - skirmish.side_for(user_id),))


def after_roll(game: Game, step: Step[Rolled], answered: Event | None) -> Step[Rolled]:
    """The step, with the list brought up to date. `answered` is the call or choice that it goes on from."""
    if answered:
        data = {key: value for key, value in step.data.items() if key != _LISTED}
        step = replace(step, data=data, continues=answered)
    if game.kind != SKIRMISH.key:
        return step
    skirmish, rolled = step.state or game.state_of(SKIRMISH), step.result
    playing, waits = rolled.roller in game.players, skirmish.waits
    if answered:
        waits = tuple(wait for wait in waits if wait.seq != answered.seq)
    elif playing:
        waits = tuple(replace(wait, dropped=True) if _replaces(rolled.asked_test, wait) else wait for wait in waits)
    if waits != skirmish.waits:
        skirmish = replace(skirmish, waits=waits)
        step = replace(step, state=skirmish, undoable=True, move=True)
    if not (playing and rolled.result.waiting):
        return step
    sides = (skirmish.side_for(rolled.chooser),) if rolled.chooser else SEATS
    return _with_wait(game, skirmish, step, rolled.asked_test, sides)


def _replaces(asked_test: AskedTest, wait: Wait) -> bool:
    """Whether the asked test rolls a called test with both sides typed in, so that the call needs no answer."""
    named = set(_models(asked_test))
    return (
        wait.call and wait.test == asked_test.request.test and (named >= set(wait.models) if wait.models else not named)
    )


def withdraw(game: Game, user_id: int, call: Event) -> Step[None]:
    """Take back a side that was stated and not answered."""
    skirmish = game.state_of(SKIRMISH)
    if not (wait := next((wait for wait in skirmish.open_waits if wait.seq == call.seq), None)):
        raise no_longer_waiting(call.seq)
    if user_id != (caller := skirmish.player(1 - wait.sides[0])):
        raise Refusal(_.lazy("{player} stated that side, so only they can withdraw it.", player=mention(caller)))
    waits = tuple(replace(each, dropped=True) if each == wait else each for each in skirmish.waits)
    return Step(WITHDRAWN, None, {"seq": call.seq}, replace(skirmish, waits=waits), move=True)


PATIENCE = timedelta(hours=24)
"""How long a re-roll waits for its player before the bot chooses."""


class Doubted(Refusal):
    """The map finds no line of sight, or the enemy out of range. The player may overrule it."""

    def __init__(self, measured: Measured) -> None:
        super().__init__(_.lazy("By the map, that enemy is out of sight or out of range."))
        self.measured = measured


def completed(game: Game, user_id: int, asked_test: AskedTest) -> AskedTest:
    """The asked test with all that the game knows: its models' values, and who plays each side."""
    if asked_test.unit or asked_test.enemy:
        asked_test = fill(game, user_id, asked_test)
    if game.kind == SKIRMISH.key and user_id in game.players:
        asked_test = with_owners(game.state_of(SKIRMISH), asked_test)
    if asked_test.opponent is None and game.kind != FREE and TESTS[asked_test.request.test].involves_opponent:
        others = [player for player in game.players if player != user_id]
        if len(others) == 1 and user_id in game.players:
            asked_test = replace(asked_test, opponent=others[0])
    return asked_test


def with_house_rules(asked_test: AskedTest, settings: Settings) -> AskedTest:
    if not (rule := TESTS[asked_test.request.test].house_rule):
        return asked_test
    return replace(asked_test, request=replace(asked_test.request, strategy_high=settings.house_rule(rule)))


def begin(
    game: Game,
    dice: Dice,
    user_id: int,
    asked: AskedTest,
    *,
    ask: bool,
    settled: bool = False,
    called: Event | None = None,
    overruled: bool = False,
) -> Step[Rolled]:
    """Roll a test. A `settled` request was seen in full by its player, and the squads add nothing more to it.

    `called` is the entry in which its first side was stated.
    """
    if asked.request.ruling != RULING:  # It comes from an old entry.
        asked = replace(asked, request=replace(asked.request, ruling=RULING))
    asked_test = completed(game, user_id, asked)
    if settled:
        asked_test = replace(asked_test, request=asked.request)
    check(asked_test.request)
    if asked_test.measured and asked_test.measured.doubtful and not (overruled or called):
        raise Doubted(asked_test.measured)
    data = asked_test.to_json()
    if asked_test.request != asked.request:
        data["asked"] = asked.request.to_json()
    if ask and not (asked_test.typed or BOT_LEVELS.keys() & {asked_test.owner, asked_test.opponent}):
        data["answers"] = []
    step = _step(
        game,
        dice,
        user_id,
        asked_test,
        rolling.roll(asked_test.request, dice, asked_test.typed, data.get("answers")),
        data,
    )
    return after_roll(game, step, called)


def resume(game: Game, dice: Dice, pending: Event, answer: int | None) -> Step[Rolled]:
    """Go on from a choice. `None` means that it timed out, and the bot makes all the remaining choices."""
    require_waiting(game, pending)
    asked_test, earlier = AskedTest.from_json(pending.data), faces_so_far(pending)
    data = {**pending.data, "follows": pending.seq, "earlier": earlier, "user": roller(pending)}
    if answer is None:
        data["timed_out"] = True
    given = [*pending.data["answers"], *([] if answer is None else [answer])]
    result, _faces, answers = rolling.resume(
        asked_test.request, dice, earlier, given, lambda _choice: answer is not None
    )
    step = _step(game, dice, roller(pending), asked_test, result, {**data, "answers": list(answers)})
    return after_roll(game, step, pending)


def call(game: Game, user_id: int, asked: AskedTest, *, settled: bool) -> Step[AskedTest]:
    """State one side of an opposed test, and leave the other to its player."""
    if not TESTS[asked.request.test].opposed:
        raise UnknownControl
    asked_test = completed(game, user_id, asked)
    if settled:
        asked_test = replace(asked_test, request=asked.request)
    if user_id in game.players and BOT_LEVELS.keys() & {*game.seats}:
        raise answers_no_call()
    if asked_test.owner not in (None, user_id):
        raise Refusal(
            _.lazy(
                "That side is for {player} to state. Name your own model in `unit`.",
                player=mention(asked_test.owner or 0),
            )
        )
    undoable = Undoable.IF_GAME_ALLOWS.holds(game, user_id)
    return after_call(game, user_id, Step(CALL, asked_test, asked_test.to_json(), undoable=undoable))


def _step(
    game: Game, dice: Dice, user_id: int, asked_test: AskedTest, result: Result, data: dict[str, Any]
) -> Step[Rolled]:
    data.update(said(result))
    undoable = Undoable.IF_GAME_ALLOWS.holds(game, user_id)
    if result.waiting:
        return Step(PENDING, Rolled(asked_test, result, user_id), data, undoable=undoable, revealing=True)
    applied = apply(game, user_id, asked_test, result, dice)
    if applied:
        data["applied"] = applied.data
    rolled = Rolled(asked_test, result, user_id, data.get("applied"), "timed_out" in data)
    return Step(FINISHED, rolled, data, applied.state if applied else None, undoable, revealing=True)
