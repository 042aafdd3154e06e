"""Settings in words."""

from collections.abc import Mapping
from typing import Any

from coclust.methods import METHODS
from coclust.settings import PARAMETERS


def describe_value(name: str, value: Any) -> str:
    if name == "method":
        return METHODS[value].label
    if value is None or value == "":
        return "automatic"
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple | list):
        return " ".join(value) or "none"
    return f"{value:g}" if isinstance(value, float) else str(value)


def describe_values(values: Mapping[str, Any]) -> str:
    """Such as "aIBCC, γ = 2, document clusters = 4"."""
    parts = []
    for name, value in values.items():
        label = PARAMETERS[name].label
        label = label if label.startswith("SVD") else label.lower()
        parts.append(("" if name == "method" else f"{label} = ") + describe_value(name, value))
    return ", ".join(parts)
