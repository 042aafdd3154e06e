"""Small pieces of HTML for a `panel`. Each escapes the text that it is given."""

import json
from collections.abc import Iterable
from html import escape
from typing import Any

import numpy as np

from coclust.algorithms.model import Side
from coclust.analysis.findings.members import NOTHING
from coclust.analysis.words.tables import word_table
from coclust.figures.theme import ACCENT, cluster_colour
from coclust.messages import percentage
from coclust.run import Run
from coclust.ui.explore import place, shelves
from coclust.ui.explore.editing import is_beside
from coclust.ui.text import cluster_chip


def action(**what: Any) -> str:
    return f'data-action="{escape(json.dumps(what, default=int))}"'


def link(html: str, kind: str = "cc-link", hint: str = "", **what: Any) -> str:
    """`html` is not escaped again."""
    title = hint and f' title="{escape(hint)}"'
    return f'<button class="{kind}"{title} {action(**what)}>{html}</button>'


def button(html: str, key: str = "", primary: bool = False, hint: str = "", **what: Any) -> str:
    """A link with a border. Typing `key` presses it."""
    kind = "cc-button" + " cc-primary" * primary
    if not key:
        return link(html, kind, hint, **what)
    return (
        f'<button class="{kind}" data-key="{key}" title="{escape(hint)}" {action(**what)}>'
        f"<kbd>{key.upper()}</kbd>{html}</button>"
    )


def edit(verb: str, **arguments: Any) -> list[Any]:
    """What a link must `do` to make one of the study's edits."""
    return ["edit", verb, arguments]


def row(*parts: str, kind: str = "cc-row") -> str:
    """Unlike a `line`, it may hold menus."""
    return f'<div class="{kind}">{"".join(parts)}</div>'


def menu(label: str, items: Iterable[str], title: str = "") -> str:
    """A list of links that drops down. `label` and the items are HTML."""
    return (
        f'<details class="cc-menu"><summary title="{escape(title)}">{label}</summary>'
        f"<div>{''.join(items)}</div></details>"
    )


def to_word(word: str) -> dict[str, Any]:
    return {"view": place.WORD, "word": word}


def to_documents(cluster: int, **narrowed: Any) -> dict[str, Any]:
    return {"view": place.DOCUMENTS, "cluster": cluster, **narrowed}


def to_line(cluster: int, **narrowed: Any) -> dict[str, Any]:
    """The documents behind a line of a table of themes."""
    if cluster == NOTHING:
        return to_documents(place.ALL, among=shelves.NOTHING, **narrowed)
    return to_documents(cluster, **narrowed)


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
    """Words that open in the word search, each with a cross that hides it."""
    removable = removable and not is_beside()

    def chip(column: int) -> str:
        word, hide = run.matrix.words[column], edit("hide_words", words=[run.matrix.terms[column]])
        cross = (
            f'<button class="cc-stop" tabindex="-1" {action(do=hide)} '
            'title="Hide this word from cards and names"></button>'
        )
        return (
            f'<span class="cc-word" style="--tint:{tint or word_colour(run, column)}">'
            f"{link(escape(word), '', go=to_word(word))}{cross * removable}</span>"
        )

    return f'<div class="cc-words">{"".join(map(chip, columns))}</div>'


def card(
    run: Run,
    side: Side,
    cluster: int,
    title: str,
    body: str,
    faded: bool = False,
    tools: str = "",
    drop: str = "",
) -> str:
    """`title` and `tools`, such as a `menu`, are HTML. The card adds Rename and the note.

    `drop` names the action that gets this cluster and the one whose card is dropped on it.
    """
    note = run.themes.of(side, cluster).note
    note = note and f'<p class="cc-note">{escape(note)}</p>'
    rename = (
        link("Rename", dialog=["rename", side, cluster]) if cluster >= 0 and not is_beside() else ""
    )
    target, handle = (f' data-drop="{drop}"', ' draggable="true"') if drop else ("", "")
    return (
        f'<article class="cc-card{" cc-faded" * faded}" data-cluster="{cluster}"{target} '
        f'style="--tint:{cluster_colour(side, cluster)}"><header{handle}><h4>{title}</h4>'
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
    return percentage(share) if share >= 0.0095 or share == 0 else f"{max(share, 0.001):.1%}"


def unit(run: Run) -> str:
    """What the user calls one document."""
    if run.corpus.texts is None:
        return "row"
    return "passage" if run.corpus.layout.passage_words else "document"
