"""From a puzzle and keywords to a request, and from its reply to an answer."""

import dataclasses
import os
from inspect import isfunction
from typing import Any, TypeAlias

from . import _listing, _native, _params
from ._answer import Answer, over_budget
from ._binding import Binding, Ledger
from ._contract import check_class
from ._errors import BadInput, BrokenRules
from ._kinds.rules import Rules, given
from ._mutable import copied, plain
from ._progress import reporting
from ._request import BUDGET, FLAGS, Request
from ._strategies import recipe_for
from ._values import Verdict

Subject: TypeAlias = Rules | type[Rules] | str
"""An instance or a class of rules, or the name of a built-in puzzle."""


class Asking:
    """One question on its way."""

    def __init__(self, question: str, puzzle: Subject, keywords: dict[str, Any]) -> None:
        keywords = {name: plain(value) for name, value in keywords.items()}
        self.request, self._ledger = Request(question), Ledger()
        self.rules: Rules | None = None
        self._binding: Binding | None = None
        if isinstance(puzzle, str):
            if puzzle.endswith(".py") or ".py:" in puzzle:
                raise BadInput(f"import the class from {puzzle}, and give that")
            self.request.puzzle = puzzle
        else:
            self.rules = _instance(puzzle, keywords)
            self._binding = Binding(self.rules, self._ledger)
        self.progress = keywords.pop("progress", None)
        self.flags = self.request.flags
        self.flags.update({name: keywords.pop(name) for name in FLAGS if name in keywords})
        vars(self.request).update({name: keywords.pop(name) for name in BUDGET if name in keywords})
        if self.request.memory is not None:
            self.request.memory = str(self.request.memory)
        if self.flags.get("start") is not None:
            self.flags["start"] = self._start(self.flags["start"])
        self.request.settings = [_params.setting(*it) for it in keywords.items()]

    def _start(self, start: Any) -> str:
        """Its text. Where it may be any position, the request has the value too."""
        rules: Any = self.rules
        if rules is None:
            return str(start)
        is_free = hasattr(rules, "_starts")
        if isinstance(start, str):
            name = "_starts" if is_free else "secrets" if hasattr(rules, "secrets") else "starts"
            if not isinstance(next(iter(given(getattr(rules, name))), None), str):
                return start
        self.request.position = (start,) * is_free
        self.request.naming.start = repr(start)
        return self._shown(start, "show_position", "show_state", "show_secret")

    def _shown(self, value: Any, *shows: str) -> str:
        methods = self._binding.methods if self._binding else {}
        show = next((methods[name] for name in shows if name in methods), None)
        return str(value if show is None else show.call(copied(value)))

    def text_of(self, value: Any, *shows: str) -> str:
        """A move, a reply or a view as the rules write it. A str may be its text already."""
        if isinstance(value, Verdict) and self.rules:
            return f"it is {self._shown(value.secret, 'show_verdict')}"
        return value if isinstance(value, str) else self._shown(value, *shows)

    def with_strategy(self, strategy: object) -> "Asking":
        """Set the strategy: a name or RON, a path, a function or an object."""
        if isinstance(strategy, os.PathLike):
            self.request.strategy_file = strategy
        elif isinstance(strategy, str) or strategy is None:
            self.flags["strategy"] = strategy
        else:
            recipe = self.request.recipe = recipe_for(strategy)
            self.flags["strategy"] = recipe.name
            self.request.naming.strategy = recipe.name if isfunction(strategy) else "strategy"
        return self

    def with_class(self, cls: type[Rules]) -> "Asking":
        """Register a class whose parameters a file will give."""
        self.request.listing = _listing.of_class(cls)
        return self

    def finished(self) -> Request:
        """The request, once all is set."""
        request = self.request
        request.check()
        if self._binding:
            recipes, request.recipe = [request.recipe] if request.recipe else [], None
            request.listing, settings = _listing.of_binding(self._binding, recipes)
            request.puzzle, request.settings = request.listing.name, settings + request.settings
            request.naming.puzzle = _params.source(self._binding.rules)
        return request

    def answer(self) -> Answer:
        """Put the question."""
        try:
            with reporting(self.progress) as report:
                answer = Answer(_native.ask(self.finished(), report), self._ledger)
        except BrokenRules:
            # The conformance kit words an exception as a breach.
            raised = self._binding.raised() if self._binding else None
            if raised is None:
                raise
        else:
            if "stopped" in vars(answer):
                raise over_budget(answer)
            return answer
        raise raised


def class_of(puzzle: object) -> type[Rules]:
    """The class of some rules."""
    cls = puzzle if isinstance(puzzle, type) else type(puzzle)
    if not issubclass(cls, Rules):
        raise BadInput(
            f"{puzzle!r} is no puzzle. Give the name of a built-in one, or an instance of your "
            "subclass of outwit.Solitaire, Duel or another kind"
        )
    return cls


def _instance(puzzle: Rules | type[Rules], keywords: dict[str, Any]) -> Rules:
    """Takes the keywords that are its parameters."""
    cls = class_of(puzzle)
    check_class(cls)
    # An instance has its parameters already, so a keyword that could be either is a flag.
    flags = () if puzzle is cls else (*FLAGS, *BUDGET, "progress")
    names = [it.name for it in _params.fields(cls) if it.name in keywords and it.name not in flags]
    params = {name: keywords.pop(name) for name in names}
    if isinstance(puzzle, type):
        return puzzle(**params)
    for field in _params.fields(cls):
        if plain(value := getattr(puzzle, field.name)) is not value:
            params.setdefault(field.name, plain(value))
    return dataclasses.replace(puzzle, **params) if params else puzzle
