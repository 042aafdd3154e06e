"""One HTML file that hands the findings to somebody without the app. It needs no network."""

from collections.abc import Callable, Sequence
from datetime import date
from importlib.metadata import version
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from coclust.algorithms.model import OTHER
from coclust.analysis.base import base_of
from coclust.analysis.findings.crosstabs import Crosstab, headlines
from coclust.analysis.findings.emerging import new_subjects
from coclust.analysis.findings.members import members
from coclust.analysis.findings.waves import change_table, find_wave, rising_words, wave_names
from coclust.analysis.names import cluster_id, cluster_table
from coclust.analysis.words.clusters import word_cluster_table
from coclust.corpus.account import reasons_left_out
from coclust.figures import findings_html
from coclust.figures.theme import INK, PLOTLY_CONFIG, cluster_colour
from coclust.figures.word_svg import word_map_svg
from coclust.run import Run
from coclust.store import report_appendix
from coclust.store.exports import themes_table
from coclust.store.quotations import examples, theme_quotations
from coclust.store.report_plan import DEFAULT_PLAN, SECTIONS, ReportPlan

_LEVELS_ON_A_PAGE, _RISING_WORDS, _MOST_SUBJECTS = 7, 20, 8
_TEMPLATES = Environment(
    loader=PackageLoader("coclust.store"), autoescape=True, undefined=StrictUndefined
)
_TEMPLATES.filters |= {"number": "{:,}".format, "percentage": findings_html.percentage}
_TEMPLATES.globals |= {"cluster_id": cluster_id, "cluster_colour": cluster_colour}


def report_html(
    run: Run, companions: Sequence[Run] = (), plan: ReportPlan = DEFAULT_PLAN, preview: str = ""
) -> bytes:
    """`companions` give the annealing curve and the trajectory where `run` has none.

    A `preview` is the address of Plotly's script. It also adds buttons that leave things out.
    """
    report = _Report(run, plan)
    makers: dict[str, Callable[[], Any]] = {
        "themes": report.themes,
        "quotations": report.quotations,
        "crosstabs": report.crosstabs,
        "trends": report.trends,
        "waves": report.waves,
        "word map": lambda: bool(run.clustering.ids("word")) and word_map_svg(run),
        "word clusters": report.word_clusters,
        "method": lambda: report_appendix.method(run, plan.details),
        "curves": lambda: report_appendix.curves(run, report.showing, companions),
    }
    # With every theme left out, only what names no theme remains.
    wanted = [name for name in makers if name not in plan.leave_out]
    wanted = [name for name in wanted if report.showing.any() or name == "method"]
    sections = {name: content for name in wanted if (content := makers[name]())}
    embedded = "curves" in sections and not preview
    page = _TEMPLATES.get_template("report.html").render(
        title=plan.title or run.corpus.title,
        summary=plan.summary,
        unit=report.unit,
        base=base_of(run).size,
        left_out=reasons_left_out(run.matrix).items(),
        headings=SECTIONS,
        sections=sections,
        masked=plan.mask,
        preview=preview,
        credit=run.corpus.credit,
        made=f"{date.today()} with Coclust Explorer {version('coclust-explorer')}",
        style=findings_html.style(),
        config=PLOTLY_CONFIG | {"responsive": True},
        ink=INK,
        plotly=embedded and (files("plotly") / "package_data" / "plotly.min.js").read_text("utf-8"),
    )
    return page.encode(errors="replace")


class _Report:
    """What each section holds, without the themes that are left out. Empty if it has nothing."""

    def __init__(self, run: Run, plan: ReportPlan) -> None:
        self.run, self.plan = run, plan
        self.unit = "passage" if run.corpus.layout.passage_words else "document"
        everything = members(run)
        self.members = everything.without(plan.hidden_themes(run))
        self.hidden = frozenset(everything.lines["cluster"]) - {*self.members.lines["cluster"]}
        self.showing = self.members.base.inside & (self.members.table.sum(axis=1) > 0)
        self.facts = themes_table(run).set_index("cluster")

    def themes(self) -> dict[str, Any]:
        lines = self.members.lines.assign(
            documents=self.members.sizes, is_sub=self.members.lines["parent"].notna()
        )
        facts = self.facts.drop(columns=["name", "documents", "parent"], errors="ignore")
        lines = lines.join(facts.astype(object), on="cluster").fillna(dict.fromkeys(facts, ""))
        real = lines[lines["cluster"] != OTHER]
        return {
            "lines": lines.to_dict("records"),
            "with_mentions": (real["mentions"] != real["documents"]).any(),
            "with_fit": real["checked"].astype(bool).any(),
            "some_left_out": bool(self.hidden),
        }

    def quotations(self) -> list[dict[str, Any]]:
        cards = [
            line | {"quotations": theme_quotations(self.run, line["cluster"], self.plan)}
            for line in self.themes()["lines"]
        ]
        return [card for card in cards if card["quotations"] or card["note"]]

    def crosstabs(self) -> list[dict[str, Any]]:
        found = []
        for place, wanted, table in self._breakdowns(as_trend=False):
            means, count = wanted.means(self.run, table), len(table.bases)
            width = -(-count // -(-count // _LEVELS_ON_A_PAGE))
            parts = [range(count)[start : start + width] for start in range(0, count, width)]
            drawn = [
                findings_html.crosstab_html(table, wanted.percent, means, places=part)
                for part in parts
            ]
            key = findings_html.crosstab_key(table, wanted.percent, self.unit)
            said = headlines(table)
            found.append(
                {"place": place, "title": wanted.title, "said": said, "key": key, "parts": drawn}
            )
        return found

    def trends(self) -> list[dict[str, Any]]:
        return [
            {
                "place": place,
                "title": wanted.title,
                "said": [],
                "key": findings_html.trends_key(table, self.unit),
                "parts": [findings_html.trends_html(table)],
            }
            for place, wanted, table in self._breakdowns(as_trend=True)
        ]

    def _breakdowns(self, as_trend: bool) -> list[tuple[int, Any, Crosstab]]:
        return [
            (place, wanted, wanted.crosstab(self.run, self.hidden))
            for place, wanted in enumerate(self.plan.breakdowns)
            if wanted.as_trend == as_trend
        ]

    def waves(self) -> dict[str, Any]:
        run, plan = self.run, self.plan
        if len(wave_names(run, plan.wave_column)) < 2:
            return {}
        wave = find_wave(run, plan.wave_column)
        subjects, rising = new_subjects(run, wave), rising_words(run, wave)
        quoting = "quotations" not in plan.leave_out
        quotable = set(run.matrix.rows[self.showing & quoting].tolist())
        subjects = subjects[~subjects["cluster"].fillna(OTHER).isin(self.hidden)]
        return {
            "wave": wave,
            "changes": findings_html.change_html(change_table(self.members, wave), wave),
            "rising": rising.head(_RISING_WORDS).to_dict("records"),
            "subjects": [
                each
                | {"quotations": examples(run, [r for r in each["rows"] if r in quotable], plan, 2)}
                for each in subjects.head(_MOST_SUBJECTS).to_dict("records")
            ],
        }

    def word_clusters(self) -> list[dict[str, Any]]:
        """The most telling first, each with the theme in which it is commonest."""
        if not self.run.clustering.ids("word"):
            return []
        titles = dict(self.members.lines[["cluster", "title"]].to_numpy())
        facts = word_cluster_table(self.run)[["cluster", "background", "marks"]]
        return [
            each | {"theme": next((titles[one] for one in each["marks"] if one in titles), "")}
            for each in facts.merge(cluster_table(self.run, "word")).to_dict("records")
        ]
