"""The one game that every puzzle is."""

from abc import abstractmethod
from collections.abc import Hashable, Iterable
from random import Random
from typing import Any

from .._numbers import Exact
from .._scene import Picture, selected
from .._text import find, find_start, in_order, text, why_not_among
from .._values import Outcome
from .rules import Rules, given


class Puzzle(Rules):
    """The player moves, knowing only the views so far, and the adversary replies, knowing all.

    Write `starts`, `view`, `moves`, `replies`, `apply` and `outcome`. Every method must be a pure
    function of its arguments.
    """

    @abstractmethod
    def starts(self) -> Iterable[Any]:
        """The states that the adversary may start from."""

    @abstractmethod
    def view(self, state: Any, /) -> Any:
        """What the player sees of a state; None for nothing."""

    @abstractmethod
    def moves(self, view: Any, /) -> Iterable[Any]:
        """The player's legal moves, each once. A player with none has lost."""

    @abstractmethod
    def replies(self, state: Any, move: Any, /) -> Iterable[Any]:
        """The adversary's legal replies, each once; `[None]` where it has no choice."""

    @abstractmethod
    def apply(self, state: Any, move: Any, reply: Any, /) -> Any:
        """The state after a round."""

    @abstractmethod
    def outcome(self, state: Any, /) -> Outcome | str | None:
        """How the game has ended for the player, or None while it goes on."""

    def observe(self, before: Any, move: Any, reply: Any, after: Any, /) -> Any:
        """What a round shows, where that is an event and not a function of the state."""
        return self.view(after)

    def cost(self, move: Any, reply: Any, /) -> int:
        """What a round adds to the length. Rounds that look alike must cost the same."""
        return 1

    def start_weight(self, state: Any, /) -> Exact:
        """How likely a start is beside the others, for `odds`."""
        return 1

    def reply_weight(self, state: Any, move: Any, reply: Any, /) -> Exact:
        """How likely a reply is beside the others, for `odds`."""
        return 1

    def shows_all(self) -> bool:
        """Whether every view tells the player the whole state."""
        return False

    def merge(self, state: Any, /) -> Any:
        """One state for all that have the same future under the same moves."""
        return state

    def check_move(self, view: Any, move: Any, /) -> str | None:
        """Why a move is illegal, or None."""
        return why_not_among(self.moves(view), move, self.show_move)

    def check_reply(self, state: Any, move: Any, reply: Any, /) -> str | None:
        """Why a reply is illegal, or None."""
        return why_not_among(self.replies(state, move), reply, self.show_reply)

    def sample_start(self, rng: Random, /) -> Any:
        """A random start."""
        starts: list[Hashable] = [*in_order(given(self.starts))]
        return rng.choices(starts, [self.start_weight(start) for start in starts])[0]

    def sample_move(self, view: Any, rng: Random, /) -> Any:
        """A random legal move, or None where there is none."""
        return rng.choice([*in_order(self.moves(view))] or [None])

    def sample_reply(self, state: Any, move: Any, rng: Random, /) -> Any:
        """A random legal reply."""
        replies = [*in_order(self.replies(state, move))]
        return rng.choices(replies, [self.reply_weight(state, move, it) for it in replies])[0]

    def show_state(self, state: Any, /) -> str:
        """A state on one line."""
        return text(state)

    def show_view(self, view: Any, /) -> str:
        """A view on one line. Different views need different text, and "?" is seeing nothing."""
        return "?" if view is None else text(view)

    def show_move(self, move: Any, /) -> str:
        """A move on one line. Empty text means that the player had no choice to make."""
        return text(move)

    def show_reply(self, reply: Any, /) -> str:
        """A reply on one line. Empty text means that the adversary had no choice to make."""
        return "" if reply is None else text(reply)

    def parse_start(self, text: str, /) -> Any:
        """Read one of the starts, or raise ValueError."""
        return find_start(given(self.starts), text, self.show_state, "parse_start")

    def parse_move(self, view: Any, text: str, /) -> Any:
        """Read a move, which need not be legal, or raise ValueError."""
        return find(self.moves(view), text, self.show_move)

    def parse_reply(self, state: Any, move: Any, text: str, /) -> Any:
        """Read a reply, which need not be legal, or raise ValueError."""
        return find(self.replies(state, move), text, self.show_reply)

    def scene(self, state: Any, /) -> Picture:
        """A picture of the whole state."""
        return None

    def view_scene(self, view: Any, /) -> Picture:
        """A picture of what the player sees, for playing."""
        return None

    def seen_scene(self, move: Any, view: Any, /) -> Picture:
        """A picture of a move and of what it showed."""
        return None

    def frames(self, state: Any, move: Any, reply: Any, /) -> Iterable[Picture]:
        """A round as a strip of pictures, the last being its result."""
        return ()

    def select(self, view: Any, cells: list[int], /) -> Any:
        """The move that these cells of the `view_scene` mean, or None."""
        return selected(cells, self.view_scene, view)
