"""Budgets, Ctrl-C, progress and other threads. No test here is timed."""

import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from shelf import Chomp, Endless, Mastermind, Nim

import outwit


class Stuck(Nim):
    def moves(self, heaps):
        while True:
            pass


ENDLESS_WORK = {
    "built in": lambda **flags: outwit.solve("connect-four", rows=7, cols=7, **flags),
    "calling the rules": lambda **flags: outwit.solve(Endless(), **flags),
    "inside the rules": lambda **flags: outwit.solve(Stuck(), **flags),
    "conform": lambda **flags: outwit.conform(Stuck(), **flags),
}


@pytest.mark.parametrize("work", ENDLESS_WORK.values(), ids=ENDLESS_WORK)
def test_ctrl_c_ends_the_work_and_the_next_call_works(work):
    with pytest.raises(KeyboardInterrupt):
        work(progress=lambda _: signal.raise_signal(signal.SIGINT))
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        work()
    assert outwit.solve(Nim()).length == 11


def test_a_budget_carries_what_is_known():
    with pytest.raises(outwit.OverBudget, match="No win is shorter") as caught:
        outwit.solve(Endless(), memory="20MiB")
    assert caught.value.stopped in ("memory", "too_large")
    assert caught.value.at_least > 100
    for work in (outwit.solve, outwit.hint):
        with pytest.raises(outwit.OverBudget) as caught:
            work(Stuck(), timeout=0.1)
        assert caught.value.stopped == "time"


@pytest.mark.parametrize("name", ["built in", "calling the rules"])
def test_other_threads_run_meanwhile(name):
    has_begun, has_run = threading.Event(), threading.Event()
    threading.Thread(target=lambda: has_begun.wait() and has_run.set()).start()

    def watch(progress):
        has_begun.set()
        if has_run.is_set():
            raise InterruptedError(progress)

    with pytest.raises(InterruptedError):
        ENDLESS_WORK[name](progress=watch)


def test_questions_may_be_asked_side_by_side_and_from_within_rules():
    class Consulting(Nim):
        def promise(self, heaps, move):
            return 0

        def outlook(self, heaps):
            is_won = outwit.solve(Nim(heaps=heaps), outcome_only=True).outcome == "win"
            return outwit.Outlook().wins() if is_won else outwit.Outlook().loses()

    puzzles = [Chomp(5, 7), Mastermind(3, 5), Nim(), Consulting(heaps=(1, 2))]
    with ThreadPoolExecutor(4) as pool:
        lengths = [answer.length for answer in pool.map(outwit.solve, puzzles)]
    assert lengths == [outwit.solve(puzzle).length for puzzle in puzzles]


def test_progress_is_shown_and_the_interpreter_ends_cleanly():
    script = """
import outwit, shelf
try:
    outwit.solve(shelf.Endless(), timeout=3, progress=True)
except outwit.OverBudget:
    print("stopped")
"""
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=__file__.rpartition("/")[0],
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout) == (0, "stopped\n")
    assert " s: looking for any solution" in done.stderr


class Slow(Mastermind):
    """So slow that its table is worth other processes."""

    def answer(self, secret, guess):
        time.sleep(0.0001)
        CALLS.append(None)
        return super().answer(secret, guess)


CALLS = []


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
def test_a_table_that_is_spread_over_processes_is_the_same():
    expected = outwit.odds("mastermind", pegs=3, colours=5).mean_length.exact
    assert outwit.odds(Slow(3, 5), threads=2).mean_length.exact == expected
    assert len(CALLS) < 125 * 125 / 4


def test_a_stopped_deduction_has_a_strategy():
    for doubling in range(12):
        with pytest.raises(outwit.OverBudget) as stopped:
            outwit.odds("mastermind", pegs=3, colours=10, timeout=0.02 * 2**doubling)
        if strategy := stopped.value.strategy:
            break
    odds = outwit.odds("mastermind", strategy, pegs=3, colours=10)
    assert odds.mean_length.high == stopped.value.answer.mean_length.high


def test_advice_is_a_call_that_names_the_class():
    with pytest.raises(outwit.OverBudget, match=r"outwit.solve\(Chomp\(.*outcome_only=True"):
        outwit.solve(Chomp(20, 21), timeout=0.2)
