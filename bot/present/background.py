"""A top-down photo as the ground of a map: made small and anonymous for storing, and checked when imported."""

import io

from PIL import Image

from bot.errors import Refusal
from bot.i18n import Domain
from bot.play.photos import MAX_PHOTO_BYTES, MAX_PHOTO_SIDE
from bot.present.decoding import TooManyPixels, Unreadable, decoded
from bot.present.drawing.jpeg import jpeg

_ = Domain("map")


def background(data: bytes) -> tuple[bytes, float]:
    """An upright JPEG without metadata, and its width over its height. Call it on the painter."""
    try:
        upright = decoded(data, MAX_PHOTO_SIDE)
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
    return jpeg(clean, MAX_PHOTO_BYTES), clean.width / clean.height


def check_background(data: bytes) -> None:
    """Raises an error of any kind unless `background` could have made this, so that drawing it later is safe."""
    with Image.open(io.BytesIO(data), formats=["JPEG"]) as image:
        if max(image.size) > MAX_PHOTO_SIDE or image.mode != "RGB" or image.info.get("progressive"):
            raise ValueError("not a stored background")
        image.load()


def is_background(data: bytes) -> bool:
    """Whether it is as `background` leaves one: small, and with no metadata."""
    try:
        check_background(data)
        with Image.open(io.BytesIO(data)) as image:
            return len(data) < MAX_PHOTO_BYTES and all(str(key).startswith("jfif") for key in image.info)
    except Exception:  # Pillow's decoders raise many kinds of error for a damaged file.
        return False
