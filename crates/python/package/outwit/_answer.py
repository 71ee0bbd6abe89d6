"""Answers: the fields of the JSON output as Python's values, with their text and their picture."""

import html
import json
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from types import SimpleNamespace
from typing import Any, NamedTuple, TypedDict
from urllib.parse import quote

from ._binding import Ledger
from ._errors import OverBudget
from ._mutable import frozen, plain
from ._things import by_name
from ._values import Outcome

_WHOLE_NUMBERS = {"length", "at_least", "count", "states", "histogram", "histogram_so_far"}
_WHOLE_NUMBERS |= {"up_to_symmetry"}
_BY_NAME = {"assignment", "second", "possible", "colouring"}
_MOVES = {"move", "best", "winning_moves"}
_POSITIONS = {"position", "positions", "hardest", "start"}
_SOMETIMES_LEFT_OUT = {
    *("at_least", "counting_bound", "failure", "loop_from", "method", "reason", "replay"),
    *("theorem", "winning_moves", "payoff_limit", "stopped"),
}


class Reply(TypedDict):
    """What the extension answers."""

    json: str
    text: str
    svg: str | None
    details: str
    html: str | None
    play: tuple[object, list[tuple[object, object]]] | None


@dataclass(frozen=True)
class Number:
    """A number that comes from chance. It lies between `low` and `high`."""

    exact: Fraction | None
    """None only where it would cost far more than the bounds."""
    low: float | None
    high: float | None
    """Either is None where no such bound can be proved."""
    estimate: float | None = None
    """What a sample gave. The bounds are then only an interval of confidence."""

    def __float__(self) -> float:
        if self.exact is not None:
            return float(self.exact)
        if self.estimate is not None:
            return self.estimate
        if self.low is None or self.high is None:
            raise ValueError(f"this number has no two bounds: it is {self}")
        return (self.low + self.high) / 2

    def __str__(self) -> str:
        if self.exact is None and self.estimate is None and (self.low is None or self.high is None):
            ends = {"at least": self.low, "at most": self.high}
            return next(
                (f"{word} {it:.7g}" for word, it in ends.items() if it is not None), "unknown"
            )
        is_short = self.exact is not None and self.exact.denominator < 10**12
        return str(self.exact) if is_short else f"about {float(self):.7g}"


class Round(NamedTuple):
    """The player's move and the adversary's reply. None is no choice."""

    move: Any
    reply: Any


class Record(SimpleNamespace):
    """An object of the JSON output, whose fields are read as `it.name` or `it["name"]`."""

    def __getitem__(self, name: str) -> Any:
        return vars(self)[name]


def _whole(digits: str) -> int:
    # `int` refuses more than 4300 digits.
    return int(Decimal(digits))


def read_field(name: str, field: Any, ledger: Ledger) -> Any:
    """A field of the JSON as Python has it."""
    if name in _BY_NAME and isinstance(field, dict):
        return by_name(field, ledger.moves)
    if name == "distribution" and isinstance(field, list):
        values = ledger.positions | ledger.results
        results = (values.get(it["result"], it["result"]) for it in field)
        chances = (read_field("chance", it["chance"], ledger) for it in field)
        return dict(zip(map(frozen, results), chances, strict=True))
    if isinstance(field, list):
        return [read_field(name, item, ledger) for item in field]
    if isinstance(field, dict) and field.keys() >= {"exact", "low", "high"}:
        exact = field["exact"] and Fraction(*map(_whole, field["exact"].split("/")))
        return Number(exact, field["low"], field["high"], field.get("estimate"))
    if isinstance(field, dict):
        fields = {key: read_field(key, it, ledger) for key, it in field.items()}
        return Round(**fields) if name == "line" else Record(**fields)
    if not isinstance(field, str):
        return field
    if name == "outcome" and field in list(Outcome):
        return Outcome(field)
    if name in _WHOLE_NUMBERS and field.isdigit():
        return _whole(field)
    if name in _MOVES:
        return ledger.moves.get(field, field)
    return ledger.positions.get(field, field) if name in _POSITIONS else field


class Answer:
    """The answer to a question. It has the fields of the command's JSON output as attributes.

    Whole numbers are `int`, and numbers from chance are `Number`. Positions and moves are your own
    values, or for a built-in puzzle its text. It prints as the command does.
    """

    summary: str
    """The answer in one sentence."""
    outcome: Outcome | None
    length: int | None
    holds: bool
    start: Any
    line: list[Round]

    def __init__(self, reply: Reply, ledger: Ledger) -> None:
        self._text, self._svg, self._details = reply["text"], reply["svg"], reply["details"]
        self._json, self._html = reply["json"], reply["html"]
        vars(self).update({key: read_field(key, it, ledger) for key, it in self.json().items()})
        if reply["play"]:
            self.start, rounds = plain(reply["play"])
            self.line[: len(rounds)] = [Round(*it) for it in rounds]

    def __getattr__(self, name: str) -> Any:
        if name in _SOMETIMES_LEFT_OUT:
            return None
        fields = ", ".join(it for it in vars(self) if not it.startswith("_"))
        raise AttributeError(f"this answer has no `{name}`; it has {fields}")

    def json(self) -> dict[str, Any]:
        """The answer as the command gives it with `--json`."""
        fields: dict[str, Any] = json.loads(self._json)
        return fields

    def svg(self) -> str | None:
        """Its play, its chart or its strategy as the text of an SVG file, if it has one to draw."""
        return self._svg

    def html(self) -> str | None:
        """The strategy that `explain` found, as the text of an HTML file whose branches fold."""
        return self._html

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Answer: {self.summary}>"

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        printer.text(self._text)

    def _repr_html_(self) -> str:
        if self._svg is None:
            return f"<pre>{html.escape(self._text)}</pre>"
        # As an image, its styles stay its own.
        source = html.escape(f"data:image/svg+xml,{quote(self._svg)}")
        image = f'<img alt="{html.escape(self.summary)}" style="max-width: 100%" src="{source}">'
        return f"{image}<pre>{html.escape(self._details)}</pre>"


def over_budget(answer: Answer) -> OverBudget:
    """The error for an answer that says only what was known when its job was stopped."""
    error = OverBudget(str(answer))
    error.answer = answer
    vars(answer).setdefault("summary", str(answer))
    for name in ("outcome", "length"):
        vars(answer).setdefault(name, None)
    for name in ("stopped", "known", "outcome", "at_least", "strategy", "histogram_so_far"):
        setattr(error, name, vars(answer).get(name))
    return error
