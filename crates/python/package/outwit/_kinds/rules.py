"""What all kinds of rules share: each subclass is a frozen dataclass."""

import copy
import dataclasses
import functools
import inspect
import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn

from .._source import annotated

if TYPE_CHECKING:
    from typing_extensions import dataclass_transform
else:

    def dataclass_transform(**_: object) -> Callable[[type], type]:
        return lambda cls: cls


@dataclasses.dataclass(frozen=True)
class Card:
    """What a class says of itself besides its methods."""

    name: str
    about: str
    unit: tuple[str, str] | None = None
    sides: Sequence[str] | None = None
    cases: Sequence[str] = ()
    fixed_length: bool = False


def hyphenated(name: str) -> str:
    """A name as commands take it: `connect-four` for `ConnectFour`."""
    words = re.findall(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+", name)
    return "-".join(words).lower() or "puzzle"


@dataclass_transform(frozen_default=True)
class Rules:
    """The base of every kind.

    A class may be given these keywords: `name`; `unit`, what a length or a score counts, as in
    `("day", "days")`; `sides`, what to call the player and the adversary; `cases`, small
    parameters for `conform`; and for a solitaire `fixed_length`, if all solutions are equally long.
    """

    __dataclass_fields__: ClassVar[dict[str, dataclasses.Field[Any]]]
    _kind: ClassVar[type["Rules"]]
    _card: ClassVar[Card]
    _throwers: ClassVar[tuple[str, ...]] = ()
    """The hooks that may take `dice`."""

    def __init_subclass__(
        cls,
        *,
        name: str | None = None,
        unit: tuple[str, str] | None = None,
        sides: Sequence[str] | None = None,
        cases: Sequence[str] | None = None,
        fixed_length: bool | None = None,
    ) -> None:
        super().__init_subclass__()
        if Rules in cls.__bases__:
            cls._kind, cls._card = cls, Card("", f"A {cls.__name__.lower()} written in Python.")
            dataclasses.dataclass(frozen=True)(cls)
        else:
            about = " ".join((cls.__doc__ or "").split()) or None
            said: dict[str, Any] = {"about": about, "unit": unit, "sides": sides, "cases": cases}
            if isinstance(in_body := vars(cls).get("fixed_length"), bool):
                fixed_length = in_body
            said |= {"name": name or hyphenated(cls.__name__), "fixed_length": fixed_length}
            given = {key: value for key, value in said.items() if value is not None}
            cls._card = dataclasses.replace(cls._card, **given)
            for field, kind in annotated(cls).items():
                default = vars(cls).get(field)
                is_shared = "ClassVar" in str(kind)
                if type(default).__hash__ is None and not is_shared:
                    make = functools.partial(copy.deepcopy, default)
                    setattr(cls, field, dataclasses.field(default_factory=make))
                # A hook of that name is no default.
                if field not in vars(cls) and inspect.isfunction(getattr(cls, field, None)):
                    setattr(cls, field, dataclasses.field())
            dataclasses.dataclass(frozen=True)(cls)
        # The one below says more, and leaves room for a decorator that is written out of habit.
        del cls.__setattr__, cls.__delattr__

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise dataclasses.FrozenInstanceError(
            f"cannot assign to `{name}`: a puzzle never changes. Keep what play changes in the "
            "position, and work out a table in a `functools.cached_property`"
        )

    def __delattr__(self, name: str) -> NoReturn:
        raise dataclasses.FrozenInstanceError(f"cannot delete `{name}`: a puzzle never changes")


def given(member: Any) -> Any:
    """What a method of no arguments returns. A field or a property may stand in for it."""
    return member() if callable(member) else member
