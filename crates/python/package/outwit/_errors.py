"""Outwit's own exceptions. An exception in the rules stays what it is."""

import os
import sys
import traceback
from contextlib import suppress
from typing import TYPE_CHECKING

from ._values import Outcome

if TYPE_CHECKING:
    from ._answer import Answer

_NOTE = "<outwit>"


class Error(Exception):
    """Any of Outwit's own errors."""

    __module__ = "outwit"


class BadInput(Error, ValueError):
    """A question, a parameter or a file makes no sense."""

    __module__ = "outwit"
    param: str | None = None
    """The parameter at fault."""


class BrokenRules(Error, TypeError):
    """A puzzle's class breaks the contract of its kind."""

    __module__ = "outwit"


class OverBudget(Error):
    """The time or the memory ran out. The attributes say what was found by then."""

    __module__ = "outwit"
    stopped: str = "time"
    """`"time"`, `"memory"`, or `"too_large"` for work that was refused."""
    known: str = ""
    """What is proved, in a sentence."""
    outcome: Outcome | None = None
    """Who wins, if that was settled."""
    at_least: int | None = None
    """A length that no win can beat."""
    strategy: str | None = None
    """Of a deduction, the best strategy so far, which any `strategy=` takes."""
    histogram_so_far: list[int] | None = None
    """The finished layers of a census."""
    answer: "Answer"
    """All of these as an answer."""


class DiceStop(BaseException):
    """Ends a call whose dice cannot go on. They remember why."""


class Illegal(ValueError):
    """Text that is none of the legal choices."""


def add_note(error: BaseException, note: str) -> None:
    """Python 3.10 prints no notes, so there it is also the name of a frame in the traceback."""
    vars(error)["__notes__"] = [*getattr(error, "__notes__", []), note]
    if sys.version_info < (3, 11):
        with suppress(BaseException):
            exec(compile("raise error", _NOTE, "exec").replace(co_name=note), {"error": error})


def describe(error: BaseException) -> str:
    """An exception for a terminal: what it says, and then the author's part of its traceback."""
    if isinstance(error, Error):
        return str(error)
    own = os.path.dirname(__file__) + os.sep, _NOTE
    frames = [
        it for it in traceback.extract_tb(error.__traceback__) if not it.filename.startswith(own)
    ]
    where = "".join(traceback.format_list(frames)).splitlines()
    if isinstance(error, SyntaxError):
        where += traceback.format_exception_only(error)[:-1]
    said = type(error).__name__ + (f": {error}" if str(error) else "")
    return "\n".join(line.rstrip() for line in [said, *where, *getattr(error, "__notes__", ())])
