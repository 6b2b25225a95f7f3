"""Opening a table at turn 1, with the ready forces."""

from bot.games.missions.ai.ready import ready_table
from bot.games.missions.play.kind import MISSION, Progress, to_step
from bot.games.missions.rules.mission import Mission
from bot.games.missions.rules.table.reports import Note, StepsDone
from bot.games.missions.rules.table.setup import new_table
from bot.play.game import Game, Step
from bot.rules.dice.source import Dice

FIRST_MISSION = "free-for-all"
"""For a first try: every platoon is on the table, and both sides attack."""


def ready_step(mission: Mission, host: int, opponent: int | None, previous: Game | None, dice: Dice) -> Step[Progress]:
    """It keeps any terrain that was laid out for it in the channel, and names the platoons in the current language."""
    bare, _reports = new_table(mission.key, host, opponent, club=mission.club)
    laid_out = MISSION.following(bare, previous).tabletop if previous else None
    table = ready_table(mission, dice, (host, opponent), laid_out)
    news = [each for each in table.news if not isinstance(each, StepsDone)]
    losses = any(team.destroyed for force in table.forces for each in force.roster for team in each.teams)
    return to_step(
        "setup", None, (table, [Note("opened"), Note("ready-forces"), *[Note("opening-fire")] * losses, *news])
    )
