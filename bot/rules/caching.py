"""A cache for functions of frozen states, whose parts are slow to hash but pass from one state to the next."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, TypeVarTuple

Args = TypeVarTuple("Args")
R = TypeVar("R")
S = TypeVar("S")


def cached_by_identity(
    size: int, parts: Callable[..., tuple[object, ...]] | None = None
) -> Callable[[Callable[[*Args], R]], Callable[[*Args], R]]:
    """Like `lru_cache`, but an argument matches only the very same object, which must be immutable.

    `parts` picks from the arguments all that the answer depends on, if that is less than the whole of them.
    A full cache is emptied. Threads may share it: at worst, each works out the same answer.
    """

    def decorate(function: Callable[[*Args], R]) -> Callable[[*Args], R]:
        kept: dict[tuple[int, ...], tuple[R, object]] = {}

        @wraps(function)
        def cached(*args: *Args) -> R:
            depends_on = parts(*args) if parts else args
            key = (*map(id, depends_on),)
            if (entry := kept.get(key)) is None:
                if len(kept) >= size:
                    kept.clear()
                entry = kept[key] = function(*args), depends_on  # While they live, no other object has their ids.
            return entry[0]

        return cached

    return decorate


def cached_for_each_state(states: int, size: int) -> Callable[[Callable[[S, *Args], R]], Callable[[S, *Args], R]]:
    """The first argument is matched by identity and the others by value, with `size` answers for each state."""

    def decorate(function: Callable[[S, *Args], R]) -> Callable[[S, *Args], R]:
        @cached_by_identity(states)
        def for_state(state: S) -> Any:
            return lru_cache(size)(lambda *args: function(state, *args))

        @wraps(function)
        def cached(state: S, *args: *Args) -> R:
            answer: R = for_state(state)(*args)
            return answer

        return cached

    return decorate
