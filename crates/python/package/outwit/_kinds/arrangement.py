"""Things to place, under conditions."""

from abc import abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .. import _native
from .._method import Method
from .._model import Model
from .._scene import Picture, selected
from .._things import Code, Things, by_name
from .rules import Rules

if TYPE_CHECKING:
    from .._binding import Binding


class Arrangement(Rules):
    """A puzzle with no moves: place the queens, tile the board, fill the grid.

    Write `rules`. The other methods are given a dict of the unknowns that have a value so far.
    """

    @abstractmethod
    def rules(self, m: Model, /) -> None:
        """State the unknowns, the clues, and perhaps a goal."""

    def show(self, assignment: dict[Any, Any], /) -> str | None:
        """A solution on one line, where there is a better way than to list the unknowns."""
        return None

    def scene(self, assignment: dict[Any, Any], /) -> Picture:
        """A picture of a solution, or of a part of one. A cell's `move` is (name, value)."""
        return None

    def select(self, assignment: dict[Any, Any], cells: list[int], /) -> Any:
        """The (name, value) that these cells of the scene mean. By default, what they carry."""
        return selected(cells, self.scene, assignment)


class Statement:
    """An arrangement's methods, in the extension's names and values."""

    def __init__(self, binding: "Binding") -> None:
        self._methods = dict(binding.methods)
        self._things = Things(binding.ledger.moves if binding.ledger else {})
        self.rules = self._method("rules", self._state)
        self.show = self._method("show", lambda show, codes: show(self._assignment(codes)))
        self.scene = self._method("scene", lambda scene, codes: scene(self._assignment(codes)))
        self.select = self._method("select", self._select)

    def _method(self, name: str, adapter: Callable[..., Any]) -> Method | None:
        own = self._methods[name]
        return own and _Adapted(own, adapter)

    def _assignment(self, codes: list[tuple[str, Code]]) -> dict[Any, Any]:
        return by_name(dict(codes), self._things.by_text)

    def _state(self, rules: Callable[[Model], None], draft: _native.Draft) -> None:
        model = Model(draft, self._things)
        try:
            rules(model)
        finally:
            model._draft = None

    def _select(
        self, select: Callable[..., Any], codes: list[tuple[str, Code]], cells: list[int]
    ) -> object:
        move = select(self._assignment(codes), cells)
        if not (isinstance(move, tuple) and len(move) == 2):
            return move
        return self._things.text(move[0]), self._things.code(move[1])


class _Adapted(Method):
    """A method whose arguments are not the author's own, and so are left out of its faults."""

    def __init__(self, own: Method, adapter: Callable[..., Any]) -> None:
        super().__init__(own.name, lambda *args: adapter(own.call, *args), is_pure=False)
        self._own = own

    def _spell(self, args: tuple[object, ...]) -> str:
        return f"`{self.name}`"

    def blame(self, args: tuple[object, ...], error: BaseException) -> None:
        super().blame(args, error)
        self._own.raised = self.raised
