"""Games of chance."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any

from .._numbers import Exact
from .._scene import Picture
from .positions import Positions
from .rules import Rules


class Gamble(Positions, Rules):
    """A game with dice or cards, alone or against an opponent, with nothing hidden.

    Write `start`, `moves`, `results` and `payoff`. Every method must be a pure function of its
    arguments. Endless play pays its rewards and nothing else.
    """

    @abstractmethod
    def start(self) -> Any:
        """The position before the first move."""

    @abstractmethod
    def moves(self, position: Any, /) -> Iterable[Any]:
        """The legal moves, each once. There must be one, unless the game is over."""

    @abstractmethod
    def results(
        self, position: Any, move: Any, /
    ) -> Iterable[tuple[Exact, Any]] | Mapping[Any, Exact]:
        """Pairs (weight, position), or a dict of each position's weight. Any total will do."""

    @abstractmethod
    def payoff(self, position: Any, /) -> Exact | None:
        """What the player gets if the game is over here, or None while it goes on."""

    def opponents_turn(self, position: Any, /) -> bool:
        """Whether the opponent, who wants the payoff small, is the one to move."""
        return False

    def reward(self, position: Any, move: Any, /) -> Exact:
        """What a move by either side adds to the payoff. It may be negative."""
        return 0

    def show_result(self, before: Any, move: Any, after: Any, /) -> str:
        """What chance did, as in "a 4". Different results of a move need different text."""
        return self.show_position(after)

    def frames(self, before: Any, move: Any, after: Any, /) -> Iterable[Picture]:
        """A move and its result as a strip of pictures."""
        return ()
