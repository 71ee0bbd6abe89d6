"""`table`, and the calls that an answer suggests."""

import functools
import operator

import pytest
from shelf import Endless, Fox, Nim, Pancakes, Pig

import outwit


def test_every_position_has_its_value_and_all_its_best_moves():
    rows = outwit.table(Nim(heaps=(2, 3, 3)))
    assert len(rows) == 3 * 4 * 4
    for heaps, row in rows.items():
        grundy = functools.reduce(operator.xor, heaps)
        assert (row.grundy, row.outcome) == (grundy, "win" if grundy else "loss")
    assert sorted(rows[2, 3, 3].best) == [(0, 2), (1, 2), (2, 2)]
    assert "(0, 0, 1): outcome=win, length=1" in repr(rows)


def test_a_position_that_it_lacks_is_solved_and_nothing_twice():
    asked = []

    class Counted(Nim):
        def moves(self, heaps):
            asked.append(heaps)
            return super().moves(heaps)

    rows = outwit.table(Counted(heaps=(2, 2)))
    assert (3, 2) not in rows
    asked.clear()
    assert rows[3, 2].best == [(0, 1)]
    assert ((3, 2) in rows, len(rows), {heaps[0] for heaps in asked} - {2}) == (True, 12, {3})


def test_other_kinds_and_built_in_puzzles():
    assert outwit.table(Pancakes())[3, 2, 1].best == [3]
    row = outwit.table(Pig())[Pig().start()]
    assert (row.payoff, row.grundy) == (outwit.solve(Pig()).payoff, None)
    assert outwit.table("tic-tac-toe", start="XX./OO./...")["XX./OO./X.O"].outcome == "win"
    with pytest.raises(outwit.BadInput, match="hides something"):
        outwit.table(Fox())
    with pytest.raises(outwit.OverBudget):
        outwit.table(Endless(), timeout=0.05)


def suggested(answer, **names):
    call = next(it.strip() for it in str(answer).splitlines() if it.startswith("    outwit."))
    return eval(call, {"outwit": outwit, **names})


def test_what_an_answer_suggests_is_python_that_runs():
    def timid(heaps):
        return Nim().moves(heaps)[0]

    refuted = outwit.verify(Nim(heaps=(2, 3)), timid, start=(4, 3))
    assert refuted.replay.startswith("outwit.trace(Nim(heaps=(2, 3)), strategy=timid")
    assert suggested(refuted, Nim=Nim, timid=timid).line == refuted.line
    refuted = outwit.verify("barman", 'Sequence(["11"])', glasses=2, sight="Blind")
    assert suggested(refuted).line == refuted.line


def test_a_move_may_hold_any_text():
    class Odd(Nim):
        def show_move(self, move):
            return f"{move[0]}; -> \n{move[1]}"

    assert outwit.hint(Odd(), after=[(2, 5), (1, 1)]).moves[0].outcome == "loss"


def test_a_proof_replaces_nothing_but_a_proof(tmp_path):
    (path := tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(outwit.BadInput, match="force"):
        outwit.solve(Nim(), proof=path)
    assert path.read_text() == "mine"
    outwit.solve(Nim(), proof=path, force=True)
    assert outwit.check(path, Nim).holds
