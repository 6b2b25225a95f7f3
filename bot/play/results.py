"""Conceding and recording a result, at any stage of any game that can be won.

A result stands when the rules reached it by moves, its loser entered it, the opponent confirmed it, or an organiser who
is not playing ruled. Until then it is a claim, which is kept beside the game and counts nowhere.
"""

from datetime import datetime
from typing import Any

from pydantic import TypeAdapter

from bot.errors import Refusal
from bot.i18n import Domain
from bot.markup import mention
from bot.play.consent import CONCEDE, PATIENCE, back_at, require_consent
from bot.play.game import RESULT, Actor, Game, ResultClaim, Step
from bot.play.kinds import FREE, KINDS, Kind
from bot.play.seating import require_player, standing
from bot.rules.dice.source import Dice
from bot.rules.ending import Ending
from bot.store import Store, history
from bot.store.records import Json

_ = Domain("record")

_ENDING = TypeAdapter(Ending)

UNANSWERED = "unanswered"
"""In the data of the entry of a claim that stood because nobody answered it."""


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
    if user_id not in game.seats:
        raise Refusal(_.lazy("{user} is not playing here. Leave `winner` out to pick a side.", user=mention(user_id)))
    return game.seat_of(user_id)


def record(game: Game, actor: Actor, winner: int | None, points: tuple[int, int] | None) -> Step[None]:
    """`points` has the winner's first or, in a draw, the first seat's."""
    require_player(game, actor, organisers=True)
    step = _step(RESULT, game, Ending(winner, "recorded", points and (points[::-1] if winner else points)))
    # Points are the loser's to gain too, so only a plain loss of a running game is taken on their word.
    lost = winner is not None and 1 - winner in standing(game.seats, actor).seats
    if points or not lost or KINDS[game.kind].decided(game.state):
        claim(game, actor, RESULT, {"ending": step.data["ending"]})
    return step


def claim(game: Game, actor: Actor, matter: str, data: Json) -> None:
    """Raise `NeedsConsent` unless this user's word is enough. The game's `Declaration.claims` has the matter."""
    require_consent(game, actor, matter, data, of_type=ResultClaim)


def record_claimed(game: Game, claimed: ResultClaim, _dice: Dice) -> Step[None]:
    return _step(RESULT, game, ending_in(claimed.data))


async def stands_at(store: Store, game: Game, claimed: ResultClaim) -> datetime | None:
    """When a claim stands with no answer, counting from the opponent's return if they are away.

    None if it takes a ruling: it is disputed, would change a decided game, or the opponent has played on regardless.
    """
    if claimed.disputed or KINDS[game.kind].decided(game.state):
        return None
    others = game.answering(claimed)
    for user in others:
        seq = await history.last_by(store.database, game.id, user)
        if seq and (last := await store.games.event(game.id, seq)) and last.at > claimed.at:
            return None
    return max([await back_at(store, user, claimed.at) for user in others], default=claimed.at) + PATIENCE


def _step(action: str, game: Game, ending: Ending) -> Step[None]:
    kind = contested(game)
    state = kind.ended(game.state, ending)
    result = kind.result(state)
    assert result is not None
    first, second = (seat.points for seat in result.seats)
    scored = Ending(ending.winner, ending.why, None if first is None or second is None else (first, second))
    data = {"ending": _ENDING.dump_python(scored, mode="json"), "users": [user or 0 for user in game.seats]}
    return Step(action, None, data, state)
