"""A study's controls: every setting of every method, by name."""

from collections.abc import Mapping
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from coclust.corpus.text_settings import TextSettings
from coclust.errors import InputError
from coclust.features.model import FeatureSettings
from coclust.methods import METHODS
from coclust.settings import PARAMETERS, Settings

Controls = Mapping[str, Any]

DEFAULT_CONTROLS: Controls = {name: each.default for name, each in PARAMETERS.items()}
COUNTS = ("doc_clusters", "word_clusters")
MERGING_METHOD = "aibcc"

# What kept themes follow. The other controls only choose a run to show beside them.
FOLLOWED = (
    *COUNTS,
    *(each.name for each in TextSettings.parameters()),
    *(each.name for each in FeatureSettings.parameters() if each.name != "svd_dims"),
    *PARAMETERS.keys() & {"other"},
)


def checked(values: Controls, also_known: tuple[str, ...] = ()) -> dict[str, Any]:
    """`values` as the kinds that they should be. `also_known` are suggested for a misspelling."""
    for name in values.keys() - PARAMETERS.keys():
        close = get_close_matches(name, [*PARAMETERS, *also_known], 1)
        hint = f" Did you mean {close[0]}?" if close else ""
        raise InputError(f"There is no setting called {name}.{hint}")
    return {name: PARAMETERS[name].check(value) for name, value in values.items()}


def usable(stored: Controls) -> dict[str, Any]:
    """Every control, with the default for any that is missing or that this release refuses."""
    controls = dict(DEFAULT_CONTROLS)
    for name in stored.keys() & PARAMETERS.keys():
        with suppress(InputError, TypeError):
            controls[name] = PARAMETERS[name].check(stored[name])
    return controls


def settings_for(controls: Controls, method: str, cut: tuple[int, ...] = ()) -> Settings:
    values = {**controls, "method": method}
    if method == MERGING_METHOD and len(cut) == len(COUNTS):
        values |= dict(zip(COUNTS, cut, strict=True))
    if not METHODS[method].accepts_svd:
        values["svd_dims"] = 0
    return Settings.of(**values)


def followed(controls: Controls) -> dict[str, Any]:
    whole = usable(controls)
    return {name: whole[name] for name in FOLLOWED}


def unfollowed(controls: Controls) -> dict[str, Any]:
    return {name: value for name, value in controls.items() if name not in FOLLOWED}


def differences(old: Controls, new: Controls) -> dict[str, Any]:
    """The values of `new` that `old` lacks."""
    return {name: value for name, value in new.items() if old.get(name) != value}
