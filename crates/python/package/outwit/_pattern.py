"""The rule behind a sweep, a table of positions, a dict or a list."""

import json
import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from . import _native
from ._answer import Answer, Number, Record, read_field
from ._binding import Ledger, listed_features
from ._contract import is_written
from ._errors import BadInput
from ._mutable import plain
from ._sweep import Sweep
from ._table import Table
from ._text import in_order, text
from ._values import Outcome


@dataclass
class Search:
    """Where the extension is to look for a rule."""

    field: str | None
    rule: str | None
    valuer: _native.Valuer | None = None
    cases: tuple[tuple[list[str], str], ...] = ()
    names: tuple[str, ...] = ()
    question: str | None = None


class Pattern(Answer):
    """A rule that was made from the smaller cases and tested on the larger, or the lack of one."""

    rule: str | None
    """The rule in words, or None if no short one fits."""
    python: str | None
    """The text of a function that computes it."""
    formula: str | None
    """The same on one line, where it fits one."""
    field: str
    fitted: int
    confirmed: int

    def __init__(
        self, search: Search, key_text: Callable[[Any], str], labels: Mapping[str, object]
    ) -> None:
        self._finding, self._key_text, self._labels = _native.Finding(search), key_text, labels
        super().__init__(self._finding.reply(), Ledger())

    def predict(self, key: Any, /) -> Any:
        """What the rule gives for a key like those of the table. A fraction is a `Fraction`."""
        predicted, caveat = self._finding.predict(self._key_text(plain(key)))
        if caveat:
            warnings.warn(f"The rule is applied at {text(key)}. {caveat}", stacklevel=2)
        value = json.loads(predicted)
        if isinstance(value, list):
            value = text(tuple(value))
        if not isinstance(value, bool) and str(value) in self._labels:
            return self._labels[str(value)]
        value = read_field("outcome" if value in list(Outcome) else "count", value, Ledger())
        if isinstance(value, str) and value.removeprefix("-").isdigit():
            return int(Decimal(value))
        return value.exact if isinstance(value, Number) else value

    @property
    def strategy(self) -> str:
        """The rule for a puzzle's positions, as a strategy that plays at any size."""
        if self.formula is None:
            raise BadInput("only a rule that is one formula can be a strategy")
        return f"Rule({json.dumps(self.formula, ensure_ascii=False)})"

    def __repr__(self) -> str:
        return f"<Pattern: {self.summary}>"


def _json(value: Any, labels: dict[str, object]) -> Any:
    """A value as an answer's JSON has it. Notes what each label stands for."""
    value = plain(value)
    if value is None or isinstance(value, bool | float):
        return value
    if isinstance(value, int):
        return format(Decimal(value), "f")
    if isinstance(value, Fraction):
        return f"{_json(value.numerator, labels)}/{_json(value.denominator, labels)}"
    if isinstance(value, Number):
        return _json(value.exact, labels)
    shown = value.value if isinstance(value, Outcome) else text(value)
    labels[shown] = value
    return shown


def _fields(value: Any, labels: dict[str, object]) -> dict[str, Any]:
    """A set is of moves, any of which will do."""
    if isinstance(value, Answer):
        return value.json()
    if isinstance(value, set | frozenset):
        return {"best": [_json(it, labels) for it in in_order(value)]}
    if isinstance(value, Record | Mapping):
        fields = vars(value) if isinstance(value, Record) else value
        return {
            str(name): [_json(one, labels) for one in it] if type(it) is list else _json(it, labels)
            for name, it in fields.items()
        }
    return {"value": _json(value, labels)}


def _of_table(table: Table, search: Search) -> Pattern:
    puzzle, search.valuer = table.puzzle, table._valuer

    def key_text(position: Any) -> str:
        if isinstance(puzzle, str):
            return text(position)
        if not is_written(type(puzzle), "features"):
            return str(puzzle.show_position(position))
        features = listed_features(puzzle.features(position))
        return ", ".join(f"{name or 'numbers'}={number}" for name, number in features)

    moves = () if isinstance(puzzle, str) else (it for row in table.values() for it in row.best)
    labels = {puzzle.show_move(it): it for it in moves}
    found = Pattern(search, key_text, labels)
    if found.field != "best":
        labels.clear()
    return found


def pattern(
    table: Mapping[Any, Any] | Iterable[Any],
    /,
    field: str | None = None,
    *,
    rule: str | None = None,
) -> Pattern:
    """The rule of a sweep, a table or a dict, or of a list whose first term has n = 1.

    The field is by default the outcome if that varies, and else the main number. With `rule`, a
    formula of your own is tried instead, and `counterexample` is the smallest case that breaks it.
    """
    if not all(isinstance(it, str | None) for it in (field, rule)):
        raise BadInput('`field` and `rule` must be text, as in rule="n % 4 == 0"')
    search = Search(field, rule)
    if isinstance(table, Table):
        return _of_table(table, search)
    if isinstance(table, str | Answer) or not isinstance(table, Iterable):
        raise BadInput("give `pattern` what `sweep` or `table` returns, a dict or a list")
    if isinstance(table, Sweep):
        search.names, search.question = table.names, table.question

    def texts(key: Any) -> list[str]:
        is_several = len(search.names) > 1 and isinstance(key, tuple)
        return [text(it) for it in key] if is_several else [text(key)]

    def key_text(key: Any) -> str:
        if isinstance(key, Mapping):
            return ", ".join(f"{name}={text(it)}" for name, it in key.items())
        if len(texts(key)) != len(search.names):
            return text(key)
        return key_text(dict(zip(search.names, texts(key), strict=True)))

    labels: dict[str, object] = {}
    rows = table.items() if isinstance(table, Mapping) else enumerate(table, 1)
    search.cases = tuple((texts(plain(key)), json.dumps(_fields(it, labels))) for key, it in rows)
    return Pattern(search, key_text, labels)
