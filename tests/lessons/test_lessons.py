"""Each lesson makes its point at its default settings, and says only what its numbers show."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from coclust import pipeline
from coclust.analysis.runs.agreement import adjusted_rand
from coclust.analysis.scores import run_scores
from coclust.lessons import alpha, cold_starts, gamma, noise, sorting, top_k
from coclust.lessons.film import film_of, memberships_by_frame
from coclust.lessons.material import TOPICS, purity, teaching


def test_a_lesson_fits_and_scores_as_the_pipeline_does():
    run = teaching().fit(method="bisection", doc_clusters=4, top_k=5, seed=2)
    usual = pipeline.fit(run.corpus, run.settings)
    assert np.array_equal(run.clustering.doc_labels, usual.clustering.doc_labels)
    assert purity(run) == pytest.approx(run_scores(usual)["purity"])


@pytest.mark.parametrize("seed", range(3))
def test_the_shuffled_table_sorts_into_its_topics(seed):
    table = sorting.sorted_table(seed)
    topics = {
        frozenset(words)
        for _, words in table.counts.columns.groupby(table.words["cluster"]).items()
    }
    assert topics == {
        frozenset(words.split())
        for words in ("oven flour sugar butter", "goal team coach match", "rocket orbit moon star")
    }
    in_order = table.counts.iloc[table.docs["place"].argsort(), table.words["place"].argsort()]
    diagonal = np.kron(np.eye(3), np.ones((4, 4)))
    held = (in_order.to_numpy() * diagonal).sum() / in_order.to_numpy().sum()
    assert held > 0.9
    assert f"3 blocks now hold {held:.0%}" in table.captions[-1]


def test_alpha_splits_the_themes_first_and_then_their_topics():
    run = alpha.annealed(0)
    curve = film_of(run).curve
    assert curve["doc_clusters"].iloc[[0, -1]].tolist() == [1, alpha.TOPICS]
    assert curve["split"].sum() >= 3
    three = run.at_alpha(curve.loc[curve["doc_clusters"] == 3, "alpha"].max())
    themes = np.repeat(range(3), len(run.matrix.rows) // 3)
    assert adjusted_rand(three.clustering.doc_labels, themes) == 1
    shares = memberships_by_frame(run, run.matrix.words.index(alpha.TORN_WORD))
    assert shares.max(axis=1).min() < 0.9


@pytest.mark.parametrize("published", [False, True])
def test_annealing_beats_a_cold_start_at_a_high_alpha(published):
    races = cold_starts.races(0, published)
    last = races[races["alpha"] == 0.99]
    assert (last["annealed"] > last["cold"]).all()
    assert last["annealed"].mean() > last["cold"].mean() + 0.1
    assert "wins on 4 of 4 seeds" in cold_starts.verdict(races)[0]


def test_the_verdict_on_annealing_admits_its_losses():
    races = pd.DataFrame(
        {"alpha": [0.6, 0.99], "annealed": [0.9, 0.4], "cold": [0.5, 0.8], "slowdown": 12.0}
    )
    won, lost = cold_starts.verdict(races)
    assert "wins on 0 of 1 seeds: purity 0.40 against 0.80" in won
    assert "loses 1 of all 2 races (ringed), at α = 0.99." in lost
    assert "loses none" in cold_starts.verdict(races.assign(annealed=1.0))[1]


def test_a_higher_gamma_leaves_fewer_word_clusters():
    table = gamma.trajectories(0)
    left = gamma.cuts(table)["word_clusters"]
    assert left.iloc[0] > left.iloc[1] > left.iloc[2]
    assert gamma.verdict(table)[0].endswith(f"γ = 4 leaves {left[4]}.")


def test_each_merge_is_told_with_its_side_and_its_cost():
    path = gamma.trajectories(0).query("gamma == 1")
    lines = gamma.describe_merges(0, 1.0)
    for merge, line in list(zip(path.itertuples(), lines, strict=True))[1:]:
        assert line.startswith("Documents") == (merge.side == "doc")
        assert f"{merge.cost:.3f} nats" in line


def test_additional_documents_break_the_tie_of_the_four():
    tied, expanded = top_k.square(0).after, top_k.square(1).after
    assert tied["A"]["B"] == pytest.approx(tied["A"]["D"]) == tied["C"]["D"]
    assert expanded["A"]["B"] > tied["A"]["B"] > expanded["A"]["D"]
    assert expanded["C"]["D"] > expanded["C"]["B"]


def test_top_k_helps_with_related_texts_and_hurts_with_shuffled_ones():
    table = top_k.purities(0)
    means = table.groupby(["top_k", "additional"])["purity"].mean()
    assert means[10, top_k.RELATED] - 0.05 > means[0].mean() > means[10, top_k.UNRELATED] + 0.03
    line = top_k.verdict(top_k.square(10), table, 10)[1]
    assert "Related texts raise" in line
    assert "shuffled ones lower" in line
    upside_down = table.assign(purity=1 - table["purity"])
    assert "Related texts lower" in top_k.verdict(top_k.square(10), upside_down, 10)[1]


def test_meaning_breaks_the_tie_with_no_word_in_common():
    lesson = top_k.lesson(0, 10, "meaning")
    four, others = (
        " ".join(each.values()).split() for each in (top_k.FOUR, lesson.square.additional)
    )
    assert not {*four} & {*others}
    cosines = lesson.square.after
    assert cosines["A"]["B"] > cosines["A"]["D"] < cosines["C"]["D"]
    means = lesson.purities.groupby(["top_k", "additional"])["purity"].mean()
    assert means[10, top_k.BY_MEANING] > means[0, top_k.BY_MEANING] + 0.05
    assert f"by meaning they raise it to {means[10, top_k.BY_MEANING]:.2f}" in lesson.verdict[1]


def test_with_no_model_the_lesson_goes_by_words_and_says_so(monkeypatch, tmp_path):
    monkeypatch.setenv("COCLUST_MODEL", str(tmp_path))
    lesson = top_k.lesson(1, 2, "meaning")
    assert lesson.verdict == [top_k.NO_MODEL, *top_k.lesson(1, 2, "words").verdict]


def test_noise_gives_clusters_that_another_seed_does_not_find():
    test = noise.noise_test(0, TOPICS)
    real, shuffled = test.evidence.loc[noise.REAL], test.evidence.loc[noise.SHUFFLED]
    assert real["information_kept"] > shuffled["information_kept"] > 0.1
    assert real["agreement"] > 0.8 > 0.4 > shuffled["agreement"]
    found, told = noise.verdict(test)
    assert f"gives {TOPICS} clusters" in found
    assert "gives it away" in told
    alike = replace(test, evidence=test.evidence.assign(agreement=0.5))
    assert "hardly tells" in noise.verdict(alike)[1]
