"""The dashboard's controls, as a workspace stores them."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from coclust.errors import InputError
from coclust.methods import GAMMA
from coclust.settings import PARAMETERS, Settings

# Whether the word-cluster count also binds a method that would report its own.
OVERRIDE_CUT = "override_cut"


def controls_for(settings: Settings) -> dict[str, Any]:
    """The controls that make the dashboard ask for `settings`."""
    values = settings.flat()
    if GAMMA.name in values:
        values[OVERRIDE_CUT] = values["word_clusters"] is not None
        if not values[OVERRIDE_CUT]:
            del values["word_clusters"]
    return values


def usable_controls(values: Mapping[str, Any]) -> dict[str, Any]:
    """An opened file's controls, less any that would stop the dashboard from showing."""
    usable: dict[str, Any] = {name: bool(values[name]) for name in values.keys() & {OVERRIDE_CUT}}
    for name in values.keys() & PARAMETERS.keys():
        with suppress(InputError, TypeError):
            value = PARAMETERS[name].check(values[name])
            usable[name] = [str(word) for word in value] if isinstance(value, tuple) else value
    return usable
