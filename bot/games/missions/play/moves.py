"""A user's move or result at a table: the seat that it is for, who must agree, and its step in the log."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from pydantic import TypeAdapter

from bot.engine.rules import MoveNotOpen
from bot.errors import Refusal
from bot.games.missions.play.kind import MISSION, Progress, logged
from bot.games.missions.play.seating import acting_seat, own_seats
from bot.games.missions.rules.mission import Mission
from bot.games.missions.rules.table.answers import seats_for
from bot.games.missions.rules.table.claims import check_consistent, claim_to, takes_from, whole_claim
from bot.games.missions.rules.table.game import RULES, with_news
from bot.games.missions.rules.table.moves import Answer, EnterScore, Move, MoveReport
from bot.games.missions.rules.table.reports import Note, Report
from bot.games.missions.rules.table.scoring import Claim, Score
from bot.games.missions.rules.table.state import MissionTable, Moved
from bot.games.missions.rules.turn.start import check_company_stands, skipped_morale
from bot.i18n import Domain
from bot.play import results
from bot.play.actions import require_player
from bot.play.channels import Stale
from bot.play.consent import opponents
from bot.play.game import Actor, Game, ResultClaim, Step
from bot.play.seating import standing
from bot.rules.dice.source import Dice, ScriptedDice

_ = Domain("battle")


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
    if move.name == "all-set" and not own:
        move = Answer("done")  # Nobody gives up another's go, or opens their list, ahead of time.
    if isinstance(move, Answer):
        move = replace(move, for_both=own and table.solo)
    after, report = apply(table, seat, move, dice)
    reports = [*([] if own else [Note("stood-in", seat)]), *report.reports, *credit(table, after, actor.user_id)]
    step = logged(move.name, table, with_notes(table, after, reports), reports)
    return replace(step, move=True, objections=list(skipped_morale(table)) if move.name == "turn" else ())


SCORE = "mission.score"
_CLAIM = TypeAdapter(Claim)


def table_to_score(game: Game, actor: Actor, mission: Mission | None) -> MissionTable | None:
    """None if another mission is named, before two sides are seated, and for an onlooker outside the battle."""
    table = game.state_of(MISSION) if game.kind == MISSION.key else None
    if table is None or (mission and (mission.key, mission.number) != (table.mission, table.rules.number)):
        return None
    if None in game.seats and not (table.battle or table.verdict):
        return None
    onlooker = not (standing(game.seats, actor).referee or actor.user_id in game.players)
    return None if onlooker and (table.score or not table.battle) else table


def _opposed_seat(game: Game, actor: Actor) -> int | None:
    """The seat of this player's opponent. None for a referee, and for a player who has nobody to ask."""
    others = opponents(game, actor.user_id) if actor.user_id in game.players else ()
    return game.seats.index(others[0]) if others else None


def score_step(game: Game, actor: Actor, claim: Claim, named: int | None, dice: Dice) -> Step[Progress]:
    """A player's word stands if it gives the opponent all that they have, have claimed or could win."""
    table = game.state_of(MISSION)
    require_player(game, actor, organisers=True)
    if (opponent := _opposed_seat(game, actor)) is None:
        return move_step(table, actor, EnterScore(claim), dice, named)
    claim = whole_claim(table, claim)
    step = move_step(table, actor, EnterScore(claim), dice, named)
    if takes_from(opponent, _as_the_opponent_has_it(game, actor), step.state):
        results.claim(game, actor, SCORE, _CLAIM.dump_python(claim, mode="json"))
    return step


def _as_the_opponent_has_it(game: Game, actor: Actor) -> MissionTable:
    table = game.state_of(MISSION)
    if (theirs := game.claim) is None or theirs.asker == actor.user_id:
        return table
    if theirs.matter == SCORE:
        return as_claimed(table, theirs)[0]
    return MISSION.ended(table, results.ending_in(theirs.data))


def answer_step(game: Game, actor: Actor, move: Move, dice: Dice, named: int | None = None) -> Step[Progress]:
    """A tap that would give the battle a verdict or a score is weighed as if it had been typed."""
    table = game.state_of(MISSION)
    require_player(game, actor, organisers=True)
    step = move_step(table, actor, move, dice, named)
    if move.name == "ending":
        check_company_stands(table, step.state.verdict.winner)
    if (table.verdict, table.score) == (step.state.verdict, step.state.score) or _opposed_seat(game, actor) is None:
        return step
    return score_step(game, actor, claim_to(step.state, broke=move.name == "broken"), None, dice)


def claim_in(request: ResultClaim) -> Claim:
    return replace(_CLAIM.validate_python(request.data), confirmed=True)


def as_claimed(table: MissionTable, request: ResultClaim) -> Moved:
    """The seat that enters a score makes no difference to it."""
    after, report = apply(table, 0, EnterScore(claim_in(request)), ScriptedDice(()))
    return after, list(report.reports)


def claimed_step(game: Game, request: ResultClaim, _dice: Dice) -> Step[Progress]:
    table = game.state_of(MISSION)
    after, reports = as_claimed(table, request)
    reports += credit(table, after, request.asker)
    return logged(EnterScore.name, table, with_notes(table, after, reports), reports)


def work_out(mission: Mission | None, claim: Claim) -> Score:
    check_consistent(claim, mission.procedure if mission else None)
    if (score := claim.score(mission.procedure if mission else None)) is None:
        raise Refusal(_.lazy("Give the platoons that the winner lost or, if nobody won, those that each side lost."))
    return score
