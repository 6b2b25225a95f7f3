"""Reads a control's arguments and picked values by the annotations of its handler.

A parameter may be `str`, `int`, `bool`, a `StrEnum`, a `Literal`, or `Annotated[T, read]`, where `read` turns the text
into a `T` and raises `ValueError` or `LookupError` if it cannot.
"""

import inspect
import re
from collections.abc import Callable, Container, Sequence
from enum import StrEnum
from typing import Annotated, Any, Literal, get_args, get_origin

Reader = Callable[[str], Any]

_INTEGER = re.compile(r"-?[0-9]{1,19}")


def integer(text: str) -> int:
    """One that the database can hold."""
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

    def read(self, args: Sequence[str], values: Sequence[str]) -> tuple[list[Any], dict[str, Any]]:
        """Raises `ValueError` or `LookupError` if they do not fit."""
        try:
            self._in_id.bind(*args)
        except TypeError as error:
            raise ValueError(args) from error
        last = len(self._readers) - 1  # It also reads the rest, if it is `*args`.
        return [self._readers[min(place, last)](arg) for place, arg in enumerate(args)], self._keywords(values)

    def _keywords(self, values: Sequence[str]) -> dict[str, Any]:
        if self._picked is None or (not values and self._picked.default is not self._picked.empty):
            return {}
        annotation = self._picked.annotation
        if get_origin(annotation) is list:
            return {"picked": list(map(_reader(get_args(annotation)[0]), values))}
        (value,) = values
        return {"picked": _reader(annotation)(value)}
