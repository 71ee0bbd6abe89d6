"""Slips that show only when the rules run, and that would otherwise give a wrong answer."""

from collections.abc import Callable
from typing import Any

from ._contract import ALTERNATES, TURN_WORDS, hooks, turn_method
from ._errors import BrokenRules
from ._kinds.rules import Rules, given
from ._mutable import copied, key
from ._source import lacks_return, mentions_true
from ._text import brief

Inspector = Callable[[tuple[Any, ...], Any], None]
"""Is shown the arguments and the result of each call that is checked."""

_MUST_RETURN = (
    *("play", "apply", "step", "answer", "verdict"),
    *("is_solved", "outcome", "payoff", "result", "opponents_turn"),
)
"""Their None would be taken for an answer."""
_POSITIONS_PROBED = 20_000


def _ever_says(rules: Any) -> bool:
    """Whether `is_solved` gives anything but None for a position near the start."""
    queue = [copied(next(iter(given(rules.starts))))]
    seen = {key(queue[0])}
    for position in queue:
        if rules.is_solved(copied(position)) is not None:
            return True
        for move in rules.moves(copied(position)) if len(seen) < _POSITIONS_PROBED else ():
            after = rules.play(copied(position), copied(move))
            if key(after) not in seen:
                seen.add(key(after))
                queue.append(copied(after))
    return False


def _moves_twice(rules: Rules, word: str, turn: object, move: object, after: object) -> BrokenRules:
    return BrokenRules(
        f"by `{word}` in `{type(rules).__name__}`, {brief(turn)} plays {brief(move)} and is again "
        f"to move, at {brief(after)}. {ALTERNATES}"
    )


def inspector(rules: Any, name: str) -> Inspector | None:
    """What watches the method with this name, if anything does."""
    if name not in _MUST_RETURN:
        return None
    where, method, is_first = f"`{type(rules).__name__}.{name}`", getattr(rules, name), True
    is_duels_play = name == "play" and "marks" in hooks(rules._kind)

    def inspect(args: tuple[Any, ...], result: Any) -> None:
        nonlocal is_first
        if is_first and result is None:
            if lacks_return(method):
                raise BrokenRules(f"{where} can only give None. Is a `return` missing?")
            if name == "is_solved" and not (mentions_true(method) or _ever_says(rules)):
                raise BrokenRules(f"{where} only ever gives None, but it must give True or False")
        is_first = False
        for word in TURN_WORDS if is_duels_play else ():
            turn = getattr(args[0], word, None)
            is_kept = (
                turn is not None and not callable(turn) and turn == getattr(result, word, None)
            )
            if is_kept and rules.outcome(copied(result)) is None and [*rules.moves(copied(result))]:
                raise _moves_twice(rules, word, turn, args[1], result)

    return inspect


def alternating(rules: Rules, play: Callable[..., Any]) -> Callable[..., Any]:
    """A duel's `play`, held to any method of the author's that says whose turn it is."""
    word = turn_method(type(rules))
    if word is None:
        return play
    whose = getattr(rules, word)

    def checked(position: object, move: object) -> object:
        turn = whose(position)
        after = play(position, move)
        if turn is not None and after is not None and whose(after) == turn:
            raise _moves_twice(rules, word, turn, move, after)
        return after

    return checked
