"""The map of the words and a cluster's network, as labels with places and colours."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from coclust.analysis.base import base_of
from coclust.analysis.names import cluster_titles
from coclust.analysis.words.leanings import Leaning, word_leaning
from coclust.analysis.words.map import cluster_places, word_links, word_places
from coclust.cache import cached
from coclust.figures.theme import GRID, MUTED, cluster_colour, new_figure, plain
from coclust.figures.word_labels import FONT, set_labels
from coclust.run import Run

MAP_SIZE, NETWORK_SIZE = (1_200, 540), (560, 360)
_RAMP = np.array([(0, 90, 190), (130, 130, 135), (215, 75, 0)])  # below, at and above the usual
REGION_WIDTH, REGION_OPACITY = 36, 0.13
_DRAWN_LINKS = 300
_LEGEND_STEPS, _BRIGHTEST = 5, 0.48


@dataclass(frozen=True, eq=False)
class WordMap:
    """`labels` is a `set_labels` table with a `colour`, and a `note` to show on hovering."""

    labels: pd.DataFrame
    size: tuple[int, int]
    links: pd.DataFrame  # first, second, correlation, and whether it is `drawn` unasked
    legend: list[tuple[str, str, int | None]]  # colour, text, and the cluster if it is one
    legend_title: str = ""
    regions: list[tuple[str, str]] = field(default_factory=list)  # colour, and SVG path to stroke


def word_map(run: Run, by: str | None = None, value: str | None = None) -> WordMap:
    """Coloured by cluster or by a column; `word_leaning` says how. A filter greys unused words."""
    labels, titles = _set(word_places(run), MAP_SIZE), cluster_titles(run, "word")
    links = word_links(run)
    in_view = (labels["zoom"].to_numpy()[links[["first", "second"]].to_numpy()] == 1).all(axis=1)
    links = links.assign(drawn=in_view & (in_view.cumsum() <= _DRAWN_LINKS))
    if by is None:
        clusters = sorted(set(labels["cluster"]))
        legend = [(cluster_colour("word", each), titles[each], each) for each in clusters]
        labels = _by_cluster(run, labels)
        return WordMap(labels, MAP_SIZE, links, list(legend), regions=_regions(labels))
    leaning = word_leaning(run, by, value)
    means = leaning.means[labels["column"]]
    ends = _ends(means[labels["zoom"] == 1], leaning.usual)
    labels = labels.assign(
        colour=_ramp(means, ends),
        note=[f"{leaning.title}: {leaning.written(mean)}" for mean in means],
    )
    return WordMap(labels, MAP_SIZE, links, _ramp_legend(leaning, ends), leaning.title)


def cluster_network(run: Run, cluster: int) -> WordMap:
    places, links = cluster_places(run, cluster)
    labels = _by_cluster(run, _set(places, NETWORK_SIZE))
    return WordMap(labels, NETWORK_SIZE, links.assign(drawn=True), [])


def word_map_figure(run: Run, by: str | None = None, value: str | None = None) -> go.Figure:
    """The labels that fit before any zoom. The size is fixed, as their places depend on it."""
    drawn = word_map(run, by, value)
    labels, (width, height) = drawn.labels[drawn.labels["zoom"] == 1], drawn.size
    figure = new_figure(
        height,
        width=width,
        showlegend=False,
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        xaxis={"visible": False, "range": [0, width]},
        yaxis={"visible": False, "range": [height, 0]},
    )
    ends = drawn.links.query("drawn")[["first", "second"]].to_numpy()
    x, y = (
        [at for pair in drawn.labels[each].to_numpy()[ends] for at in (*pair, None)]
        for each in "xy"
    )
    line = {"color": GRID, "width": 1.5}
    return figure.add_scatter(
        x=labels["x"].tolist(),
        y=labels["y"].tolist(),
        mode="text",
        text=[plain(label) for label in labels["label"]],
        textfont={
            "family": FONT,
            "size": labels["size"].tolist(),
            "color": [on_white(colour) for colour in labels["colour"]],
        },
        customdata=[[plain(row.word), plain(row.note)] for row in labels.itertuples()],
        hovertemplate="%{customdata[0]}<br>%{customdata[1]}<extra></extra>",
    ).add_scatter(x=x, y=y, mode="lines", line=line, hoverinfo="skip", zorder=-1)


def on_white(colour: str) -> str:
    """Dark enough to be read as small text on paper."""
    channels = np.frombuffer(bytes.fromhex(colour[1:]), np.uint8)
    brightness = float((channels / 255) ** 2 @ (0.2126, 0.7152, 0.0722)) ** 0.5
    return _hex(channels * min(1, _BRIGHTEST / max(brightness, 1e-9)))


@cached(lambda places, size: (size, pd.util.hash_pandas_object(places).to_numpy().tobytes()), 8)
def _set(places: pd.DataFrame, size: tuple[int, int]) -> pd.DataFrame:
    return set_labels(places, *size)


def _by_cluster(run: Run, labels: pd.DataFrame) -> pd.DataFrame:
    colours = np.array([cluster_colour("word", cluster) for cluster in labels["cluster"]])
    colours = np.where(base_of(run).users(run.matrix.counts)[labels["column"]], colours, MUTED)
    titles = cluster_titles(run, "word")
    return labels.assign(colour=colours, note=labels["cluster"].map(titles))


def _regions(labels: pd.DataFrame) -> list[tuple[str, str]]:
    """A broad stroke under each label. A cluster's run together, and set it off from the next."""
    first = labels[labels["zoom"] == 1]
    strokes = [
        f"M{r.x - r.length / 2 + 6:.0f} {r.y:.0f}h{r.length - 12:.0f}" for r in first.itertuples()
    ]
    paths = pd.Series(strokes, first.index).groupby(first["cluster"]).sum()
    return [(cluster_colour("word", cluster), path) for cluster, path in paths.items()]


def _ends(means: np.ndarray, usual: float) -> np.ndarray:
    """The values that get the ramp's colours. A few extreme words must not wash out the rest."""
    if np.isnan(means).all():
        return np.full(3, usual)
    low, high = np.nanquantile(means, [0.04, 0.96])
    return np.array([min(low, usual), usual, max(high, usual)])


def _ramp(means: np.ndarray, ends: np.ndarray) -> list[str]:
    spans = np.where(means < ends[1], ends[1] - ends[0], ends[2] - ends[1])
    steps = (means - ends[1]) / np.maximum(spans, 1e-9)
    colours = np.column_stack([np.interp(steps, (-1, 0, 1), channel) for channel in _RAMP.T])
    return [MUTED if np.isnan(each[0]) else _hex(each) for each in colours]


def _ramp_legend(leaning: Leaning, ends: np.ndarray) -> list[tuple[str, str, int | None]]:
    means = np.interp(np.linspace(0, 2, _LEGEND_STEPS), (0, 1, 2), ends)
    shown = dict(zip(map(leaning.written, means), _ramp(means, ends), strict=True))
    return [(colour, text, None) for text, colour in shown.items()]


def _hex(channels: np.ndarray) -> str:
    return "#" + channels.round().astype(np.uint8).tobytes().hex()
