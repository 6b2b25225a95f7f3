"""Reads a control's arguments and picked values by the annotations of its handler.

A parameter may be `str`, `int`, `bool`, a `StrEnum`, a `Literal`, or `Annotated[T, read]`, where `read` turns the text
into a `T` and raises `ValueError` or `LookupError` if it cannot. A control that does not fit is refused with
`UnknownControl` before its handler runs.
"""

import inspect
import re
from collections.abc import Callable, Container, Sequence
from enum import StrEnum
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from bot.errors import UnknownControl

T = TypeVar("T")
Reader = Callable[[str], Any]

_INTEGER = re.compile(r"-?[0-9]{1,19}")


def integer(text: str) -> int:
    """Reads an integer that fits in the database's 64 bits."""
    if not (_INTEGER.fullmatch(text) and abs(int(text)) < 2**63):
        raise ValueError(text)
    return int(text)


def within(low: int, high: int = 2**63) -> Callable[[str], int]:
    """Reads an integer between these, both included."""

    def read(text: str) -> int:
        if not low <= (value := integer(text)) <= high:
            raise ValueError(text)
        return value

    return read


def one_of(*allowed: Container[str]) -> Callable[[str], str]:
    """Reads a key that is in any of these."""

    def read(text: str) -> str:
        if not any(text in keys for keys in allowed):
            raise ValueError(text)
        return text

    return read


def read_or_refuse(read: Callable[[str], T], text: str) -> T:
    """Apply a reader. A handler calls this itself when the type of one value depends on another."""
    try:
        return read(text)
    except (ValueError, LookupError):
        raise UnknownControl from None


def _reader(annotation: Any) -> Reader:
    if get_origin(annotation) is Annotated:
        read: Reader = get_args(annotation)[1]
        return read
    if get_origin(annotation) is Literal:
        return {str(value): value for value in get_args(annotation)}.__getitem__
    if annotation is bool:
        return {"0": False, "1": True}.__getitem__
    if annotation is int:
        return integer
    return annotation if isinstance(annotation, type) and issubclass(annotation, StrEnum) else str


class Parameters:
    """What a handler takes after `ctx`: the arguments in the id, and a menu's values as the keyword `picked`.

    `picked: T` takes exactly one value, and `picked: list[T]` any number.
    """

    def __init__(self, handler: Callable[..., Any]) -> None:
        _ctx, *parameters = inspect.signature(handler).parameters.values()
        self._picked = next(
            (each for each in parameters if each.kind is each.KEYWORD_ONLY and each.name == "picked"), None
        )
        self._in_id = inspect.Signature([each for each in parameters if each is not self._picked])
        self._readers = [_reader(each.annotation) for each in self._in_id.parameters.values()]

    @property
    def count(self) -> int:
        """How many arguments the id can hold, with `*args` counted as one."""
        return len(self._readers)

    def read(self, args: Sequence[str], values: Sequence[str]) -> tuple[list[Any], dict[str, Any]]:
        """The positional and keyword arguments for the handler. Raises `UnknownControl` if they do not fit."""
        try:
            self._in_id.bind(*args)
        except TypeError:
            raise UnknownControl from None
        last = len(self._readers) - 1  # It also reads the rest, if it is `*args`.
        typed = [read_or_refuse(self._readers[min(place, last)], arg) for place, arg in enumerate(args)]
        return typed, self._keywords(values)

    def _keywords(self, values: Sequence[str]) -> dict[str, Any]:
        if self._picked is None or (not values and self._picked.default is not self._picked.empty):
            return {}
        annotation = self._picked.annotation
        if get_origin(annotation) is list:
            return {"picked": [read_or_refuse(_reader(get_args(annotation)[0]), value) for value in values]}
        if len(values) != 1:
            raise UnknownControl
        return {"picked": read_or_refuse(_reader(annotation), values[0])}
