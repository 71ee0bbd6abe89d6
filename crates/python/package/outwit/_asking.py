"""From a puzzle and keywords to a request, and from its reply to an answer."""

import dataclasses
import os
from typing import Any, TypeAlias

from . import _listing, _native, _params
from ._answer import Answer, over_budget
from ._binding import Binding, Ledger
from ._contract import check_class
from ._errors import BadInput, BrokenRules
from ._kinds.rules import Rules
from ._mutable import plain
from ._progress import reporting
from ._request import Request
from ._strategies import Recipe, recipe_for
from ._values import Verdict

Subject: TypeAlias = Rules | type[Rules] | str
"""An instance or a class of rules, or the name of a built-in puzzle."""

_FLAGS = ("side", "engine", "seed", "max_rounds", "timeout", "threads", "nodes")


class Asking:
    """One question on its way."""

    def __init__(self, question: str, puzzle: Subject, keywords: dict[str, Any]) -> None:
        keywords = {name: plain(value) for name, value in keywords.items()}
        self.request, self._ledger = Request(question), Ledger()
        self._recipe: Recipe | None = None
        self._binding: Binding | None = None
        self._listing: _listing.Listing | None = None
        if isinstance(puzzle, str):
            if puzzle.endswith(".py") or ".py:" in puzzle:
                raise BadInput(f"import the class from {puzzle}, and give that")
            self.request.puzzle = puzzle
        else:
            self._binding = Binding(_instance(puzzle, keywords), self._ledger)
        self._progress = keywords.pop("progress", None)
        self._take_flags(keywords)
        self.request.settings = [_params.setting(*it) for it in keywords.items()]

    def _take_flags(self, keywords: dict[str, Any]) -> None:
        request = self.request
        for name in _FLAGS:
            setattr(request, name, keywords.pop(name, None))
        memory, start = keywords.pop("memory", None), keywords.pop("start", None)
        request.memory = None if memory is None else str(memory)
        request.start = None if start is None else self._start_text(start)
        request.check()

    def _start_text(self, start: Any) -> str:
        binding = self._binding
        if binding is None:
            return str(start)
        methods = binding.methods
        show = next(it for it in ("show_position", "show_state", "show_secret") if it in methods)
        if isinstance(start, str) and not isinstance(_first_start(binding), str):
            return start
        shown: str = methods[show].call(start)
        if show == "show_position":
            binding.start_at(start, shown)
        return shown

    def text_of(self, value: Any, *shows: str) -> str:
        """A move, a reply or a view as the rules write it. A str may be its text already."""
        methods = self._binding.methods if self._binding else {}
        if isinstance(value, Verdict) and "show_verdict" in methods:
            return f"it is {methods['show_verdict'].call(value.secret)}"
        show = next((methods[name] for name in shows if name in methods), None)
        return str(value if isinstance(value, str) or show is None else show.call(value))

    def with_strategy(self, strategy: object) -> "Asking":
        """Set the strategy: a name or RON, a path, a function or an object."""
        if isinstance(strategy, os.PathLike):
            self.request.strategy_file = strategy
        elif isinstance(strategy, str) or strategy is None:
            self.request.strategy = strategy
        else:
            self._recipe = recipe_for(strategy)
            self.request.strategy = self._recipe.name
        return self

    def with_class(self, cls: type[Rules]) -> "Asking":
        """Register a class whose parameters a file will give."""
        self._listing = _listing.of_class(cls)
        return self

    def answer(self) -> Answer:
        """Put the question."""
        request, listing, recipe, binding = self.request, self._listing, self._recipe, self._binding
        if binding:
            listing, settings = _listing.of_binding(binding, [recipe] if recipe else [])
            request.puzzle, request.settings, recipe = (
                listing.name,
                settings + request.settings,
                None,
            )
        try:
            with reporting(self._progress) as report:
                answer = Answer(_native.ask(request, listing, recipe, report), self._ledger)
        except BrokenRules:
            # The conformance kit words an exception as a breach.
            raised = binding.raised() if binding else None
            if raised is None:
                raise
        else:
            if "stopped" in vars(answer):
                raise over_budget(answer)
            return answer
        raise raised


def _first_start(binding: Binding) -> object:
    methods = binding.methods
    for name in ("starts", "secrets"):
        if name in methods:
            return next(iter(methods[name].call()), None)
    return methods["start"].call()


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
    flags = () if puzzle is cls else (*_FLAGS, "memory", "start", "progress")
    names = [it.name for it in _params.fields(cls) if it.name in keywords and it.name not in flags]
    params = {name: keywords.pop(name) for name in names}
    if isinstance(puzzle, type):
        return puzzle(**params)
    for field in _params.fields(cls):
        if plain(value := getattr(puzzle, field.name)) is not value:
            params.setdefault(field.name, plain(value))
    return dataclasses.replace(puzzle, **params) if params else puzzle
