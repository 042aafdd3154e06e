"""One HTML file that shows a run to somebody without the app. It needs no network."""

import re
from collections.abc import Sequence
from datetime import date
from importlib.metadata import version
from importlib.resources import files
from typing import Any

import numpy as np
import plotly.graph_objects as go
from jinja2 import Environment, PackageLoader, StrictUndefined

from coclust.algorithms.model import Side
from coclust.analysis.blocks import block_table
from coclust.analysis.describe import describe_run
from coclust.analysis.documents import best_first, typicality
from coclust.analysis.names import cluster_table, cluster_titles
from coclust.analysis.picture import matrix_picture
from coclust.analysis.scores import describe_scores, run_scores
from coclust.analysis.steps import step_table
from coclust.corpus.account import reasons_left_out
from coclust.figures.annealing import annealing_figure
from coclust.figures.heatmaps import blocks_figure, matrix_figure
from coclust.figures.theme import INK, PLOTLY_CONFIG, cluster_colour
from coclust.figures.trajectory import trajectory_figure
from coclust.run import Run
from coclust.settings import PARAMETERS
from coclust.store.exports import run_notes
from coclust.store.replay import replay_command

_EXAMPLES, _EXAMPLE_CHARACTERS = 3, 420
_TEMPLATES = Environment(
    loader=PackageLoader("coclust.store"), autoescape=True, undefined=StrictUndefined
)
_TEMPLATES.filters["number"] = "{:,}".format


def report_html(run: Run, companions: Sequence[Run] = ()) -> bytes:
    """`companions` give the annealing curve and the trajectory where `run` has none."""
    annealed = next((each for each in (run, *companions) if each.clustering.path), None)
    merged = next((each for each in (run, *companions) if each.clustering.tree), None)
    figures = _heatmaps(run)
    if annealed:
        steps = step_table(annealed.clustering.steps)
        figures["annealing"] = annealing_figure(steps, annealed.settings.parameters["alpha"])
    if merged:
        cut = len(cluster_titles(merged, "doc")), len(cluster_titles(merged, "word"))
        figures["trajectory"] = trajectory_figure(step_table(merged.clustering.steps), cut)
    page = _TEMPLATES.get_template("report.html").render(
        corpus=run.corpus,
        clustered=len(run.matrix.rows),
        words=len(run.matrix.words),
        left_out=reasons_left_out(run.matrix).items(),
        described=describe_run(run),
        scores=describe_scores(run_scores(run)),
        notes=run_notes(run),
        doc_clusters=_doc_clusters(run),
        word_clusters=_word_clusters(run),
        annealed=annealed and _describe_view(annealed, run),
        merged=merged and _describe_view(merged, run),
        settings=[(PARAMETERS[name], _worded(each)) for name, each in run.settings.flat().items()],
        command=replay_command(run),
        made=f"{date.today()} by Coclust Explorer {version('coclust-explorer')}",
        figures={name: figure.to_json() for name, figure in figures.items()},
        config=PLOTLY_CONFIG | {"responsive": True},
        ink=INK,
        plotly=(files("plotly") / "package_data" / "plotly.min.js").read_text(encoding="utf-8"),
    )
    return page.encode(errors="replace")


def _heatmaps(run: Run) -> dict[str, go.Figure]:
    picture = matrix_picture(run)
    return {
        "before": matrix_figure(picture, False, 360),
        "after": matrix_figure(picture, True, 360),
        "blocks": blocks_figure(block_table(run), 220 + 22 * len(picture.rows)),
    }


def _clusters(run: Run, side: Side) -> list[dict[str, Any]]:
    table = cluster_table(run, side)
    colours = [cluster_colour(side, cluster) for cluster in table["cluster"]]
    return table.assign(colour=colours).to_dict("records")


def _doc_clusters(run: Run) -> list[dict[str, Any]]:
    labels, scores = run.clustering.doc_labels, typicality(run)
    return [
        each | {"examples": _examples(run, best_first(labels == each["cluster"], scores))}
        for each in _clusters(run, "doc")
    ]


def _examples(run: Run, docs: np.ndarray) -> list[tuple[str, str]]:
    """The ids and the openings of the first few documents that differ."""
    ids, texts, rows = run.corpus.ids, run.corpus.texts, run.matrix.rows[docs].tolist()
    if texts is None:
        return [(ids[row], "") for row in rows[:_EXAMPLES]]
    id_of_text: dict[str, str] = {}
    for row in rows:
        id_of_text.setdefault(_opening(texts[row]), ids[row])
        if len(id_of_text) == _EXAMPLES:
            break
    return [(name, text) for text, name in id_of_text.items()]


def _opening(text: str) -> str:
    line = " ".join(text.split())
    if len(line) <= _EXAMPLE_CHARACTERS:
        return line
    return re.sub(r" \S{0,30}$", "", line[:_EXAMPLE_CHARACTERS]) + " …"


def _word_clusters(run: Run) -> list[dict[str, Any]]:
    """Each with the document cluster in which it is furthest above chance."""
    if run.clustering.word_labels is None:
        return []
    blocks = block_table(run)
    peaks = blocks.loc[blocks.groupby("word_cluster")["lift"].idxmax()].set_index("word_cluster")
    clusters = [each | peaks.loc[each["cluster"]].to_dict() for each in _clusters(run, "word")]
    return sorted(clusters, key=lambda each: -each["lift"])


def _describe_view(shown: Run, run: Run) -> str:
    used, clustered = len(shown.matrix.rows), len(run.matrix.rows)
    sample = f" · on a random {used:,} of the {clustered:,} documents" if used < clustered else ""
    return ("" if shown is run else "From a second run: ") + describe_run(shown) + sample


def _worded(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ", ".join(value) or "none"
    return "automatic" if value is None else str(value)
