"""Values as text and back, for rules that say no better."""

import dataclasses
import enum
import functools
import inspect
import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from numbers import Integral
from types import FunctionType, MemberDescriptorType
from typing import Any

from ._errors import BadInput, Illegal
from ._mutable import is_numpy, key, plain
from ._native import is_alike

_CHOICES_LISTED = 12
_LONGEST_IN_A_MESSAGE = 300


def _literal(value: Any, within: tuple[int, ...] = ()) -> str:
    """As `repr`, but the same for equal values and in every run: no address, and sets sorted."""
    kind: Any = type(value)
    if kind is int or kind is str:
        return repr(value)
    if id(value) in within:
        return "..."
    inner = functools.partial(_literal, within=(*within, id(value)))
    if isinstance(value, enum.Enum):
        return str(value.name)
    if kind is tuple:
        return "(" + ", ".join(map(inner, value)) + (",)" if len(value) == 1 else ")")
    if kind is list:
        return "[" + ", ".join(map(inner, value)) + "]"
    if kind is frozenset or kind is set:
        is_numbers = all(isinstance(item, Integral) for item in value)
        texts = map(inner, sorted(value)) if is_numbers else sorted(map(inner, value))
        return "{" + ", ".join(texts) + "}"
    if kind in (dict, defaultdict, Counter):
        keys = [it for it in in_order(set(value)) if kind is not Counter or value[it]]
        return "{" + ", ".join(f"{inner(it)}: {inner(value[it])}" for it in keys) + "}"
    if is_numpy(value, "ndarray") or is_numpy(value, "generic"):
        return repr(value.tolist())
    if kind is FunctionType and value.__name__.isidentifier() and not value.__closure__:
        return str(value.__name__)
    if kind.__repr__ is object.__repr__ and kind.__str__ is not object.__str__:
        return str(value)
    names = _field_names(value)
    if names is None:
        return repr(value)
    fields = (f"{name}={inner(getattr(value, name))}" for name in names)
    return f"{kind.__name__}({', '.join(fields)})"


def _field_names(value: Any) -> list[str] | None:
    """The fields of an object that has no `repr` of its own."""
    kind: Any = type(value)
    if kind.__repr__ is object.__repr__:
        of_class = {name: inspect.getattr_static(kind, name) for name in dir(kind)}
        slots = [name for name, it in of_class.items() if isinstance(it, MemberDescriptorType)]
        names = [*slots, *getattr(value, "__dict__", ())]
        cached = functools.cached_property
        names = [it for it in names if hasattr(value, it) and type(of_class.get(it)) is not cached]
        return names if names or kind is not object else None
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value) if field.repr]
    elif isinstance(value, tuple) and hasattr(value, "_fields"):
        names = list(value._fields)
    else:
        return None
    usual = ", ".join(f"{name}={getattr(value, name)!r}" for name in names)
    return names if repr(value).endswith(f"{kind.__name__}({usual})") else None


def in_order(items: Iterable[Any]) -> Iterable[Any]:
    """The same items. Those of a set come in an order that depends on nothing but themselves."""
    if not isinstance(items, set | frozenset):
        return items
    with suppress(TypeError):
        ordered = sorted(items)
        # Sets within it compare by inclusion, which orders nothing.
        if all(map(operator.lt, ordered, ordered[1:])):
            return ordered
    return sorted(items, key=_literal)


def text(value: object) -> str:
    """A value on one line. A string needs no quotes, unless it could not be typed without."""
    value = plain(value) if isinstance(value, str) else value
    if isinstance(value, str) and not isinstance(value, enum.Enum):
        return value if value and value.isprintable() and value == value.strip() else repr(value)
    return _literal(value).replace("\n", " ")


def brief(value: object) -> str:
    """A value for a message."""
    whole = _literal(value) if type(value).__repr__ is object.__repr__ else repr(value)
    return whole if len(whole) <= _LONGEST_IN_A_MESSAGE else whole[:_LONGEST_IN_A_MESSAGE] + "…"


def _legal(texts: list[str]) -> str:
    if not texts:
        return "there is no legal choice"
    if len(texts) == 1:
        return f"the only legal choice is {texts[0]}"
    listed = texts[:_CHOICES_LISTED] + ["…"] * (len(texts) > _CHOICES_LISTED)
    return f"the legal choices are {', '.join(listed)}"


def why_not_among(choices: Iterable[Any], wanted: Any, show: Callable[[Any], str]) -> str | None:
    """None if it is one of the choices, and otherwise the first few of them."""
    first: list[Any] = []
    wanted = key(wanted)
    for choice in in_order(choices):
        if key(choice) == wanted:
            return None
        if len(first) <= _CHOICES_LISTED:
            first.append(choice)
    return _legal([show(choice) for choice in first])


def find(choices: Iterable[Any], written: str, show: Callable[[Any], str]) -> Any:
    """The choice that has this text, or the only one that has it but for case and punctuation."""
    written = written.strip()
    first: list[str] = []
    alike: dict[str, Any] = {}
    for choice in in_order(choices):
        shown = show(choice)
        if shown == written:
            return choice
        if isinstance(shown, str) and is_alike(written, shown):
            alike.setdefault(shown, choice)
        if len(first) <= _CHOICES_LISTED:
            first.append(shown)
    if len(alike) == 1:
        return alike.popitem()[1]
    meant = " or ".join(f"`{shown}`" for shown in list(alike)[:_CHOICES_LISTED])
    raise Illegal(f"it may mean {meant}" if alike else _legal(first))


def find_start(starts: Iterable[Any], written: str, show: Callable[[Any], str], parser: str) -> Any:
    """As `find`. `parser` names the method that would read any other text."""
    try:
        return find(starts, written, show)
    except Illegal as why:
        cure = f"to start from anywhere else, the rules need a `{parser}`"
        raise BadInput(f"`{written.strip()}` is not a start: {why}\n{cure}") from None
