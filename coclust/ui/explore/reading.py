"""Documents as written, with their words coloured, and why each is in its cluster."""

import re
from collections.abc import Collection
from html import escape

import numpy as np
import streamlit as st

from coclust.analysis.documents import deciding_words
from coclust.analysis.excerpts import Excerpt, excerpt, text_of
from coclust.analysis.names import cluster_id, cluster_titles
from coclust.analysis.related import pulled_by
from coclust.analysis.strength import document_strengths
from coclust.analysis.word_clusters import background_clusters
from coclust.analysis.word_search import with_phrases
from coclust.analysis.words import word_table
from coclust.figures.theme import cluster_colour
from coclust.messages import shortened
from coclust.run import Run
from coclust.ui.explore import markup
from coclust.ui.explore.panel import panel

_A_PAGE, _EXCERPT = 10, 700
_WORDS_FOR, _WORDS_AGAINST = 6, 3
_MOST_DETAILS = 4
_MARKING_LIFT = 2
_BLANK_LINES = re.compile(r"\n\s*\n")


class DocumentWriter:
    """Writes one run's documents. Given words to `focus` on or a `query`, it marks only those."""

    def __init__(
        self, run: Run, focus: Collection[int] = (), query: str = "", mixed: bool = True
    ) -> None:
        """`mixed` documents come from several clusters, so each says which is its own."""
        self.mixed = mixed
        self.run, self.focus, self.query = run, with_phrases(run, focus), query
        self.doc_titles, self.word_titles = cluster_titles(run, "doc"), cluster_titles(run, "word")
        labels = run.clustering.word_labels
        if labels is None:
            self.telling = word_table(run)["lift"].to_numpy() >= _MARKING_LIFT
        else:
            self.telling = ~np.isin(labels, list(background_clusters(run)))

    def coloured(self, part: Excerpt) -> str:
        pieces, done = ["… " * part.cut_before], 0
        for start, end, column in part.spans:
            if column in self.focus or (not self.focus and not self.query and self.telling[column]):
                pieces += [
                    self._plain(part.text[done:start]),
                    self._mark(part.text[start:end], column),
                ]
                done = end
        return "".join([*pieces, self._plain(part.text[done:]), " …" * part.cut_after])

    def _plain(self, text: str) -> str:
        pieces = [text]
        if self.query:
            pieces = re.split(f"({re.escape(self.query)})", text, flags=re.IGNORECASE)
        html = "".join(
            f'<mark class="cc-hit">{escape(piece)}</mark>' if number % 2 else escape(piece)
            for number, piece in enumerate(pieces)
        )
        return _BLANK_LINES.sub('<span class="cc-gap"> </span>', html)

    def _mark(self, written: str, column: int) -> str:
        labels = self.run.clustering.word_labels
        title = "" if labels is None else self.word_titles[labels[column]]
        return (
            f'<mark class="{"cc-hit" * bool(self.focus)}" title="{escape(title)}" '
            f'style="--tint:{markup.word_colour(self.run, column)}" '
            f"{markup.action(go=markup.to_word(self.run.matrix.words[column]))}>"
            f"{escape(written)}</mark>"
        )

    def source(self, doc: int) -> str:
        """Its id, and its first few metadata."""
        corpus, row = self.run.corpus, self.run.matrix.rows[doc]
        layout, name = corpus.layout, corpus.ids[row]
        columns = dict.fromkeys(filter(None, [layout.label_column, *layout.metadata_columns]))
        cells = [(each, corpus.table[each].iloc[row]) for each in list(columns)[:_MOST_DETAILS]]
        # A bare "4" says nothing without its column's name.
        details = [f"{each} {cell}" if len(cell) < 4 else cell for each, cell in cells if cell]
        parts = [name if layout.id_column else f"row {name}", *details]
        return " · ".join(shortened(part, 40) for part in parts)

    def document(self, doc: int, length: int, can_open: bool = True) -> str:
        part = excerpt(self.run, doc, length, self.focus, self.query)
        cluster = int(self.run.clustering.doc_labels[doc])
        more = markup.link("Read it all", dialog=["document", doc])
        head = markup.line(
            markup.doc_cluster_link(cluster, self.doc_titles[cluster]) if self.mixed else "",
            markup.muted(self.source(doc)),
            more if can_open and (part.cut_before or part.cut_after) else "",
        )
        text = f'<p class="cc-text" dir="auto">{self.coloured(part)}</p>'
        return f'<article class="cc-document">{head}{text}{self._why(doc, cluster)}</article>'

    def rest(self, doc: int, length: int) -> str:
        """What `document` leaves off at the end."""
        return text_of(self.run, doc)[len(excerpt(self.run, doc, length).text) :]

    def _why(self, doc: int, cluster: int) -> str:
        if len(self.doc_titles) == 1:
            return ""
        placed, words = document_strengths(self.run).iloc[doc], deciding_words(self.run, doc)
        rival = int(placed["runner_up"])
        verdict = f"Strength {placed['strength']:.2f}, where 0 is a toss-up. The runner-up is"
        if placed["lead"] <= 0:
            verdict = "A borderline case. By its words alone it fits at least as well in"
        scale = words["pull"].abs().max() or 1
        sides = []
        for towards, pulls in (
            (cluster, words[words["pull"] > 0].head(_WORDS_FOR)),
            (rival, words[words["pull"] < 0].tail(_WORDS_AGAINST)[::-1]),
        ):
            rows = [
                (escape(word), abs(pull) / scale, f"{pull:+.2f}")
                for word, pull in zip(pulls["word"], pulls["pull"], strict=True)
            ]
            drawn = markup.bars(rows, [cluster_colour("doc", towards)] * len(rows))
            heading = markup.line(f"<b>Words for {cluster_id('doc', towards)}</b>")
            sides.append(f"<div>{heading}{drawn if rows else markup.muted('None')}</div>")
        return (
            f"<details><summary>Why is this {markup.unit(self.run)} here?</summary>"
            f"{markup.line(verdict, markup.doc_cluster_link(rival, self.doc_titles[rival]))}"
            f'<div class="cc-sides">{"".join(sides)}</div>{self._pulled_by(doc)}</details>'
        )

    def _pulled_by(self, doc: int) -> str:
        if self.run.features.similarities is None:
            return ""
        kind = "Similar" if self.run.matrix.additional is None else "Additional"
        lines = [
            markup.line(
                markup.muted(f"similarity {each.similarity:.2f}"),
                f"towards {markup.doc_cluster_link(each.cluster, self.doc_titles[each.cluster])}"
                if each.cluster >= 0
                else "",
                f"<q>{escape(shortened(each.text, 220))}</q>",
            )
            for each in pulled_by(self.run, doc).itertuples()
        ]
        heading = markup.line(f"<b>{kind} documents that pulled it</b>")
        return heading + ("".join(lines) or markup.muted("None shares a word with it."))


def document_pages(
    reader: DocumentWriter, docs: np.ndarray, key: str, length: int = _EXCERPT
) -> None:
    """Every one of `docs`, a page at a time. Another list starts at its first page."""
    pages, turner = -(-len(docs) // _A_PAGE), f"explore-page-{key}-{hash(docs.tobytes())}"
    page = st.session_state.get(turner, 1)
    shown = docs[(page - 1) * _A_PAGE : page * _A_PAGE].tolist()
    panel("".join(reader.document(doc, length) for doc in shown), key, page)
    if pages > 1:
        st.pagination(pages, key=turner)
