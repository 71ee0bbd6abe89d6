"""A question as the extension takes it, and the keywords that every question has."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from ._errors import BadInput

File: TypeAlias = str | os.PathLike[str]

_LARGEST = dict.fromkeys(("seed", "max_rounds", "nodes", "limit"), 2**64 - 1) | {"threads": 1024}
_NO_FLAGS = frozenset(
    ("question", "puzzle", "settings", "strategy_file", "proof")
    + ("timeout", "memory", "threads", "nodes")
)


@dataclass
class Request:
    """The words of a command line."""

    question: str
    puzzle: str = ""
    settings: list[str] = field(default_factory=list)
    start: str | None = None
    side: str | None = None
    engine: str | None = None
    seed: int | None = None
    max_rounds: int | None = None
    outcome_only: bool = False
    strategy: str | None = None
    strategy_file: File | None = None
    adversary: str | Sequence[str] | None = None
    study: str | None = None
    after: Sequence[str] = ()
    seen: str | None = None
    limit: int | None = None
    proof: File | None = None
    timeout: float | None = None
    memory: str | None = None
    threads: int | None = None
    nodes: int | None = None

    @property
    def flags(self) -> dict[str, object]:
        """What is fixed about the question, by the names of its flags."""
        return {name: value for name, value in vars(self).items() if name not in _NO_FLAGS}

    def check(self) -> None:
        """Refuse a keyword of the wrong type, by its name."""
        for name, most in _LARGEST.items():
            value, least = getattr(self, name), int(name == "threads")
            if value is not None and not (isinstance(value, int) and least <= value <= most):
                raise BadInput(f"`{name}` must be an int from {least} to {most}, not {value!r}")
        kinds: list[tuple[str, type | tuple[type, ...], str]] = [
            ("timeout", (int, float), "a number of seconds"),
            ("side", str, '"first" or "second"'),
            ("engine", str, "a name"),
        ]
        for name, kind, wanted in kinds:
            value = getattr(self, name)
            if value is not None and not isinstance(value, kind):
                raise BadInput(f"`{name}` must be {wanted}, not {value!r}")
