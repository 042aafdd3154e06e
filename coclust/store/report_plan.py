"""What the user chose to put in the report, and to leave out."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any

import pandas as pd

from coclust.analysis.findings.columns import groupable_columns
from coclust.analysis.findings.crosstabs import COLUMN, Crosstab, has_mean, mean_table
from coclust.analysis.findings.filters import describe_filter, filtered
from coclust.analysis.findings.groupings import grouping
from coclust.analysis.findings.members import THEMES, members
from coclust.errors import InputError
from coclust.run import Run

SECTIONS = {
    "themes": "Themes at a glance",
    "quotations": "In their own words",
    "crosstabs": "By group",
    "trends": "Over time",
    "waves": "What changed",
    "word map": "Word map",
    "word clusters": "Word clusters",
    "method": "Appendix: method",
    "curves": "Appendix: heatmaps and curves",
}


@dataclass(frozen=True)
class Breakdown:
    """A crosstab or a trend, as the user asked for it."""

    column: str
    counting: str = THEMES
    percent: str = COLUMN
    period: str = ""
    where: Mapping[str, Any] = field(default_factory=dict)
    as_trend: bool = False

    @property
    def title(self) -> str:
        title = f"{self.counting.capitalize()} by {self.column}"
        return f"{title}, where {describe_filter(self.where)}" if self.where else title

    def crosstab(self, run: Run, without: frozenset[int] = frozenset()) -> Crosstab:
        """`without` names themes that get no line. Their documents stay in the bases."""
        run = filtered(run, self.where)
        groups, lines = grouping(run, self.column, self.period), members(run, self.counting)
        if self.as_trend and groups.times is None:
            raise InputError(f"“{self.column}” holds no dates, so it gives no trend.")
        return Crosstab(lines.without(without) if lines.side == "doc" else lines, groups)

    def means(self, run: Run, table: Crosstab) -> pd.DataFrame | None:
        if not has_mean(run, self.column):
            return None
        return mean_table(filtered(run, self.where), self.column, table.members)


@dataclass(frozen=True)
class ReportPlan:
    """By default a report holds nothing of the user's table but masked quotations."""

    title: str = ""
    summary: str = ""
    breakdowns: tuple[Breakdown, ...] = ()
    wave_column: str = ""
    leave_out: tuple[str, ...] = ()  # of SECTIONS
    leave_out_themes: tuple[int, ...] = ()
    themes_of: str = ""  # whose ids those are: see `origin_of`
    leave_out_texts: tuple[str, ...] = ()  # by `text_key`, which outlives a change of rows
    cite: tuple[str, ...] = ()  # columns to print beside each quotation
    mask: bool = True
    details: bool = False  # stop words, notes on reading the file, and the replay command

    def __post_init__(self) -> None:
        if unknown := [each for each in self.leave_out if each not in SECTIONS]:
            raise InputError(
                f"The report has no section called “{unknown[0]}”. It has: {', '.join(SECTIONS)}."
            )

    def hidden_themes(self, run: Run) -> frozenset[int]:
        return frozenset(self.leave_out_themes if self.themes_of in ("", origin_of(run)) else ())

    def suited_to(self, run: Run) -> "ReportPlan":
        """Without what has lost its meaning, as when a corrected file lacks a column."""
        usable = []
        for each in self.breakdowns:
            with suppress(InputError):
                each.crosstab(run)
                usable.append(each)
        columns = {*run.corpus.table, *groupable_columns(run)}
        cite = tuple(name for name in self.cite if name in columns)
        return replace(self, breakdowns=tuple(usable), cite=cite)

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "ReportPlan":
        values: dict[str, Any] = {
            each.name: tuple(value) if isinstance(value := stored[each.name], list) else value
            for each in fields(cls)
            if each.name in stored
        }
        breakdowns = tuple(Breakdown(**each) for each in stored.get("breakdowns", ()))
        return replace(cls(**values), breakdowns=breakdowns)


DEFAULT_PLAN = ReportPlan()


def origin_of(run: Run) -> str:
    """The same for a run and all the themes that grow from it, whose ids mean the same."""
    return run.themes.origin or run.id


def text_key(text: str) -> str:
    return hashlib.sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()[:16]
