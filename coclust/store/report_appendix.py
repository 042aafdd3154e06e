"""The report's account of how the themes were made, and the appendix that it has on request."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from pathlib import PureWindowsPath
from typing import Any, get_args

import numpy as np
import plotly.graph_objects as go

from coclust.algorithms.model import Side
from coclust.analysis.blocks import block_table
from coclust.analysis.describe_settings import describe_value
from coclust.analysis.findings.members import members
from coclust.analysis.names import cluster_table, cluster_titles
from coclust.analysis.runs.describe import describe_run
from coclust.analysis.runs.picture import matrix_picture
from coclust.analysis.scores import describe_scores, run_scores
from coclust.analysis.steps import step_table
from coclust.analysis.words.clusters import word_cluster_table
from coclust.analysis.words.tables import top_words
from coclust.cache import cached
from coclust.figures.annealing import annealing_figure
from coclust.figures.heatmaps import blocks_figure, matrix_figure
from coclust.figures.trajectory import trajectory_figure
from coclust.figures.word_svg import word_map_svg
from coclust.run import Run, by_base
from coclust.settings import PARAMETERS
from coclust.store.exports import run_notes
from coclust.store.replay import replay_command
from coclust.store.report_plan import ReportPlan
from coclust.store.report_view import ReportView


def method(run: Run, plan: ReportPlan) -> dict[str, Any]:
    """Notes and the command name sheets, columns and filters, so they come only with `details`."""
    details, settings = plan.details, run.settings.flat() if plan.details or plan.appendix else {}
    return {
        "described": describe_run(run),
        "scores": describe_scores(run_scores(run)),
        "edits": run.themes.edits,
        "placed": len(run.themes.placed),
        "settings": [
            (PARAMETERS[name], _worded(name, value, details)) for name, value in settings.items()
        ],
        "notes": run_notes(run) if details else [],
        "command": replay_command(run) if details else "",
    }


def _worded(name: str, value: Any, details: bool) -> str:
    if isinstance(value, tuple) and value:
        return ", ".join(value) if details else f"{len(value):,}, not listed"
    if name == "model":
        # A folder's path holds the user's name. A Windows path splits on either slash.
        return (value if details else PureWindowsPath(value).name) or "the default"
    return describe_value(name, value)


def theme_words(view: ReportView) -> list[dict[str, Any]]:
    found, words = view.ranked(members(view.run)), top_words(view.run, "doc")
    return [
        line | {"words": ", ".join(words.get(line["cluster"], ()))}
        for line in found.lines.assign(documents=found.sizes).to_dict("records")
        if line["cluster"] >= 0
    ]


def word_clusters(view: ReportView) -> list[dict[str, Any]]:
    """The most telling first, each with the theme in which it is commonest."""
    run = view.run
    if not run.clustering.ids("word"):
        return []
    names = dict(view.ranked(members(run)).lines[["cluster", "name"]].to_numpy())
    facts = word_cluster_table(run)[["cluster", "background", "marks"]]
    return [
        each | {"theme": next((names[one] for one in each["marks"] if one in names), "")}
        for each in facts.merge(cluster_table(run, "word")).to_dict("records")
        if each["top_words"]
    ]


def word_map(run: Run) -> str:
    has_words = run.clustering.ids("word") and any(top_words(run, "word", 1).values())
    return word_map_svg(run) if has_words else ""


def _curves_key(run: Run, showing: np.ndarray, companions: Sequence[Run]) -> tuple[Hashable, ...]:
    titles = [tuple(cluster_titles(run, side).items()) for side in get_args(Side)]
    return by_base(run, showing.tobytes(), *titles, *(each.id for each in companions))


# A preview is made again at every click, and these charts take most of its time.
@cached(_curves_key, size=1)
def curves(run: Run, showing: np.ndarray, companions: Sequence[Run]) -> dict[str, Any]:
    """The heatmaps hold only the documents where `showing` is true."""
    shown = run if showing.all() else replace(run, passing=showing)
    picture = matrix_picture(shown)
    figures: dict[str, go.Figure] = {
        "before": matrix_figure(picture, False, 360),
        "after": matrix_figure(picture, True, 360),
        "blocks": blocks_figure(block_table(shown), 220 + 22 * len(picture.rows)),
    }
    annealed = next((each for each in (run, *companions) if each.clustering.path), None)
    merged = next((each for each in (run, *companions) if each.clustering.tree), None)
    if annealed:
        steps = step_table(annealed.clustering.steps)
        figures["annealing"] = annealing_figure(steps, annealed.settings.parameters["alpha"])
    if merged:
        cut = len(merged.clustering.ids("doc")), len(merged.clustering.ids("word"))
        figures["trajectory"] = trajectory_figure(step_table(merged.clustering.steps), cut)
    return {
        "figures": {name: figure.to_json() for name, figure in figures.items()},
        "annealed": annealed and _describe_view(annealed, run),
        "merged": merged and _describe_view(merged, run),
    }


def _describe_view(shown: Run, run: Run) -> str:
    used, clustered = len(shown.matrix.rows), len(run.matrix.rows)
    sample = f" · on a random {used:,} of the {clustered:,} documents" if used < clustered else ""
    return ("" if shown is run else "From a second run: ") + describe_run(shown) + sample
