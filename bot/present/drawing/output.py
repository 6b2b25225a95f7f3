"""The thread that pictures are drawn on, and their file format."""

import asyncio
import contextvars
import io
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from PIL import Image

T = TypeVar("T")

_PAINTER = ThreadPoolExecutor(1, "painter")


async def painted(work: Callable[[], T]) -> T:
    """Do Pillow's work off the event loop, in the current language. One at a time: each takes several megabytes."""
    return await asyncio.get_running_loop().run_in_executor(_PAINTER, contextvars.copy_context().run, work)


def png(image: Image.Image) -> bytes:
    out = io.BytesIO()
    image.save(out, "PNG", compress_level=3)
    return out.getvalue()
