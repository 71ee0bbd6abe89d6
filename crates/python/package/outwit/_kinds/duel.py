"""Games for two."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Any

from .._native import Outlook
from .._values import Outcome
from .positions import ManyMoves
from .rules import Rules


class Duel(ManyMoves, Rules):
    """A game for two, who move in turn with nothing hidden. Endless play is a draw.

    Write `start`, `moves` and `play`. Every method must be a pure function of its arguments.
    """

    @abstractmethod
    def start(self) -> Any:
        """The position before the first move."""

    @abstractmethod
    def moves(self, position: Any, /) -> Iterable[Any]:
        """The legal moves, each once. A side with none has lost, unless `outcome` says not."""

    @abstractmethod
    def play(self, position: Any, move: Any, /) -> Any:
        """The position after a legal move."""

    def outcome(self, position: Any, /) -> Outcome | str | None:
        """How the game has ended for the side to move, or None while it goes on."""
        return None

    def canonical(self, position: Any, /) -> Any:
        """One position for all that are the same game up to a symmetry."""
        return position

    def promise(self, position: Any, move: Any, /) -> int:
        """How good a move looks. The search tries the greatest first."""
        return 0

    def shortlist(self, position: Any, /) -> Iterable[Any]:
        """Some of the moves, of which one wins if any does, and else one draws if any does."""
        return self.moves(position)

    def outlook(self, position: Any, /) -> Outlook | None:
        """What can be told at a glance about a position that is not over."""
        return None

    def parts(self, position: Any, /) -> Iterable[Any] | None:
        """The independent games that a position of an impartial game is the sum of."""
        return None

    def marks(self, position: Any, /) -> tuple[str, str] | None:
        """What the side to move and the other side are called, as in ("X", "O")."""
        return None
