"""Shows a word map in the page, where a click opens a word or its cluster."""

from pathlib import Path

import streamlit as st

from coclust.figures.word_labels import FONT, GROWTH
from coclust.figures.word_map import REGION_OPACITY, REGION_WIDTH, WordMap, on_white
from coclust.figures.word_svg import as_svg, link_lines
from coclust.ui.components import component, receiver
from coclust.ui.explore import place

_SENT = [
    "word",
    "label",
    "cluster",
    "x",
    "y",
    "size",
    "length",
    "zoom",
    "colour",
    "on_white",
    "note",
]


def draw_words(drawn: WordMap, key: str, subject: str, sought: str = "") -> None:
    """The zoom is kept for as long as `subject` stays. `sought` is marked, and brought to view."""
    mount = component("coclust_word_map", Path(__file__).parent / "map.js")
    labels, state = drawn.labels, f"map-{key}"
    labels = labels.assign(
        on_white=labels["colour"].map({each: on_white(each) for each in set(labels["colour"])}),
        note=labels["word"] + "\n" + labels["note"],
    )
    mount(
        key=state,
        data={
            "name": key,
            "subject": f"{key}-{subject}",
            "words": labels[_SENT].to_dict("records"),
            "links": link_lines(drawn),
            "regions": drawn.regions,
            "region": {"stroke-width": REGION_WIDTH, "opacity": REGION_OPACITY},
            "legend": drawn.legend,
            "legend_title": drawn.legend_title,
            "size": drawn.size,
            "zoomable": bool((labels["zoom"] > 1).any()),
            "font": FONT,
            "growth": GROWTH,
            "sought": sought,
        },
        on_open_change=receiver(state, "open", lambda chosen: _open(**chosen)),
    )


def svg_button(drawn: WordMap, name: str, chosen: str = "") -> None:
    st.download_button(
        "Save as SVG",
        lambda: as_svg(drawn, chosen).encode(),
        f"{name}.svg",
        "image/svg+xml",
        key=f"svg-{name}",
        on_click="ignore",
        type="tertiary",
    )


def _open(word: str = "", cluster: int | None = None) -> None:
    if word:
        place.go(place.WORD, word=word)
    elif cluster is not None:
        place.go(place.WORD_CLUSTERS, word_cluster=cluster)
