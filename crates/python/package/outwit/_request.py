"""A question as the extension takes it, and the keywords that every question has."""

import os
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from ._errors import BadInput
from ._listing import Listing
from ._strategies import Recipe

File: TypeAlias = str | os.PathLike[str]

FLAGS = ("side", "engine", "seed", "max_rounds", "start")
BUDGET = ("timeout", "memory", "threads", "nodes")
_LARGEST = dict.fromkeys(("seed", "max_rounds", "nodes", "limit"), 2**64 - 1) | {"threads": 1024}
_KINDS: dict[str, tuple[type | tuple[type, ...], str]] = {
    "timeout": ((int, float), "a number of seconds"),
    "side": (str, '"first" or "second"'),
    "engine": (str, "a name"),
}


@dataclass
class Naming:
    """Source for what was given as objects, with which an answer can suggest another call."""

    puzzle: str | None = None
    strategy: str | None = None
    start: str | None = None


@dataclass
class Request:
    """The words of a command line, and what only Python can give."""

    question: str
    puzzle: str = ""
    listing: Listing | None = None
    recipe: Recipe | None = None
    settings: list[str] = field(default_factory=list)
    flags: dict[str, Any] = field(default_factory=dict)
    position: tuple[Any, ...] = ()
    strategy_file: File | None = None
    proof: File | None = None
    force: bool = False
    naming: Naming = field(default_factory=Naming)
    timeout: float | None = None
    memory: str | None = None
    threads: int | None = None
    nodes: int | None = None

    def check(self) -> None:
        """Refuse a keyword of the wrong type, by its name."""
        given = {name: it for name, it in (vars(self) | self.flags).items() if it is not None}
        for name, most in _LARGEST.items():
            value, least = given.get(name, 1), int(name == "threads")
            if not (isinstance(value, int) and least <= value <= most):
                raise BadInput(f"`{name}` must be an int from {least} to {most}, not {value!r}")
        for name, (kind, wanted) in _KINDS.items():
            if name in given and not isinstance(given[name], kind):
                raise BadInput(f"`{name}` must be {wanted}, not {given[name]!r}")
