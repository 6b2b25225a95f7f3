"""The shared seating at a mission's table."""

from collections.abc import Sequence

from bot.engine.rules import SEATS
from bot.games.missions.play.kind import MISSION
from bot.games.missions.rules.table.opening import seat_user
from bot.games.missions.rules.table.state import MissionTable, Moved
from bot.i18n import Domain, Listed, Text
from bot.play.game import Actor
from bot.play.seating import Denial, Seating

_ = Domain("battle")


def _wording(denial: Denial, players: Listed) -> Text:
    match denial:
        case Denial.TABLE_FULL | Denial.SEATED_AT_FULL_TABLE:
            return _.lazy("Both seats are taken. Start your own table with `/mission setup` in another channel.")
        case Denial.ALREADY_SEATED:
            return _.lazy("You already have a seat. Wait for an opponent, or press “Run both sides”.")
        case Denial.OTHERS_SEAT:
            return _.lazy(
                "The table is waiting for {players}. If they are gone, an organiser can act for them or use "
                "`/mission replace`.",
                players=players,
            )


SEATING = Seating(MISSION, _wording)


def acting_seat(table: MissionTable, actor: Actor, seats: Sequence[int], named: int | None) -> int:
    return SEATING.acting_seat(table, actor, seats, named)


def own_seats(table: MissionTable, actor: Actor, seats: Sequence[int] = SEATS) -> tuple[int, ...]:
    return tuple(seat for seat in seats if seat in SEATING.own_seats(table, actor.user_id))


def join(table: MissionTable, actor: Actor, *, both: bool) -> Moved:
    return seat_user(table, SEATING.seat_to_join(table, actor.user_id, both=both), actor.user_id)


def replace_player(table: MissionTable, actor: Actor, leaving: int | None, coming: int | None) -> Moved:
    return seat_user(table, SEATING.seat_to_replace(table, actor, leaving, coming), coming)
