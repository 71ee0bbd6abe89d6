"""What can be read off the author's code without running it, on each version of Python."""

import dis
import inspect
import sys
from collections.abc import Callable, Iterator
from itertools import pairwise
from types import CodeType
from typing import Any

_UNEVALUATED: dict[str, Any] = {}
"""An annotation may name what is imported only for a type checker."""

if sys.version_info >= (3, 14):
    import annotationlib

    _UNEVALUATED["annotation_format"] = annotationlib.Format.FORWARDREF


def annotated(cls: type) -> dict[str, Any]:
    """The annotations of a class itself."""
    if sys.version_info >= (3, 14):
        return annotationlib.get_annotations(cls, format=annotationlib.Format.FORWARDREF)
    return inspect.get_annotations(cls)


def signature(function: Callable[..., Any]) -> inspect.Signature:
    return inspect.signature(function, **_UNEVALUATED)


def takes_dice(member: Any) -> bool:
    """Whether it is a method whose last parameter is named `dice`."""
    try:
        return list(signature(member).parameters)[-1:] == ["dice"]
    except (TypeError, ValueError):
        return False


def names_in(member: object) -> Iterator[str]:
    """The attributes that a method uses, whatever decorates it."""
    if isinstance(member, CodeType):
        yield from member.co_names
        parts: list[object] = list(member.co_consts)
    elif inspect.isclass(member):
        parts = [it for it in vars(member).values() if inspect.isfunction(it)]
    else:
        inner = ("__code__", "__wrapped__", "__func__", "func", "fget")
        parts = [
            inspect.getattr_static(member, name, None) and getattr(member, name) for name in inner
        ]
    for part in parts:
        if isinstance(part, CodeType) or inspect.isfunction(part):
            yield from names_in(part)


def _steps(function: Any) -> list[dis.Instruction]:
    code = getattr(inspect.unwrap(function), "__code__", None)
    steps = dis.get_instructions(code) if code else ()
    return [it for it in steps if it.opname not in ("RESUME", "NOP", "COPY_FREE_VARS")]


def _is_constant(step: dis.Instruction, value: object) -> bool:
    return step.opname in ("LOAD_CONST", "RETURN_CONST") and step.argval is value


def lacks_return(function: Callable[..., Any]) -> bool:
    """Whether it works something out, and yet can return nothing but None."""
    steps = _steps(function)
    return len(steps) > 2 and all(
        _is_constant(step, None) or (_is_constant(before, None) and not step.is_jump_target)
        for before, step in pairwise(steps)
        if step.opname.startswith("RETURN_")
    )


def mentions_true(function: Callable[..., Any]) -> bool:
    return any(_is_constant(step, True) for step in _steps(function))
