"""One of each kind of message that the bot sends, for trying on Discord."""

import io
import re
import unicodedata
from collections.abc import Generator, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache
from pathlib import Path

import discord
from PIL import Image

from bot.league.play.leagues import League
from bot.league.present.rounds import preview_card
from bot.league.present.standings import standings_card
from bot.league.rules.entries import enter
from bot.league.rules.pairing import next_round, with_draft
from bot.league.rules.season import RoundPlan, Season
from bot.play.challenges import Challenge
from bot.play.declarations import load_games
from bot.play.game import RESULT, Actor, Game, ResultClaim
from bot.play.lobby import QuickStart
from bot.play.rehearsal import Rehearsal
from bot.play.report import report_from
from bot.present.card import MENU_SIZE, Button, Card, Field, File, Link, Menu, Option, Picture, Tone
from bot.present.claims import claim_card
from bot.present.drawing.output import gif
from bot.present.hashes import with_fingerprint
from bot.present.lobby import hello_card
from bot.present.report_card import report_card
from bot.present.rivals import challenge_card
from bot.rules.ending import Ending
from bot.tabletop.play.kind import mapped_kind
from bot.tabletop.play.replay import scenes
from bot.tabletop.present.replay import frames, replay_card
from bot.ui.message import MAX_ROWS

NOTICE = "A sample from `sitrep doctor`. It is removed in a moment."

_NOBODY = 1 << 22
"""A user's id that no account has."""
_ENTRANTS = 5
_FILM_BYTES = 300_000
_THUMBNAIL = (320, 320)
_SOURCE = Path(__file__).parents[3]
_SELECTOR = "\N{VARIATION SELECTOR-16}"
_SYMBOL = rf"(?:[0-9#*]{_SELECTOR}\u20e3|[\U0001f1e6-\U0001f1ff]{{2}}|[^\x00-\u00ff]{_SELECTOR}?)"
_SEQUENCE = re.compile(rf"{_SYMBOL}(?:\u200d{_SYMBOL})*")


@dataclass(frozen=True, slots=True)
class Sample:
    name: str
    card: Card
    game: Game | None = None
    """The one that its controls name."""
    emoji: Sequence[str] = ()
    """Those in its menus, in order."""

    @property
    def needs(self) -> discord.Permissions:
        card = self.card
        embeds = bool(card.title or card.text or card.fields or card.picture)
        return discord.Permissions(embed_links=embeds, attach_files=bool(card.picture or card.files))


def _is_emoji(symbol: str) -> bool:
    """Unicode shows a symbol as an emoji if it is wide or a flag, or is followed by the selector."""
    first = symbol[0]
    pictured = unicodedata.east_asian_width(first) == "W" or first >= "\U0001f1e6"
    return _SELECTOR in symbol or (unicodedata.category(first) == "So" and pictured)


@cache
def emoji_in_use() -> tuple[str, ...]:
    """Every emoji written in the bot's source. The tests fail if a control carries any other."""
    files = (file for package in ("bot", "cogs") for file in (_SOURCE / package).rglob("*.py"))
    found = {symbol for file in files for symbol in _SEQUENCE.findall(file.read_text("utf-8"))}
    return tuple(sorted(filter(_is_emoji, found)))


def _picture() -> bytes:
    png = io.BytesIO()
    Image.new("RGB", (320, 80), f"#{Tone.NEUTRAL.value:06x}").save(png, "PNG")
    return png.getvalue()


def _emoji_sample(emoji: Sequence[str]) -> Sample:
    """Discord checks an emoji only on a control, and menus hold the most."""
    menus = [
        Menu(
            "Emoji", "dismiss", [Option(each, each, emoji=each) for each in emoji[start : start + MENU_SIZE]], (start,)
        )
        for start in range(0, len(emoji), MENU_SIZE)
    ]
    return Sample(f"menus with {len(emoji)} emoji", Card(rows=menus), emoji=emoji)


def _plain_samples() -> Iterator[Sample]:
    """Each needs as little as it can, so that a refusal names the permission that is missing."""
    buttons = [Button(style, "dismiss", (style,), style) for style in ("primary", "secondary", "success", "danger")]
    buttons.append(Button("disabled", "dismiss", emoji="🎲", disabled=True))
    yield Sample("an embed", Card("Sitrep", "Text", fields=[Field("Field", "Text")], author="Author", footer="Footer"))
    yield Sample("a picture", Card(picture=Picture("sample.png", "A plain rectangle", _picture)))
    yield Sample("a file", Card(files=[File("sample.txt", NOTICE.encode())]))
    yield Sample("buttons", Card(rows=[buttons, [Link("link", "https://discord.com")]]))


def _game_samples(start: QuickStart, actor: Actor) -> Generator[Sample, None, Rehearsal]:
    table = start.table(actor.user_id)
    rehearsal = Rehearsal(actor, table.kind, table.begin)
    first = with_fingerprint(table.card(rehearsal.game, rehearsal.events[0]), rehearsal.game)
    yield Sample(f"the first card of “{start.label}”", first, rehearsal.game)
    for name, card in start.samples(rehearsal) if start.samples else ():
        yield Sample(name, card, rehearsal.game)
    return rehearsal


def _ending_samples(rehearsal: Rehearsal) -> Iterator[Sample]:
    game, actor = rehearsal.game, rehearsal.actor
    claim = ResultClaim(RESULT, actor.user_id, actor.at, "0", {"ending": asdict(Ending(0, "recorded"))})
    yield Sample("a claimed result", claim_card(game, claim, actor.at), game)
    yield Sample("a battle report", report_card(report_from(game, rehearsal.events)), game)
    if (kind := mapped_kind(game)) and (table := kind.table(game.state)):
        snapshots = [each.before for each in rehearsal.events if each.before]
        shown, sides = scenes(kind, snapshots[:1], table, 2), kind.side_names(game.state)
        film = gif([*frames(shown, sides, None)], _FILM_BYTES)
        yield Sample("an animated replay", replay_card(film, shown, sides, whole=False), game)


def _challenge_sample(start: QuickStart, actor: Actor) -> Sample:
    challenge = Challenge.by(actor, _NOBODY + 1, next(iter(load_games().contests)), "")
    return Sample("a challenge", challenge_card(challenge, start.table(actor.user_id)))


def _league_samples(actor: Actor) -> Iterator[Sample]:
    season, seed, now = (
        Season("Sitrep", next(iter(load_games().hosts)), actor.user_id),
        bytes(32),
        int(actor.at.timestamp()),
    )
    for number in range(1, _ENTRANTS + 1):
        season = enter(season, _NOBODY + number, f"Player {number}", None, now)
    season = with_draft(season, next_round(season, seed, RoundPlan(), actor.user_id))
    league = League("0", 0, actor.channel_id, actor.at, seed, season)
    yield Sample("a league's pairings", preview_card(league))
    yield Sample("a league's standings", standings_card(league))


def _every_sample() -> Iterator[Sample]:
    nobody, starts = Actor(_NOBODY, "Sitrep", 0, None, 0, discord.utils.utcnow()), [*load_games().quick_starts.values()]
    yield from _plain_samples()
    yield Sample("the greeting", hello_card())
    yield _challenge_sample(starts[0], nobody)
    rehearsals = []
    for start in starts:
        rehearsals.append((yield from _game_samples(start, nobody)))
    yield from _ending_samples(max(rehearsals, key=lambda each: len(each.events)))
    yield from _league_samples(nobody)
    emoji, most = emoji_in_use(), MAX_ROWS * MENU_SIZE
    yield from (_emoji_sample(emoji[start : start + most]) for start in range(0, len(emoji), most))


def _reduced(picture: Picture) -> Picture:
    """At their full size the pictures come to 3 MB, which a slow uplink could not send in time."""

    def draw() -> bytes:
        with Image.open(io.BytesIO(drawn := picture.draw())) as image:
            if image.format == "GIF":
                return drawn
            image.thumbnail(_THUMBNAIL)
            image.save(reduced := io.BytesIO(), image.format)
        return reduced.getvalue()

    return replace(picture, draw=draw)


def _for_posting(card: Card) -> Card:
    return replace(card, content=NOTICE, ping=(), ping_roles=(), picture=card.picture and _reduced(card.picture))


def samples() -> Iterator[Sample]:
    """Each is made when it is asked for, so the work falls between the waits that Discord sets for posting."""
    return (replace(each, card=_for_posting(each.card)) for each in _every_sample())
