"""Uploaded photos: opened within a bound on memory, then made small and anonymous, to post or to lie under a map."""

from __future__ import annotations

import io
import warnings
from typing import TYPE_CHECKING, Any

from bot.errors import Refusal
from bot.i18n import Domain
from bot.play.quotas import MAX_PHOTO_BYTES, MAX_PHOTO_SIDE
from bot.present.drawing.output import jpeg

if TYPE_CHECKING:
    from PIL import Image

_ = Domain("map")


MAX_BYTES = 20 * 2**20
LONGEST_SIDE = 2048

MAX_MEGAPIXELS = 25
"""As decoded. An ordinary JPEG is decoded at a fraction of its size, so a phone's photo fits."""
MAX_MEGAPIXELS_HELD_TWICE = 13
"""With transparency, which is copied to be scaled, or as a progressive JPEG with its colours at full resolution."""
MAX_MEGAPIXELS_WEBP = 8
"""Its decoder keeps four copies."""
_MAX_SIDE = 2**16
_MAX_SCANS = 100
"""Each is a pass over the whole JPEG. Encoders write about ten."""
_START_OF_SCAN = b"\xff\xda"


class TooManyPixels(Exception):
    def __init__(self, megapixels: int) -> None:
        self.megapixels = megapixels
        """The limit for a picture of this kind."""


class Unreadable(Exception):
    """The file is damaged, or is not a JPEG, PNG, WebP or GIF."""


def decoded(data: bytes, longest_side: int) -> Image.Image:
    """The picture upright and no larger than this, as RGBA. It takes up to about 150 MB: call it on the painter."""
    from PIL import Image, ImageOps

    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="PIL")  # A damaged header gives one for each of its tags.
            with Image.open(file := io.BytesIO(data), formats=("JPEG", "PNG", "WEBP", "GIF")) as image:
                _plan_decoding(image, data, file.tell(), longest_side)
                image.thumbnail((longest_side, longest_side))
                return ImageOps.exif_transpose(image).convert("RGBA")
    except TooManyPixels:
        raise
    except Image.DecompressionBombError:
        raise TooManyPixels(MAX_MEGAPIXELS) from None
    except Exception as error:  # Pillow's decoders raise many kinds of error for a damaged file.
        raise Unreadable from error


def _plan_decoding(image: Any, data: bytes, header_size: int, longest_side: int) -> None:
    """Have a JPEG decoded as small as will do, and refuse what would still take too much."""
    if max(image.size) > _MAX_SIDE:
        raise ValueError("a strip, whose rows would take more than its pixels")
    if image.format in ("JPEG", "MPO"):
        if image.info.get("progressive") or not _first_scan_is_whole(data, header_size, image.layers):
            # Such a file is held at full size until its last scan, however small it comes out.
            _require_within(image, MAX_MEGAPIXELS if _samples_a_pixel(image) <= 1.5 else MAX_MEGAPIXELS_HELD_TWICE)
            if data.count(_START_OF_SCAN) > _MAX_SCANS:
                raise ValueError("too many scans")
        image.draft("RGB", tuple(max(1, longest_side * side // max(image.size)) for side in image.size))
    if image.format == "WEBP":
        _require_within(image, MAX_MEGAPIXELS_WEBP)
    _require_within(image, MAX_MEGAPIXELS_HELD_TWICE if image.mode in ("RGBA", "LA") else MAX_MEGAPIXELS)


def _require_within(image: Image.Image, megapixels: int) -> None:
    if image.width * image.height > megapixels * 10**6:
        raise TooManyPixels(megapixels)


def _first_scan_is_whole(data: bytes, header_size: int, components: int) -> bool:
    """Whether the segment that ends a JPEG's header starts a scan of every colour component."""
    length = 6 + 2 * components
    return data.startswith(_START_OF_SCAN + bytes([0, length, components]), header_size - length - 2)


def _samples_a_pixel(jpeg: Any) -> float:
    across, down = ([layer[axis] for layer in jpeg.layer] for axis in (1, 2))
    return float(sum(a * d for a, d in zip(across, down, strict=True)) / (max(across) * max(down)))


def _anonymous(data: bytes, longest_side: int) -> Image.Image:
    """Upright, on white and without metadata. Raises `Refusal`."""
    from PIL import Image

    try:
        upright = decoded(data, longest_side)
    except TooManyPixels as limit:
        raise Refusal(
            _.lazy(
                "That picture has too many pixels for its kind of file. Send one of up to {limit} megapixels, "
                "or the JPEG just as your camera took it.",
                limit=limit.megapixels,
            )
        ) from None
    except Unreadable:
        raise Refusal(_.lazy("I can't open that picture. Send a JPEG, PNG, WebP or GIF.")) from None
    clean = Image.new("RGB", upright.size, "white")
    clean.paste(upright, mask=upright)
    return clean


def passed_photo(data: bytes) -> bytes:
    """A JPEG to post with a pass. Call it on the painter."""
    try:
        clean = _anonymous(data, LONGEST_SIDE)
    except Refusal as refusal:
        raise refusal.reworded(_.lazy("{problem} The turn has not passed.", problem=refusal.text)) from None
    clean.save(out := io.BytesIO(), "JPEG", quality=85)
    return out.getvalue()


def background(data: bytes) -> tuple[bytes, float]:
    """A JPEG to lie under a map, and its width over its height. Call it on the painter."""
    clean = _anonymous(data, MAX_PHOTO_SIDE)
    return jpeg(clean, MAX_PHOTO_BYTES), clean.width / clean.height


def check_background(data: bytes) -> None:
    """Raises an error of any kind unless `background` could have made this, so that drawing it later is safe."""
    from PIL import Image

    with Image.open(io.BytesIO(data), formats=["JPEG"]) as image:
        if max(image.size) > MAX_PHOTO_SIDE or image.mode != "RGB" or image.info.get("progressive"):
            raise ValueError("not a stored background")
        image.load()


def is_background(data: bytes) -> bool:
    """Whether it is as `background` leaves one: small, and with no metadata."""
    from PIL import Image

    try:
        check_background(data)
        with Image.open(io.BytesIO(data)) as image:
            return len(data) < MAX_PHOTO_BYTES and all(str(key).startswith("jfif") for key in image.info)
    except Exception:  # Pillow's decoders raise many kinds of error for a damaged file.
        return False
