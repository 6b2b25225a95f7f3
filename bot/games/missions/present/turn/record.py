"""The public record of a turn, which grows with each step, and the working behind it."""

from collections.abc import Sequence

from bot.games.missions.play.kind import MissionEntry
from bot.games.missions.play.turn_log import TurnEntry
from bot.games.missions.present.table.words import seat_label
from bot.games.missions.present.turn.sentences import step_lines
from bot.i18n import Domain
from bot.present.card import Button, Card
from bot.present.paging import Page, chunks
from bot.store.records import Event

_ = Domain("phases")

ROOM = 3500
"""Of a message's text. A longer record goes on in another."""


def _title(event: Event) -> str:
    step = TurnEntry.read(event.data)
    side = seat_label(MissionEntry.read(event.data), step.seat)
    return _("Turn {turn} · {side}", turn=step.turn, side=side) if step.turn else side


def _pages(events: Sequence[Event], *, details: bool = False) -> list[list[str]]:
    """A start with nothing due is told only until something follows it."""
    telling = [each for each in events if each.data["beats"]] or events[-1:]
    return chunks((line for each in telling for line in step_lines(each, details=details)), ROOM)


def fits(events: Sequence[Event]) -> bool:
    return len(_pages(events)) == 1


def record_card(events: Sequence[Event]) -> Card:
    first, *more = _pages(events)
    details = Button(_("Details"), "phase.details", (events[0].seq, events[-1].seq, 0), emoji="🔎")
    return Card(
        "📜 " + _title(events[-1]),
        "\n".join([*first, *(["-# " + _("The rest is under **Details**.")] if more else [])]),
        author=events[-1].user_name,
        rows=[[details] if any(each.data["beats"] for each in events) else []],
    )


def details_card(events: Sequence[Event], number: int) -> Card:
    pages = _pages(events, details=True)
    page, span = Page.among(pages, number), (events[0].seq, events[-1].seq)
    turns = [("◀️", _("Previous"), page.number - 1), ("▶️", _("Next"), page.number + 1)]
    buttons = [
        Button(label, "phase.details", (*span, to), emoji=icon) for icon, label, to in turns if 0 <= to < len(pages)
    ]
    footer = _("These are our rulings on the base game. A table can change many of them in its house rules.")
    return Card("🔎 " + _title(events[-1]), "\n".join(page.items), footer=footer, rows=[buttons])
