"""An author's slip gets a message that says what to write."""

import dataclasses
import itertools
import traceback

import pytest
from shelf import Fox, Mastermind, Nim, Pancakes, Pig

import outwit


def varied(base, **methods):
    return type("Mine", (base,), methods)()


@pytest.mark.parametrize(
    ("base", "name", "method", "words"),
    [
        (Nim, "moves", lambda self, p: None, "Is a `return` missing?"),
        (Nim, "outcome", lambda self, p: False, "Outcome.WIN, LOSS or DRAW, or None"),
        (Nim, "play", lambda self, p: p, "Write `def play(self, position, move):`"),
        (Nim, "show_move", lambda self, m: m, "must give a str"),
        (Nim, "scene", lambda self, p: 5, "must give an outwit.Scene"),
        (Nim, "canonicle", lambda self, p: p, "did you mean `canonical`?"),
        (Nim, "showMove", lambda self, m: "", "did you mean `show_move`?"),
        (Nim, "is_solved", lambda self, p: True, "only a Solitaire has it"),
        (Pancakes, "heuristic", lambda self, p: 0, "did you mean `lower_bound`?"),
        (Pancakes, "cost", lambda self, m: -1, "from 0 to"),
        (Pancakes, "ranks", lambda self: 6, "def unrank(self, rank):"),
        (Pig, "results", lambda self, p, m: [p], "pairs (weight, position)"),
        (Fox, "replies", lambda self, s, m: [], "`replies` is empty"),
    ],
)
def test_a_wrong_method(base, name, method, words):
    with pytest.raises(outwit.BrokenRules) as caught:
        outwit.solve(varied(base, **{name: method}))
    assert words in str(caught.value)


def test_missing_methods_are_spelt_out():
    with pytest.raises(outwit.BrokenRules, match="no `start`, `play`, `is_solved`") as caught:
        outwit.solve(varied(outwit.Solitaire, moves=lambda self, p: []))
    assert "def play(self, position, move):" in str(caught.value)


def test_a_helper_or_a_parameter_may_have_any_name():
    class Dice(Pancakes):
        cost: int = 5
        sides: int = 6

        def move(self, stack, count):
            return super().play(stack, count)

        def play(self, stack, count):
            return self.move(stack, count)

    assert outwit.solve(Dice()).length == 2


def test_rules_that_answer_differently_twice():
    counter = itertools.count()
    with pytest.raises(outwit.BrokenRules, match="answers differently twice"):
        outwit.solve(varied(Nim, moves=lambda self, p: iter([(0, next(counter))])))
    with pytest.raises(outwit.BrokenRules, match="answers differently twice"):
        outwit.verify(Nim(), lambda heaps: (0, 1 + next(counter) % 2))


class Pile:
    def __init__(self, size):
        self.size = size


@dataclasses.dataclass(unsafe_hash=True)
class HashedPile:
    size: int


@pytest.mark.parametrize("pile", [Pile(3), HashedPile(3)])
def test_rules_that_change_their_argument(pile):
    def play(self, pile, move):
        pile.size -= 1
        return pile

    rules = varied(outwit.Duel, start=lambda self: pile, moves=lambda self, p: [1], play=play)
    with pytest.raises(outwit.BrokenRules, match=r"`Mine\.play` changed its argument"):
        outwit.solve(rules)


def test_positions_that_are_never_equal():
    with pytest.raises(outwit.BrokenRules, match=r"@dataclass\(frozen=True\)"):
        outwit.solve(varied(Nim, start=lambda self: Pile(3)))


@pytest.mark.parametrize("question", [outwit.solve, outwit.odds, outwit.hint, outwit.conform])
def test_an_exception_arrives_as_itself(question):
    error = KeyError("mine")

    def faulty_moves(self, heaps):
        if sum(heaps) < 9:
            raise error
        yield from Nim.moves(self, heaps)

    with pytest.raises(KeyError) as caught:
        question(varied(Nim, moves=faulty_moves))
    assert caught.value is error
    assert error.__notes__[0].startswith("Outwit was calling `Mine.moves((")
    assert "faulty_moves" in [it.name for it in traceback.extract_tb(error.__traceback__)]
    assert outwit.solve(Nim()).length == 11


def test_an_exception_in_a_comparison_arrives_too():
    class Touchy(int):
        __hash__ = int.__hash__

        def __eq__(self, other):
            raise OSError("touchy")

    with pytest.raises(OSError, match="touchy"):
        outwit.solve(varied(Mastermind, answer=lambda self, s, q: Touchy(1)))


def test_a_puzzle_is_a_frozen_dataclass():
    @dataclasses.dataclass(frozen=True)
    class Capped(Nim):
        cap: int = 2

    assert dataclasses.asdict(Capped((1,))) == {"heaps": (1,), "misere": False, "cap": 2}
    assert len({Nim(), Nim()}) == 1
    with pytest.raises(dataclasses.FrozenInstanceError, match="cached_property"):
        Nim().table = {}
