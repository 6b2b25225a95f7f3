"""The log's lines for what can happen in any game."""

from bot.i18n import Domain
from bot.play import loose
from bot.play.consent import CONCEDE
from bot.play.erasure import ERASE
from bot.play.game import RESULT
from bot.play.proof import IMPORT
from bot.play.seating import TAKE_SEAT
from bot.present import dice
from bot.present.ending import describe_ending
from bot.store.records import Event

_ = Domain("record")


def _import(event: Event) -> str:
    return "📥 " + _(
        "Imported the game. The entries before this one come from a file; from here the dice have a new seed."
    )


def _erasure(event: Event) -> str:
    return _("Erased their personal data. Their dice stay in the log, without a name.")


def _undo(event: Event) -> str:
    return "↩️ " + _("Undid entry {n}.", n=int(event.data["seq"]))


def _end(event: Event) -> str:
    return "🏁 " + _("Closed the game.")


def _seat(event: Event) -> str:
    return "🪑 " + _("Took the seat of a former player.")


LOG_LINES = {
    CONCEDE: describe_ending,
    RESULT: describe_ending,
    TAKE_SEAT: _seat,
    loose.FREE_DICE: dice.describe,
    IMPORT: _import,
    ERASE: _erasure,
    "game.undo": _undo,
    "game.end": _end,
}
