"""Short cuts from a crosstab to what a card or a chart shows."""

import numpy as np
import pandas as pd

from coclust.analysis.columns import BLANK
from coclust.analysis.crosstabs import Crosstab, standouts
from coclust.analysis.groupings import Grouping
from coclust.analysis.members import members
from coclust.run import Run

__all__ = ["standouts"]


def cross_table(run: Run, groups: Grouping) -> pd.DataFrame:
    """A row for each theme and level: see `Crosstab.cells`."""
    return Crosstab(members(run), groups).cells()


def share_table(chosen: np.ndarray, groups: Grouping) -> pd.DataFrame:
    """A row for each level: how many of its documents are `chosen`."""
    bases = np.bincount(groups.codes)
    counts = np.bincount(groups.codes[chosen], minlength=len(bases))
    table = {"level": groups.levels, "documents": counts, "of": bases, "share": counts / bases}
    return pd.DataFrame(table)


def confusion_table(crossed: pd.DataFrame) -> pd.DataFrame:
    """The labelled rows of a `cross_table`, with the classes ordered along the diagonal."""
    known = crossed[crossed["level"] != BLANK]
    known = known.assign(line=pd.factorize(known["cluster"])[0])
    homes = known.sort_values("documents", ascending=False, kind="stable").drop_duplicates("level")
    order = {level: place for place, level in enumerate(homes.sort_values("line")["level"])}
    placed = known.assign(place=known["level"].map(order)).sort_values(["line", "place"])
    return placed.drop(columns=["line", "place"])
