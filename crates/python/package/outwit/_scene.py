"""A position described once, for the terminal, the page and a notebook to draw."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias, get_args

from ._mutable import is_numpy, key
from ._text import text

_Shape: TypeAlias = Literal["tile", "glass", "disc", "empty", "hole", "die", "edge"]
_Gesture: TypeAlias = Literal["tap", "pair", "rectangle", "one_per_row"]
_COLOURS = 10


@dataclass(frozen=True)
class Cell:
    """One cell of a `Scene`."""

    label: str = ""
    shape: _Shape = "tile"
    side: Literal["first", "second"] | None = None
    """The side whose colour it has."""
    colour: int | None = None
    """A colour of its own, from 0 to 9. Text does not show it, so give a label too."""
    highlighted: bool = False
    dark: bool = False
    """Whether the square under it is dark."""
    upside_down: bool = False
    move: Any = None
    """The move that a person makes by picking it, or its part of a move of several cells."""
    glyph: str | None = None
    """What text shows in place of the shape and the label."""
    joined: int | None = None
    """In a grid, neighbours with one number are drawn as one piece."""
    ends: tuple[int, int] | None = None
    """The two cells that an edge joins."""

    def __post_init__(self) -> None:
        if not isinstance(self.label, str):
            object.__setattr__(self, "label", text(self.label))
        for flag in ("highlighted", "dark", "upside_down"):
            object.__setattr__(self, flag, bool(getattr(self, flag)))
        if self.shape not in get_args(_Shape):
            raise ValueError(f"a shape is one of {get_args(_Shape)}, not {self.shape!r}")
        if self.side not in ("first", "second", None):
            raise ValueError(f"a side is 'first' or 'second', not {self.side!r}")
        if self.colour is not None and self.colour not in range(_COLOURS):
            raise ValueError(f"a colour is a number from 0 to 9, not {self.colour!r}")

    @classmethod
    def edge(cls, one: int, other: int, **details: Any) -> "Cell":
        """A line between two cells, for a scene's `edges`. It may have a side and a move."""
        return cls(shape="edge", ends=(one, other), **details)


_EMPTY = Cell(shape="empty")
_HOLE = Cell(shape="hole")
_MARKS = {
    "": _EMPTY,
    " ": _EMPTY,
    ".": _EMPTY,
    "#": _HOLE,
    "X": Cell(shape="disc", side="first"),
    "O": Cell(shape="disc", side="second"),
}


def _cell(value: object) -> Cell:
    if isinstance(value, Cell):
        return value
    if value is None:
        return _EMPTY
    return _MARKS[value] if isinstance(value, str) and value in _MARKS else Cell(text(value))


def _edge(value: Any) -> Cell:
    if isinstance(value, Cell) and value.ends:
        return value
    one, other = value
    return Cell(shape="hole", ends=(one, other))


@dataclass(frozen=True)
class Scene:
    """A picture of a position. Make one with `rows`, `grid`, `hex`, `ring`, `stacks` or `graph`.

    A cell may be a `Cell`, or any value: None and "." are empty, "#" is a hole, "X" and "O" are the
    two sides' pieces, and anything else is a tile with that label. Cells are numbered from 0.
    """

    layout: Literal["grid", "hex", "ring", "stacks", "graph"]
    cols: int
    cells: tuple[Cell, ...]
    caption: str = ""
    title: str = ""
    """A word or two that names this frame of a round."""
    arrows: tuple[tuple[int, int], ...] = ()
    gesture: _Gesture | int | tuple[Literal["spell"], int] | None = None
    """How a person picks the cells of a move. A number n is any cells, each up to n times,
    and `("spell", n)` is n cells in turn."""
    spin: tuple[int, int] | None = None
    """The corners of a rectangle that made a half turn since the picture before."""
    carry: tuple[int, ...] | None = None
    """For each cell, the cell that its piece came from."""
    edges: tuple[Any, ...] = ()
    """Lines, each a pair of cells' numbers or a `Cell.edge`. They are numbered after the cells."""
    regions: tuple[tuple[str, tuple[int, ...]], ...] = ()
    """Groups of cells to outline, each with a label, which may be empty."""
    counters: tuple[tuple[str, Any], ...] = ()
    """Named numbers to show under the cells. A dict will do."""
    places: tuple[tuple[float, float], ...] = ()
    """Where each cell of a graph stands."""

    def __post_init__(self) -> None:
        vars(self).update(
            cells=tuple(map(_cell, self.cells)),
            arrows=tuple(map(tuple, self.arrows)),
            edges=tuple(map(_edge, self.edges)),
            regions=tuple((text(name) if name else "", (*cells,)) for name, cells in self.regions),
            counters=tuple((text(name), text(it)) for name, it in dict(self.counters).items()),
        )
        groups = [*self.arrows, *(it.ends for it in self.edges), *(it[1] for it in self.regions)]
        for cell in [
            *(cell for group in groups for cell in group),
            *(self.spin or ()),
            *(self.carry or ()),
        ]:
            if cell not in range(len(self.cells)):
                raise ValueError(f"a scene of {len(self.cells)} cells has no cell {cell!r}")
        if isinstance(self.gesture, str) and self.gesture not in get_args(_Gesture):
            raise ValueError(f"a gesture is a number or one of {get_args(_Gesture)}")

    @classmethod
    def rows(cls, rows: str | Iterable[Iterable[object]], **details: Any) -> "Scene":
        """A grid from its rows, or from text with a line for each. Short rows are filled out."""
        listed = [list(row) for row in (rows.splitlines() if isinstance(rows, str) else rows)]
        cols = max(map(len, listed), default=0)
        cells = [cell for row in listed for cell in row + [None] * (cols - len(row))]
        return cls.grid(cols, cells, **details)

    @classmethod
    def grid(cls, cols: int, cells: Iterable[Any], **details: Any) -> "Scene":
        """A grid, given row by row."""
        return cls("grid", cols, tuple(cells), **details)

    @classmethod
    def hex(cls, cols: int, cells: Iterable[Any], **details: Any) -> "Scene":
        """Hexagons, each row half a cell to the right of the one above."""
        return cls("hex", cols, tuple(cells), **details)

    @classmethod
    def ring(cls, cells: Iterable[Any], **details: Any) -> "Scene":
        """A ring, given clockwise from the top."""
        return cls("ring", 0, tuple(cells), **details)

    @classmethod
    def stacks(cls, height: int, pegs: Iterable[tuple[Any, Any]], **details: Any) -> "Scene":
        """Pegs with room for so many pieces, each as its base and its pieces from the bottom.

        All of a peg carries its base's move, but for a piece that has its own.
        """
        columns = [[_cell(base), *map(_cell, pieces)] for base, pieces in pegs]
        levels = reversed(range(max([height + 1, *map(len, columns)])))

        def cell(column: list[Cell], level: int) -> Cell:
            piece = column[level] if level < len(column) else _EMPTY
            return replace(piece, move=column[0].move) if piece.move is None else piece

        cells = tuple(cell(column, level) for level in levels for column in columns)
        return cls("stacks", len(columns), cells, **details)

    @classmethod
    def graph(cls, nodes: Iterable[tuple[float, float, Any]], **details: Any) -> "Scene":
        """Cells that stand anywhere, each as (across, down, cell). Join them with `edges`."""
        listed = list(nodes)
        places = tuple((float(across), float(down)) for across, down, _ in listed)
        return cls("graph", len(listed), tuple(it[2] for it in listed), places=places, **details)


Picture: TypeAlias = Scene | str | Iterable[object] | None
"""What a method may return for a scene: one, text with a line a row, rows, or one row."""


def as_scene(picture: Picture, *, is_tapped: bool) -> object:
    """A `Scene` if the picture can be one, and otherwise as it is, to be refused."""
    if isinstance(picture, str):
        picture = Scene.rows(picture)
    elif isinstance(picture, Iterable):
        items: list[Any] = list(picture)
        is_rows = all(
            isinstance(it, list | tuple | range) or is_numpy(it, "ndarray") for it in items
        ) or (all(isinstance(item, str) for item in items) and any(len(item) > 1 for item in items))
        picture = Scene.rows(items if is_rows else [items])
    if isinstance(picture, Scene) and not picture.cells:
        picture = replace(picture, cells=(_EMPTY,))
    if isinstance(picture, Scene) and picture.gesture is None:
        is_tapped = is_tapped or any(
            cell.move is not None for cell in picture.cells + picture.edges
        )
        picture = replace(picture, gesture="tap" if is_tapped else None)
    return picture


_last_drawn: tuple[object, object] = None, None
"""To find the cells of a move, the page tries many picks on one picture."""


def selected(cells: list[int], draw: Callable[..., Picture], *args: object) -> Any:
    """The move that these cells of a picture carry: one cell's, or the tuple of several."""
    global _last_drawn
    drawn, scene = _last_drawn
    if drawn != (asked := (draw, key(args))):
        _last_drawn = asked, (scene := as_scene(draw(*args), is_tapped=False))
    if not isinstance(scene, Scene) or scene.gesture is None:
        return None
    pickable = scene.cells + scene.edges
    parts = tuple(pickable[cell].move if cell < len(pickable) else None for cell in cells)
    sizes: dict[object, int] = {"tap": 1, "pair": 2, "rectangle": 2}
    if isinstance(scene.gesture, tuple):
        sizes[scene.gesture] = scene.gesture[1]
    if any(part is None for part in parts) or sizes.get(scene.gesture, len(parts)) != len(parts):
        return None
    return parts[0] if scene.gesture == "tap" else parts
