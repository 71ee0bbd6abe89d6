"""A game of chance. Positions and moves are any values, and numbers are exact."""

from typing import NamedTuple

import outwit


class Table(NamedTuple):
    face: int
    rolls_left: int


class MyPuzzle(outwit.Gamble):
    """Roll a die until you like it or have no rolls left. You are paid what it shows."""

    rolls: int = 3
    """How often you may roll."""

    def start(self) -> Table:
        return Table(face=0, rolls_left=self.rolls)

    def moves(self, table: Table) -> list[str]:
        return ["roll", "stop"]

    def results(self, table: Table, move: str) -> list[tuple[int, Table]]:
        """Each result with its weight: an int or a Fraction."""
        if move == "stop":
            return [(1, Table(table.face, 0))]
        return [(1, Table(face, table.rolls_left - 1)) for face in range(1, 7)]

    def payoff(self, table: Table) -> int | None:
        """None while the game goes on."""
        return table.face if table.rolls_left <= 0 else None

    def show_result(self, before: Table, move: str, after: Table) -> str:
        return f"a {after.face}"

    @outwit.strategy
    def above_average(self, table: Table) -> str:
        """Keep a 4, a 5 or a 6."""
        return "stop" if table.face >= 4 else "roll"
