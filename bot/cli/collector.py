"""Keeps Python's garbage collector from spending time on what it cannot free."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


def collect_seldom() -> None:
    """By default each burst sets off hundreds of collections that free nothing."""
    gc.set_threshold(20_000, 2, 2)  # Higher thresholds save no CPU, and make each pause longer.


@contextmanager
def loading_for_good() -> Iterator[None]:
    """For making what lasts as long as the process. No collection runs meanwhile, and later ones pass over it."""
    gc.disable()
    try:
        yield
        gc.freeze()
    finally:
        gc.enable()
