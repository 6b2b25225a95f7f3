"""Conceding and recording a result, at any stage of any game that can be won."""

from typing import Any

from pydantic import TypeAdapter

from bot.errors import Refusal
from bot.i18n import Domain
from bot.markup import mention
from bot.play.consent import CONCEDE, require_consent
from bot.play.game import RESULT, Actor, ConsentRequest, Game, Step
from bot.play.kinds import FREE, KINDS, Kind
from bot.play.seating import require_player
from bot.rules.ending import Ending
from bot.store.records import Json

_ = Domain("record")

_ENDING = TypeAdapter(Ending)


def ending_in(data: Json) -> Ending:
    """The ending that a request or a log entry is about."""
    return _ENDING.validate_python(data["ending"])


def contested(game: Game) -> Kind[Any]:
    if game.kind == FREE or not KINDS[game.kind].can_be_won:
        raise Refusal(_.lazy("There is no game to win or lose here. `/game status` shows what this channel holds."))
    return KINDS[game.kind]


def seats_to_concede(game: Game, actor: Actor) -> list[int]:
    """This user's seats. The seated player runs an open one."""
    contested(game)
    require_player(game, actor)
    if not game.running:
        raise Refusal(_.lazy("This game already has a result. `/game result` changes it, and `/game end` closes it."))
    return [seat for seat, user in enumerate(game.seats) if (user or game.players[0]) == actor.user_id]


def concede(game: Game, actor: Actor, seat: int) -> Step[None]:
    if seat not in seats_to_concede(game, actor):
        raise Refusal(_.lazy("You can concede only your own side."))
    return _step(CONCEDE, game, Ending(1 - seat, "conceded"))


def seat_of_winner(game: Game, user_id: int) -> int | None:
    """None if they run both sides."""
    seats = [seat for seat, user in enumerate(game.seats) if user == user_id]
    if not seats:
        raise Refusal(_.lazy("{user} is not playing here. Leave `winner` out to pick a side.", user=mention(user_id)))
    return seats[0] if len(seats) == 1 else None


def record(game: Game, actor: Actor, winner: int | None, points: tuple[int, int] | None) -> Step[None]:
    """`points` has the winner's first or, in a draw, the first seat's."""
    require_player(game, actor, organisers=True)
    step = _step(RESULT, game, Ending(winner, "recorded", points and (points[::-1] if winner else points)))
    require_consent(game, actor, RESULT, {"ending": step.data["ending"]})
    return step


def record_agreed(game: Game, request: ConsentRequest) -> Step[None]:
    return _step(RESULT, game, ending_in(request.data), asker_user=request.asker)


def _step(action: str, game: Game, ending: Ending, **more: int) -> Step[None]:
    kind = contested(game)
    state = kind.ended(game.state, ending)
    result = kind.result(state)
    assert result is not None
    first, second = (seat.points for seat in result.seats)
    scored = Ending(ending.winner, ending.why, None if first is None or second is None else (first, second))
    data = {"ending": _ENDING.dump_python(scored, mode="json"), "users": [user or 0 for user in game.seats], **more}
    return Step(action, None, data, state)
