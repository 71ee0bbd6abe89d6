"""Arrangements: published puzzles written the obvious way, Python's operators, and mistakes."""

import doctest
import operator
import random
import re
from itertools import combinations, pairwise, product
from pathlib import Path

import numpy as np
import pytest

import outwit


def puzzle(rules, **methods):
    members = {"rules": lambda self, m: rules(m), **methods}
    return type("Mine", (outwit.Arrangement,), members)()


class Queens(outwit.Arrangement):
    n: int = 8

    def rules(self, m):
        q = [m.unknown(f"row {r}", range(self.n)) for r in range(self.n)]
        m.different(q, label="one in each column")
        for a, b in combinations(range(self.n), 2):
            m.require(abs(q[a] - q[b]) != b - a)
        m.symmetric([[queen == col for col in range(self.n)] for queen in q])

    def scene(self, queens):
        def cell(name, col):
            return outwit.Cell("Q" if queens.get(name) == col else "", move=(name, col))

        return [[cell(f"row {r}", c) for c in range(self.n)] for r in range(self.n)]


def tiling(pieces, region):
    def rules(m):
        laid = {it: m.flag(it) for it in outwit.placings(pieces, region)}
        for square in sorted({square for it in laid for square in it}):
            m.require(sum(laid[it] for it in laid if square in it) == 1, label=f"cell {square}")
        m.symmetric(laid)

    return puzzle(rules)


def test_queens():
    counted = outwit.count(Queens())
    assert (counted.count, counted.up_to_symmetry) == (92, 12)
    solved = outwit.solve(Queens(n=4))
    assert (solved.outcome, solved.unique) == ("win", False)
    both = [[*it.values()] for it in (solved.assignment, solved.second)]
    assert sorted(both) == [[1, 3, 0, 2], [2, 0, 3, 1]]
    listed = outwit.solutions(Queens(n=4)).solutions
    assert sorted([*it.assignment.values()] for it in listed) == sorted(both)
    assert outwit.solve(Queens(n=3)).conflict == ["one in each column"]
    assert outwit.conform(Queens(n=5)).holds
    table = outwit.sweep(Queens, "count", n=range(1, 7))
    assert [it.count for it in table.values()] == [1, 0, 0, 2, 10, 4]


def test_tilings_and_their_colouring(tmp_path):
    counted = outwit.count(tiling("dominoes", (4, 4)))
    assert (counted.count, counted.up_to_symmetry) == (36, 9)
    mutilated = tiling("##", [*product(range(6), repeat=2)][1:-1])
    answer = outwit.solve(mutilated, proof=tmp_path / "proof.ron")
    assert answer.outcome == "loss"
    assert answer.colouring["cell (0, 1)"] == -answer.colouring["cell (1, 1)"] == 1
    assert "+1  -1  +1" in str(answer)
    assert outwit.check(tmp_path / "proof.ron", mutilated).holds


def test_the_zebra_is_explained():
    groups = {
        "nation": "English Spaniard Ukrainian Norwegian Japanese",
        "colour": "red green ivory yellow blue",
        "pet": "dog snails fox horse zebra",
        "drink": "coffee tea milk juice water",
        "smoke": "OldGold Kools Chesterfield LuckyStrike Parliament",
    }
    together = (
        "English-red Spaniard-dog coffee-green Ukrainian-tea OldGold-snails Kools-yellow "
        "LuckyStrike-juice Japanese-Parliament"
    )

    def rules(m):
        at = {it: m.unknown(it, range(1, 6)) for group in groups.values() for it in group.split()}
        for name, group in groups.items():
            m.different([at[it] for it in group.split()], label=name)
        for one, other in (it.split("-") for it in together.split()):
            m.require(at[one] == at[other], label=f"{one} with {other}")
        for one, other in [("Chesterfield", "fox"), ("Kools", "horse"), ("Norwegian", "blue")]:
            m.require(abs(at[one] - at[other]) == 1, label=f"{one} beside {other}")
        m.require(at["green"] == at["ivory"] + 1, label="green right of ivory")
        m.require((at["milk"] == 3) & (at["Norwegian"] == 1), label="the two places")

    answer = outwit.explain(puzzle(rules))
    assert answer.assignment["zebra"] == answer.assignment["Japanese"] == 5
    assert all(step.clues and step.reason != "search" for step in answer.steps)
    assert "The only solution" in str(answer)


def test_a_goal():
    def rules(m):
        marks = [0] + [m.unknown(it, range(40)) for it in range(1, 6)]
        for near, far in pairwise(marks):
            m.require(near < far)
        m.different([far - near for near, far in combinations(marks, 2)])
        m.minimize(marks[-1])

    solved = outwit.solve(puzzle(rules))
    assert (solved.value, solved.assignment[5], solved.basis) == (17, 17, "search")
    assert outwit.count(puzzle(rules)).count == 8


def test_connected_squares():
    def rules(m):
        board = [[m.flag((r, c)) for c in range(3)] for r in range(3)]
        m.connected(board)
        m.require(m.any(it for row in board for it in row))

    assert outwit.count(puzzle(rules)).count == 218


def test_values_are_the_authors_own():
    values = [None, "1", 1, (1, 2), "(1, 2)", frozenset("a"), 2.5, 10**17]

    def rules(m):
        x, y = m.unknown(("x", 0), values), m.unknown(7, values)
        m.require(x == y)
        for banned in [None, (1, 2)]:
            m.require(m.holds(lambda it: it != banned, x))  # noqa: B023

    listed = [it.assignment for it in outwit.solutions(puzzle(rules)).solutions]
    assert {it["x", 0] for it in listed} == {it[7] for it in listed} == {*values} - {None, (1, 2)}


def test_operators_mean_what_they_do_in_python():
    names = "add sub mul floordiv mod and_ or_ xor eq ne lt le gt ge"
    operators, rng = [getattr(operator, it) for it in names.split()], random.Random(0)
    xs, ys = range(-4, 5), [-3, -1, 2, 5]
    for first, second in product(operators, rng.sample(operators, 4)):

        def value(x, y, first=first, second=second):
            inner = second(np.int64(7) - abs(first(x, y)) ** 2, y)
            return 0 + inner + first(-x, 3) + first(2, y)

        def rules(m, value=value):
            x, y = m.unknown("x", xs), m.unknown("y", ys)
            m.require(value(x, y) == m.apply(lambda x, y: int(value(x, y)), x, y))

        assert outwit.count(puzzle(rules)).count == len(xs) * len(ys), (first, second)


@pytest.mark.parametrize(
    ("clue", "message"),
    [
        (lambda m, x: m.require(0 < x < 2), "(a < b) & (b < c)"),
        (lambda m, x: m.require(x == 1 or x == 2), "`a | b`"),
        (lambda m, x: m.require([3, 1, 2][x] == 1), "m.apply"),
        (lambda m, x: m.require(x not in {1, 2}), "for `in`"),
        (lambda m, x: m.require(len({x, x + 1}) == 2), "`m.different(terms)`"),
        (lambda m, x: m.different([(x, 1), (1, x)]), "`10 * a + b`"),
        (lambda m, x: m.require(m.unknown("p", [(0, 1)]) == (x, 1)), "part of a value"),
        (lambda m, x: m.require(x / 2 == 1), "divide with `//`"),
        (lambda m, x: m.require(x < 1.5), "other than an integer"),
        (
            lambda m, x: m.require(x + 1, label="sum"),
            "in the clue `sum`, `x + 1` is not a condition",
        ),
        (lambda m, x: m.different(x, x), "a list of terms"),
        (lambda m, x: m.unknown("x", [1]), "two unknowns are named `x`"),
        (lambda m, x: m.unknown("y", range(10**10)), "`y` has over 1048576 values"),
        (lambda m, x: m.require(x**70 > 1, label="power"), "in the clue `power`"),
        (lambda m, x: m.require(m.holds(max, *[x] * 16), label="wide"), "in the clue `wide`"),
    ],
)
def test_a_mistake_says_what_to_write(clue, message):
    with pytest.raises(outwit.Error, match=re.escape(message)):
        outwit.solve(puzzle(lambda m: clue(m, m.unknown("x", range(3)))))


def test_the_scaffold_is_solved_and_played(command):
    command("new magic.py --kind arrangement")
    assert "8 solutions, or 1 up to symmetry" in command("count magic.py").stdout
    assert "take that back" in command("play magic.py", typed="r2c2 = 4\nhint\nquit\n").stdout
    command("conform magic.py")


def test_the_manual():
    page = (Path(__file__).parents[3] / "docs/arrangements.md").read_text()
    source, session = (
        re.findall(rf"```{it}\n(.*?)```", page, re.DOTALL) for it in ("python", "pycon")
    )
    names = {"__name__": __name__}
    exec("".join(source), names)
    examples = doctest.DocTestParser().get_doctest("".join(session), names, "arrangements", None, 0)
    assert doctest.DocTestRunner().run(examples) == (0, 3)
