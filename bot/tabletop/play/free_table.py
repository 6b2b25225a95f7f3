"""A map in a channel with no other game: two sides, and no rules."""

from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from bot.engine.rules import Seat
from bot.errors import Refusal
from bot.i18n import Domain
from bot.markup import mention
from bot.play.game import Step
from bot.play.kinds import Seats
from bot.rules.ending import Ending
from bot.rules.notes import PassNote, PhotoCount
from bot.tabletop.play.kind import FREE_TABLE_KEY, MappedKind
from bot.tabletop.rules.model import Tabletop

_ = Domain("map")

User = Annotated[int, Field(ge=1, lt=2**63)]


@dataclass(frozen=True, slots=True)
class FreeTable:
    users: tuple[User, User | None]
    tabletop: Tabletop
    turn: Seat | None = None
    """None until somebody passes the turn."""
    ending: Ending | None = None
    note: PassNote = ""
    photos: PhotoCount = 0


class _FreeTableKind(MappedKind[FreeTable]):
    loose_rolls_undoable = True
    can_be_won = True
    pass_action = "map.pass"

    def players(self, state: FreeTable) -> tuple[int, ...]:
        return tuple(user for user in state.users if user)

    def seats(self, state: FreeTable) -> Seats:
        return state.users

    def awaited(self, state: FreeTable) -> tuple[int, ...]:
        return () if state.turn is None else (self.runs(state, state.turn),)

    def without(self, state: FreeTable, user_id: int, stand_in: int) -> FreeTable:
        first, second = state.users
        users = (stand_in if first == user_id else first, stand_in if second == user_id else second)
        return replace(self.map_without(state, user_id), users=users, note="")

    def passed(self, state: FreeTable, user_id: int, note: str) -> Step[None]:
        """Either player may make the first pass."""
        if state.users[1] is None:
            raise Refusal(_.lazy("Nobody has the other side yet. Your opponent takes it by placing a piece."))
        if (turn := 1 - state.users.index(user_id)) == state.turn:
            raise Refusal(_.lazy("It is already the turn of {player}.", player=mention(self.runs(state, turn))))
        return Step("map.pass", None, {"to_user": state.users[turn]}, replace(state, turn=turn, note=note))

    def admitting(self, state: FreeTable, user_id: int) -> FreeTable:
        first, second = state.users
        if second or first == user_id or any(piece.seat == 1 for piece in state.tabletop.pieces):
            return state
        return replace(state, users=(first, user_id))


FREE_TABLE = _FreeTableKind(
    FREE_TABLE_KEY, FreeTable, _.lazy("a map"), _.lazy("There is no map in this channel. Lay one out with `/map new`.")
)
