"""From rules to the rule: sweeps, tables and plain data, and the Python that a rule is given as."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import comb, factorial, isqrt

import pytest

import outwit
from outwit import Outcome


class Take(outwit.Duel):
    """Take 1, or a prime that divides the heap."""

    n: int = 30

    def start(self):
        return self.n

    def moves(self, n):
        primes = [p for p in range(2, n + 1) if n % p == 0 and all(p % q for q in range(2, p))]
        return [1, *primes] if n else []

    def play(self, n, taken):
        return n - taken


class Subtract(Take):
    def moves(self, n):
        return [taken for taken in (1, 3, 4) if taken <= n]


class ChangesLate(Take):
    def moves(self, n):
        return range(1, min(n, 3 if n < 50 else 4) + 1)


class Wythoff(outwit.Duel):
    a: int = 20
    b: int = 20

    def start(self):
        return self.a, self.b

    def moves(self, heaps):
        a, b = heaps
        ways = ((a, (1, 0)), (b, (0, 1)), (min(a, b), (1, 1)))
        return [(k * x, k * y) for most, (x, y) in ways for k in range(1, most + 1)]

    def play(self, heaps, taken):
        return heaps[0] - taken[0], heaps[1] - taken[1]


class Strip(outwit.Duel):
    """Paint two adjacent cells."""

    n: int = 180

    def start(self):
        return (self.n,)

    def moves(self, strips):
        return [(i, left) for i, n in enumerate(strips) for left in range(n // 2)]

    def play(self, strips, move):
        i, left = move
        rest = (*strips[:i], left, strips[i] - 2 - left, *strips[i + 1 :])
        return tuple(sorted(n for n in rest if n))

    def parts(self, strips):
        return [(n,) for n in strips]


@dataclass(frozen=True)
class Row:
    coins: str


class Coins(outwit.Duel):
    def start(self):
        return Row("o" * 24)

    def moves(self, row):
        return range(1, min(len(row.coins), 2) + 1)

    def play(self, row, taken):
        return Row(row.coins[taken:])

    def features(self, row):
        return {"coins": len(row.coins)}


def function(found):
    names = {}
    exec(found.python, names)
    return names["rule"]


def test_a_sweep_has_a_rule_that_is_applied_far_away():
    found = outwit.pattern(outwit.sweep(Take, "solve", n=range(1, 25)))
    assert found.rule == "it is a loss exactly when 4 divides n"
    assert (found.basis, found.fitted + found.confirmed) == ("conjecture", 24)
    assert [found.predict(n) for n in (2019, 10**18)] == [Outcome.WIN, Outcome.LOSS]


def test_a_rule_for_positions_is_tried_beyond_the_table_and_plays_there():
    found = outwit.pattern(outwit.table(Wythoff))
    assert found.predict((1618, 2618)) == Outcome.LOSS
    assert function(found)(1618, 2619) == "win"
    assert "Both steps of the proof hold" in str(found)
    assert (
        outwit.trace(Wythoff(300, 300), strategy=found.strategy, adversary="random").outcome
        == "win"
    )


def test_a_rule_that_fails_beyond_the_table_is_withdrawn():
    found = outwit.pattern(outwit.table(ChangesLate))
    assert found.rule is None
    assert "cannot go on" in str(found)
    with pytest.raises(outwit.BadInput, match="no rule was found"):
        found.predict(8)


def test_theorems_make_periods_certain():
    assert outwit.pattern(outwit.table(Subtract)).basis == "theorem"
    found = outwit.pattern(outwit.table(Strip))
    assert "Guy and Smith" in found.theorem
    rule = function(found)
    assert sum(rule(n) == "win" for n in range(1, 10**6 + 1)) == 852938


def test_features_name_the_numbers():
    found = outwit.pattern(outwit.table(Coins))
    assert found.rule == "the side to move loses exactly when 3 divides `coins`"
    assert found.predict(Row("o" * 99)) == Outcome.LOSS
    assert outwit.explain(Coins(), side="second").rule == "move to where 3 divides `coins`"


def test_a_rule_of_ones_own_gets_the_smallest_case_that_breaks_it():
    found = outwit.pattern([1, 2, 4, 8, 16, 31], rule="2**(n - 1)")
    assert (found.holds, found.counterexample.key, found.counterexample.value) == (False, [6], 31)
    assert outwit.pattern([1, 2, 4, 8, 16]).rule is None


def test_what_is_too_large_is_refused():
    with pytest.raises(outwit.BadInput, match="too large"):
        outwit.pattern({n: 2**n - 1 for n in range(1, 9)}).predict(10**18)


@cache
def stern(n):
    return n if n < 2 else stern(n // 2) + n % 2 * stern(n // 2 + n % 2)


@cache
def motzkin(n):
    return (
        1 if n < 2 else motzkin(n - 1) + sum(motzkin(k) * motzkin(n - 2 - k) for k in range(n - 1))
    )


@pytest.mark.parametrize(
    ("term", "last"),
    [
        (lambda n: factorial(n) * 2**n, 8),
        (lambda n: sum(Fraction(n, k) for k in range(1, n + 1)), 9),
        (lambda n: -isqrt(n), 50),
        (lambda n: 4 if n == 2 else (n * n + 1) // 2, 16),
        (lambda n: n & 0x5555 == 0, 70),
        (lambda n: "ab"[(n & n >> 1).bit_count() % 2], 200),
        (lambda n: next(k for k in range(99) if k + comb(k, 2) + comb(k, 3) >= n), 200),
        (stern, 60),
        (motzkin, 22),
    ],
)
def test_the_python_of_a_rule_agrees_with_it(term, last):
    found = outwit.pattern({n: term(n) for n in range(1, last + 1)})
    rule = function(found)
    for n in range(1, 3 * last):
        assert rule(n) == found.predict(n) == term(n)


def test_a_rule_from_odd_cases_says_so():
    found = outwit.pattern({n: n * n for n in range(1, 40, 2)})
    assert "in every case n mod 2 was 1" in str(found)
    with pytest.warns(UserWarning, match="n mod 2 was 1"):
        assert found.predict(14) == 196


def test_a_lost_game_is_given_no_length():
    swept = outwit.sweep("barman", "solve", glasses=range(1, 33), sight="Blind")
    found = outwit.pattern(swept, "length")
    assert (found.predict(64), found.predict(1000)) == (2**64 - 1, None)


class Tracks(outwit.Contest):
    def start(self, dice):
        return dice.randint(1, 100)

    def moves(self, track):
        return [] if track == 42 else ["Next", "Random"]

    def play(self, track, move, dice):
        return track % 100 + 1 if move == "Next" else dice.randint(1, 100)

    def gains(self, track, move):
        return -1

    def scores(self, track):
        return 0


def test_a_range_of_best_moves_is_found():
    found = outwit.pattern(outwit.table(Tracks()))
    nexts = [it for it in range(1, 101) if it != 42 and found.predict(it) == "Next"]
    assert nexts == [*range(29, 42)]


class Heads(outwit.Process):
    n: int = 1

    def start(self):
        return 0

    def step(self, heads, dice):
        return heads + dice.flip()

    def result(self, heads):
        return "done" if heads == self.n else None


def test_a_process_with_one_result_is_about_its_length():
    found = outwit.pattern(outwit.sweep(Heads, "odds", n=range(1, 13)))
    assert (found.field, found.predict(2019)) == ("mean_length", 4038)
