"""A sweep's points as tables: fit by fit, and as means and spreads over the seeds."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from statistics import fmean
from typing import Any

import numpy as np
import pandas as pd

from coclust.analysis.describe_settings import describe_value, describe_values
from coclust.analysis.runs.agreement import adjusted_rand
from coclust.analysis.scores import SCORE_LABELS
from coclust.cache import cached
from coclust.sweeps.fits import NO_MODEL, Point
from coclust.sweeps.grid import VARIABLE, Cell, Sweep

MEASURES = {
    **{name: SCORE_LABELS[name] for name in ("purity", "entropy", "accuracy", "nmi", "ari")},
    "information_kept": SCORE_LABELS["information_kept"],
    "stability": "Stability",
    "found_doc_clusters": "Document clusters found",
    "found_word_clusters": "Word clusters found",
    "in_other": "Share in Other",
    "iterations": "Iterations",
    "i_out": "Iᵒᵘᵗ",
    "seconds": "Seconds",
}
_COUNTS = ("found_doc_clusters", "found_word_clusters", "iterations")


@dataclass(frozen=True, eq=False)
class Results:
    """The points that `sweep` has so far on the corpus with this fingerprint."""

    sweep: Sweep
    fingerprint: str
    points: Mapping[str, Point]  # by key

    @cached_property
    def finished(self) -> list[tuple[Cell, Point]]:
        pairs = ((cell, self.points.get(cell.key(self.fingerprint))) for cell in self.sweep.cells)
        return [(cell, point) for cell, point in pairs if point]

    def unfinished(self) -> list[Cell]:
        """Cells that failed, or had no model, count too, since the cause may have passed."""
        done = {
            key
            for key, point in self.points.items()
            if not point.error and NO_MODEL not in point.notes
        }
        return [cell for cell in self.sweep.cells if cell.key(self.fingerprint) not in done]

    def fit_table(self) -> pd.DataFrame:
        """A row for each finished fit, with why it failed if it did."""
        rows = [
            self._place(cell.place)
            | {"seed": cell.settings.seed, "notes": " ".join(point.notes), "error": point.error}
            | dict(point.measures)
            for cell, point in self.finished
        ]
        measures = [name for name in MEASURES if any(name in row for row in rows)]
        return self._frame(rows, ["seed", *measures, "notes", "error"])

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row for each setting: each measure's mean over the `seeds`, and its `_sd`."""
        groups: dict[tuple, list[Point]] = {cell.place: [] for cell in self.sweep.cells}
        for cell, point in self.finished:
            if not point.error:
                groups[cell.place].append(point)
        rows = [
            self._place(place) | {"seeds": len(points)} | _summarise(points)
            for place, points in groups.items()
            if points
        ]
        names = [each for name in MEASURES for each in (name, f"{name}_sd")]
        return self._frame(rows, ["seeds", *(n for n in names if any(n in row for row in rows))])

    @property
    def measures(self) -> list[str]:
        """Those that the points have, and stability even while it waits for a second seed."""
        coming = ["stability"] if self.sweep.seeds > 1 else []
        return [name for name in MEASURES if name in self.summary or name in coming]

    def headline(self, wanted: Sequence[str]) -> list[str]:
        """Two measures to chart: `wanted`, unless they need labels that the corpus lacks."""
        preferred = wanted if wanted[0] in self.measures else ()
        order = dict.fromkeys([*preferred, "information_kept", "stability", "seconds"])
        return [name for name in order if name in self.measures][:2]

    def readable_table(self) -> pd.DataFrame:
        """The summary as text, such as "0.812 ± 0.013", less what only some methods' steps give."""
        summary = self.summary
        table = {
            VARIABLE[name].label: [
                "–" if value is None else describe_value(name, value) for value in summary[name]
            ]
            for name in self.sweep.axes
        }
        if (summary["seeds"] != self.sweep.seeds).any():
            table["Seeds"] = [str(each) for each in summary["seeds"]]
        for name in filter(summary.__contains__, MEASURES):
            if name not in ("iterations", "i_out") or summary[name].notna().all():
                spreads = summary.get(f"{name}_sd", [np.nan] * len(summary))
                cells = zip(summary[name], spreads, strict=True)
                table[MEASURES[name]] = [_with_spread(name, *cell) for cell in cells]
        return pd.DataFrame(table)

    def failures(self) -> list[str]:
        """One line for each setting that failed, and why."""
        lines = (
            f"{self._describe(cell)}: {point.error}" for cell, point in self.finished if point.error
        )
        return list(dict.fromkeys(lines))

    def notes(self) -> list[str]:
        lines = (
            f"{self._describe(cell)}: {note}"
            for cell, point in self.finished
            for note in point.notes
        )
        return list(dict.fromkeys(lines))

    def caption(self, corpus_title: str) -> str:
        sweep = self.sweep
        shown = {"method": sweep.methods[0]} if "method" not in sweep.axes else {}
        if "doc_clusters" not in sweep.axes:
            shown["doc_clusters"] = sweep.cells[0].settings.parameters["doc_clusters"]
        shown |= sweep.shared_settings()
        shown.pop("seed", None)
        first, last = sweep.cells[0].settings.seed, sweep.cells[-1].settings.seed
        seeds = f"seeds {first} to {last}" if last > first else f"seed {first}"
        parts = [corpus_title, ", ".join(filter(None, [describe_values(shown), seeds]))]
        if sweep.match_itcc:
            parts.append("aIBCC finds its own number of word clusters, and ITCC gets as many")
        return " · ".join(filter(None, [*parts, self._seeds_used()]))

    def progress(self) -> str:
        failed = sum(bool(point.error) for _, point in self.finished)
        done = f"{len(self.finished) - failed:,} of {len(self.sweep.cells):,} fits finished"
        return done + (f", and {failed:,} failed." if failed else ".")

    def _seeds_used(self) -> str:
        seeds, asked = sorted(set(self.summary["seeds"])), self.sweep.seeds
        if asked == 1 or not seeds:
            return ""
        if seeds == [1]:
            return f"1 of {asked} seeds"
        used = f"{seeds[0]} to {seeds[-1]}" if len(seeds) > 1 else str(seeds[0])
        used += "" if seeds == [asked] else f" of {asked}"
        return f"mean ± standard deviation over {used} seeds"

    def _describe(self, cell: Cell) -> str:
        values = self._place(cell.place).items()
        return describe_values({name: value for name, value in values if value is not None})

    def _place(self, place: tuple) -> dict[str, Any]:
        return dict(zip(self.sweep.axes, place, strict=True))

    def _frame(self, rows: list[dict[str, Any]], columns: list[str]) -> pd.DataFrame:
        # As objects, or a missing value would turn an axis of whole numbers into floats.
        axes = pd.DataFrame(rows, columns=list(self.sweep.axes), dtype=object)
        return axes.join(pd.DataFrame(rows, columns=columns))


def _summarise(points: Sequence[Point]) -> dict[str, float]:
    values = defaultdict(list)
    for point in points:
        for name, value in point.measures.items():
            values[name].append(value)
    row = {name: fmean(each) for name, each in values.items()}
    if len(points) > 1:
        row |= {f"{name}_sd": float(np.std(each, ddof=1)) for name, each in values.items()}
        # Seeds that all put everything in one cluster agree, but about nothing.
        if row["found_doc_clusters"] > 1:
            row["stability"] = _stability(points)
    return row


@cached(lambda points: tuple(point.key for point in points), size=4096)
def _stability(points: Sequence[Point]) -> float:
    """The mean adjusted Rand index between the document clusters of any two seeds."""
    labels = [point.doc_labels.astype(np.int32) for point in points]
    return fmean(adjusted_rand(*pair) for pair in combinations(labels, 2))


def _with_spread(name: str, mean: float, spread: float) -> str:
    if np.isnan(mean):
        return "–"
    if name in _COUNTS:
        return f"{mean:.1f} ± {spread:.1f}" if spread > 0 else f"{mean:.0f}"
    digits = 2 if name == "seconds" and mean >= 0.1 else 3
    return f"{mean:.{digits}f}" + ("" if np.isnan(spread) else f" ± {spread:.{digits}f}")
