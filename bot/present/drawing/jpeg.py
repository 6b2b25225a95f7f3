"""JPEG, for photos and textured pictures, which would be several times larger as PNG."""

import io

from PIL import Image

_SETTINGS = (84, "4:4:4"), (76, "4:2:0"), (55, "4:2:0"), (30, "4:2:0"), (12, "4:2:0"), (1, "4:2:0")


def jpeg(image: Image.Image, max_bytes: int) -> bytes:
    """At the best quality that fits the size. The worst takes under a tenth of a byte a pixel, even for noise."""
    for quality, subsampling in _SETTINGS:
        image.save(out := io.BytesIO(), "JPEG", quality=quality, subsampling=subsampling)
        if out.tell() < max_bytes:
            break
    return out.getvalue()
