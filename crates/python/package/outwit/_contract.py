"""Checks a class against its kind before any of it is called."""

import dataclasses
import difflib
import functools
import inspect
from collections.abc import Callable, Iterator
from typing import Any, cast

from ._errors import BrokenRules
from ._kinds.rules import Rules, hyphenated
from ._source import names_in, signature, takes_dice

_CLOSE_ENOUGH = 0.82
_STRATEGY_MARK = "_outwit_strategy"
TURN_WORDS = ("to_move", "current_player", "side_to_move", "player_to_move", "whose_turn")
ALTERNATES = "A Duel alternates: where a side may move twice running, write a Contest, with `turn`"
_ENDINGS = (
    *("terminal_test", "is_terminal", "terminal", "game_over", "is_game_over", "is_over"),
    *("is_finished", "is_done", "is_end", "is_ended", "has_ended", "game_ended", "winner"),
    *("check_winner", "check_win", "has_won", "is_win", "is_won", "is_draw", "is_loss", "is_lost"),
    *("utility", "returns"),
)
_OTHER_WORDS = {
    "canonical": ("canonicalise",),
    "is_solved": ("is_goal", "goal_test", *_ENDINGS),
    "lower_bound": ("heuristic",),
    "moves": ("legal_moves", "possible_moves", "actions", "legal_actions"),
    "opponents_turn": (*TURN_WORDS, "is_opponents_turn"),
    "outcome": _ENDINGS,
    "play": ("make_move", "apply_action"),
    "turn": (*TURN_WORDS, "player"),
    "cost": ("path_cost", "step_cost", "move_cost"),
}
"""What other libraries call a hook."""
_TOGETHER = [("ranks", "rank", "unrank"), ("abstractions", "pattern")]


def _list_hooks(kind: type[Rules]) -> dict[str, Callable[..., Any]]:
    """Every method that a kind has, by name."""
    names = [name for base in kind.__mro__ for name in vars(base) if name[0] != "_"]
    return {name: getattr(kind, name) for name in names if callable(getattr(kind, name))}


# mypy takes a class that defines `__hash__` for one that is itself not hashable.
hooks = cast(Callable[[type[Rules]], dict[str, Callable[..., Any]]], functools.cache(_list_hooks))


def _arguments(hook: Callable[..., Any]) -> list[str]:
    return list(signature(hook).parameters)[1:]


def _heading(hook: Callable[..., Any]) -> str:
    return f"def {hook.__name__}({', '.join(['self', *_arguments(hook)])})"


def _is_required(hook: Callable[..., Any]) -> bool:
    return getattr(hook, "__isabstractmethod__", False)


def _is_field(cls: type[Rules], name: str) -> bool:
    return any(field.name == name for field in dataclasses.fields(cls))


def is_written(cls: type[Rules], name: str) -> bool:
    """Whether a class has a hook of its own. A parameter that has a hook's name is mostly none."""
    hook = hooks(cls._kind)[name]
    if _is_field(cls, name):
        return name in ("start", "starts", "secrets", "questions")
    member = getattr(cls, name)
    if member is hook or member is None:
        return False
    return not (name in ("cost", "weight") and hasattr(cls._kind, "answer") and _helps(cls, name))


def _helps(cls: type[Rules], name: str) -> bool:
    """Whether a deduction's member serves its `answer`, as a coin's `weight` does, or is data."""
    member, reached = getattr(cls, name), ["answer"]
    for caller in reached:
        reached += {*names_in(_members(cls).get(caller))} - {*reached}
    return name in reached or not callable(member) or _is_called_otherwise(cls, name)


def _is_called_otherwise(cls: type[Rules], name: str) -> bool:
    member = inspect.getattr_static(cls, name)
    is_used = any(name in names_in(it) for it in _members(cls).values())
    return is_used and inspect.isfunction(member) and len(signature(member).parameters) != 2


def missing(cls: type[Rules]) -> list[str]:
    """The required methods that a class lacks."""
    all_hooks = hooks(cls._kind)
    required = [name for name, hook in all_hooks.items() if _is_required(hook)]
    if {"start", "starts"} <= all_hooks.keys() and not is_written(cls, "starts"):
        required.insert(0, "start")
    for group in _TOGETHER:
        if group[0] in all_hooks and is_written(cls, group[0]):
            required += group[1:]
    return [name for name in required if not is_written(cls, name)]


def mark_as_strategy(member: object) -> None:
    """Have `strategies` list it."""
    setattr(member, _STRATEGY_MARK, True)


def _members(cls: type[Rules]) -> dict[str, Any]:
    bases = [base for base in reversed(cls.__mro__) if base not in cls._kind.__mro__]
    return {name: member for base in bases for name, member in vars(base).items()}


def strategies(cls: type[Rules]) -> dict[str, Any]:
    """The members that are marked as strategies."""
    return {name: it for name, it in _members(cls).items() if hasattr(it, _STRATEGY_MARK)}


def _unused(cls: type[Rules]) -> list[str]:
    """The public methods that are no hooks, and that the class itself never calls."""
    bases = [base for base in cls.__mro__ if base not in cls._kind.__mro__]
    used = {name for base in bases for it in vars(base).values() for name in names_in(it)}
    return [
        name
        for name, member in _members(cls).items()
        if inspect.isroutine(member) and not hasattr(member, _STRATEGY_MARK)
        if not (name[0] == "_" or name in hooks(cls._kind) or name in used)
    ]


def _word(name: str) -> str:
    """`to_move` for `toMove` or `get_to_move`."""
    return hyphenated(name).replace("-", "_").removeprefix("get_")


def turn_method(cls: type[Rules]) -> str | None:
    """The name of a duel's method that says whose turn it is in a position."""
    for name, member in _members(cls).items() if "marks" in hooks(cls._kind) else ():
        is_named = _word(name) in TURN_WORDS or (_word(name) == "player" and name in _unused(cls))
        if is_named and inspect.isfunction(member) and len(signature(member).parameters) == 2:
            return name
    return None


def _strays(cls: type[Rules]) -> Iterator[tuple[str, str]]:
    """Each method that nothing calls and that looks like a hook, with what was likely meant."""
    own = hooks(cls._kind)
    unwritten = [name for name in own if not is_written(cls, name)]
    for name in _unused(cls):
        word = _word(name)
        meant = [it for it in unwritten if word in _OTHER_WORDS.get(it, ())]
        meant += difflib.get_close_matches(name.lower(), unwritten, 1, _CLOSE_ENOUGH)
        others = [kind.__name__ for kind in Rules.__subclasses__() if name in hooks(kind)]
        if meant:
            doc = f" It gives: {own['outcome'].__doc__}" if meant[0] == "outcome" else ""
            yield name, f"did you mean `{meant[0]}`?{doc}"
        elif "marks" in own and word in (*TURN_WORDS, "turn") and name != turn_method(cls):
            yield name, f"{ALTERNATES}."
        elif others:
            yield name, f"only a {' or a '.join(others)} has it."


def check_class(cls: type[Rules]) -> None:
    """Refuse a class with a misspelt hook, or without a method that it needs."""
    kind, own = cls._kind.__name__, hooks(cls._kind)
    for name, guess in _strays(cls):
        raise BrokenRules(
            f"`{cls.__name__}.{name}` is no method of a {kind}, and nothing calls it: {guess} "
            "If it is a helper of yours, begin its name with an underscore"
        )
    lacks = [
        f"\n    {_heading(own[name])}:  # {own[name].__doc__}"
        + (f"\n    # and rename the parameter `{name}`" if _is_field(cls, name) else "")
        for name in missing(cls)
    ]
    if lacks:
        names = ", ".join(f"`{name}`" for name in missing(cls))
        raise BrokenRules(f"`{cls.__name__}` is a {kind} with no {names}. Write:{''.join(lacks)}")


def is_given_dice(rules: Rules, name: str) -> bool:
    """Whether a hook that may throw the dice asks for them."""
    if name not in rules._throwers or not takes_dice(member := getattr(rules, name)):
        return False
    # A position or a move may be called `dice` too.
    usual = [it for it in _arguments(hooks(rules._kind)[name]) if it != "dice"]
    return len(signature(member).parameters) > len(usual)


def check_arguments(rules: Rules, name: str) -> None:
    """Refuse a hook that cannot be called as its kind calls it."""
    hook, member = hooks(rules._kind)[name], getattr(rules, name)
    if not _arguments(hook) and not callable(member):
        return
    arguments = [it for it in _arguments(hook) if it != "dice"]
    try:
        signature(member).bind(*arguments, *["dice"] * is_given_dice(rules, name))
    except ValueError:
        return  # A built-in function may have no signature.
    except TypeError:
        where = f"{type(rules).__name__}.{name}"
        cure = f"Write `{_heading(hook)}:`"
        if name in rules._throwers and "dice" not in _arguments(hook):
            cure += ", to which a last parameter named `dice` may be added"
        elif takes_dice(member):
            cure += ". `dice` go only to `start`, and a Contest's `play` or a Process's `step`"
        raise BrokenRules(f"`{where}` cannot be called so. {cure}") from None
