"""The thread that pictures are drawn on, and their file formats."""

from __future__ import annotations

import asyncio
import contextvars
import io
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from PIL import Image

T = TypeVar("T")


Frame = tuple["Image.Image", int]
"""An image, and for how many milliseconds it shows."""
_JPEG_SETTINGS = (84, "4:4:4"), (76, "4:2:0"), (55, "4:2:0"), (30, "4:2:0"), (12, "4:2:0"), (1, "4:2:0")

_PAINTER = ThreadPoolExecutor(1, "painter")


async def painted(work: Callable[[], T]) -> T:
    """Do Pillow's work off the event loop, in the current language. One at a time: each takes several megabytes."""
    return await asyncio.get_running_loop().run_in_executor(_PAINTER, contextvars.copy_context().run, work)


def png(image: Image.Image) -> bytes:
    out = io.BytesIO()
    image.save(out, "PNG", compress_level=3)
    return out.getvalue()


def jpeg(image: Image.Image, max_bytes: int) -> bytes:
    """At the best quality that fits the size. The worst takes under a tenth of a byte a pixel, even for noise."""
    for quality, subsampling in _JPEG_SETTINGS:
        image.save(out := io.BytesIO(), "JPEG", quality=quality, subsampling=subsampling)
        if out.tell() < max_bytes:
            break
    return out.getvalue()


def palette_of(*images: Image.Image) -> Image.Image:
    """For `indexed`, from images of one size. One colour is left free, to stand for "as before"."""
    from PIL import Image

    width, height = images[0].size
    together = Image.new("RGB", (width, height * len(images)))
    for index, image in enumerate(images):
        together.paste(image, (0, height * index))
    return together.quantize(255, Image.Quantize.FASTOCTREE)


def indexed(image: Image.Image, palette: Image.Image) -> Image.Image:
    from PIL import Image

    return image.quantize(palette=palette, dither=Image.Dither.NONE)


def gif(frames: Sequence[Frame], max_bytes: int) -> bytes:
    """A loop. While it is too large, every other frame between the first and the last is left out."""
    while True:
        (first, *others), times = zip(*frames, strict=True)
        first.save(out := io.BytesIO(), "GIF", save_all=True, append_images=others, duration=times, loop=0)
        if out.tell() <= max_bytes or len(frames) <= 2:
            return out.getvalue()
        frames = [*frames[:-1:2], frames[-1]]
