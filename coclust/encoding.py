"""What the encoder is shown of a corpus."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from coclust.corpus.matrix import count_new
from coclust.corpus.model import NOTHING_TO_SAY, Corpus, TermMatrix
from coclust.corpus.text.identification import language_among
from coclust.corpus.text.markup import prose, without_markup
from coclust.corpus.text.reading import languages_of
from coclust.corpus.text_settings import TextSettings
from coclust.features.expansion import centred
from coclust.features.meaning.download import MULTILINGUAL_MODEL
from coclust.features.meaning.encoder import ENCODING
from coclust.features.meaning.parts import part_spans
from coclust.features.meaning.vectors import remember_vectors, sentence_vectors
from coclust.features.model import Encoded, Features, Parts
from coclust.features.tone.scoring import ToneReading, reading_of, scores_of
from coclust.progress import OnStep, Step, ignore_step

SHORT_CHARACTERS = 350  # of the median text: about 60 words.
_TEXTS_BETWEEN_STEPS = 5000

Counter = Callable[[Sequence[str]], csr_array]


def is_short(texts: Sequence[str]) -> bool:
    return bool(np.median([len(text) for text in texts if text] or [0]) <= SHORT_CHARACTERS)


def encode_corpus(
    corpus: Corpus, matrix: TermMatrix, text: TextSettings, model: str, on_step: OnStep
) -> Encoded:
    """The clustered documents, the parts of short ones, and the additional documents."""
    texts, additional = spoken_texts(corpus, matrix), _additional_texts(corpus, matrix)
    count = counter(corpus, matrix, text) if is_short(texts) else None
    return encode_texts(texts, model, count, additional, on_step, languages_of(matrix))


def encode_texts(
    texts: Sequence[str],
    model: str,
    count: Counter | None,
    additional: Sequence[str] = (),
    on_step: OnStep = ignore_step,
    languages: Sequence[str] = ("en",),
    mixed: bool | None = None,
) -> Encoded:
    """With `count`, their parts too. An empty text gets a zero vector. Raises NoModel.

    Where answers mix subjects, the mean of an answer's parts stands for the whole, so that each
    word is encoded once. New texts follow their run in this, which `mixed` says.
    """
    docs, spans = split_texts(_watched(texts if count else (), on_step), languages)
    pieces = part_texts(texts, docs, spans)
    cut, single = np.unique(docs), np.setdiff1d(np.flatnonzero(list(map(bool, texts))), docs)
    shown = _shown(_watched([*(texts[doc] for doc in single), *pieces, *additional], on_step))
    vectors = _rounded(sentence_vectors(shown, model, on_step))
    alone, of_parts, related = np.split(vectors, np.cumsum([len(single), len(docs)]))
    parts = Parts(docs, spans, of_parts, count(pieces)) if count else None
    whole = np.zeros((len(texts), vectors.shape[1]), np.float32)
    whole[single] = alone
    if parts and len(cut):
        lengths = (spans[:, 1] - spans[:, 0]).astype(np.float32)
        summing = csr_array((lengths, (docs, np.arange(len(docs)))))[cut]
        whole[cut] = centred(summing @ of_parts, np.zeros(1, np.float32))
        if not (parts.are_mixed(whole) and not additional if mixed is None else mixed):
            whole[cut] = sentence_vectors(_shown(texts[doc] for doc in cut), model, on_step)
    return Encoded(model, _rounded(whole), related if additional else None, parts)


def read_tone(corpus: Corpus, matrix: TermMatrix, on_step: OnStep) -> ToneReading:
    """In every language by the multilingual model, which follows tone best. Raises NoModel."""
    texts = spoken_texts(corpus, matrix)
    docs, spans = split_texts(
        _watched(texts if is_short(texts) else (), on_step), languages_of(matrix)
    )
    texts += part_texts(texts, docs, spans)
    vectors = sentence_vectors(_shown(_watched(texts, on_step)), MULTILINGUAL_MODEL, on_step)
    vectors[[not text for text in texts]] = 0
    return reading_of(docs, spans, vectors, scores_of(vectors, MULTILINGUAL_MODEL, on_step))


def parts_by_words(texts: Sequence[str], count: Counter, languages: Sequence[str]) -> Parts:
    """For a run without a model: their vectors have no dimensions."""
    docs, spans = split_texts(texts, languages)
    return Parts(docs, spans, np.zeros((len(docs), 0)), count(part_texts(texts, docs, spans)))


def counter(corpus: Corpus, matrix: TermMatrix, text: TextSettings) -> Counter:
    """Counts any texts in the words of `matrix`."""

    def count(texts: Sequence[str]) -> csr_array:
        if not texts:
            return matrix.counts[:0]
        return count_new(replace(corpus, texts=tuple(texts)), matrix, text)[0]

    return count


def split_texts(
    texts: Iterable[str], languages: Sequence[str] = ("en",)
) -> tuple[np.ndarray, np.ndarray]:
    """The document and the span of every part, for those texts that have several."""
    found = [
        (doc, *span)
        for doc, text in enumerate(texts)
        if len(spans := part_spans(without_markup(text), language_among(text, languages))) > 1
        for span in spans
    ]
    table = np.array(found, np.int32).reshape(-1, 3)
    return table[:, 0], table[:, 1:]


def remember_features(corpus: Corpus, matrix: TermMatrix, features: Features) -> None:
    if features.meaning is None:
        return
    texts, parts = spoken_texts(corpus, matrix), features.parts
    read = np.flatnonzero(list(map(bool, texts)))
    if parts and features.is_mixed:  # the other vectors are means, and not the encoder's
        read = np.setdiff1d(read, parts.docs)
    remember_vectors(_shown(texts[doc] for doc in read), features.model, features.meaning[read])
    if parts:
        shown = _shown(part_texts(texts, parts.docs, parts.spans))
        remember_vectors(shown, features.model, parts.vectors)
    if features.additional_meaning is not None:
        shown = _shown(_additional_texts(corpus, matrix))
        remember_vectors(shown, features.model, features.additional_meaning)


def document_texts(corpus: Corpus, matrix: TermMatrix) -> list[str]:
    assert corpus.texts is not None
    return [corpus.texts[row] for row in matrix.rows]


def spoken_texts(corpus: Corpus, matrix: TermMatrix) -> list[str]:
    """The documents' texts, with "" for those that have nothing to say."""
    rows = zip(matrix.rows, document_texts(corpus, matrix), strict=True)
    return ["" if matrix.status[row] == NOTHING_TO_SAY else text for row, text in rows]


def _additional_texts(corpus: Corpus, matrix: TermMatrix) -> list[str]:
    rows = () if matrix.additional_rows is None else matrix.additional_rows
    return [corpus.additional_texts[row] for row in rows]


def part_texts(texts: Sequence[str], docs: np.ndarray, spans: np.ndarray) -> list[str]:
    return [texts[doc][start:end] for doc, (start, end) in zip(docs, spans, strict=True)]


def _watched(texts: Sequence[str], on_step: OnStep) -> Iterator[str]:
    """So that Stop is noticed while a large corpus is made ready."""
    for first in range(0, len(texts), _TEXTS_BETWEEN_STEPS):
        on_step(Step(ENCODING, 0.0))
        yield from texts[first : first + _TEXTS_BETWEEN_STEPS]


def _rounded(vectors: np.ndarray) -> np.ndarray:
    """Three digits are all that a cosine needs, and a saved study is then half the size."""
    return vectors.astype(np.float16).astype(np.float32)


def _shown(texts: Iterable[str]) -> list[str]:
    return [prose(text) for text in texts]
