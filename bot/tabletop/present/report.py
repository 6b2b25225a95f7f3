"""The map in a battle report, and all that a table with no rules can tell."""

from collections.abc import Iterator
from typing import TypeVar

from bot.i18n import Domain, Text
from bot.play.reporter import Deed, InTurn, Loss, Reporter, Words
from bot.present.card import Picture
from bot.store.records import Event
from bot.tabletop.play.free_table import FREE_TABLE, FreeTable
from bot.tabletop.play.kind import MappedKind
from bot.tabletop.present.picture import table_picture

_ = Domain("report")

S = TypeVar("S")


class MappedReporter(Reporter[S]):
    def __init__(self, kind: MappedKind[S], name: Text) -> None:
        super().__init__(name)
        self._kind = kind

    def has_picture(self, state: S) -> bool:
        return self._kind.stored_table(state) is not None

    def picture(self, state: S) -> Picture | None:
        table = self._kind.table(state)
        return table_picture(table, side_names=self._kind.side_names(state), note="") if table else None


class _FreeTableReporter(MappedReporter[FreeTable]):
    """A turn ends at each pass. A loss is a side's piece that was taken off, or is marked as destroyed."""

    def losses(self, state: FreeTable) -> Iterator[Loss]:
        for piece in state.tabletop.pieces:
            if piece.seat is not None and "destroyed" in piece.markers:
                yield Loss(piece.seat, piece.name, piece.name)

    def deeds(self, event: Event, final: FreeTable) -> Iterator[Deed]:
        if event.action == FREE_TABLE.pass_action:
            yield InTurn(None)
        elif event.action == "map.remove":
            for each in event.data["changes"]:
                if each.get("seat") is not None:
                    yield Loss(int(each["seat"]), str(each["label"]), str(each["label"]))

    def toll(self, state: FreeTable, seat: int, lost: int) -> Words:
        return _.lazy_ngettext("{n} piece", "{n} pieces", lost)


FREE_TABLE_REPORTER = _FreeTableReporter(FREE_TABLE, _.lazy("Free table"))
