"""A run as it is stored.

By meaning, a run's features are many times the size of its counts, and differ for every setting.
So only its sentence vectors are kept, each once in a question, and the features are made again.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np

from coclust.algorithms.model import Clustering
from coclust.cache import Cache
from coclust.corpus.matrix import language_numbers
from coclust.corpus.model import Corpus, TermMatrix
from coclust.features.build import build_features
from coclust.features.model import Encoded, Features
from coclust.features.tone.scoring import ToneReading
from coclust.run import Run
from coclust.settings import Settings
from coclust.themes.model import NO_THEMES, Themes
from coclust.workspace.parts import DAMAGE, Ref, Unreadable

_MOST_IN_MEMORY = 3  # features: those on show, and those that an undo or two would need


@dataclass(frozen=True, eq=False)
class Vectors:
    """Sentence vectors that no earlier run had."""

    # The first byte of every float32, then the second, and so on, which compresses better.
    planes: np.ndarray

    @classmethod
    def of(cls, values: np.ndarray) -> "Vectors":
        floats = np.ascontiguousarray(values, "<f4")[..., None]
        return cls(np.ascontiguousarray(np.moveaxis(floats.view(np.uint8), -1, 0)))

    @property
    def values(self) -> np.ndarray:
        return np.stack(list(self.planes), axis=-1).view("<f4")[..., 0]


@dataclass(frozen=True, eq=False)
class Meaning:
    """What a run's features are made of, besides its counts."""

    vectors: tuple[Ref[Vectors], ...]
    rows: Encoded  # with each vector's place among those, in place of the vector
    notes: tuple[str, ...] = ()
    tone: ToneReading | None = None


@dataclass(frozen=True, eq=False)
class SavedRun:
    """It has either `features` or `meaning`."""

    corpus: Corpus
    matrix: TermMatrix
    settings: Settings
    clustering: Clustering
    seconds: float
    release: str
    themes: Themes = NO_THEMES
    saved_id: str = ""
    features: Features | None = None
    meaning: Meaning | None = None


class RunKeeper:
    """Saves and opens one workspace's runs, and holds the features that were used last."""

    def __init__(self) -> None:
        self._features = Cache(_MOST_IN_MEMORY)

    def saved(self, run: Run, beside: Iterable[Ref[SavedRun]] = ()) -> Ref[SavedRun]:
        """It shares what it can with the runs `beside` it, which must be of the same study."""
        saved = SavedRun(
            run.corpus,
            run.matrix,
            run.settings,
            run.clustering,
            run.seconds,
            run.release,
            run.themes,
            run.saved_id,
        )
        if run.features.meaning is None:
            return Ref.to(replace(saved, features=run.features))
        pool: list[Ref[Vectors]] = []
        for other in _readable(beside):
            if other.features is run.features or self._features.peek(other.meaning) is run.features:
                return Ref.to(replace(saved, features=other.features, meaning=other.meaning))
            if other.meaning and other.meaning.rows.model == run.features.model:
                pool += [each for each in other.meaning.vectors if not any(map(each.is_same, pool))]
        meaning = _pooled(run.features, pool)
        self._features.get(meaning, lambda: run.features)
        return Ref.to(replace(saved, meaning=meaning))

    def opened(self, ref: Ref[SavedRun]) -> Run:
        saved = ref.get()
        features = saved.features or self._features.get(saved.meaning, lambda: _features_of(saved))
        return Run(
            saved.corpus,
            saved.matrix,
            features,
            saved.settings,
            saved.clustering,
            saved.seconds,
            saved.themes,
            saved.release,
            saved.saved_id,
        )

    def in_memory(self) -> list[Features]:
        return self._features.results()


def _readable(runs: Iterable[Ref[SavedRun]]) -> Iterable[SavedRun]:
    for each in runs:
        try:
            yield each.get()
        except Unreadable:
            continue


def _pooled(features: Features, pool: list[Ref[Vectors]]) -> Meaning:
    try:
        held = [each.get().values for each in pool]
    except Unreadable:
        held, pool = [], []
    places = {
        row.tobytes(): place for place, row in enumerate(row for each in held for row in each)
    }
    first_new = sum(map(len, held))
    new: list[np.ndarray] = []

    def place(vector: np.ndarray) -> int:
        if (key := vector.tobytes()) not in places:
            places[key] = first_new + len(new)
            new.append(vector)
        return places[key]

    assert features.meaning is not None
    rows = _with_each(
        Encoded(features.model, features.meaning, features.additional_meaning, features.parts),
        lambda vectors: np.array([place(each) for each in vectors], np.int32),
    )
    added = [Ref.to(Vectors.of(np.array(new)))] if new else []
    return Meaning((*pool, *added), rows, features.notes, features.tone)


def _features_of(saved: SavedRun) -> Features:
    assert saved.meaning
    try:
        vectors = np.concatenate([each.get().values for each in saved.meaning.vectors])
        encoded = _with_each(saved.meaning.rows, vectors.__getitem__)
        matrix = saved.matrix
        built = build_features(
            matrix.counts, saved.settings.features, matrix.additional, encoded=encoded
        )
    except DAMAGE as error:
        raise Unreadable("This run cannot be read: its sentence vectors are damaged.") from error
    notes, tone = saved.meaning.notes, saved.meaning.tone
    return replace(built, notes=notes, languages=language_numbers(matrix), tone=tone)


def _with_each(encoded: Encoded, change: Callable[[np.ndarray], np.ndarray]) -> Encoded:
    """`encoded`, with each of its tables of vectors changed."""
    return replace(
        encoded,
        docs=change(encoded.docs),
        additional=None if encoded.additional is None else change(encoded.additional),
        parts=encoded.parts and replace(encoded.parts, vectors=change(encoded.parts.vectors)),
    )
