"""Each word's mean date or number, or its lean towards one group of documents."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from coclust.analysis.base import base_of
from coclust.analysis.findings.columns import BLANK, Column, read_column
from coclust.corpus.text.words import fold
from coclust.errors import InputError
from coclust.messages import listed
from coclust.run import Run

_DAY = np.timedelta64(1, "D")
_EPOCH = np.datetime64("1970-01-01")


@dataclass(frozen=True, eq=False)
class Leaning:
    title: str
    kind: str  # of the column: category, number, year or date
    means: np.ndarray  # for each column; NaN where there is none
    usual: float  # the mean over all uses of all words

    def written(self, mean: float) -> str:
        if np.isnan(mean):
            return "unknown"
        if self.kind == "category":
            return f"{mean:.0%}"
        if self.kind == "date":
            return str(_EPOCH + round(mean) * _DAY)
        return f"{mean:.0f}" if self.kind == "year" or abs(mean) >= 1000 else f"{mean:.3g}"


def word_leaning(run: Run, name: str, value: str | None = None) -> Leaning:
    """The mean of a column over the documents that use each word, leaving out its blanks.

    With a `value`, and always for a column of categories, it is the share that have that value.
    """
    column = read_column(run, name)
    if value is None and column.kind != "category":
        title, kind = f"Mean {name}", str(column.kind)
        cells = column.numbers if column.dates is None else (column.dates - _EPOCH) / _DAY
    else:
        value = _known_value(column, value)
        title, kind = f"Share of its documents where {name} is {value}", "category"
        cells = np.where(column.having(BLANK), np.nan, column.having(value))
    cells = np.asarray(cells, float)[run.matrix.rows]
    weights = base_of(run).where(~np.isnan(cells)).weights
    present = (run.matrix.counts > 0).T
    sums, documents = present @ (weights * np.nan_to_num(cells)), present @ weights.astype(float)
    means = (pd.Series(sums) / documents).to_numpy()
    usual = sums.sum() / documents.sum() if documents.any() else np.nan
    return Leaning(title, kind, means, float(usual))


def _known_value(column: Column, value: str | None) -> str:
    offered = [each for each in column.values if each != BLANK]
    for each in offered:
        if value is not None and fold(each) == fold(str(value).strip()):
            return each
    raise InputError(f"Choose one of the values of “{column.name}”: {listed(offered) or 'none'}.")
