"""Write a puzzle's rules as a class, and ask who wins, how fast, and with what strategy.

Subclass `Solitaire`, `Duel` or another kind, and give an instance to `solve`, `verify`, `explain`
or `odds`. They also take the name of a built-in puzzle, which `puzzles` lists.
"""

import atexit as _atexit

# `_process` imports `threading`, which takes the thread that first imports it for the main one.
from . import _native, _process  # noqa: F401
from ._answer import Answer, Number, Record, Round
from ._cover import Cover
from ._errors import BadInput, BrokenRules, Error, OverBudget
from ._kinds.arrangement import Arrangement
from ._kinds.contest import Contest
from ._kinds.deduction import Deduction
from ._kinds.duel import Duel
from ._kinds.gamble import Gamble
from ._kinds.process import Process
from ._kinds.puzzle import Puzzle
from ._kinds.solitaire import Solitaire
from ._model import Model, pieces, placings
from ._native import Dice, Outlook
from ._pattern import Pattern, pattern
from ._progress import Progress
from ._questions import (
    census,
    check,
    conform,
    count,
    explain,
    hint,
    odds,
    puzzles,
    solutions,
    solve,
    study,
    trace,
    verify,
)
from ._scene import Cell, Scene
from ._strategies import Strategy, strategy
from ._sweep import Sweep, sweep
from ._table import Table, table
from ._term import Term
from ._values import Abstraction, Outcome, Throw, Verdict

__version__: str = _native.VERSION
__all__ = [
    "Abstraction",
    "Answer",
    "Arrangement",
    "BadInput",
    "BrokenRules",
    "Cell",
    "Contest",
    "Cover",
    "Deduction",
    "Dice",
    "Duel",
    "Error",
    "Gamble",
    "Model",
    "Number",
    "Outcome",
    "Outlook",
    "OverBudget",
    "Pattern",
    "Process",
    "Progress",
    "Puzzle",
    "Record",
    "Round",
    "Scene",
    "Solitaire",
    "Strategy",
    "Sweep",
    "Table",
    "Term",
    "Throw",
    "Verdict",
    "census",
    "check",
    "conform",
    "count",
    "explain",
    "hint",
    "odds",
    "pattern",
    "pieces",
    "placings",
    "puzzles",
    "solutions",
    "solve",
    "strategy",
    "study",
    "sweep",
    "table",
    "trace",
    "verify",
]

_atexit.register(_native.wait_for_jobs)
