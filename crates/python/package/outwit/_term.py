"""Terms: what Python's operators make of an arrangement's unknowns."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NoReturn

from ._errors import BrokenRules

if TYPE_CHECKING:
    from ._model import Model


def _operator(sign: str, *, is_reflected: bool = False) -> Callable[["Term", Any], "Term"]:
    def apply(self: "Term", other: Any) -> "Term":
        left, right = (other, self) if is_reflected else (self, other)
        return self._model._binary(sign, left, right)

    return apply


class Term:
    """A number or a condition that depends on the unknowns. A condition counts as 0 or 1.

    `+ - * // % **`, `abs`, `sum`, the comparisons and `& | ^ ~` make new terms. A comparison is
    false wherever one of its sides divides by 0.
    """

    __slots__ = ("_model", "_node")
    __array_ufunc__ = None

    def __init__(self, model: "Model", node: int) -> None:
        self._model, self._node = model, node

    __add__, __radd__ = _operator("+"), _operator("+", is_reflected=True)
    __sub__, __rsub__ = _operator("-"), _operator("-", is_reflected=True)
    __mul__, __rmul__ = _operator("*"), _operator("*", is_reflected=True)
    __floordiv__, __rfloordiv__ = _operator("//"), _operator("//", is_reflected=True)
    __mod__, __rmod__ = _operator("%"), _operator("%", is_reflected=True)
    __and__, __rand__ = _operator("&"), _operator("&", is_reflected=True)
    __or__, __ror__ = _operator("|"), _operator("|", is_reflected=True)
    __xor__, __rxor__ = _operator("^"), _operator("^", is_reflected=True)
    __lt__, __gt__ = _operator("<"), _operator("<", is_reflected=True)
    __le__, __ge__ = _operator("<="), _operator("<=", is_reflected=True)

    def __eq__(self, other: object) -> "Term":  # type: ignore[override]
        return self._model._binary("==", self, other)

    def __ne__(self, other: object) -> "Term":  # type: ignore[override]
        return self._model._binary("!=", self, other)

    def __neg__(self) -> "Term":
        return 0 - self

    def __pos__(self) -> "Term":
        return self

    def __abs__(self) -> "Term":
        return Term(self._model, self._model._open().unary("abs", self._node))

    def __invert__(self) -> "Term":
        return Term(self._model, self._model._open().unary("~", self._node))

    def __pow__(self, power: "int | Term") -> "Term":
        if isinstance(power, Term) or power < 0:
            return self._model.apply(pow, self, power)
        if power <= 1:
            return self if power else self * 0 + 1
        half = self ** (power // 2)
        return half * half * self if power % 2 else half * half

    def __rpow__(self, base: int) -> "Term":
        return self._model.apply(pow, base, self)

    def implies(self, other: "Term | bool") -> "Term":
        """The condition that the other holds if this one does."""
        return ~self | other

    def __truediv__(self, _: object) -> NoReturn:
        raise BrokenRules(
            f"`{self}` is a whole number, so multiply the clue out: for `x == y / 3` write "
            "`3 * x == y`. To round down, divide with `//`"
        )

    __rtruediv__ = __truediv__

    def __bool__(self) -> NoReturn:
        raise BrokenRules(
            f"`{self}` has no value yet, so Python cannot test it. Write `a & b`, `a | b` and `~a` "
            "for `and`, `or` and `not`, with brackets round each comparison; `(a < b) & (b < c)` "
            "for `a < b < c`; `a.implies(b)` for `if`; `m.all`, `m.any`, `m.min` and `m.max` for "
            "Python's own; and `m.any(x == v for v in values)` for `in`. Or put the test in a "
            "function for `m.holds`"
        )

    def __hash__(self) -> NoReturn:
        raise BrokenRules(
            f"`{self}` has no value yet, so it cannot be looked for in a set or a dict, or be part "
            "of a value. Write `m.any(x == v for v in values)` for `in`, and `m.different(terms)` "
            "for `len(set(terms))`. Make one number of several terms, as `10 * a + b` for "
            "`(a, b)`, or put the test in a function for `m.holds`"
        )

    def __index__(self) -> NoReturn:
        raise BrokenRules(
            f"`{self}` has no value yet, so it is no index or count. Write "
            "`m.apply(lambda i: table[i], term)`"
        )

    def __repr__(self) -> str:
        draft = self._model._draft
        return draft.show(self._node) if draft else "<a term of a finished model>"
