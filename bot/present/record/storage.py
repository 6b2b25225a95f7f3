"""The cards of how full a user's and a server's room is, and of making more."""

from bot.i18n import Domain, number
from bot.play.quotas import Full
from bot.play.storage import Cleared, Holdings, Storage
from bot.present.card import Button, Card, Field, Tone
from bot.store.usage import MB, Use

_ = Domain("record")

_MAX_CHANNELS = 8


def _megabytes(size: int) -> str:
    return number(max(size / MB, 0.1) if size else 0)


def full_card(refusal: Full) -> Card:
    return Card(content=f"⚠️ {refusal.text}", rows=[[Button(_("Make room"), "storage", style="primary")]])


def _lines(holdings: Holdings) -> str:
    used = holdings.used
    lines = [
        _("Imported games: {size} MB", size=_megabytes(used[Use.IMPORTS])),
        _("Sealed lists and files in open games: {size} MB", size=_megabytes(used[Use.IN_GAMES])),
        _("Saved lists: {size} MB", size=_megabytes(used[Use.SAVED])),
    ]
    if holdings.channels:
        channels = " ".join(f"<#{each}>" for each in holdings.channels[:_MAX_CHANNELS])
        lines.append(_("Open games that take up room: {channels}", channels=channels))
    return "\n".join(lines)


def storage_card(storage: Storage) -> Card:
    mine, server, quotas = storage.mine, storage.server, storage.quotas
    heading = _("Yours: {used} of {most} MB", used=_megabytes(mine.used.total()), most=_megabytes(quotas.user))
    fields, buttons = [Field(heading, _lines(mine))], []
    if mine.closed_imports:
        buttons.append(Button(_("Delete my closed imports"), "storage.clear", ("mine",)))
    if server:
        used, most = _megabytes(server.used.total()), _megabytes(quotas.server)
        fields.append(Field(_("This server's: {used} of {most} MB", used=used, most=most), _lines(server)))
        if server.closed_imports:
            buttons.append(Button(_("Delete the server's closed imports"), "storage.clear", ("server",)))
    text = _(
        "`/game end` frees a game's sealed lists, and lets you delete it here if it was imported. "
        "`/squad remove` deletes a saved list. Rolls and moves do not count."
    )
    return Card("🗄️ " + _("Storage"), text, Tone.INFO, fields, rows=[buttons] if buttons else [])


def clear_question(whose: str) -> Card:
    return Card(
        "⚠️ " + (_("Delete this server's closed imports?") if whose == "server" else _("Delete your closed imports?")),
        _(
            "Their logs and results go for good, with whatever their importer played in them afterwards. "
            "Open games stay, and so do those in which someone else has played since the import."
        ),
        Tone.WARNING,
        rows=[[Button(_("Delete them"), "storage.clear.yes", (whose,), "danger"), Button(_("Keep them"), "storage")]],
    )


def cleared_notice(cleared: Cleared) -> str:
    return "✅ " + _(
        "{size} MB freed. Imports deleted: {deleted}. Kept because others played in them: {kept}.",
        size=_megabytes(cleared.freed),
        deleted=cleared.deleted,
        kept=cleared.kept,
    )
