"""The Flames of War missions, as the shared code sees them."""

from bot.games.missions.play import bombardment, fire, map_moves, turn_log
from bot.games.missions.play.house import HOUSE
from bot.games.missions.play.kind import MISSION, PASSED, TURN_STEP, mission_shares
from bot.games.missions.play.moves import SCORE, claimed_step
from bot.games.missions.play.profiles import REFITTED
from bot.games.missions.play.seals import sealed_list_in
from bot.games.missions.play.seating import LEAVING
from bot.games.missions.present import fire_cards
from bot.games.missions.present.briefs import describe_draw
from bot.games.missions.present.hosting import MissionHost
from bot.games.missions.present.lobby import TRY_A_MISSION, MissionContest
from bot.games.missions.present.profiles.words import describe_refit
from bot.games.missions.present.report import REPORTER
from bot.games.missions.present.table.cards import final_position, leaving_question, table_card
from bot.games.missions.present.table.lines import describe_entry
from bot.games.missions.present.table.results import claim_text, ending_facts
from bot.games.missions.present.turn import house, salvos
from bot.games.missions.present.turn.assault_lines import describe_stance
from bot.games.missions.present.turn.move_lines import describe_note
from bot.games.missions.present.turn.sentences import describe_step
from bot.games.missions.rules.turn.assault import SetStance
from bot.play.declarations import Claimable, Declaration
from bot.present.waiting import describe_pass

DECLARATION = Declaration(
    kinds={MISSION: table_card},
    log_lines={
        "mission": describe_entry,
        "mission.random": describe_draw,
        PASSED: describe_pass,
        map_moves.TEAM_MOVED: describe_note,
        REFITTED: describe_refit,
        TURN_STEP: describe_step,
        f"{TURN_STEP}.{SetStance.name}": describe_stance,
        bombardment.LOOSE: salvos.describe_loose,
        HOUSE: house.describe_change,
        **fire_cards.LOG_LINES,
    },
    dice_owners={"mission": mission_shares, fire.FIRED: fire.shares, TURN_STEP: turn_log.shares},
    replays={
        map_moves.TEAM_MOVED: map_moves.replays,
        bombardment.LOOSE: bombardment.replays,
        fire.FIRED: fire.replays,
        fire.TESTED: fire.test_replays,
        TURN_STEP: turn_log.replays,
    },
    questions={HOUSE: house.question, LEAVING: leaving_question},
    claims={SCORE: Claimable(claim_text, claimed_step)},
    claim_facts={MISSION: ending_facts},
    positions={MISSION: lambda game: [final_position(game.state)]},
    secret_files=[sealed_list_in],
    hosts={"missions": MissionHost()},
    quick_starts={"mission": TRY_A_MISSION},
    contests={"missions": MissionContest()},
    reporters={MISSION: REPORTER},
)
