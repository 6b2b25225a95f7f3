"""Whether `/mission score` ends a table's battle, and working out a score when it does not."""

from bot.errors import Refusal
from bot.games.missions.play.kind import MISSION
from bot.games.missions.rules.mission import Mission
from bot.games.missions.rules.table.scoring import Claim, Score
from bot.games.missions.rules.table.state import MissionTable
from bot.i18n import Domain
from bot.play.game import Actor, Game
from bot.play.seating import standing

_ = Domain("battle")


def table_to_score(game: Game, actor: Actor, mission: Mission | None) -> MissionTable | None:
    """None if no battle has begun here, if another mission is named, or for an onlooker once there is a score."""
    table = game.state_of(MISSION) if game.kind == MISSION.key else None
    if table is None or table.battle is None or (mission and mission.key != table.mission):
        return None
    onlooker = not (standing(game.seats, actor).referee or actor.user_id in game.players)
    return None if table.score and onlooker else table


def work_out(mission: Mission | None, claim: Claim) -> Score:
    if (score := claim.score(mission.procedure if mission else None)) is None:
        raise Refusal(_.lazy("Give the platoons that the winner lost or, if nobody won, those that each side lost."))
    return score
