"""The personal parts of an event's data, by the key convention on `Step.data`."""

from collections.abc import Container, Mapping
from typing import Any

TEXT_KEYS = frozenset({"label", "note", "text"})
_USER_ENDINGS = ("user", "users")


def impersonal(value: Any) -> Any:
    """The data without anything that an erasure could change."""
    if isinstance(value, Mapping):
        return {
            key: impersonal(item)
            for key, item in ((str(key), item) for key, item in value.items())
            if key not in TEXT_KEYS and not key.endswith(_USER_ENDINGS)
        }
    return [impersonal(item) for item in value] if isinstance(value, list | tuple) else value


def scrubbed(value: Any, user_id: int, stand_in: int, words: Container[str], *, theirs: bool) -> Any:
    """Stored data without a user's id and text.

    All text goes from what is `theirs`: their own event, or an object whose `user` they are. Elsewhere only the `words`
    known to be theirs go, such as the names of their models in an opponent's roll.
    """
    if isinstance(value, list):
        return [scrubbed(item, user_id, stand_in, words, theirs=theirs) for item in value]
    if not isinstance(value, dict):
        return value
    theirs = theirs or value.get("user") == user_id
    clean = {}
    for key, item in value.items():
        if key in TEXT_KEYS:
            clean[key] = _blanked(item, None if theirs else words)
        elif key.endswith(_USER_ENDINGS):
            clean[key] = _replaced(item, user_id, stand_in)
        else:
            clean[key] = scrubbed(item, user_id, stand_in, words, theirs=theirs)
    return clean


def _blanked(value: Any, only: Container[str] | None) -> Any:
    if isinstance(value, list):
        return [_blanked(item, only) for item in value]
    if isinstance(value, dict):
        return {key: _blanked(item, only) for key, item in value.items()}
    return "" if isinstance(value, str) and (only is None or value in only) else value


def _replaced(value: Any, user_id: int, stand_in: int) -> Any:
    if isinstance(value, list):
        return [_replaced(item, user_id, stand_in) for item in value]
    return stand_in if value in (user_id, str(user_id)) else value


def strings_in(value: Any) -> set[str]:
    if isinstance(value, dict | list):
        return {found for item in (value.values() if isinstance(value, dict) else value) for found in strings_in(item)}
    return {value} if isinstance(value, str) else set()
