"""The verbs that give findings."""

from os import PathLike

from coclust.study.reading import Reading
from coclust.study.results import write_whole


class Findings(Reading):
    def report(self, file: str | PathLike) -> None:
        """Write the report: one web page that opens offline."""
        from coclust.store.report import report_html

        write_whole(file, lambda: report_html(self.run))
