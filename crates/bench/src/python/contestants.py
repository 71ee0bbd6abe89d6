"""Given a puzzle and a way to solve it, prints the answer. Every way calls the same rules."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cache, cached_property
from itertools import product
from typing import Any

import outwit

Numbers = tuple[int, ...]


class Domineering(outwit.Duel):
    """A position is the bits of the squares that are taken, and whose turn it is."""

    rows: int = 5
    cols: int = 6

    @cached_property
    def dominoes(self) -> list[list[int]]:
        squares = range(self.rows * self.cols)
        upright = [1 << it | 1 << it + self.cols for it in squares[: -self.cols]]
        return [upright, [3 << it for it in squares if (it + 1) % self.cols]]

    def start(self) -> tuple[int, int]:
        return 0, 0

    def moves(self, position: tuple[int, int]) -> list[int]:
        taken, side = position
        return [domino for domino in self.dominoes[side] if not domino & taken]

    def play(self, position: tuple[int, int], domino: int) -> tuple[int, int]:
        return position[0] | domino, 1 - position[1]


class Chomp(outwit.Duel):
    """A position is the length of each row."""

    rows: int = 9
    cols: int = 11

    def start(self) -> Numbers:
        return (self.cols,) * self.rows

    def moves(self, bar: Numbers) -> list[tuple[int, int]]:
        return [(row, col) for row, size in enumerate(bar) for col in range(size) if row or col]

    def play(self, bar: Numbers, bite: tuple[int, int]) -> Numbers:
        row, col = bite
        return bar[:row] + tuple(min(size, col) for size in bar[row:])


class Kayles(outwit.Duel):
    """A position is the lengths of the rows of pins, in order."""

    pins: int = 44

    def start(self) -> Numbers:
        return (self.pins,)

    def moves(self, rows: Numbers) -> Iterator[Numbers]:
        for index, row in enumerate(rows):
            for hit in (1, 2):
                for left in range((row - hit) // 2 + 1):
                    yield index, left, row - hit - left

    def play(self, rows: Numbers, move: Numbers) -> Numbers:
        index, left, right = move
        return tuple(sorted(it for it in (*rows[:index], *rows[index + 1 :], left, right) if it))


class ConnectFour(outwit.Duel):
    """A position is the bits of the side to move and of the other, with a gap over each column."""

    rows: int = 5
    cols: int = 5

    def start(self) -> tuple[int, int]:
        return 0, 0

    def moves(self, position: tuple[int, int]) -> list[int]:
        full, height = position[0] | position[1], self.rows + 1
        return [col for col in range(self.cols) if not full >> col * height + self.rows - 1 & 1]

    def play(self, position: tuple[int, int], col: int) -> tuple[int, int]:
        mine, theirs = position
        full = mine | theirs
        return theirs, mine | (full + (1 << col * (self.rows + 1))) & ~full

    def outcome(self, position: tuple[int, int]) -> outwit.Outcome | None:
        mine, theirs = position
        for step in (1, self.rows, self.rows + 1, self.rows + 2):
            pairs = theirs & theirs >> step
            if pairs & pairs >> 2 * step:
                return outwit.Outcome.LOSS
        return outwit.Outcome.DRAW if (mine | theirs).bit_count() == self.rows * self.cols else None


class Mastermind(outwit.Deduction):
    """Four pegs, and six colours."""

    def secrets(self) -> Iterable[Numbers]:
        return product(range(6), repeat=4)

    def questions(self) -> Iterable[Numbers]:
        return self.secrets()

    def answer(self, secret: Numbers, guess: Numbers) -> tuple[int, int]:
        black = sum(one == other for one, other in zip(secret, guess, strict=True))
        return black, sum(min(secret.count(it), guess.count(it)) for it in set(guess)) - black

    def winning_question(self, secret: Numbers) -> Numbers:
        return secret


class EightPuzzle(outwit.Solitaire):
    """From one of the two hardest boards. A move is where the gap goes."""

    def start(self) -> Numbers:
        return 8, 6, 7, 2, 5, 4, 3, 0, 1

    def moves(self, board: Numbers) -> list[int]:
        gap = board.index(0)
        steps = [(-3, gap > 2), (3, gap < 6), (-1, gap % 3 > 0), (1, gap % 3 < 2)]
        return [gap + step for step, is_legal in steps if is_legal]

    def play(self, board: Numbers, place: int) -> Numbers:
        tiles = list(board)
        tiles[board.index(0)], tiles[place] = board[place], 0
        return tuple(tiles)

    def is_solved(self, board: Numbers) -> bool:
        return board == (1, 2, 3, 4, 5, 6, 7, 8, 0)


def by_cache(rules: outwit.Duel) -> str:
    moves, play = rules.moves, rules.play

    @cache
    def wins(position: object) -> bool:
        return any(not wins(play(position, move)) for move in moves(position))

    return "win" if wins(rules.start()) else "loss"


def by_easyai(rules: outwit.Duel) -> str:
    from easyAI import Negamax, TranspositionTable

    class Game:
        """What easyAI asks of a game, with no copying."""

        def __init__(self) -> None:
            self.path = [rules.start()]

        def possible_moves(self) -> Iterable[object]:
            return rules.moves(self.path[-1])

        def make_move(self, move: object) -> None:
            self.path.append(rules.play(self.path[-1], move))

        def unmake_move(self, _: object) -> None:
            self.path.pop()

        def switch_player(self) -> None:
            """The position knows whose turn it is."""

        def is_over(self) -> bool:
            return rules.outcome(self.path[-1]) is not None

        def scoring(self) -> int:
            return -100 if rules.outcome(self.path[-1]) == "loss" else 0

        def ttentry(self) -> object:
            return self.path[-1]

    search = Negamax(25, win_score=90, tt=TranspositionTable())
    search(Game())
    return "draw" if search.alpha == 0 else "win" if search.alpha > 0 else "loss"


def by_deque(rules: outwit.Solitaire) -> int | None:
    moves, play, is_solved, start = rules.moves, rules.play, rules.is_solved, rules.start()
    queue, seen = deque([(start, 0)]), {start}
    while queue:
        position, length = queue.popleft()
        if is_solved(position):
            return length
        for move in moves(position):
            after = play(position, move)
            if after not in seen:
                seen.add(after)
                queue.append((after, length + 1))
    return None


def each_pair(rules: outwit.Deduction) -> None:
    answer, questions = rules.answer, list(rules.questions())
    for secret in rules.secrets():
        for question in questions:
            answer(secret, question)


THREADS = int(sys.argv[3]) if sys.argv[3:] else 1
PUZZLES = {
    "domineering": Domineering,
    "chomp": Chomp,
    "kayles": Kayles,
    "connect-four": ConnectFour,
    "mastermind": Mastermind,
    "eight-puzzle": EightPuzzle,
}
WAYS: dict[str, Callable[[Any], object]] = {
    "outcome": lambda rules: outwit.solve(rules, outcome_only=True).outcome,
    "length": lambda rules: outwit.solve(rules, threads=THREADS).length,
    "mean": lambda rules: outwit.odds(rules, threads=THREADS).mean_length.exact,
    "cache": by_cache,
    "easyai": by_easyai,
    "deque": by_deque,
    "pairs": each_pair,
}
PUBLISHED = {("mastermind", "length"): 5, ("mastermind", "mean"): Fraction(5625, 1296)}

if __name__ == "__main__":
    puzzle, way = sys.argv[1:3]
    found = WAYS[way](PUZZLES[puzzle]())
    print(found)
    sys.exit(found != PUBLISHED.get((puzzle, way), found))
