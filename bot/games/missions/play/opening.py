"""The steps that draw a mission, open a table and change who sits at it."""

from dataclasses import replace

from bot.errors import Refusal
from bot.games.missions.play.kind import MISSION, Progress, to_step
from bot.games.missions.play.seating import join, replace_player
from bot.games.missions.rules.mission import Mission
from bot.games.missions.rules.table.opening import NO_TERMS, new_table
from bot.games.missions.rules.table.state import Terms
from bot.i18n import Domain
from bot.play.actions import require_player
from bot.play.game import Actor, Game, Step

_ = Domain("battle")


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
