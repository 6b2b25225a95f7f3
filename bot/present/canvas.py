"""What every picture shares: the font, a palette safe for colour-blind players, and PNG output."""

import asyncio
import contextvars
import io
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TypeVar

from PIL import Image, ImageFont

# Okabe and Ito's colours. Give each a shape, pattern or label as well: colour is never the only signal.
BLUE = "#0072B2"
SKY = "#56B4E9"
ORANGE = "#E69F00"
VERMILION = "#D55E00"
YELLOW = "#F0E442"
INK = "#1F2421"
GREY = "#6E736F"
PAPER = "#F4F0E4"
WHITE = "#FFFFFF"

Font = ImageFont.FreeTypeFont
T = TypeVar("T")

_PAINTER = ThreadPoolExecutor(1, "painter")


def font(size: int, *, bold: bool = False) -> Font:
    """Source Sans Pro (SIL Open Font License): Pillow's own font lacks à ç é ñ ¿ ″."""
    return _font(size, bold, threading.get_ident())


def fitted_font(text: str, size: int, room: float, least: int, *, bold: bool = False) -> Font:
    """The font, made smaller in steps of 2 until the text fits the room or the size reaches `least`."""
    while size > least and font(size, bold=bold).getlength(text) > room:
        size -= 2
    return font(size, bold=bold)


@cache
def _font(size: int, bold: bool, _thread: int) -> Font:
    # One copy for each thread, since a FreeType face is not safe to share. The package is located, not imported:
    # only its files are needed.
    spec = find_spec("font_source_sans_pro")
    assert spec is not None and spec.origin is not None
    name = "SourceSansPro-Bold.ttf" if bold else "SourceSansPro-Regular.ttf"
    return ImageFont.truetype(Path(spec.origin).parent / "files" / name, size, layout_engine=ImageFont.Layout.BASIC)


async def painted(work: Callable[[], T]) -> T:
    """Do Pillow's work off the event loop, in the current language. One at a time: each takes several megabytes."""
    return await asyncio.get_running_loop().run_in_executor(_PAINTER, contextvars.copy_context().run, work)


def png(image: Image.Image) -> bytes:
    out = io.BytesIO()
    image.save(out, "PNG", compress_level=3)
    return out.getvalue()
