"""What format 2 stores of each kind of thing."""

from dataclasses import fields
from functools import cache
from typing import Any, get_type_hints


@cache
def stored_fields(kind: type) -> dict[str, tuple[str, Any]]:
    """For each stored name, the attribute that holds it and that attribute's type."""
    hints = get_type_hints(kind)
    return {each.name: (each.name, hints[each.name]) for each in fields(kind)}
