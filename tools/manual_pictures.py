"""Redraws the manual's pictures into docs/images: the named ones, or all.

    python -m tools.manual_pictures digest.jpg roll.png
    python -m tools.manual_pictures --text digest.jpg

Each is played as console lines on a new simulated server, with fixed dice. It needs what `tools.screenshot` needs.
"""

import argparse
import asyncio
import sys
import tempfile
from collections.abc import AsyncIterator, Sequence
from contextlib import ExitStack, asynccontextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from PIL import Image
from playwright.async_api import Browser

from bot.demo.browser import open_page, prepare
from bot.demo.chat import BadLine, Chat
from bot.demo.club import open_club
from bot.demo.transcript import Seen
from bot.rules.dice.source import VerifiableDice
from tools.screenshot import PHONE, drawn, open_browser


@dataclass(frozen=True)
class Picture:
    lines: str
    """Console lines. The picture is what the last user sees in the last channel."""
    messages: int = 1
    """How many of the newest messages it shows."""
    attached: bool = False
    """Show the last picture that the bot attached, and no message."""
    height: int | None = None
    """Cut it off below this many pixels of a phone's screen."""
    seed: int = 1944


_SUGGESTED_TURN = "\nclick Orders\nclick Suggest\nclick Send"

# A name ends in .jpg if the picture has a map, and otherwise in .png.
PICTURES = {
    # Skirmishes, dice and solo games
    "roll.png": Picture("/roll hit tv:4 weapon:2d6 cover:wood mods:marksman"),
    "skirmish-turn.jpg": Picture("/game new ai:normal scenario:patrol" + _SUGGESTED_TURN * 3),
    "skirmish-orders.jpg": Picture("/game new ai:normal scenario:steel\nclick Orders\nclick Suggest", attached=True),
    "skirmish-suggest.jpg": Picture("/game new ai:normal\nclick Orders\nclick Suggest"),
    "squad.png": Picture("/squad add name:Sgt. Puig tv:4 leader:True weapons:MP40; Grenade x2"),
    "solo-turn.png": Picture("/solo new\nclick Bid 2\nclick AI's turn\nclick Normal"),
    "board.jpg": Picture("/solo new mode:board scenario:crossroads\n/solo end", attached=True),
    #
    # Missions and maps
    "mission-brief.jpg": Picture("/mission brief mission:5"),
    "mission-shooting.jpg": Picture("/play\nclick Try a mission\nclick Start the turn\nclick Make the moves"),
    "mission-house-rules.png": Picture("/mission setup mission:5 opponent:ben\nclick House rules", height=395),
    "mission-force.png": Picture(
        "/mission setup mission:5 opponent:ben\n"
        '/mission force text:"Guards Squadron (Confident Trained); Squadron HQ – 2 Cromwell IV (160); '
        'Tank Troop – 3 Cromwell IV, 1 Firefly (340); 2 x Rifle Platoons"'
    ),
    "mission-post.jpg": Picture('/mission post mission:6 title:"Round 3" points:1750'),
    "map.jpg": Picture(
        """
        /map new size:120x120 terrain:village
        /map terrain kind:wood from:G4 to:H6
        /map place piece:Puig at:E5
        /map place piece:Smith at:I8 enemy:true
        /map place piece:Sherman at:K7 symbol:tank enemy:true
        /map move piece:Puig to:"15 toward H5"
        """,
        attached=True,
    ),
    #
    # First games, leagues and hosting
    "play.png": Picture("/play"),
    "play-es.png": Picture("locale es-ES\n/jugar"),
    "play-ca.png": Picture("/settings language language:ca scope:me\n/play"),
    "undo.png": Picture("/game new opponent:ben\n/roll morale tv:4\n/game undo"),
    "report.jpg": Picture("/game new ai:easy" + _SUGGESTED_TURN * 4 + "\nclick Battle report", attached=True),
    "luck.png": Picture("/roll dice expression:60d6\nas ben\n/roll dice expression:60d6\n/game luck", attached=True),
    "privacy.png": Picture("/privacy"),
    "league.png": Picture(
        """
        as organiser
        /league new name:Winter rounds:5 points:1500 sides:Allies, Axis
        /league add player:ben
        /league add player:carl
        /league add player:dana
        /league add player:ana
        /league round mission:5 deadline:in 2 weeks
        click Publish
        /league result table:1 points:5-2
        /league result table:2 points:3-4
        /league standings
        """,
        attached=True,
    ),
}

STRIPS = {
    "demo.png": (
        Picture("/roll hit tv:4 weapon:2d6 cover:wood\n/play", messages=2),
        Picture("/play\nclick Skirmish against the bot" + _SUGGESTED_TURN),
        Picture("locale es\n/settings language language:es\n/play\nclick misión\nclick Empezar el turno"),
        Picture(
            """
            as organiser
            /settings language language:ca
            /league new name:Lliga d'hivern sides:Aliats, Eix
            /league add player:núria
            /league add player:jordi
            /league add player:marta
            /league add player:pau
            /league add player:ana
            /league add player:ben
            /league round mission:4
            click Publica
            /league result table:1 points:6-1
            /league result table:2 points:3-4
            /league result table:3 points:5-2
            /league standings
            """
        ),
    )
}
"""Phone screens side by side. Each is the end of its messages."""

_SCREEN_HEIGHT = 760

FOLDER = Path(__file__).parent.parent / "docs" / "images"
_SCALE, _MOST_BYTES, _TALL = 2, 120_000, 2400
_SEEDED = ("bot.play.game", "bot.league.play.leagues", "bot.games.missions.play.seals")


def _timeless_dice(seed: bytes, counter: int, _interaction_id: int) -> VerifiableDice:
    """Real dice also depend on the interaction's id, which comes from the clock."""
    return VerifiableDice(seed, counter, 0)


@asynccontextmanager
async def _played(picture: Picture, echo: bool = False) -> AsyncIterator[tuple[Chat, list[Seen]]]:
    random = Random(picture.seed)
    fixed = SimpleNamespace(token_bytes=random.randbytes, token_hex=lambda size: random.randbytes(size).hex())
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        for module in _SEEDED:
            stack.enter_context(patch(f"{module}.secrets", fixed))
        stack.enter_context(patch("bot.play.changes.VerifiableDice", _timeless_dice))
        async with open_club(str(Path(folder, "sitrep.db"))) as club:
            await prepare(club)
            chat, seen = Chat(club), list[Seen]()
            for line in picture.lines.strip().splitlines():
                news = await chat.enter(line)
                seen += news
                if echo:
                    print(f"> {line.strip()}", *(f"{each.text}\n{each.buttons}" for each in news), "", sep="\n")
            yield chat, seen


def _last_attached(seen: Sequence[Seen]) -> Image.Image:
    files = [data for each in seen for name, data in each.files.items() if name.endswith((".png", ".jpg", ".webp"))]
    if not files:
        raise BadLine("No reply has a picture.")
    image = Image.open(BytesIO(files[-1]))
    image.thumbnail((PHONE * _SCALE, _TALL), Image.Resampling.LANCZOS)
    return image


async def _newest_messages(browser: Browser, chat: Chat, count: int) -> Image.Image:
    async with (
        open_page(chat.club, chat.place, chat.user) as page,
        await browser.new_page(viewport={"width": PHONE, "height": _TALL}, device_scale_factor=_SCALE) as tab,
    ):
        await tab.goto(page.url)
        await drawn(tab)
        shown = (await tab.locator(".channel-message").all())[-count:]
        first, last = await shown[0].bounding_box(), await shown[-1].bounding_box()
        assert first and last
        height = last["y"] + last["height"] - first["y"] + 8
        return Image.open(
            BytesIO(await tab.screenshot(clip={"x": 0, "y": first["y"], "width": PHONE, "height": height}))
        )


async def _strip(browser: Browser, screens: Sequence[Picture]) -> Image.Image:
    width, height = PHONE * _SCALE, _SCREEN_HEIGHT * _SCALE
    strip = Image.new("RGB", (width * len(screens), height))
    for place, picture in enumerate(screens):
        async with _played(picture) as (chat, _seen):
            image = (await _newest_messages(browser, chat, picture.messages)).convert("RGB")
        strip.paste(image.getpixel((0, 0)) or 0, (width * place, 0, width * (place + 1), height))
        strip.paste(image, (width * place, min(0, height - image.height)))
    return strip.resize((strip.width * 2 // 3, height * 2 // 3), Image.Resampling.LANCZOS)


def _save(image: Image.Image, file: Path) -> None:
    if file.suffix == ".png":
        image.quantize(128, Image.Quantize.FASTOCTREE).save(file, optimize=True)
        return
    for quality in range(80, 30, -5):
        image.save(file, quality=quality, optimize=True)
        if file.stat().st_size <= _MOST_BYTES:
            return


async def redraw(names: Sequence[str]) -> None:
    async with open_browser() as browser:
        for name in names:
            if name in STRIPS:
                (await _strip(browser, STRIPS[name])).quantize(256).save(FOLDER / name, optimize=True)
                continue
            picture = PICTURES[name]
            print(name, end=": ", flush=True)
            async with _played(picture) as (chat, seen):
                if picture.attached:
                    image = _last_attached(seen)
                else:
                    image = await _newest_messages(browser, chat, picture.messages)
            if picture.height:
                image = image.crop((0, 0, image.width, min(image.height, picture.height * _SCALE)))
            _save(image.convert("RGB"), FOLDER / name)
            print(f"{(FOLDER / name).stat().st_size // 1000} KB")


async def tell(names: Sequence[str]) -> None:
    for picture in (each for name in names for each in STRIPS.get(name) or [PICTURES[name]]):
        async with _played(picture, echo=True):
            pass


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", help="default: all")
    parser.add_argument("--text", action="store_true", help="print the replies, and draw nothing")
    given = parser.parse_args()
    known = [*PICTURES, *STRIPS]
    if unknown := [name for name in given.names if name not in known]:
        parser.error(f"no picture is called {unknown[0]}. There are: {', '.join(known)}")
    try:
        asyncio.run((tell if given.text else redraw)(given.names or known))
    except BadLine as bad:
        print(bad, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
