"""What every method in the table promises."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from coclust.errors import InputError, Stopped
from coclust.methods import METHODS
from tests.algorithms.literal import features_of, planted, same_partition


@pytest.fixture(params=METHODS)
def method(request):
    return METHODS[request.param]


def has_words(method):
    return "word_clusters" in method.resolve({})


def assert_sound(clustering, features, doc_clusters):
    """Labels in range, no NaN, and as many clusters as asked or a note."""
    docs, words = clustering.doc_labels, clustering.word_labels
    assert docs.shape == (features.joint.shape[0],)
    assert 0 <= docs.min() <= docs.max() < doc_clusters
    assert len(set(docs)) == doc_clusters or clustering.notes
    assert words is None or words.shape == (features.n_words,)
    for memberships in (clustering.doc_memberships, clustering.word_memberships):
        if memberships is not None:
            np.testing.assert_allclose(memberships.sum(axis=1), 1, atol=0.01)
    assert all(np.isfinite(list(step.values.values())).all() for step in clustering.steps)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("blocks", [2, 3, 5])
def test_separate_blocks_are_recovered_exactly(method, blocks, seed):
    counts, docs, words = planted(blocks, noise=0, seed=seed)
    found = method.fit(features_of(counts), seed, doc_clusters=blocks, word_clusters=blocks)
    assert same_partition(found.doc_labels, docs)
    assert not has_words(method) or same_partition(found.word_labels, words)
    assert not found.notes


@pytest.mark.parametrize("weighting", ["log", "counts", "tfidf"])
def test_noisy_blocks_are_recovered(method, weighting):
    counts, docs, _ = planted(4, noise=0.1)
    found = method.fit(features_of(counts, weighting=weighting), doc_clusters=4)
    assert same_partition(found.doc_labels, docs)


@pytest.mark.parametrize("asked", [(1, 1), (1, 4), (4, 1), (7, 11), (17, 33)])
def test_as_many_clusters_as_asked(method, asked):
    features = features_of(planted(noise=0.2)[0])
    found = method.fit(features, doc_clusters=asked[0], word_clusters=asked[1])
    assert set(found.doc_labels) == set(range(asked[0]))
    assert not has_words(method) or set(found.word_labels) == set(range(asked[1]))
    assert not found.notes


def test_a_seed_repeats_its_result_even_beside_other_fits(method):
    def labels(seed):
        found = method.fit(features_of(planted(noise=1)[0]), seed, doc_clusters=6)
        return found.doc_labels.tolist(), has_words(method) and found.word_labels.tolist()

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(labels, [4, 4, 4])) == [labels(4)] * 3
    assert labels(5) != labels(4)


def test_similarity_columns_get_no_word_label(method):
    counts, docs, _ = planted()
    features = features_of(counts, top_k=5)
    found = method.fit(features, doc_clusters=3)
    assert features.joint.shape[1] > features.n_words
    assert_sound(found, features, 3)
    assert same_partition(found.doc_labels, docs)


def test_one_document(method):
    features = features_of([[1, 2, 3]])
    assert_sound(method.fit(features, doc_clusters=1), features, 1)


@pytest.mark.parametrize("doc_clusters", [2, 5])
def test_five_documents(method, doc_clusters):
    features = features_of(np.eye(5, 6) + np.eye(5, 6, 1))
    found = method.fit(features, doc_clusters=doc_clusters)
    assert_sound(found, features, doc_clusters)
    assert len(set(found.doc_labels)) == doc_clusters


def test_identical_documents_stay_together_with_a_note(method):
    features = features_of([[1, 2, 3, 1]] * 20)
    found = method.fit(features, doc_clusters=3)
    assert_sound(found, features, 3)
    assert not found.doc_labels.any()
    assert "identical" in found.notes[0]


def test_copies_of_two_documents_make_two_clusters(method):
    found = method.fit(features_of([[3, 1, 0, 0], [0, 1, 2, 2]] * 10), doc_clusters=4)
    assert same_partition(found.doc_labels, [0, 1] * 10)
    assert "2 of 4" in found.notes[0]


@pytest.mark.parametrize("name", METHODS)
@settings(max_examples=25)
@given(
    counts=arrays(int, st.tuples(st.integers(1, 9), st.integers(1, 9)), elements=st.integers(0, 4)),
    doc_clusters=st.integers(1, 9),
    top_k=st.integers(0, 2),
)
def test_any_small_table_gives_a_sound_result(name, counts, doc_clusters, top_k):
    counts[0, 0] = 1
    features = features_of(counts, top_k=top_k)
    speaking = features.speaking
    doc_clusters = min(doc_clusters, int(speaking.sum()))
    found = METHODS[name].fit(features, doc_clusters=doc_clusters)
    assert (found.doc_labels[~speaking] == -1).all()
    features = features.of_rows(speaking)
    alone = METHODS[name].fit(features, doc_clusters=doc_clusters)
    assert alone.doc_labels.tolist() == found.doc_labels[speaking].tolist()
    assert_sound(alone, features, doc_clusters)


def test_too_many_clusters_are_refused_by_name(method):
    features = features_of(np.eye(4) + 1)
    with pytest.raises(InputError, match="--doc-clusters"):
        method.fit(features, doc_clusters=5)
    if has_words(method):
        with pytest.raises(InputError, match="--word-clusters"):
            method.fit(features, doc_clusters=2, word_clusters=5)


def test_progress_never_goes_back(method):
    steps = []
    method.fit(features_of(planted()[0]), on_step=steps.append, doc_clusters=5)
    progress = [step.progress for step in steps]
    assert len(progress) > 5
    assert progress == sorted(progress)
    assert progress[0] >= 0
    assert 0.9 <= progress[-1] <= 1


def test_a_stopped_fit_leaves_nothing_behind(method):
    def stop_midway(step):
        if step.progress > 0.2:
            raise Stopped

    counts = planted(noise=1)[0]
    features = features_of(counts)
    with pytest.raises(Stopped):
        method.fit(features, on_step=stop_midway)
    fresh = method.fit(features_of(counts))
    np.testing.assert_array_equal(method.fit(features).doc_labels, fresh.doc_labels)
