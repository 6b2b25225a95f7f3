"""The note and the photo that go with a pass of the turn."""

from dataclasses import replace

from bot.i18n import Domain
from bot.markup import clip, mention, plain, plain_lines, tidy
from bot.play.game import Game
from bot.play.passing import photos_passed
from bot.present.card import Button, Card, File, Form, Input, Picture
from bot.rules.notes import MAX_NOTE
from bot.store.records import Event

_ = Domain("record")

NOTE_HINT = _.lazy("What you did, or what your opponent should know")
PHOTO_HINT = _.lazy("A photo of the table, up to 20 MB")
MAX_NOTE_LINES = 20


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
