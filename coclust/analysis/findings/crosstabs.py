"""Themes, mentions or word clusters against a column of the user's table."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from coclust.analysis.base import Base
from coclust.analysis.findings.chance import FEWEST_TESTED
from coclust.analysis.findings.columns import BLANK, read_column
from coclust.analysis.findings.groupings import NO_DATE, REST, Grouping
from coclust.analysis.findings.members import Members
from coclust.errors import InputError
from coclust.messages import percentage
from coclust.run import Run

COLUMN, ROW = PERCENTS = "column", "row"
TOTAL, BASE, WEIGHTED_BASE = "Total", "Base", "Weighted base"
SMALL_BASE = 30  # a share of fewer documents than this is only a hint


@dataclass(frozen=True, eq=False)
class Crosstab:
    """Its arrays are lines x levels. `counts` and `bases` are plain numbers of documents.

    Every document of the base is in a level, and in several if its cell holds several values.
    """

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
        return self.members.tested(lambda lines: self.members.base.marks(lines, self.groups.table))

    @property
    def shares(self) -> np.ndarray:
        """Of each level's documents."""
        return self.with_totals(COLUMN)[:-1, :-1]

    @cached_property
    def _weighted(self) -> np.ndarray:
        base, lines, levels = self.members.base, self.members.table, self.groups.table
        return np.block(
            [
                [base.crossed(lines, levels, weighted=True), base.weighted(lines)[:, None]],
                [base.weighted(levels), base.weights.sum()],
            ]
        )

    def with_totals(self, percent: str = "") -> np.ndarray:
        """The weighted counts, or shares from 0 to 1, with a last column and row for everyone."""
        if percent and percent not in PERCENTS:
            raise InputError(f"A percentage is of the “column” or of the “row”, not “{percent}”.")
        counts = self._weighted
        if not percent:
            return counts.copy()
        whole = counts[-1] if percent == COLUMN else counts[:, -1:]
        return np.divide(counts, whole, out=np.full(counts.shape, np.nan), where=whole > 0)

    def unweighted(self) -> np.ndarray:
        """The numbers of documents, with the same totals."""
        sizes, size = self.members.sizes[:, None], self.members.base.size
        return np.block([[self.counts, sizes], [self.bases, size]])

    def sheet(self, percent: str = "") -> pd.DataFrame:
        """As it is printed: titles, totals, and the unweighted bases in the last row."""
        feet = {WEIGHTED_BASE: self._weighted[-1]} if self.members.base.is_weighted else {}
        feet[BASE] = self.unweighted()[-1]
        rows = [self.with_totals(percent)[:-1], *feet.values()]
        titles = pd.Index([*self.members.lines["title"], *feet], name=self.groups.column)
        values = np.vstack([each.astype(object) for each in rows])
        return pd.DataFrame(values, titles, [*self.groups.levels, TOTAL])

    def frame(self, percent: str = "", totals: bool = False, marks: bool = False) -> pd.DataFrame:
        """A row for each theme by its number or, with `totals`, the `sheet`."""
        if totals and not marks:
            return self.sheet(percent).infer_objects()
        values = self.marks if marks else self.with_totals(percent)[:-1, :-1]
        levels = pd.Index(self.groups.levels, name=self.groups.column)
        frame = pd.DataFrame(values, self.members.lines["cluster"], levels)
        return frame[frame.index >= 0].sort_index()

    def cells(self) -> pd.DataFrame:
        """A row for each line and level. `share` is of the level, and `elsewhere` of the rest."""
        lines, across, counts = self.members.lines, len(self.bases), self._weighted
        rest = counts[:, -1:] - counts[:, :-1]
        return pd.DataFrame(
            {
                "cluster": np.repeat(lines["cluster"].to_numpy(), across),
                "title": np.repeat(lines["title"].to_numpy(), across),
                "level": self.groups.levels * len(lines),
                "documents": self.counts.ravel(),
                "of": np.tile(self.bases, len(lines)),
                "share": self.shares.ravel(),
                "elsewhere": (rest[:-1] / np.maximum(rest[-1], 1e-12)).ravel(),
                "expected": np.outer(self.members.shares, self.bases).ravel(),
                "mark": self.marks.ravel(),
            }
        )


def has_mean(run: Run, column: str) -> bool:
    return read_column(run, column).kind == "number"


def mean_table(run: Run, column: str, found: Members) -> pd.DataFrame:
    """A row for each line, and a last one for everyone: the `mean` of a column of numbers, the
    `documents` that have one, and a `mark` where it differs from the rest's beyond chance."""
    cells = read_column(run, column).numbers
    if cells is None:
        raise InputError(f"“{column}” does not hold numbers, so it has no mean.")
    cells = cells[run.matrix.rows]
    base = found.base.where(~np.isnan(cells))
    table = {
        "documents": np.append(base.count(found.table), base.size),
        "mean": np.append(base.means(found.table, cells), base.means(base.inside, cells)),
        "mark": np.append(found.tested(lambda lines: base.mean_marks(lines, cells)), 0),
    }
    return pd.DataFrame(table, pd.Index([*found.lines["title"], TOTAL], name=column))


def headlines(table: Crosstab, most: int = 3) -> list[str]:
    """The marked cells that are furthest above the rest, one for a line at most, in words.

    A sentence shows no base, so a group with a small one makes none.
    """
    cells = table.cells()
    cells["name"] = np.repeat(table.members.lines["name"].to_numpy(), len(table.bases))
    cells = cells[cells["of"] >= SMALL_BASE]
    return [
        f"“{each.name}” is commoner where {table.groups.column} is “{each.level}”: "
        f"{percentage(each.share)}, against {percentage(each.elsewhere)} elsewhere."
        for each in standouts(cells).head(most).itertuples()
    ]


def standouts(cells: pd.DataFrame) -> pd.DataFrame:
    """For each line of `Crosstab.cells`, the marked level where it is most clearly above chance."""
    named = ~cells["level"].isin([BLANK, REST, NO_DATE]) & (cells["cluster"] >= 0)
    found = cells[named & (cells["mark"] > 0) & (cells["documents"] >= FEWEST_TESTED)]
    excess = (found["share"] * found["of"] - found["expected"]) / np.sqrt(found["expected"])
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
    shares = base.means(groups.table, chosen.astype(float))
    table = {"level": groups.levels, "documents": counts, "of": bases, "share": shares}
    return pd.DataFrame(table)
