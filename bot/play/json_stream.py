"""Reads a JSON document a value at a time, so that a large one is never in memory whole."""

import json
import math
import re
from collections.abc import Callable, Iterator
from typing import Any

MAX_VALUE = 2 * 2**20
"""In characters, of anything that is read by `value`."""
_MAX_KEYS = 100
_CHUNK = 2**16
_LOOKAHEAD = 8
"""A number that ends this near the end of the text may go on in the next chunk."""
_SPACE = re.compile(r"[ \t\r\n]*")


def _finite(text: str) -> float:
    if not math.isfinite(value := float(text)):
        raise ValueError(text)
    return value


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Refuses a repeated key, which readers resolve differently. Being Python, it also lets other threads run."""
    if len(found := dict(pairs)) != len(pairs):
        raise ValueError("a repeated key")
    return found


_decode = json.JSONDecoder(object_pairs_hook=_object, parse_float=_finite, parse_constant=_finite).raw_decode


class JsonStream:
    """Raises `ValueError` or `RecursionError` for a document that is malformed or past a limit."""

    def __init__(self, read: Callable[[int], str]) -> None:
        self._read = read
        self._text, self._at = "", 0

    def _more(self, size: int = _CHUNK) -> bool:
        if more := self._read(size):
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)

    def peek(self) -> str:
        """The next character that is not a space, or "" at the end."""
        while True:
            space = _SPACE.match(self._text, self._at)
            assert space
            self._at = space.end()
            if self._at < len(self._text) or not self._more():
                return self._text[self._at : self._at + 1]

    def _take(self, marks: str) -> str:
        if not (mark := self.peek()) or mark not in marks:
            raise ValueError(f"expected one of {marks}")
        self._at += 1
        return mark

    def value(self) -> Any:
        self.peek()
        while True:
            held = len(self._text) - self._at
            try:
                value, end = _decode(self._text, self._at)
            except json.JSONDecodeError:
                if held >= MAX_VALUE or not self._more(min(max(held, _CHUNK), MAX_VALUE - held)):
                    raise
            else:
                if len(self._text) - end > _LOOKAHEAD or not self._more():
                    self._at = end
                    return value

    def _parts(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        if self.peek() == closing:
            self._take(closing)
            return
        yield
        while self._take("," + closing) == ",":
            yield

    def items(self) -> Iterator[Any]:
        """The values of the list that comes next."""
        return (self.value() for _part in self._parts("[", "]"))

    def keys(self) -> Iterator[str]:
        """The keys of the object that comes next. Read each one's value before asking for the next key."""
        seen: set[int] = set()
        for _part in self._parts("{", "}"):
            key = self.value()
            if not isinstance(key, str) or hash(key) in seen or len(seen) == _MAX_KEYS:
                raise ValueError("a bad or repeated key, or too many")
            seen.add(hash(key))
            self._take(":")
            yield key
