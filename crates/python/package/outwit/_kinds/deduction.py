"""Puzzles in which a secret is found by asking."""

from abc import abstractmethod
from collections.abc import Hashable, Iterable
from functools import cached_property
from itertools import islice
from random import Random
from typing import Any

from .._mutable import key
from .._numbers import Exact
from .._scene import Picture, selected
from .._text import find, in_order, text, why_not_among
from .rules import Rules, given

_QUESTIONS_KEPT = 2**18
"""To list the questions again for each one that is checked or read would take most of the time."""


class Deduction(Rules):
    """The adversary picks a secret, and the player asks questions. A length counts questions.

    Write `secrets`, `questions` and `answer`. Each must be a pure function of its arguments.
    """

    @abstractmethod
    def secrets(self) -> Iterable[Any]:
        """Every secret, each once."""

    @abstractmethod
    def questions(self) -> Iterable[Any]:
        """Every question, each once."""

    @abstractmethod
    def answer(self, secret: Any, question: Any, /) -> Any:
        """The true answer to a question."""

    def verdict(self, secret: Any, /) -> Any:
        """What must be learnt of a secret. Naming it is free, and wins."""
        return secret

    def winning_question(self, secret: Any, /) -> Any:
        """The question that ends the game, as in Mastermind. All secrets have one, or none has."""
        return None

    def cost(self, question: Any, /) -> int:
        """What a question adds to the length."""
        return 1

    def weight(self, secret: Any, /) -> Exact:
        """How likely a secret is beside the others, for `odds`."""
        return 1

    def shortlist(self, possible: Any, /) -> Iterable[Any] | None:
        """Fewer questions to try while this tuple of secrets is possible. One must be a best."""
        return None

    @cached_property
    def _first_questions(self) -> dict[Hashable, Any]:
        return {key(it): it for it in islice(in_order(given(self.questions)), _QUESTIONS_KEPT)}

    @cached_property
    def _first_questions_by_text(self) -> dict[str, Any]:
        return {self.show_question(it): it for it in reversed(self._first_questions.values())}

    def check_question(self, question: Any, /) -> str | None:
        """Why this is no question, or None. Write it where they are too many to list."""
        if key(question) in self._first_questions:
            return None
        return why_not_among(given(self.questions), question, self.show_question)

    def sample_question(self, rng: Random, /) -> Any:
        """A random question. Write it where they are more than a million."""
        return rng.choice([*in_order(given(self.questions))])

    def show_secret(self, secret: Any, /) -> str:
        """A secret on one line."""
        return text(secret)

    def show_question(self, question: Any, /) -> str:
        """A question on one line."""
        return text(question)

    def show_answer(self, answer: Any, /) -> str:
        """An answer on one line."""
        return text(answer)

    def show_verdict(self, secret: Any, /) -> str:
        """A secret's verdict on one line."""
        has_own = callable(self.verdict) and type(self).verdict is not Deduction.verdict
        return text(self.verdict(secret)) if has_own else self.show_secret(secret)

    def parse_question(self, text: str, /) -> Any:
        """Read a question, or raise ValueError."""
        if text in self._first_questions_by_text:
            return self._first_questions_by_text[text]
        return find(given(self.questions), text, self.show_question)

    def parse_answer(self, text: str, /) -> Any:
        """Read an answer that is written in another way than `show_answer`'s, or give None."""
        return None

    def scene(self) -> Picture:
        """The picture on which a person picks what to say."""
        return None

    def select(self, cells: list[int], /) -> Any:
        """The question or the `Verdict` that these cells of the scene mean, or None."""
        return selected(cells, self.scene)

    def answer_scene(self, question: Any, answer: Any, /) -> Picture:
        """A picture of a question and its answer."""
        return None

    def secret_scene(self, secret: Any, /) -> Picture:
        """A picture of a secret."""
        return None
