"""A function for each question.

Each takes a puzzle: an instance of your class, or the name of a built-in one. Other keywords are
the puzzle's parameters, and the command's flags: `start`, `side`, `max_rounds`, `engine`, `seed`,
`timeout`, `memory`, `threads` and `nodes`. `progress` is False, True, or a function that is told
each `Progress`.
"""

import os
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias, cast

from . import _native
from ._answer import Answer
from ._asking import Asking, Subject, class_of
from ._kinds.process import Process, simulation
from ._kinds.rules import Rules
from ._mutable import plain
from ._native import Dice
from ._request import File
from ._strategies import Strategy

AnyStrategy: TypeAlias = Callable[[Any], Any] | Strategy | str | os.PathLike[str]


def puzzles() -> dict[str, str]:
    """The built-in puzzles, each with a sentence about it."""
    return dict(_native.puzzles())


def solve(
    puzzle: Subject, /, *, outcome_only: bool = False, proof: File | None = None, **keywords: Any
) -> Answer:
    """Who wins under best play: `outcome`, `length` and `line`. Else the `payoff` or `scores`.

    `outcome_only` leaves out the length, which is often much quicker. `proof` is a file to write
    for `check`, which replaces nothing but a proof unless `force` is true.
    """
    force = proof is not None and keywords.pop("force", False)
    asking = Asking("solve", puzzle, keywords)
    asking.flags["outcome_only"] = bool(outcome_only)
    asking.request.proof, asking.request.force = proof, bool(force)
    return asking.answer()


def verify(puzzle: Subject, /, strategy: AnyStrategy, **keywords: Any) -> Answer:
    """Whether a strategy `holds` against every adversary, with its worst `line` or its `failure`.

    A strategy is a function from what is seen to a move, a `Strategy`, a name, RON, or the `Path`
    of a file. In a deduction, a function is shown the secrets that are still possible.
    """
    return Asking("verify", puzzle, keywords).with_strategy(strategy).answer()


def explain(
    puzzle: Subject,
    /,
    strategy: AnyStrategy | None = None,
    *,
    after: str | Iterable[Any] = (),
    **keywords: Any,
) -> Answer:
    """The whole of the best strategy, or of a given one. Print it, or see its tree in a notebook.

    `after` opens a branch: give the moves and what came of them. The answer's `strategy` is RON
    that `verify` takes.
    """
    asking = Asking("explain", puzzle, keywords).with_strategy(strategy)
    path = [after] if isinstance(after, str) else after
    asking.flags["after"] = [asking.text_of(it, "show_move", "show_answer") for it in path]
    return asking.answer()


def trace(
    puzzle: Subject,
    /,
    strategy: AnyStrategy,
    adversary: str | Iterable[Any] = "worst",
    **keywords: Any,
) -> Answer:
    """One game of a strategy against an adversary: "worst", "random", a name, or its replies."""
    asking = Asking("trace", puzzle, keywords).with_strategy(strategy)
    asking.flags["adversary"] = (
        adversary
        if isinstance(adversary, str)
        else [asking.text_of(it, "show_reply", "show_move") for it in adversary if it is not None]
    )
    return asking.answer()


def odds(
    puzzle: Subject | Callable[[Dice], Any], /, strategy: AnyStrategy | None = None, **keywords: Any
) -> Answer:
    """How a strategy, or the best one, does against chance: `chance`, `mean_length`, `lengths`.

    `opening` fixes the first move. A `Process`, or a plain function of the `dice`, also has a
    `distribution` and a `mean`, and takes `steps`, `long_run` and `samples`.
    """
    if callable(puzzle) and not isinstance(puzzle, type | Rules):
        puzzle = simulation(puzzle)
    # An instance has its parameters already, so a keyword that could be either is a flag.
    names = ("steps", "long_run", "samples") if isinstance(puzzle, Process) else ()
    flags = {name: plain(keywords.pop(name)) for name in names if name in keywords}
    is_parameter = "opening" in getattr(puzzle, "__dataclass_fields__", ())
    opening = None if is_parameter else keywords.pop("opening", None)
    asking = Asking("odds", cast(Subject, puzzle), keywords).with_strategy(strategy)
    if opening is not None:
        flags["opening"] = asking.text_of(opening, "show_move", "show_question")
    asking.flags.update(flags)
    return asking.answer()


def census(puzzle: Subject, /, **keywords: Any) -> Answer:
    """How many positions of a solitaire need 0, 1, 2… moves: `histogram` and `hardest`."""
    return Asking("census", puzzle, keywords).answer()


def count(puzzle: Subject, /, **keywords: Any) -> Answer:
    """The `count` of a solitaire's shortest solutions."""
    return Asking("count", puzzle, keywords).answer()


def solutions(puzzle: Subject, /, limit: int | None = None, **keywords: Any) -> Answer:
    """A solitaire's shortest `solutions`, or the first so many. Each has its `line`."""
    asking = Asking("solutions", puzzle, keywords)
    asking.flags["limit"] = plain(limit)
    return asking.answer()


def study(puzzle: Subject, name: str, /, **keywords: Any) -> Answer:
    """The `result` of an analysis that this puzzle has, such as a duel's "losing"."""
    asking = Asking("study", puzzle, keywords)
    asking.flags["study"] = name
    return asking.answer()


def hint(
    puzzle: Subject, /, after: str | Iterable[Any] = (), seen: Any = None, **keywords: Any
) -> Answer:
    """Rate the legal `moves`, the best first, after those that were made so far.

    Where something is hidden, write each of those as "MOVE -> SEEN". `seen` is the first view.
    """
    asking = Asking("hint", puzzle, keywords)
    moves = [after] if isinstance(after, str) else after
    asking.flags["after"] = [asking.text_of(it, "show_move", "show_question") for it in moves]
    asking.flags["seen"] = None if seen is None else asking.text_of(seen, "show_view")
    return asking.answer()


def check(proof: File, puzzle: Rules | type[Rules] | None = None, /, **keywords: Any) -> Answer:
    """Whether a proof `holds` and is `complete`, by the rules alone. Give your own puzzle too."""
    asking = Asking("check", "", keywords)
    asking.request.proof = proof
    return (asking if puzzle is None else asking.with_class(class_of(puzzle))).answer()


def conform(puzzle: Subject, /, **keywords: Any) -> Answer:
    """Play random games and check every hook against the plain rules. Raises `BrokenRules`."""
    return Asking("conform", puzzle, keywords).answer()
