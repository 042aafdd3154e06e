"""The encoder, and similarity by meaning. These use the real model."""

from collections import Counter

import numpy as np
import pytest
from scipy.sparse import csr_array

from coclust import Study, encoding, model_choice, pipeline
from coclust.analysis.documents.related import pulled_by
from coclust.analysis.documents.search import search
from coclust.analysis.findings.filters import filtered
from coclust.analysis.new_documents import assign_documents
from coclust.analysis.words.tables import top_words
from coclust.corpus.model import NO_KEPT_WORDS, NO_WORDS
from coclust.corpus.samples import load_sample
from coclust.errors import InputError, Stopped
from coclust.features import expansion
from coclust.features.build import build_features
from coclust.features.meaning import download, encoder
from coclust.features.meaning import vectors as meaning
from coclust.features.model import Encoded, FeatureSettings
from coclust.methods import METHODS
from coclust.settings import Settings

TEXTS = ["The toilet was filthy", "A dirty bathroom", "Parking cost too much", "", "x " * 5000]


@pytest.fixture(autouse=True)
def own_failures(monkeypatch):
    monkeypatch.setattr(encoder, "_failures", {})


@pytest.fixture
def survey():
    return load_sample("survey")


@pytest.fixture
def encoded_texts(monkeypatch):
    """Everything that reaches the model, from a cold start."""
    encoder.fetch()
    pipeline.forget()
    seen, encode = [], encoder.Encoder.encode

    def watched(self, texts, *report):
        seen.extend(texts)
        return encode(self, texts, *report)

    monkeypatch.setattr(encoder.Encoder, "encode", watched)
    return seen


def lose_the_model(monkeypatch):
    """As on a machine that never had it, and is offline. Returns the downloads that were tried."""
    tried = []

    def refuse(model, on_step):
        tried.append(model)
        raise download.DownloadFailed("no network")

    pipeline.forget()
    monkeypatch.setattr(download, "cached_folder", lambda model: None)
    monkeypatch.setattr(download, "download", refuse)
    return tried


def test_texts_of_like_meaning_are_close_and_no_vector_depends_on_its_batch():
    model = encoder.fetch()
    vectors = model.encode(TEXTS)
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    assert vectors[0] @ vectors[1] > 0.6 > 0.3 > vectors[0] @ vectors[2]
    np.testing.assert_allclose([model.encode([text])[0] for text in TEXTS], vectors, atol=1e-6)


def test_a_text_is_encoded_once(survey, encoded_texts):
    for values in ({}, {"doc_clusters": 5}, {"min_df": 2}, {"top_k": 5, "method": "bisection"}):
        run = pipeline.fit(survey, Settings.of(**values))
    assign_documents(run, survey)
    assert set(Counter(encoded_texts).values()) == {1}


def test_encoding_reports_progress_and_stops(encoded_texts):
    shares = []

    def stop_halfway(step):
        shares.append(step.progress)
        if step.progress > 0.5:
            raise Stopped

    texts = ["word " * length for length in range(1, 40)]
    with pytest.raises(Stopped):
        meaning.sentence_vectors(texts, encoder.DEFAULT_MODEL, stop_halfway)
    assert shares == sorted(shares) and len(shares) > 5 and shares[-1] < 0.6


@pytest.mark.filterwarnings("ignore:The language model")
def test_without_the_default_model_a_run_uses_words_says_so_and_is_recorded_as_that(
    survey, monkeypatch
):
    tried, asked = lose_the_model(monkeypatch), Settings.of(doc_clusters=6)
    with pytest.warns(UserWarning, match="no network.*words alone"):
        run, by_words = pipeline.fit(survey, asked), asked.changed(similarity="words")
    assert "could not be downloaded" in run.features.notes[0]
    assert "words alone" in run.features.notes[0]
    assert run.settings == by_words == pipeline.attainable(asked, survey)
    expected = pipeline.fit(survey, by_words).clustering.doc_labels
    assert run.clustering.doc_labels.tolist() == expected.tolist()
    pipeline.fit(survey, asked.changed(seed=1))
    assert tried == [encoder.DEFAULT_MODEL]


@pytest.mark.parametrize("model", ["some/model", encoder.DEFAULT_MODEL])
def test_a_model_that_was_named_and_cannot_be_had_is_an_error(monkeypatch, model):
    lose_the_model(monkeypatch)
    with pytest.raises(InputError, match=f"{model} could not be downloaded: no network"):
        Study("sample:survey").fit(model=model)


def test_a_subject_that_comes_late_is_read_and_the_cost_of_one_text_is_bounded(monkeypatch):
    model, opening = encoder.fetch(), "I am writing to you about the following matter. " * 15
    subjects = ["The bus is always late.", "The doctor rushes every patient."]
    letters = model.encode([opening + 4 * f" {each}" for each in subjects])
    cosines = letters @ model.encode(subjects).T
    assert cosines[0, 0] > cosines[1, 0] + 0.1 and cosines[1, 1] > cosines[0, 1] + 0.1

    read, network = [], model._network
    monkeypatch.setattr(model, "_network", lambda ids: read.append(ids) or network(ids))
    model.encode(["one " * 50_000 + "two " * 100])
    assert 0.9 * encoder.MOST_TOKENS < sum(ids.size for ids in read) <= encoder.MOST_TOKENS
    assert max(len(np.unique(ids)) for ids in read) == 4  # the two marks, "one" and "two"


@pytest.mark.parametrize("emoji", ["🚌", "❤️", "👍🏽", "🇬🇧", "👩\u200d⚕️", "★"])
def test_an_emoji_against_a_word_does_not_hide_it(emoji):
    typed, spaced = encoder.fetch().encode([f"late{emoji}bus{emoji}", f"late {emoji} bus {emoji}"])
    np.testing.assert_allclose(typed, spaced, atol=1e-6)


def test_a_text_of_only_stop_words_takes_part_and_is_found(survey):
    texts = ["Because you have never let me down", "12 345", "n/a", "?!", *survey.texts]
    study = Study(texts).fit(doc_clusters=6)
    assert study.run.matrix.rows[:2].tolist() == [0, 4]
    assert not study.run.matrix.counts[[0]].nnz
    assert search(study.run, '"let me down"').nonzero()[0].tolist() == [0]
    assert Study(texts, similarity="words").documents()["status"][0] == NO_WORDS


def test_a_saved_study_opens_refits_and_assigns_without_the_model(tmp_path, monkeypatch):
    study = Study("sample:survey").fit(doc_clusters=6)
    study.save(tmp_path / "study.coclust")
    before = study.documents()
    lose_the_model(monkeypatch)
    opened = Study.load(tmp_path / "study.coclust")
    assert opened.documents().equals(before)
    assert opened.fit(doc_clusters=5).run.features.meaning is not None
    with pytest.warns(UserWarning, match="words alone"):
        assert opened.assign(["The breakfast eggs were grey"])["cluster"].notna().all()


def test_on_a_server_only_the_host_chooses_the_model(survey, monkeypatch):
    tried = lose_the_model(monkeypatch)
    monkeypatch.setattr(encoder, "_host_only", False)
    monkeypatch.setenv(encoder.MODEL_VARIABLE, "host/choice")
    encoder.restrict_to_host()
    with pytest.raises(InputError, match="host/choice"):
        pipeline.fit(survey, Settings.of(model="visitor/choice"))
    with pytest.raises(encoder.NoModel, match="does not offer"):
        encoder.fetch(model="file/choice")
    assert tried == ["host/choice"]


def test_meaning_is_used_where_words_are_scarce_or_a_model_is_named(survey, monkeypatch):
    def chosen(corpus, **values):
        settings = Settings.of(**values)
        matrix = pipeline.term_matrix(corpus, settings.text)
        return model_choice.goes_by_meaning(corpus, matrix, settings.features)

    assert chosen(survey) and chosen(survey, top_k=5)
    assert not chosen(survey, top_k=0) and not chosen(survey, similarity="words")
    assert chosen(survey, language="fr") and chosen(load_sample("teaching"), model="a/b")
    assert not chosen(load_sample("teaching")) and chosen(
        load_sample("teaching"), similarity="meaning"
    )
    monkeypatch.setattr(encoding, "SHORT_CHARACTERS", 10)
    assert chosen(survey)
    monkeypatch.setattr(model_choice, "FEW_DOCUMENTS", 100)
    assert not chosen(survey)


@pytest.mark.parametrize("distinct", [1, 3])
def test_identical_texts_are_never_parted(distinct):
    texts = ["The room was dirty", "Breakfast was cold", "Parking was free"][:distinct] * 37
    run = Study(texts).fit(doc_clusters=5, word_clusters=1).run
    assert np.bincount(run.clustering.doc_labels).tolist() == [37] * distinct


@pytest.mark.parametrize("method", METHODS)
def test_meaning_feeds_every_method(survey, method):
    run = pipeline.fit(survey, Settings.of(method=method, doc_clusters=6))
    assert run.features.joint.shape[1] > run.features.n_words
    assert len(run.clustering.ids("doc")) == 6
    assert method == "sibcc" or run.clustering.doc_labels[run.features.speaking].min() == 0
    own = survey.texts[run.matrix.rows[0]]
    neighbours = pulled_by(run, 0)
    assert own not in set(neighbours["text"]) and neighbours["similarity"].is_monotonic_decreasing


@pytest.mark.parametrize("additional", [False, True])
@pytest.mark.parametrize("way", ["balanced", "published"])
def test_neighbours_equal_their_definition_and_a_new_row_gets_the_fitted_columns(
    monkeypatch, additional, way
):
    monkeypatch.setattr(expansion, "MOST_ANCHORS", 30)
    monkeypatch.setattr(expansion, "_CELLS_AT_ONCE", 200)
    rng = np.random.default_rng(0)
    vectors, counts = rng.normal(1, size=(70, 8)), csr_array(rng.poisson(1, (50, 12)) + 1)
    docs, related = vectors[:50], vectors[50:] if additional else vectors[:50]
    settings = FeatureSettings(top_k=4, expansion=way)
    encoded = Encoded("model", docs, related if additional else None)
    features = build_features(counts, settings, encoded=encoded)

    left, right = (each - docs.mean(axis=0) for each in (docs, related))
    cosines = left @ right.T / np.outer(*(np.linalg.norm(each, axis=1) for each in (left, right)))
    if not additional:
        cosines[:, np.setdiff1d(np.arange(50), expansion.anchors(50))] = 0
    expected = np.where(cosines >= np.sort(cosines)[:, [-4]], np.maximum(cosines, 0), 0)
    np.testing.assert_allclose(features.similarities.toarray(), expected, atol=5e-4)


def test_cosines_do_not_depend_on_the_order_in_which_they_are_summed():
    rng = np.random.default_rng(0)
    vectors = (rng.normal(size=(1, 384)) + rng.normal(size=(200, 384))).astype(np.float32)
    # Eighths have exact lengths, so only the products' order is left to differ.
    vectors, centre = np.rint(vectors * 8) / 8, np.zeros(384, np.float32)
    first, second = (
        expansion.nearest_in_meaning(each, each, centre, 20).toarray()
        for each in (vectors, vectors[:, rng.permutation(384)].copy())
    )
    assert first.any() and (first == second).all()


def test_by_meaning_an_answer_of_rare_words_takes_part_and_a_wave_leaves_its_base_alone(survey):
    rare = "The lavatory was unhygienic"
    study = Study([*survey.texts, rare]).fit(doc_clusters=6)
    before = study.documents()
    assert NO_KEPT_WORDS not in set(before["status"])
    assert before["cluster"].iloc[-1] == study.assign(["The bathroom was dirty"])["cluster"][0]
    assert study.words().query("word in ('lavatory', 'unhygienic')")["word"].tolist() == [
        "unhygienic"
    ]
    after = study.add([rare] * 3, name="Later").documents()[: len(before)]
    assert after[["cluster", "status"]].equals(before[["cluster", "status"]])
    for strict in ({"similarity": "words"}, {"min_df": 4}):
        left_out = Study([*survey.texts, rare], **strict).documents()
        assert left_out["status"].iloc[-1] == NO_KEPT_WORDS


def test_a_top_k_that_no_document_fills_is_named_beside_the_one_in_use(survey):
    features = pipeline.prepared(survey, Settings.of(top_k=120))[1]
    assert features.top_k < 120
    assert [note.partition(":")[0] for note in features.notes] == [
        f"Top-k was lowered from 120 to {features.top_k}"
    ]


def test_a_theme_spans_the_languages_and_its_card_is_in_the_readers():
    subjects = (
        ("The bus is always late", "Der Bus kommt immer zu spät", "El autobús siempre llega tarde"),
        ("The doctor has no time", "Der Arzt hat keine Zeit", "El médico no tiene tiempo"),
    )
    endings = [("", "", ""), (" in the city", " in der Stadt", " en la ciudad")]
    endings += [(" on the weekend", " an dem Wochenende", " en el fin de semana")]
    texts = [
        text + end
        for subject in subjects
        for ending in endings
        for text, end in zip(subject, ending, strict=True)
    ]
    run = Study(texts, min_df=1).fit(doc_clusters=2).run
    assert run.features.model == download.MULTILINGUAL_MODEL
    bus, doctor = run.clustering.doc_labels[[0, -1]]
    assert run.clustering.doc_labels.tolist() == [bus] * 9 + [doctor] * 9
    assert set(top_words(run, "doc", 2)[doctor]) == {"doctor", "time"}
    german = filtered(run, {"language": "German"})
    assert set(top_words(german, "doc", 2)[doctor]) == {"arzt", "zeit"}
