import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from sklearn.metrics import adjusted_rand_score

from benchmarks.suggestion import planted
from coclust import Study
from coclust.analysis.runs.evidence import agreement
from coclust.analysis.suggestion import shuffled, suggest
from coclust.errors import InputError, Stopped


@pytest.mark.parametrize("topics", [2, 4, 7])
def test_planted_counts_are_found_on_both_sides(topics):
    found = suggest(planted(topics, 0.5, 1, seed=1))
    assert (found.doc_clusters, found.word_clusters) == (topics, topics + 1)


@pytest.mark.parametrize("seed", range(3))
def test_shuffled_text_has_no_structure(seed):
    counts = planted(3, 0.5, 1, seed)
    dealt = shuffled(counts, np.random.default_rng(seed))
    for axis in (0, 1):
        np.testing.assert_array_equal(dealt.sum(axis=axis), counts.sum(axis=axis))
    found = suggest(dealt, seed=seed)
    assert found.doc_clusters is found.word_clusters is None


def test_identical_documents_have_no_structure():
    assert suggest(csr_array(np.ones((20, 6)))).doc_clusters is None


@pytest.mark.parametrize("scale", [1e-3, 1e9])
def test_fractions_and_huge_counts_give_the_same_answer(scale):
    assert suggest(planted(3, 0.5, 1, seed=0) * scale).doc_clusters == 3


def test_a_seed_repeats_its_evidence():
    counts = planted(2, 0.3, 1, seed=0)
    assert suggest(counts, seed=4).docs.equals(suggest(counts, seed=4).docs)


def test_too_few_documents_are_refused_and_stop_is_honoured():
    with pytest.raises(InputError, match="at least 10 documents"):
        suggest(csr_array(np.eye(5)))

    def stop(step):
        raise Stopped

    with pytest.raises(Stopped):
        suggest(planted(2, 0.5, 1, seed=0), on_step=stop)


@given(st.lists(st.tuples(st.integers(-1, 3), st.integers(-1, 3)), max_size=30))
def test_agreement_is_the_adjusted_rand_index_of_the_shared_rows(pairs):
    first, second = np.array([(0, 0), (0, 0), (1, 1), *pairs]).T
    shared = (first >= 0) & (second >= 0)
    assert agreement(first, second) == pytest.approx(
        adjusted_rand_score(first[shared], second[shared])
    )


def test_neighbours_by_meaning_show_the_themes_of_short_answers():
    run = Study("sample:survey").fit().run
    assert suggest(run.matrix.counts, expanded=run.features.joint).doc_clusters == 6
