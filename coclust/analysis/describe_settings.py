"""Settings in words."""

from collections.abc import Mapping
from typing import Any

from coclust.messages import listed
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


def describe_changes(before: Mapping[str, Any], changed: Mapping[str, Any]) -> list[str]:
    """A sentence for each setting, such as "Stop words: added “good”."."""
    said = []
    for name, value in changed.items():
        now = describe_value(name, value)
        if isinstance(value, tuple):
            added = [each for each in value if each not in before[name]]
            removed = [each for each in before[name] if each not in value]
            lists = {"added": added, "removed": removed}
            now = "; ".join(
                f"{verb} “{listed(words, 5)}”" for verb, words in lists.items() if words
            )
        if now:
            said.append(f"{PARAMETERS[name].label}: {now}.")
    return said
