"""Reads the translations in a gettext `.po` file.

The catalogues are read as they are, since git ignores `.mo` files and a wheel or a git install would lack them. Babel,
which writes and checks them, takes four times as long to read them, and a start reads half of them.
"""

import json
import re
import sys

_STRING = r'".*"(?:\n".*")*'
_ENTRY = re.compile(
    r"^(?P<fuzzy>#,.*\bfuzzy\b.*\n(?:#[^~].*\n)*)?"
    rf"(?:msgctxt (?P<context>{_STRING})\n)?"
    rf"msgid (?P<message>{_STRING})\n"
    rf"(?:msgid_plural (?P<plural>{_STRING})\n)?"
    rf"msgstr(?:\[0\])? (?P<one>{_STRING})"
    rf"(?:\nmsgstr\[1\] (?P<many>{_STRING}))?",
    re.MULTILINE,
)
_unescape = json.JSONDecoder(strict=False).decode


def _joined(lines: str) -> str:
    quoted = lines.replace('"\n"', "")
    return _unescape(quoted) if "\\" in quoted else quoted[1:-1]


def key(message: str, context: str | None = None, plural: str | None = None) -> str:
    """What a translation is found by. With the English `plural`, that of the plural form."""
    if plural:
        message = f"{message}\x00{plural}"
    return f"{context}\x04{message}" if context else message


def translations(source: str) -> dict[str, str]:
    """By `key`. Those that are fuzzy or empty are left out."""
    found = {}
    for fuzzy, *strings in _ENTRY.findall(source):
        context, message, plural, one, many = map(_joined, strings)
        if message and not fuzzy:
            if one:
                found[sys.intern(key(message, context))] = one  # Interned, so that the languages share it.
            if many:
                found[key(message, context, plural)] = many
    return found
