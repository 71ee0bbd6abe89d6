"""Spreads the cells of a sweep over processes."""

import contextlib
import multiprocessing
import multiprocessing.connection
import os
import signal
import sys
import warnings
from collections.abc import Callable
from typing import Any

from . import _native
from ._answer import Answer


def _allowed(wish: object) -> int:
    """Only a fork has the classes of a notebook, and only Linux forks safely."""
    if sys.platform != "linux" or multiprocessing.current_process().daemon:
        return 1
    return wish if isinstance(wish, int) else len(os.sched_getaffinity(0))


def _serve(pipe: Any, ask: Callable[..., Answer], memory: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with contextlib.suppress(BaseException):
        while True:
            index = pipe.recv()
            answer = ask(index, memory=memory, progress=False)
            is_cramped = answer.stopped in ("memory", "too_large")
            pipe.send({} if is_cramped else {index: answer})


def spread(ask: Callable[..., Answer], indices: range, wish: object) -> dict[int, Answer]:
    """Whatever goes wrong in another process is left out, to go wrong again in this one."""
    if (processes := min(_allowed(wish), len(indices))) < 2:
        return {}
    fork = multiprocessing.get_context("fork")
    memory, waiting = _native.default_memory() // processes, iter(indices)
    answers, workers, busy = dict[int, Answer](), [], list[Any]()
    try:
        for _ in range(processes):
            ours, theirs = fork.Pipe()
            worker = fork.Process(target=_serve, args=(theirs, ask, memory), daemon=True)
            with warnings.catch_warnings(), theirs:
                warnings.simplefilter("ignore", DeprecationWarning)
                worker.start()
            workers.append(worker)
            busy.append(ours)
            ours.send(next(waiting))
        while busy:
            ready: list[Any] = multiprocessing.connection.wait(busy)
            for pipe in ready:
                answers |= pipe.recv()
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
    return answers
