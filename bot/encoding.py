"""From a text file's bytes to its text, in the encodings that Notepad and Excel save."""

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_LEGACY = ("cp1252", "mac_roman", "cp850")
"""Excel's "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)" in Western Europe."""
_DOS_END_OF_FILE = b"\x1a"


def decode(data: bytes) -> str | None:
    """The file's text, or None if it is not text."""
    import chardet  # Its models take memory that a bot which only rolls never needs.

    data = data.rstrip(_DOS_END_OF_FILE)
    encoding = chardet.detect(data, include_encodings=_UNICODE + _LEGACY, max_bytes=len(data) + 1)["encoding"]
    return data.decode(encoding, "replace").replace("\ufeff", "") if encoding else None
