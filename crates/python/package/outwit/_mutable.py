"""Lists, dicts, sets and arrays as positions and moves.

The engines keep a private copy of such a value, and compare it by a hashable key. Each call of a
method gets a new copy, which it may change.
"""

import copy
import dataclasses
import enum
import sys
from collections import Counter, OrderedDict, deque
from collections.abc import Hashable
from typing import Any

from ._errors import BrokenRules

_ATOMS = frozenset({int, str, bool, float, type(None)})


def is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def is_numpy(value: object, kind: str) -> bool:
    """Whether it is of NumPy's class with this name. NumPy need not be installed."""
    return isinstance(value, getattr(sys.modules.get("numpy"), kind, ()))


def _like(old: tuple[Any, ...], items: list[Any]) -> tuple[Any, ...]:
    return tuple.__new__(type(old), items)


def plain(value: Any) -> Any:
    """With Python's numbers in place of NumPy's. A value that has none is returned itself."""
    if is_numpy(value, "generic"):
        return value.item()
    if "numpy" in sys.modules and isinstance(value, tuple | list | frozenset | set):
        items = [plain(item) for item in value]
        if any(new is not old for new, old in zip(items, value, strict=True)):
            return _like(value, items) if isinstance(value, tuple) else type(value)(items)
    return value


def _keys(items: Any) -> tuple[Hashable, ...]:
    keys = tuple(items)
    return keys if is_hashable(keys) else tuple(map(key, keys))


def key(value: Any) -> Hashable:
    """Something hashable that is equal for equal values. TypeError where there is none."""
    if isinstance(value, list):
        return list, _keys(value)
    if is_hashable(value):
        hashable: Hashable = value
        return hashable
    if isinstance(value, tuple):
        return _like(value, [key(item) for item in value])
    if isinstance(value, set):
        return frozenset(value)
    if isinstance(value, dict):
        items = [it for it in value.items() if not isinstance(value, Counter) or it[1]]
        return dict, (tuple if isinstance(value, OrderedDict) else frozenset)(_keys(items))
    if isinstance(value, bytearray):
        return bytes(value)
    if isinstance(value, deque):
        return deque, _keys(value)
    if is_numpy(value, "ndarray"):
        return "array", value.shape, _keys(value.ravel().tolist())
    if hasattr(value, "__dataclass_fields__"):
        names = [it.name for it in dataclasses.fields(value) if it.compare]
        return _keys([type(value), *(getattr(value, name) for name in names)])
    raise TypeError(type(value).__name__)


def frozen(value: Any) -> Any:
    """As a key that a person would write: with tuples for lists, and frozensets for sets."""
    if is_hashable(value):
        return value
    if isinstance(value, set):
        return frozenset(value)
    if hasattr(value, "__dataclass_fields__"):
        return tuple(frozen(getattr(value, it.name)) for it in dataclasses.fields(value))
    return tuple(map(frozen, value.items() if isinstance(value, dict) else value))


def copied(value: Any) -> Any:
    """An equal value that shares nothing which can be changed."""
    kind = type(value)
    if kind is list:
        return [it if type(it) in _ATOMS else copied(it) for it in value]
    if is_hashable(value):
        return value
    if isinstance(value, tuple):
        return _like(value, [copied(item) for item in value])
    if kind is dict:
        return {name: it if type(it) in _ATOMS else copied(it) for name, it in value.items()}
    if kind is set or (is_numpy(value, "ndarray") and not value.dtype.hasobject):
        return value.copy()
    if isinstance(value, dict):
        new: Any = copy.copy(value)
        for name, it in value.items():
            new[name] = copied(it)
        return new
    if hasattr(value, "__dataclass_fields__"):
        new = copy.copy(value)
        for name in {*getattr(value, "__dict__", ()), *(it.name for it in dataclasses.fields(new))}:
            object.__setattr__(new, name, copied(getattr(value, name)))
        return new
    is_known = isinstance(value, list | set | deque | bytearray) or is_numpy(value, "ndarray")
    return copy.deepcopy(value) if is_known else value


def freeze(value: object) -> tuple[Hashable, object]:
    """What the extension keeps of a value that is not hashable."""
    return key(value), copied(value)


def _clash(one: object, other: object) -> tuple[object, object] | None:
    """Two parts of equal values whose classes say that they are meant to differ."""
    first, second = type(one), type(other)
    are_named = all(hasattr(it, "_fields") or issubclass(it, enum.Enum) for it in (first, second))
    are_kin = issubclass(first, second) or issubclass(second, first)
    if are_named and not are_kin and first.__name__ != second.__name__:
        return one, other
    if isinstance(one, tuple) and isinstance(other, tuple):
        return next(filter(None, map(_clash, one, other)), None)
    return None


def same(one: object, other: object) -> bool:
    """Whether they are equal. It refuses values that are so only by accident."""
    one, other = key(one), key(other)
    if one != other:
        return False
    if clash := _clash(one, other):
        is_tuple = isinstance(clash[0], tuple)
        raise BrokenRules(
            f"{clash[0]!r} and {clash[1]!r} are of different classes, but Python takes "
            "them to be equal, so they cannot be told apart. Use "
            + ("`@dataclass(frozen=True)` for `NamedTuple`" if is_tuple else "a plain `enum.Enum`")
        )
    return True
