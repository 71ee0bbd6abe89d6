"""A solitaire whose solutions are exact covers, as tilings are."""

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass
from typing import Any

from ._text import in_order, text


@dataclass(frozen=True)
class Cover:
    """A solitaire told as an exact cover, so that a colouring can prove it unsolvable."""

    items: Collection[Hashable]
    """What a solution covers exactly once, such as the squares."""
    moves: Mapping[Any, Collection[Hashable]]
    """Every move that can come up, with the items that it covers."""

    def _numbered(self) -> tuple[list[str], list[tuple[Any, list[int]]]]:
        numbers = {item: number for number, item in enumerate(in_order(self.items))}
        moves = [
            (move, [numbers[it] for it in in_order(covered)])
            for move, covered in self.moves.items()
        ]
        return [text(item) for item in numbers], moves
