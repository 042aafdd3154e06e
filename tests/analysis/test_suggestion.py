import numpy as np
import pytest
from scipy.sparse import csr_array

from coclust import Study
from coclust.analysis.suggestion import shuffled, suggest
from coclust.errors import InputError, Stopped


def planted(topics, purity, imbalance, seed):
    """50 documents of 50 words for each topic, which has 40 words of its own; 200 are shared."""
    rng = np.random.default_rng(seed)
    sizes = np.geomspace(1, imbalance, topics)
    labels = rng.choice(topics, 50 * topics, p=sizes / sizes.sum())
    groups = np.repeat(np.arange(topics + 1), [40] * topics + [200])
    weights = rng.lognormal(0, 0.7, len(groups))
    weights /= np.bincount(groups, weights)[groups]
    own = groups == labels[:, None]
    return csr_array(
        rng.multinomial(50, weights * (purity * own + (1 - purity) * (groups == topics)))
    )


@pytest.mark.parametrize("topics", [2, 4, 7])
def test_planted_counts_are_found(topics):
    found = suggest(planted(topics, 0.5, 1, seed=1))
    assert found.doc_clusters == topics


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


def test_the_suggestion_is_the_number_that_every_method_finds():
    study = Study("sample:survey").fit(doc_clusters=None)
    run = study.run
    count = len(run.clustering.ids("doc"))
    assert 6 <= count <= 12
    assert suggest(run.matrix.counts, features=run.features).doc_clusters == count
    assert len(study.fitted("aibcc").clustering.ids("doc")) == count
    study.merge(0, 1)
    assert len(study.fitted("aibcc").clustering.ids("doc")) == count - 1
