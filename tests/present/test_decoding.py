import io
import struct

import pytest
from PIL import Image

from bot.present.photo import TooManyPixels, Unreadable, decoded


def saved(form, size=(64, 48), mode="RGB", **options):
    Image.new(mode, size, "olive").save(out := io.BytesIO(), form, **options)
    return out.getvalue()


def jpeg_claiming(width, height, **options):
    """Only the header is that large, since a refusal must come from the header alone."""
    return saved("JPEG", **options).replace(struct.pack(">BHH", 8, 48, 64), struct.pack(">BHH", 8, height, width))


def with_a_scan_for_each_colour(jpeg):
    start = jpeg.index(b"\xff\xda")
    return jpeg[:start] + b"\xff\xda\x00\x08\x01\x01\x00\x00\x3f\x00" + jpeg[start + 14 :]


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: jpeg_claiming(13_000, 13_000, progressive=True), 25),
        (lambda: jpeg_claiming(5000, 4000, progressive=True, subsampling=0), 13),
        (lambda: with_a_scan_for_each_colour(jpeg_claiming(13_000, 13_000)), 25),
        (lambda: jpeg_claiming(60_000, 60_000), 25),
        (lambda: saved("WEBP", (3000, 3000), lossless=True, method=0), 8),
        (lambda: saved("PNG", (4000, 3500), "LA", compress_level=1), 13),
    ],
)
def test_what_would_take_too_much_memory_is_refused(make, limit):
    with pytest.raises(TooManyPixels) as refused:
        decoded(make(), 2048)
    assert refused.value.megapixels == limit


@pytest.mark.parametrize(("size", "expected"), [((8160, 6120), (2048, 1536)), ((6120, 8160), (1536, 2048))])
def test_a_phones_50_megapixels_are_read(size, expected):
    assert decoded(jpeg_claiming(*size), 2048).size == expected


@pytest.mark.parametrize("form", ["JPEG", "PNG", "WEBP", "GIF"])
def test_each_format_keeps_its_colours(form):
    image = decoded(saved(form, progressive=True), 32)
    assert image.size == (32, 24) and image.getpixel((9, 9)) == pytest.approx((128, 128, 0, 255), abs=4)


def test_endless_scans_and_strips_are_refused():
    jpeg = saved("JPEG", progressive=True)
    last_scan = jpeg[jpeg.rindex(b"\xff\xda") : -2]
    for data in (jpeg[:-2] + last_scan * 200 + jpeg[-2:], saved("PNG", (1, 70_000), "1")):
        with pytest.raises(Unreadable):
            decoded(data, 2048)
