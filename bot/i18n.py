"""Translation: gettext catalogues, the current language, and numbers, lists and dates in that language."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal

from babel.lists import format_list
from babel.messages.pofile import read_po
from babel.numbers import format_decimal

Language = Literal["es", "ca", "en"]
LANGUAGES: tuple[Language, ...] = ("es", "ca", "en")
LANGUAGE_NAMES: dict[Language, str] = {"es": "Español", "ca": "Català", "en": "English"}
SLASH = "slash name"

_PACKAGE = Path(__file__).parent
# A wheel carries the catalogues inside the package; a checkout keeps them beside it.
LOCALE_DIR = _PACKAGE / "locale" if (_PACKAGE / "locale").is_dir() else _PACKAGE.parent / "locale"

_language: ContextVar[Language] = ContextVar("language", default="en")


def language() -> Language:
    return _language.get()


@contextmanager
def speaking(code: Language) -> Iterator[None]:
    """Render every text inside the block in this language."""
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


def language_of(client_locale: str | None) -> Language:
    """Our language for a Discord locale such as `es-419`. Discord has no Catalan."""
    return "es" if client_locale and client_locale.startswith("es") else "en"


def _key(message: str, context: str | None, plural: str | None = None) -> str:
    """What a translation is found by. With the English `plural`, that of the plural form."""
    if plural:
        message = f"{message}\x00{plural}"
    return f"{context}\x04{message}" if context else message


@cache
def _catalogue(domain: str, code: Language) -> dict[str, str]:
    """Read from the .po file: git ignores .mo files, so they would be missing from wheels and git installs."""
    path = LOCALE_DIR / code / "LC_MESSAGES" / f"{domain}.po"
    if code == "en" or not path.exists():  # The source is in English.
        return {}
    with path.open("rb") as source:
        entries = [each for each in read_po(source) if each.id and each.string and not each.fuzzy]
    found: dict[str, Any] = {}
    for each in entries:
        if isinstance(each.id, str):
            found[_key(each.id, each.context)] = each.string
        else:
            keys = _key(each.id[0], each.context), _key(each.id[0], each.context, each.id[1])
            found.update(zip(keys, each.string or (), strict=False))
    return {sys.intern(key): text for key, text in found.items() if text}  # Interned, so that the languages share keys.


@dataclass(frozen=True, slots=True)
class Text:
    """A message that is translated only when shown: by `str()`, or as the value of another's placeholder."""

    domain: str
    message: str
    context: str | None = None
    plural: str | None = None
    values: Mapping[str, Any] = field(default_factory=dict, hash=False)

    def __str__(self) -> str:
        plural = self.plural if self.plural and self.values["n"] != 1 else None  # The rule of all three languages.
        key = _key(self.message, self.context, plural)
        template = _catalogue(self.domain, _language.get()).get(key, plural or self.message)
        return template.format_map(self.values) if self.values else template

    def format(self, **values: Any) -> "Text":
        return Text(self.domain, self.message, self.context, self.plural, {**self.values, **values})

    def said_in(self, code: Language) -> str:
        with speaking(code):
            return str(self)

    def everywhere(self) -> tuple[str, ...]:
        """The text in each language, for matching what a player types."""
        return tuple(self.said_in(code) for code in LANGUAGES)


class Domain:
    """One catalogue. A module with texts declares `_ = Domain("name")`, which also tells the extractor where they go.

    Placeholders are `{named}`; a plural's count is `{n}`.
    """

    def __init__(self, name: str) -> None:
        self.name = name

    def __call__(self, message: str, /, **values: Any) -> str:
        template = _catalogue(self.name, _language.get()).get(message, message)
        return template.format_map(values) if values else template

    def ngettext(self, singular: str, plural: str, n: int, /, **values: Any) -> str:
        return str(self.lazy_ngettext(singular, plural, n, **values))

    def pgettext(self, context: str, message: str, /, **values: Any) -> str:
        return str(self.lazy_pgettext(context, message, **values))

    def lazy(self, message: str, /, **values: Any) -> Text:
        return Text(self.name, message, values=values)

    def lazy_ngettext(self, singular: str, plural: str, n: int, /, **values: Any) -> Text:
        return Text(self.name, singular, plural=plural, values={"n": n, **values})

    def lazy_pgettext(self, context: str, message: str, /, **values: Any) -> Text:
        return Text(self.name, message, context=context, values=values)

    def slash(self, name: str, /) -> Text:
        """The name of a command or option. Its translations are lower case, without spaces, 32 characters at most."""
        return Text(self.name, name, context=SLASH)


class Listed:
    """Items that read "a, b and c" (or "a, b or c") in whichever language they are shown."""

    def __init__(self, items: Iterable[object], style: Literal["standard", "or"] = "standard") -> None:
        self.items = tuple(items)
        self.style = style

    def __str__(self) -> str:
        return format_list([str(item) for item in self.items], self.style, locale=_babel_locale(language()))


def _babel_locale(code: Language) -> str:
    return "en_GB" if code == "en" else code


def number(value: float | Decimal, pattern: str = "#,##0.#") -> str:
    return format_decimal(value, pattern, locale=_babel_locale(language()))


def percent(chance: Fraction | float) -> str:
    """A chance with one decimal. Only the impossible reads 0.0 and only the certain 100.0."""
    top, bottom = chance.as_integer_ratio()
    tenths = (2000 * top + bottom) // (2 * bottom)
    if tenths == 0 and top:
        return "<" + _percent(1, language())
    if tenths == 1000 and top != bottom:
        return ">" + _percent(999, language())
    return _percent(tenths, language())


@lru_cache(maxsize=4096)
def _percent(tenths: int, code: Language) -> str:
    digits = format_decimal(Decimal(tenths) / 10, "0.0", locale=_babel_locale(code))
    return f"{digits}%" if code == "en" else f"{digits}\N{NO-BREAK SPACE}%"
