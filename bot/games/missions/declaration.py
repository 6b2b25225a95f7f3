"""The Flames of War missions, as the shared code sees them."""

from bot.games.missions.play.dice_attribution import mission_shares
from bot.games.missions.play.kind import MISSION
from bot.games.missions.play.score import SCORE
from bot.games.missions.play.seals import sealed_list_in
from bot.games.missions.present.hosting import MissionHost
from bot.games.missions.present.listing import describe_draw
from bot.games.missions.present.table.cards import final_position, table_card
from bot.games.missions.present.table.lines import describe_entry
from bot.games.missions.present.table.results import score_question
from bot.play.declarations import Declaration

DECLARATION = Declaration(
    kinds={MISSION: table_card},
    log_lines={"mission": describe_entry, "mission.random": describe_draw},
    dice_owners={"mission": mission_shares},
    questions={SCORE: score_question},
    positions={MISSION: lambda game: [final_position(game.state)]},
    secret_files=[sealed_list_in],
    hosts={"missions": MissionHost()},
)
