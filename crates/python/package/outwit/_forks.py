"""Spreads independent work over processes: the cells of a sweep, and the rows of a table."""

import contextlib
import multiprocessing
import multiprocessing.connection
import os
import signal
import sys
import warnings
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

_T = TypeVar("_T")
_BATCHES_EACH = 16
_POLL_SECONDS = 0.05
"""A halted job interrupts only a thread that is running Python."""


def processes(wish: object) -> int:
    """Only a fork has the classes of a notebook, and only Linux forks safely."""
    if sys.platform != "linux" or multiprocessing.current_process().daemon:
        return 1
    return wish if isinstance(wish, int) else len(os.sched_getaffinity(0))


def _serve(pipe: Any, ours: list[Any], work: Callable[[int], object]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # With the other ends closed here, it ends when its parent does.
    for end in ours:
        end.close()
    with contextlib.suppress(BaseException):
        while True:
            index = pipe.recv()
            pipe.send((index, work(index)))


def spread(work: Callable[[int], _T | None], indices: range, count: int) -> dict[int, _T]:
    """Whatever goes wrong in another process is left out, to go wrong again in this one."""
    if (count := min(count, len(indices))) < 2:
        return {}
    fork, waiting = multiprocessing.get_context("fork"), iter(indices)
    results, workers, busy = dict[int, _T](), [], list[Any]()
    try:
        for _ in range(count):
            ours, theirs = fork.Pipe()
            busy.append(ours)
            worker = fork.Process(target=_serve, args=(theirs, busy, work), daemon=True)
            with warnings.catch_warnings(), theirs:
                warnings.simplefilter("ignore", DeprecationWarning)
                worker.start()
            workers.append(worker)
            ours.send(next(waiting))
        while busy:
            ready: list[Any] = multiprocessing.connection.wait(busy, _POLL_SECONDS)
            for pipe in ready:
                index, result = pipe.recv()
                results |= {} if result is None else {index: result}
                if (index := next(waiting, None)) is None:
                    busy.remove(pipe)
                else:
                    pipe.send(index)
    except Exception:
        pass
    finally:
        for worker in workers:
            worker.kill()
            worker.join()
    return results


def tabulate(
    answer: Callable[[Any, Any], object],
    secrets: Sequence[object],
    questions: Sequence[object],
    wish: int | None,
) -> list[tuple[bytes, list[tuple[int, int]]]] | None:
    """A deduction's table in batches of rows, each with a secret and a question for each number."""
    count = processes(wish)
    size = len(secrets) // (count * _BATCHES_EACH) + 1

    def batch(first: int) -> tuple[bytes, list[tuple[int, int]]]:
        numbers, rows = dict[object, int](), bytearray()
        for secret in secrets[first : first + size]:
            answers = [answer(secret, question) for question in questions]
            # Equal tuples may be of different classes, which only the parent can judge.
            keys = zip(answers, map(repr, answers), strict=True)
            rows += bytes([numbers.setdefault(key, len(numbers)) for key in keys])
        places = (divmod(rows.index(number), len(questions)) for number in numbers.values())
        return bytes(rows), [(first + row, question) for row, question in places]

    firsts = range(0, len(secrets), size)
    batches = spread(batch, firsts, count)
    return [batches[first] for first in firsts] if len(batches) == len(firsts) else None
