"""Whether `/mission score` ends a table's game, who must agree, and working out a score with no table."""

from dataclasses import replace

from pydantic import TypeAdapter

from bot.errors import Refusal
from bot.games.missions.play.kind import MISSION, Progress, logged
from bot.games.missions.play.moves import apply, credit, move_step, with_notes
from bot.games.missions.play.seating import own_seats
from bot.games.missions.rules.mission import Mission
from bot.games.missions.rules.table.claims import check_consistent, takes_from
from bot.games.missions.rules.table.moves import EnterScore
from bot.games.missions.rules.table.reports import Note
from bot.games.missions.rules.table.scoring import Claim, Score
from bot.games.missions.rules.table.state import MissionTable, Moved
from bot.i18n import Domain
from bot.play.actions import require_player
from bot.play.consent import require_consent
from bot.play.game import Actor, ConsentRequest, Game, Step
from bot.play.seating import standing
from bot.rules.dice.source import Dice, ScriptedDice

_ = Domain("battle")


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


def score_step(game: Game, actor: Actor, claim: Claim, named: int | None, dice: Dice) -> Step[Progress]:
    table = game.state_of(MISSION)
    require_player(game, actor, organisers=True)
    step = move_step(table, actor, EnterScore(claim), dice, named)
    own = own_seats(table, actor)
    if own and takes_from(1 - own[0], table, step.state):
        require_consent(game, actor, SCORE, _CLAIM.dump_python(claim, mode="json"))
    return step


def as_requested(table: MissionTable, request: ConsentRequest) -> Moved:
    """The seat that enters a score makes no difference to it."""
    after, report = apply(table, 0, EnterScore(_CLAIM.validate_python(request.data)), ScriptedDice(()))
    return after, list(report.reports)


def agreed_step(game: Game, actor: Actor, request: ConsentRequest) -> Step[Progress]:
    table = game.state_of(MISSION)
    after, reports = as_requested(table, request)
    reports += [*credit(table, after, request.asker), Note("result-agreed", user=actor.user_id)]
    step = logged(EnterScore.name, table, with_notes(table, after, reports), reports)
    return replace(step, data={**step.data, "asker_user": request.asker})


def work_out(mission: Mission | None, claim: Claim) -> Score:
    check_consistent(claim, mission.procedure if mission else None)
    if (score := claim.score(mission.procedure if mission else None)) is None:
        raise Refusal(_.lazy("Give the platoons that the winner lost or, if nobody won, those that each side lost."))
    return score
