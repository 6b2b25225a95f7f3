"""Which encoding a text file was saved in."""

import codecs
import re

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Excel's "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)". The first wins a tie.
_LEGACY = ("cp1252", "mac_roman", "cp850")
_LIKELY = re.compile(
    r"(?<=[^\W\d_])[áéíóúàèòïüñçäößâêô](?![A-Z])|\b[áéíóúàè](?=[a-z])"
    r"|(?<![a-z])[ÁÉÍÓÚÀÈÒÏÜÑÇÄÖ](?=\w)|(?<=[A-Z])[ÁÉÍÓÚÀÈÒ]"
    r"|(?<=\b[dlmnstDLO])[’´]|’(?=s\b)|(?<= )[–—](?= )|(?<=[\d.])[ºª½]|(?<!\w)[¿¡«“](?=\w)|[»”](?!\w)"
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")


def decode(data: bytes) -> str | None:
    """The file's text, or None if it is not text."""
    try:
        text = data.decode(_wide(data) or "utf-8")
    except UnicodeDecodeError:
        if _wide(data):
            return None
        readings = [data.removeprefix(codecs.BOM_UTF8).decode(name, "replace") for name in _LEGACY]
        text = max(readings, key=lambda reading: _likelihood(reading[:20_000]))
    text = text.rstrip("\x00\x1a").replace("\ufeff", "")
    return None if _CONTROL.search(text) else text


def _likelihood(text: str) -> int:
    return len(_LIKELY.findall(text)) + 2 * text.lower().count("l·l")


def _wide(data: bytes) -> str | None:
    for mark, name in _MARKS:
        if data.startswith(mark):
            return name
    start = data[:200]
    if start[1::2].count(0) > len(start) / 4:
        return "utf-16-le"
    return "utf-16-be" if start[::2].count(0) > len(start) / 4 else None
