"""A game for a score. It may have any number of players, and `start` and `play` may take `dice`."""

from typing import NamedTuple

import outwit


class Row(NamedTuple):
    coins: tuple[int, ...]
    turn: int


class MyPuzzle(outwit.Contest, unit=("coin", "coins")):
    """Take the pile at either end of a row, in turn. Each player wants the most coins."""

    piles: tuple[int, ...] = (3, 9, 1, 2, 7, 4)
    """The coins in each pile."""
    players: int = 2
    """How many take turns."""

    def start(self) -> Row:
        return Row(self.piles, turn=0)

    def turn(self, row: Row) -> int:
        return row.turn

    def moves(self, row: Row) -> list[str]:
        """With none, the game is over."""
        return ["left", "right"][: len(row.coins)]

    def play(self, row: Row, end: str) -> Row:
        rest = row.coins[1:] if end == "left" else row.coins[:-1]
        return Row(rest, (row.turn + 1) % self.players)

    def gains(self, row: Row, end: str) -> list[int]:
        """What a move adds to each player's score."""
        pile = row.coins[0] if end == "left" else row.coins[-1]
        return [pile * (player == row.turn) for player in range(self.players)]

    def scores(self, row: Row) -> list[int]:
        """What each player gets at the end, besides those gains."""
        return [0] * self.players

    @outwit.strategy
    def greedy(self, row: Row) -> str:
        """Take the larger pile."""
        return "left" if row.coins[0] >= row.coins[-1] else "right"
