"""Games for a score, written as they were posed, against their published answers."""

import functools
from fractions import Fraction
from itertools import combinations, product
from random import Random

import pytest

import outwit


def scores(puzzle, **flags):
    return [it.exact for it in outwit.solve(puzzle, **flags).scores]


class Strip(outwit.Contest):
    """Putnam 2022. The first player wants many cells left bare."""

    cells: int = 10

    def start(self):
        return (self.cells,), 0

    def turn(self, position):
        return position[1]

    def moves(self, position):
        return [(run, at) for run in sorted(set(position[0])) for at in range(run - 1)]

    def play(self, position, move):
        runs, (run, at) = list(position[0]), move
        runs.remove(run)
        return tuple(sorted(filter(None, [*runs, at, run - at - 2]))), 1 - position[1]

    def scores(self, position):
        return sum(position[0])


def test_the_cells_left_bare():
    """The rule that gives the published 290 of 2,020."""
    bare = [n // 7 + (0, 1, 0, 1, 2, 1, 2)[n % 7] for n in range(1, 16)]
    assert [scores(Strip(n))[0] for n in range(1, 16)] == bare


class Ends(outwit.Contest):
    """Project Euler 477."""

    terms: int = 4

    @functools.cached_property
    def row(self):
        row = [0]
        while len(row) < self.terms:
            row.append((row[-1] ** 2 + 45) % 1_000_000_007)
        return row

    def start(self):
        return 0, self.terms - 1

    def turn(self, ends):
        return (self.terms - 1 - ends[1] + ends[0]) % 2

    def moves(self, ends):
        return set(ends) if ends[0] <= ends[1] else ()

    def play(self, ends, end):
        return (ends[0] + 1, ends[1]) if end == ends[0] else (ends[0], ends[1] - 1)

    def gains(self, ends, end):
        return [self.row[end] * (player == self.turn(ends)) for player in (0, 1)]

    def scores(self, ends):
        return 0, 0


def test_the_ends_of_a_row():
    assert [scores(Ends(terms))[0] for terms in (2, 4, 100)] == [45, 4284990, 26365463243]


class Knights(outwit.Contest):
    """IMO 2018/4. A position is the free squares, those free for the first player, and the turn."""

    side: int = 4

    def start(self):
        board = frozenset(product(range(self.side), repeat=2))
        return board, 0

    def turn(self, position):
        return position[1]

    def moves(self, position):
        return position[0]

    def play(self, position, stone):
        safe, turn = position
        hit = {it for it in safe if abs((it[0] - stone[0]) * (it[1] - stone[1])) == 2 and not turn}
        return safe - hit - {stone}, 1 - turn

    def gains(self, position, stone):
        return 1 - position[1]

    def scores(self, position):
        return 0


def test_the_knights():
    assert scores(Knights()) == [4, -4]


class Boxes(outwit.Contest, unit=("box", "boxes")):
    rows: int = 2
    cols: int = 2

    @functools.cached_property
    def boxes(self):
        centres = product(range(1, 2 * self.rows, 2), range(1, 2 * self.cols, 2))
        return [{(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)} for r, c in centres]

    def closed(self, free, line):
        return sum(box & free == {line} for box in self.boxes)

    def start(self):
        return frozenset().union(*self.boxes), 0

    def turn(self, position):
        return position[1]

    def moves(self, position):
        return position[0]

    def play(self, position, line):
        free, turn = position
        return free - {line}, turn if self.closed(free, line) else 1 - turn

    def gains(self, position, line):
        return [self.closed(position[0], line) * (it == position[1]) for it in (0, 1)]

    def scores(self, position):
        return 0, 0


def test_dots_and_boxes():
    answer = outwit.solve(Boxes())
    assert [it.exact for it in answer.scores] == [3, 1]
    assert "3 boxes" in answer.summary


class Truel(outwit.Contest, sides=("the poor shot", "Ann", "Bob")):
    """A position is the living, from the one to shoot."""

    def start(self, dice):
        return dice.shuffled(range(3))

    def turn(self, living):
        return living[0]

    def moves(self, living):
        return [*living[1:], "air"] if len(living) > 1 else []

    def play(self, living, target, dice):
        is_hit = dice.flip(0.5 if living[0] == 0 else 1)
        return tuple(it for it in (*living[1:], living[0]) if not (is_hit and it == target))

    def scores(self, living):
        return [it in living for it in range(3)]


def test_the_truel():
    assert scores(Truel()) == [Fraction(1, 2), Fraction(1, 4), Fraction(1, 4)]
    assert "poor shot" in str(outwit.solve(Truel()))
    assert outwit.solve(Truel(), start="(0, 1, 2)").start == (0, 1, 2)


class Showcase(outwit.Contest):
    """In fives. A position is the sums of those who are done, and the next one's first spin."""

    def start(self, dice):
        return (), dice.roll(20)

    def turn(self, position):
        return len(position[0])

    def moves(self, position):
        return ["stay", "spin"] if len(position[0]) < 3 else []

    def play(self, position, move, dice):
        done, total = position
        total += dice.roll(20) if move == "spin" else 0
        done = (*done, total if total <= 20 or (len(done) == 2 and not any(done)) else 0)
        done = tuple(it * (it == max(done)) for it in done)
        return done, dice.roll(20) if len(done) < 3 else 0

    def scores(self, position):
        return [Fraction(it > 0, sum(map(bool, position[0]))) for it in position[0]]


def test_the_showcase_showdown():
    rows = outwit.table(Showcase())
    assert [5 * spin for spin in range(1, 21) if rows[(), spin].best == ["spin"]][-1] == 65
    assert 0.305 < sum(rows[(), spin].scores[0].exact for spin in range(1, 21)) / 20 < 0.31


class Jukebox(outwit.Contest):
    def start(self, dice):
        return dice.randint(0, 99)

    def moves(self, ahead):
        return ["next", "random"] if ahead else []

    def play(self, ahead, button, dice):
        return ahead - 1 if button == "next" else dice.randint(0, 99)

    def gains(self, ahead, button):
        return -1

    def scores(self, ahead):
        return 0


def test_the_jukebox():
    assert scores(Jukebox())[0] == Fraction(-177, 14)
    rows = outwit.table(Jukebox())
    assert [ahead for ahead in range(100) if "next" in rows[ahead].best] == list(range(1, 14))
    assert outwit.verify(Jukebox(), lambda ahead: "next" if ahead <= 13 else "random").holds
    assert not outwit.verify(Jukebox(), lambda ahead: "next").holds


class Highest(outwit.Contest):
    """A position is the cards turned, the best so far, and whether that one is showing or held."""

    cards: int = 10
    deck: int = 100

    def start(self, dice):
        return 1, dice.roll(self.deck), "shown"

    def moves(self, position):
        turned, _, best_is = position
        return [] if turned == self.cards else ["on", "stop"] if best_is == "shown" else ["on"]

    def play(self, position, move, dice):
        turned, best, best_is = position
        if dice.flip(Fraction(best - turned, self.deck - turned)):
            return turned + 1, best, "held" if move == "stop" or best_is == "held" else "gone"
        if move == "stop" or best_is == "held":
            return self.cards, 0, "gone"
        return turned + 1, dice.randint(best + 1, self.deck), "shown"

    def scores(self, position):
        return position[2] != "gone"


def test_stopping_on_the_highest_card():
    rows = outwit.table(Highest())
    stops = [(n, best) for n, best, _ in rows if "stop" in rows[n, best, _].best]
    least = [min(best for turned, best in stops if turned == n) for n in range(1, 10)]
    assert least == [93, 92, 91, 89, 87, 84, 80, 72, 55]
    mean = sum(float(rows[1, card, "shown"].scores[0]) for card in range(1, 101)) / 100
    assert round(mean, 3) == 0.622


class FiveAlike(outwit.Contest):
    def start(self, dice):
        return dice.rolls(5), 2

    def moves(self, position):
        hand, throws = position
        return {kept for n in range(6) for kept in combinations(hand, n)} if throws else ()

    def play(self, position, kept, dice):
        return tuple(sorted(kept + dice.rolls(5 - len(kept)))), position[1] - 1

    def scores(self, position):
        return len(set(position[0])) == 1


def test_five_alike():
    assert scores(FiveAlike())[0] == Fraction(347897, 7558272)


class Guess(outwit.Contest):
    """Project Euler 328. The second player answers."""

    n: int = 8

    def start(self):
        return 1, self.n, None

    def turn(self, position):
        return int(position[2] is not None)

    def moves(self, position):
        low, high, guess = position
        return ["lower", "higher"] if guess else range(low, high + 1) if low < high else ()

    def play(self, position, move):
        low, high, guess = position
        if guess is None:
            return low, high, move
        return (low, guess - 1, None) if move == "lower" else (guess + 1, high, None)

    def gains(self, position, move):
        return 0 if position[2] else -move

    def scores(self, position):
        return 0


def test_guesses_that_cost_their_number():
    assert [scores(Guess(n))[0] for n in (8, 20)] == [-12, -49]


@pytest.mark.parametrize("seed", range(8))
def test_random_games_agree_with_a_plain_recursion(seed):
    rng, players = Random(seed), seed % 4 + 1
    turns = [rng.randrange(players) for _ in range(12)]
    ends = [[Fraction(rng.randrange(10**6), 7) for _ in range(players)] for _ in range(20)]
    leaps = [[rng.sample(range(1, 8), 2) for _ in range(3)] for _ in range(12)]

    class Track(outwit.Contest):
        def start(self):
            return 0

        def turn(self, at):
            return turns[at]

        def moves(self, at):
            return range(3 * (at < 12))

        def play(self, at, move, dice):
            return at + dice.choice(leaps[at][move], [1, 2])

        def scores(self, at):
            return ends[at]

    @functools.cache
    def worth(at):
        if at >= 12:
            return ends[at]
        pairs = (zip(worth(at + one), worth(at + two), strict=True) for one, two in leaps[at])
        means = [[(one + 2 * two) / 3 for one, two in it] for it in pairs]
        return max(means, key=lambda it: it[turns[at]])

    assert scores(Track()) == worth(0)


@pytest.mark.parametrize(
    ("methods", "words"),
    [
        ({"turn": lambda self, ends: 2}, "(0, 3)"),
        ({"turn": lambda self, ends: -1}, "`Mine.turn((0, 3))` gave -1"),
        ({"scores": lambda self, ends: [0, 0, 0]}, "scores"),
        ({"scores": lambda self, ends: {0: 1}}, "one for each player"),
        ({"play": lambda self, ends, end, rng: ends}, "a last parameter named `dice`"),
        ({"moves": lambda self, ends, dice: []}, "`dice` go only to"),
    ],
)
def test_bad_rules_are_named(methods, words):
    with pytest.raises(outwit.BrokenRules) as caught:
        outwit.solve(type("Mine", (Ends,), methods)())
    assert words in str(caught.value)


def test_the_other_questions_take_a_contest():
    assert outwit.hint(Ends()).moves[0].move == 3
    assert next(it.move for it in outwit.trace(Ends(), "optimal").line) == 3
    assert outwit.explain(Ends()).complete
    assert all(outwit.conform(it).holds for it in (Ends(), Truel()))
