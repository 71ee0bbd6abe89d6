"""Rules that would quietly be read as another game are refused."""

import enum
import traceback
from collections import Counter
from typing import NamedTuple

import pytest
from shelf import Mastermind, Nim, Pancakes, Pig

import outwit


def refusal(base, **methods):
    with pytest.raises(outwit.BrokenRules) as caught:
        outwit.solve(type("Mine", (base,), methods)())
    return str(caught.value)


class Box(outwit.Duel):
    """Four moves are made. A position is how many have been, and whose turn it is."""

    def start(self):
        return 0, 0

    def moves(self, position):
        return ["draw"] * (position[0] < 4)

    def play(self, position, move):
        return position[0] + 1, 1 - position[1]


@pytest.mark.parametrize("name", ["terminal_test", "is_terminal", "game_over", "isGameOver"])
def test_an_ending_under_another_librarys_name(name):
    def has_ended(self, position):
        return position[0] == 3

    assert "did you mean `outcome`?" in refusal(Box, **{name: has_ended})
    heeded = {name: has_ended, "outcome": lambda self, it: "loss" if has_ended(self, it) else None}
    assert outwit.solve(type("Mine", (Box,), heeded)()).length == 3


@pytest.mark.parametrize("name", ["to_move", "current_player", "getCurrentPlayer", "player"])
def test_a_side_that_moves_twice(name):
    assert "A Duel alternates" in refusal(Box, **{name: lambda self, it: min(it[0], 3) % 2})
    assert outwit.solve(type("Fair", (Box,), {name: lambda self, it: it[1]})()).length == 4


def test_a_position_that_says_a_side_moves_twice():
    class State(NamedTuple):
        drawn: int
        to_move: int

    assert "A Duel alternates" in refusal(
        Box, start=lambda self: State(0, 0), play=lambda self, it, move: State(it.drawn + 1, 0)
    )


def test_pairs_that_may_be_swapped():
    assert "ambiguous" in refusal(Pig, results=lambda self, it, move: Counter([1, 2]).items())
    assert "weight comes first" in refusal(Pig, results=lambda self, it, move: [(it, 1)])


def forgetful(self, *args):
    len(args)


@pytest.mark.parametrize(
    ("base", "name"),
    [(Pancakes, "is_solved"), (Nim, "outcome"), (Nim, "play"), (Pig, "payoff")],
)
def test_a_method_with_no_return(base, name):
    assert f"`Mine.{name}` can only give None" in refusal(base, **{name: forgetful})


def test_is_solved_may_give_none_but_not_always():
    assert "only ever gives None" in refusal(Pancakes, is_solved=lambda self, it: forgetful(it))
    for is_solved in (
        lambda self, it: True if it == (1, 2, 3) else None,
        lambda self, it: {(1, 2, 3): "yes"}.get(it),
    ):
        assert outwit.solve(type("Mine", (Pancakes,), {"is_solved": is_solved})()).length == 2


class Lower(NamedTuple):
    by: int


class Higher(NamedTuple):
    by: int


@pytest.mark.parametrize("wrap", [lambda it: it, lambda it: (0, it), lambda it: [it]])
@pytest.mark.parametrize(
    "pair",
    [(Lower(1), Higher(1)), (enum.IntEnum("Suit", "CLUB")(1), enum.IntEnum("Rank", "ACE")(1))],
)
def test_values_that_are_equal_by_accident(pair, wrap):
    said = refusal(Mastermind, answer=lambda self, secret, guess: wrap(pair[secret < guess]))
    assert all(repr(it) in said for it in pair)


def test_an_object_that_cannot_be_compared_safely():
    class Board:
        def __eq__(self, other):
            return True

    assert "A Board is not hashable" in refusal(Nim, start=lambda self: [Board()])


def test_a_traceback_names_the_call():
    with pytest.raises(ZeroDivisionError) as caught:
        outwit.solve(type("Mine", (Nim,), {"moves": lambda self, it: 1 / 0})())
    assert "Outwit was calling `Mine.moves((3, 4, 5))`" in "".join(
        traceback.format_exception(caught.value)
    )
