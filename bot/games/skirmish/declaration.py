"""Operation Squad, as the shared code sees it."""

from bot.games.skirmish.play import blasts, rolls, turn_log, walks
from bot.games.skirmish.play.dice_attribution import morale_shares, roll_shares
from bot.games.skirmish.play.kind import SKIRMISH
from bot.games.skirmish.present import blasts as blast_log
from bot.games.skirmish.present import log, seats
from bot.games.skirmish.present import on_the_map as map_log
from bot.games.skirmish.present.hosting import SkirmishHost
from bot.games.skirmish.present.lobby import AGAINST_THE_BOT, SkirmishContest
from bot.games.skirmish.present.report import REPORTER
from bot.games.skirmish.present.squads import log as squad_log
from bot.games.skirmish.present.turn import digest, lines
from bot.play.declarations import Declaration

DECLARATION = Declaration(
    kinds={SKIRMISH: seats.status_card},
    log_lines={
        **log.LOG_LINES,
        **squad_log.LOG_LINES,
        **map_log.LOG_LINES,
        **blast_log.LOG_LINES,
        **lines.LOG_LINES,
        **seats.LOG_LINES,
    },
    dice_owners={
        rolls.FINISHED: roll_shares,
        rolls.PENDING: roll_shares,
        "squad.morale": morale_shares,
        turn_log.PLAYED: turn_log.shares,
    },
    replays={
        rolls.FINISHED: rolls.replays,
        rolls.PENDING: rolls.replays,
        walks.WALK: walks.replays,
        blasts.BLAST: blasts.replays,
        turn_log.PLAYED: turn_log.replays,
    },
    questions={**digest.QUESTIONS, **seats.QUESTIONS},
    sequels={SKIRMISH: seats.sequels},
    hosts={"skirmish": SkirmishHost()},
    quick_starts={"skirmish": AGAINST_THE_BOT},
    contests={"skirmish": SkirmishContest()},
    reporters={SKIRMISH: REPORTER},
)
