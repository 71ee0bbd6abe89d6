"""Every position of a puzzle with its value, as a mapping that grows when it is asked."""

import itertools
import json
import threading
from collections.abc import Hashable, Iterator, Mapping
from typing import Any, TypedDict

from . import _native
from ._answer import Answer, Record, Reply, over_budget, read_field
from ._asking import Asking, Subject
from ._binding import Ledger
from ._mutable import copied, key, plain
from ._progress import reporting
from ._text import text

_ROWS_SHOWN = 20
_SOMETIMES_LEFT_OUT = dict.fromkeys(("outcome", "length", "grundy", "payoff", "scores"))


class Added(TypedDict):
    """What the extension has added to a table."""

    asked: Any
    positions: list[Any]
    best: list[list[Any]]
    values: str
    rests_on: list[str]
    stopped: Reply | None


class Row(Record):
    """What a position is worth. A field that its kind of puzzle lacks is None."""

    def __getattr__(self, name: str) -> None:
        if name not in _SOMETIMES_LEFT_OUT:
            raise AttributeError(f"this row has no `{name}`; it has {', '.join(vars(self))}")


class Table(Mapping[Any, Row]):
    """From each position that can arise to its row. A position that it lacks is solved and added.

    A row has `outcome` for the side to move and `length`, or `payoff` or `scores`; `best`, all the
    best moves; and `grundy` where there is one. `in` and `len` tell only of the rows so far.
    """

    def __init__(self, asking: Asking) -> None:
        self.puzzle: Any = asking.rules or asking.request.puzzle
        """The rules, or the name of a built-in puzzle."""
        self.rests_on: list[str] = []
        """The hooks that the rows would be wrong without, and that were checked on a sample."""
        self._valuer, self._progress = _native.Valuer(asking.finished()), asking.progress
        self._rows: dict[Hashable, tuple[Any, Row]] = {}
        self._known, self._lock = 0, threading.RLock()
        self._extend()

    def _extend(self, *position: object) -> object:
        with self._lock, reporting(self._progress) as report:
            added, ledger = self._valuer.extend(position, self._known, report), Ledger()
            if added["stopped"]:
                raise over_budget(Answer(added["stopped"], ledger))
            values = json.loads(added["values"])
            for it, best, value in zip(added["positions"], added["best"], values, strict=True):
                fields = {name: read_field(name, field, ledger) for name, field in value.items()}
                self._rows[key(it)] = plain(it), Row(**fields, best=plain(best))
            self._known += len(values)
            self.rests_on = sorted({*self.rests_on, *added["rests_on"]})
        return added["asked"]

    def __getitem__(self, position: Any) -> Row:
        if key(position) not in self._rows:
            position = self._extend(str(position) if isinstance(self.puzzle, str) else position)
        return self._rows[key(position)][1]

    def __contains__(self, position: object) -> bool:
        return key(position) in self._rows

    def __iter__(self) -> Iterator[Any]:
        return (copied(position) for position, _ in [*self._rows.values()])

    def __len__(self) -> int:
        return len(self._rows)

    def __repr__(self) -> str:
        def line(position: object, row: Row) -> str:
            def shown(it: object) -> str:
                return f"[{', '.join(map(shown, it))}]" if isinstance(it, list) else str(it)

            fields = (f"{name}={shown(it)}" for name, it in vars(row).items() if it is not None)
            return f"{text(position)}: {', '.join(fields)}"

        lines = [line(*it) for it in itertools.islice(self._rows.values(), _ROWS_SHOWN)]
        return "\n".join(lines + [f"… {len(self):,} positions in all"] * (len(self) > _ROWS_SHOWN))


def table(puzzle: Subject, /, **keywords: Any) -> Table:
    """Each position that can arise, with its value and all its best moves. Nothing may be hidden.

    The budget is that of each addition to the table.
    """
    return Table(Asking("table", puzzle, keywords))
