"""A sweep: a grid of settings, each fitted with several seeds."""

import hashlib
import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from importlib.metadata import version
from itertools import product
from typing import Any

import click

from coclust.errors import InputError
from coclust.features.meaning.encoder import model_name
from coclust.features.model import FeatureSettings
from coclust.methods import METHOD_PARAMETERS, find_method
from coclust.parameters import Parameter
from coclust.settings import METHOD, PARAMETERS, SEED, Settings

MAX_FITS = 100_000
RELEASE = version("coclust-explorer")
SEEDS = Parameter(
    "seeds", "Seeds", "How many seeds to fit each setting with, for its spread.", int, 3, 1, 50
)
# Text settings and the model stay fixed, so that every fit starts from the same counts and vectors.
VARIABLE = {
    each.name: each
    for each in (METHOD, *METHOD_PARAMETERS.values(), *FeatureSettings.parameters())
    if each.name not in ("model", "tone")
}


@dataclass(frozen=True)
class Cell:
    """One fit of a sweep."""

    place: tuple[Any, ...]  # its value on each axis; None where its method has no such setting
    settings: Settings
    word_clusters_from: Settings | None = None  # a fit that decides the number of word clusters

    def key(self, fingerprint: str) -> str:
        """Stands for all that decides the result, so a stored point is never taken for another."""
        return f"{fingerprint}/{self._digest}"

    @cached_property
    def _digest(self) -> str:
        fits = [each.flat() for each in (self.settings, self.word_clusters_from) if each]
        decisive = [RELEASE, model_name(self.settings.features.model), fits]
        return hashlib.sha256(json.dumps(decisive, sort_keys=True).encode()).hexdigest()[:24]


@dataclass(frozen=True)
class Sweep:
    """Every combination of the values in `axes`, with seeds that count up from `fixed`'s.

    With `match_itcc`, aIBCC reports its own number of word clusters and ITCC is given as many.
    """

    fixed: Mapping[str, Any]
    axes: Mapping[str, tuple[Any, ...]]
    seeds: int = SEEDS.default
    match_itcc: bool = False

    def __post_init__(self) -> None:
        SEEDS.check(self.seeds)
        if (fits := self.seeds * math.prod(map(len, self.axes.values()))) > MAX_FITS:
            raise InputError(f"That makes {fits:,} fits, and the limit is {MAX_FITS:,}.")
        for name, values in self.axes.items():
            if not values:
                raise InputError(f"Give at least one value for {variable(name).label}.")
            if not self.uses(variable(name).name):
                labels = " or ".join(find_method(method).label for method in self.methods)
                raise InputError(
                    f"{VARIABLE[name].label} is not a setting of {labels}. "
                    "Choose a method (--method) that has it."
                )

    @property
    def methods(self) -> tuple[str, ...]:
        return self.axes.get("method", (self.fixed.get("method", METHOD.default),))

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """Seed by seed, so that a whole curve shows before any point is repeated."""
        first = self.fixed.get("seed", SEED.default)
        cells = {}
        for seed, *values in product(range(first, first + self.seeds), *self.axes.values()):
            cell = self._cell(dict(zip(self.axes, values, strict=True)), seed)
            cells[cell.place, seed] = cell
        return tuple(cells.values())

    def uses(self, name: str) -> bool:
        leaders = ["aibcc"] if self.match_itcc and "itcc" in self.methods else []
        return any(takes(method, name) for method in (*self.methods, *leaders))

    def shared_settings(self) -> dict[str, Any]:
        """The fixed settings that some fit uses and that are not at their defaults."""
        checked = {name: PARAMETERS[name].check(value) for name, value in self.fixed.items()}
        return {
            name: value
            for name, value in checked.items()
            if name not in self.axes and value != PARAMETERS[name].default and self.uses(name)
        }

    def _cell(self, varied: dict[str, Any], seed: int) -> Cell:
        values = {**self.fixed, **varied, "seed": seed}
        method = values.get("method", METHOD.default)
        if not takes(method, "svd_dims") and self.uses("svd_dims"):
            values["svd_dims"] = 0
        used = {name for name in varied if takes(method, name)}
        leader = None
        if self.match_itcc and method in ("aibcc", "itcc"):
            values["word_clusters"] = None
            if method == "itcc":
                leader = Settings.of(**values | {"method": "aibcc"})
                used |= varied.keys() & leader.parameters.keys()
            used.discard("word_clusters")
        place = tuple(value if name in used else None for name, value in varied.items())
        return Cell(place, Settings.of(**values), leader)


def takes(method: str, name: str) -> bool:
    """Whether the setting `name` has any effect on `method`."""
    if name == "svd_dims":
        return find_method(method).accepts_svd
    return name not in METHOD_PARAMETERS or PARAMETERS[name] in find_method(method).parameters


def variable(name: str) -> Parameter:
    if name not in VARIABLE:
        names = ", ".join(each.replace("_", "-") for each in VARIABLE)
        raise InputError(f"A sweep cannot vary {name.replace('_', '-')}. Choose from {names}.")
    return VARIABLE[name]


def parse_values(name: str, text: str) -> tuple[Any, ...]:
    """Values as typed, such as "2, 4, 8", or "0.5:0.9:0.1" for first:last:step."""
    parameter = variable(name)
    values: list[Any] = []
    for part in text.replace(",", " ").replace(";", " ").split():
        try:
            values += _expand(part, parameter.kind)
        except (ArithmeticError, ValueError, click.BadParameter):
            raise InputError(
                f"{parameter.label}: “{part}” is not a value or a range. Write a list such as "
                f"2, 4, 8, or first:last:step with a rising step and at most {MAX_FITS:,} values."
            ) from None
        if len(values) > MAX_FITS:
            raise InputError(f"{parameter.label} has more than {MAX_FITS:,} values.")
    return tuple(dict.fromkeys(map(parameter.check, values)))


def _expand(part: str, kind: type) -> list[Any]:
    if kind is str:
        return [part.lower()]
    if kind is bool:
        return [click.BOOL(part)]
    numbers = [Decimal(each) for each in part.split(":")]  # exact, so that 0.1 + 0.2 is 0.3
    if len(numbers) > 1:
        first, last, step = numbers if len(numbers) > 2 else (*numbers, Decimal(1))
        if step <= 0 or not 0 <= (last - first) / step < MAX_FITS:
            raise ValueError
        numbers = [first + step * each for each in range(int((last - first) / step) + 1)]
    return [int(each) if each.is_integer() else each for each in map(float, numbers)]


def format_values(values: tuple[Any, ...]) -> str:
    """What `parse_values` reads back. Five or more evenly spaced numbers become a range."""
    if len(values) >= 5 and not isinstance(values[0], str):
        numbers = [Decimal(str(each)) for each in values]
        step = numbers[1] - numbers[0]
        if step > 0 and numbers == [numbers[0] + step * each for each in range(len(numbers))]:
            return f"{numbers[0]}:{numbers[-1]}:{step}"
    return ",".join(str(each).lower() for each in values)
