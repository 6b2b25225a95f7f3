"""Finding what a player means, whatever the case, accents or language."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Container, Hashable, Iterable, Mapping, Sequence
from typing import Generic, TypeVar

from bot.errors import Correctable, Correction
from bot.i18n import Domain, Listed, Text
from bot.markup import quote

_ = Domain("messages")

K = TypeVar("K", bound=Hashable)

MAX_CANDIDATES = 6
MAX_SUGGESTED = 3
MAX_ACCEPTED = 15
"""Names listed when none is near."""
MIN_LIKENESS = 0.72
"""By `difflib`'s ratio. One slip in four letters passes, and two in six do not."""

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


class UnknownName(Correctable):
    """A failed look-up. Its `candidates` are all the things that an `ambiguous` name fits, or else the near ones."""

    def __init__(
        self,
        text: Text,
        typed: str,
        candidates: Sequence[Hashable],
        *,
        ambiguous: bool = False,
        corrections: Iterable[Correction] = (),
    ) -> None:
        super().__init__(text, corrections, typed=typed, question=ambiguous)
        self.candidates, self.ambiguous = tuple(candidates), ambiguous


def could_be(typed: str, titles: Sequence[str | Text]) -> Text:
    """The usual wording for an ambiguous name. The titles must be safe as Markdown."""
    names = Listed(titles[:MAX_CANDIDATES], "or")
    return _.lazy("“{typed}” could be {names}. Say which.", typed=quote(typed), names=names)


class Names(Generic[K]):
    """Things, each known by any of its names in any language. Names that `simplify` makes equal are the same."""

    def __init__(self, names: Mapping[K, Iterable[str | Text]], simplify: Callable[[str], str] = fold) -> None:
        self._simplify = simplify
        self._given = {key: tuple(known) for key, known in names.items()}
        self._names = spellings(self._given, simplify)

    def find(self, typed: str) -> K | None:
        return self._names.get(self._simplify(typed))

    def search(self, typed: str) -> list[K]:
        """Those with a name that contains the text, the ones that start with it first. For autocomplete."""
        wanted = self._simplify(typed)
        hits = sorted((name for name in self._names if wanted in name), key=lambda name: not name.startswith(wanted))
        return list(dict.fromkeys(self._names[name] for name in hits))

    def with_part(self, typed: str, *, whole_words: bool = True) -> list[K]:
        """Those with a name that the text is part of. An empty text is part of none."""
        if not (wanted := self._simplify(typed)):
            return []
        if not whole_words:
            return self.search(typed)
        return list(dict.fromkeys(key for name, key in self._names.items() if f" {wanted} " in f" {name} "))

    def within(self, text: str) -> K | None:
        """The one thing that the text names, alone or among other words: `US Command Group`."""
        if (found := self.find(text)) is not None:
            return found
        padded = f" {self._simplify(text)} "
        named = {key for name, key in self._names.items() if f" {name} " in padded}
        return named.pop() if len(named) == 1 else None

    def near(self, typed: str, likeness: float = MIN_LIKENESS) -> list[K]:
        """What an unknown name may be a slip for, likeliest first, or nothing: to suggest, never to act on."""
        if not (wanted := self._simplify(typed[:100])):
            return []
        close = difflib.get_close_matches(wanted, self._names, MAX_SUGGESTED, likeness)
        begun = [name for name in self._names if f" {wanted}" in f" {name}"]
        inside = [name for name in self._names if len(name) > 2 and f" {name} " in f" {wanted} "]
        by_word = (name for name in self._names if difflib.get_close_matches(wanted, name.split(), 1, likeness))
        return list(dict.fromkeys(self._names[name] for name in [*close, *begun, *inside] or by_word))[:MAX_SUGGESTED]

    def nearest(self, typed: str) -> K:
        """The least unlike, even if nothing is `near`."""
        if near := self.near(typed):
            return near[0]
        return self._names[difflib.get_close_matches(self._simplify(typed[:100]), self._names, n=1, cutoff=0)[0]]

    def title(self, key: K) -> str | Text:
        """Its first translated name, or else its first."""
        return next((name for name in self._given[key] if isinstance(name, Text)), self._given[key][0])

    def offers(self, keys: Iterable[K]) -> list[Correction]:
        """For each thing, its title and a spelling that finds it."""
        spelt = {key: name for name, key in reversed(self._names.items())}
        return [Correction(self.title(key), spelt[key]) for key in keys]

    def unknown(self, typed: str, wording: Callable[[K], Text], advice: Text | None = None) -> UnknownName:
        """The refusal of a name that fits nothing. `wording` is given the nearest thing.

        When nothing is near, it lists what is accepted instead, and adds the `advice`.
        """
        if near := self.near(typed):
            return UnknownName(wording(near[0]), typed, near, corrections=self.offers(near))
        known = list(dict.fromkeys(self._names.values()))
        titles = [title if isinstance(title, Text) else quote(title) for title in map(self.title, known[:MAX_ACCEPTED])]
        if left := len(known) - len(titles):
            titles.append(_.lazy_ngettext("{n} other", "{n} others", left))
        text = _.lazy("I don't know “{typed}”. Here I accept {names}.", typed=quote(typed), names=Listed(titles, "or"))
        if advice:
            text = _.lazy("{problem} {advice}", problem=text, advice=advice)
        return UnknownName(text, typed, [], corrections=self.offers(known) if len(known) <= MAX_CANDIDATES else ())

    def read_exact(self, typed: str, unknown: Callable[[K], Text], advice: Text | None = None) -> K:
        """For names whose parts could mean something else. Raises `UnknownName`."""
        if (found := self.find(typed)) is None:
            raise self.unknown(typed, unknown, advice)
        return found

    def read(
        self,
        typed: str,
        unknown: Callable[[K], Text],
        ambiguous: Callable[[Sequence[K]], Text],
        *,
        whole_words: bool = True,
        first_among: Sequence[Container[K]] = (),
        advice: Text | None = None,
    ) -> K:
        """The thing with this name, or else the only one with this part of a name. Raises `UnknownName`.

        A part is tried on each group in `first_among`, in turn, before it is tried on all.
        """
        if (found := self.find(typed)) is not None:
            return found
        everywhere = self.with_part(typed, whole_words=whole_words)
        by_group = ([key for key in everywhere if key in group] for group in first_among)
        fitting = next(filter(None, by_group), everywhere)
        if len(fitting) > 1:
            raise UnknownName(ambiguous(fitting), typed, fitting, ambiguous=True, corrections=self.offers(fitting))
        if not fitting:
            raise self.unknown(typed, unknown, advice)
        return fitting[0]
