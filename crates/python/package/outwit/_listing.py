"""A class of rules as the extension registers it."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from . import _params
from ._binding import Binding
from ._contract import check_class
from ._kinds.rules import Rules
from ._strategies import Recipe, own_recipes


@dataclass(frozen=True)
class Listing:
    """All that a registry needs of a puzzle."""

    name: str
    about: str
    kind: str
    fields: str
    """JSON: the name, the sentence and the default of each parameter."""
    build: Callable[[str], dict[str, Any]]
    """From the same JSON with other values, to the rules' methods."""
    strategies: list[Recipe]
    fixed_length: bool
    unit: tuple[str, str] | None
    sides: Sequence[str] | None
    cases: Sequence[str]


def _listing(
    cls: type[Rules],
    fields: list[tuple[str, str, _params.Slot]],
    build: Callable[[str], dict[str, Any]],
    recipes: list[Recipe],
) -> Listing:
    # A contest tells its unit and its players itself.
    card, is_for_a_score = cls._card, hasattr(cls._kind, "scores")
    return Listing(
        name=card.name,
        about=card.about,
        kind=cls._kind.__name__,
        fields=json.dumps(fields),
        build=build,
        strategies=recipes + own_recipes(cls),
        fixed_length=card.fixed_length,
        unit=None if is_for_a_score else card.unit,
        sides=None if is_for_a_score else card.sides,
        cases=card.cases,
    )


def of_class(cls: type[Rules]) -> Listing:
    """For parameters that come as text."""
    check_class(cls)
    kinds, about = _params.annotations(cls), _params.descriptions(cls)
    fields = [
        (it.name, about.get(it.name, ""), _params.slot(_params.default(it), kinds[it.name]))
        for it in _params.fields(cls)
    ]

    def build(given: str) -> dict[str, Any]:
        slots = {name: slot for name, _, slot in json.loads(given)}
        return Binding(_params.make(cls, slots)).methods

    return _listing(cls, fields, build, [])


def _numbers(value: object) -> object:
    """An integer, or a tuple of them. Anything else is None."""
    if isinstance(value, list):
        return tuple(value) if all(type(it) is int for it in value) else None
    return value if type(value) is int else None


def of_binding(binding: Binding, recipes: list[Recipe]) -> tuple[Listing, list[str]]:
    """For rules that are made already, with the settings that a command would be given."""
    rules, fields, settings = binding.rules, [], []
    for field in _params.fields(type(rules)):
        slot = _params.slot(getattr(rules, field.name), field.type)
        fields.append((field.name, "", slot))
        if slot != _params.slot(_params.default(field), field.type):
            settings.append(f"{field.name}={_params.ron(*slot.values())}")
    own = json.loads(json.dumps({name: slot for name, _, slot in fields}))

    def build(given: str) -> dict[str, Any]:
        """`pattern` asks for larger numbers, to find starts beyond its table."""
        changed = {name: it for name, _, it in json.loads(given) if it != own[name]}
        larger = {name: it for name, slot in changed.items() if (it := _numbers(*slot.values()))}
        return Binding(replace(rules, **larger)).methods if larger else binding.methods

    listing = _listing(type(rules), fields, build, recipes)
    return replace(listing, cases=()), settings
