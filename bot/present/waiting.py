"""Whom a game waits for: a pass with its note and photo, reminders, being away, and the list of games that wait."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from bot.i18n import Domain, Listed
from bot.markup import clip, mention, plain, plain_lines, tidy
from bot.play.game import Game
from bot.play.kinds import KINDS
from bot.play.passing import photos_passed
from bot.present.card import Button, Card, Field, File, Form, Input, Picture, Tone
from bot.present.views import status
from bot.present.wording import moment
from bot.rules.notes import MAX_NOTE
from bot.store.records import Event, Row

_ = Domain("record")


NOTE_HINT = _.lazy("What you did, or what your opponent should know")
PHOTO_HINT = _.lazy("A photo of the table, up to 20 MB")
MAX_NOTE_LINES = 20

_MAX_WAITING = 20
_MAX_OTHERS = 5


def pass_form() -> Form:
    inputs = [
        Input("note", _("Note"), "paragraph", required=False, description=str(NOTE_HINT), max_length=MAX_NOTE),
        Input("photo", _("Photo"), "file", required=False, description=str(PHOTO_HINT)),
    ]
    return Form(_("Pass the turn"), "game.passed", inputs)


def tidy_note(typed: str) -> str:
    """A note without blank lines. Any lines after `MAX_NOTE_LINES` are joined into one."""
    lines = [line for line in map(tidy, typed[:MAX_NOTE].splitlines()) if line]
    return "\n".join([*lines[:MAX_NOTE_LINES], " ".join(lines[MAX_NOTE_LINES:])]).strip()


def quoted_note(note: str) -> list[str]:
    return [f"> {line}" for line in clip(plain_lines(note), 1500).splitlines()[:25] if line]


def photo_buttons(game: Game) -> list[Button]:
    return [Button(_("Latest photo"), "game.photo", emoji="📷")] if photos_passed(game) else []


def with_photo(card: Card, photo: bytes) -> Card:
    """The photo goes in the card, or beside it if a map is there."""
    name, alt = "table.jpg", _("A photo of the table")
    if card.picture is None:
        return replace(card, picture=Picture(name, alt, lambda: photo))
    return replace(card, files=[*card.files, File(name, photo, alt)])


def passed_card(status: Card, event: Event, photo: bytes | None) -> Card:
    player = int(event.data["to_user"])
    call = _("{player}, it's your turn.", player=mention(player))
    card = replace(status, content=call, ping=[player] if player != event.user_id else [])
    return with_photo(card, photo) if photo else card


def describe_pass(event: Event) -> str:
    player = mention(int(event.data["to_user"]))
    if event.data.get("photo"):
        line = "➡️ " + _("Passed the turn to {player}, with a photo.", player=player)
    else:
        line = "➡️ " + _("Passed the turn to {player}.", player=player)
    return f"{line}\n> {note}" if (note := plain(clip(event.data.get("note", ""), MAX_NOTE))) else line


def reminder_card(game: Game, users: Sequence[int], since: datetime, *, last: bool) -> Card:
    call = _.ngettext(
        "{players}, this game is waiting for you. Its last move was {when}.",
        "{players}, this game is waiting for you all. Its last move was {when}.",
        len(users),
        players=Listed(map(mention, users)),
        when=moment(since),
    )
    if last:
        hint = _("This is the last reminder until the game moves on.")
    else:
        hint = _("`/game log` catches you up, and `/game away` pauses reminders.")
    return replace(status(game), content=f"⏰ {call}\n-# {hint}", ping=users, ping_roles=())


def absence_line(user_id: int, until: datetime) -> str:
    return "🌴 " + _("{user} is away until {date}.", user=mention(user_id), date=moment(until, "D"))


def _back_button() -> Button:
    return Button(_("I'm back"), "game.away", (0,), "primary")


def away_card(until: datetime) -> Card:
    spans = [Button(_.ngettext("{n} day", "{n} days", days), "game.away", (days,)) for days in (3, 7, 14, 30)]
    return Card(
        "🌴 " + _("You are away"),
        _("No game will remind you until {date}. You can still play.", date=moment(until, "f")),
        Tone.INFO,
        rows=[[_back_button()], spans],
    )


def _lines(games: Sequence[Row], most: int) -> str:
    lines = [
        f"- https://discord.com/channels/{game['guild_id'] or '@me'}/{game['channel_id']}"
        f" · {KINDS[game['kind']].name} · {moment(game['updated_at'])}"
        for game in games[:most]
    ]
    if len(games) > most:
        lines.append(_.ngettext("…and {n} more.", "…and {n} more.", len(games) - most))
    return "\n".join(lines)


def mine_card(games: Sequence[Row], away: datetime | None, notice: str = "") -> Card:
    awaited, others = ([game for game in games if game["awaited"] == wanted] for wanted in (True, False))
    fields = [Field(_("Your other open games"), _lines(others, _MAX_OTHERS))] if others else []
    if away:
        fields.append(Field("🌴 " + _("You are away"), _("Reminders resume on {date}.", date=moment(away, "f"))))
    if awaited:
        title = "⏳ " + _.ngettext("{n} game is waiting for you", "{n} games are waiting for you", len(awaited))
    else:
        title = "✅ " + _("No game is waiting for you")
    text = _lines(awaited, _MAX_WAITING) if games else _("To start one, use `/play`.")
    return Card(title, text, Tone.INFO, fields, content=notice, rows=[[_back_button()] if away else []])


def back_card(games: Sequence[Row]) -> Card:
    return mine_card(games, None, _("Welcome back. Your reminders are on again."))
