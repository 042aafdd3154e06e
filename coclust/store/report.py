"""One HTML file that hands the findings to a client. It needs neither the app nor a network."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from importlib.metadata import version
from importlib.resources import files
from typing import Any

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined

from coclust.analysis.base import base_of
from coclust.analysis.coding.estimates import estimates
from coclust.analysis.documents.checked_fit import checked_fit
from coclust.analysis.documents.mentions import speaks_in_parts
from coclust.analysis.documents.tone import has_tone, tone_balance
from coclust.analysis.findings.crosstabs import Crosstab, headlines
from coclust.analysis.findings.emerging import new_subjects
from coclust.analysis.findings.filters import kept_rows
from coclust.analysis.findings.members import MENTIONS, NOTHING, WORD_CLUSTERS, members
from coclust.analysis.findings.waves import change_table, find_wave, rising_words, wave_names
from coclust.analysis.names import cluster_id
from coclust.figures import findings_html
from coclust.figures.theme import INK, PLOTLY_CONFIG
from coclust.figures.tone_bar import tone_bar
from coclust.messages import percentage
from coclust.run import Run
from coclust.store import report_appendix
from coclust.store.quotations import examples, theme_quotations
from coclust.store.report_plan import DEFAULT_PLAN, SECTIONS, Breakdown, ReportPlan
from coclust.store.report_view import ReportView
from coclust.themes.model import ALSO_NAMED, rows_of

_LEVELS_ON_A_PAGE, _RISING_WORDS, _MOST_SUBJECTS, _SUBJECT_WORDS = 8, 20, 8, 3
_TEMPLATES = Environment(
    loader=PackageLoader("coclust.store"), autoescape=True, undefined=StrictUndefined
)
_TEMPLATES.filters |= {"number": "{:,}".format, "percentage": percentage}
_TEMPLATES.globals |= {"cluster_id": cluster_id, "tone_bar": tone_bar}


def report_html(
    run: Run, companions: Sequence[Run] = (), plan: ReportPlan = DEFAULT_PLAN, preview: str = ""
) -> bytes:
    """`companions` give the appendix its annealing curve and trajectory where `run` has none.

    A `preview` is the address of Plotly's script. It also shows what is masked, and adds buttons.
    """
    view = ReportView.of(run, plan)
    findings, run = _Findings(view, plan), view.run
    makers: dict[str, Callable[[], Any]] = {
        "themes": findings.themes,
        "crosstabs": findings.crosstabs,
        "trends": findings.trends,
        "waves": findings.waves,
        "quotations": findings.quotations,
        "method": lambda: report_appendix.method(run, plan),
        "theme words": lambda: report_appendix.theme_words(view),
        "word clusters": lambda: report_appendix.word_clusters(view),
        "word map": lambda: report_appendix.word_map(run),
        "curves": lambda: report_appendix.curves(run, view.showing, companions),
    }
    # With every theme left out, only what names no theme remains.
    wanted = [
        name for name in makers if plan.has(name) and (view.showing.any() or name == "method")
    ]
    sections = {name: content for name in wanted if (content := makers[name]())}
    embedded = "curves" in sections and not preview
    page = _TEMPLATES.get_template("report.html").render(
        title=plan.title or run.corpus.title,
        summary=plan.summary,
        unit=findings.unit,
        base=base_of(run).size,
        base_key=findings_html.base_key(base_of(run), findings.unit),
        where=plan.described(plan.where),
        coded=max((each["coded"] for each in findings.corrected.values()), default=0),
        not_counted=_not_counted(run, plan),
        headings=SECTIONS,
        sections=sections,
        preview=preview,
        credit=run.corpus.credit,
        made=f"{date.today()} with Coclust Explorer {version('coclust-explorer')}",
        style=findings_html.style(),
        config=PLOTLY_CONFIG | {"responsive": True},
        ink=INK,
        plotly=embedded and (files("plotly") / "package_data" / "plotly.min.js").read_text("utf-8"),
    )
    return page.encode(errors="replace")


def usual_unit(run: Run) -> str:
    """What the report calls a row, unless the user says otherwise."""
    if run.corpus.layout.passage_words:
        return "passage"
    return "answer" if speaks_in_parts(run) else "document"


def _not_counted(run: Run, plan: ReportPlan) -> list[tuple[str, int]]:
    """Why rows that meet the filter are outside the base, commonest first."""
    rows = np.setdiff1d(np.flatnonzero(kept_rows(run, plan.where)), run.matrix.rows)
    return Counter(run.matrix.status[row] for row in rows).most_common()


class _Findings:
    """What each section holds. Empty if it has nothing."""

    def __init__(self, view: ReportView, plan: ReportPlan) -> None:
        self.view, self.run, self.plan = view, view.run, plan
        self.unit = plan.unit.strip() or usual_unit(view.run)
        known = estimates(view.run).dropna(subset="low").set_index("cluster")
        self.corrected = known.to_dict("index")
        self.members = view.ranked(members(view.run, MENTIONS), known["share"].to_dict())
        lines = self.members.lines.assign(
            documents=self.members.sizes, is_sub=self.members.lines["parent"].notna()
        )
        self.lines = [
            each | {"estimate": self.corrected.get(each["cluster"])}
            for each in lines.to_dict("records")
        ]

    def themes(self) -> dict[str, Any]:
        tops = [each for each in self.lines if each["cluster"] >= 0 and not each["is_sub"]]
        fourth = tops[3]["share"] if len(tops) > 3 else 0  # a theme level with it does not lead
        ends = [each["estimate"]["high"] for each in self.lines if each["estimate"]]
        return {
            "lines": self.lines,
            "tones": dict(tone_balance(self.run).iterrows()) if has_tone(self.run) else {},
            "leading": [each for each in tops[:3] if each["share"] > fourth],
            "longest": max([*ends, *(each["share"] for each in self.lines)], default=0) or 1,
            "overlap": sum(each["documents"] for each in self.lines if not each["is_sub"])
            > self.members.base.size,
            "some_left_out": bool(self.view.hidden["doc"]),
        }

    def quotations(self) -> dict[str, Any]:
        run, view = self.run, self.view
        # A star is the user's own choice, whatever else the document mentions.
        quotable = view.quotable | (view.showing & np.isin(run.matrix.rows, run.themes.starred))
        cards = [
            line
            | {
                "quotations": theme_quotations(run, theme, quotable, self.plan),
                "note": _for_the_client(run.themes.of("doc", theme).note),
                "checked": theme >= 0 and checked_fit(run.unfiltered, theme),
            }
            for line in self.lines
            if (theme := line["cluster"]) != NOTHING
        ]
        cards = [card for card in cards if card["quotations"] or card["note"] or card["checked"]]
        pieces = (piece for card in cards for each in card["quotations"] for piece in each.pieces)
        return {"cards": cards, "masked": any(each.mask for each in pieces)} if cards else {}

    def crosstabs(self) -> list[dict[str, Any]]:
        found = []
        for place, wanted, table in self._breakdowns(as_trend=False):
            means, count = wanted.means(self.run, table), len(table.bases)
            width = -(-count // -(-count // _LEVELS_ON_A_PAGE))
            parts = [range(count)[start : start + width] for start in range(0, count, width)]
            found.append(
                {
                    "place": place,
                    "title": self._title(wanted),
                    "said": headlines(table),
                    "key": findings_html.crosstab_key(table, wanted.percent, self.unit)
                    + f" Mean: the mean {wanted.column} of the line." * (means is not None),
                    "parts": [
                        findings_html.crosstab_html(table, wanted.percent, means, places=part)
                        for part in parts
                    ],
                }
            )
        return found

    def trends(self) -> list[dict[str, Any]]:
        return [
            {
                "place": place,
                "title": self._title(wanted),
                "said": [],
                "key": findings_html.trends_key(table, self.unit),
                "parts": [findings_html.trends_html(table)],
            }
            for place, wanted, table in self._breakdowns(as_trend=True)
        ]

    def _breakdowns(self, as_trend: bool) -> list[tuple[int, Breakdown, Crosstab]]:
        found = []
        for place, wanted in enumerate(self.plan.breakdowns):
            if wanted.as_trend == as_trend and wanted.has_rows(self.run):
                table = replace(wanted, as_trend=False).crosstab(self.run)
                levels = (self.plan.printed(wanted.column, each) for each in table.groups.levels)
                groups = replace(table.groups, levels=tuple(levels))
                if groups.times is not None or not as_trend:
                    found.append((place, wanted, Crosstab(self.view.ranked(table.members), groups)))
        return found

    def _title(self, wanted: Breakdown) -> str:
        what = {MENTIONS: "Themes", WORD_CLUSTERS: "Word clusters"}.get(wanted.counting)
        where = self.plan.described(wanted.where) * (wanted.where != self.plan.where)
        return f"{what or 'Main themes'} by {wanted.column}" + f", where {where}" * bool(where)

    def waves(self) -> dict[str, Any]:
        run, plan, view = self.run, self.plan, self.view
        if len(wave_names(run, plan.wave_column)) < 2:
            return {}
        wave = find_wave(run, plan.wave_column)
        wave = replace(
            wave,
            name=plan.printed(plan.wave_column, wave.name),
            previous_name=plan.printed(plan.wave_column, wave.previous_name),
        )
        quotable, subjects = view.quotable & plan.has("quotations"), []
        for each in new_subjects(run, wave).to_dict("records"):
            docs = rows_of(each["rows"], run.matrix.rows)
            if view.showing[docs].mean() > 0.5 and each["words"]:
                words = ", ".join(each["words"].split(", ")[:_SUBJECT_WORDS])
                quoted = examples(run, docs[quotable[docs]].tolist(), plan, 2)
                subjects.append(each | {"words": words, "quotations": quoted})
        rising = rising_words(run, wave).to_dict("records") if plan.appendix else []
        return {
            "wave": wave,
            "changes": findings_html.change_html(change_table(self.members, wave), wave),
            "subjects": subjects[:_MOST_SUBJECTS],
            "rising": rising[:_RISING_WORDS],
        }


def _for_the_client(note: str) -> str:
    """Without the names that a merge put there."""
    return "\n".join(line for line in note.splitlines() if not line.startswith(ALSO_NAMED))
