"""`/play`: what awaits a user, the buttons that start a game, and the hello that a server gets."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.i18n import LANGUAGE_NAMES, Domain, Text, language
from bot.markup import clip, mention, plain
from bot.play.declarations import load_games
from bot.play.lobby import NewTable, QuickStart
from bot.present.card import Args, Button, Card, Field, Link, Location, Row, Tone
from bot.present.wording import moment

_ = Domain("lobby")

MAX_AWAITING = 5
"""As many links as a row holds."""

TOPIC = _.lazy("Start playing")
TOPIC_SUMMARY = _.lazy("`/play` starts a game with one tap, finds you a rival, and shows the games that await you.")
TOPIC_GUIDE = _.lazy(
    "New here? Press **Skirmish against the bot**. It takes ten minutes, needs no rulebook, and explains itself as "
    "you go.\nIf the channel already has a game, yours gets a thread of its own."
)


@dataclass(frozen=True, slots=True)
class Awaiting:
    """A game that waits for the user, or a challenge to them."""

    location: Location
    game: Text
    since: datetime
    challenger: int | None = None


def _quick_starts() -> list[tuple[str, QuickStart]]:
    return sorted(load_games().quick_starts.items(), key=lambda each: each[1].place)


def challenge_button() -> Button:
    return Button(_("Challenge someone"), "play.challenge", emoji="🤝")


def back_button() -> Button:
    return Button(_("Back"), "play.home", emoji="◀️")


def start_rows(*, alone: bool = False) -> list[Row]:
    """`alone` is in a direct message, where there is nobody else to play."""
    starts = [
        Button(str(each.label), "play.start", (key,), "secondary" if rank else "success", each.emoji)
        for rank, (key, each) in enumerate(_quick_starts())
    ]
    return [starts, [] if alone else [challenge_button(), Button(_("Open games"), "play.seats", emoji="🪑")]]


def _offers() -> list[Field]:
    return [Field(f"{each.emoji} {each.label}", str(each.summary)) for _key, each in _quick_starts()]


def _awaiting_line(number: int, each: Awaiting) -> str:
    what = _("{player} challenges you", player=mention(each.challenger)) if each.challenger else _("Your move")
    return f"{number}. **{what}** · {each.game} · {moment(each.since)}"


def _way_to(number: int, each: Awaiting, here: int) -> Button | Link:
    if each.location.channel_id == here and not each.challenger:
        return Button(f"{number}. " + _("Carry on here"), "play.here", style="primary")
    name = _("See the challenge") if each.challenger else clip(each.location.name, 30) or _("Go to the game")
    return Link(f"{number}. {name}", each.location.url)


def play_card(awaiting: Sequence[Awaiting], here: int, *, alone: bool, notice: str = "") -> Card:
    """`here` is the user's channel. Whoever has games waiting is not told what the buttons start."""
    shown = list(enumerate(awaiting[:MAX_AWAITING], 1))
    lines = [_awaiting_line(*each) for each in shown]
    lines += [_("`/game mine` lists all your games.")] * (len(awaiting) > MAX_AWAITING)
    return Card(
        "🎲 " + _("What shall we play?"),
        _("To play a person, use `/play` in a server.") if alone else "",
        Tone.INFO,
        [Field("⏳ " + _("Waiting for you"), "\n".join(lines))] if shown else _offers(),
        rows=[[_way_to(*each, here) for each in shown], *start_rows(alone=alone)],
        content=notice,
    )


def hello_card() -> Card:
    greeting = _(
        "I referee WW2 wargames: I know the rules, roll the dice and remember the game. "
        "Try one now, or use `/play` in any channel."
    )
    others = [
        Button(name, "play.language", (code,), emoji="🌐")
        for code, name in LANGUAGE_NAMES.items()
        if code != language()
    ]
    return Card(
        "👋 " + _("Hello, I am Sitrep"),
        greeting,
        fields=_offers(),
        footer=_("With Manage Server, 🌐 sets the server's language. For anyone else it sets their own."),
        rows=[*start_rows(), others],
    )


def own_language_notice() -> str:
    return _("I will answer you in this language. Setting it for the whole server takes Manage Server.")


def thread_card(table: NewTable, users: Sequence[int]) -> Card:
    """The first message of a game's own thread."""
    return Card(content=f"**{plain(str(table.name))}** · " + " · ".join(map(mention, users)))


def game_link(location: Location) -> Link:
    return Link(_("Go to the game"), location.url, emoji="▶️")


def ready_card(location: Location) -> Card:
    return Card(content="✅ " + _("Your game is ready, in a thread of its own."), rows=[[game_link(location)]])


def already_going_card(location: Location, here: int, action: str, args: Args) -> Card:
    """The action starts another all the same."""
    back = (
        Button(_("Carry on here"), "play.here", style="primary") if location.channel_id == here else game_link(location)
    )
    return Card(
        content=_("You have already started a game like that, and it is still going."),
        rows=[[back, Button(_("Start another"), action, args)]],
    )
