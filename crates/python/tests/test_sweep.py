import itertools
import os
import sys

import pytest
from shelf import Endless, Fox, Nim

import outwit


def test_a_range_a_list_and_an_iterator_are_swept_and_a_tuple_is_not():
    by_holes = outwit.sweep(Fox, "solve", holes=range(3, 6))
    assert {holes: it.length for holes, it in by_holes.items()} == {3: 2, 4: 4, 5: 6}
    assert repr(by_holes).startswith("holes=3: ")
    both = outwit.sweep(Nim, outwit.solve, heaps=iter([(1,), [2]]), misere=[False, True])
    assert list(both) == [((1,), False), ((1,), True), ((2,), False), ((2,), True)]
    assert [it.outcome for it in both.values()] == ["win", "loss", "win", "win"]
    held = outwit.sweep(
        Nim(), "verify", strategy="zero-sum", heaps=(2, 2), side=["first", "second"]
    )
    assert (held["first"].holds, held["second"].holds) == (False, True)
    assert outwit.sweep("hanoi", "solve", discs=range(1, 5))[4].length == 15


def test_an_answer_that_ran_out_of_time_says_so():
    stopped = outwit.sweep(Endless, "solve", seed=[0], timeout=0.05)[0]
    assert (stopped.stopped, stopped.length) == ("time", None)


@pytest.mark.parametrize(
    ("question", "keywords", "words"),
    [
        ("slove", {"holes": [3]}, "the questions are solve"),
        ("solve", {"holes": 3}, "nothing to sweep"),
        ("solve", {"hole": [3]}, "did you mean `holes`"),
        ("solve", {"holes": itertools.count()}, "more than 1,000,000"),
    ],
)
def test_a_sweep_that_makes_no_sense(question, keywords, words):
    with pytest.raises(outwit.BadInput, match=words):
        outwit.sweep(Fox, question, **keywords)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
def test_a_long_sweep_is_spread_over_processes(monkeypatch):
    monkeypatch.setattr(outwit._sweep, "_SECONDS_ALONE", -1)

    class Local(tuple):
        """It cannot be sent between processes."""

    class Where(outwit.Duel):
        size: int = 0

        def start(self):
            return (Local if self.size == 5 else tuple)([os.getpid(), 10 // (9 - self.size)])

        def moves(self, position):
            return []

        def play(self, position, move):
            return position

    answers = outwit.sweep(Where, "solve", size=range(8), threads=2)
    assert [it.params.size for it in answers.values()] == list(range(8))
    assert answers[0].start[0] != os.getpid() == answers[5].start[0]
    with pytest.raises(ZeroDivisionError):
        outwit.sweep(Where, "solve", size=range(6, 12), threads=2)
