"""Corpus and settings in, Run out. A changed setting recomputes only the stages after it."""

import time
import warnings
from collections.abc import Hashable, Mapping
from contextlib import suppress
from dataclasses import replace

from coclust import non_answers
from coclust.algorithms.cuts import seed_counts
from coclust.algorithms.model import Clustering
from coclust.cache import Cache, forget_all
from coclust.corpus.matrix import build_matrix, language_numbers
from coclust.corpus.model import (
    CLUSTERED,
    NO_ANSWER,
    NO_KEPT_WORDS,
    NO_WORDS,
    NOTHING_TO_SAY,
    Corpus,
    TermMatrix,
)
from coclust.corpus.text.no_answer import users_wordings, wording
from coclust.corpus.text.reading import languages_of
from coclust.corpus.text_settings import TextSettings
from coclust.encoding import encode_corpus, read_tone, remember_features
from coclust.errors import InputError
from coclust.features.build import build_features
from coclust.features.meaning.download import DEFAULTS
from coclust.features.meaning.encoder import ENCODING, NoModel, recent_failure
from coclust.features.meaning.vectors import forget_vectors
from coclust.features.model import Encoded, Features
from coclust.features.tone.scoring import ToneReading
from coclust.methods import METHODS
from coclust.model_choice import goes_by_meaning, is_named, model_for
from coclust.progress import OnStep, Step, ignore_step
from coclust.release import __version__
from coclust.run import Run
from coclust.settings import Settings

_matrices = Cache(size=6, entries=lambda matrix: matrix.counts.nnz)
_features = Cache(size=6, entries=lambda features: features.joint.nnz)
_encodings = Cache(size=4, entries=lambda encoded: encoded.docs.size // 3)
_tones = Cache(size=4)

_COUNTING, _WEIGHTING = "Counting words", "Weighting words"
_WORDS_ALONE = "This run uses words alone."


def term_matrix(
    corpus: Corpus,
    text: TextSettings,
    on_step: OnStep = ignore_step,
    judged: Mapping[str, str] | None = None,
) -> TermMatrix:
    return _matrices.get(
        (corpus.digest, text, None if judged is None else frozenset(judged.items())),
        lambda: build_matrix(corpus, text, on_step, judged),
        lambda: on_step(Step(_COUNTING, 0.0)),
    )


def meaning_matrix(
    corpus: Corpus, settings: Settings, on_step: OnStep = ignore_step
) -> TermMatrix | None:
    """The counts of a run by meaning, if `settings` ask for one.

    Meaning can place a text whose words are all rare, or all stop words, so such a text stays.
    It also knows non-answers that the lists do not.
    """
    matrix = term_matrix(corpus, settings.text, on_step)
    if not goes_by_meaning(corpus, matrix, settings.features):
        return None
    rows = zip(corpus.texts or (), matrix.status, strict=True)
    texts = [text for text, why in rows if why in (CLUSTERED, NO_KEPT_WORDS, NO_WORDS)]
    judged = {}
    with suppress(NoModel):  # the vectors may be stored; if they are not, `encoded` says so
        model = model_for(matrix, settings.features)
        judged = non_answers.judged(texts, model, on_step)
    if judged or not {NO_KEPT_WORDS, NO_WORDS}.isdisjoint(matrix.status):
        return term_matrix(corpus, settings.text, on_step, judged)
    return matrix


def encoded(
    corpus: Corpus, matrix: TermMatrix, settings: Settings, on_step: OnStep = ignore_step
) -> Encoded:
    """The sentence vectors of the documents in `meaning_matrix`. Raises NoModel."""
    model = model_for(matrix, settings.features)
    return _encodings.get(
        (corpus.digest, settings.text, model, matrix.status),
        lambda: encode_corpus(corpus, matrix, settings.text, model, on_step),
        lambda: on_step(Step(ENCODING, 0.0)),
    )


def prepared(
    corpus: Corpus, settings: Settings, on_step: OnStep = ignore_step
) -> tuple[TermMatrix, Features]:
    """What a method is given. Without the default model it goes by words, with a warning."""
    on_step(Step(_COUNTING, 0.0))
    matrix, vectors, note = term_matrix(corpus, settings.text, on_step), None, ""
    try:
        if wider := meaning_matrix(corpus, settings, on_step):
            matrix, vectors = wider, encoded(corpus, wider, settings, on_step)
    except NoModel as error:
        if is_named(settings.features):
            raise InputError(f"{error}.") from error
        note = f"{error}. {_WORDS_ALONE}"
        warnings.warn(note, stacklevel=2)
    if corpus.texts is None and settings.features.similarity == "meaning":
        note = f"A count table has no text to read for meaning. {_WORDS_ALONE}"

    def build() -> Features:
        built = build_features(
            matrix.counts, settings.features, matrix.additional, on_step, vectors
        )
        notes = (note, *built.notes) if note else built.notes
        tone = _tone(corpus, matrix, on_step) if settings.features.tone else None
        return replace(built, notes=notes, languages=language_numbers(matrix), tone=tone)

    on_step(Step(_WEIGHTING, 0.0))
    key = (
        corpus.digest,
        settings.text,
        settings.features,
        vectors and vectors.model,
        matrix.status,
        note,
    )
    return matrix, _features.get(key, build, lambda: on_step(Step(_WEIGHTING, 0.0)))


def _tone(corpus: Corpus, matrix: TermMatrix, on_step: OnStep) -> ToneReading:
    if corpus.texts is None:
        raise InputError("A count table has no text to read for tone. Switch Tone (--tone) off.")
    try:
        return _tones.get(
            _tone_key(corpus, matrix),
            lambda: read_tone(corpus, matrix, on_step),
            lambda: on_step(Step(ENCODING, 0.0)),
        )
    except NoModel as error:
        raise InputError(f"{error}. Tone (--tone) needs it: switch that off to go on.") from error


def _tone_key(corpus: Corpus, matrix: TermMatrix) -> Hashable:
    return corpus.digest, matrix.status, languages_of(matrix)


def fit(corpus: Corpus, settings: Settings, on_step: OnStep = ignore_step) -> Run:
    return fitted(corpus, *prepared(corpus, settings, on_step), settings, on_step)


def fitted(
    corpus: Corpus, matrix: TermMatrix, features: Features, settings: Settings, on_step: OnStep
) -> Run:
    started = time.perf_counter()
    method = METHODS[settings.method]
    clustering = method.fit(features, settings.seed, on_step, **settings.parameters)
    return new_run(corpus, matrix, features, settings, clustering, time.perf_counter() - started)


def new_run(
    corpus: Corpus,
    matrix: TermMatrix,
    features: Features,
    asked: Settings,
    clustering: Clustering,
    seconds: float = 0.0,
) -> Run:
    """Every run that is not read from a file starts here, and records what was really used."""
    return Run(corpus, matrix, features, _recorded(asked, features), clustering, seconds)


def _recorded(settings: Settings, features: Features) -> Settings:
    """The settings that made `features`: by words, if meaning was wanted and not to be had."""
    return settings.changed(similarity="words") if fallback_note(features) else settings


def fallback_note(features: Features) -> str:
    """Why `features` go by words although meaning was wanted, or ""."""
    return next((note for note in features.notes if note.endswith(_WORDS_ALONE)), "")


def attainable(settings: Settings, corpus: Corpus) -> Settings:
    """What `fit` would record, as far as is known without trying to fetch the model."""
    if corpus.texts is None and settings.features.similarity == "meaning":
        return settings.changed(similarity="words")
    if is_named(settings.features) or not any(map(recent_failure, DEFAULTS)):
        return settings
    return _recorded(settings, prepared(corpus, settings)[1])


def remember(run: Run) -> None:
    """Take over a stored run's sentence vectors, so that its texts need no model again."""
    remember_features(run.corpus, run.matrix, run.features)
    if tone := run.features.tone:
        _tones.get(_tone_key(run.corpus, run.matrix), lambda: tone)
    if run.features.meaning is not None and run.release == __version__:
        own, kinds = users_wordings(run.settings.text), (NO_ANSWER, NOTHING_TO_SAY)
        rows = zip(run.corpus.texts or (), run.matrix.status, run.corpus.left_out, strict=True)
        found = {
            text: why if why in kinds else ""
            for text, why, is_out in rows
            if not (is_out or (own and wording(text) in own))
        }
        non_answers.remember_kinds(found, run.features.model)


def without_refit(run: Run, settings: Settings) -> Run | None:
    """The run that `settings` would give, if `run`'s annealing path or merge tree holds it."""
    held, wanted = run.settings.flat(), settings.flat()
    changed = {name for name in held | wanted if held.get(name) != wanted.get(name)}
    if not changed:
        return run
    path = run.clustering.path
    if path and changed == {"alpha"} and abs(path.alphas - wanted["alpha"]).min() < 1e-9:
        return run.at_alpha(wanted["alpha"])
    if run.clustering.tree and changed <= {"doc_clusters", "word_clusters"}:
        if not (held["doc_clusters"] and wanted["doc_clusters"]):
            return None
        names = ("doc_clusters", "word_clusters", "doc_seeds", "word_seeds")
        seeds = {
            seed_counts(run.features, *map(each.__getitem__, names)) for each in (held, wanted)
        }
        if len(seeds) == 1:
            return run.cut(wanted["doc_clusters"], wanted["word_clusters"])
    return None


def forget() -> None:
    """Drop every cached result and sentence vector."""
    forget_all()
    forget_vectors()
    non_answers.forget_kinds()
