"""Chance alone, written as a simulation, against published answers."""

import random
from collections import Counter
from fractions import Fraction

import pytest

import outwit


def chances(answer):
    return {result: it.exact for result, it in answer.distribution.items()}


class Chase(outwit.Process):
    """Project Euler 227. A state is how far apart the dice are."""

    players: int = 100

    def start(self):
        return self.players // 2

    def step(self, gap, dice):
        one, other = ({1: -1, 6: 1}.get(dice.roll(), 0) for _ in range(2))
        return (gap + one - other) % self.players

    def result(self, gap):
        return True if gap == 0 else None


def test_the_chase():
    answer = outwit.odds(Chase())
    assert (answer.chance.exact, round(float(answer.mean_length.exact), 6)) == (1, 3780.618622)
    assert outwit.odds(Chase(4), start=0).mean_length.exact == 0
    assert outwit.conform(Chase(4)).holds


def test_the_bridge_of_glass():
    class Bridge(outwit.Process):
        def start(self):
            return 16, 18

        def step(self, state, dice):
            return state[0] - dice.flip(), state[1] - 1

        def result(self, state):
            return None if all(state) else state[0]

    assert outwit.odds(Bridge()).mean.exact == Fraction(1835028, 2**18)


class Memory(outwit.Process):
    """Project Euler 298, with the numbers renamed in the order in which they are held."""

    calls: int = 50

    def start(self):
        return (), (), 0, 0

    def step(self, state, dice):
        recent, oldest, gap, calls = state
        call = dice.roll(10)
        gap += (call in recent) - (call in oldest)
        recent = (*(it for it in recent if it != call), call)[-5:]
        oldest = oldest if call in oldest else (*oldest, call)[-5:]
        names = {it: n for n, it in enumerate(dict.fromkeys(recent + oldest), 1)}
        return tuple(map(names.get, recent)), tuple(map(names.get, oldest)), gap, calls + 1

    def result(self, state):
        return abs(state[2]) if state[3] == self.calls else None


def test_two_memories_agree_with_a_dictionary_stepped_by_hand():
    class Fixed(int):
        def roll(self, sides):
            return int(self)

    rules = Memory(calls=12)
    ways = Counter([rules.start()])
    for _ in range(rules.calls):
        before, ways = ways, Counter()
        for state, count in before.items():
            for call in range(1, 11):
                ways[rules.step(state, Fixed(call))] += count
    gaps = sum(rules.result(state) * count for state, count in ways.items())
    assert outwit.odds(rules).mean.exact == Fraction(gaps, 10**rules.calls) > 0


def test_the_endless_honeycomb():
    class Honeycomb(outwit.Process):
        def start(self):
            return None

        def step(self, at, dice):
            at = list(at or (0, 0, 0))
            at[dice.randint(0, 2)] += -1 if sum(at) else 1
            return at

        def result(self, at):
            return "home" if at == [0, 0, 0] else None

    after = chances(outwit.odds(Honeycomb(), steps=20))
    assert round(float(1 - after[0, 0, 0]), 7) == 0.4480326


class Monopoly(outwit.Process):
    """Project Euler 84. A state is the square, and the doubles in a row."""

    sides: int = 6

    def start(self):
        return 0, 0

    def step(self, state, dice):
        one, other = dice.rolls(2, self.sides)
        at, doubles = (state[0] + one + other) % 40, (state[1] + 1) * (one == other)
        if doubles == 3:
            return 10, 0
        if at in (7, 22, 36):
            rail, utility = {7: (15, 12), 22: (25, 28), 36: (5, 12)}[at]
            at = dice.choice([0, 10, 11, 24, 39, 5, rail, rail, utility, at - 3] + [at] * 6)
        if at in (2, 17, 33):
            at = dice.choice([0, 10, at], [1, 1, 14])
        return 10 if at == 30 else at, doubles

    def result(self, state):
        return None


@pytest.mark.parametrize(("sides", "squares"), [(6, [10, 24, 0]), (4, [10, 15, 24])])
def test_monopoly_in_the_long_run(sides, squares):
    shares = Counter()
    for (square, _), share in outwit.odds(Monopoly(sides), long_run=True).distribution.items():
        shares[square] += float(share)
    assert [square for square, _ in shares.most_common(3)] == squares


def test_chutes_and_ladders():
    ladders = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100}
    chutes = {16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}

    class Board(outwit.Process):
        def start(self):
            return 0

        def step(self, square, dice):
            to = square + dice.roll()
            return square if to > 100 else (ladders | chutes).get(to, to)

        def result(self, square):
            return "home" if square == 100 else None

    assert round(float(outwit.odds(Board()).mean_length), 7) == 39.2251223


@pytest.mark.parametrize(
    ("throw", "result", "chance"),
    [
        (lambda dice: dice.roll() + dice.roll(sides=6), 7, Fraction(1, 6)),
        (lambda dice: dice.randint(-1, 1), 0, Fraction(1, 3)),
        (lambda dice: dice.rolls(3, 2), (1, 1, 2), Fraction(3, 8)),
        (lambda dice: dice.flip(1 / 3), False, Fraction(2, 3)),
        (lambda dice: dice.choice("abc", weights=[0.5, 0, 1]), "a", Fraction(1, 3)),
        (lambda dice: dice.choice({"a", "b"}), "b", Fraction(1, 2)),
        (lambda dice: dice.choice(dice.roll(it) for it in (1, 2)), 2, Fraction(1, 4)),
        (lambda dice: dice.sample("aab", 2), ("a", "a"), Fraction(1, 3)),
        (lambda dice: list(dice.shuffled(range(3))), (2, 0, 1), Fraction(1, 6)),
    ],
)
def test_each_throw_of_a_plain_function(throw, result, chance):
    found = chances(outwit.odds(throw))
    assert (found[result], sum(found.values())) == (chance, 1)
    dice = outwit.Dice(seed=1)
    hits = sum(outwit._mutable.frozen(throw(dice)) == result for _ in range(2000))
    assert abs(hits / 2000 - chance) < 0.04


def test_a_function_that_may_throw_without_end_is_bounded_or_sampled():
    def first_six_is_odd(dice):
        rolls = 1
        while not dice.flip(1 / 6):
            rolls += 1
        return rolls % 2 == 1

    def first_head_is_odd(dice):
        return dice.flip() or not first_head_is_odd(dice)

    assert float(outwit.odds(first_head_is_odd).mean) == pytest.approx(2 / 3)
    bounded = outwit.odds(first_six_is_odd).distribution[True]
    assert bounded.low <= 6 / 11 <= bounded.high < bounded.low + 1e-9
    sampled = outwit.odds(first_six_is_odd, samples=2000)
    assert sampled.basis == "sample"
    assert sampled.mean.low < 6 / 11 < sampled.mean.high


def test_dice_that_are_misused_are_named():
    kept = []

    def keeps(dice):
        kept.append(dice)
        return kept[0].roll()

    def swallows(dice):
        try:
            return dice.roll(0)
        except BaseException:
            return 1

    for function, words in [
        (keeps, "kept after"),
        (swallows, "a die with no sides"),
        (lambda dice: dice.roll() + random.randrange(10**9), "does not repeat itself"),
        (lambda dice: dice.choice("ab", [1]), "2 items by 1 weights"),
        (lambda dice: None, "`return` missing"),
    ]:
        with pytest.raises(outwit.BrokenRules, match=words):
            outwit.odds(function)
    with pytest.raises(ValueError, match="one of no items"):
        outwit.Dice().choice([])


class Martingale(outwit.Process):
    """Double the stake after each loss, at most 2,000 times. The mean gain is 0."""

    def start(self):
        return 0, False

    def step(self, state, dice):
        return (state[0], True) if dice.flip() else (state[0] + 1, False)

    def result(self, state):
        return 1 if state[1] else 1 - 2**2000 if state[0] == 2000 else None


def test_a_mean_has_no_bounds_where_a_remote_result_is_left_out():
    mean = outwit.odds(Martingale()).mean
    assert (mean.exact, mean.low, mean.high) == (None, None, None)


def test_too_many_dice_suggest_a_simulation():
    with pytest.raises(outwit.OverBudget, match="samples=100000"):
        outwit.odds(lambda dice: sum(dice.roll() for _ in range(20)), timeout=2)
