"""The solo AI of 2GM Tactics, as the shared code sees it: advising at a real table, or simulating a board."""

from bot.games.tactics.play.advisor import ADVISOR
from bot.games.tactics.play.dice_attribution import solo_shares
from bot.games.tactics.play.simulator import SIMULATOR
from bot.games.tactics.present.advisor import cards as advisor_cards
from bot.games.tactics.present.advisor import log as advisor_log
from bot.games.tactics.present.record import again_buttons
from bot.games.tactics.present.simulator import cards as simulator_cards
from bot.games.tactics.present.simulator import log as simulator_log
from bot.play.declarations import Declaration

DECLARATION = Declaration(
    kinds={ADVISOR: advisor_cards.status_card, SIMULATOR: simulator_cards.status_card},
    log_lines={**advisor_log.LOG_LINES, **simulator_log.LOG_LINES},
    positions={SIMULATOR: simulator_cards.final_position},
    sequels={
        ADVISOR: lambda game: again_buttons(game.state_of(ADVISOR).setup.scenario),
        SIMULATOR: lambda game: again_buttons(game.state_of(SIMULATOR).scenario),
    },
    dice_owners={"solo": solo_shares, "board": solo_shares},
)
