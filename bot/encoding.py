"""From a text file's bytes to its text: Unicode, or the Windows-1252 of Notepad and of Excel's plain CSV."""

import re
from dataclasses import dataclass

from bot.errors import Refusal
from bot.i18n import Domain, Text
from bot.markup import quote

_ = Domain("sheets")

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_WINDOWS = "cp1252"
_DOS_END_OF_FILE = b"\x1a"

_LETTER = "[A-Za-zÀ-ÖØ-öø-ÿŠŽšžœ]"
_LOST = re.compile("\ufffd|[ÃÂ][\x80-\xbf‘‰“šœ‡€ˆ]")
"""A byte that was no character, or UTF-8 that was once read as Windows-1252."""
_MISPLACED = re.compile(
    rf"(?<={_LETTER})[‡ˆ˜ƒ„‚‰¢£¤¥§¦¨¬¯¸¶¡¿]|[‡ˆ˜ƒ‰¢£¤¥§¦¨¬¯¸¶µ](?={_LETTER})|(?<=[a-z])[ŠŽŸ—](?![A-Z])"
    rf"|(?<={_LETTER})(?:[ŠŽŸ–—…†”“‘‹›™]|•(?!l))(?=[a-zŠŽ])"
    # An apostrophe, unless it is that of `d’Estació`, `O’Neil` or `Kelly’s`.
    rf"|(?<={_LETTER})’(?=[b-df-gj-np-rt-z]|s[a-z])(?!(?:t|d|m|ll|re|ve|n|ls|ns)\b)|(?<={_LETTER}{{2}})’(?=[aeiou])"
)
"""What the accents of a Mac's or DOS's file become in Windows-1252."""


@dataclass(frozen=True, slots=True)
class Decoded:
    text: str
    unicode: bool = True
    """If not, its accents may be another encoding's, which nothing in the file tells."""

    def require_legible(self, name: str, fix: Text) -> None:
        """Refuse a header or name from this file if it has a sign that no name has."""
        if found := _LOST.search(name) or (None if self.unicode else _MISPLACED.search(name)):
            cause = (
                _.lazy("The file was probably once opened in the wrong encoding, so retype its accents.")
                if self.unicode
                else _.lazy("The file was probably saved for Macintosh or MS-DOS, or in another old encoding.")
            )
            text = _.lazy("I read “{name}”, and no name has that “{sign}”. {cause} {fix}")
            raise Refusal(text.format(name=quote(name), sign=quote(found[0]), cause=cause, fix=fix))


def read_text(data: bytes) -> Decoded | None:
    """None if it is not text."""
    import chardet  # Its models take memory that a bot which only rolls never needs.

    data = data.rstrip(_DOS_END_OF_FILE)
    encoding = chardet.detect(data, include_encodings=(*_UNICODE, _WINDOWS), max_bytes=len(data) + 1)["encoding"]
    if not encoding:
        return None
    return Decoded(data.decode(encoding, "replace").replace("\ufeff", ""), encoding.lower().startswith("utf"))


def decode(data: bytes) -> str | None:
    """The text of a file that holds no names, or None if it is not text."""
    return decoded.text if (decoded := read_text(data)) else None
