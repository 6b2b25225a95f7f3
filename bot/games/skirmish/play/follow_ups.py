"""What a player may do with a logged roll: choose a re-roll, roll it again, or answer a call to an opposed test."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from bot.errors import UNREADABLE, Refusal, UnknownControl
from bot.games.skirmish.play import roll_steps
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.play.rolls import AskedTest, Rolled, replay, still_waiting
from bot.games.skirmish.rules.catalogue import TESTS
from bot.games.skirmish.rules.hands import check_stored
from bot.games.skirmish.rules.request import Request
from bot.games.skirmish.rules.rolling import KEEP, LEAVE
from bot.games.skirmish.rules.squads.units import Unit
from bot.i18n import Domain, Listed
from bot.markup import mention
from bot.play.actions import require_player
from bot.play.game import Actor, Game, Stamp, Step
from bot.rules.dice.source import Dice
from bot.store.records import Event

_ = Domain("skirmish")

RollAction = Callable[[Game, Dice], Step[Rolled]]


@contextmanager
def refusing_unreadable() -> Iterator[None]:
    """Refuse the control if what it holds or names cannot be read."""
    try:
        yield
    except UNREADABLE:
        raise UnknownControl from None


def replayed(event: Event) -> Rolled:
    """The roll that a control names."""
    with refusing_unreadable():
        return replay(event)


def choosing(pending: Event, actor: Actor, answer: int) -> RollAction:
    """The action that answers a waiting re-roll. An answer that was not offered is refused at once."""
    before = replayed(pending)
    if not (choice := before.result.waiting) or answer not in (KEEP, LEAVE, *choice.allowed):
        raise UnknownControl

    def do(game: Game, dice: Dice) -> Step[Rolled]:
        # The timer is set just after the event is stored, so a crash can lose it. Past its time, anyone stands in.
        if answer == LEAVE and actor.at >= pending.at + roll_steps.PATIENCE:
            return roll_steps.resume(game, dice, pending, None)
        _require_chooser(before, choice.seat, game, actor, answer)
        return roll_steps.resume(game, dice, pending, answer)

    return do


def _require_chooser(rolled: Rolled, seat: int, game: Game, actor: Actor, answer: int) -> None:
    opponent = rolled.asked_test.opponent
    # Nobody says whose the further models of a priority test are, so either player may speak for them.
    entitled = [rolled.chooser] if rolled.chooser else [rolled.owner, opponent] if opponent else []
    if entitled:
        if actor.user_id not in entitled:
            raise Refusal(_.lazy("That choice is for {player} to make.", player=Listed(map(mention, entitled), "or")))
    elif actor.user_id == rolled.owner:
        if seat == 1 and answer != LEAVE:
            raise Refusal(_.lazy("That choice is your opponent's. If nobody is there to make it, let the bot choose."))
    elif rolled.asked_test.unit or rolled.asked_test.enemy:
        require_player(game, actor)


def waiting_morale_test(events: Sequence[Event], units: Sequence[Unit]) -> Event | None:
    """The first of these events in which one of the units still waits for a re-roll in a morale test."""
    for event in still_waiting(events):
        asked_test = AskedTest.from_json(event.data)
        if (
            TESTS[asked_test.request.test].roles.at_break_point
            and asked_test.unit
            and any(unit.ref == asked_test.unit.ref for unit in units)
        ):
            return event
    return None


def require_same_game(game: Game, game_id: str) -> None:
    """For a control that names models, which exist only in the game that it was made for."""
    if not game.matches(Stamp(game_id)):
        raise Refusal(_.lazy("The game that those models were in is over. Run the command again."))


def order_to_repeat(finished: Event, game_id: str, current: Game, user_id: int) -> AskedTest:
    """The asked test of a roll from the game `game_id`. The squads fill in its models' values afresh."""
    rolled = replayed(finished)
    asked_test = replace(rolled.asked_test, typed=())
    if user_id not in (rolled.roller, rolled.owner) and (asked_test.unit or asked_test.enemy or asked_test.opponent):
        raise Refusal(
            _.lazy("Only {player} can roll that again. For your own, use `/roll`.", player=mention(rolled.owner))
        )
    if asked_test.unit or asked_test.enemy:
        require_same_game(current, game_id)
        asked_test = replace(
            asked_test, request=Request.from_json(finished.data.get("asked", finished.data["request"]))
        )
        asked_test = (
            replace(asked_test, opponent=None) if asked_test.owner else asked_test
        )  # The seats may have changed hands.
        check_stored(asked_test.request)
    return asked_test


def order_to_answer(call: Event, game: Game, actor: Actor) -> AskedTest:
    """The asked test of a call, with this user as its opponent, if the other side is theirs to state."""
    with refusing_unreadable():
        asked_test = AskedTest.from_json(call.data)
    roll_steps.require_waiting(game, call)
    between_players = game.kind == SKIRMISH.key and call.user_id in game.players
    if between_players and asked_test.opponent not in game.players:  # The seat has changed hands.
        asked_test = replace(asked_test, opponent=None)
    if asked_test.opponent not in (None, actor.user_id):
        raise Refusal(_.lazy("That side is for {player} to state.", player=mention(asked_test.opponent or 0)))
    if actor.user_id == call.user_id and asked_test.opponent is None:
        raise Refusal(_.lazy("That side is your opponent's. To state both yourself, run the command with `enemy_tv`."))
    if between_players or asked_test.unit or asked_test.enemy:
        require_player(game, actor)
    return replace(asked_test, opponent=actor.user_id)


def answering(call: Event, asked_test: AskedTest, *, ask: bool) -> RollAction:
    """The action that rolls a called test once both sides are stated. The roll is logged as the caller's."""

    def do(game: Game, dice: Dice) -> Step[Rolled]:
        roll_steps.require_waiting(game, call)
        step = roll_steps.begin(game, dice, call.user_id, asked_test, ask=ask, settled=True, called=call)
        return replace(step, data={**step.data, "user": call.user_id})

    return do
