"""Documents as written, with the words that matter marked."""

import re
from collections.abc import Collection, Hashable
from html import escape

import numpy as np
import streamlit as st

from coclust.analysis.documents.excerpts import Excerpt, excerpt, text_of
from coclust.analysis.documents.mentions import mention_spans
from coclust.analysis.documents.search import search_spans
from coclust.analysis.names import cluster_titles
from coclust.analysis.words.clusters import background_clusters
from coclust.analysis.words.lookup import with_phrases
from coclust.analysis.words.tables import top_columns, word_table
from coclust.figures.theme import cluster_colour
from coclust.messages import shortened
from coclust.run import Run
from coclust.ui.explore import markup
from coclust.ui.explore.document_tools import DocumentTools
from coclust.ui.explore.editing import is_beside
from coclust.ui.explore.panel import panel
from coclust.ui.explore.reasons import why_here
from coclust.ui.explore.shelves import also_mentioned
from coclust.ui.explore.tone import tone_tags

_A_PAGE, _EXCERPT = 10, 700
_MOST_DETAILS = 4
_MARKING_LIFT, _THEME_WORDS = 2, 50
_BLANK_LINES = re.compile(r"\n\s*\n")

Mark = tuple[int, int, str]  # start, end, and the attributes of its tag


def source_of(run: Run, doc: int) -> str:
    """A document's id, and its first few metadata."""
    corpus, row = run.corpus, run.matrix.rows[doc]
    layout, name = corpus.layout, corpus.ids[row]
    columns = dict.fromkeys(filter(None, [layout.label_column, *layout.metadata_columns]))
    cells = [(each, corpus.table[each].iloc[row]) for each in list(columns)[:_MOST_DETAILS]]
    # A bare "4" says nothing without its column's name.
    details = [f"{each} {cell}" if len(cell) < 4 else cell for each, cell in cells if cell]
    parts = [name if layout.id_column else f"row {name}", *details]
    return " · ".join(shortened(part, 40) for part in parts)


def plain(text: str) -> str:
    return _BLANK_LINES.sub('<span class="cc-gap"> </span>', escape(text))


class DocumentWriter:
    """Writes one run's documents. Given words to `focus` on or a `query`, it marks only those."""

    def __init__(
        self,
        run: Run,
        focus: Collection[int] = (),
        query: str = "",
        mixed: bool = True,
        by_word_cluster: bool = False,
        editable: bool = True,
    ) -> None:
        """`mixed` documents come from several themes, so each says which is its own."""
        self.run, self.query = run, query
        self.focus = with_phrases(run, focus) if len(focus) else ()
        self.mixed, self.by_word_cluster = mixed, by_word_cluster or run.corpus.texts is None
        self.doc_titles = cluster_titles(run, "doc")
        self.word_titles = cluster_titles(run, "word")
        self.tools = DocumentTools(run) if editable and not is_beside() else None

    def coloured(self, part: Excerpt) -> str:
        pieces, done = ["… " * part.cut_before], 0
        for start, end, attributes in sorted(self._marks(part)):
            if start >= done:
                marked = f"<mark {attributes}>{plain(part.text[start:end])}</mark>"
                pieces += [plain(part.text[done:start]), marked]
                done = end
        return "".join([*pieces, plain(part.text[done:]), " …" * part.cut_after])

    def _marks(self, part: Excerpt) -> list[Mark]:
        if self.query:
            hits = search_spans(self.run, part.text, self.query)
            return [(start, end, 'class="cc-hit"') for start, end in hits]
        if self.focus or self.by_word_cluster:
            wanted = self.focus or self._telling([column for *_, column in part.spans])
            return [(a, b, self._word(column)) for a, b, column in part.spans if column in wanted]
        if also_mentioned(self.run, part.doc):
            spans = mention_spans(self.run, part.doc)
            shifted = [(a - part.start, b - part.start, theme) for a, b, theme in spans]
            marks = [(max(a, 0), b, self._theme(theme)) for a, b, theme in shifted if b > 0]
            if marks:
                return [each for each in marks if each[0] < len(part.text)]
        theme = int(self.run.clustering.doc_labels[part.doc])
        own = top_columns(self.run, "doc", _THEME_WORDS).get(theme, ())
        return [(a, b, self._theme(theme)) for a, b, column in part.spans if column in own]

    def _theme(self, theme: int) -> str:
        title = escape(self.doc_titles.get(theme, ""))
        return f'title="{title}" style="--tint:{cluster_colour("doc", theme)}"'

    def _telling(self, columns: list[int]) -> set[int]:
        labels = self.run.clustering.word_labels
        if labels is None:
            lifts = word_table(self.run)["lift"].to_numpy()
            return {each for each in columns if lifts[each] >= _MARKING_LIFT}
        background = set(background_clusters(self.run))
        return {each for each in columns if labels[each] >= 0 and labels[each] not in background}

    def _word(self, column: int) -> str:
        labels = self.run.clustering.word_labels
        title = "" if labels is None else self.word_titles[labels[column]]
        return (
            f'class="{"cc-hit" * bool(self.focus)}" title="{escape(title)}" '
            f'style="--tint:{markup.word_colour(self.run, column)}" '
            + markup.action(go=markup.to_word(self.run.matrix.words[column]))
        )

    def document(self, doc: int, length: int, can_open: bool = True) -> str:
        run, tools = self.run, self.tools
        part = excerpt(run, doc, length, self.focus, self.query)
        theme, is_cut = int(run.clustering.doc_labels[doc]), part.cut_before or part.cut_after
        about = [
            markup.doc_cluster_link(theme, self.doc_titles[theme]) if self.mixed else "",
            markup.muted(source_of(run, doc)),
            '<span class="cc-tag">placed by you</span>'
            * (run.matrix.rows[doc] in run.themes.placed),
            tools.mention_tags(doc) + tone_tags(run, doc, tools.titles) if tools else "",
        ]
        head = markup.row(
            tools.tick_box(doc) if tools else "",
            markup.row(*about, kind="cc-row cc-rest"),
            tools.for_one(doc) if tools else "",
        )
        more = markup.link("Read it all", dialog=["document", doc]) if can_open and is_cut else ""
        text = f'<p class="cc-text" dir="auto">{self.coloured(part)}{more and " " + more}</p>'
        why = why_here(run, doc, self.doc_titles)
        return f'<article class="cc-document">{head}{text}{why}</article>'

    def rest(self, doc: int, length: int) -> str:
        """What `document` leaves off at the end."""
        return text_of(self.run, doc)[len(excerpt(self.run, doc, length).text) :]


def document_pages(
    reader: DocumentWriter,
    docs: np.ndarray,
    key: str,
    length: int = _EXCERPT,
    subject: Hashable = None,
) -> None:
    """Every one of `docs`, a page at a time.

    Another list starts at its first page. One that edits may change keeps its page by `subject`.
    """
    pages = -(-len(docs) // _A_PAGE)
    turner = f"explore-page-{key}-{hash(subject or docs.tobytes())}"
    if st.session_state.get(turner, 1) > max(pages, 1):
        st.session_state[turner] = max(pages, 1)
    page = st.session_state.get(turner, 1)
    shown = docs[(page - 1) * _A_PAGE : page * _A_PAGE].tolist()
    ticked = reader.tools.for_ticked() if reader.tools and shown else ""
    panel(ticked + "".join(reader.document(doc, length) for doc in shown), key, page)
    if pages > 1:
        st.pagination(pages, key=turner)
