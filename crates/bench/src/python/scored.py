"""As `contestants.py`, for chance and scores. A peer imports Outwit only to share the rules."""

import sys
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import cache, cached_property
from itertools import combinations
from typing import Any

import outwit

Numbers = tuple[int, ...]
Memories = tuple[Numbers, Numbers, int]


def passed(gap: int, one: int, other: int) -> int:
    return (gap + (one == 6) - (one == 1) - (other == 6) + (other == 1)) % 100


class Chase(outwit.Process):
    """Project Euler 227. A state is how far apart the dice are."""

    def start(self) -> int:
        return 50

    def step(self, gap: int, dice: outwit.Dice) -> int:
        return passed(gap, dice.roll(), dice.roll())

    def result(self, gap: int) -> bool | None:
        return True if gap == 0 else None


def called(state: Memories, call: int) -> Memories:
    """The numbers are renamed in the order in which they are held."""
    recent, oldest, gap = state
    gap += (call in recent) - (call in oldest)
    recent = (*(it for it in recent if it != call), call)[-5:]
    oldest = oldest if call in oldest else (*oldest, call)[-5:]
    names = {it: name for name, it in enumerate(dict.fromkeys(recent + oldest), 1)}
    return tuple(names[it] for it in recent), tuple(names[it] for it in oldest), gap


class Memory(outwit.Process):
    """Project Euler 298."""

    def start(self) -> Memories:
        return (), (), 0

    def step(self, state: Memories, dice: outwit.Dice) -> Memories:
        return called(state, dice.roll(10))

    def result(self, state: Memories) -> None:
        return None


class FiveAlike(outwit.Contest):
    """Five dice and three throws. A move is the dice to keep."""

    def start(self, dice: outwit.Dice) -> tuple[Numbers, int]:
        return dice.rolls(5), 2

    def moves(self, position: tuple[Numbers, int]) -> set[Numbers]:
        hand, throws = position
        return {kept for size in range(6) for kept in combinations(hand, size) if throws}

    def play(
        self, position: tuple[Numbers, int], kept: Numbers, dice: outwit.Dice
    ) -> tuple[Numbers, int]:
        return tuple(sorted(kept + dice.rolls(5 - len(kept)))), position[1] - 1

    def scores(self, position: tuple[Numbers, int]) -> bool:
        return len(set(position[0])) == 1


class Knights(outwit.Contest):
    """IMO 2018/4 on 4x4. A position is the bits of each player's stones."""

    @cached_property
    def leaps(self) -> list[int]:
        def is_leap(one: int, other: int) -> bool:
            return abs((one // 4 - other // 4) * (one % 4 - other % 4)) == 2

        return [sum(1 << it for it in range(16) if is_leap(at, it)) for at in range(16)]

    def start(self) -> tuple[int, int]:
        return 0, 0

    def turn(self, stones: tuple[int, int]) -> int:
        return stones[0].bit_count() - stones[1].bit_count()

    def moves(self, stones: tuple[int, int]) -> list[int]:
        free = [at for at in range(16) if not (stones[0] | stones[1]) >> at & 1]
        return free if self.turn(stones) else [at for at in free if not self.leaps[at] & stones[0]]

    def play(self, stones: tuple[int, int], at: int) -> tuple[int, int]:
        red, blue = stones
        return (red, blue | 1 << at) if self.turn(stones) else (red | 1 << at, blue)

    def gains(self, stones: tuple[int, int], at: int) -> int:
        return 0

    def scores(self, stones: tuple[int, int]) -> int:
        return stones[0].bit_count()


class Boxes(outwit.Contest):
    """Dots and Boxes on 2x3, for the lead. A position is the bits of the lines, and the turn."""

    @cached_property
    def beside(self) -> list[list[int]]:
        boxes = [0b1001 << it | 0b11 << 9 + it + it // 3 for it in range(6)]
        return [[box for box in boxes if box >> line & 1] for line in range(17)]

    def closed(self, lines: int, line: int) -> int:
        return sum(box & ~lines == 1 << line for box in self.beside[line])

    def start(self) -> tuple[int, int]:
        return 0, 0

    def turn(self, position: tuple[int, int]) -> int:
        return position[1]

    def moves(self, position: tuple[int, int]) -> list[int]:
        return [line for line in range(17) if not position[0] >> line & 1]

    def play(self, position: tuple[int, int], line: int) -> tuple[int, int]:
        lines, turn = position
        return lines | 1 << line, turn if self.closed(lines, line) else 1 - turn

    def gains(self, position: tuple[int, int], line: int) -> int:
        return self.closed(position[0], line) * (-1 if position[1] else 1)

    def scores(self, position: tuple[int, int]) -> int:
        return 0


def by_minimax(rules: Any) -> object:
    moves, play, gains, scores = rules.moves, rules.play, rules.gains, rules.scores

    @cache
    def worth(position: object) -> Any:
        options = [gains(position, it) + worth(play(position, it)) for it in moves(position)]
        return (min if rules.turn(position) else max)(options) if options else scores(position)

    return worth(rules.start())


def mean_gap(chances: Any) -> str:
    return f"{float(sum(abs(state[2]) * chance for state, chance in chances)):.8f}"


def memory_by_outwit() -> str:
    after = outwit.odds(Memory(), steps=50).distribution
    return mean_gap((state, it.exact or float(it)) for state, it in after.items())


def memory_by_hand() -> str:
    chances = {Memory().start(): Fraction(1)}
    for _ in range(50):
        before, chances = chances, defaultdict(Fraction)
        for state, chance in before.items():
            for call in range(1, 11):
                chances[called(state, call)] += chance / 10
    return mean_gap(chances.items())


def memory_by_icepool() -> str:
    import icepool

    after = icepool.Die([Memory().start()]).map(called, icepool.d10, repeat=50, star=False)
    return mean_gap(zip(after.outcomes(), after.probabilities(), strict=True))


def chase_by_icepool() -> object:
    import icepool

    def step(gap: int, one: int, other: int) -> int:
        return gap and passed(gap, one, other)

    return icepool.mean_time_to_absorb(step, icepool.Die([50]), icepool.d6, icepool.d6)


WAYS: dict[tuple[str, str], Callable[[], object]] = {
    ("euler-227", "mean"): lambda: outwit.odds(Chase()).mean_length.exact,
    ("euler-227", "icepool"): chase_by_icepool,
    ("euler-298", "mean"): memory_by_outwit,
    ("euler-298", "icepool"): memory_by_icepool,
    ("euler-298", "dict"): memory_by_hand,
    ("five-alike", "score"): lambda: outwit.solve(FiveAlike()).scores[0].exact,
    ("knights", "score"): lambda: outwit.solve(Knights()).scores[0].exact,
    ("knights", "minimax"): lambda: by_minimax(Knights()),
    ("boxes", "score"): lambda: outwit.solve(Boxes()).scores[0].exact,
    ("boxes", "minimax"): lambda: by_minimax(Boxes()),
}
PUBLISHED = {"euler-298": "1.76882294", "five-alike": "347897/7558272", "knights": "4"}

if __name__ == "__main__":
    puzzle, way = sys.argv[1:]
    found = str(WAYS[puzzle, way]())
    print(found)
    sys.exit(found != PUBLISHED.get(puzzle, found))
