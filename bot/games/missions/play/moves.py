"""A user's move at a table: the seat for which they make it, and the step that logs it."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.engine.rules import MoveNotOpen
from bot.games.missions.play.kind import Progress, logged
from bot.games.missions.play.seating import acting_seat, own_seats
from bot.games.missions.rules.table.answers import seats_for
from bot.games.missions.rules.table.game import RULES, with_news
from bot.games.missions.rules.table.moves import Answer, Move, MoveReport
from bot.games.missions.rules.table.reports import Note, Report
from bot.games.missions.rules.table.state import MissionTable
from bot.play.channels import Stale
from bot.play.game import Actor, Step
from bot.rules.dice.source import Dice


def apply(table: MissionTable, seat: int, move: Move, dice: Dice) -> tuple[MissionTable, MoveReport]:
    """Only a control that has lapsed sends a move that is not open."""
    try:
        return RULES.apply(table, seat, move, dice)
    except MoveNotOpen:
        raise Stale from None


def seat_for(table: MissionTable, actor: Actor, name: str, named: int | None) -> int:
    """The seat for which this user makes the move with this name. A refusal names the players whose move it is."""
    return acting_seat(table, actor, seats_for(table, name), named)


def seat_with_lost_list(
    table: MissionTable, actor: Actor, name: str, named: int | None, lost: Collection[str]
) -> int | None:
    """The first of the acting player's seats in this move whose sealed list is no longer stored."""
    owner = table.forces[seat_for(table, actor, name, named)].user
    own = (seat for seat in seats_for(table, name) if table.forces[seat].user == owner)
    return next((seat for seat in own if table.forces[seat].seal in lost), None)


def credit(before: MissionTable, after: MissionTable, user_id: int) -> list[Note]:
    """A note of who entered or changed the result, if this move did."""
    if after.solo or (before.verdict, before.score) == (after.verdict, after.score):
        return []
    changed = before.score or before.verdict not in (None, after.verdict)
    return [Note("rescored" if changed else "scored", user=user_id)]


def with_notes(before: MissionTable, after: MissionTable, reports: Sequence[Report]) -> MissionTable:
    """The table after a move, with these on its card in place of the move's own reports."""
    return with_news(before, (replace(after, recent=before.recent), list(reports)))


def move_step(table: MissionTable, actor: Actor, move: Move, dice: Dice, named: int | None = None) -> Step[Progress]:
    """For the moves in which an organiser may stand in, by naming the seat."""
    seat = seat_for(table, actor, move.name, named)
    own = seat in own_seats(table, actor)
    if isinstance(move, Answer):
        move = replace(move, for_both=own and table.solo)
    after, report = apply(table, seat, move, dice)
    reports = [*([] if own else [Note("stood-in", seat)]), *report.reports, *credit(table, after, actor.user_id)]
    return logged(move.name, table, with_notes(table, after, reports), reports)
