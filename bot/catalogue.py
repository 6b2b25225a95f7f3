"""Reads a gettext `.po` file. Babel, which writes them, takes ten times as long, which would hold up a reply.

There are no `.mo` files: git ignores them, so they would be missing from wheels and git installs.
"""

import json
import re
import sys

Catalogue = dict[str | tuple[str, str] | tuple[str, int], str]
"""Translations by the English text, by (context, text), or by (singular, the number of the plural form)."""

_LINE = re.compile(r'^(msg[^ ]+) (".*")', re.MULTILINE)
_CONTINUED = re.compile(r'"[ \t]*\n"')
_FUZZY = re.compile(r"^#,.*\bfuzzy\b", re.MULTILINE)
_unquoted = json.JSONDecoder(strict=False).decode


def read_catalogue(source: str) -> Catalogue:
    """Entries that are empty, fuzzy or obsolete are left out."""
    catalogue: Catalogue = {}
    for entry in _CONTINUED.sub("", source).split("\n\n"):
        parts = {name: _unquoted(text) if "\\" in text else text[1:-1] for name, text in _LINE.findall(entry)}
        if not parts.get("msgid") or ("fuzzy" in entry and _FUZZY.search(entry)):
            continue
        english = sys.intern(parts["msgid"])  # One copy serves every language.
        if text := parts.get("msgstr"):
            catalogue[(parts["msgctxt"], english) if "msgctxt" in parts else english] = text
        for form in (0, 1) if "msgid_plural" in parts else ():
            if text := parts.get(f"msgstr[{form}]"):
                catalogue[english, form] = text
    return catalogue
