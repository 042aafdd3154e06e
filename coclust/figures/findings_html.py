"""Findings as plain HTML, which prints, fits a phone and needs no script. See findings.css."""

from collections.abc import Callable, Iterable
from html import escape
from importlib.resources import files

import numpy as np
import pandas as pd

from coclust.algorithms.model import Side
from coclust.analysis.base import Base
from coclust.analysis.findings.crosstabs import COLUMN, ROW, SMALL_BASE, Crosstab
from coclust.analysis.findings.groupings import PERIODS
from coclust.analysis.findings.waves import WavePair
from coclust.figures.theme import cluster_colour
from coclust.messages import percentage, shortened

# Given a cell's cluster and level, further attributes for it, such as what a click does.
Attributes = Callable[[int, str], str]

FEW_IN_A_BAR = 10
MARKS_KEY = "▲ and ▼ mark more and fewer than in the other columns, beyond chance."
_WEIGHTED = " Figures are weighted, and bases are not."
_UNBROKEN, _LONGEST_HEADING = len("2025-01-31"), 60
_MARKS = {1: ("cc-above", "▲"), 0: ("", ""), -1: ("cc-below", "▼")}


def style() -> str:
    return (files("coclust.figures") / "findings.css").read_text(encoding="utf-8")


def styled(html: str) -> str:
    return f"<style>{style()}</style>{html}"


def crosstab_html(
    table: Crosstab,
    percent: str = COLUMN,
    means: pd.DataFrame | None = None,
    attributes: Attributes = lambda cluster, level: "",
    places: range | None = None,
) -> str:
    """`places` picks some of the levels, so that a wide table can be printed in parts.

    Each cell has its length as a bar in `--bar`, from 0 to 1. The report's style sheet draws it.
    """
    lines, levels = table.members.lines, table.groups.levels
    places = places or range(len(levels))
    values, counts = table.with_totals(percent), table.unweighted()
    written = percentage if percent else "{:,.0f}".format
    mean_cells = [""] * len(counts) if means is None else _mean_cells(means)

    # A column with a small base does not set the scale: its few documents would dwarf the rest.
    firm = counts[-1, :-1] >= min(SMALL_BASE, counts[-1, :-1].max())
    longest = np.nan_to_num(values[:-1, :-1])[:, firm].max(initial=0) or 1

    def total(row: int) -> str:
        if percent == ROW:
            return _base(counts[row, -1], "cc-total") + mean_cells[row]
        return _cell(written(values[row, -1]), kind="cc-total") + mean_cells[row]

    def cell(row: int, place: int, cluster: int) -> str:
        count, base = counts[row, place], counts[row, -1] if percent == ROW else counts[-1, place]
        more = f'title="{count:,} of {base:,}" ' + attributes(cluster, levels[place]) * bool(count)
        more += f' style="--bar:{min(np.nan_to_num(values[row, place]) / longest, 1):.3f}"'
        kind = "" if firm[place] else "cc-few"
        return _cell(written(values[row, place]), table.marks[row, place], kind, more)

    body = [
        _line(table.members.side, line.cluster, line.title, is_sub=not pd.isna(line.parent))
        + "".join(cell(row, place, line.cluster) for place in places)
        + total(row)
        for row, line in enumerate(lines.itertuples())
    ]
    if percent == ROW:
        foot = "<th>All</th>" + "".join(_cell(written(values[-1, place])) for place in places)
    else:
        foot = "<th>Base</th>" + "".join(_base(counts[-1, place]) for place in places)
    foot += _base(counts[-1, -1], "cc-total") + mean_cells[-1]
    heads = [table.groups.column, *(levels[place] for place in places)]
    totals = ["Base" if percent == ROW else "Total", *([] if means is None else ["Mean"])]
    return _table(heads, body, foot, totals)


def crosstab_key(table: Crosstab, percent: str, unit: str) -> str:
    """How to read a crosstab, as plain text."""
    said = {
        "": f"Numbers of {unit}s.",
        COLUMN: f"Percentages of each column’s {unit}s.",
        ROW: f"Percentages of each row’s {unit}s.",
    }[percent]
    said += {
        "themes": " Each counts under its main theme only.",
        "mentions": f" One {unit} can mention several themes.",
        "word clusters": f" Each {unit} counts if it uses a cluster’s words more than average.",
    }[table.members.counting]
    said += f" {MARKS_KEY}"
    said += f" One {unit} can be in several columns." * (table.groups.several is not None)
    said += base_key(table.members.base, unit)
    bases = table.members.sizes if percent == ROW else table.bases
    return said + f" * A base under {SMALL_BASE}." * bool((bases < SMALL_BASE).any())


def base_key(base: Base, unit: str) -> str:
    """What a reader must know of the weights and the tests, after a space; often nothing."""
    said = _WEIGHTED * base.is_weighted
    if base.unit_count < base.size:
        said += (
            f" Tests count {base.unit_count:,} independent sources: {unit}s from one person or "
            "text, and copies of a text, count once."
        )
    return said + f" The effective base is {base.effective_size:,.0f}." * base.is_weighted


def change_html(
    changes: pd.DataFrame,
    wave: WavePair,
    attributes: Attributes = lambda cluster, level: "",
) -> str:
    """A `change_table`."""

    def shares(line: pd.Series, ending: str, level: str) -> str:
        count = line[f"documents{ending}"]
        text = f"{percentage(line[f'share{ending}'])} ({count:,})"
        return _cell(text, attributes=attributes(line["cluster"], level) * bool(count))

    body = [
        _line("doc", line["cluster"], line["title"], is_sub=not pd.isna(line["parent"]))
        + shares(line, "_before", wave.previous_name)
        + shares(line, "", wave.name)
        + _cell(f"{100 * line['change']:+z.1f}".replace("-", "−"), line["mark"])
        for _, line in changes.iterrows()
    ]
    bases = [_cell(f"{part.size:,}") for part in (wave.previous, wave.now)]
    foot = "<th>Base</th>" + "".join(bases) + _cell("")
    return _table(["", wave.previous_name, wave.name, "Change, points"], body, foot)


def pairs_html(pairs: pd.DataFrame, unit: str, attributes: Callable[[int, int], str]) -> str:
    """A `pair_table`. `attributes` gets a pair's two themes."""
    body = [
        _line("doc", pair["theme"], pair["name"])
        + f'<th style="text-align:left">{_titled("doc", pair["other"], pair["other_name"])}</th>'
        + _cell(f"{pair['documents']:,}", attributes=attributes(pair["theme"], pair["other"]))
        + "".join(_cell(percentage(pair[share])) for share in ("share", "of_theme", "of_other"))
        + _cell(f"{pair['lift']:.1f}×")
        for _, pair in pairs.iterrows()
    ]
    counts = [f"{unit.capitalize()}s", "Of all", "Of the first theme", "Of the second", "Lift"]
    return _table(["Themes", "", *counts], body, "")


def trends_html(table: Crosstab) -> str:
    """A small chart for each line: its share of each period's documents, all on one scale."""
    groups = table.groups
    assert groups.times is not None
    if groups.times.dtype.kind == "i":
        steps = groups.times // (10 if groups.levels[0].endswith("s") else 1)
    else:
        steps = pd.PeriodIndex(groups.times, freq=PERIODS[groups.period]).asi8
    steps, dated = steps - steps[0], len(steps)
    shares = np.nan_to_num(table.shares[:, :dated])
    top = max(np.ceil(20 * shares.max(initial=0)) / 20, 0.05)
    ends = f"<span>{groups.levels[0]}</span><span>{groups.levels[dated - 1]}</span>"

    def bar(row: int, place: int) -> str:
        share, base = shares[row, place], table.bases[place]
        return (
            f'<rect x="{steps[place] + 0.1:.1f}" width="0.8" y="{1 - share / top:.3f}" '
            f'height="{share / top:.3f}" opacity="{0.35 if base < FEW_IN_A_BAR else 1}"><title>'
            f"{groups.levels[place]}: {table.counts[row, place]:,} of {base:,}</title></rect>"
        )

    side = table.members.side
    panels = [
        f"<figure><figcaption>{_titled(side, line.cluster, line.title)}</figcaption>"
        f'<small>{top:.0%}</small><svg viewBox="0 0 {steps[-1] + 1} 1" preserveAspectRatio="none" '
        f'role="img" fill="{cluster_colour(side, line.cluster)}">'
        f"{''.join(bar(row, place) for place in shares[row].nonzero()[0].tolist())}</svg>"
        f"<small>{ends}</small></figure>"
        for row, line in enumerate(table.members.lines.itertuples())
    ]
    return f'<div class="cc-trends">{"".join(panels)}</div>'


def trends_key(table: Crosstab, unit: str) -> str:
    """The bases of a trend, and the documents that it cannot draw, as plain text."""
    assert table.groups.times is not None
    dated, undated = np.split(table.bases, [len(table.groups.times)])
    said = f"The share of each {table.groups.period or 'year'}’s {unit}s, which number "
    said += f"{dated.min():,} to {dated.max():,}." if np.ptp(dated) else f"{dated[0]:,}."
    said += f" Pale bars rest on fewer than {FEW_IN_A_BAR}." * bool(dated.min() < FEW_IN_A_BAR)
    said += f" With no date: {undated.sum():,} of {table.bases.sum():,}." * bool(len(undated))
    return said + _WEIGHTED * table.members.base.is_weighted


def _mean_cells(means: pd.DataFrame) -> list[str]:
    # Two or three digits say enough: 2.1 stars, 43 years, 0.25.
    size = np.nan_to_num(means["mean"].abs().max())
    decimals = 0 if size >= 100 else 1 if size >= 1 else 2
    return [
        _cell(
            f"{row.mean:,.{decimals}f}" if row.documents else "–",
            row.mark,
            "cc-total",
            f'title="The mean of {row.documents:,} numbers"',
        )
        for row in means.itertuples()
    ]


def _titled(side: Side, cluster: int, title: str) -> str:
    square = f'<span class="cc-square" style="background:{cluster_colour(side, cluster)}"></span>'
    return square + escape(title)


def _line(side: Side, cluster: int, title: str, is_sub: bool = False) -> str:
    return f'<tr class="{"cc-sub" * is_sub}"><th scope="row">{_titled(side, cluster, title)}</th>'


def _base(count: int, kind: str = "") -> str:
    return f'<td class="{kind}">{count:,}<i>{"*" * int(count < SMALL_BASE)}</i></td>'


def _cell(text: str, mark: int = 0, kind: str = "", attributes: str = "") -> str:
    tint, sign = _MARKS[mark]
    return f'<td class="{f"{kind} {tint}".strip()}" {attributes}>{escape(text)}<i>{sign}</i></td>'


def _table(heads: Iterable[str], body: list[str], foot: str, totals: Iterable[str] = ()) -> str:
    head = "".join(
        f'<th scope="col" class="{"cc-short" * (len(each) <= _UNBROKEN)}">'
        f"{escape(shortened(each, _LONGEST_HEADING))}</th>"
        for each in heads
    )
    head += "".join(f'<th scope="col" class="cc-total">{each}</th>' for each in totals)
    return (
        f'<div class="cc-scroll"><table class="cc-table"><thead><tr>{head}</tr></thead>'
        f"<tbody>{''.join(row + '</tr>' for row in body)}</tbody>"
        f"<tfoot><tr>{foot}</tr></tfoot></table></div>"
    )
