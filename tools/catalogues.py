"""Keeps `locale/` in step with the code.

python -m tools.catalogues update [DOMAIN...]   rewrite the templates; add new entries to, and drop stale ones from,
                                                each catalogue
python -m tools.catalogues check [DOMAIN...]    list what is missing, fuzzy or stale, has other placeholders, or calls a
                                                button by something other than its label
"""

import argparse
import io
import re
import string
import sys
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from babel.messages import Catalog, Message
from babel.messages.extract import extract
from babel.messages.pofile import read_po, write_po

from bot.i18n import LANGUAGES, SLASH

ROOT = Path(__file__).parent.parent
LOCALE = ROOT / "locale"
KEYWORDS: dict[str, Any] = {
    "_": None,
    "lazy": (1,),
    "ngettext": (1, 2),
    "lazy_ngettext": (1, 2),
    "pgettext": ((1, "c"), 2),
    "lazy_pgettext": ((1, "c"), 2),
}
_DOMAIN = re.compile(r'^_ = Domain\("(\w+)"\)', re.MULTILINE)
_NAMED = re.compile(r"([Pp]ress )?(?:\*\*|“|«)(.+?)(?:\*\*|”|»)")
_VARIABLE = re.compile(r"\{\w+\}|\d+")
_LABEL = re.compile(r"[A-Z][a-z]")
_HEADER = """# Sitrep's texts. The Spanish and Catalan are model-written.
msgid ""
msgstr ""
"Project-Id-Version: sitrep\\n"
"Language: {code}\\n"
"MIME-Version: 1.0\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Content-Transfer-Encoding: 8bit\\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\\n"

"""


def sources() -> dict[str, list[Path]]:
    """The modules that have texts, by the domain that each declares."""
    found: dict[str, list[Path]] = {}
    for path in sorted([*(ROOT / "bot").rglob("*.py"), *(ROOT / "cogs").rglob("*.py")]):
        if declared := _DOMAIN.search(path.read_text("utf-8")):
            found.setdefault(declared[1], []).append(path)
    return found


def template(domain: str) -> Catalog:
    catalogue = Catalog()
    for path in sources()[domain]:
        where = [(path.relative_to(ROOT).as_posix(), 0)]
        for keywords, fixed_context in ((KEYWORDS, None), ({"slash": (1,)}, SLASH)):
            source = io.BytesIO(path.read_bytes())
            for _line, message, comments, context in extract("python", source, keywords, ("Translators:",)):
                catalogue.add(message, locations=where, auto_comments=comments, context=fixed_context or context)
    return catalogue


def po_path(domain: str, code: str, locale: Path = LOCALE) -> Path:
    return locale / code / "LC_MESSAGES" / f"{domain}.po"


def read(path: Path) -> Catalog:
    if not path.exists():
        return Catalog()
    with path.open("rb") as source:
        return read_po(source)


def write(path: Path, catalogue: Catalog, code: str) -> None:
    for message in catalogue:
        message.flags.discard("python-format")  # A percent sign is never a placeholder here.
    body = io.BytesIO()
    write_po(body, catalogue, width=120, omit_header=True, include_lineno=False, no_location=bool(code))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(_HEADER.format(code=code or "en").encode() + body.getvalue().rstrip() + b"\n")


def update(domain: str) -> None:
    wanted = template(domain)
    write(LOCALE / f"{domain}.pot", wanted, "")
    for code in LANGUAGES:
        old, new = _entries(read(po_path(domain, code))), Catalog()
        for key, message in _entries(wanted).items():
            kept = old.get(key)
            translation = message.id if code == "en" else kept.string if kept else None
            flags = kept.flags if kept else ()
            new.add(message.id, translation, flags=flags, auto_comments=message.auto_comments, context=message.context)
        write(po_path(domain, code), new, code)


def forms(text: Any) -> tuple[str, ...]:
    """A message's singular, or its singular and plural."""
    return tuple(text) if isinstance(text, list | tuple) else (text or "",)


def _entries(catalogue: Catalog) -> dict[tuple[str | None, tuple[str, ...]], Message]:
    return {(message.context, forms(message.id)): message for message in catalogue if message.id}


def _placeholders(text: str) -> set[str]:
    try:
        return {name for _text, name, _spec, _conversion in string.Formatter().parse(text) if name is not None}
    except ValueError:
        return {"unbalanced braces"}


def problems(domain: str, locale: Path = LOCALE) -> Iterator[str]:
    wanted = _entries(template(domain))
    if _entries(read(locale / f"{domain}.pot")).keys() != wanted.keys():
        yield f"{domain}.pot: stale template"
    for code in LANGUAGES:
        catalogue = read(po_path(domain, code, locale))
        found, where = _entries(catalogue), f"{code}/{domain}.po"
        yield from (f"{where}: missing: {key[1][0]}" for key in wanted.keys() - found.keys())
        yield from (f"{where}: stale: {key[1][0]}" for key in found.keys() - wanted.keys())
        yield from (f"{where}: stale: {key}" for key in catalogue.obsolete)
        for (_context, originals), message in found.items():
            translations = forms(message.string)
            if len(translations) != len(originals) or not all(translations):
                yield f"{where}: missing: {originals[0]}"
            elif message.fuzzy:
                yield f"{where}: fuzzy: {originals[0]}"
            elif list(map(_placeholders, originals)) != list(map(_placeholders, translations)):
                yield f"{where}: placeholders differ: {originals[0]}"


def _shape(text: str) -> str:
    """The same for “Bid 0” as for “Bid {amount}”."""
    return _VARIABLE.sub("#", text)


def _translated(path: Path) -> dict[str | tuple[str, str | int], str]:
    """By the English text, with its context before it or its plural form after."""
    found: dict[str | tuple[str, str | int], str] = {}
    for each in (each for each in read(path) if each.id and each.string and not each.fuzzy):
        if isinstance(each.id, str):
            found[(each.context, each.id) if each.context else each.id] = str(each.string)
        else:
            found |= {(each.id[0], form): text for form, text in enumerate(each.string or ()) if text}
    return found


def misnamed_buttons(domains: Collection[str], locale: Path = LOCALE) -> Iterator[str]:
    """A text names a button in bold or in quotes. Its own catalogue's label counts, or else that of any other."""
    for code in LANGUAGES:
        texts = {path.stem: _translated(path) for path in (locale / code).rglob("*.po")}
        labels: dict[str, dict[str, str]] = {}
        for domain, entries in texts.items():
            for key, text in entries.items():
                if isinstance(key, str) and _LABEL.match(key):
                    labels.setdefault(_shape(key), {})[domain] = _shape(text)
        for domain in domains:
            for key, text in texts.get(domain, {}).items():
                english = key if isinstance(key, str) else key[0] if isinstance(key[1], int) else key[1]
                given = {_shape(name) for _press, name in _NAMED.findall(text)}
                for press, name in _NAMED.findall(english):
                    known = labels.get(_shape(name), {})
                    wanted = {known[domain]} if domain in known else set(known.values())
                    if wanted and not wanted & given:
                        yield f"{code}/{domain}.po: does not call {name} by its label: {english}"
                    elif press and not wanted and code == "en" and _LABEL.match(name):
                        yield f"{code}/{domain}.po: no button is labelled {name}: {english}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("job", choices=["update", "check"])
    parser.add_argument("domains", nargs="*")
    arguments = parser.parse_args()
    domains = arguments.domains or list(sources())
    if arguments.job == "update":
        for domain in domains:
            update(domain)
        return 0
    found = [problem for domain in domains for problem in problems(domain)]
    found += misnamed_buttons(domains)
    print("\n".join(found) or "The catalogues are complete.")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
