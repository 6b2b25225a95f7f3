"""Who may answer for which seat, and changing who sits there."""

from collections.abc import Sequence

from bot.errors import Refusal
from bot.games.missions.rules.table.bounds import SEATS
from bot.games.missions.rules.table.opening import seat_user
from bot.games.missions.rules.table.state import MissionTable, Moved
from bot.i18n import Domain, Listed
from bot.markup import STAND_INS, mention
from bot.play.channels import Stale
from bot.play.game import Actor

_ = Domain("battle")


class NotTheirs(Exception):
    """An organiser tried another player's step. They may take it by naming one of these seats."""

    def __init__(self, seats: Sequence[int]) -> None:
        self.seats = seats


def own_seats(table: MissionTable, actor: Actor, seats: Sequence[int] = SEATS) -> tuple[int, ...]:
    return tuple(seat for seat in seats if table.forces[seat].user == actor.user_id)


def acting_seat(table: MissionTable, actor: Actor, seats: Sequence[int], named: int | None) -> int:
    """The seat, among those that may act, for which this user does. Only an organiser may name another's."""
    if named is not None:
        seats = [seat for seat in seats if seat == named]
    if not seats:
        raise Stale
    if own := own_seats(table, actor, seats):
        return own[0]
    if actor.organiser:
        if named is None:
            raise NotTheirs(seats)
        return named
    if users := [user for seat in seats if (user := table.forces[seat].user)]:
        raise Refusal(
            _.lazy(
                "The table is waiting for {players}. If they are gone, an organiser can act for them or use "
                "`/mission replace`.",
                players=Listed(map(mention, dict.fromkeys(users))),
            )
        )
    raise Refusal(_.lazy("The table is waiting for somebody to take the open seat."))


def join(table: MissionTable, actor: Actor, *, both: bool) -> Moved:
    """Take the open seat. `both` is for the player who is already at the table."""
    vacant = [seat for seat in SEATS if table.forces[seat].user is None]
    if not vacant:
        raise Refusal(_.lazy("Both seats are taken. Start your own table with `/mission setup` in another channel."))
    if own_seats(table, actor) and not both:
        raise Refusal(_.lazy("You already have a seat. Wait for an opponent, or press “Run both sides”."))
    if both and not own_seats(table, actor):
        raise Refusal(_.lazy("Only the seated player can run both sides. Press “Join” to play against them."))
    return seat_user(table, vacant[0], actor.user_id)


def replace_player(table: MissionTable, actor: Actor, leaving: int | None, coming: int | None) -> Moved:
    """None is a seat that is open, or an erased player's. Only an organiser may give away another's seat."""
    sitting = [None if force.user in STAND_INS else force.user for force in table.forces]
    seats = [seat for seat in SEATS if sitting[seat] == leaving]
    if not seats:
        raise Refusal(_.lazy("Name the player who leaves: one of the two at this table."))
    if leaving not in (None, actor.user_id) and not actor.organiser:
        raise Refusal(_.lazy("Only an organiser, with Manage Events or Manage Server, can replace another player."))
    seat = seats[-1]
    if coming == leaving or (coming is None and sitting[1 - seat] is None):
        raise Refusal(_.lazy("Name somebody else to take that seat, or close the table with `/game end`."))
    return seat_user(table, seat, coming)
