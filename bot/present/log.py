"""A page of the log."""

from collections.abc import Mapping, Sequence

from bot.i18n import Domain
from bot.markup import STAND_INS, clip, plain
from bot.play.game import Game
from bot.present.card import Button, Card, Tone
from bot.present.hashes import with_fingerprint
from bot.present.views import describe
from bot.present.wording import moment
from bot.store.records import Event

_ = Domain("record")

PAGE = 8
"""The most entries on a page. Long ones make it shorter."""
_ROOM = 3900


def name_of(user_id: int, name: str) -> str:
    return _("Former player") if user_id in STAND_INS or not name else name


def _entry(event: Event, undone_by: int | None) -> str:
    head = f"**{event.seq} · {plain(name_of(event.user_id, event.user_name))}** · {moment(event.at)}"
    if undone_by:
        head += " · ↩️ **" + _("undone by entry {n}", n=undone_by) + "**"
    return clip(f"{head}\n{describe(event)}", _ROOM)


def _fitting(entries: Sequence[tuple[int, str]]) -> dict[int, str]:
    page: dict[int, str] = {}
    used = 0
    for seq, entry in entries:
        used += len(entry) + 2
        if page and used > _ROOM:
            break
        page[seq] = entry
    return page


def log_card(
    game: Game, events: Sequence[Event], undone: Mapping[int, int], *, backwards: bool, mine: bool = False
) -> Card:
    """As many of the events as fit: the last ones if `backwards`. `mine` if the first is the reader's last action."""
    if not events:
        return Card("📜 " + _("The log is empty"), _("Every roll and move in this channel will be listed here."))
    entries = [(event.seq, _entry(event, undone.get(event.seq))) for event in events]
    page = dict(sorted(_fitting(entries[::-1] if backwards else entries).items()))
    first, last = min(page), max(page)
    buttons = []
    if first > 1:
        buttons += [
            Button(_("First"), "game.log.from", (game.id, 1), emoji="⏮️"),
            Button(_("Earlier"), "game.log.to", (game.id, first - 1), emoji="◀️"),
        ]
    if last < game.seq:
        buttons += [
            Button(_("Later"), "game.log.from", (game.id, last + 1), "primary", "▶️"),
            Button(_("Latest"), "game.log.to", (game.id, 0), emoji="⏭️"),
        ]
    footer = _("Entries {first}–{last} of {total}", first=first, last=last, total=game.seq)
    card = Card(
        "📜 "
        + (_("Since you last acted") if mine else _("Log of the closed game") if game.closed_at else _("Game log")),
        "\n\n".join(page.values()),
        Tone.INFO,
        footer=footer,
        rows=[buttons],
    )
    return with_fingerprint(card, game) if first == 1 else card
