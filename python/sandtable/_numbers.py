"""Checks on the whole numbers that users give, so that an error names the argument."""

import operator
from typing import SupportsIndex

from ._core import Error

MOST_THREADS = 1024


def whole(name: str, number: SupportsIndex, least: int, most: int) -> int:
    try:
        checked = operator.index(number)
    except TypeError:
        raise TypeError(f"`{name}` must be a whole number, not {number!r}") from None
    if not least <= checked <= most:
        raise Error(f"`{name}` must be from {least} to {most}, not {checked}")
    return checked


def as_seed(seed: SupportsIndex) -> int:
    return whole("seed", seed, 0, 2**64 - 1)


def as_threads(threads: SupportsIndex | None) -> int:
    """The core takes 0 for every core."""
    return 0 if threads is None else whole("threads", threads, 1, MOST_THREADS)


def check_format(what: str, found: object, newest: int) -> None:
    if found not in range(1, newest + 1):
        raise Error(
            f"this pickled {what} is of format {found}, "
            f"and this Sandtable reads formats up to {newest}"
        )
