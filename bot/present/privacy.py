"""The cards about stored data: the privacy notice, exporting and erasing one's own, and how much room is left."""

import re
from pathlib import PurePath

from bot.i18n import Domain, number
from bot.play.quotas import Full
from bot.play.servers import GRACE
from bot.play.storage import Cleared, Holdings, Storage
from bot.play.user_export import UserExport
from bot.present.card import Button, Card, Field, File, Tone
from bot.present.export import in_messages
from bot.store.documents import DRAFT_LIFE
from bot.store.usage import MB, Use

_ = Domain("record")


_MAX_CHANNELS = 8


def _export_button() -> Button:
    return Button(_("Export my data"), "privacy.export", style="primary")


def notice_card() -> Card:
    return Card(
        "🔒 " + _("What Sitrep stores"),
        _(
            "Only what your commands and buttons send. "
            "It does not read your messages, and sends no direct message unasked."
        ),
        Tone.INFO,
        [
            Field(
                _("About you"),
                _(
                    "Your Discord id and display name with each roll or move, and the labels and notes that you add. "
                    "Your settings and time zone, the hints that you have had, your forces, squad and card lists, "
                    "sealed lists, layouts, photos under maps, challenges and scheduled posts."
                ),
            ),
            Field(_("In a league"), _("Your display name, club, side, list, results and penalties.")),
            Field(_("About a server"), _("Its id and its channels' ids, their settings and their games.")),
            Field(
                _("Who sees it"),
                _(
                    "Anyone in a channel can read its log and battle reports, and see your results there. "
                    "A game's players can export it. "
                    "Whoever hosts this bot can read its database. Sitrep sends nothing to anyone but Discord."
                ),
            ),
            Field(
                _("For how long"),
                _(
                    "Until you erase it. A server's data goes {days} days after the bot is removed from it. "
                    "Unfinished forms are cleared after {drafts} days.",
                    days=GRACE.days,
                    drafts=DRAFT_LIFE.days,
                ),
            ),
        ],
        rows=[
            [
                _export_button(),
                Button(_("Storage"), "storage"),
                Button(_("Erase my data"), "privacy.erase", style="danger"),
            ]
        ],
    )


def user_export_cards(export: UserExport) -> list[Card]:
    files = [
        File(f"sitrep-my-data{f'-{n}' if n > 1 else ''}.json", part)
        for n, part in enumerate(export.parts, export.first_part)
    ]
    for n, secret in enumerate(export.secrets, export.first_secret):
        suffix = PurePath(secret.name).suffix
        files.append(
            File(f"sealed-{n}{suffix if re.fullmatch(r'[.][A-Za-z0-9]{1,5}', suffix) else '.txt'}", secret.data)
        )
    files += [File(f"map-photo-{n}.jpg", photo) for n, photo in enumerate(export.photos, export.first_photo)]
    if export.first_part > 1 or not export.parts:
        return in_messages(Card(), files)
    text = _("Your settings, lists, games and log entries, from every server, and any lists that you have sealed.")
    return in_messages(Card("📦 " + _("Your data"), text, Tone.INFO), files)


def rest_of_export_card(sent: int) -> Card:
    text = _("There is more, but Discord lets me send only a few messages at a time here.")
    return Card(content=text, rows=[[Button(_("Send the rest"), "privacy.export", (sent,), "primary")]])


def nothing_left_card() -> Card:
    return Card(content=_("There is nothing more to send."))


def erase_question(user_id: int) -> Card:
    return Card(
        "⚠️ " + _("Erase your data in every server?"),
        _(
            "This cannot be undone.\n"
            "- Your settings, lists, sealed lists, layouts, photos, scheduled posts and the games that you played "
            "alone are deleted.\n"
            "- In shared games your name, id and texts go, and you lose your seat. The dice stay, without a name.\n"
            "- Messages already posted on Discord, files that others exported and the host's backups are not changed."
        ),
        Tone.WARNING,
        [
            Field(
                _("In a league"), _("You drop out. Your results stay, without a name, so that the standings are right.")
            )
        ],
        rows=[
            [
                Button(_("Erase it for good"), "privacy.erase.yes", (user_id,), "danger"),
                _export_button(),
                Button(_("Keep my data"), "dismiss"),
            ]
        ],
    )


def erased_card() -> Card:
    return Card("✅ " + _("Your data is erased"), _("If you use Sitrep again, it starts afresh."), Tone.GOOD)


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
        "`/squad remove` deletes a saved list, and `/mission force` leads to your saved forces. "
        "Rolls and moves do not count."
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
