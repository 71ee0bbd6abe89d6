"""Chance alone."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from typing import Any

from .._errors import BrokenRules
from .._native import Dice
from .._scene import Picture
from .._text import find_start, text
from .chance import may_take_dice, starts_of
from .rules import Rules, hyphenated


class Process(Rules):
    """Something that chance alone decides, written as one would simulate it. Ask for its `odds`.

    Write `start`, `step` and `result`. There may be endlessly many states. Every method must be a
    pure function of its arguments and of how the dice fall.
    """

    _throwers = ("start", "step")

    @may_take_dice
    @abstractmethod
    def start(self) -> Any:
        """The state before the first step. It may take `dice`."""

    @abstractmethod
    def step(self, state: Any, dice: Dice, /) -> Any:
        """The next state."""

    @abstractmethod
    def result(self, state: Any, /) -> Any:
        """How it has ended, or None while it goes on. False and 0 are results."""

    def show_state(self, state: Any, /) -> str:
        """A state on one line. Different states need different text."""
        return text(state)

    def show_result(self, result: Any, /) -> str:
        """A result on one line. Different results need different text."""
        return text(result)

    def parse_state(self, text: str, /) -> Any:
        """Read a state to start from, or raise ValueError."""
        return find_start(self._starts(), text, self.show_state, "parse_state")

    def scene(self, state: Any, /) -> Picture:
        """A picture of a state."""
        return None

    def _starts(self) -> Iterable[Any]:
        return starts_of(self)


def simulation(function: Callable[[Dice], Any]) -> Process:
    """A function of the dice as a process of one step."""
    name = getattr(function, "__name__", "")
    name = name if name.isidentifier() else "simulation"

    class Simulation(Process, name=hyphenated(name)):
        def start(self) -> tuple[()]:
            return ()

        def step(self, state: object, dice: Dice) -> tuple[Any]:
            if (result := function(dice)) is None:
                raise BrokenRules(f"`{name}` gave None, which is no result. Is a `return` missing?")
            return (result,)

        def result(self, state: tuple[Any, ...]) -> Any:
            return state[0] if state else None

        def show_state(self, state: tuple[Any, ...]) -> str:
            return text(state[0]) if state else "the start"

    return Simulation()
