"""One of each kind of message that the bot sends, for trying on Discord."""

import io
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import discord
from PIL import Image

from bot.play.changes import advance, dice_for
from bot.play.declarations import load_games
from bot.play.game import Actor, Game
from bot.play.lobby import QuickStart
from bot.present.card import MENU_SIZE, Button, Card, Field, File, Link, Menu, Option, Picture, Tone
from bot.present.lobby import hello_card
from bot.ui.message import MAX_ROWS

NOTICE = "A sample from `sitrep doctor`. It is removed in a moment."

_NOBODY = 1 << 22
"""A user's id that no account has."""
_SOURCE = Path(__file__).parents[3]
_SELECTOR = "\N{VARIATION SELECTOR-16}"
_SYMBOL = rf"(?:[0-9#*]{_SELECTOR}\u20e3|[\U0001f1e6-\U0001f1ff]{{2}}|[^\x00-\u00ff]{_SELECTOR}?)"
_SEQUENCE = re.compile(rf"{_SYMBOL}(?:\u200d{_SYMBOL})*")


@dataclass(frozen=True, slots=True)
class Sample:
    name: str
    card: Card
    needs: discord.Permissions
    emoji: Sequence[str] = ()
    """Those in its menus, in order."""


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
    return Sample(f"menus with {len(emoji)} emoji", Card(content=NOTICE, rows=menus), discord.Permissions(), emoji)


def _first_card(start: QuickStart) -> Card:
    """Of a game that is never stored, so its buttons do nothing."""
    nobody = Actor(_NOBODY, "Sitrep", 0, None, 0, discord.utils.utcnow())
    table, blank = start.table(nobody.user_id), Game.fresh(nobody)
    dice = dice_for(blank, nobody)
    game, entry = advance(blank, nobody, replace(table.begin(dice), undoable=False), dice)
    return replace(table.card(replace(game, kind=table.kind.key), entry), content=NOTICE, ping=())


def samples() -> list[Sample]:
    embeds, files = discord.Permissions(embed_links=True), discord.Permissions(attach_files=True)
    buttons = [Button(style, "dismiss", (style,), style) for style in ("primary", "secondary", "success", "danger")]
    buttons.append(Button("disabled", "dismiss", emoji="🎲", disabled=True))
    embed = Card("Sitrep", NOTICE, fields=[Field("Field", "Text")], author="Author", footer="Footer")
    picture = Card(text=NOTICE, picture=Picture("sample.png", "A plain rectangle", _picture))
    emoji, most = emoji_in_use(), MAX_ROWS * MENU_SIZE
    return [
        Sample("an embed", embed, embeds),
        Sample("a picture", picture, embeds | files),
        Sample("a file", Card(content=NOTICE, files=[File("sample.txt", NOTICE.encode())]), files),
        Sample(
            "buttons",
            Card(content=NOTICE, rows=[buttons, [Link("link", "https://discord.com")]]),
            discord.Permissions(),
        ),
        Sample("the greeting", replace(hello_card(), content=NOTICE), embeds),
        *(
            Sample(f"the first card of “{each.label}”", _first_card(each), embeds | files)
            for each in load_games().quick_starts.values()
        ),
        *(_emoji_sample(emoji[start : start + most]) for start in range(0, len(emoji), most)),
    ]
