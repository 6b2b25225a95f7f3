"""The Flames of War missions, as the shared code sees them."""

from bot.games.missions.play import fire
from bot.games.missions.play.dice_attribution import mission_shares
from bot.games.missions.play.kind import MISSION, PASSED
from bot.games.missions.play.score import SCORE
from bot.games.missions.play.seals import sealed_list_in
from bot.games.missions.present.fire import results
from bot.games.missions.present.hosting import MissionHost
from bot.games.missions.present.listing import describe_draw
from bot.games.missions.present.table.cards import final_position, table_card
from bot.games.missions.present.table.lines import describe_entry
from bot.games.missions.present.table.results import score_question
from bot.play.declarations import Declaration
from bot.present.waiting import describe_pass

DECLARATION = Declaration(
    kinds={MISSION: table_card},
    log_lines={"mission": describe_entry, "mission.random": describe_draw, PASSED: describe_pass, **results.LOG_LINES},
    dice_owners={"mission": mission_shares, fire.FIRED: fire.shares},
    replays={fire.FIRED: fire.replays, fire.TESTED: fire.test_replays},
    questions={SCORE: score_question},
    positions={MISSION: lambda game: [final_position(game.state)]},
    secret_files=[sealed_list_in],
    hosts={"missions": MissionHost()},
)
