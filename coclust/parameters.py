"""Settings declared as data, so that forms, command-line options and checks share one source."""

import math
from dataclasses import dataclass, field, fields, replace
from numbers import Integral, Real
from typing import Any

from coclust.errors import InputError


@dataclass(frozen=True)
class Parameter:
    """One setting. `kind` is int, float, bool, str, or tuple for a list of words."""

    name: str
    label: str
    help: str
    kind: type
    default: Any  # None means "chosen automatically", and makes None a valid value
    low: float = -math.inf
    high: float = math.inf
    choices: tuple[str, ...] = ()

    @property
    def option(self) -> str:
        return "--" + self.name.replace("_", "-")

    def check(self, value: Any) -> Any:
        """Return `value` as this parameter's kind, or raise InputError."""
        if value is None and self.default is None:
            return None
        if self.kind in (int, float):
            wanted, noun = (Integral, "whole number") if self.kind is int else (Real, "number")
            if not isinstance(value, wanted) or not self.low <= float(value) <= self.high:
                raise InputError(
                    f"{self.label} ({self.option}) must be a {noun} "
                    f"from {self.low:,} to {self.high:,}, not {value}."
                )
        elif self.choices and value not in self.choices:
            raise InputError(
                f"{self.label} ({self.option}) must be one of {', '.join(self.choices)}, "
                f"not {value}."
            )
        elif self.kind is tuple and isinstance(value, str):
            raise InputError(f"{self.label} ({self.option}) must be a list of words.")
        return self.kind(value)


def setting(kind: type, default: Any, label: str, help: str, **limits: Any) -> Any:
    """Declare a field of a `Checked` dataclass as a Parameter."""
    parameter = Parameter("", label, help, kind, default, **limits)
    return field(default=default, metadata={"parameter": parameter})


@dataclass(frozen=True)
class Checked:
    """A group of settings whose fields are declared with `setting` and checked on creation."""

    @classmethod
    def parameters(cls) -> tuple[Parameter, ...]:
        return tuple(replace(each.metadata["parameter"], name=each.name) for each in fields(cls))

    def __post_init__(self) -> None:
        for parameter in self.parameters():
            value = parameter.check(getattr(self, parameter.name))
            object.__setattr__(self, parameter.name, value)
