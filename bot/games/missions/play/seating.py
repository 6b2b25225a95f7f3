"""Opening a table, who sits at it, and for which seat a user acts."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.rules import SEATS
from bot.errors import Refusal
from bot.games.missions.play.kind import MISSION, Progress, to_step
from bot.games.missions.rules.mission import Mission
from bot.games.missions.rules.table.setup import NO_TERMS, new_table, seat_user
from bot.games.missions.rules.table.state import MissionTable, Moved, Terms
from bot.i18n import Domain, Listed, Text
from bot.play.actions import require_player
from bot.play.game import Actor, Game, Step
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


def opponent_for(host: Actor, named: int | None) -> int | None:
    """None leaves the seat open. In a direct message the host runs both sides."""
    if host.guild_id is not None:
        return named
    if named not in (None, host.user_id):
        raise Refusal(_.lazy("Nobody else can see this chat. Start in a server's channel, or run both sides here."))
    return host.user_id


def setup_step(mission: Mission, host: int, opponent: int | None, terms: Terms = NO_TERMS) -> Step[Progress]:
    return to_step("setup", None, new_table(mission.key, host, opponent, terms, mission.club))


def join_step(game: Game, actor: Actor, *, both: bool) -> Step[Progress]:
    table = game.state_of(MISSION)
    return to_step("join", table, join(table, actor, both=both))


def replace_step(game: Game, actor: Actor, leaving: int | None, coming: int | None) -> Step[Progress]:
    table = game.state_of(MISSION)
    require_player(game, actor, organisers=True)
    # Every earlier state names the old player, so undo must stop here.
    return replace(to_step("replace", table, replace_player(table, actor, leaving, coming)), undoable=False)
