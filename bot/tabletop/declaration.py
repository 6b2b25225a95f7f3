"""The map, as the shared code sees it."""

from bot.play.declarations import Declaration, Shares
from bot.tabletop.play import moves
from bot.tabletop.play.edits import NEW
from bot.tabletop.play.free_table import FREE_TABLE
from bot.tabletop.present.cards import free_table_card
from bot.tabletop.present.log import LOG_LINES
from bot.tabletop.present.report import FREE_TABLE_REPORTER

DECLARATION = Declaration(
    kinds={FREE_TABLE: free_table_card},
    log_lines=LOG_LINES,
    # The dice that draw a random layout are nobody's luck.
    dice_owners={NEW: lambda _event, _previous: Shares()},
    replays={moves.MOVE: moves.replays},
    reporters={FREE_TABLE: FREE_TABLE_REPORTER},
)
