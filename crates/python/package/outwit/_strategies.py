"""Strategies in Python: functions, objects that remember, and a puzzle's own."""

import inspect
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from ._binding import Binding
from ._contract import is_written, mark_as_strategy, strategies
from ._errors import BadInput
from ._kinds.deduction import Deduction
from ._kinds.rules import Rules, given, hyphenated
from ._method import Method
from ._mutable import copied, key, same
from ._text import in_order
from ._values import Verdict

_Member = TypeVar("_Member", bound=Callable[..., Any])


class Strategy(Protocol):
    """A strategy that remembers. Its memory is a value, so that `verify` can branch on it."""

    def begin(self) -> Any:
        """The memory before the first view."""

    def choose(self, memory: Any, view: Any, /) -> tuple[Any, Any]:
        """The move, and the memory after it."""


def strategy(member: _Member) -> _Member:
    """Mark a puzzle's method as a strategy that commands and scenarios can name.

    It may also mark a class inside the puzzle's, which is made from the puzzle and is a `Strategy`.
    """
    mark_as_strategy(member)
    return member


@dataclass(frozen=True)
class Player:
    """A strategy as the extension calls it."""

    choose: Method
    begin: Method | None = None


@dataclass(frozen=True)
class Recipe:
    """A strategy with a name, not yet made for any rules."""

    name: str
    about: str
    make: Callable[[Binding | None], Player]


class _ByWhatIsPossible:
    """Remembers which secrets are possible, and names their verdict once they have only one."""

    def __init__(self, rules: Deduction, ask: Callable[[tuple[Any, ...]], Hashable]) -> None:
        self._rules, self._ask = rules, ask

    def _hook(self, name: str) -> Callable[[Any], Any]:
        rules = self._rules
        owner = type(rules) if is_written(type(rules), name) else Deduction
        hook: Callable[[Any], Any] = inspect.getattr_static(owner, name).__get__(rules, owner)
        return hook

    def begin(self) -> None:
        return None

    def choose(self, memory: Any, answer: object) -> tuple[Hashable, Hashable]:
        rules, verdict, winning = self._rules, self._hook("verdict"), self._hook("winning_question")
        if memory is None:
            possible = tuple(in_order(given(rules.secrets)))
        else:
            before, asked = memory
            possible = tuple(
                it
                for it in before
                if same(rules.answer(copied(it), copied(asked)), answer)
                and not same(winning(it), asked)
            )
        if winning(possible[0]) is None and len({key(verdict(it)) for it in possible}) == 1:
            return Verdict(possible[0]), None
        question = self._ask(copied(possible))
        return question, (possible, question)


def _player(name: str, source: Any, rules: Rules | None) -> Player:
    if callable(source) and not hasattr(source, "choose"):
        if not isinstance(rules, Deduction):
            return Player(Method(name, source))
        source = _ByWhatIsPossible(rules, source)
    return Player(Method(f"{name}.choose", source.choose), Method(f"{name}.begin", source.begin))


def recipe_for(source: object) -> Recipe:
    """From a function or an object that was given to a question."""
    if inspect.isclass(source):
        raise BadInput(f"give an instance as the strategy: `{source.__name__}()`")
    if not (hasattr(source, "begin") if hasattr(source, "choose") else callable(source)):
        raise BadInput(
            f"{source!r} is no strategy. Give a name, a function from what is seen to a move, or "
            "an object with `begin()` and `choose(memory, view)`"
        )
    name = getattr(source, "__name__", type(source).__name__)
    name = name if name.isidentifier() else "strategy"
    return Recipe(
        name, "", lambda binding: _player(name, source, binding.rules if binding else None)
    )


def own_recipes(cls: type[Rules]) -> list[Recipe]:
    """The strategies that a class marks."""

    def recipe(name: str, member: Any) -> Recipe:
        def make(binding: Binding | None) -> Player:
            rules = binding.rules if binding else None
            is_class: bool = inspect.isclass(member)
            source = member(rules) if is_class else getattr(rules, name)
            return _player(f"{cls.__name__}.{name}", source, rules)

        about = " ".join((member.__doc__ or "").split())
        return Recipe(hyphenated(name), about, make)

    return [recipe(name, member) for name, member in strategies(cls).items()]
