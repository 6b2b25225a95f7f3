"""A player's photo of the table, made fit to post again: upright, small, and without its location or other metadata."""

import io

from PIL import Image

from bot.errors import Refusal
from bot.i18n import Domain
from bot.present.decoding import MAX_MEGAPIXELS, TooManyPixels, Unreadable, decoded

_ = Domain("squads")

MAX_BYTES = 20 * 2**20
MAX_PIXELS = MAX_MEGAPIXELS * 10**6
LONGEST_SIDE = 2048


def prepared(data: bytes) -> bytes:
    """A JPEG. Slow: call it off the event loop."""
    try:
        upright = decoded(data, LONGEST_SIDE)
    except TooManyPixels as limit:
        raise Refusal(
            _.lazy(
                "That picture has too many pixels for its kind of file. Send one of up to {limit} megapixels, "
                "or the JPEG just as your camera took it. The turn has not passed.",
                limit=limit.megapixels,
            )
        ) from None
    except Unreadable:
        raise Refusal(
            _.lazy("I can't open that picture. Send a JPEG, PNG, WebP or GIF. The turn has not passed.")
        ) from None
    clean = Image.new("RGB", upright.size, "white")
    clean.paste(upright, mask=upright)
    clean.save(out := io.BytesIO(), "JPEG", quality=85)
    return out.getvalue()
