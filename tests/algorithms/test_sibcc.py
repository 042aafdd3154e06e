"""What sIBCC promises beyond the contract of every method."""

import threading
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.linalg import block_diag
from scipy.sparse import csr_array

from coclust.algorithms.kernels.compiling import COMPILING
from coclust.algorithms.sibcc import method as sibcc
from coclust.algorithms.sibcc import workers as sibcc_workers
from coclust.algorithms.sibcc.weights import document_masses, sharpened, topicality
from coclust.errors import Stopped
from coclust.methods import METHODS
from tests.algorithms.literal import features_of, planted, same_partition


def fit(counts, seed=0, **values):
    return METHODS["sibcc"].fit(features_of(counts), seed, **values)


def all_labels(clustering):
    return clustering.doc_labels.tolist(), clustering.word_labels.tolist()


def blocks_of(sizes, seed=0):
    rng = np.random.default_rng(seed)
    counts = block_diag(*(rng.multinomial(30, np.full(20, 0.05), size) for size in sizes))
    return counts, np.repeat(np.arange(len(sizes)), sizes)


def test_the_result_does_not_depend_on_the_number_of_threads(monkeypatch):
    results = []
    for threads in (1, 2, 7):
        monkeypatch.setattr(sibcc_workers, "config", SimpleNamespace(NUMBA_NUM_THREADS=threads))
        results.append(all_labels(fit(planted(noise=1)[0], doc_clusters=7)))
    assert results == [results[0]] * 3


def test_the_first_fit_says_that_it_compiles_and_gives_the_same_result(monkeypatch):
    counts, steps = planted(noise=1)[0], []
    fit(counts)
    later = fit(counts, on_step=steps.append)
    assert COMPILING not in {step.stage for step in steps}
    monkeypatch.setattr(sibcc, "merge_costs", SimpleNamespace(signatures=[]))
    steps.clear()
    assert all_labels(fit(counts, on_step=steps.append)) == all_labels(later)
    assert steps[0].stage == COMPILING


@pytest.mark.parametrize("seed", range(3))
def test_unequal_blocks_are_numbered_by_size_and_their_words_follow(seed):
    found = fit(blocks_of([30, 200, 10, 80], seed)[0], seed, doc_clusters=4, word_clusters=4)
    assert found.doc_labels.tolist() == np.repeat([2, 0, 3, 1], [30, 200, 10, 80]).tolist()
    assert found.word_labels.tolist() == np.repeat([2, 0, 3, 1], 20).tolist()


@pytest.mark.parametrize("weighting", ["log", "counts", "tfidf"])
def test_a_book_does_not_take_over(weighting):
    counts, docs, _ = planted(3, noise=0.1)
    book = np.full((1, 3000), 50)
    features = features_of(block_diag(counts.toarray(), book), weighting=weighting)
    found = METHODS["sibcc"].fit(features, doc_clusters=3)
    assert same_partition(found.doc_labels[:-1], docs)


def test_two_outliers_do_not_take_a_cluster():
    counts, docs, _ = planted(3, docs=40, noise=0.2)
    found = fit(block_diag(counts.toarray(), np.full((2, 30), 3)), doc_clusters=3)
    assert same_partition(found.doc_labels[:-2], docs)


def test_background_words_get_a_cluster_of_their_own():
    counts, _ = blocks_of([40, 40, 40])
    background = np.random.default_rng(0).poisson(3, (120, 20))
    found = fit(np.hstack([counts, background]), doc_clusters=3, word_clusters=4, place_all=True)
    assert same_partition(found.word_labels, np.repeat(np.arange(4), 20))


def test_documents_beyond_the_searched_sample_join_its_clusters(monkeypatch):
    monkeypatch.setattr(sibcc, "SEARCHED_DOCUMENTS", 30)
    counts, docs = blocks_of([100, 60, 40])
    assert fit(counts, doc_clusters=3).doc_labels.tolist() == docs.tolist()


def test_progress_comes_on_the_calling_thread_and_stopping_ends_the_workers():
    before, callers = threading.active_count(), set()

    def stop_midway(step):
        callers.add(threading.current_thread())
        if step.progress > 0.3:
            raise Stopped

    with pytest.raises(Stopped):
        fit(planted(noise=1)[0], on_step=stop_midway)
    assert callers == {threading.current_thread()}
    assert threading.active_count() <= before


def test_topicality_equals_its_definition():
    counts, docs, _ = planted(noise=0.2)
    overall = np.bincount(docs, counts.sum(axis=1)) / counts.sum()
    expected = []
    for column in counts.toarray().T:
        seen = np.count_nonzero(column)
        profile = (seen * np.bincount(docs, column) / column.sum() + 2 * overall) / (seen + 2)
        expected.append(profile @ np.log(profile / overall) + 0.01)
    np.testing.assert_allclose(topicality(csr_array(counts.astype(float)), docs), expected)


def test_sharpening_keeps_each_documents_mass():
    counts, docs, _ = planted(noise=0.2)
    features = features_of(counts, top_k=3)
    joint = sharpened(features.joint, features.n_words, [docs])
    np.testing.assert_allclose(joint.sum(axis=1), features.joint.sum(axis=1), rtol=1e-5)


def test_a_documents_mass_grows_with_its_length_up_to_a_limit():
    rows = csr_array(np.arange(1000) < np.array([1, 10, 10, 80, 1000])[:, None])
    np.testing.assert_allclose(document_masses(rows), np.array([1, 10, 10, 80, 80]) ** 0.6)
