"""Every theme that an answer speaks of: its main one, and those of its sentences and clauses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from coclust.algorithms.model import OTHER
from coclust.analysis.coding.judged import judged, learnt_themes, stored_tables, table_width
from coclust.analysis.documents.search import search, search_spans
from coclust.cache import cached
from coclust.corpus.text.reading import languages_of
from coclust.encoding import counter, is_short, parts_by_words, spoken_texts
from coclust.features.model import Parts
from coclust.run import Run, by_clusters, by_features
from coclust.themes.placing import Texts, homes, placed


@dataclass(frozen=True, eq=False)
class PlacedParts:
    """The parts of those documents that have several."""

    docs: np.ndarray
    spans: np.ndarray
    themes: np.ndarray  # OTHER for a part that speaks of none

    def of(self, doc: int) -> slice:
        return slice(*np.searchsorted(self.docs, [doc, doc + 1]))


_NONE = PlacedParts(np.zeros(0, int), np.zeros((0, 2), int), np.zeros(0, int))


@cached(lambda run: by_clusters(run, run.themes))
def mention_table(run: Run) -> csr_array:
    """Documents x theme ids, true for the main theme and for any other that is mentioned."""
    labels, said = run.clustering.doc_labels, judged(run)
    table = said.over(unless_moved(run, stored_tables(run)[1]) | _part_table(run) | hit_table(run))
    members = np.flatnonzero(labels != OTHER)
    table[members, labels[members]] = True
    return csr_array(table)


@cached(lambda run: by_clusters(run, run.themes))
def drafted_table(run: Run) -> np.ndarray:
    """What the draft suggests, before the themes' words, the user's verdicts and Learn."""
    labels, said, stored = run.clustering.doc_labels, judged(run), run.themes.suggested
    drafted, shown = stored_tables(run)
    table, is_main = drafted | _part_table(run), labels[:, None] == np.arange(drafted.shape[1])
    table |= is_main & ~said.placed[:, None] & ~said.yes & ~shown & ~hit_table(run)
    # The label that a placed document had is lost, but the fit's rule gives it again.
    fitted = {*run.clustering.ids("doc")} - {*stored.drafted, *run.themes.definitions}
    if fitted and len(docs := np.flatnonzero(said.placed)):
        found = homes(run, docs)
        table[docs, found] |= np.isin(found, list(fitted))
    return table


@cached(lambda run: by_clusters(run, run.themes))
def machine_table(run: Run) -> np.ndarray:
    """The mentions as they would be without the verdicts on the documents themselves."""
    table, learnt = drafted_table(run).copy(), learnt_themes(run)
    table[:, learnt] = stored_tables(run)[1][:, learnt]
    return table | hit_table(run)


@cached(lambda run: (run.matrix, run.themes, table_width(run)))
def hit_table(run: Run) -> np.ndarray:
    """Documents x themes: whether the theme's own words find the document."""
    table = np.zeros((len(run.matrix.rows), table_width(run)), bool)
    for theme, queries in defining_words(run).items():
        for query in queries:
            table[:, theme] |= search(run, query)
    return table


def unless_moved(run: Run, table: np.ndarray) -> np.ndarray:
    """A text of one part, with one suggestion, is about one thing. A move says what that is."""
    said = judged(run)
    is_void = said.placed & ~said.coded & (table.sum(axis=1) == 1)
    if is_void.any() and (parts := own_texts(run).parts):
        is_void[parts.docs] = False
    return table & ~is_void[:, None]


def _part_table(run: Run) -> np.ndarray:
    """What the documents' parts say of the themes that have no stored suggestions."""
    table = np.zeros((len(run.matrix.rows), table_width(run)), bool)
    if themes := {*run.clustering.ids("doc")} - {*run.themes.suggested.drafted}:
        parts = placed_parts(run)
        spoken = np.isin(parts.themes, list(themes))
        table[parts.docs[spoken], parts.themes[spoken]] = True
    return table


def mention_rows(run: Run) -> pd.DataFrame:
    """A row for each mention, by document: `doc`, `cluster`, `start`, `end`, and if it is `main`.

    Its span is the longest stretch of successive parts that speak of the theme. Failing that, it is
    the first part with one of the theme's defining words, or else the whole text.
    """
    docs, themes = mention_table(run).nonzero()
    texts, parts = run.corpus.texts, placed_parts(run)
    lengths = np.array([len(texts[row]) if texts else 0 for row in run.matrix.rows], int)
    is_first = np.diff(parts.docs, prepend=-1).astype(bool) | (
        np.diff(parts.themes, prepend=0) != 0
    )
    firsts = np.flatnonzero(is_first)
    lasts = np.append(firsts[1:], len(is_first))[: len(firsts)] - 1
    starts, ends = parts.spans[firsts, 0], parts.spans[lasts, 1]
    stretches = pd.DataFrame(
        {"doc": parts.docs[firsts], "cluster": parts.themes[firsts], "start": starts, "end": ends}
    ).iloc[np.argsort(starts - ends, kind="stable")]
    found = pd.DataFrame({"doc": docs, "cluster": themes}).merge(
        stretches.drop_duplicates(["doc", "cluster"]), how="left"
    )
    unspoken = found["start"].isna() & np.isin(docs, parts.docs) & hit_table(run)[docs, themes]
    spans = [_defining_part(run, *each) for each in found.loc[unspoken, ["doc", "cluster"]].values]
    found.loc[unspoken, ["start", "end"]] = np.reshape(spans, (-1, 2))
    found = found.fillna({"start": 0, "end": pd.Series(lengths[docs])}).astype(int)
    return found.assign(main=run.clustering.doc_labels[docs] == themes)


def _defining_part(run: Run, doc: int, theme: int) -> tuple[int, int]:
    assert run.corpus.texts is not None
    parts, text = placed_parts(run), run.corpus.texts[run.matrix.rows[doc]]
    own = parts.spans[parts.of(doc)].tolist()
    hits = [span for each in defining_words(run)[theme] for span in search_spans(run, text, each)]
    holding = (span for span in own if any(span[0] <= first < span[1] for first, _ in hits))
    return next(holding, (0, len(text)))


def mention_spans(run: Run, doc: int) -> list[tuple[int, int, int]]:
    """(start, end, theme) for the words that make each mention, in order and without overlap.

    A theme's own defining words come before the sentence that holds them.
    """
    if run.corpus.texts is None:
        return []
    row, parts = int(run.matrix.rows[doc]), placed_parts(run)
    own = parts.of(doc)
    text = run.corpus.texts[row]
    found = [
        (*span, theme)
        for theme, queries in defining_words(run).items()
        for query in queries
        if search(run, query)[doc]
        for span in search_spans(run, text, query)
    ]
    found += zip(*parts.spans[own].T.tolist(), parts.themes[own].tolist(), strict=True)
    spoken = {*mention_table(run)[[doc]].indices.tolist()} - run.themes.denied(row)
    spans: list[tuple[int, int, int]] = []
    for start, end, theme in found:
        if theme in spoken:
            spans += [(*free, theme) for free in _uncovered(start, end, spans)]
    return sorted(spans)


def defining_words(run: Run) -> Mapping[int, Sequence[str]]:
    """The searches that the user gave for each theme that can have members."""
    themes = run.themes
    return {
        theme: definition.words
        for theme, definition in themes.definitions.items()
        if theme not in themes.parents.values()
    }


def parts_in_words(run: Run, texts: Sequence[str]) -> Parts | None:
    """The parts of any texts, without sentence vectors. None if the run takes texts whole."""
    if not speaks_in_parts(run):
        return None
    count = counter(run.corpus, run.matrix, run.settings.text)
    return parts_by_words(texts, count, languages_of(run.matrix))


@cached(by_features)
def speaks_in_parts(run: Run) -> bool:
    """Some sentence of a long text touches every theme, so those have only their main one."""
    return run.corpus.texts is not None and is_short(spoken_texts(run.corpus, run.matrix))


@cached(by_features)
def own_texts(run: Run) -> Texts:
    features, parts = run.features, run.features.parts
    if features.meaning is None and run.corpus.texts is not None:
        parts = parts_in_words(run, spoken_texts(run.corpus, run.matrix))
    return Texts(run.matrix.counts, features.meaning, parts)


@cached(by_clusters)
def placed_parts(run: Run) -> PlacedParts:
    """A document in Other mentions nothing."""
    texts, labels = own_texts(run), run.clustering.doc_labels
    if texts.parts is None or not run.clustering.ids("doc"):
        return _NONE
    themes = np.where(labels[texts.parts.docs] == OTHER, OTHER, placed(run, texts).parts)
    return PlacedParts(texts.parts.docs, texts.parts.spans, themes)


def _uncovered(start: int, end: int, taken: list[tuple[int, int, int]]) -> list[tuple[int, int]]:
    free = []
    for first, last, _ in sorted(taken):
        free.append((start, min(first, end)))
        start = max(start, last)
    return [(first, last) for first, last in (*free, (start, end)) if first < last]
