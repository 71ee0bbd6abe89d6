"""What the kinds with dice share."""

from collections.abc import Callable, Iterable
from typing import Any

from .. import _native
from .._method import Method
from .._source import takes_dice
from .rules import given


def may_take_dice(hook: Callable[..., Any]) -> Callable[..., Any]:
    """Lets a type checker accept the method with the `dice` or without them."""
    return hook


def starts_of(rules: Any) -> Iterable[Any]:
    """All that `start` may give."""
    if not takes_dice(rules.start):
        return [given(rules.start)]
    return _native.falls(Method(f"{type(rules).__name__}.start", rules.start, takes_dice=True))
