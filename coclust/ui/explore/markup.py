"""Small pieces of HTML for a `panel`. Each escapes the text that it is given."""

import json
from collections.abc import Iterable
from html import escape
from typing import Any

import numpy as np

from coclust.algorithms.model import Side
from coclust.analysis.words import word_table
from coclust.figures.theme import ACCENT, cluster_colour
from coclust.run import Run
from coclust.themes import Annotation
from coclust.ui.explore import place
from coclust.ui.text import cluster_chip


def action(**what: Any) -> str:
    return f'data-action="{escape(json.dumps(what, default=int))}"'


def link(html: str, kind: str = "cc-link", **what: Any) -> str:
    """`html` is not escaped again."""
    return f'<button class="{kind}" {action(**what)}>{html}</button>'


def menu(label: str, items: Iterable[str], title: str = "") -> str:
    """A list of links that drops down. `label` and the items are HTML."""
    return (
        f'<details class="cc-menu"><summary title="{escape(title)}">{label}</summary>'
        f"<div>{''.join(items)}</div></details>"
    )


def to_word(word: str) -> dict[str, Any]:
    return {"view": place.WORD, "word": word}


def to_documents(cluster: int, **narrowed: str) -> dict[str, Any]:
    return {"view": place.DOCUMENTS, "cluster": cluster, **narrowed}


def muted(text: str) -> str:
    return f'<span class="cc-muted">{escape(text)}</span>'


def line(*parts: str) -> str:
    return f'<p class="cc-line">{" ".join(parts)}</p>' if any(parts) else ""


def doc_cluster_link(cluster: int, title: str) -> str:
    return link(cluster_chip("doc", cluster, title), "cc-quiet", go=to_documents(cluster))


def word_cluster_link(cluster: int, title: str) -> str:
    opened = {"view": place.WORD_CLUSTERS, "word_cluster": cluster}
    return link(cluster_chip("word", cluster, title), "cc-quiet", go=opened)


def word_colour(run: Run, column: int) -> str:
    """That of its word cluster or, in a run that has none, of the document cluster it marks."""
    if run.clustering.word_labels is None:
        return cluster_colour("doc", word_table(run)["marks"].iloc[column])
    return cluster_colour("word", run.clustering.word_labels[column])


def word_chips(
    run: Run, columns: Iterable[int] | np.ndarray, removable: bool = True, tint: str = ""
) -> str:
    """Words that open in the word search, each with a cross that makes it a stop word."""

    def chip(column: int) -> str:
        word = run.matrix.words[column]
        cross = (
            f'<button class="cc-stop" tabindex="-1" {action(stop=word)} '
            'title="Make this a stop word, and cluster again"></button>'
        )
        return (
            f'<span class="cc-word" style="--tint:{tint or word_colour(run, column)}">'
            f"{link(escape(word), '', go=to_word(word))}{cross * removable}</span>"
        )

    return f'<div class="cc-words">{"".join(map(chip, columns))}</div>'


def card(
    run: Run, side: Side, cluster: int, title: str, body: str, faded: bool = False, tools: str = ""
) -> str:
    """`title` and `tools`, such as a `menu`, are HTML. The card adds Rename and the note."""
    note = run.annotations.get((side, cluster), Annotation()).note
    rename = link("Rename", dialog=["rename", side, cluster]) if cluster >= 0 else ""
    note = note and f'<p class="cc-note">{escape(note)}</p>'
    return (
        f'<article class="cc-card{" cc-faded" * faded}" data-cluster="{cluster}" '
        f'style="--tint:{cluster_colour(side, cluster)}"><header><h4>{title}</h4>'
        f"{rename}{tools}</header>{note}{body}</article>"
    )


def cards(each: Iterable[str]) -> str:
    return f'<div class="cc-cards">{"".join(each)}</div>'


def bars(rows: Iterable[tuple[str, float, str]], colours: Iterable[str] | None = None) -> str:
    """Each row is a label as HTML, a length from 0 to 1, and the number to write beside it."""
    tints = iter(colours or ())
    drawn = (
        f'<span>{label}</span><span class="cc-bar"><i style="width:{length:.1%};'
        f'background:{next(tints, ACCENT)}"></i></span>{muted(number)}'
        for label, length, number in rows
    )
    return f'<div class="cc-bars">{"".join(drawn)}</div>'


def percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.0095 or share == 0 else f"{max(share, 0.001):.1%}"


def unit(run: Run) -> str:
    """What the user calls one document."""
    if run.corpus.texts is None:
        return "row"
    return "passage" if run.corpus.layout.passage_words else "document"
