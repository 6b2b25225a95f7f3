"""A player's photo of the table, made fit to post again: upright, small, and without its location or other metadata."""

import io

from PIL import Image, ImageOps

from bot.errors import Refusal
from bot.i18n import Domain

_ = Domain("squads")

MAX_BYTES = 20 * 2**20
MAX_PIXELS = 25_000_000
"""As decoded. A JPEG is decoded at a fraction of its size, so any phone's photo fits."""
LONGEST_SIDE = 2048


def prepared(data: bytes) -> bytes:
    """A JPEG. Slow: call it off the event loop."""
    try:
        with Image.open(io.BytesIO(data), formats=("JPEG", "PNG", "WEBP", "GIF")) as image:
            image.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE * image.height // max(image.size)))
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise Refusal(
            _.lazy("That picture has too many pixels. Send one of up to 25 megapixels. The turn has not passed.")
        ) from None
    except Exception:  # Pillow's decoders raise many kinds of error for a damaged file.
        raise Refusal(
            _.lazy("I can't open that picture. Send a JPEG, PNG, WebP or GIF. The turn has not passed.")
        ) from None
    clean = Image.new("RGB", upright.size, "white")
    clean.paste(upright, mask=upright)
    clean.save(out := io.BytesIO(), "JPEG", quality=85)
    return out.getvalue()
