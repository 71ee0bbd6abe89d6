"""Floats as the fractions that they stand for.

A float stands for every number that rounds to it. Of those, `1/3` and `0.1` were meant as the one
with the least denominator, which is found on the way down the Stern-Brocot tree.
"""

import functools
import math
import sys
from fractions import Fraction
from typing import Any, TypeAlias

from ._mutable import is_numpy, plain

Exact: TypeAlias = int | Fraction | float


def _simplest_between(low: Fraction, high: Fraction) -> Fraction:
    """The ends are left out."""
    whole = math.floor(low)
    if whole + 1 < high:
        return Fraction(whole + 1)
    if whole == low:
        return whole + Fraction(1, math.floor(1 / (high - whole)) + 1)
    return whole + 1 / _simplest_between(1 / (high - whole), 1 / (low - whole))


@functools.lru_cache(maxsize=4096, typed=True)
def exact(number: Any) -> Fraction:
    """The simplest fraction that is this number."""
    if isinstance(number, str):
        raise TypeError(number)
    value = Fraction(plain(number))
    if value.denominator == 1 or not isinstance(plain(number), float):
        return value
    if is_numpy(number, "floating"):
        step = sys.modules["numpy"].nextafter
        neighbours = [step(number, type(number)(it)) for it in (-math.inf, math.inf)]
    else:
        neighbours = [math.nextafter(number, it) for it in (-math.inf, math.inf)]
    return _simplest_between(*((value + Fraction(float(it))) / 2 for it in neighbours))
