"""A class's fields as parameters: to the plain values that commands read and write, and back."""

import ast
import dataclasses
import enum
import inspect
import json
import sys
import textwrap
import types
import typing
from fractions import Fraction
from itertools import pairwise
from typing import Any

from ._errors import BadInput
from ._kinds.rules import Rules
from ._mutable import is_numpy
from ._source import annotated

Slot = dict[str, Any]
"""The sort of a parameter, and its value as JSON has it."""

_SEQUENCES = (tuple, list, frozenset, set)
_LONGEST_SOURCE = 200
_LARGEST = 2**63
_EXACT_FLOATS = 2**53


def _plain(value: Any) -> Any:
    """The value as JSON. ValueError where it has no such form."""
    if is_numpy(value, "ndarray") or is_numpy(value, "generic"):
        value = value.tolist()
    if isinstance(value, enum.Enum):
        return value.name
    if isinstance(value, Fraction):
        return str(value)
    if isinstance(value, str) or (isinstance(value, int | float) and abs(value) < _LARGEST):
        return value
    if isinstance(value, _SEQUENCES):
        items = [_plain(item) for item in value]
        return sorted(items, key=repr) if isinstance(value, frozenset | set) else items
    raise ValueError(value)


def slot(value: object, annotation: object) -> Slot:
    """How a value is read and written. Without one, its annotation tells."""
    if value is None or value is dataclasses.MISSING:
        kinds = _choices(annotation)
        sorts: dict[object, str] = {bool: "flag", int: "number", str: "text", Fraction: "text"}
        kind = kinds[0] if len(kinds) == 1 else None
        return {"text" if _is_enum(kind) else sorts.get(kind, "other"): None}
    try:
        plain = _plain(value)
    except ValueError:
        return {"text": repr(value)}
    if isinstance(plain, bool):
        return {"flag": plain}
    if isinstance(plain, str) or annotation is Fraction:
        return {"text": str(plain)}
    return {"number" if isinstance(plain, int) and annotation is not float else "other": plain}


def ron(value: object) -> str:
    """A plain value as a command or a scenario writes it."""
    if isinstance(value, list):
        return f"[{', '.join(map(ron, value))}]"
    return "None" if value is None else json.dumps(value, ensure_ascii=False)


def setting(name: str, value: object) -> str:
    """`key=value` for a built-in puzzle, whose strings are in its own notation."""
    try:
        plain = (
            None if value is None else _plain(list(value) if isinstance(value, range) else value)
        )
    except ValueError:
        plain = str(value)
    return f"{name}={plain if isinstance(plain, str) else ron(plain)}"


def _choices(annotation: object) -> list[Any]:
    """What a union may be besides None."""
    is_union = typing.get_origin(annotation) in (typing.Union, types.UnionType)
    kinds = typing.get_args(annotation) if is_union else [annotation]
    return [kind for kind in kinds if kind is not type(None)]


def _is_enum(kind: object) -> bool:
    return isinstance(kind, enum.EnumMeta)


def _named(plain: object, choices: dict[str, object]) -> object:
    if str(plain) in choices:
        return choices[str(plain)]
    alike = [value for name, value in choices.items() if name.lower() == str(plain).lower()]
    if len(alike) == 1:
        return alike[0]
    raise ValueError(f"expected one of {', '.join(choices)}")


def _sequence(plain: Any, kind: Any, parts: tuple[Any, ...]) -> object:
    items = plain if isinstance(plain, list | tuple) else [plain]
    if kind is tuple and parts and parts[-1] is not ...:
        if len(items) != len(parts):
            raise ValueError(f"expected {len(parts)} items")
        return tuple(map(_typed, items, parts))
    return kind(_typed(item, parts[0] if parts else Any) for item in items)


def _typed(plain: Any, annotation: Any) -> object:
    """A plain value as its annotation has it."""
    kinds, origin, parts = (
        _choices(annotation),
        typing.get_origin(annotation),
        typing.get_args(annotation),
    )
    if plain is None and kinds != [annotation]:
        return None
    if kinds != [annotation]:
        return _typed(plain, kinds[0] if len(kinds) == 1 else Any)
    if origin is typing.Literal:
        return _named(plain, {str(part): part for part in parts})
    if _is_enum(annotation):
        return _named(plain, dict(annotation.__members__))
    kind = origin or annotation
    if getattr(kind, "__name__", "") == "ndarray":
        return sys.modules["numpy"].array(plain)
    if kind in _SEQUENCES:
        return _sequence(plain, kind, parts)
    if origin and inspect.isabstract(origin) and issubclass(tuple, origin):
        return _sequence(plain, tuple, (*parts, ...))
    is_number = isinstance(plain, int | float) and not isinstance(plain, bool)
    if kind is int and (isinstance(plain, str) or (is_number and plain == int(plain))):
        if isinstance(plain, float) and abs(plain) > _EXACT_FLOATS:
            raise ValueError("this number is too large")
        return int(plain)
    if kind in (float, Fraction) and (is_number or isinstance(plain, str)):
        return kind(str(plain))
    if kind is str and is_number:
        return str(plain)
    if kind in (int, float, bool, str, Fraction) and type(plain) is not kind:
        raise ValueError(f"expected {'an' if kind is int else 'a'} {kind.__name__}")
    return tuple(_typed(item, Any) for item in plain) if isinstance(plain, list) else plain


def default(field: dataclasses.Field[Any]) -> object:
    """Its default, or `MISSING`."""
    return field.default_factory() if callable(field.default_factory) else field.default


def fields(cls: type[Rules]) -> list[dataclasses.Field[Any]]:
    """Its parameters."""
    return [field for field in dataclasses.fields(cls) if field.init]


def source(rules: Rules) -> str:
    """The call that makes these rules. Parameters that are too long to read leave only a name."""
    values = [(it, getattr(rules, it.name)) for it in fields(type(rules))]
    changed = [(it.name, value) for it, value in values if repr(value) != repr(default(it))]
    given = (f"{name}={it if _is_enum(type(it)) else repr(it)}" for name, it in changed)
    call = f"{type(rules).__name__}({', '.join(given)})"
    return call if len(call) <= _LONGEST_SOURCE and "<" not in call else "puzzle"


def annotations(cls: type[Rules]) -> dict[str, Any]:
    """The type of each parameter, or Any where its annotation cannot be looked up."""

    def resolved(field: dataclasses.Field[Any]) -> Any:
        owner = next(it for it in cls.__mro__ if field.name in annotated(it))
        one = type(
            "One", (), {"__annotations__": {"it": field.type}, "__module__": owner.__module__}
        )
        try:
            return typing.get_type_hints(one, localns=dict(vars(owner)))["it"]
        except NameError:
            return Any

    return {field.name: resolved(field) for field in fields(cls)}


def descriptions(cls: type[Rules]) -> dict[str, str]:
    """The string that stands under each field in the source."""
    found = {}
    for base in reversed(cls.__mro__[: cls.__mro__.index(cls._kind)]):
        try:
            tree = ast.parse(textwrap.dedent(inspect.getsource(base)))
        except (OSError, TypeError, SyntaxError):
            continue
        for first, second in pairwise(getattr(tree.body[0], "body", ())):
            match first, second:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(about))):
                    found[name] = " ".join(about.split())
    return found


def make(cls: type[Rules], slots: dict[str, Slot]) -> Rules:
    """The rules with these parameters."""
    kinds, values = annotations(cls), {}
    for field in fields(cls):
        name, usual, kind = field.name, default(field), kinds[field.name]
        (plain,) = slots[name].values()
        if usual is dataclasses.MISSING and plain is None and _choices(kind) == [kind]:
            raise BadInput(f"the parameter `{name}` has no default: give `{name}=…`")
        if slots[name] == slot(usual, kind) and usual is not dataclasses.MISSING:
            continue
        is_literal = slot(usual, kind) == {"text": repr(usual)} and not isinstance(usual, str)
        try:
            values[name] = ast.literal_eval(plain) if is_literal else _typed(plain, kind)
        except (ValueError, SyntaxError, ZeroDivisionError, OverflowError) as why:
            refusal = BadInput(f"`{name}` cannot be {ron(plain)}: {why}")
            refusal.param = name
            raise refusal from None
    try:
        return cls(**values)
    except ValueError as why:
        raise BadInput(str(why)) from None
