"""Themes, mentions or word clusters against a column of the user's table."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import stdtr

from coclust.algorithms.model import OTHER
from coclust.analysis.base import Base
from coclust.analysis.findings import chance
from coclust.analysis.findings.columns import BLANK, read_column
from coclust.analysis.findings.groupings import NO_DATE, REST, Grouping
from coclust.analysis.findings.members import Members
from coclust.errors import InputError
from coclust.run import Run

COLUMN, ROW = PERCENTS = "column", "row"
TOTAL, BASE = "Total", "Base"
SMALL_BASE = 30  # a share of fewer documents than this is only a hint

_FEWEST_TESTED = 5  # documents, for a mean to be compared or a cell to be singled out


@dataclass(frozen=True, eq=False)
class Crosstab:
    """Its arrays are lines x levels. Every document of the base is in exactly one level."""

    members: Members
    groups: Grouping

    @cached_property
    def counts(self) -> np.ndarray:
        return self.members.base.crossed(self.members.table, self.groups.table)

    @cached_property
    def bases(self) -> np.ndarray:
        return self.members.base.count(self.groups.table)

    @cached_property
    def marks(self) -> np.ndarray:
        """1 where a line is commoner in a level than in the rest, beyond chance; −1 where rarer."""
        sizes = self.members.sizes[:, None]
        return chance.marks(self.counts, sizes, self.bases, self.members.base.size)

    def with_totals(self, percent: str = "") -> np.ndarray:
        """The counts, or the shares from 0 to 1, with a last column and a last row for everyone."""
        if percent and percent not in PERCENTS:
            raise InputError(f"A percentage is of the “column” or of the “row”, not “{percent}”.")
        counts = np.vstack([self.counts, self.bases])
        counts = np.column_stack([counts, counts.sum(axis=1)])
        if not percent:
            return counts
        whole = counts[-1] if percent == COLUMN else counts[:, -1:]
        return np.divide(counts, whole, out=np.full(counts.shape, np.nan), where=whole > 0)

    def sheet(self, percent: str = "") -> pd.DataFrame:
        """As it is printed: titles, totals, and the bases in the last row."""
        values = self.with_totals(percent).astype(object)
        values[-1] = self.with_totals()[-1]
        titles = pd.Index([*self.members.lines["title"], BASE], name=self.groups.column)
        return pd.DataFrame(values, titles, [*self.groups.levels, TOTAL])

    def cells(self) -> pd.DataFrame:
        """A row for each line and level. `share` is of the level's documents."""
        lines, across = self.members.lines, len(self.bases)
        return pd.DataFrame(
            {
                "cluster": np.repeat(lines["cluster"].to_numpy(), across),
                "title": np.repeat(lines["title"].to_numpy(), across),
                "level": self.groups.levels * len(lines),
                "documents": self.counts.ravel(),
                "of": np.tile(self.bases, len(lines)),
                "share": (self.counts / self.bases).ravel(),
                "expected": np.outer(self.members.sizes, self.bases / self.bases.sum()).ravel(),
                "mark": self.marks.ravel(),
            }
        )


def has_mean(run: Run, column: str) -> bool:
    return read_column(run, column).kind == "number"


def mean_table(run: Run, column: str, found: Members) -> pd.DataFrame:
    """A row for each line, and a last one for everyone: the `mean` of a column of numbers, the
    `documents` that have one, and a `mark` where Welch's test sets it apart from the rest."""
    cells = read_column(run, column).numbers
    if cells is None:
        raise InputError(f"“{column}” does not hold numbers, so it has no mean.")
    cells = cells[run.matrix.rows]
    known = ~np.isnan(cells) & found.base.inside
    middle = cells[known].mean() if known.any() else 0.0
    centred = np.where(known, cells - middle, 0.0)
    powers = np.column_stack([known, centred, centred**2])
    inside = np.vstack([found.base.crossed(found.table, powers), found.base.count(powers)])
    with np.errstate(divide="ignore", invalid="ignore"):
        (n, mean, error), (m, other, other_error) = map(_moments, (inside, inside[-1] - inside))
        freedom = (error + other_error) ** 2 / (error**2 / (n - 1) + other_error**2 / (m - 1))
        p = 2 * stdtr(freedom, -np.abs(mean - other) / np.sqrt(error + other_error))
    p = np.where((np.minimum(n, m) >= _FEWEST_TESTED) & ~np.isnan(p), p, 1.0)
    marks = np.where(mean > other, 1, -1) * np.append(chance.discoveries(p[:-1]), False)
    table = {"documents": n.astype(int), "mean": mean + middle, "mark": marks}
    return pd.DataFrame(table, pd.Index([*found.lines["title"], TOTAL], name=column))


def _moments(sums: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The count, the mean and the squared standard error, from sums of powers 0, 1 and 2."""
    n, first, second = sums.T
    return n, first / n, np.maximum(second - first**2 / n, 0) / (n - 1) / n


def headlines(table: Crosstab, most: int = 3) -> list[str]:
    """The marked cells that are furthest above the rest, one for a line at most, in words."""
    cells, total = table.cells(), table.bases.sum()
    sizes = np.repeat(table.members.sizes, len(table.bases))
    cells["elsewhere"] = (sizes - cells["documents"]) / np.maximum(total - cells["of"], 1)
    cells["name"] = np.repeat(table.members.lines["name"].to_numpy(), len(table.bases))
    return [
        f"“{each.name}” is commoner where {table.groups.column} is {each.level}: "
        f"{each.share:.0%}, against {each.elsewhere:.0%} elsewhere."
        for each in standouts(cells).head(most).itertuples()
    ]


def standouts(cells: pd.DataFrame) -> pd.DataFrame:
    """For each line of `Crosstab.cells`, the marked level where it is most clearly above chance."""
    named = ~cells["level"].isin([BLANK, REST, NO_DATE]) & (cells["cluster"] != OTHER)
    found = cells[named & (cells["mark"] > 0) & (cells["documents"] >= _FEWEST_TESTED)]
    excess = (found["documents"] - found["expected"]) / np.sqrt(found["expected"])
    return found.loc[excess.sort_values(ascending=False).index].drop_duplicates("cluster")


def confusion_table(crossed: pd.DataFrame) -> pd.DataFrame:
    """The labelled rows of `Crosstab.cells`, with the classes ordered along the diagonal."""
    known = crossed[crossed["level"] != BLANK]
    known = known.assign(line=pd.factorize(known["cluster"])[0])
    homes = known.sort_values("documents", ascending=False, kind="stable").drop_duplicates("level")
    order = {level: place for place, level in enumerate(homes.sort_values("line")["level"])}
    placed = known.assign(place=known["level"].map(order)).sort_values(["line", "place"])
    return placed.drop(columns=["line", "place"])


def share_table(base: Base, chosen: np.ndarray, groups: Grouping) -> pd.DataFrame:
    """A row for each level: how many of its documents are `chosen`."""
    bases, counts = base.count(groups.table), base.where(chosen).count(groups.table)
    table = {"level": groups.levels, "documents": counts, "of": bases, "share": counts / bases}
    return pd.DataFrame(table)
