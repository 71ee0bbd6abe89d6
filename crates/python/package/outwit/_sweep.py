"""One question for each value of some parameters."""

import itertools
import math
import time
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from . import _native, _questions
from ._answer import Answer
from ._asking import Subject
from ._errors import BadInput, OverBudget
from ._mutable import frozen, is_numpy, plain
from ._text import text

_QUESTIONS = ("solve", "verify", "explain", "trace", "odds", "census", "count", "solutions", "hint")
_NEVER_SWEPT = ("after", "adversary")
_MOST_CELLS = 1_000_000
_SECONDS_ALONE = 0.5
"""A sweep that has taken longer is spread over processes."""


class Sweep(Mapping[Any, Answer]):
    """From the value that was swept, or the tuple of several, to the answer."""

    def __init__(self, question: str, names: tuple[str, ...], answers: dict[Any, Answer]) -> None:
        self.question, self.names, self._answers = question, names, answers

    def __getitem__(self, values: Any) -> Answer:
        return self._answers[frozen(values)]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._answers)

    def __len__(self) -> int:
        return len(self._answers)

    def __repr__(self) -> str:
        def row(values: Any, answer: Answer) -> str:
            pairs = zip(self.names, values if len(self.names) > 1 else [values], strict=True)
            return " ".join(f"{name}={text(it)}" for name, it in pairs) + f": {answer.summary}"

        return "\n".join(itertools.starmap(row, self.items()))


def sweep(puzzle: Subject, question: Any = "solve", /, **keywords: Any) -> Sweep:
    """The answers for each value of the keywords that are a range, a list or an iterator.

    A tuple is one value. The budget is each answer's, and one that ran out has `stopped`. Rules in
    Python are spread over `threads` processes on Linux.
    """
    name = getattr(question, "__name__", question)
    if name not in _QUESTIONS:
        raise BadInput(f"cannot sweep {name!r}: the questions are {', '.join(_QUESTIONS)}")
    swept = {key: _listed(key, it) for key, it in keywords.items() if _is_swept(key, it)}
    if not swept:
        raise BadInput("there is nothing to sweep: give a parameter a range or a list of values")
    if math.prod(map(len, swept.values())) > _MOST_CELLS:
        raise BadInput(f"a sweep has at most {_MOST_CELLS:,} answers")
    cells = list(itertools.product(*swept.values()))

    def ask(index: int, **flags: Any) -> Answer:
        values = dict(zip(swept, cells[index], strict=True))
        try:
            answer: Answer = getattr(_questions, name)(puzzle, **(flags | keywords | values))
        except OverBudget as stopped:
            return stopped.answer
        return answer

    answers, began, may_fork = dict[int, Answer](), time.monotonic(), not isinstance(puzzle, str)
    for index in range(len(cells)):
        if may_fork and time.monotonic() - began > _SECONDS_ALONE:
            answers |= _spread(ask, range(index, len(cells)), keywords.get("threads"))
            may_fork = False
        if index not in answers:
            answers[index] = ask(index)
    keys = (frozen(cell if len(swept) > 1 else cell[0]) for cell in cells)
    return Sweep(name, tuple(swept), {key: answers[index] for index, key in enumerate(keys)})


def _spread(ask: Callable[..., Answer], indices: range, wish: object) -> dict[int, Answer]:
    from ._forks import processes, spread  # It is slow to import.

    count = processes(wish)
    memory = _native.default_memory() // max(count, 1)

    def unless_cramped(index: int) -> Answer | None:
        answer = ask(index, memory=memory, progress=False)
        return None if answer.stopped in ("memory", "too_large") else answer

    return spread(unless_cramped, indices, count)


def _is_swept(name: str, value: object) -> bool:
    is_many = isinstance(value, range | list | Iterator) or is_numpy(value, "ndarray")
    return is_many and name not in _NEVER_SWEPT


def _listed(name: str, values: Any) -> list[Any]:
    listed = [plain(it) for it in itertools.islice(values, _MOST_CELLS + 1)]
    if len(listed) > _MOST_CELLS:
        raise BadInput(f"`{name}` has more than {_MOST_CELLS:,} values to sweep")
    return listed
