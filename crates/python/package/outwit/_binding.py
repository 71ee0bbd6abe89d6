"""An instance's methods, in the form in which the extension calls them."""

from collections.abc import Callable, Collection, Iterable, Mapping
from random import Random
from typing import Any

from . import _slips
from ._contract import check_arguments, hooks, is_given_dice, is_written
from ._errors import BadInput, Illegal
from ._kinds.rules import Rules
from ._method import Method, Results
from ._mutable import plain
from ._scene import as_scene
from ._values import Unread, Verdict

Call = Callable[..., Any]

_ALWAYS_CALLED = ("show_", "check_", "parse_", "starts", "select")
"""The extension has no default of its own for these."""
_POSITIONS = ("show_position", "show_state", "show_secret")
_MOVES = ("show_move", "show_question")


class Ledger:
    """The values that were shown as text, so that an answer can hold them instead."""

    def __init__(self) -> None:
        self.positions: dict[str, object] = {}
        self.moves: dict[str, object] = {}
        self.results: dict[str, object] = {}


def _noting(show: Call, note: Callable[[str, Any], None]) -> Call:
    def noted(value: object) -> object:
        shown = show(value)
        if isinstance(shown, str):
            note(shown, plain(value))
        return shown

    return noted


def _remembering(listing: Call) -> Call:
    """Engines often want only the first few. Two lists are made, to be compared."""
    made: list[object] = []

    def listed() -> object:
        if len(made) == 2:
            return made[1]
        items = listing()
        made.extend([items] if isinstance(items, Collection) else [])
        return items

    return listed


def _reading(parse: Call) -> Call:
    def read(*args: Any) -> object:
        written = args[-1]
        try:
            return parse(*args)
        except Illegal as why:
            return Unread(str(why), written.strip())
        except BadInput as why:
            return Unread(str(why), None)
        except ValueError as why:
            return Unread(f"cannot read `{written}`: {why}", None)

    return read


def _checking(check: Call) -> Call:
    def why_not(*args: object) -> object:
        verdict = check(*args)
        return (
            {True: None, False: "the rules forbid it"}[verdict]
            if type(verdict) is bool
            else verdict
        )

    return why_not


def listed_features(features: Any) -> list[tuple[str, Any]]:
    """Each number with its name, which the numbers of a tuple share. They need have none."""
    named = features.items() if isinstance(features, Mapping) else [("", features)]
    return [
        (str(name), number)
        for name, value in named
        for number in (value if isinstance(value, Iterable) else [value])
    ]


class Binding:
    """One puzzle for one question."""

    def __init__(self, rules: Rules, ledger: Ledger | None = None) -> None:
        self.rules, self.ledger = rules, ledger
        self.methods: dict[str, Any] = {name: self._method(name) for name in hooks(rules._kind)}
        self.methods["binding"] = self
        self.methods["unit"] = rules._card.unit
        self.methods["notation"] = self.methods

    def _method(self, name: str) -> Method | None:
        cls = type(self.rules)
        if is_written(cls, name):
            check_arguments(self.rules, name)
            member = getattr(self.rules, name)
            call = member if callable(member) else lambda: member
        elif name.startswith(_ALWAYS_CALLED):
            call = getattr(cls._kind, name).__get__(self.rules)
        else:
            return None
        shown = "start" if name == "starts" and not is_written(cls, name) else name
        is_pure = not (name.startswith(("show_", "check_", "parse_", "sample_")) or _is_drawn(name))
        return (Results if name == "results" else Method)(
            f"{cls.__name__}.{shown}",
            self._adapt(name, call),
            is_pure=is_pure,
            takes_dice=is_given_dice(self.rules, name),
            inspect=_slips.inspector(self.rules, name),
        )

    def _adapt(self, name: str, call: Call) -> Call:
        cls, ledger = type(self.rules), self.ledger
        if name == "features":
            return lambda position: listed_features(call(position))
        if name == "frames":
            return lambda *args: [as_scene(it, is_tapped=False) for it in call(*args)]
        if _is_drawn(name):
            played_on = "view_scene" if "view_scene" in hooks(cls._kind) else "scene"
            is_tapped = name == played_on and is_written(cls, "select")
            return lambda *args: as_scene(call(*args), is_tapped=is_tapped)
        if name in ("starts", "secrets", "questions"):
            return _remembering(call)
        if name.startswith("sample_"):
            return lambda *args: call(*args[:-1], Random(args[-1]))
        if name == "play":
            return _slips.alternating(self.rules, call)
        if name.startswith("parse_") and name != "parse_answer":
            return _reading(call)
        if name.startswith("check_") and is_written(cls, name):
            return _checking(call)
        if name == "shortlist" and "secrets" in hooks(cls._kind):
            return lambda possible: call(tuple(possible))
        if ledger and name in _POSITIONS + _MOVES:
            return _noting(call, (ledger.moves if name in _MOVES else ledger.positions).__setitem__)
        if ledger and name == "show_result" and "step" in hooks(cls._kind):
            return _noting(call, ledger.results.__setitem__)
        if ledger and name == "show_verdict":
            moves = ledger.moves
            return _noting(call, lambda shown, it: moves.update({f"it is {shown}": Verdict(it)}))
        return call

    def raised(self) -> BaseException | None:
        """An exception that one of the methods has raised."""
        methods = (it for it in self.methods.values() if isinstance(it, Method))
        return next((it.raised for it in methods if it.raised), None)


def _is_drawn(name: str) -> bool:
    return name.endswith(("scene", "frames"))
