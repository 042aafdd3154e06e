"""The Excel export: the user's table with its themes, and the findings worked out from it."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from coclust.algorithms.model import OTHER
from coclust.analysis.coding.estimates import estimates
from coclust.analysis.findings.columns import read_column
from coclust.analysis.findings.crosstabs import COLUMN, TOTAL, Crosstab
from coclust.analysis.findings.filters import Filter, describe_filter, filtered, kept_rows
from coclust.analysis.findings.groupings import main_groupings
from coclust.analysis.findings.members import MENTIONS, WORD_CLUSTERS, members
from coclust.analysis.names import cluster_table
from coclust.corpus.model import Corpus
from coclust.corpus.read.cells import typed_cell
from coclust.figures.findings_html import MARKS_KEY, base_key
from coclust.run import Run
from coclust.store import exports
from coclust.store.report_plan import DEFAULT_PLAN, Breakdown, ReportPlan
from coclust.store.spreadsheets import Styled, excel_bytes

_MOST_COLUMNS_CROSSED, _LONGEST_SCALE, _LONGEST_SHEET_NAME = 12, 11, 31
_SIGNS = {1: '" ▲"', 0: "", -1: '" ▼"'}


def workbook(run: Run, plan: ReportPlan = DEFAULT_PLAN, where: Filter | None = None) -> bytes:
    """It has a crosstab for each column that sorts rows into groups, and those of the report."""
    run, rows = filtered(run, where), kept_rows(run, where or {})
    themes = _themes(run).sort_values("mention_share", ascending=False, kind="stable")
    for name in themes.select_dtypes(float):
        themes[name] = [Styled(share, "0.0%") for share in themes[name]]
    sheets = {"Documents": as_typed(run.corpus, _documents(run)[rows]), "Themes": themes}
    for wanted in _breakdowns(run, plan):
        sheets[_sheet_name(wanted.column, list(sheets))] = _crosstab_sheet(run, wanted)
    if run.clustering.ids("word"):
        sheets["Word clusters"] = cluster_table(run, "word")
    sheets["Words"] = exports.words_table(run)
    settings = [("rows", f"only those where {describe_filter(where)}" if where else "all")]
    settings += [
        (name, ", ".join(value) if isinstance(value, tuple) else value)
        for name, value in run.settings.flat().items()
    ]
    sheets["Settings"] = pd.DataFrame(settings, columns=["setting", "value"])
    return excel_bytes(sheets)


def as_typed(corpus: Corpus, table: pd.DataFrame) -> pd.DataFrame:
    """`table` starts with the corpus's columns. A workbook's numbers and dates become so again,
    and each row goes back to its own line."""
    source, table = corpus.source, table.copy()
    for place, name in enumerate(corpus.table):
        if number_format := source.number_formats.get(name):
            cells = table.iloc[:, place].tolist()
            typed = {cell: typed_cell(cell, number_format) for cell in set(cells)}
            styled = {
                cell: cell if isinstance(value, str) else Styled(value, shape)
                for cell, (value, shape) in typed.items()
            }
            table.isetitem(place, np.array([styled[cell] for cell in cells], object))
    if source.lines is None or len(source.lines) != len(table):
        return table
    return table.astype(object).set_axis(source.lines).reindex(range(1, source.lines[-1] + 1))


def _themes(run: Run) -> pd.DataFrame:
    """With the shares that a coded sample has corrected, if there are any."""
    themes, known = exports.themes_table(run), estimates(run).dropna(subset="low")
    corrected = known.set_index("cluster")[["share", "low", "high"]].add_prefix("corrected_")
    return themes.join(corrected, on="cluster") if len(known) else themes


def _documents(run: Run) -> pd.DataFrame:
    """With 0 or 1 for each theme's mentions, and blanks in a row that is not counted."""
    mentioned = members(run, MENTIONS).without({OTHER})
    headings = [f"mentions {title}" for title in mentioned.lines["title"]]
    more = pd.DataFrame(mentioned.table.toarray(), run.matrix.rows, headings).astype("Int64")
    if run.clustering.ids("word"):
        drawn = members(run, WORD_CLUSTERS)
        more["word_clusters"] = exports.listed_ids(drawn.table, drawn.lines["cluster"].to_numpy())
    return exports.with_columns(exports.documents_table(run), more)


def _breakdowns(run: Run, plan: ReportPlan) -> list[Breakdown]:
    columns = [each.column for each in main_groupings(run, _MOST_COLUMNS_CROSSED)]
    columns = [name for name in columns if not _is_an_amount(run, name)]
    wanted = [Breakdown(name) for name in filter(None, [*columns, plan.wave_column])]
    for each in plan.breakdowns:
        table = Breakdown(each.column, each.counting, period=each.period, where=each.where)
        wanted += [table] * table.has_rows(run)
    return [each for place, each in enumerate(wanted) if each not in wanted[:place]]


def _is_an_amount(run: Run, name: str) -> bool:
    """A number that is no rating, such as a count of retweets. It is crossed only on request."""
    column = read_column(run, name)
    if column.kind != "number" or column.numbers is None:
        return False
    numbers = pd.Series(column.numbers).dropna()
    is_mostly_zero = (numbers == 0).mean() >= 0.5 and numbers.nunique() > 2
    return is_mostly_zero or numbers.nunique() > _LONGEST_SCALE


def _sheet_name(column: str, taken: Sequence[str]) -> str:
    stem = " ".join(["Crosstab", *re.findall(r"\w+", column)])
    endings = ["", *(f" {number}" for number in range(2, len(taken) + 2))]
    names = (stem[: _LONGEST_SHEET_NAME - len(ending)].strip() + ending for ending in endings)
    return next(name for name in names if name.lower() not in map(str.lower, taken))


def _crosstab_sheet(run: Run, wanted: Breakdown) -> pd.DataFrame:
    """The counts, and below them the shares of each column."""
    table = wanted.crosstab(run)
    rows: list[list[Any]] = []
    for percent in ("", COLUMN):
        rows += [*_block(table, percent, wanted.title, wanted.means(run, table)), []]
    rows.append([MARKS_KEY + base_key(table.members.base, "document")])
    heading = [cell.value for cell in rows[0]]
    padded = [row + [None] * (len(heading) - len(row)) for row in rows[1:]]
    return pd.DataFrame(padded, columns=heading, dtype=object)


def _block(
    table: Crosstab, percent: str, title: str, means: pd.DataFrame | None
) -> Iterator[list[Any]]:
    heading = [f"{title}: {percent} %" if percent else title, *table.groups.levels, TOTAL]
    yield [Styled(each, bold=True) for each in heading + ["Mean"] * (means is not None)]
    marks = np.pad(table.marks, ((0, 2), (0, 1)))
    for row, (name, values) in enumerate(table.sheet(percent).iterrows()):
        shape = "0.0%" if percent and row < len(table.marks) else "#,##0"
        cells = [
            Styled(value, shape + _SIGNS[mark])
            for value, mark in zip(values, marks[row], strict=True)
        ]
        if means is not None and row < len(means):
            mean, mark = means["mean"].iloc[row], means["mark"].iloc[row]
            cells.append(Styled(float(mean), "#,##0.00" + _SIGNS[mark]))
        yield [name, *cells]
