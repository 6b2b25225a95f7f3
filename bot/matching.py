"""Finding what a player means, whatever the case, accents or language."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Generic, TypeVar

from bot.i18n import Text

K = TypeVar("K", bound=Hashable)

_DROPPED = re.compile(r"[\u0300-\u036f·'’]")
_SEPARATORS = re.compile(r"[\W_]+")


def fold(text: str) -> str:
    """Lower case, no accents, and single spaces for punctuation: `Mala-Reputación` is `mala reputacion`."""
    bare = _DROPPED.sub("", unicodedata.normalize("NFKD", text.replace("´", "'").casefold()))
    return _SEPARATORS.sub(" ", bare).strip()


def hyphenated(text: str) -> str:
    """With a hyphen for the minus sign or the dash that a phone puts before a number."""
    return text.replace("−", "-").replace("–", "-")


def spellings(names: Mapping[K, Iterable[str | Text]], simplify: Callable[[str], str]) -> dict[str, K]:
    """Each thing under its simplified names in every language. A name that two share goes to the first."""
    found: dict[str, K] = {}
    for key, known in names.items():
        for name in known:
            for spelling in name.everywhere() if isinstance(name, Text) else (name,):
                found.setdefault(simplify(spelling), key)
    return found


class Names(Generic[K]):
    """Things, each known by any of its names in any language."""

    def __init__(self, names: Mapping[K, Iterable[str | Text]]) -> None:
        self._names = spellings(names, fold)

    def find(self, typed: str) -> K | None:
        return self._names.get(fold(typed))

    def search(self, typed: str) -> list[K]:
        """Those with a name that contains the text, the ones that start with it first. For autocomplete."""
        wanted = fold(typed)
        hits = sorted((name for name in self._names if wanted in name), key=lambda name: not name.startswith(wanted))
        return list(dict.fromkeys(self._names[name] for name in hits))

    def nearest(self, typed: str) -> K:
        """The likeliest meaning of a name that `find` does not know: to suggest, never to act on."""
        wanted = fold(typed[:100])
        close = difflib.get_close_matches(wanted, self._names, n=1, cutoff=0.75)
        if not close and (partial := self.search(wanted)):
            return partial[0]
        return self._names[(close or difflib.get_close_matches(wanted, self._names, n=1, cutoff=0))[0]]
