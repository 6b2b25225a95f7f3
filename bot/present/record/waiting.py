"""Reminders, being away, and the list of games that wait."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from bot.i18n import Domain, Listed
from bot.markup import mention
from bot.play.game import Game
from bot.play.kinds import KINDS
from bot.present.card import Button, Card, Field, Tone
from bot.present.views import status
from bot.present.wording import moment
from bot.store.records import Row

_ = Domain("record")

_MAX_WAITING = 20
_MAX_OTHERS = 5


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
    text = _lines(awaited, _MAX_WAITING) if games else _("To start one: `/game new`, `/solo new` or `/mission setup`.")
    return Card(title, text, Tone.INFO, fields, content=notice, rows=[[_back_button()] if away else []])


def back_card(games: Sequence[Row]) -> Card:
    return mine_card(games, None, _("Welcome back. Your reminders are on again."))
