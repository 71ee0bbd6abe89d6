"""A game for two, who move in turn. Positions and moves are any values."""

import outwit


class MyPuzzle(outwit.Duel):
    """Take up to `most` matches in turn. Whoever takes the last one wins."""

    matches: int = 21
    """How many lie on the table."""
    most: int = 3
    """How many may be taken at once."""

    def start(self) -> int:
        return self.matches

    def moves(self, left: int) -> range:
        """A side with no move has lost, unless you write `outcome`."""
        return range(1, min(self.most, left) + 1)

    def play(self, left: int, taken: int) -> int:
        return left - taken

    def scene(self, left: int) -> str:
        return "|" * left

    @outwit.strategy
    def multiples(self, left: int) -> int:
        """Leave a multiple of `most` + 1."""
        return left % (self.most + 1) or 1
