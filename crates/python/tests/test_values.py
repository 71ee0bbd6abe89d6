"""Positions, moves and numbers as people write them."""

import dataclasses
import sys
from collections import Counter
from fractions import Fraction
from random import Random
from typing import Literal, NamedTuple

import numpy as np
import pytest
from shelf import Mastermind, Nim

import outwit
from outwit._numbers import exact


@dataclasses.dataclass
class Table:
    heaps: list


class Seat(NamedTuple):
    heaps: list


FORMS = {
    "list": (list, lambda it: it),
    "nested": (lambda heaps: [[list(heaps)]], lambda it: it[0][0]),
    "dict": (lambda heaps: dict(enumerate(heaps)), lambda it: it),
    "Counter": (lambda heaps: Counter(dict(enumerate(heaps))), lambda it: it),
    "array": (np.array, lambda it: it),
    "grid": (lambda heaps: np.array([heaps]), lambda it: it[0]),
    "dataclass": (lambda heaps: Table(list(heaps)), lambda it: it.heaps),
    "named tuple": (lambda heaps: Seat(list(heaps)), lambda it: it.heaps),
}


@pytest.mark.parametrize(("make", "heaps_of"), FORMS.values(), ids=FORMS)
def test_a_method_may_change_its_own_copy(make, heaps_of, tmp_path):
    start = make((2, 3, 4))

    class InPlace(outwit.Duel):
        def start(self):
            return start

        def moves(self, position):
            return [[i, n] for i in range(3) for n in range(1, heaps_of(position)[i] + 1)]

        def play(self, position, move):
            heaps_of(position)[move[0]] -= move.pop()
            return position

    answer, usual = outwit.solve(InPlace(), proof=tmp_path / "p"), outwit.solve(Nim((2, 3, 4)))
    assert (answer.length, answer.line[0].move) == (usual.length, list(usual.line[0].move))
    assert type(answer.start) is type(start)
    assert [heaps_of(start)[i] for i in range(3)] == [2, 3, 4]
    assert outwit.check(tmp_path / "p", InPlace).holds
    assert outwit.solve(InPlace(), start=make((0, 2, 2))).outcome == "loss"


def test_a_set_is_a_position_and_equals_its_frozen_twin():
    class Clear(outwit.Solitaire):
        lamps: list[str] = ["a", "b", "c"]  # noqa: RUF012

        def start(self):
            return set(self.lamps)

        def moves(self, lit):
            return set(self.lamps)

        def play(self, lit, lamp):
            lit ^= {lamp}
            return lit

        def is_solved(self, lit):
            return not lit

        def goals(self):
            return [frozenset()]

    assert [it.move for it in outwit.solve(Clear()).line] == ["a", "b", "c"]
    assert outwit.census(Clear()).histogram == [1, 3, 3, 1]


def test_lists_as_secrets_questions_and_answers():
    class Listed(Mastermind):
        def secrets(self):
            return map(list, super().secrets())

        def answer(self, secret, guess):
            return list(super().answer(secret, guess))

    for question in (outwit.verify, outwit.odds):
        ours, usual = (question(it(2, 3), lambda left: left[0]) for it in (Listed, Mastermind))
        assert ours.summary == usual.summary


class Pile:
    def __init__(self, size):
        self.size = size

    def __eq__(self, other):
        return self.size == other.size

    def __hash__(self):
        return hash(self.size)


class SpokenPile(Pile):
    def __str__(self):
        return f"{self.size} left"


@pytest.mark.parametrize(("pile", "shown"), [(Pile, "Pile(size=7)"), (SpokenPile, "7 left")])
def test_an_object_with_no_repr_has_the_same_text_every_time(pile, shown, tmp_path):
    class Take(outwit.Duel):
        def start(self):
            return pile(7)

        def moves(self, it):
            return np.arange(1, min(it.size, 2) + 1)

        def play(self, it, count):
            return pile(it.size - count)

    answer = outwit.solve(Take(), proof=tmp_path / "p")
    assert (answer.json()["start"], answer.json()["winning_moves"]) == (shown, ["1"])
    assert type(answer.line[0].move) is type(answer.winning_moves[0]) is int
    assert outwit.check(tmp_path / "p", Take).holds
    assert outwit.explain(Take()).complete
    assert outwit.hint(Take(), after=["1"]).moves[0].outcome == "loss"


def test_numpy_numbers_are_parameters_and_flags():
    answer = outwit.solve(Nim(heaps=tuple(np.array([1, 2]))), seed=np.int64(1))
    assert repr(answer.start) == "(1, 2)"
    assert outwit.solve("nim", heaps=np.array([1, 2]), max_rounds=np.uint8(9)).length == 3


@pytest.mark.parametrize(
    "results",
    [
        [(0.75, 0), (0.25, 1.0), (0, 99)],
        [(1 / 3, 0.0), (2 / 3, 0.375)],
        [(np.float32(0.1), 2.5), (np.float64(0.9), np.int8(0))],
        Counter([0, 0, 0, 1]),
        {0: 0.75, 1: Fraction(1, 4)},
    ],
)
def test_weights_and_payoffs(results):
    class Once(outwit.Gamble):
        def start(self):
            return "before"

        def moves(self, position):
            return ["throw"]

        def results(self, position, move):
            return results

        def payoff(self, position):
            return None if isinstance(position, str) else position

    assert outwit.solve(Once()).payoff.exact == Fraction(1, 4)


def test_a_float_is_the_simplest_fraction_that_rounds_to_it():
    rng = Random(0)
    for _ in range(300):
        fraction = Fraction(rng.randint(-(10**6), 10**6), rng.randint(1, 10**6))
        assert exact(float(fraction)) == fraction
        assert float(exact(number := rng.random())) == number
    assert exact(1e-10) == Fraction(1, 10**10)
    assert exact(0.1 + 0.2) != exact(0.3)


def test_no_line_depends_on_the_seed_of_hashes(script, command, tmp_path):
    source = """
import outwit

class Eat(outwit.Duel):
    def start(self): return frozenset({"fig", "kiwi", "lime", "pear", "plum"})
    def moves(self, left): return left
    def play(self, left, fruit): return left - {fruit}
"""
    asked = source + "print(outwit.solve(Eat()))"
    assert len({script(asked, PYTHONHASHSEED=seed) for seed in "123"}) == 1
    (tmp_path / "eat.py").write_text(source.replace("return left\n", "return list(left)\n"))
    assert len({command("solve eat.py", PYTHONHASHSEED=seed).stdout for seed in "123"}) == 1


def test_a_literal_is_matched_exactly_first():
    class Turn(Nim):
        face: Literal["r", "R", "up"] = "r"

    typed = outwit._params._typed
    kind = outwit._params.annotations(Turn)["face"]
    assert [typed(it, kind) for it in ("r", "R", "UP")] == ["r", "R", "up"]


@pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are evaluated at once")
def test_an_annotation_may_name_what_only_a_type_checker_imports(command, tmp_path):
    (tmp_path / "late.py").write_text("""
import outwit

class Late(outwit.Duel):
    size: int = 1
    extra: Unknown | None = None
    def start(self) -> Unknown: return self.size
    def moves(self, n: Unknown): return [1] * (n > 0)
    def play(self, n: Unknown, move): return n - move
""")
    assert "wins in 3 moves" in command("solve late.py size=3").stdout


def test_a_cell_carries_its_move():
    class Drawn(Nim):
        def scene(self, heaps):
            return [
                [outwit.Cell("|", move=(i, size - at)) for at in range(size)]
                for i, size in enumerate(heaps)
            ]

    class Pegs(Nim):
        def scene(self, heaps):
            pegs = [(outwit.Cell(i, move=i), ["o"] * size) for i, size in enumerate(heaps)]
            return outwit.Scene.stacks(3, pegs, gesture="pair", counters={"left": sum(heaps)})

    class Web(Nim):
        def scene(self, heaps):
            edges = [(0, 1), outwit.Cell.edge(1, 2, move=(0, 1))]
            return outwit.Scene.graph([(0, 0, "a"), (2, 0, "b"), (1, 2, "c")], edges=edges)

    assert [Drawn().select((1, 2), [cell]) for cell in range(4)] == [(0, 1), None, (1, 2), (1, 1)]
    assert Pegs().select((1, 2), [1, 6]) == (1, 0)
    assert [Web().select((1,), [cell]) for cell in (3, 4)] == [None, (0, 1)]
    assert all("<svg" in outwit.solve(it((1, 2))).svg() for it in (Drawn, Pegs, Web))
    assert outwit.conform(Drawn((1, 2))).holds
