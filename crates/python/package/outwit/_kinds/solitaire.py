"""Puzzles for one player."""

from abc import abstractmethod
from collections.abc import Hashable, Iterable
from random import Random
from typing import Any

from .._cover import Cover
from .._scene import Picture
from .._text import in_order
from .._values import Abstraction
from .positions import ManyMoves
from .rules import Rules, given


class Solitaire(ManyMoves, Rules):
    """A puzzle for one player, with nothing hidden.

    Write `start` or `starts`, and `moves`, `play` and `is_solved`. Every method must be a pure
    function of its arguments.
    """

    def start(self) -> Any:
        """The position to start from."""
        starts: Iterable[Hashable] = given(self.starts)
        return next(iter(in_order(starts)))

    def starts(self) -> Iterable[Any]:
        """The positions that play may start from. `solve` answers for the worst."""
        return [given(self.start)]

    @abstractmethod
    def moves(self, position: Any, /) -> Iterable[Any]:
        """The legal moves, each once."""

    @abstractmethod
    def play(self, position: Any, move: Any, /) -> Any:
        """The position after a legal move."""

    @abstractmethod
    def is_solved(self, position: Any, /) -> bool:
        """Whether the puzzle is solved."""

    def cost(self, move: Any, /) -> int:
        """What a move adds to the length of a solution. It may be 0."""
        return 1

    def canonical(self, position: Any, /) -> Any:
        """One position for all that are the same puzzle up to a symmetry."""
        return position

    def goals(self) -> Iterable[Any]:
        """Every solved position. That gives a census, and a search from both ends."""
        return ()

    def predecessors(self, position: Any, /) -> Iterable[Any]:
        """The positions one move before. The default is right where each move can be undone."""
        return (self.play(position, move) for move in self.moves(position))

    def ranks(self) -> int | None:
        """How many ranks there are, if `rank` and `unrank` number the positions from 0."""
        return None

    def rank(self, position: Any, /) -> int:
        """The number of a position."""
        return 0

    def unrank(self, rank: int, /) -> Any:
        """The position with this number, or None."""
        return None

    def lower_bound(self, position: Any, /) -> int | None:
        """A length that no solution from here can beat."""
        return None

    def abstractions(self) -> Iterable[Abstraction]:
        """Ways to look at only part of a position, from which tables of lower bounds are built."""
        return ()

    def pattern(self, abstraction: int, position: Any, /) -> int:
        """The number of what the abstraction with this index sees of a position."""
        return 0

    def pays(self, abstraction: int, position: Any, move: Any, /) -> bool:
        """Whether the abstraction with this index counts the cost of a move."""
        return True

    def unsolvable(self, position: Any, /) -> str | None:
        """The name of a theorem by which this position cannot be solved, if one applies."""
        return None

    def cover(self, start: Any, /) -> Cover | None:
        """The same rules from a start, told as an exact cover, if they are one."""
        return None

    def merge(self, position: Any, /) -> Any:
        """One position for all that have the same future under the same moves."""
        return position

    def sample_start(self, rng: Random, /) -> Any:
        """A random start."""
        return rng.choice([*in_order(given(self.starts))])

    def frames(self, position: Any, move: Any, /) -> Iterable[Picture]:
        """A move as a strip of pictures, the last being its result."""
        return ()

    def _starts(self) -> Iterable[Any]:
        starts: Iterable[Any] = given(self.starts)
        return starts
