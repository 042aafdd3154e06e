"""The documents that stand in for a theme's description, and for a codebook's examples."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from coclust.cache import cached
from coclust.corpus.matrix import count_new
from coclust.encoding import document_texts, encode_texts
from coclust.features.meaning.encoder import NoModel
from coclust.features.weights import inverse_document_frequency, unit_vectors
from coclust.run import Run, by_features
from coclust.themes.model import Definition

_LIKE_A_DESCRIPTION = 5  # how many documents stand in for it; an example has one
_LEAST_BY_MEANING, _LEAST_BY_WORDS = 0.35, 0.1  # cosines; below them, nothing is like it


def stand_ins(run: Run, definition: Definition) -> np.ndarray:
    """For each document, whether it is one."""
    found = np.zeros(len(run.matrix.rows), bool)
    if run.corpus.texts is not None and (definition.description or definition.examples):
        found[_most_like(run, definition.description, definition.examples)] = True
    return found


@cached(by_features, size=256)
def _most_like(run: Run, description: str, examples: tuple[str, ...]) -> list[int]:
    own = _by_text(run) if examples else {}
    found = [own[text] for text in examples if text in own]
    wanted = {text: 1 for text in examples if text not in own}
    if description:
        wanted[description] = _LIKE_A_DESCRIPTION
    if not wanted:
        return found
    counts, _ = count_new(replace(run.corpus, texts=tuple(wanted)), run.matrix, run.settings.text)
    idf = inverse_document_frequency(run.matrix.counts)
    words = unit_vectors(run.matrix.counts, "log", idf)
    cosines = (unit_vectors(counts, "log", idf) @ words.T).toarray()
    alike = cosines >= _LEAST_BY_WORDS
    if run.features.meaning is not None:
        with suppress(NoModel):
            vectors = encode_texts(list(wanted), run.features.model, None).docs
            by_meaning = vectors @ run.features.meaning.T
            cosines, alike = by_meaning + cosines / 4, by_meaning >= _LEAST_BY_MEANING
    for row, close, count in zip(cosines, alike, wanted.values(), strict=True):
        best = np.argsort(-row, kind="stable")[:count]
        found += best[close[best]].tolist()
    return found


@cached(by_features)
def _by_text(run: Run) -> dict[str, int]:
    """The first document with each text, written as a codebook writes it."""
    texts = enumerate(document_texts(run.corpus, run.matrix))
    return {" ".join(text.split()): doc for doc, text in reversed(list(texts))}
