"""One method as the extension calls it: the checks of its purity, and the words for its faults."""

import enum
from collections.abc import Callable, ItemsView, Iterable, Iterator, Mapping
from itertools import chain, islice
from numbers import Number
from typing import Any

from ._errors import BrokenRules, add_note
from ._mutable import copied, is_hashable, key
from ._text import brief, in_order

_ITEMS_COMPARED = 64


def _without_key(value: object) -> str | None:
    """The class of a part that has no key, if the value has such a part."""
    try:
        key(value)
    except TypeError as kind:
        return str(kind)
    return None


def _is_by_identity(value: object) -> bool:
    is_constant = value is None or isinstance(value, enum.Enum) or callable(value)
    return type(value).__eq__ is object.__eq__ and not is_constant


def _snapshot(value: object) -> object:
    """Something that differs once the value has been changed."""
    if _is_by_identity(value):
        slots = {name: getattr(value, name, None) for name in getattr(value, "__slots__", ())}
        return repr(getattr(value, "__dict__", slots))
    if type(value) is tuple and any(map(_is_by_identity, value[:_ITEMS_COMPARED])):
        return [_snapshot(part) for part in value]
    return hash(value) if is_hashable(value) else None


class Method:
    """A method of some rules, or a strategy."""

    def __init__(
        self,
        name: str,
        call: Callable[..., Any],
        *,
        is_pure: bool = True,
        takes_dice: bool = False,
        inspect: Callable[[tuple[Any, ...], Any], None] | None = None,
    ) -> None:
        self.name, self.call, self.is_pure, self._inspect = name, call, is_pure, inspect
        self.takes_dice = takes_dice
        self.raised: BaseException | None = None

    def _spell(self, args: tuple[object, ...]) -> str:
        shown = [*map(brief, args[:-1]), "dice"] if self.takes_dice else map(brief, args)
        return f"`{self.name}({', '.join(shown)})`"

    def carefully(self, *args: object) -> object:
        """Call it twice, and refuse it if it changes its mind, or an argument that is no copy."""
        if not self.is_pure:
            return self.call(*args)
        before = [_snapshot(arg) for arg in args]
        result, first = self._once(args)
        for arg, snapshot in zip(args, before, strict=True):
            if _snapshot(arg) != snapshot:
                raise BrokenRules(
                    f"`{self.name}` changed its argument, which is now {brief(arg)}. The search "
                    "keeps every value: make a new one, and return that"
                )
        # Whoever lends the dice repeats the call, with the same throws.
        second = first if self.takes_dice else self._once(args)[1]
        # What has no key is refused later.
        if first is not second and not _without_key([first, second]) and key(first) != key(second):
            is_opaque = any(map(_is_by_identity, [first, *_items(first)]))
            raise BrokenRules(
                f"{self._spell(args)} answers differently twice: {brief(first)}, and then "
                f"{brief(second)}. "
                + (
                    "Such objects are never equal: use `@dataclass(frozen=True)`, or a tuple"
                    if is_opaque
                    else "It must depend only on its arguments and the puzzle's parameters. For "
                    "chance, write a Contest or a Process, and use their `dice`"
                )
            )
        if self._inspect:
            self._inspect(args, result)
        return result

    def _once(self, args: tuple[object, ...]) -> tuple[object, object]:
        """The result, and as much of it as is compared."""
        result = self.call(*map(copied, args))
        if isinstance(result, Iterator):
            head = [copied(item) for item in islice(result, _ITEMS_COMPARED)]
            return chain(head, result), head
        if isinstance(result, set | dict) or not isinstance(result, Iterable):
            return result, copied(result)
        if not is_hashable(result) or _is_by_identity(result):
            return result, [copied(item) for item in islice(result, _ITEMS_COMPARED)]
        return result, result

    def listed(self, args: tuple[object, ...], result: Any) -> Iterable[Any]:
        """The items of a result that is no plain sequence."""
        return in_order(result)

    def blame(self, args: tuple[object, ...], error: BaseException) -> None:
        """Note on an exception what call it came from."""
        if not isinstance(error, BrokenRules):
            self.raised = error
            add_note(error, f"Outwit was calling {self._spell(args)}.")

    def refuse(
        self, args: tuple[object, ...], result: Any, wanted: str, error: BaseException
    ) -> BaseException:
        """The exception for a result that could not be read as what is wanted."""
        is_unreadable = isinstance(error, TypeError | ValueError | OverflowError | AttributeError)
        if isinstance(error, BrokenRules) or not is_unreadable:
            self.blame(args, error)
            return error
        gave = f"{self._spell(args)} gave {brief(result)}"
        if kind := _without_key(result):
            return BrokenRules(
                f"{gave}. A {kind} is not hashable: make it a dataclass, or give it a `__hash__`"
            )
        cure = ". Is a `return` missing?" if result is None else ""
        is_pair = "weight" in wanted and isinstance(result, tuple | list) and len(result) == 2
        if is_pair and isinstance(result[1], Number) and not isinstance(result[0], Number):
            cure = ". The weight comes first"
        return BrokenRules(f"{gave}, but it must give {wanted}{cure}")


class Results(Method):
    """A gamble's `results`, which may be a mapping."""

    def listed(self, args: tuple[object, ...], result: Any) -> Iterable[Any]:
        if isinstance(result, ItemsView):
            raise BrokenRules(
                f"{self._spell(args)} gave the `.items()` of a mapping, which is ambiguous: a pair "
                "is read as (weight, position). Return the mapping itself, from position to weight"
            )
        if isinstance(result, Mapping):
            return zip(result.values(), result, strict=True)
        return in_order(result)


def _items(result: object) -> list[object]:
    return list(result[:_ITEMS_COMPARED]) if isinstance(result, list | tuple) else []
