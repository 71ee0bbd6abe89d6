"""The methods for text and pictures, for every kind whose rules are positions and moves."""

from abc import abstractmethod
from collections.abc import Iterable
from random import Random
from typing import Any

from .._scene import Picture, selected
from .._text import find, find_start, in_order, text, why_not_among
from .rules import given


class Positions:
    """The base of `Solitaire`, `Duel`, `Gamble` and `Contest`."""

    @abstractmethod
    def moves(self, position: Any, /) -> Iterable[Any]:
        """The legal moves, each once."""

    def show_position(self, position: Any, /) -> str:
        """A position on one line. Different positions need different text."""
        return text(position)

    def show_move(self, move: Any, /) -> str:
        """A move on one line."""
        return text(move)

    def parse_position(self, text: str, /) -> Any:
        """Read a position to start from, or raise ValueError."""
        return find_start(self._starts(), text, self.show_position, "parse_position")

    def parse_move(self, position: Any, text: str, /) -> Any:
        """Read a move, which need not be legal, or raise ValueError."""
        return find(self.moves(position), text, self.show_move)

    def features(self, position: Any, /) -> Any:
        """The numbers in which a rule is looked for: a dict of ints and tuples of ints."""
        return {}

    def scene(self, position: Any, /) -> Picture:
        """A picture of a position."""
        return None

    def select(self, position: Any, cells: list[int], /) -> Any:
        """The move that these cells of the scene mean, or None. By default, what they carry."""
        return selected(cells, self.scene, position)

    def _starts(self: Any) -> Iterable[Any]:
        return [given(self.start)]


class ManyMoves(Positions):
    """For the kinds whose moves may be too many to list."""

    def check_move(self, position: Any, move: Any, /) -> str | None:
        """Why a move is illegal, or None."""
        return why_not_among(self.moves(position), move, self.show_move)

    def sample_move(self, position: Any, rng: Random, /) -> Any:
        """A random legal move, or None where there is none."""
        return rng.choice([*in_order(self.moves(position))] or [None])
