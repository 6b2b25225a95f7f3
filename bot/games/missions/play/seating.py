"""Opening a table, who sits at it, and for which seat a user acts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.engine.rules import SEATS
from bot.errors import Refusal
from bot.games.missions.play.kind import MISSION, Progress, to_step
from bot.games.missions.rules.mission import Mission
from bot.games.missions.rules.table.reports import Note
from bot.games.missions.rules.table.setup import NO_TERMS, new_table, seat_user
from bot.games.missions.rules.table.state import MissionTable, Moved, Terms
from bot.i18n import Domain, Listed, Text
from bot.play.actions import require_player
from bot.play.consent import require_consent
from bot.play.game import Actor, Game, Step
from bot.play.seating import Denial, Seating, gives_secrets, standing

_ = Domain("battle")

LEAVING = "mission.leave"
"""The request of an organiser who would give up their seat, and so become this table's referee."""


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


def opponent_for(host: Actor, named: int | None) -> int | None:
    """None leaves the seat open. In a direct message the host runs both sides."""
    if host.guild_id is not None:
        return named
    if named not in (None, host.user_id):
        raise Refusal(_.lazy("Nobody else can see this chat. Start in a server's channel, or run both sides here."))
    return host.user_id


def setup_step(mission: Mission, host: int, opponent: int | None, terms: Terms = NO_TERMS) -> Step[Progress]:
    return to_step("setup", None, new_table(mission.key, host, opponent, terms, mission.club))


def _table_to_sit_at(game: Game) -> MissionTable:
    """A result belongs to those who played for it."""
    table = game.state_of(MISSION)
    if table.verdict:
        raise Refusal(_.lazy("The battle is over, so its seats no longer change."))
    return table


def _seat_step(action: str, table: MissionTable, moved: Moved) -> Step[Progress]:
    """Undo must not bring back an earlier player, or the secrets that left with them."""
    step = to_step(action, table, moved)
    withheld = any(isinstance(each, Note) and each.what == "list-withheld" for each in moved[1])
    return replace(step, undoable=action == "join" and not withheld)


def join_step(game: Game, actor: Actor, owners: Mapping[str, int] | None = None, *, both: bool) -> Step[Progress]:
    """`owners` are those of the game's sealed lists, by fingerprint."""
    table = _table_to_sit_at(game)
    seat = SEATING.seat_to_join(table, actor.user_id, both=both)
    own = _lists_of(actor.user_id, owners or {})
    return _seat_step("join", table, seat_user(table, seat, actor.user_id, own_lists=own))


def _lists_of(user_id: int | None, owners: Mapping[str, int]) -> list[str]:
    return [key for key, owner in owners.items() if owner == user_id]


def check_may_replace(game: Game, actor: Actor, leaving: int | None, coming: int | None, *, in_league: bool) -> None:
    """Raise unless this user may make the change alone. `in_league` says that they play in this table's league."""
    table = _table_to_sit_at(game)
    require_player(game, actor, organisers=True)
    SEATING.seat_to_replace(table, actor, leaving, coming)
    if standing(game.seats, actor).referee:
        if in_league:
            raise Refusal(
                _.lazy(
                    "You play in this league, so you cannot give away or take a seat in it. Its own player can hand it "
                    "over. If they are gone, use `/league forfeit`."
                )
            )
    elif game.claim:
        raise Refusal(_.lazy("A claimed result must be settled before a player leaves. `/game status` shows it."))
    elif actor.organiser and leaving == actor.user_id:
        require_consent(game, actor, LEAVING, {"coming_user": coming})


def replace_step(
    game: Game, actor: Actor, leaving: int | None, coming: int | None, owners: Mapping[str, int]
) -> Step[Progress]:
    """For a change that `check_may_replace` or the opponent has allowed."""
    table = _table_to_sit_at(game)
    seat = SEATING.seat_to_replace(table, actor, leaving, coming)
    handed_over, own = gives_secrets(game.seats, actor, seat, coming), _lists_of(coming, owners)
    return _seat_step("replace", table, seat_user(table, seat, coming, handed_over=handed_over, own_lists=own))
