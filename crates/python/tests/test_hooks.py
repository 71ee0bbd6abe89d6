"""Each hook reaches the engines, changes no answer, and is caught when it lies."""

import math
from fractions import Fraction
from itertools import permutations

import pytest
from shelf import Fox, Mastermind, Nim, Pancakes

import outwit


class QuickNim(Nim):
    def canonical(self, heaps):
        return tuple(sorted(heaps))

    def promise(self, heaps, move):
        return move[1]

    def shortlist(self, heaps):
        return [move for move in self.moves(heaps) if heaps.index(heaps[move[0]]) == move[0]]

    def outlook(self, heaps):
        return outwit.Outlook().ends_within(sum(heaps))

    def parts(self, heaps):
        return [(size,) for size in heaps if size]

    def marks(self, heaps):
        return "Ann", "Bob"

    def sample_move(self, heaps, rng):
        return super().sample_move(heaps, rng)


def test_a_duels_hooks():
    assert outwit.solve(QuickNim()).line == outwit.solve(Nim()).line
    large = outwit.solve(QuickNim(heaps=(30, 40, 50, 60)), outcome_only=True)
    assert (large.outcome, large.method) == ("win", "grundy")
    assert large.rests_on == ["canonical", "outlook", "parts", "shortlist"]
    assert outwit.solve(QuickNim(), start=(1, 1)).summary == "Bob wins in 2 moves."
    assert outwit.conform(QuickNim()).holds


ORDERS = list(permutations(range(1, 7)))


class QuickPancakes(Pancakes):
    stack: tuple[int, ...] = (4, 6, 2, 5, 1, 3)

    def lower_bound(self, stack):
        return sum(abs(a - b) > 1 for a, b in zip(stack, (*stack[1:], 7), strict=True))

    def ranks(self):
        return math.factorial(6)

    def rank(self, stack):
        return ORDERS.index(stack)

    def unrank(self, rank):
        return ORDERS[rank]

    def abstractions(self):
        return [outwit.Abstraction(36)]

    def pattern(self, abstraction, stack):
        return stack.index(5) * 6 + stack.index(6)

    def pays(self, abstraction, stack, count):
        return True

    def predecessors(self, stack):
        return (self.play(stack, count) for count in self.moves(stack))

    def unsolvable(self, stack):
        return None

    def frames(self, stack, count):
        return [stack[:count], self.play(stack, count)]


def test_a_solitaires_hooks():
    answer = outwit.solve(QuickPancakes())
    assert (answer.length, answer.method, answer.rests_on) == (7, "breadth-first", [])
    assert outwit.census(QuickPancakes()).histogram == [1, 5, 20, 79, 199, 281, 133, 2]
    assert outwit.conform(QuickPancakes()).holds


class Parity(outwit.Deduction):
    def secrets(self):
        return range(8)

    def questions(self):
        return range(8)

    def answer(self, secret, question):
        return secret <= question

    def verdict(self, secret):
        return secret // 2

    def shortlist(self, possible):
        assert isinstance(possible, tuple)
        return possible


def test_a_deductions_hooks():
    assert outwit.solve(Parity()).length == 2
    assert outwit.verify(Parity(), lambda possible: possible[len(possible) // 2 - 1]).length == 2


def test_weights_rewards_and_costs():
    class Wary(Fox):
        def start_weight(self, fox):
            return Fraction(1, fox)

        def cost(self, look, hole):
            return 2

    class Toll(outwit.Gamble):
        start: str = "waiting"

        def moves(self, position):
            return ["toss"]

        def results(self, position, move):
            yield Fraction(1, 3), "through"
            yield Fraction(2, 3), "waiting"

        def payoff(self, position):
            return 10 if position == "through" else None

        def reward(self, position, move):
            return Fraction(-1, 2)

    assert outwit.odds(Wary(holes=2)).mean_length.exact == Fraction(8, 3)
    assert outwit.solve(Toll()).payoff.exact == Fraction(17, 2)


@pytest.mark.parametrize(
    ("base", "hook", "lie"),
    [
        (Nim, "canonical", lambda self, heaps: (sum(heaps),)),
        (Nim, "outlook", lambda self, heaps: outwit.Outlook().wins()),
        (Nim, "shortlist", lambda self, heaps: self.moves(heaps)[:1]),
        (QuickPancakes, "lower_bound", lambda self, stack: 9),
        (Mastermind, "winning_question", lambda self, secret: "elsewhere"),
    ],
)
def test_a_hook_that_lies_is_named(base, hook, lie):
    with pytest.raises(outwit.BrokenRules, match=f"`{hook}`"):
        outwit.solve(type("Liar", (base,), {hook: lie})())
