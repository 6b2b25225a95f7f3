"""The font of every picture, and colours that colour-blind players can tell apart, most of them Okabe and Ito's.

Give each colour a shape, pattern or label as well: it is never the only signal. A colour is `#RRGGBB`. A shape may also
be `#RRGGBBAA`, to let what is under it show through.
"""

from __future__ import annotations

import threading
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from PIL import ImageFont

BLUE = "#0072B2"
SKY = "#56B4E9"
ORANGE = "#E69F00"
VERMILION = "#D55E00"
YELLOW = "#F0E442"
INK = "#1F2421"
GREY = "#6E736F"
PAPER = "#F4F0E4"
WHITE = "#FFFFFF"


Font: TypeAlias = "ImageFont.FreeTypeFont"


@dataclass(frozen=True, slots=True)
class Style:
    size: int
    colour: str = INK
    fill: str | None = None
    """The colour of the plate behind a label. Only `Sheet.write` draws one."""
    bold: bool = True


def font(size: int, *, bold: bool = False) -> Font:
    """Source Sans Pro (SIL Open Font License): Pillow's own font lacks à ç é ñ ¿ ″."""
    return _font(size, bold, threading.get_ident())


@lru_cache(maxsize=2048)
def text_width(line: str, size: int, bold: bool) -> float:
    return font(size, bold=bold).getlength(line)


def fitted_font(text: str, size: int, room: float, least: int, *, bold: bool = False) -> Font:
    """The font, made smaller in steps of 2 until the text fits the room or the size reaches `least`."""
    while size > least and text_width(text, size, bold) > room:
        size -= 2
    return font(size, bold=bold)


@cache
def _font(size: int, bold: bool, _thread: int) -> Font:
    # One copy for each thread, since a FreeType face is not safe to share. The package is located, not imported:
    # only its files are needed.
    from PIL import ImageFont

    spec = find_spec("font_source_sans_pro")
    assert spec is not None and spec.origin is not None
    name = "SourceSansPro-Bold.ttf" if bold else "SourceSansPro-Regular.ttf"
    return ImageFont.truetype(Path(spec.origin).parent / "files" / name, size, layout_engine=ImageFont.Layout.BASIC)
