"""What the user chose to put in the report, and to leave out."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any

import pandas as pd

from coclust.analysis.base import base_of
from coclust.analysis.findings.columns import groupable_columns
from coclust.analysis.findings.crosstabs import COLUMN, Crosstab, has_mean, mean_table
from coclust.analysis.findings.filters import describe_filter, filtered, kept
from coclust.analysis.findings.groupings import grouping
from coclust.analysis.findings.members import MENTIONS, members
from coclust.corpus.layout import hidden_columns
from coclust.errors import InputError
from coclust.run import Run

APPENDIX = {
    "theme words": "Appendix: the themes’ codes and words",
    "word clusters": "Appendix: word clusters",
    "word map": "Appendix: word map",
    "curves": "Appendix: heatmaps and curves",
}
SECTIONS = {
    "themes": "Themes at a glance",
    "crosstabs": "By group",
    "trends": "Over time",
    "waves": "What changed",
    "quotations": "In their own words",
    "method": "How this was made",
    **APPENDIX,
}


@dataclass(frozen=True)
class Breakdown:
    """A crosstab or a trend, as the user asked for it."""

    column: str
    counting: str = MENTIONS
    percent: str = COLUMN
    period: str = ""
    where: Mapping[str, Any] = field(default_factory=dict)
    as_trend: bool = False

    @property
    def title(self) -> str:
        title = f"{self.counting.capitalize()} by {self.column}"
        return f"{title}, where {describe_filter(self.where)}" if self.where else title

    def has_rows(self, run: Run) -> bool:
        """Its own filter and the run's may have none in common."""
        return bool(base_of(run).where(kept(run, self.where)).size)

    def crosstab(self, run: Run) -> Crosstab:
        run = self._narrowed(run)
        groups = grouping(run, self.column, self.period)
        if self.as_trend and groups.times is None:
            raise InputError(f"“{self.column}” holds no dates, so it gives no trend.")
        return Crosstab(members(run, self.counting), groups)

    def means(self, run: Run, table: Crosstab) -> pd.DataFrame | None:
        return mean_table(run, self.column, table.members) if has_mean(run, self.column) else None

    def _narrowed(self, run: Run) -> Run:
        own = filtered(run, self.where)
        if run.passing is None:
            return own
        return replace(run, passing=run.passing & base_of(own).inside)


@dataclass(frozen=True)
class ReportPlan:
    """By default a report holds nothing of the user's table but masked quotations."""

    title: str = ""
    summary: str = ""
    unit: str = ""  # what to call a row, such as "review"
    where: Mapping[str, Any] = field(default_factory=dict)  # a filter on the whole report
    breakdowns: tuple[Breakdown, ...] = ()
    waves: tuple[str, ...] = ()  # what to call them, in order
    appendix: bool = False
    leave_out: tuple[str, ...] = ()  # of SECTIONS
    # left_out.py reads and writes these four.
    leave_out_themes: tuple[int, ...] = ()
    themes_of: str = ""  # the run whose themes have those numbers
    themes_before: int = 0  # themes with a lower number were there when the user chose
    withheld: str = ""  # the texts that those themes held, as packed hashes
    leave_out_texts: tuple[str, ...] = ()  # single quotations, by `quotations.text_key`
    cite: tuple[str, ...] = ()  # columns to print beside each quotation
    mask: bool = True
    mask_words: tuple[str, ...] = ()
    unmask_words: tuple[str, ...] = ()
    details: bool = False  # stop words, notes on reading the file, and the replay command
    # These two are the study's, and no choices.
    wave_column: str = ""
    wave_names: tuple[tuple[str, bool], ...] = ()  # each, and whether it is its file's name

    def __post_init__(self) -> None:
        if unknown := [each for each in self.leave_out if each not in SECTIONS]:
            raise InputError(
                f"The report has no section called “{unknown[0]}”. It has: {', '.join(SECTIONS)}."
            )

    def has(self, section: str) -> bool:
        return section not in self.leave_out and (self.appendix or section not in APPENDIX)

    def printed(self, column: str, value: str) -> str:
        """A value of a column. Once the report has a title, it names no wave's file."""
        for place, (name, is_file) in enumerate(self.wave_names):
            if column == self.wave_column and value.strip() == name.strip():
                given = self.waves[place] if place < len(self.waves) else ""
                return given or (f"Wave {place + 1}" if is_file and self.title else value)
        return value

    def described(self, where: Mapping[str, Any]) -> str:
        """A filter in words."""
        waves = where.get(self.wave_column)
        if isinstance(waves, list):
            where = {**where, self.wave_column: [self.printed(self.wave_column, w) for w in waves]}
        return describe_filter(where)

    def suited_to(self, run: Run) -> "ReportPlan":
        """Without what has lost its meaning, as when a corrected file lacks a column."""
        usable = []
        for each in self.breakdowns:
            with suppress(InputError):
                each.crosstab(run)
                usable.append(each)
        columns = {*run.corpus.table, *groupable_columns(run)}
        columns -= {*hidden_columns(run.corpus.source, run.corpus.layout)}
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

_SAID_AS = {
    "unit": "word for a row",
    "where": "filter",
    "breakdowns": "charts by group",
    "waves": "names for the waves",
    "leave_out": "sections",
    "leave_out_texts": "quotations",
    "cite": "columns beside quotations",
    **dict.fromkeys(("leave_out_themes", "themes_of", "themes_before", "withheld"), "themes"),
    **dict.fromkeys(("mask", "mask_words", "unmask_words"), "masking"),
}


def plan_change(changed: Iterable[str]) -> str:
    """A line for the history, from the names of the plan's fields that changed."""
    parts = dict.fromkeys(_SAID_AS.get(name, name) for name in changed)
    return f"Changed the report’s {' and '.join(parts)}."
