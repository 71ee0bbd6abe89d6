"""The values and the names of an arrangement, which the extension knows as integers and text."""

import operator
from collections.abc import Hashable, Mapping
from numbers import Real
from typing import Any, TypeAlias

from ._errors import BrokenRules
from ._mutable import plain
from ._text import brief, text

Code: TypeAlias = int | str

_TOO_LARGE = 2**62
"""The model refuses this, and names the clue."""


def whole(value: Any) -> int | None:
    """The value as an integer, if it equals one."""
    if type(value) is not int:
        value = plain(value)
        if hasattr(type(value), "__index__"):
            value = operator.index(value)
        elif isinstance(value, Real) and value % 1 == 0:
            value = int(value)  # type: ignore[call-overload]
        else:
            return None
    return int(max(-_TOO_LARGE, min(value, _TOO_LARGE)))


class Things:
    """Gives each thing a text of its own."""

    def __init__(self, by_text: dict[str, Any]) -> None:
        self.by_text = by_text
        self._texts: dict[Hashable, str] = {}

    def text(self, thing: Any) -> str:
        thing = plain(thing)
        try:
            hash(thing)
        except BrokenRules:
            raise
        except TypeError:
            cure = "make it a tuple, or a frozenset"
            raise BrokenRules(f"{brief(thing)} is not hashable: {cure}") from None
        if thing not in self._texts:
            shown = text(thing)
            while [self.by_text.setdefault(shown, thing)] != [thing]:  # A list knows its own NaN.
                shown += "'"
            self._texts[thing] = shown
        return self._texts[thing]

    def code(self, value: Any) -> Code:
        number = whole(value)
        return self.text(value) if number is None else number


def value_of(code: Any, by_text: Mapping[str, Any]) -> Any:
    """The value for a code, or for a list of them. JSON writes a long integer as text."""
    if isinstance(code, list):
        return [value_of(item, by_text) for item in code]
    if not isinstance(code, str):
        return code
    is_integer = code not in by_text and code.removeprefix("-").isdigit()
    return int(code) if is_integer else by_text.get(code, code)


def by_name(codes: Mapping[str, Any], by_text: Mapping[str, Any]) -> dict[Any, Any]:
    """An assignment, with the author's own names and values."""
    return {by_text.get(name, name): value_of(code, by_text) for name, code in codes.items()}
