"""The model that an arrangement's `rules` fills, and pieces to place."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import partial, reduce
from itertools import islice, product, starmap
from typing import Any, TypeAlias

from . import _native
from ._errors import BadInput, BrokenRules
from ._term import Term
from ._text import brief, in_order
from ._things import Code, Things, value_of, whole

Square: TypeAlias = tuple[int, int]
Shape: TypeAlias = str | Iterable[Square]
Board: TypeAlias = Mapping[Square, Any] | Iterable[Iterable[Any]]
"""Terms by (row, column), or rows of terms."""

_MOST_VALUES = 2**20


def _items(items: Iterable[Any]) -> Iterable[Any]:
    return items.values() if isinstance(items, Mapping) else items


def _cells(board: Any) -> Mapping[Any, Any]:
    if isinstance(board, Mapping):
        return board
    rows = list(board)
    if any(isinstance(row, Term) for row in rows):
        return dict(enumerate(rows))
    return {(row, col): it for row, line in enumerate(rows) for col, it in enumerate(line)}


def _squares(cells: Mapping[Any, Any], cure: str) -> None:
    for cell in cells:
        if not (isinstance(cell, tuple) and [type(whole(it)) for it in cell] == [int, int]):
            raise BrokenRules(f"{brief(cell)} is no (row, column): {cure}")


class Model:
    """The unknowns and the clues of an `Arrangement`. Clues with the same label count as one."""

    def __init__(self, draft: _native.Draft, things: Things) -> None:
        self._draft: _native.Draft | None = draft
        self._things = things

    def _open(self) -> _native.Draft:
        if self._draft is None:
            raise BrokenRules("a term can be used only within the call of `rules` that made it")
        return self._draft

    def _node(self, value: Any) -> int:
        if not isinstance(value, Term):
            return self._open().constant(self._things.code(value))
        if value._model is not self:
            raise BrokenRules("a term can be used only within the call of `rules` that made it")
        return value._node

    def _nodes(self, values: Iterable[Any]) -> list[int]:
        if isinstance(values, Term):
            raise BrokenRules(f"a list of terms is needed here, and `{values}` is one term")
        return [self._node(value) for value in _items(values)]

    def _binary(self, sign: str, left: Any, right: Any) -> Term:
        return Term(self, self._open().binary(sign, self._node(left), self._node(right)))

    def _fold(self, sign: str, values: Iterable[Any], if_none: int | None) -> Term:
        nodes = self._nodes(values)
        if not nodes and if_none is None:
            raise BrokenRules(f"`m.{sign}` needs at least one term")
        return Term(
            self, reduce(partial(self._open().binary, sign), nodes or [self._node(if_none)])
        )

    def unknown(self, name: Hashable, values: Iterable[Hashable]) -> Term:
        """A new unknown. Values that are not integers allow only `==`, `!=` and `holds`."""
        if not isinstance(values, Iterable):
            raise BrokenRules(
                f"the values of `{name}` must be listed, as in `range(10)`, and not {brief(values)}"
            )
        codes = map(self._things.code, islice(in_order(values), _MOST_VALUES + 1))
        return Term(self, self._open().unknown(self._things.text(name), list(codes)))

    def flag(self, name: Hashable) -> Term:
        """A new unknown that is 0 or 1, and so is a condition too."""
        return self.unknown(name, (0, 1))

    def all(self, conditions: Iterable[Term | bool]) -> Term:
        """The condition that all of these hold."""
        return self._fold("&", conditions, 1)

    def any(self, conditions: Iterable[Term | bool]) -> Term:
        """The condition that at least one of these holds."""
        return self._fold("|", conditions, 0)

    def min(self, *terms: Any) -> Term:
        """The least of several terms, or of a list of them."""
        return self._fold("min", terms[0] if len(terms) == 1 else terms, None)

    def max(self, *terms: Any) -> Term:
        """The greatest of several terms, or of a list of them."""
        return self._fold("max", terms[0] if len(terms) == 1 else terms, None)

    def _results(self, function: Callable[..., Any], columns: list[list[Code]]) -> Iterable[Any]:
        return starmap(function, product(*value_of(columns, self._things.by_text)))

    def holds(self, test: Callable[..., Any], /, *terms: Any) -> Term:
        """The condition that `test` is true of these terms. It is called at once, for all cases."""

        def fill(columns: list[list[Code]]) -> bytes:
            return bytes(map(bool, self._results(test, columns)))

        return Term(self, self._open().tabulate(self._nodes(terms), fill))

    def apply(self, function: Callable[..., int], /, *terms: Any) -> Term:
        """The integer that `function` makes of these terms, such as an entry of a table."""

        def integer(result: object) -> int:
            if (number := whole(result)) is None:
                raise BrokenRules(f"the function of `m.apply` gave {brief(result)}, not an integer")
            return number

        def fill(columns: list[list[Code]]) -> list[int]:
            return [integer(result) for result in self._results(function, columns)]

        return Term(self, self._open().tabulate(self._nodes(terms), fill))

    def require(self, condition: Term | bool, label: object = None) -> None:
        """The clue that this condition holds."""
        if isinstance(condition, Iterable) or isinstance(label, Term):
            raise BrokenRules("`m.require` takes one condition: join several with `m.all`")
        self._open().require(self._node(condition), _label(label))

    def different(self, terms: Iterable[Any], label: object = None) -> None:
        """The clue that no two of these terms are equal."""
        self._open().different(self._nodes(terms), _label(label))

    def connected(
        self,
        conditions: Board | Mapping[Any, Any] | Iterable[Any],
        links: Iterable[tuple[Any, Any]] | None = None,
        label: object = None,
    ) -> None:
        """The clue that those of the conditions which hold are in one piece, or that none holds.

        Each link is a pair of their keys. On a board, squares that share a side are linked.
        """
        cells = _cells(conditions)
        if links is None:
            _squares(cells, "give `m.connected` the links too")
            links = [
                ((r, c), it) for r, c in cells for it in [(r + 1, c), (r, c + 1)] if it in cells
            ]
        places = {cell: place for place, cell in enumerate(cells)}
        pairs = [(places[one], places[other]) for one, other in links]
        self._open().connected(self._nodes(cells), pairs, _label(label))

    def maximize(self, term: Term | int) -> None:
        """Ask for the solutions in which this term is greatest."""
        self._open().aim(self._node(term), True)

    def minimize(self, term: Term | int) -> None:
        """Ask for the solutions in which this term is least."""
        self._open().aim(self._node(term), False)

    def symmetry(self, pairs: Iterable[tuple[Term, Term]]) -> None:
        """Say that each solution gives another, in which a pair's second is what its first was.

        A pair is two unknowns, or two conditions like `unknown == value`. `count` then also has
        `up_to_symmetry`, under these symmetries and all that they generate.
        """
        self._open().symmetry([(self._node(one), self._node(other)) for one, other in pairs])

    def symmetric(self, board: Board | Mapping[tuple[Square, ...], Term]) -> None:
        """Declare each turn and mirror image that keeps a board's shape as a `symmetry`.

        Give a term for each square, or for each of some `placings`.
        """
        shapes = {_shape(key): term for key, term in _cells(board).items()}
        rows, cols = zip(*(square for shape in shapes for square in shape), strict=True)
        for swap, down, across in product((False, True), (1, -1), (1, -1)):
            new_rows, new_cols = (cols, rows) if swap else (rows, cols)
            top = min(rows) - min(down * it for it in new_rows)
            left = min(cols) - min(across * it for it in new_cols)
            images = [
                frozenset((top + down * it[swap], left + across * it[not swap]) for it in shape)
                for shape in shapes
            ]
            if all(image in shapes for image in images):
                self.symmetry(zip(shapes.values(), map(shapes.__getitem__, images), strict=True))


def _shape(key: Any) -> frozenset[Square]:
    is_placing = isinstance(key, tuple | frozenset) and all(isinstance(it, tuple) for it in key)
    squares = dict.fromkeys(key if is_placing else [key])
    _squares(squares, "give `m.symmetric` rows of terms, or use `m.symmetry`")
    return frozenset(squares)


def _label(label: object) -> str | None:
    if isinstance(label, Term):
        raise BrokenRules(f"`{label}` stands where a label belongs: put the terms in one list")
    return None if label is None else str(label)


def pieces(text: str, /) -> dict[str, tuple[Square, ...]]:
    """The squares of each piece, by its name.

    The text is a family such as "pentominoes", a letter such as "F" or "L3", a rectangle such as
    "1x4", or a picture such as "##/#.".
    """
    return {name: tuple(squares) for name, squares in _native.pieces(text)}


def placings(
    piece: Shape, region: Shape | Square, /, *, turn: bool = True, flip: bool = True
) -> list[tuple[Square, ...]]:
    """Every way to lay a piece in a region, each once, as the (row, column) that it covers.

    The piece is its squares, or text as for `pieces`. The region is its squares, a picture with
    `#` for each, or the (rows, columns) of a rectangle.
    """
    shapes = pieces(piece).values() if isinstance(piece, str) else [piece]
    listed: list[Any] = _native.squares(region) if isinstance(region, str) else list(region)
    if not all(isinstance(it, Iterable) for it in listed):
        if len(listed) != 2:
            raise BadInput(f"a region is a list of (row, column), and not {brief(region)}")
        listed = list(product(range(listed[0]), range(listed[1])))
    squares = [(row, col) for row, col in listed]
    each = (_native.placings([(r, c) for r, c in it], squares, turn, flip) for it in shapes)
    return [tuple(placing) for found in each for placing in found]
