"""Games that are played for a score."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any

from .._numbers import Exact
from .._scene import Picture
from .chance import may_take_dice, starts_of
from .positions import Positions
from .rules import Rules


class Contest(Positions, Rules):
    """A game for a score, with any number of players, with or without dice, and nothing hidden.

    Write `start`, `moves`, `play` and `scores`, and with several players `turn`. Each player makes
    their own mean score as large as they can. `start` and `play` may have a last parameter `dice`.
    Every method must be a pure function of its arguments and of how the dice fall.
    """

    _throwers = ("start", "play")

    @may_take_dice
    @abstractmethod
    def start(self) -> Any:
        """The position before the first move. It may take `dice`."""

    @abstractmethod
    def moves(self, position: Any, /) -> Iterable[Any]:
        """The legal moves of the player to move, each once. With none, the game is over."""

    @may_take_dice
    @abstractmethod
    def play(self, position: Any, move: Any, /) -> Any:
        """The position after a legal move. It may take `dice`."""

    @abstractmethod
    def scores(self, position: Any, /) -> Exact | Sequence[Exact]:
        """What each player gets at the end. One number is player 0's, and player 1 pays it."""

    def turn(self, position: Any, /) -> int:
        """Who moves, from 0. A player may move twice running."""
        return 0

    def gains(self, position: Any, move: Any, /) -> Exact | Sequence[Exact] | None:
        """What a move adds to the scores, so that they need not be in the position."""
        return None

    def canonical(self, position: Any, /) -> Any:
        """One position for all that are the same game up to a symmetry, with the same turn."""
        return position

    def promise(self, position: Any, move: Any, /) -> int:
        """How good a move looks. The search tries the greatest first."""
        return 0

    def shortlist(self, position: Any, /) -> Iterable[Any]:
        """Some of the moves, of which one is as good as any."""
        return self.moves(position)

    def outlook(self, position: Any, /) -> tuple[int, int] | None:
        """The least and the most that player 0 has still to get, if that is plain at a glance."""
        return None

    def show_player(self, player: int, /) -> str:
        """What answers call a player. The class's keyword `sides` may list the names instead."""
        names: Sequence[str] = self._card.sides or ()
        return names[player] if player < len(names) else f"player {player}"

    def show_result(self, before: Any, move: Any, after: Any, /) -> str:
        """What chance did, as in "a 4". Different results of a move need different text."""
        return self.show_position(after)

    def frames(self, before: Any, move: Any, after: Any, /) -> Iterable[Picture]:
        """A move and its result as a strip of pictures."""
        return ()

    def _starts(self) -> Iterable[Any]:
        return starts_of(self)
