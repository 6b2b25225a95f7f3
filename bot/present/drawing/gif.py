"""Animated GIF. The frames share one palette and are not dithered, so only what changes between them is stored."""

import io
from collections.abc import Sequence

from PIL import Image

Frame = tuple[Image.Image, int]
"""An image, and for how many milliseconds it shows."""


def palette_of(*images: Image.Image) -> Image.Image:
    """For `indexed`, from images of one size. One colour is left free, to stand for "as before"."""
    width, height = images[0].size
    together = Image.new("RGB", (width, height * len(images)))
    for index, image in enumerate(images):
        together.paste(image, (0, height * index))
    return together.quantize(255, Image.Quantize.FASTOCTREE)


def indexed(image: Image.Image, palette: Image.Image) -> Image.Image:
    return image.quantize(palette=palette, dither=Image.Dither.NONE)


def gif(frames: Sequence[Frame], max_bytes: int) -> bytes:
    """A loop. While it is too large, every other frame between the first and the last is left out."""
    while True:
        (first, *others), times = zip(*frames, strict=True)
        first.save(out := io.BytesIO(), "GIF", save_all=True, append_images=others, duration=times, loop=0)
        if out.tell() <= max_bytes or len(frames) <= 2:
            return out.getvalue()
        frames = [*frames[:-1:2], frames[-1]]
