"""The verbs that give findings."""

from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from typing import Any, Self

import numpy as np
import pandas as pd

from coclust.algorithms.model import OTHER
from coclust.analysis.findings import waves
from coclust.analysis.findings.crosstabs import Crosstab, mean_table
from coclust.analysis.findings.emerging import new_subjects
from coclust.analysis.findings.filters import Filter, filtered
from coclust.analysis.findings.groupings import grouping
from coclust.analysis.findings.members import THEMES, members
from coclust.run import Run
from coclust.store.companions import companion_runs
from coclust.store.report_plan import ReportPlan
from coclust.study.reading import Reading
from coclust.study.report_choices import planned
from coclust.study.results import write_whole

_PLAN = "report"


class Findings(Reading):
    def crosstab(
        self,
        column: str,
        of: str = THEMES,
        *,
        percent: str = "",
        period: str = "",
        where: Filter | None = None,
        totals: bool = False,
        marks: bool = False,
    ) -> pd.DataFrame:
        """Counts: a row for each theme, by its number, and a column for each value of `column`.

        Parameters
        ----------
        column : dates go by period, and a number with many values in five ranges.
        of : "themes", "mentions" or "word clusters".
        percent : "column" or "row" gives shares from 0 to 1. Other counts in a column's base.
        period : "day", "week", "month", "quarter" or "year". By default it suits the dates.
        where : keeps some rows, as in `{"trip": "leisure", "rating": {"from": 1, "to": 2}}`.
        totals : gives the table as it is printed: with titles, Other, totals and bases.
        marks : gives 1 or −1 where a count is above or below chance, and otherwise 0.

        Examples
        --------
        >>> study.crosstab("hotel", percent="column", where={"rating": [1, 2]})  # doctest: +SKIP
        """
        run = filtered(self.run, where)
        table = Crosstab(members(run, of), grouping(run, column, period, every_value=True))
        if totals and not marks:
            return table.sheet(percent).infer_objects()
        values = table.marks if marks else table.with_totals(percent)[:-1, :-1]
        levels = pd.Index(table.groups.levels, name=column)
        frame = pd.DataFrame(values, table.members.lines["cluster"], levels)
        return frame.drop(index=OTHER, errors="ignore").sort_index()

    def means(self, column: str, of: str = THEMES, *, where: Filter | None = None) -> pd.DataFrame:
        """Each theme's `mean` of a column of numbers, the `documents` that have one, and a `mark`.

        `of` and `where` are as for `crosstab`.

        Examples
        --------
        >>> study.means("rating").nsmallest(3, "mean")  # doctest: +SKIP
        """
        run = filtered(self.run, where)
        found = members(run, of)
        means = mean_table(run, column, found).iloc[:-1].set_axis(found.lines["cluster"])
        means.insert(0, "name", found.lines["name"].to_numpy())
        return means.drop(index=OTHER, errors="ignore").sort_index()

    def changes(self, wave: str = "", *, where: Filter | None = None) -> pd.DataFrame:
        """Each theme's documents and share in a wave, by default the latest, and in the one before.

        `change` is the difference of the shares, and `mark` its sign if it is beyond chance.
        Other has the `cluster` −1.
        """
        run, found = self._wave(wave, where)
        return waves.change_table(members(run), found)

    def rising_words(self, wave: str = "", *, where: Filter | None = None) -> pd.DataFrame:
        """The words that more of a wave's documents use than did in the waves before it."""
        return waves.rising_words(*self._wave(wave, where)).drop(columns=["column"])

    def emerging(self, wave: str = "", *, where: Filter | None = None) -> pd.DataFrame:
        """A row for each subject that is new in a wave, by default the latest; the largest first.

        It gives its `words`, the number of its `documents`, their `rows` in `documents()`, and the
        `cluster` that now holds most of them.

        Examples
        --------
        >>> new = study.add("march.csv", name="March").emerging()  # doctest: +SKIP
        >>> study.add_theme("Strike", documents=new["rows"][0])  # doctest: +SKIP
        """
        return new_subjects(*self._wave(wave, where))

    def _wave(self, name: str, where: Filter | None) -> tuple[Run, waves.WavePair]:
        run = filtered(self.run, where)
        return run, waves.find_wave(run, self.wave_column, name)

    def star(self, documents: int | Iterable[int], starred: bool = True) -> Self:
        """Quote these documents in the report, in place of their themes' typical ones.

        Examples
        --------
        >>> study.star([12, 40])  # doctest: +SKIP
        """
        rows = list(documents) if isinstance(documents, Iterable) else [documents]
        self.edit("star" if starred else "unstar", documents=np.array(rows).tolist())
        return self

    @property
    def report_plan(self) -> ReportPlan:
        """What the report holds, as chosen on the Export page or with `plan_report`."""
        return replace(ReportPlan.from_json(self.choice(_PLAN, {})), wave_column=self.wave_column)

    def plan_report(self, **choices: Any) -> Self:
        """Keep some of `report`'s choices with the study."""
        self.keep_report_plan(planned(self.report_plan, self.run, **choices))
        return self

    def keep_report_plan(self, plan: ReportPlan) -> None:
        self.choose(_PLAN, plan.as_json())

    def report(self, file: str | PathLike, **choices: Any) -> None:
        """Write the report: one web page that opens offline. `choices` hold for this one only.

        Parameters
        ----------
        title, summary : your own words at the top.
        crosstabs, trends : columns, or dicts of `crosstab`'s arguments.
        leave_out : sections, of "themes", "quotations", "crosstabs", "trends", "waves",
            "word map", "word clusters", "method" and "curves".
        leave_out_themes, leave_out_quotations : their numbers, and their documents.
        cite : columns to print beside each quotation.
        mask : False keeps contact details and your stop words in quotations.
        details : True adds your stop words, the notes on reading, and the replay command.

        Examples
        --------
        >>> study.report("report.html", crosstabs=["hotel"], trends=["date"])  # doctest: +SKIP
        """
        from coclust.store.report import report_html

        run = self.run
        plan = planned(self.report_plan.suited_to(run), run, **choices)
        self.recall_vectors()
        companions = () if "curves" in plan.leave_out else companion_runs(run)
        write_whole(file, lambda: report_html(run, companions, plan))

    def workbook(self, file: str | PathLike) -> None:
        """Write the Excel export: your table with its themes, and sheets of findings."""
        from coclust.store.workbook import workbook

        run = self.run
        write_whole(file, lambda: workbook(run, self.report_plan.suited_to(run)))
