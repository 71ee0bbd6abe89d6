"""Things to place, under conditions. Operators on unknowns make the clues."""

import outwit


class MyPuzzle(outwit.Arrangement):
    """Fill a square with the numbers from 1, so that rows, columns and diagonals sum alike."""

    size: int = 3
    """How many numbers a row has."""

    def rules(self, m: outwit.Model) -> None:
        lines, numbers = range(self.size), range(1, self.size**2 + 1)
        total = sum(numbers) // self.size
        grid = [[m.unknown(f"r{r + 1}c{c + 1}", numbers) for c in lines] for r in lines]
        m.different([cell for row in grid for cell in row], label="each number once")
        for i in lines:
            m.require(sum(grid[i]) == total, label=f"row {i + 1}")
            m.require(sum(row[i] for row in grid) == total, label=f"column {i + 1}")
        m.require(sum(grid[i][i] for i in lines) == total, label="the falling diagonal")
        m.require(sum(grid[i][-1 - i] for i in lines) == total, label="the rising diagonal")
        m.symmetric(grid)

    def scene(self, assignment: dict[str, int]) -> list[list[int | None]]:
        """While a person plays, some unknowns have no value yet."""
        lines = range(1, self.size + 1)
        return [[assignment.get(f"r{r}c{c}") for c in lines] for r in lines]
