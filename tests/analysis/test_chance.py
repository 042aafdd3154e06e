"""The tests of significance, against SciPy and against chance itself."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from scipy import stats
from scipy.sparse import csr_array

from coclust.analysis.base import Base
from coclust.analysis.findings import chance
from coclust.corpus.repeats import independent_units
from tests.store.runs import corpus_of

LONG = "the 8:15 bus from the station was cancelled again today"


def base_with(units, weights=None):
    table = pd.DataFrame({"respondent": units, "text": "Good"})
    rows = np.arange(len(units))
    return Base(np.ones(len(units), bool), weights, corpus_of(table, text_columns=("text",)), rows)


@given(st.lists(st.integers(0, 12) | st.integers(0, 400), min_size=4, max_size=4))
@example([2, 18, 0, 68])
@example([5, 5, 5, 5])
def test_the_exact_test_is_scipys(cells):
    a, b, c, d = cells
    expected = stats.fisher_exact([[a, b], [c, d]]).pvalue
    assert chance.exact_p(a, a + b, a + c, sum(cells)) == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize("spread", [3, 0.3])
def test_on_independent_rows_means_get_the_larger_of_welchs_and_students_errors(spread):
    chosen = np.arange(60) < 17
    values = np.random.default_rng(0).normal(chosen / 2, np.where(chosen, spread, 1))
    sides = tuple(csr_array(np.diag(each * 1.0)) for each in (chosen, ~chosen))
    welch, student = (
        stats.ttest_ind(values[chosen], values[~chosen], equal_var=each) for each in (False, True)
    )
    assert (abs(welch.statistic) < abs(student.statistic)) == (spread > 1)
    expected = 2 * stats.t.sf(min(abs(welch.statistic), abs(student.statistic)), welch.df)
    assert chance.compare_means(values, sides)[1] == pytest.approx(expected)


def test_repeating_every_respondent_makes_no_difference_surer():
    line, group = np.arange(80) % 5 < 2, np.arange(80) % 10 < 3
    square = pd.crosstab(line, group)
    again = np.repeat(np.arange(80), np.arange(80) % 7 + 1)
    _, p = base_with(again).compare(line[again], group[again])
    assert np.log(p.item()) == pytest.approx(np.log(stats.fisher_exact(square).pvalue), rel=0.1)


def test_the_scale_of_the_weights_changes_no_test():
    rng = np.random.default_rng(0)
    weights, lines, group = (
        rng.lognormal(size=200),
        rng.random((200, 4)) < 0.3,
        rng.random(200) < 0.5,
    )
    small, large = (Base(np.ones(200, bool), weights * scale) for scale in (1, 5000))
    np.testing.assert_allclose(small.compare(lines, group)[1], large.compare(lines, group)[1])
    assert large.effective_size == pytest.approx(weights.sum() ** 2 / (weights**2).sum())


@pytest.mark.parametrize("design", ["plain", "respondents", "weights"])
def test_chance_seldom_raises_a_mark_and_a_real_difference_does(design):
    rng, people = np.random.default_rng(0), 300
    units = np.repeat(np.arange(people), rng.integers(1, 12, people) if design[0] == "r" else 1)
    base = base_with(units, rng.lognormal(0, 0.8, people) if design == "weights" else None)
    themes = rng.integers(0, 5, people)[units]
    lines = np.eye(5)[themes]
    shares = [base.marks(lines, np.eye(3)[rng.integers(0, 3, people)[units]]) for _ in range(60)]
    means = [base.mean_marks(lines, rng.normal(size=people)[units]) for _ in range(60)]
    assert sum(each.any() for each in shares) <= 6
    assert sum(each.any() for each in means) <= 6
    leaning = rng.random(people)[units] < np.where(themes == 0, 0.8, 0.3)
    assert base.marks(lines, leaning)[0, 0] == 1
    assert base.mean_marks(lines, rng.normal(size=people)[units] - (themes == 0))[0] == -1


def test_copies_and_retweets_are_one_unit_but_short_answers_are_not():
    texts = [LONG, f"RT @ann: {LONG.upper()} https://t.co/x", "Good", "Good", "So late"]
    corpus = corpus_of(pd.DataFrame({"text": [*texts, "RT @bo: So late"]}), text_columns=("text",))
    assert independent_units(corpus).tolist() == [0, 0, 2, 3, 4, 4]


def test_passages_go_with_their_text_and_texts_with_their_respondent():
    texts = [" ".join(f"Line {n} of text {row} is here." for n in range(12)) for row in range(4)]
    table = pd.DataFrame({"participant": ["a", "b", "a", ""], "text": texts})
    corpus = corpus_of(table, text_columns=("text",), passage_words=6)
    assert len(corpus.texts) > 40
    assert independent_units(corpus).tolist() == [[0, 1, 0, 3][row] for row in corpus.source_rows]
    assert [
        f"text {row}" in text for row, text in zip(corpus.source_rows, corpus.texts, strict=True)
    ] == [True] * len(corpus.texts)
