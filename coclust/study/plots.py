"""The figures that `Study.plot` offers."""

from collections.abc import Callable
from typing import Any

import plotly.graph_objects as go

from coclust.analysis.blocks import block_table
from coclust.analysis.runs.picture import matrix_picture
from coclust.analysis.steps import step_table
from coclust.analysis.words.correspondence import correspondence
from coclust.figures.annealing import annealing_figure
from coclust.figures.heatmaps import blocks_figure, matrix_figure
from coclust.figures.theme import PLOTLY_CONFIG
from coclust.figures.trajectory import trajectory_figure
from coclust.figures.word_correspondence import correspondence_figure
from coclust.figures.word_map import word_map_figure
from coclust.study.editing import current_run
from coclust.study.open_study import OpenStudy

_HEIGHT = 420


class _PrivateFigure(go.Figure):
    """Plotly's default toolbar has a button that uploads the chart. These leave it out."""

    def show(self, *arguments: Any, **options: Any) -> Any:
        return super().show(*arguments, **{"config": PLOTLY_CONFIG} | options)

    def to_html(self, *arguments: Any, **options: Any) -> Any:
        return super().to_html(*arguments, **{"config": PLOTLY_CONFIG} | options)

    def write_html(self, *arguments: Any, **options: Any) -> Any:
        return super().write_html(*arguments, **{"config": PLOTLY_CONFIG} | options)

    def _ipython_display_(self) -> None:
        self.show()


def private(figure: go.Figure) -> go.Figure:
    return _PrivateFigure(figure)


def _blocks(study: OpenStudy) -> go.Figure:
    run = current_run(study)
    return blocks_figure(block_table(run), max(_HEIGHT, 220 + 22 * len(run.clustering.ids("doc"))))


def _annealing(study: OpenStudy) -> go.Figure:
    run = study.fitted("ibcc")
    return annealing_figure(step_table(run.clustering.steps), run.settings.parameters["alpha"])


def _trajectory(study: OpenStudy) -> go.Figure:
    clustering = study.fitted("aibcc").clustering
    cut = len(clustering.ids("doc")), len(clustering.ids("word"))
    return trajectory_figure(step_table(clustering.steps), cut)


PLOTS: dict[str, Callable[[OpenStudy], go.Figure]] = {
    "blocks": _blocks,
    "matrix": lambda study: matrix_figure(matrix_picture(current_run(study)), True, _HEIGHT),
    "word_map": lambda study: word_map_figure(current_run(study)),
    "correspondence": lambda study: correspondence_figure(correspondence(current_run(study))),
    "annealing": _annealing,
    "trajectory": _trajectory,
}
